"""How well scores rank the true pairs first.

The papers mean several different things by "AUC", so each convention has its own name here. All of them
start from one point per distinct score: rows with equal scores enter the curve together.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..common import InputError

PRECISION_FLOOR = 0.5
RESAMPLES = 1000


@dataclass(frozen=True)
class Curve:
    """The distinct scores, highest first, with the number of true and of false rows at each."""

    scores: NDArray[np.float64]
    true: NDArray[np.int64]
    false: NDArray[np.int64]

    @classmethod
    def of(cls, labels: ArrayLike, scores: ArrayLike) -> Self:
        labels, scores = np.asarray(labels, dtype=bool), np.asarray(scores, dtype=np.float64)
        if labels.ndim != 1 or labels.shape != scores.shape:
            raise InputError(
                f"There are {labels.size} labels and {scores.size} scores. Give one of each a row."
            )
        if labels.all() or not labels.any():
            raise InputError("A ranking cannot be measured on one label. Give both true and false rows.")
        if np.isnan(scores).any():
            raise InputError("A score is not a number. Give 0 to the rows that could not be scored.")
        distinct, rank = np.unique(scores, return_inverse=True)
        true, false = (np.bincount(rank[rows], minlength=len(distinct)) for rows in (labels, ~labels))
        return cls(distinct[::-1], true[::-1], false[::-1])

    @cached_property
    def precision(self) -> NDArray[np.float64]:
        return self.true.cumsum() / (self.true + self.false).cumsum()

    @cached_property
    def recall(self) -> NDArray[np.float64]:
        return self.true.cumsum() / self.true.sum()

    @cached_property
    def recall_gained(self) -> NDArray[np.float64]:
        return self.true / self.true.sum()

    @cached_property
    def above_floor(self) -> NDArray[np.bool_]:
        return self.precision >= PRECISION_FLOOR

    def area(self) -> float:
        """Recall gained times precision, summed over the points where precision is at least 0.5."""
        return float((self.recall_gained * self.precision)[self.above_floor].sum())

    def hosseini_area(self) -> float:
        """Trapezoids between the points where precision is at least 0.5: the top ties earn nothing."""
        return float(np.trapezoid(self.precision[self.above_floor], self.recall[self.above_floor]))

    def hosseini_area_with_rectangle(self) -> float:
        """Hosseini's area and the rectangle to the left of its first point, as in the TP-EGG paper."""
        return self.hosseini_area() + float((self.precision * self.recall)[self.above_floor][:1].sum())

    def average_precision(self) -> float:
        """Recall gained times precision, summed over all points."""
        return float((self.recall_gained * self.precision).sum())

    def normalised_area(self) -> float:
        """The step-wise area above the share of true rows, scaled so that a constant is 0 and the best 1."""
        base_rate = self.precision[-1]
        return float((self.recall_gained * np.maximum(self.precision - base_rate, 0)).sum() / (1 - base_rate))

    def roc_auc(self) -> float:
        """The chance that a true row outranks a false one, a tie counting half."""
        outranked = self.false.sum() - self.false.cumsum() + self.false / 2
        return float((self.recall_gained * outranked).sum() / self.false.sum())

    def max_recall(self) -> float:
        """The share of true rows that score above 0."""
        return float(self.true[self.scores > 0].sum() / self.true.sum())

    def calibration_error(self) -> float:
        """How far probabilities are from the share of true rows: the mean gap over ten bins of one width."""
        rows = self.true + self.false
        bins = np.minimum(self.scores * 10, 9).astype(int)
        return float(np.abs(np.bincount(bins, self.scores * rows - self.true)).sum() / rows.sum())

    def resample(self, random: np.random.Generator) -> "Curve":
        """The curve of rows drawn with replacement, the true and the false apart.

        That keeps the base rate. A directional set's is exactly the precision floor, so if it could vary, the
        last point would fall in and out of every area.
        """
        true, false = (random.multinomial(rows.sum(), rows / rows.sum()) for rows in (self.true, self.false))
        drawn = true + false > 0
        return Curve(self.scores[drawn], true[drawn], false[drawn])


METRICS: dict[str, Callable[[Curve], float]] = {
    metric.__name__: metric
    for metric in (
        Curve.area,
        Curve.hosseini_area,
        Curve.hosseini_area_with_rectangle,
        Curve.average_precision,
        Curve.normalised_area,
        Curve.roc_auc,
        Curve.max_recall,
    )
}


class Estimate(NamedTuple):
    """A metric, and the middle 95% of its values over the bootstrap's resamples."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, value: float, resampled: ArrayLike) -> Self:
        return cls(value, *np.percentile(np.asarray(resampled), [2.5, 97.5]).tolist())


def area(labels: ArrayLike, scores: ArrayLike) -> float:
    """The headline metric: see `Curve.area`.

    >>> area([True, False, False, False, True], [0.9, 0.8, 0.7, 0.6, 0.5])
    0.5
    """
    return Curve.of(labels, scores).area()


def estimates(
    curve: Curve, *, probabilities: bool = False, resamples: int = RESAMPLES, seed: int = 0
) -> dict[str, Estimate]:
    """Every metric by name, with its interval. Only `probabilities` have a calibration error."""
    metrics = METRICS | ({"calibration_error": Curve.calibration_error} if probabilities else {})
    random = np.random.default_rng(seed)
    resampled = (curve.resample(random) for _ in range(resamples))
    values = [[metric(sample) for metric in metrics.values()] for sample in resampled]
    return {
        name: Estimate.of(metric(curve), own)
        for (name, metric), own in zip(metrics.items(), np.transpose(values), strict=True)
    }
