"""Entailment in Chinese, with the real parser, encoder and starter graphs. The names are invented."""

import pytest

from postulate.common import InputError, QueryError
from postulate.pipeline.statements.claims import Argument, is_past
from postulate.pipeline.stored import Build
from postulate.qa import Reasoner


@pytest.fixture(scope="module")
def chinese():
    return Reasoner.open(lang="zh")


def verdicts(reasoner, *pairs):
    results = reasoner.score(pairs)
    assert [result.error for result in results] == [None] * len(pairs)
    return [result.entails for result in results]


def test_chinese_defaults_to_smoothed_unless_a_verifier_is_named(chinese):
    assert (chinese.method, chinese.verifier) == ("smoothed", None)
    assert Reasoner.open(lang="zh-CN", verifier="a/model").method == "verified"
    with pytest.raises(InputError, match="--verifier MODEL"):
        Reasoner.open(lang="zh", method="verified")


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        ("澄海科技收购了栖云网。", "澄海科技拥有栖云网。"),
        ("X抵达了Y", "X在Y"),
        ("X访问了Y", "X去了Y"),
        (["林岚", "购买了", "一辆红色汽车"], ["林岚", "拥有", "汽车"]),
        ("X并不拥有Y", "X没有收购Y"),
    ],
)
def test_a_one_way_inference_runs_one_way(chinese, premise, hypothesis):
    assert verdicts(chinese, (premise, hypothesis), (hypothesis, premise)) == [True, False]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("X击败了Y", "X打败了Y"),
        ("澄海科技收购了栖云网", "栖云网被澄海科技收购了"),
        ("X与Y合作", "Y和X合作"),
        ("X创办了Y", ["X", "是 创始人", "Y"]),
        ("(签署.1,签署.协议.与.2)", ["X", "与…签署了协议", "Y"]),
    ],
)
def test_a_paraphrase_runs_both_ways(chinese, one, other):
    assert verdicts(chinese, (one, other), (other, one)) == [True, True]


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        ("X收购了Y", "X出售了Y"),
        ("X收购了Y", "Y收购了X"),
        ("X输给了Y", "X击败了Y"),
        ("X迎战Y", "X击败了Y"),
        ("X反对Y", "X支持Y"),
        ("X从Y购买", "X购买Y"),
        ("X会见了Y", "X批评了Y"),
        ("X是Y的副总裁", "X是Y的总裁"),
        ("X没有收购Y", "X拥有Y"),
        ("X计划收购Y", "X收购了Y"),
        ("X计划收购Y", "X必须收购Y"),
        ("X收购了Y", "X昨天收购了Y"),
    ],
)
def test_opposites_plans_and_related_verbs_do_not_follow(chinese, premise, hypothesis):
    assert verdicts(chinese, (premise, hypothesis)) == [False]


def test_the_path_names_the_translations(chinese):
    path = chinese.entails("X收购了Y", "X拥有Y").path
    assert path[0] == '"X收购Y" entails "X拥有Y", by these steps:'
    assert any(step.startswith('In English, "X收购Y" is "X ') for step in path)


def test_lists_and_expansions_are_chinese(chinese):
    assert "X前往Y" in [each.text for each in chinese.consequences("X访问了Y") if each.entails]
    assert "X收购Y" in [each.text for each in chinese.premises("X购买Y") if each.entails]
    query = chinese.expand("购买").query
    assert query.startswith('"购买" OR ')
    assert '"收购"' in query


def test_a_query_in_the_other_language_names_the_way_out(chinese, sample_build):
    with pytest.raises(QueryError, match="--lang en"):
        chinese.entails("X bought Y", "X owns Y")
    with pytest.raises(QueryError, match="--lang zh"):
        Reasoner.open(method="exact").entails("Acme收购了Bolt", "Acme拥有Bolt")
    with pytest.raises(QueryError, match="the build is in English"):
        Reasoner.open(sample_build, method="exact").ask("谁收购了栖云网？")
    assert (
        Reasoner.open(method="exact").entails(["张伟", "visited", "北京"], ["张伟", "visits", "北京"]).entails
    )


def test_a_graph_of_another_language_is_refused(sample_build):
    with pytest.raises(InputError, match="is in English, but --lang is zh"):
        Reasoner.open(graph=sample_build, lang="zh")
    with pytest.raises(InputError, match="reads Chinese"):
        Reasoner([], Build.open(sample_build), parser="zh_core_web_sm")


def test_phrases_are_compared_without_spaces():
    def noun(text, head):
        return Argument.of(text, head, "thing")

    def name(text):
        return Argument.of(text, text, "organization", named=True)

    assert noun("一辆红色汽车", "汽车").falls_under(noun("这辆汽车", "汽车"))
    assert not noun("汽车", "汽车").falls_under(noun("红色汽车", "汽车"))
    assert not noun("假钞票", "钞票").falls_under(noun("钞票", "钞票"))
    assert not noun("十三辆汽车", "汽车").falls_under(noun("三辆汽车", "汽车"))
    assert not noun("熊猫", "熊猫").falls_under(noun("猫", "猫"))
    assert name("澄海集团").falls_under(name("澄海"))
    assert not name("澄海队").falls_under(name("澄海市"))
    assert [is_past(text) for text in ("收购了", "曾访问", "去过", "通过", "了解")] == [True] * 3 + [
        False
    ] * 2
