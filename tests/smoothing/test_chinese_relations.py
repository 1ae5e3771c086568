"""Chinese relations as sentences, as English relations, and by their characters."""

from pathlib import Path

import pytest

from postulate.eg import Graph
from postulate.smoothing import chinese_forms as forms
from postulate.smoothing.dictionary import TABLE
from postulate.smoothing.glosses import glossed, has_its_roles
from postulate.smoothing.lookup import Lookup
from postulate.smoothing.opposites import are_opposites
from postulate.smoothing.sentences import write_sentence
from postulate.smoothing.translation import ENGLISH_INDEX

FREQUENCY = Graph.starter().frequency


def verb(words):
    return f"({words.partition('.')[0]}.1,{words}.2)"


@pytest.mark.parametrize(
    ("relation", "options", "sentence"),
    [
        (verb("收购"), {}, "X收购Y"),
        (verb("收购"), {"negated": True, "past": True}, "X没有收购Y"),
        (verb("有"), {"negated": True}, "X没有Y"),
        (verb("签署.协议.与"), {"modal": "will"}, "X将与Y签署协议"),
        (verb("卖.给"), {}, "X卖给Y"),
        (verb("打.电话.给"), {}, "X给Y打电话"),
        (verb("服务.为"), {}, "X为Y服务"),
        ("(任命.2,任命.为.2)", {}, "X被任命为Y"),
        ("(创始人.的.1,创始人.的.2)", {"negated": True, "past": True}, "X不是Y的创始人"),
    ],
)
def test_a_relation_is_written_in_chinese_order(relation, options, sentence):
    assert write_sentence(relation, **options) == sentence


@pytest.mark.parametrize(
    ("relation", "english"),
    [
        (verb("购买"), "(buy.1,buy.2)"),
        (verb("購買"), "(buy.1,buy.2)"),
        (verb("购买.从"), "(buy.1,buy.from.2)"),
        (verb("抵达"), "(arrive.1,arrive.in.2)"),
        (verb("出生.在"), "(bear.2,bear.in.2)"),
        (verb("进行.调查.对"), "(investigate.1,investigate.2)"),
        ("(创始人.的.1,创始人.的.2)", "(founder.of.1,founder.of.2)"),
    ],
)
def test_the_dictionary_gives_an_english_relation_with_the_same_arguments(relation, english):
    assert english in glossed(relation, FREQUENCY)


def test_a_near_english_relation_with_another_party_is_no_translation():
    assert has_its_roles("(buy.1,buy.from.2)", verb("购买.从"), FREQUENCY)
    assert not has_its_roles("(buy.1,buy.from.2)", verb("购买"), FREQUENCY)
    assert not has_its_roles("(buy.1,buy.2)", verb("购买.从"), FREQUENCY)


def test_characters_tell_opposites():
    for one, other in [("买进", "卖出"), ("上浮", "下浮"), ("信任", "不信任"), ("借.从", "借.给")]:
        assert are_opposites(verb(one), verb(other))
    assert not are_opposites(verb("买进"), verb("购进"))


def test_one_verb_with_another_object_tells_of_other_things():
    def differ(one, other):
        return forms.tell_of_other_things(Lookup(verb(one), verb(other), None, False))

    assert differ("提供.武器.向", "提供.食品.向")
    assert not differ("签署.合作协议.与", "签署.协议.与")
    assert not differ("会见", "会见.与")


def test_all_that_ships_for_chinese_takes_at_most_five_megabytes():
    starter = Graph.starter("zh")
    assert starter.frequency(verb("访问")) > 50
    files = [*Path(starter.folder).iterdir(), *ENGLISH_INDEX.iterdir(), TABLE]
    assert sum(file.stat().st_size for file in files) <= 5_000_000
