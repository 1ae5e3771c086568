"""Paraphrase resolution and soft transitivity: what the edges of one graph say about each other.

Both work on a matrix with a row for each predicate and a column for each *target*: twice a predicate's
number, plus 1 if it takes the arguments in the other order. Along a path, two swaps cancel. Each makes one
step, computed wholly from the scores before it.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from .kernels import chain_rows
from .settings import GraphSettings
from .sparse import best_edges, best_in_rows, by_row, keep_entries, runs_of_rows, stack, with_values
from .subgraph import Subgraph

_Rows = Callable[[slice], csr_array]


def edge_limits(frequencies: np.ndarray, settings: GraphSettings) -> np.ndarray:
    """How many edges each premise may keep."""
    most = min(settings.max_edges, np.iinfo(np.int32).max)
    return np.minimum(frequencies.astype(np.int64) * min(settings.edges_per_triple, most), most)


def constrain(graph: Subgraph, settings: GraphSettings) -> Subgraph:
    """The graph after the constraints that the settings ask for."""
    steps = [(_with_paraphrases, settings.paraphrases), (_with_chains, settings.transitivity)]
    steps = [step for step, weight in steps if weight]
    if not steps or not len(graph.scores):
        return graph
    size = len(graph.relations)
    entries = (graph.scores, graph.hypotheses * 2 + graph.swapped, graph.offsets.astype(np.int32))
    edges = csr_array(entries, shape=(size, 2 * size))
    limits = edge_limits(graph.frequencies, settings)
    for step in steps:
        links = keep_entries(edges, edges.data >= settings.min_link)
        links = keep_entries(links, best_in_rows(links, settings.max_links))
        new_rows, blocks = step(edges, links, settings), []
        for rows in runs_of_rows(_reach(edges, links)):
            block = new_rows(rows)
            is_loop = block.indices == by_row(block, np.arange(rows.start, rows.stop, dtype=np.int32) * 2)
            block = keep_entries(block, (block.data >= settings.min_score) & ~is_loop)
            blocks.append(best_edges(block, limits[rows]))
        del new_rows, edges
        edges = stack(blocks)
    hypotheses, swapped = (edges.indices >> 1).astype(np.int32, copy=False), (edges.indices & 1).astype(bool)
    offsets = edges.indptr.astype(np.int64)
    return replace(graph, offsets=offsets, hypotheses=hypotheses, swapped=swapped, scores=edges.data)


def _with_paraphrases(edges: csr_array, links: csr_array, settings: GraphSettings) -> _Rows:
    """Each edge becomes a weighted mean of itself and of the edges with a paraphrase at either end."""
    both_orders = _in_both_orders(links)
    alike = csr_array((both_orders * both_orders.T).sqrt() * np.float32(settings.paraphrases))
    pull = alike.sum(axis=1)

    def new_rows(rows: slice) -> csr_array:
        own, of_premise = edges[rows], alike[2 * rows.start : 2 * rows.stop : 2]
        sums = own + own @ alike + of_premise[:, ::2] @ edges + _swapped(of_premise[:, 1::2] @ edges)
        sums.sort_indices()
        # Where the two ends are paraphrases of each other, neither stands in for the other.
        mutual = of_premise * with_values(sums, np.ones(sums.nnz, np.float32))
        weights = 1 + by_row(sums, pull[2 * rows.start : 2 * rows.stop : 2]) + pull[sums.indices]
        means = with_values(sums, sums.data / weights)
        premises, targets = mutual.nonzero()
        if not len(premises):
            return means
        whole = 1 + pull[2 * (rows.start + premises)] + pull[targets]
        gain = sums[premises, targets] * (1 / (whole - 2 * mutual.data) - 1 / whole)
        return means + csr_array((gain, (premises, targets)), shape=means.shape)

    return new_rows


def _with_chains(edges: csr_array, links: csr_array, settings: GraphSettings) -> _Rows:
    """Each edge moves up towards its best chain: a link and then an edge, worth the weaker of the two."""
    of_edges, of_links = (
        (part.indptr.astype(np.int64), part.indices.astype(np.int32, copy=False), part.data)
        for part in (edges, links)
    )
    most, width = _reach(edges, links), 2 * (len(edges.indptr) - 1)
    room = (np.zeros((width, 2), np.float32), np.zeros(width + 1, np.int32))

    def new_rows(rows: slice) -> csr_array:
        offsets, size = np.zeros(rows.stop - rows.start + 1, np.int32), most[rows].sum()
        targets, scores = np.empty(size, np.int32), np.empty(size, np.float32)
        result = (offsets, targets, scores)
        chain_rows(of_edges, of_links, float(settings.transitivity), room, rows.start, result)
        found = slice(offsets[-1])
        return csr_array((scores[found], targets[found], offsets), shape=(len(offsets) - 1, width))

    return new_rows


def _reach(edges: csr_array, links: csr_array) -> np.ndarray:
    """For each premise, the number of its edges and of those that start where its links end."""
    lengths = np.diff(edges.indptr).astype(np.int64)
    return lengths + with_values(links, lengths[links.indices // 2]).sum(axis=1)


def _swapped(edges: csr_array) -> csr_array:
    return csr_array((edges.data, edges.indices ^ 1, edges.indptr), shape=edges.shape)


def _in_both_orders(edges: csr_array) -> csr_array:
    """A square matrix, whose rows are numbered as its targets are."""
    size = len(edges.indptr) - 1
    return stack([edges, _swapped(edges)])[np.arange(2 * size).reshape(2, size).T.ravel()]
