"""Chinese questions, from the triples and the sentences of a small build. All texts are invented."""

import json

import pytest
from typer.testing import CliRunner

from postulate.cli.main import app
from postulate.common import QueryError
from postulate.pipeline.build import build
from postulate.qa import Reasoner

ARTICLES = [
    (
        "2022-05-10",
        "周六，青岛海鸥击败了大连雪豹。武汉长风没有击败大连雪豹。成都锦官险些击败青岛海鸥。"
        "周日，厦门白鹭将迎战武汉长风。",
    ),
    (
        "2022-05-12",
        "远帆集团收购了蓝桥软件。松岳被恒川收购。启明计划收购北辰。"
        "2019年，远帆集团收购了白石电子。如果获得批准，鸿泰将收购青禾。"
        "恒川把一家工厂卖给了启明。远帆集团与恒川签署了协议。鸿泰否认收购了北辰。"
        "远帆集团有3000名员工。",
    ),
    (
        "2022-06-20",
        "赵敏华是蓝桥软件的创始人。赵敏华1975年出生于南京。15日，孙立群抵达伦敦。"
        "周晓东批评了伦敦。白石电子的创始人陈志强批评了周晓东。周晓东的妻子访问了日本。"
        "警察逮捕了一名小偷。",
    ),
    (
        "2022-07-02",
        "挪威总理安娜·霍尔姆去年访问了巴西。安娜·霍尔姆访问了上海。吴国栋没有访问巴西，而是访问了智利。",
    ),
    ("2022-05-11", "周六，青岛海鸥没有击败大连雪豹。周六，广州木棉击败了西安古城。"),
    (
        None,
        "云溪大桥于1987年正式通车，全长1200米，是全省第一座跨海斜拉桥。"
        "这座大桥的钢结构由东岳重工制造，主塔则被当地居民称为“双子灯”。"
        "据报道，云溪大桥的第二期工程可能由南岭建设承建。",
    ),
    ("2023-04-03", "张华出生于1980年，毕业于南岭大学。地震造成12人死亡，35人受伤。海德被吉祥收购。"),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("chinese")
    lines = [
        json.dumps({"id": f"a{number}", "date": date, "source": f"报纸{number}", "text": text})
        for number, (date, text) in enumerate(ARTICLES)
    ]
    (folder / "news.jsonl").write_text("\n".join(lines), encoding="utf-8")
    return build([folder / "news.jsonl"], folder / "build", lang="zh").path


@pytest.fixture(scope="module")
def chinese(folder):
    return Reasoner.open(folder)


@pytest.mark.parametrize(
    ("questions", "answer"),
    [
        (
            "谁收购了松岳？ 松岳被谁收购了 松岳是谁收购的？ 松岳是被谁收购的 是谁收购了松岳 谁收购的松岳",
            "恒川",
        ),
        (
            "收购松岳的是哪家公司 哪家公司收购了松岳? [MASK]收购了松岳。 谁把松岳收购了 请问谁收购了松岳呢",
            "恒川",
        ),
        ("恒川收购了什么 恒川收购了哪家公司 恒川收购了[MASK]。", "松岳"),
        ("远帆在2019年收购了什么", "白石电子"),
        ("谁是蓝桥软件的创始人 蓝桥软件的创始人是谁 蓝桥软件的创始人是？", "赵敏华"),
        (
            "赵敏华出生在哪里 赵敏华在哪儿出生 赵敏华是在哪里出生的 赵敏华何地出生 "
            "蓝桥软件的创始人出生在哪里",
            "南京",
        ),
        ("赵敏华哪年出生 赵敏华是什么时候出生的 赵敏华出生于哪一年", "1975年"),
        ("孙立群何时抵达伦敦", "2022年6月15日"),
        ("木棉是哪天击败西安古城的", "2022年5月7日（周六）"),
        ("霍尔姆什么时候访问巴西", "2021年"),
        ("霍尔姆访问了哪个国家", "巴西"),
        ("霍尔姆访问了哪个城市", "上海"),
        ("谁访问了巴西 谁是挪威总理", "安娜·霍尔姆"),
        ("谁与恒川签署了协议 恒川和谁签署了协议", "远帆集团"),
        ("恒川把工厂卖给了谁", "启明"),
        ("谁收购了海德", "吉祥"),
        ("谁没有击败大连雪豹 哪支球队没有击败大连雪豹", "武汉长风"),
    ],
)
def test_each_wording_of_a_question_finds_the_answer(chinese, questions, answer):
    for question in questions.split():
        assert answer in [each.text for each in chinese.ask(question).answers if not each.against], question


def test_a_noun_keeps_out_answers_of_another_kind(chinese):
    assert [each.text for each in chinese.ask("霍尔姆访问了哪个国家").answers] == ["巴西"]


@pytest.mark.parametrize(
    ("questions", "verdict"),
    [
        (
            "恒川收购了松岳吗？ 恒川是否收购了松岳 恒川有没有收购松岳 恒川是不是收购了松岳 "
            "恒川收购没收购松岳",
            "yes",
        ),
        ("恒川收购了松岳没有 松岳被恒川收购了吗 松岳是恒川收购的吗 赵敏华是不是蓝桥软件的创始人", "yes"),
        ("武汉长风击败了大连雪豹吗 长风击败了雪豹吗 吴国栋访问了巴西吗", "no"),
        ("青岛海鸥击败了大连雪豹吗", "disputed"),
        # Plans, conditions and denied reports.
        (
            "谁收购了北辰 启明收购了北辰吗 鸿泰收购了青禾吗 谁迎战武汉长风 云溪大桥的第二期工程由谁承建",
            "unknown",
        ),
        # Reversed roles.
        ("松岳收购了恒川吗 松岳收购了什么 谁收购了远帆集团 启明把工厂卖给了谁 小偷逮捕了警察吗", "unknown"),
        # Other names, words and times.
        ("谁击败了西安 广州击败了西安古城吗 周晓东访问了日本吗 陈志强是蓝桥软件的创始人吗", "unknown"),
        (
            "谁表扬了周晓东 孙立群什么时候离开伦敦 远帆在2018年收购了什么 张华何时毕业",
            "unknown",
        ),
        (
            "云溪大桥是哪一年拆除的 青山大桥是哪一年通车的 全省第二座跨海斜拉桥是哪座 远帆集团有几家工厂",
            "unknown",
        ),
    ],
)
def test_verdicts(chinese, questions, verdict):
    assert {question: chinese.ask(question).verdict for question in questions.split()} == dict.fromkeys(
        questions.split(), verdict
    )


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("云溪大桥全长多少米", "1200米"),
        ("远帆集团有多少名员工", "3000名"),
        ("当地居民把云溪大桥的主塔称为什么", "双子灯"),
        ("云溪大桥的钢结构是谁制造的", "东岳重工"),
        ("启明计划收购什么", "北辰"),
        ("地震造成多少人受伤", "35人"),
    ],
)
def test_a_whole_sentence_answers_where_no_triple_does(chinese, question, answer):
    best = chinese.ask(question).answers[0]
    assert answer in best.text
    assert any(best.evidence[0].sentence in text for _, text in ARTICLES)


def test_whole_sentences_can_be_left_out(folder):
    assert Reasoner.open(folder, sentences=False).ask("启明计划收购什么").verdict == "unknown"


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("苹果香蕉", "not understood.*谁收购了"),
        ("谁？", "names nothing"),
        ("谁收购了谁", "one at a time"),
        ("谁收购了" + "很" * 200, "at most 150"),
        ("Who bought YouTube?", "build is in Chinese"),
    ],
)
def test_a_question_that_is_not_understood_says_why(chinese, question, message):
    with pytest.raises(QueryError, match=message):
        chinese.ask(question)


def test_lookup_and_prose(chinese, folder, tmp_path):
    statuses = [
        chinese.lookup(text).status for text in ("恒川收购了松岳。", "吴国栋访问了巴西", "松岳收购了恒川")
    ]
    assert statuses == ["seen", "denied", "unseen"]
    questions = tmp_path / "questions.txt"
    questions.write_text("1、谁是蓝桥软件的创始人？\n2、谁收购了北辰？\n", encoding="utf-8")
    arguments = ["ask", "--file", str(questions), "--prose", "--method", "exact", "-b", str(folder)]
    lines = CliRunner().invoke(app, arguments).stdout.splitlines()
    assert [line.split() for line in lines] == [
        ["answered", "赵敏华是蓝桥软件的创始人。", "谁是蓝桥软件的创始人？"],
        ["unknown", "文章中没有答案。", "谁收购了北辰？"],
    ]
