"""Precision, recall and F of top answers, with intervals, and the thresholds that the reader is given."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import NDArray

from .metrics import RESAMPLES, Estimate
from .question_files import Question
from .question_sets import is_right


@dataclass(frozen=True)
class Given:
    """A system's top answer to one question. `text` is None if it gave none."""

    text: str | None = None
    score: float = 0.0
    evidence: list[str] = field(default_factory=list)
    path: list[str] = field(default_factory=list)
    error: str | None = None

    def is_right(self, question: Question) -> bool:
        return self.text is not None and is_right(self.text, question.gold, question.lang)

    def is_false(self, unanswerable: Question) -> bool:
        return self.is_right(unanswerable) if unanswerable.gold else self.text is not None


@dataclass(frozen=True)
class Scores:
    """`resampled` has a row for the questions as they are, and then one for each resample of their subjects.

    Systems that answer the same questions get the same resamples, so their rows can be subtracted.
    """

    answered: int
    right: int
    resampled: dict[str, NDArray[np.float64]]
    coverage: Estimate
    """The share of the questions that were answered, rightly or not."""

    @classmethod
    def of(cls, questions: Sequence[Question], answers: Sequence[Given]) -> Self:
        subjects, subject_of = np.unique([question.subject for question in questions], return_inverse=True)
        counts = np.zeros((len(subjects), 3))
        rows = [(1, a.text is not None, a.is_right(q)) for q, a in zip(questions, answers, strict=True)]
        np.add.at(counts, subject_of, rows)
        random = np.random.default_rng(0)
        drawn = (counts[random.integers(len(counts), size=len(counts))].sum(0) for _ in range(RESAMPLES))
        asked, answered, right = np.array([counts.sum(0), *drawn]).T
        metrics = {
            "precision": right / np.maximum(answered, 1),
            "recall": right / asked,
            "f1": 2 * right / (answered + asked),
        }
        return cls(int(answered[0]), int(right[0]), metrics, _estimate(answered / asked))

    @property
    def metrics(self) -> dict[str, Estimate]:
        return {name: _estimate(values) for name, values in self.resampled.items()}

    def gain_over(self, other: "Scores") -> Estimate:
        """The paired difference in F."""
        return _estimate(self.resampled["f1"] - other.resampled["f1"])


def above(answers: Sequence[Given], threshold: float) -> list[Given]:
    return [answer if answer.score >= threshold else Given() for answer in answers]


def best_threshold(questions: Sequence[Question], answers: Sequence[Given]) -> float:
    """The score from which to answer, for the highest F."""
    scores = np.sort([answer.score for answer in answers if answer.text is not None])
    right = _scores_of_right(questions, answers)

    def f1(threshold: float) -> float:
        answered = len(scores) - np.searchsorted(scores, threshold)
        return 2 * sum(score >= threshold for score in right) / float(answered + len(questions))

    return max(right, key=f1, default=0.0)


def matching_threshold(questions: Sequence[Question], answers: Sequence[Given], right: int) -> float | None:
    """The highest threshold that leaves this many right answers. None if there are not so many."""
    scores = [float("inf"), *_scores_of_right(questions, answers)]
    return scores[right] if right < len(scores) else None


def _scores_of_right(questions: Sequence[Question], answers: Sequence[Given]) -> list[float]:
    return sorted((a.score for q, a in zip(questions, answers, strict=True) if a.is_right(q)), reverse=True)


def _estimate(values: NDArray[np.float64]) -> Estimate:
    return Estimate.of(float(values[0]), values[1:])
