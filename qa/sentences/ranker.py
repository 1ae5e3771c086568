"""The chance that a candidate is the answer, before and after the verifier has seen it.

The weights are fitted by `tools/fit_answers.py`.
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

WEIGHTS = Path(__file__).parent / "data" / "answers.json"
WEIGHT_UNIT = 0.01
"""The weights of features are stored as whole numbers of this."""


class Ranker:
    """A network with one hidden layer. Each feature has a row: a weight for each unit, and one of its own."""

    def __init__(self, weights: dict[str, Any]) -> None:
        self._rows = {feature: row for row, feature in enumerate(weights["features"], 1)}
        rows = np.array(list(weights["features"].values()), np.float32) * WEIGHT_UNIT
        # The first row stands for a feature that was too rare to learn.
        self._table = np.vstack([np.zeros_like(rows[:1]), rows])
        self._output = np.array(weights["output"], np.float32)
        self._verdict = np.array(weights["verdict"])

    def chances(self, candidates: Sequence[Sequence[str]]) -> np.ndarray:
        """For the features of each candidate of one sentence. What is left of 1 is the chance of none."""
        if not candidates:
            return np.zeros(0)
        rows = [self._rows.get(feature, 0) for features in candidates for feature in features]
        starts = np.cumsum([0, *map(len, candidates[:-1])])
        sums = np.add.reduceat(self._table[rows], starts)
        scores = np.maximum(sums[:, 1:], 0) @ self._output + sums[:, 0]
        return np.exp(scores - np.logaddexp(0, np.logaddexp.reduce(scores)))

    def probability(self, chance: float, echo: float, odds: float) -> float:
        """From the ranker's chance, its sum in other sentences, and the verifier's log odds."""
        return float(1 / (1 + np.exp(-self._verdict @ signals(chance, echo, odds))))


def signals(chance: float, echo: float, odds: float) -> list[float]:
    chance = min(max(chance, 1e-4), 0.99)
    return [1.0, float(np.log(chance / (1 - chance))), min(echo, 1.0), min(max(odds, -6), 6)]


@cache
def ranker(weights: Path = WEIGHTS) -> Ranker:
    return Ranker(json.loads(weights.read_bytes()))
