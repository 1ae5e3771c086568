import pytest
from hypothesis import given
from hypothesis import strategies as st

from postulate.eg import Graph, Predicate
from postulate.smoothing.wordnet import rewordings

RELATIONS = Graph.starter().relations[:5000]


def links(relation, general=True):
    return {(found.relation, found.swapped): found.link for found in rewordings(relation, general)}


@pytest.mark.parametrize(
    ("specific", "general", "swapped", "link"),
    [
        ("(murder.1,murder.2)", "(kill.1,kill.2)", False, "hypernym"),
        ("(murder.2,murder.in.2)", "(kill.2,kill.in.2)", False, "hypernym"),
        ("(purchase.1,purchase.from.2)", "(buy.1,buy.from.2)", False, "synonym"),
        ("(snore.1,snore.in.2)", "(sleep.1,sleep.in.2)", False, "entailment"),
        ("(kill.2,kill.in.2)", "(die.1,die.in.2)", False, "cause"),
        ("(call.off.1,call.off.2)", "(cancel.1,cancel.2)", False, "synonym"),
        ("(author.of.1,author.of.2)", "(write.1,write.2)", False, "agent"),
        ("(employee.of.1,employee.of.2)", "(employ.1,employ.2)", True, "patient"),
        ("(dependent.1,dependent.on.2)", "(depend.1,depend.on.2)", False, "agent"),
        ("(mother.of.1,mother.of.2)", "(parent.of.1,parent.of.2)", False, "hypernym"),
    ],
)
def test_a_link_is_found_from_both_of_its_ends(specific, general, swapped, link):
    assert links(specific)[general, swapped] == link
    assert links(general, general=False)[specific, swapped] == link


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        ("(kill.1,kill.2)", "(murder.1,murder.2)"),
        ("(kill.1,kill.2)", "(die.1,die.2)"),
        ("(kill.1,kill.in.2)", "(die.1,die.in.2)"),
        ("(die.1,die.in.2)", "(kill.2,kill.in.2)"),
        ("(buy.2,buy.in.2)", "(pay.2,pay.in.2)"),
        ("(employee.of.1,employee.of.2)", "(employ.1,employ.2)"),
        ("(take.over.1,take.over.2)", "(take.1,take.2)"),
        ("(parent.of.1,parent.of.2)", "(mother.of.1,mother.of.2)"),
    ],
)
def test_nothing_is_implied_backwards_or_of_the_wrong_argument(premise, hypothesis):
    strengths = {found[:2]: found.strength for found in rewordings(premise, True)}
    assert strengths.get((hypothesis, False), 0) < 0.3


def test_only_the_head_is_replaced():
    assert all(found.relation.endswith(".in.2)") for found in rewordings("(invest.1,invest.in.2)", True))
    assert rewordings("try__(buy.1,buy.2)", True) == rewordings("(be.1,be.in.2)", True) == ()


@given(st.sampled_from(RELATIONS), st.booleans())
def test_rewordings_are_normal_relations_in_order_of_strength(relation, general):
    found = rewordings(relation, general)
    strengths = [each.strength for each in found]
    assert strengths == sorted(strengths, reverse=True)
    for each in found:
        assert 0 < each.strength <= 1
        assert each.relation != relation
        assert Predicate.parse(each.relation).negated is False
