"""Inclusion measures over one kind of feature, as sparse products."""

import numpy as np
from scipy.sparse import csr_array

from .features import apply_cutoffs
from .settings import GraphSettings
from .sparse import best_in_rows, by_row, keep_columns, keep_entries, ones_like, with_values

# Shared support is defined by counts, but scipy drops a sum that comes to zero. A weight of zero is
# therefore held as _NOTHING, which gives every product of a block the same entries in the same order.
_NOTHING = 1e-30
_SOMETHING = 1e-15

_FEWEST_HYPOTHESES = 50
"""A feature may always lead to this many nodes. Work past `max_work` is then linear in the counts."""


class Inclusion:
    """Scores from each node to each that shares a feature with it.

    Attributes:
        alive: Whether each node survived the cut-offs.
    """

    def __init__(self, counts: csr_array, settings: GraphSettings) -> None:
        self._settings = settings
        before, counts = counts.sum(axis=1), apply_cutoffs(counts, settings)
        on_counts = settings.measure in ("cosine", "weeds_probability")
        weights = with_values(
            counts, counts.data.astype(float) if on_counts else _pmi(counts, settings.min_pmi)
        )
        self._totals = weights.sum(axis=1)
        self._norms = np.sqrt(weights.power(2).sum(axis=1)) if settings.measure == "cosine" else self._totals
        lengths, frequencies = np.diff(counts.indptr), counts.sum(axis=1)
        self.alive = lengths > 0
        self._surviving = frequencies / np.maximum(before, 1)
        self._trust = lengths / np.maximum(lengths + settings.shrinkage, 1)

        # Most features belong to one node. They have added to its total, and can add to no product.
        self._weights = keep_columns(weights, np.bincount(counts.indices) > 1)
        self._by_chance = ones_like(self._weights) @ self._weights.sum(axis=0) / (self._totals.sum() or 1)
        self._holders = _holders(self._weights, frequencies, settings.max_work)
        self._held = ones_like(self._holders)

    def work(self) -> np.ndarray:
        """How many multiplications each premise takes in a product."""
        return ones_like(self._weights) @ np.diff(self._holders.indptr)

    def scores(self, premises: slice) -> csr_array:
        """A row for each of these premises, and a column for every node."""
        weights = self._weights[premises]
        shared = weights @ self._held
        hypotheses = shared.indices
        of_premise, of_hypothesis = shared.data, (ones_like(weights) @ self._holders).data
        total_p, total_h = by_row(shared, self._totals[premises]), self._totals[hypotheses]
        precision, recall = of_premise / total_p, of_hypothesis / total_h

        match self._settings.measure:
            case "cosine":
                norms = by_row(shared, self._norms[premises]) * self._norms[hypotheses]
                values = (weights @ self._holders).data / norms
            case "weeds_probability" | "weeds_pmi":
                values = 2 * precision * recall / (precision + recall)
            case "weeds_precision":
                values = precision.copy()
            case "lin":
                values = (of_premise + of_hypothesis) / (total_p + total_h)
            case "binc":
                values = np.sqrt(precision * (of_premise + of_hypothesis) / (total_p + total_h))

        values *= np.minimum(of_premise, of_hypothesis) > _SOMETHING
        values *= by_row(shared, self._trust[premises])
        if self._settings.discount_common:
            values *= np.maximum(1 - self._by_chance[hypotheses], 0)
        if self._settings.discount_reverse:
            # In a small corpus the direction may show only in what the cut-offs dropped: the games
            # that were played and that nobody is said to have won.
            forward = precision * by_row(shared, self._surviving[premises])
            backward = recall * self._surviving[hypotheses]
            values *= np.minimum(_direction(precision, recall), _direction(forward, backward))
        return with_values(shared, values)


def _direction(forward: np.ndarray, backward: np.ndarray) -> np.ndarray:
    """A factor that is 1 unless the hypothesis is better included in the premise than the other way round.

    It stays near 1 while the backward inclusion is slight, which only says that the hypothesis is the rarer
    wording, and falls to nearly 0 as that inclusion becomes complete. The .02 keeps it defined there.
    """
    ratio = np.minimum((1.02 - backward**2) / (1.02 - forward**2), 1)
    return ratio * ratio * ratio


def _pmi(counts: csr_array, floor: float) -> np.ndarray:
    of_node, of_feature = counts.sum(axis=1).astype(float), counts.sum(axis=0)
    # In place, because these are the largest arrays of a build.
    values = by_row(counts, of_node)
    values *= of_feature[counts.indices]
    np.divide(counts.data * of_node.sum(), values, out=values)
    return np.maximum(np.log(values, out=values), max(floor, _NOTHING), out=values)


def _holders(weights: csr_array, frequencies: np.ndarray, max_work: int) -> csr_array:
    """For each feature, the weights of the nodes to which it leads.

    A feature of n nodes costs n * n multiplications, so a very common argument would make the product
    quadratic. Each feature leads to as many nodes as `max_work` allows, the most frequent first.
    """
    holders = csr_array(weights.T.tocsr())
    features_of_size = np.bincount(np.diff(holders.indptr), minlength=1)
    entries_of_size = features_of_size * np.arange(len(features_of_size))
    # Raising the limit to m costs one multiplication for each entry of each feature with m nodes or more.
    work_at_limit = np.cumsum(np.cumsum(entries_of_size[:0:-1])[::-1])
    limit = max(int(np.count_nonzero(work_at_limit <= max_work)), _FEWEST_HYPOTHESES)
    ranked = with_values(holders, frequencies.astype(np.float32)[holders.indices])
    return keep_entries(holders, best_in_rows(ranked, limit))
