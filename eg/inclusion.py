"""Inclusion measures over one kind of feature, as sparse products."""

import numpy as np
from scipy.sparse import csr_array

from .features import best_in_rows, by_row, keep_entries, with_values
from .settings import GraphSettings

# Shared support is defined by counts, but scipy drops a sum that comes to zero. A weight of zero is
# therefore held as this, which gives every product of a block the same entries in the same order.
_NOTHING = 1e-30


class Inclusion:
    """Scores of every node against every other that shares a feature with it."""

    def __init__(self, counts: csr_array, settings: GraphSettings) -> None:
        self._measure = settings.measure
        counted = self._measure in ("cosine", "weeds_probability")
        self._weights = with_values(counts, counts.data.astype(float) if counted else _positive_pmi(counts))
        self._totals = (self._weights.power(2) if self._measure == "cosine" else self._weights).sum(axis=1)
        self._holders = _holders(counts, self._weights, settings.max_hypotheses)
        self._held = _ones(self._holders)

    def work(self) -> np.ndarray:
        return _ones(self._weights) @ np.diff(self._holders.indptr)

    def scores(self, premises: slice) -> csr_array:
        weights = self._weights[premises]
        shared = weights @ (self._holders if self._measure == "cosine" else self._held)
        a, total_a, total_b = (
            shared.data,
            by_row(shared, self._totals[premises]),
            self._totals[shared.indices],
        )
        if self._measure == "cosine":
            return with_values(shared, a / np.sqrt(total_a * total_b))
        b = (_ones(weights) @ self._holders).data
        precision = a / total_a
        if self._measure == "weeds_precision":
            values = precision
        elif self._measure == "lin":
            values = (a + b) / (total_a + total_b)
        elif self._measure == "binc":
            values = np.sqrt(precision * (a + b) / (total_a + total_b))
        else:
            values = 2 / (total_a / a + total_b / b)
        return with_values(shared, values * (np.minimum(a, b) > 1e-15))


def _positive_pmi(counts: csr_array) -> np.ndarray:
    of_node, of_feature = counts.sum(axis=1, dtype=float), counts.sum(axis=0, dtype=float)
    ratio = counts.data * of_node.sum() / (by_row(counts, of_node) * of_feature[counts.indices])
    return np.maximum(np.log(ratio), _NOTHING)


def _ones(matrix: csr_array) -> csr_array:
    return with_values(matrix, np.ones(matrix.nnz))


def _holders(counts: csr_array, weights: csr_array, limit: int) -> csr_array:
    """For each feature, the weights of the nodes to which it can lead: at most `limit`, the most frequent.

    Without the limit, an argument seen with n predicates would cost n * n multiplications.
    """
    holders = csr_array(weights.T.tocsr())
    frequencies = counts.sum(axis=1).astype(np.float32)
    return keep_entries(holders, best_in_rows(with_values(holders, frequencies[holders.indices]), limit))
