"""What a repair did, on material that it did not learn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..beliefs import Questionnaire

Way = Literal["answers", "fact", "rule"]

_MOST_PERPLEXITY = 1.05


@dataclass(frozen=True)
class Scores:
    """
    Attributes:
        applicable: The rules' instances whose premises are believed. `rate` is the share that is violated.
        yes: The share of statements that are believed.
        threshold: The log-odds at which yes begins.
        perplexity: On unrelated text. None where the weights are not changed.
    """

    violated: int
    applicable: int
    rate: float
    f1: float
    yes: float
    threshold: float
    perplexity: float | None

    @classmethod
    def of(
        cls, asked: Questionnaire, believed: Sequence[bool], threshold: float, perplexity: float | None
    ) -> "Scores":
        tally, yes = asked.tally(believed), sum(believed) / len(believed)
        return cls(tally.violated, tally.applicable, tally.rate, tally.f1, yes, threshold, perplexity)


@dataclass(frozen=True)
class Report:
    """
    Attributes:
        entities: Those held out. `statements` are about them, and `changed` of these have a new answer.
        taught: By fact, the answers that the solver flipped for the edit. By rule, the examples.
        shortfalls: The aims that were missed, in words.
    """

    model: str
    by: Way
    wording: int
    seed: int
    entities: int
    statements: int
    changed: int
    taught: int | None
    before: Scores
    after: Scores
    shortfalls: list[str]


def shortfalls(before: Scores, after: Scores) -> list[str]:
    missed = {
        "The violations were not halved.": 2 * after.violated > before.violated,
        "F1 fell.": after.f1 < before.f1,
        "Perplexity rose by more than 5%.": (after.perplexity or 0)
        > _MOST_PERPLEXITY * (before.perplexity or 0),
    }
    return [text for text, is_so in missed.items() if is_so]
