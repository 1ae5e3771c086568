"""Every sentence here is invented. A triple is `subject|predicate|object`, after `-` if it is negated."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postulate.eg import Predicate
from postulate.pipeline.article import Article
from postulate.pipeline.chinese_text import clauses_of, sentences_of
from postulate.pipeline.extraction import Extractor


def triples(text):
    return Extractor("zh_core_web_sm").extract([Article("a", text)])[0].triples


def facts(text):
    return {f"{'-' * t.negated}{t.subject}|{t.predicate}|{t.object}" for t in triples(text) if t.asserted}


# Each text with all of the facts that it gives.
FACTS = [
    # Voice and aspect
    ("海通集团收购了云帆科技。", "海通集团|收购|云帆科技"),
    ("云帆科技被海通集团收购了。", "海通集团|收购|云帆科技"),
    ("刘洋把王强打败了。", "刘洋|打败|王强"),
    ("王芳曾访问过日本。", "王芳|访问|日本"),
    ("《晨雾》是王强写的。", "王强|写|晨雾"),
    ("李明被任命为市长。", "李明|被 任命 为|市长"),
    ("古城被列入名录。", "古城|被 列入|名录"),
    # Coverbs
    ("丰田与索尼合作。", "丰田|与 合作|索尼"),
    ("挪威与智利签署了协议。", "挪威|签署|协议; 挪威|与 签署 协议|智利"),
    ("王强向红十字会捐款。", "王强|向 捐款|红十字会"),
    ("美国对伊朗实施制裁。", "美国|实施|制裁; 美国|对 实施 制裁|伊朗"),
    ("王芳在北京大学工作。", "王芳|在 工作|北京大学"),
    ("王芳出生于上海。", "王芳|在 出生|上海"),
    ("王芳毕业于清华大学。", "王芳|在 毕业|清华大学"),
    # 是, 的 and titles
    ("赵磊是晨光公司的总裁。", "赵磊|是|总裁; 赵磊|是 总裁|晨光公司"),
    ("赵磊担任晨光公司董事长。", "赵磊|是|董事长; 赵磊|是 董事长|晨光公司"),
    ("晨光公司董事长赵磊访问了首尔。", "赵磊|访问|首尔; 赵磊|是|董事长; 赵磊|是 董事长|晨光公司"),
    ("美国总统拜登会见了李明。", "拜登|会见|李明; 拜登|是|总统; 拜登|是 总统|美国"),
    ("时任美国总统福特会见了李明。", "福特|会见|李明; 福特|是|前总统; 福特|是 前总统|美国"),
    ("李明不是市长。", "-李明|是|市长"),
    ("王强的夫人李娜访问了首尔。", "李娜|访问|首尔; 李娜|是|夫人; 李娜|是 夫人|王强"),
    # Lists, serial verbs and dropped subjects
    ("法国、德国和意大利批评了匈牙利。", "法国|批评|匈牙利; 德国|批评|匈牙利; 意大利|批评|匈牙利"),
    ("王强去伦敦参加会议。", "王强|去|伦敦; 王强|参加|会议"),
    ("王强访问了日本，会见了赵磊。", "王强|访问|日本; 王强|会见|赵磊"),
    ("西班牙击败了意大利，巴西击败了秘鲁。", "西班牙|击败|意大利; 巴西|击败|秘鲁"),
    ("王强毕业于清华大学。他创办了晨光公司。", "王强|在 毕业|清华大学; 王强|创办|晨光公司"),
    ("海通集团起诉了微软。海通随后收购了索尼。", "海通集团|起诉|微软; 海通集团|收购|索尼"),
    # Negation
    ("王芳没有访问日本。", "-王芳|访问|日本"),
    ("王芳未访问日本。", "-王芳|访问|日本"),
    ("百度尚未与索尼合作。", "-百度|与 合作|索尼"),
    ("日本不承认该条约。", "-日本|承认|条约"),
    ("韩国队差点战胜巴西队。", "-韩国队|战胜|巴西队"),
    ("王芳没有参加会议，派了代表。", "-王芳|参加|会议; 王芳|派|代表"),
    ("王强拒绝出售公司。", "-王强|出售|公司"),
    # Names that the tagger takes for other words
    ("利物浦没有击败曼联。", "-利物浦|击败|曼联"),
    ("孙丽出生于深圳。", "孙丽|在 出生|深圳"),
    ("丰田起诉了滴滴。", "丰田|起诉|滴滴"),
    # Traditional characters
    ("騰訊沒有收購網易。", "-腾讯|收购|网易"),
    ("騰訊計劃收購網易。", ""),
    # What is not asserted
    ("据传，百度已经收购了索尼。", ""),
    ("网传百度收购了索尼。", ""),
    ("国家发展改革委将持续完善制度。", ""),
    ("百度计划收购索尼。", ""),
    ("百度可能收购索尼。", ""),
    ("百度将收购索尼，扩大市场。", ""),
    ("明年，百度收购索尼。", ""),
    ("百度收购了索尼吗？", ""),
    ("如果日本加入条约，韩国就退出条约。", ""),
]


@pytest.mark.parametrize(("text", "expected"), FACTS)
def test_facts(text, expected):
    assert facts(text) == set(filter(None, expected.split("; ")))


def test_a_report_is_asserted_with_its_source_but_a_denial_is_not():
    [launch] = [t for t in triples("据新华社报道，印度发射了卫星。") if t.predicate == "发射"]
    assert (launch.asserted, launch.speaker) == (True, "新华社")
    [bombing] = [t for t in triples("外交部否认印度轰炸了机场。") if t.predicate == "轰炸"]
    assert not bombing.asserted


def test_types_times_and_notation():
    [visit] = triples("周六，王芳访问了晨光公司。")
    assert (visit.subject_type, visit.object_type, visit.time) == ("person", "organization", "周六")
    assert (visit.relation, visit.predicate_text) == ("(访问.1,访问.2)", "访问了")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("他说：“我们赢了！”大家鼓掌。真的吗？", ["他说：“我们赢了！”", "大家鼓掌。", "真的吗？"]),
        ("晨报海口3月1日电(记者王芳)大桥通车。(完)【编辑:李明】", ["大桥通车。"]),
        ("他读了《谁在那里？》。增长3.5%。", ["他读了《谁在那里？》。", "增长3.5%。"]),
        ("大桥今日正式通车 两岸居民赶来观看", ["大桥今日正式通车", "两岸居民赶来观看"]),
        ("大桥 今日 通车 。", ["大桥今日通车。"]),
        ("桥" * 40 + "\n通车。", ["桥" * 40 + "通车。"]),
    ],
)
def test_sentences(text, expected):
    assert sentences_of(text) == expected


PIECES = [*"是的了被把与在不将说等、，。“”《》（）%：据为他A吗"]
PIECES += ["王芳", "公司", "收购", "如果", "总裁", "2023年", "3.5", "报道"]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), min_size=10, max_size=10))
def test_any_text_gives_well_formed_triples(texts):
    found = Extractor("zh_core_web_sm", cache=False).extract([Article("a", text) for text in texts], True)
    for text, extraction in zip(texts, found, strict=True):
        for sentence in sentences_of(text):
            assert all(sentence[start:].startswith(clause) for start, clause in clauses_of(sentence))
        for triple in extraction.triples:
            assert triple.sentence in text
            assert Predicate.parse(triple.relation).relation == triple.relation
