"""From signals to a probability, by logistic regressions that `tools/fit_calibration.py` fitted."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

WEIGHTS = Path(__file__).parent / "data" / "calibration.json"

Basis = Literal["corpus", "text", "both", "related", "directed"]
"""Which signals a pair has: those of its two relations, the verifier's, or both. The last two are the halves
of the chance of a Chinese pair, which `tools/fit_bridge.py` fitted."""

Columns = Mapping[str, np.ndarray]


class Calibration(NamedTuple):
    """
    Attributes:
        threshold: The probability from which a premise is said to entail a hypothesis.
        models: For each basis, the weight of each signal and the `bias`.
    """

    threshold: float
    models: dict[Basis, dict[str, float]]

    def probability(self, basis: Basis, signals: Columns) -> np.ndarray:
        weights = self.models[basis]
        terms = [weight * signals[name] for name, weight in weights.items() if name != "bias"]
        return chance(weights["bias"] + np.sum(terms, axis=0))


def chance(log_odds: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(log_odds / 2)) / 2


@cache
def shipped_calibration(weights: Path = WEIGHTS) -> Calibration:
    stored = json.loads(weights.read_bytes())
    return Calibration(stored["threshold"], stored["models"])
