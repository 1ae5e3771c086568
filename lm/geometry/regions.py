"""Order embeddings: a predicate is the region of all points above its corner, in every dimension.

The first half of the dimensions is about X and the second about Y. So exchanging the arguments exchanges the
halves, and what is learned of one order holds of the other.

These functions take NumPy arrays, and in training torch's tensors.
"""

from collections.abc import Mapping
from typing import Any

Array = Any

DIMENSIONS, _HIDDEN = 128, 256
_GAIN = 8.0
"""A vector of length 1 has numbers too small for quick learning."""


def weight_shapes(inputs: int) -> dict[str, tuple[int, ...]]:
    return {"hidden": (inputs, _HIDDEN), "bias": (_HIDDEN,), "output": (_HIDDEN, DIMENSIONS)}


def corners_of(vectors: Array, weights: Mapping[str, Array]) -> Array:
    """For each vector two rows: its corner, then that with the arguments exchanged."""
    corners = (vectors * _GAIN @ weights["hidden"] + weights["bias"]).clip(min=0) @ weights["output"]
    return corners.reshape(-1, 2, DIMENSIONS // 2)[:, [0, 1, 1, 0]].reshape(-1, DIMENSIONS)


def overhang(premises: Array, hypotheses: Array) -> Array:
    """The squared distance from each premise's corner to its hypothesis's region: 0 if it lies within."""
    outside = (hypotheses - premises).clip(min=0)
    return (outside * outside).sum(-1)
