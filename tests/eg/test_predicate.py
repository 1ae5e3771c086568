import pytest

from postulate.common import InputError
from postulate.eg import Predicate


def test_slots_are_sorted_and_take_their_types_along():
    predicate = Predicate.parse("NEG__(Visit.2,will.visit.1)#location#person")
    assert predicate == ("(visit.1,visit.2)", True, ("person", "location"), ("person", "location"), True)


def test_a_suffix_is_stripped_only_at_the_end_of_a_type():
    predicate = Predicate.parse("(eat.1,eat.2)#living_thing_2#living_thing_1")
    assert predicate.types == ("living_thing", "living_thing")
    assert predicate.variables == ("living_thing_2", "living_thing_1")


def test_a_modifier_stays():
    assert Predicate.parse("NEG__try__(go.1,go.to.2)")[:2] == ("try__(go.1,go.to.2)", True)


@pytest.mark.parametrize("text", ["visit", "(to.1,to.1)", "(a.1,b.2,c.3)", "(a,b)", "(a.1)"])
def test_what_is_no_predicate(text):
    with pytest.raises(InputError, match="two different slots"):
        Predicate.parse(text)
