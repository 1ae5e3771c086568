"""From one type pair's counts to its graph."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array, vstack

from .features import (
    Observations,
    apply_cutoffs,
    best_in_rows,
    by_row,
    keep_entries,
    pair_counts,
    slot_counts,
    with_values,
)
from .inclusion import Inclusion
from .settings import GraphSettings
from .subgraph import Subgraph, is_mirrored

_BLOCK_WORK = 2_000_000
"""Multiplications in one block of rows, which bounds the memory that its products take."""


def score_type_pair(name: str, counts: pa.Table, settings: GraphSettings) -> Subgraph:
    """The graph of one type pair, from its partial counts, concatenated in any order."""
    seen, mirrored = Observations.of(counts), is_mirrored(name)
    size = len(seen.relations)
    matrices = [pair_counts(seen, mirrored)] if settings.pair_weight > 0 else []
    matrices += slot_counts(seen, mirrored) if settings.pair_weight < 1 else []
    matrices = [apply_cutoffs(matrix, settings) for matrix in matrices]
    alive = np.any([np.diff(matrix.indptr) > 0 for matrix in matrices], axis=0)
    kept = np.flatnonzero(alive[:size] & (alive.sum() >= 2))
    views = [Inclusion(matrix, settings) for matrix in matrices]
    blocks = [csr_array((0, len(alive)), dtype=np.float32)]
    for rows in _blocks(np.sum([view.work()[:size] for view in views], axis=0)):
        parts = [view.scores(rows) for view in views]
        scores = settings.pair_weight * parts[0]
        if settings.pair_weight < 1:
            scores = scores + (1 - settings.pair_weight) * (parts[-1] * parts[-2]).sqrt()
        blocks.append(_best_edges(scores, rows, settings))
    edges = csr_array(vstack(blocks, format="csr"))[kept]
    targets = edges.indices % max(size, 1)
    return Subgraph(
        name,
        [seen.relations[predicate] for predicate in kept],
        seen.flipped[kept],
        seen.frequencies[kept],
        edges.indptr.astype(np.int64),
        np.searchsorted(kept, targets).astype(np.int32),
        edges.indices >= size if mirrored else seen.flipped[targets] != by_row(edges, seen.flipped[kept]),
        edges.data,
    )


def _blocks(work: np.ndarray) -> Iterator[slice]:
    """Runs of rows with about `_BLOCK_WORK` each."""
    starts = np.flatnonzero(np.diff(np.cumsum(work) // _BLOCK_WORK, prepend=-1))
    return (slice(start, stop) for start, stop in pairwise([*starts, len(work)]))


def _best_edges(scores: csr_array, rows: slice, settings: GraphSettings) -> csr_array:
    """The best edges of each premise, without the one to itself. Of equal scores, the first node wins."""
    scores = with_values(scores, scores.data.astype(np.float32))
    to_itself = scores.indices == by_row(scores, np.arange(rows.start, rows.stop))
    scores = keep_entries(scores, (scores.data > 0) & ~to_itself)
    return keep_entries(scores, best_in_rows(scores, settings.max_edges)).sorted_indices()
