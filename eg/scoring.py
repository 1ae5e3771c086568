"""From one type pair's counts to its graph."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array, eye_array

from .features import Observations, pair_counts, slot_counts, unshared
from .inclusion import Inclusion
from .settings import GraphSettings
from .sparse import best_in_rows, by_row, keep_entries, stack, with_values
from .subgraph import Subgraph, is_mirrored

_BLOCK_WORK = 1_000_000
"""Multiplications in one block of rows, which bounds the memory that its products take."""


def score_type_pair(name: str, counts: pa.Table, settings: GraphSettings) -> Subgraph:
    """The graph of one type pair, from its partial counts, concatenated in any order."""
    seen, mirrored = Observations.of(counts), is_mirrored(name)
    size = len(seen.relations)
    evidence = _Evidence(seen, mirrored, settings)
    blocks = [csr_array((0, len(evidence.alive)), dtype=np.float32)]
    # Rows past `size` are mirror images, whose edges follow from those of the rows before.
    for rows in _blocks(evidence.work[:size]):
        scores = _at_least(evidence.scores(rows), settings.min_score)
        if mirrored and settings.discount_swapped:
            scores = _at_least(_discount_swapped(scores, rows, size), settings.min_score)
        blocks.append(_best_edges(scores, rows, settings.max_edges))

    kept = np.flatnonzero(evidence.alive[:size] & (evidence.alive.sum() >= 2))
    edges = stack(blocks)[kept]
    targets = edges.indices % max(size, 1)
    return Subgraph(
        name,
        [seen.relations[predicate] for predicate in kept],
        seen.flipped[kept],
        seen.frequencies[kept],
        edges.indptr.astype(np.int64),
        np.searchsorted(kept, np.arange(size)).astype(np.int32)[targets],
        edges.indices >= size if mirrored else seen.flipped[targets] != by_row(edges, seen.flipped[kept]),
        edges.data,
    )


class _Evidence:
    """Inclusion over each kind of feature that the settings name, and their combination.

    Attributes:
        alive: Whether each node survived the cut-offs for some kind of feature.
        work: How many multiplications each premise takes.
    """

    def __init__(self, seen: Observations, mirrored: bool, settings: GraphSettings) -> None:
        self._pairs, self._slots = None, []
        if settings.features != "slots":
            counts = pair_counts(seen, mirrored)
            self._unshared, self._pairs = unshared(counts), Inclusion(counts, settings)
            del counts
        if settings.features != "pairs":
            self._slots = [Inclusion(counts, settings) for counts in slot_counts(seen, mirrored)]
        views = [view for view in (self._pairs, *self._slots) if view]
        self.alive = np.any([view.alive for view in views], axis=0)
        self.work = np.sum([view.work() for view in views], axis=0)

    def scores(self, rows: slice) -> csr_array:
        if self._pairs and not self._slots:
            return self._pairs.scores(rows)
        first, second = (view.scores(rows) for view in self._slots)
        slots = first * second
        slots = with_values(slots, np.sqrt(slots.data))
        if not self._pairs:
            return slots
        # Slots are weak evidence: every team wins and loses at some time. They speak only for the
        # part of a premise on which the pairs are silent.
        slots.data *= by_row(slots, self._unshared[rows])
        pairs = self._pairs.scores(rows)
        return pairs + slots - pairs * slots


def _blocks(work: np.ndarray) -> Iterator[slice]:
    """Runs of rows with about `_BLOCK_WORK` each."""
    starts = np.flatnonzero(np.diff(np.cumsum(work) // _BLOCK_WORK, prepend=-1)).tolist()
    return (slice(start, stop) for start, stop in pairwise([*starts, len(work)]))


def _at_least(scores: csr_array, floor: float) -> csr_array:
    return keep_entries(scores, (scores.data >= floor) & (scores.data > 0))


def _discount_swapped(scores: csr_array, rows: slice, size: int) -> csr_array:
    """Each score times its ratio to the better of its hypothesis's two argument orders.

    A premise entails itself with a score of 1, so it needs strong evidence to count as symmetric.
    """
    itself = eye_array(rows.stop - rows.start, 2 * size, k=rows.start, format="csr")
    rivals = csr_array(scores.maximum(itself))
    rivals = csr_array((rivals.data, (rivals.indices + size) % (2 * size), rivals.indptr), shape=rivals.shape)
    best = csr_array(scores.maximum(rivals))
    return with_values(scores, scores.data**2) * with_values(best, 1 / best.data)


def _best_edges(scores: csr_array, rows: slice, limit: int) -> csr_array:
    """The best edges of each premise, without the one to itself. Of equal scores, the first node wins."""
    scores = with_values(scores, scores.data.astype(np.float32))
    scores = keep_entries(scores, scores.indices != by_row(scores, np.arange(rows.start, rows.stop)))
    return keep_entries(scores, best_in_rows(scores, limit)).sorted_indices()
