"""AUROC over all facts and within relations, with intervals from resampling the subjects."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ...datasets.metrics import RESAMPLES, Curve, Estimate

GAIN = "combined - confidence"


def auroc(wrong: NDArray[np.bool_], risks: NDArray, groups: NDArray[np.intp]) -> float:
    """The chance that a wrong reply outranks a right one of its group. NaN if there is no such pair."""
    errors, successes = (np.bincount(groups, rows) for rows in (wrong, ~wrong))
    if not (pairs := errors @ successes):
        return np.nan
    # Ranked by group first, the pairs that are won across groups are known, and can be taken out.
    ranks = groups * len(risks) + np.unique(risks, return_inverse=True)[1]
    won = Curve.of(wrong, ranks).roc_auc() * errors.sum() * successes.sum()
    return round(2 * (won - errors @ (successes.cumsum() - successes))) / 2 / float(pairs)


def compare(
    wrong: NDArray[np.bool_],
    risks: Mapping[str, NDArray],
    groups: Sequence[str] | NDArray,
    subjects: Sequence[str] | NDArray,
    seed: int = 0,
) -> dict[str, Estimate]:
    """Each method's AUROC and the `GAIN`, all on the same resamples. Empty if no pair can be ranked."""
    numbers, owners = (np.unique(each, return_inverse=True)[1] for each in (groups, subjects))

    def measure(rows: NDArray[np.intp]) -> list[float]:
        area = partial(auroc, wrong[rows], groups=numbers[rows])
        areas = {method: area(risk[rows]) for method, risk in risks.items()}
        return [*areas.values(), areas["combined"] - areas["confidence"]]

    everything = np.arange(len(wrong))
    if not len(wrong) or np.isnan(values := measure(everything)).any():
        return {}
    random, count = np.random.default_rng(seed), owners.max() + 1
    draws = (np.bincount(random.integers(count, size=count), minlength=count) for _ in range(RESAMPLES))
    resampled = [measure(everything.repeat(times[owners])) for times in draws]
    lows, highs = np.nanpercentile(resampled, [2.5, 97.5], axis=0).tolist()
    return dict(zip([*risks, GAIN], map(Estimate, values, lows, highs), strict=True))
