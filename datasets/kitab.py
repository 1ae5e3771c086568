"""KITAB's five metrics (Abdin and others, 2024), for any system that answers a question with a list."""

from collections.abc import Collection, Iterable
from statistics import fmean
from typing import NamedTuple

from ..common import InputError
from ..qa.constraints.titles import ARTICLES, folded_words


class ListAnswer(NamedTuple):
    """
    Attributes:
        given: The system's list.
        relevant: All the author's titles.
        right: Those of them that meet the question's conditions.
    """

    given: Collection[str]
    relevant: Collection[str]
    right: Collection[str]


class KitabScores(NamedTuple):
    """Means over questions. The first three are shares of the items given, and add up to 1.

    They leave out the questions that got no item, and are None if none did. So is `completeness` if no
    question has a right item.
    """

    irrelevant: float | None
    satisfied: float | None
    unsatisfied: float | None
    completeness: float | None
    all_correct: float
    questions: int


def kitab_scores(answers: Iterable[ListAnswer]) -> KitabScores:
    """Titles match if they differ only in case, accents, punctuation or a leading article.

    >>> answer = ListAnswer(["salt road", "Emma"], ["The Salt Road", "Tides"], ["The Salt Road"])
    >>> kitab_scores([answer])[:5]
    (0.5, 0.5, 0.0, 1.0, 0.0)
    """
    lists = [[{title_key(title) for title in titles} for titles in answer] for answer in answers]
    if not lists:
        raise InputError("There are no answers to score. Give at least one.")
    answered = [(given, relevant | right, right) for given, relevant, right in lists if given]
    return KitabScores(
        _mean([len(given - relevant) / len(given) for given, relevant, _ in answered]),
        _mean([len(given & right) / len(given) for given, _, right in answered]),
        _mean([len(given & relevant - right) / len(given) for given, relevant, right in answered]),
        _mean([len(given & right) / len(right) for given, _, right in lists if right]),
        fmean(given == right for given, _, right in lists),
        len(lists),
    )


def title_key(title: str) -> tuple[str, ...]:
    words = folded_words(title)
    return tuple(words[1:] if len(words) > 1 and words[0] in ARTICLES else words)


def _mean(shares: list[float]) -> float | None:
    return fmean(shares) if shares else None
