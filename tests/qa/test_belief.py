from itertools import product
from math import prod

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from postulate.eg.copies import ends_of, sentence_ends
from postulate.qa.facts.belief import Report, chance_from, in_spite_of

CHANCES = st.floats(0.01, 0.99)


@st.composite
def unrelated_reports(draw):
    chances = draw(st.lists(st.tuples(CHANCES, CHANCES), max_size=6))
    return [Report(f"Report {n}.", f"a{n}", None, *pair) for n, pair in enumerate(chances)]


@given(unrelated_reports())
def test_the_chance_is_a_sum_over_possible_worlds(reports):
    expected = 0.0
    for world in product((True, False), repeat=len(reports)):
        held = list(zip(reports, world, strict=True))
        weight = prod(each.confidence if is_true else 1 - each.confidence for each, is_true in held)
        expected += weight * max((each.inference for each, is_true in held if is_true), default=0)
    assert chance_from(reports) == pytest.approx(expected)


@given(unrelated_reports())
def test_copies_and_order_change_nothing(reports):
    copies = [
        each._replace(article=f"copy of {each.article}", sentence=each.sentence.upper()) for each in reports
    ]
    assert chance_from([*copies, *reversed(reports)]) == pytest.approx(chance_from(reports))


def test_another_outlet_adds_more_than_the_same_one():
    first = Report("Ada won the race.", "a", "Post", 0.8)
    same, other = (Report("The race went to Ada.", "b", source, 0.8) for source in ("Post", "Times"))
    assert chance_from([first]) < chance_from([first, same]) < chance_from([first, other])


@given(CHANCES, CHANCES)
def test_two_sides_share_the_probability(chance, denial):
    assert in_spite_of(chance, 0) == chance > in_spite_of(chance, denial)
    assert in_spite_of(chance, denial) + in_spite_of(denial, chance) < 1


def test_one_sentence_has_the_ends_that_the_graph_gives_it():
    sentences = ["Zoë’s firm, “Lark”, paid $5.2m for a long list of patents in 2016 — and won.", "?!"]
    openings, endings = sentence_ends(pa.chunked_array([sentences]))
    assert list(map(ends_of, sentences)) == list(zip(openings, endings, strict=True))
