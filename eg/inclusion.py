"""The weights of one kind of feature, laid out for the sparse product that scores inclusion."""

import numpy as np
from scipy.sparse import csr_array

from .features import apply_cutoffs
from .kernels import NODE_FACTS, SOMETHING, View
from .settings import GraphSettings
from .sparse import best_in_rows, by_row, keep_columns, keep_entries, ones_like, with_values

# Shared support is defined by counts, and the product knows a shared feature by its weight. So a weight of
# zero is held as this.
_NOTHING = SOMETHING**2

_FEWEST_HYPOTHESES = 50
"""A feature may always lead to this many nodes. Work past `max_work` is then linear in the counts."""


class Inclusion:
    """All that is needed to score each node against each that shares a feature with it.

    Attributes:
        alive: Whether each node survived the cut-offs.
        work: How many multiplications each premise takes.
    """

    def __init__(self, counts: csr_array, settings: GraphSettings) -> None:
        before, counts = counts.sum(axis=1), apply_cutoffs(counts, settings)
        on_counts = settings.measure in ("cosine", "weeds_probability")
        weights = with_values(counts, counts.data.astype(float) if on_counts else _pmi(counts, settings))
        lengths, frequencies = np.diff(counts.indptr), counts.sum(axis=1)
        self.alive = lengths > 0
        nodes = np.ones(len(lengths), NODE_FACTS)
        nodes["total"] = weights.sum(axis=1)
        if settings.measure == "cosine":
            nodes["norm"] = np.sqrt(weights.power(2).sum(axis=1))
        nodes["surviving"] = frequencies / np.maximum(before, 1)
        nodes["trust"] = lengths / np.maximum(lengths + settings.shrinkage, 1)

        # Most features belong to one node. They have added to its total, and can add to no product.
        weights = keep_columns(weights, np.bincount(counts.indices) > 1)
        del counts
        if settings.discount_common:
            by_chance = ones_like(weights) @ weights.sum(axis=0) / (nodes["total"].sum() or 1)
            nodes["rarity"] = np.maximum(1 - by_chance, 0)
        holders = _holders(weights, frequencies, settings.max_work)
        self.work = ones_like(weights) @ np.diff(holders.indptr)
        self.view = View(*_arrays(weights), *_arrays(holders), nodes)


def _arrays(matrix: csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Always of the same types, so that one compilation serves. Unsigned indices are the fastest."""
    indices = matrix.indices.astype(np.int32, copy=False).view(np.uint32)
    return matrix.indptr.astype(np.int64), indices, matrix.data.astype(float, copy=False)


def _pmi(counts: csr_array, settings: GraphSettings) -> np.ndarray:
    of_node, of_feature = counts.sum(axis=1).astype(float), counts.sum(axis=0)
    # In place, because these are the largest arrays of a build.
    values = by_row(counts, of_node)
    values *= of_feature[counts.indices]
    np.divide(counts.data * (of_node.sum() * np.exp(-settings.pmi_shift)), values, out=values)
    return np.maximum(np.log(values, out=values), max(settings.min_pmi, _NOTHING), out=values)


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
