"""From one type pair's counts to its graph."""

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from .constraints import constrain, edge_limits
from .examples import find_examples
from .features import Observations, pair_counts, slot_counts, unshared
from .inclusion import Inclusion
from .kernels import MEASURES, Formula, Workspace, score_rows
from .settings import GraphSettings
from .sparse import best_edges, by_row, runs_of_rows, stack
from .subgraph import UNTYPED, Subgraph, is_mirrored


def score_type_pair(name: str, counts: pa.Table, settings: GraphSettings) -> Subgraph:
    """The graph of one type pair, from its partial counts, concatenated in any order."""
    return constrain(score_locally(name, counts, settings), settings)


def score_locally(name: str, counts: pa.Table, settings: GraphSettings) -> Subgraph:
    """The same before any constraint: each edge is scored from the counts of its two ends."""
    seen, mirrored = Observations.of(counts, settings), is_mirrored(name)
    relations, flipped, frequencies, usage = seen[:4]
    size = len(relations)
    evidence = _Evidence(seen, mirrored, settings)
    kept = np.flatnonzero(evidence.alive[:size] & (evidence.alive.sum() >= 2))
    examples = find_examples(seen, counts, kept) if name == UNTYPED and len(kept) else None
    del seen
    blocks = [csr_array((0, len(evidence.alive)), dtype=np.float32)]
    limits = edge_limits(frequencies, settings)
    # Rows past `size` are mirror images, whose edges follow from those of the rows before.
    for rows in runs_of_rows(evidence.most_edges[:size]):
        blocks.append(best_edges(evidence.scores(rows), limits[rows]))
    del evidence

    edges = stack(blocks)
    del blocks
    offsets = np.append(edges.indptr[kept], edges.nnz).astype(np.int64)
    targets = edges.indices % max(size, 1)
    return Subgraph(
        name,
        [relations[predicate] for predicate in kept],
        flipped[kept],
        frequencies[kept],
        offsets,
        np.searchsorted(kept, np.arange(size)).astype(np.int32)[targets],
        edges.indices >= size if mirrored else flipped[targets] != by_row(edges, flipped),
        edges.data,
        examples,
        usage[kept] if name == UNTYPED else None,
    )


class _Evidence:
    """Inclusion over each kind of feature that the settings name, and their combination.

    Attributes:
        alive: Whether each node survived the cut-offs for some kind of feature.
        most_edges: For each premise, a bound on the number of nodes that it shares a feature with.
    """

    def __init__(self, seen: Observations, mirrored: bool, settings: GraphSettings) -> None:
        size = len(seen.relations)
        nodes = 2 * size if mirrored else size
        unused = csr_array((nodes, 1), dtype=np.int32)
        counts = unused if settings.features == "slots" else pair_counts(seen, mirrored)
        self._unshared = np.ones(nodes) if settings.features == "slots" else unshared(counts)
        pairs = Inclusion(counts, settings)
        del counts
        slots = (unused, unused) if settings.features == "pairs" else slot_counts(seen, mirrored)
        first, second = (Inclusion(counts, settings) for counts in slots)
        # Even "have" has few of all the pairs, so only the slots show how much it includes by chance.
        has_slots = first.alive & second.alive
        of_pairs, of_first, of_second = (kind.view.nodes["rarity"] for kind in (pairs, first, second))
        of_pairs[has_slots] = np.sqrt(of_first * of_second)[has_slots]
        self._views = (pairs.view, first.view, second.view)
        self.alive = pairs.alive | first.alive | second.alive
        self.most_edges = np.minimum(pairs.work + np.minimum(first.work, second.work), nodes).astype(np.int64)

        mirror = size if mirrored and settings.discount_swapped else 0
        measure = MEASURES.index(settings.measure)
        self._formula = Formula(measure, settings.discount_reverse, mirror, float(settings.min_score))
        self._room = Workspace.of(nodes, measure)

    def scores(self, rows: slice) -> csr_array:
        """The edges of these premises that reach `min_score`, without those to themselves."""
        most = self.most_edges[rows]
        offsets = np.zeros(len(most) + 1, np.int32)
        hypotheses, values = np.empty(most.sum(), np.int32), np.empty(most.sum(), np.float32)
        edges = (offsets, hypotheses, values)
        score_rows(self._views, self._unshared, self._formula, self._room, rows.start, edges)
        found = slice(offsets[-1])
        return csr_array((values[found], hypotheses[found], offsets), shape=(len(most), len(self.alive)))
