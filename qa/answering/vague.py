"""Answers that say nothing beside a more exact one."""

from collections.abc import Sequence

from ...pipeline.statements.claims import words_of
from ..facts.times import period_of
from ..questions.question import Question
from .positions import Position

_AS_SURE = 0.9
"""The share of a vague answer's probability that an exact one needs, to take its place."""


def without_vague(found: Sequence[Position], question: Question) -> list[Position]:
    held = [each for each in found if each.supports]
    if question.asks == "when":
        return [each for each in found if not any(_is_within(other, each) for other in held)]
    if question.asks != "whether" and any(each.supports[0].named for each in held):
        return [each for each in found if not (each.supports and _only_points(each, question))]
    return list(found)


def _is_within(exact: Position, vague: Position) -> bool:
    """As "February 2016" is in "2016"."""
    inner, outer = (period_of(each.text, None, True) for each in (exact, vague))
    if not (inner.first and inner.last and outer.first and outer.last) or inner[:2] == outer[:2]:
        return False
    is_plain = not (outer.throughout or outer.occasions or vague.denials or exact.denials)
    is_inside = outer.first <= inner.first and inner.last <= outer.last
    return is_plain and is_inside and exact.probability >= _AS_SURE * vague.probability


def _only_points(position: Position, question: Question) -> bool:
    """Beside those with names, "the senator" answers nothing, nor do "other states" to "Which states?"."""
    best, words = position.supports[0], words_of(position.text)
    if best.named:
        return False
    if question.noun and words[-1:] == words_of(question.noun)[-1:]:
        return True
    is_bare = position.text.lower().removeprefix("the ") in words
    return is_bare and (best.type == "person" if question.asks == "who" else best.type == "location")
