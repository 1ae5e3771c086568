"""What holds of a relation under all its types: sharing between its nodes, and the direction of its edges."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from .settings import GraphSettings
from .sparse import by_row, runs_of_rows


class StoredEdges(NamedTuple):
    """The arrays of a stored graph. `relations`, `is_typed` and `frequencies` describe its nodes."""

    size: int
    relations: np.ndarray
    is_typed: np.ndarray
    frequencies: np.ndarray
    offsets: np.ndarray
    targets: np.ndarray
    scores: np.ndarray

    def blocks(self) -> Iterator["Block"]:
        first_nodes = np.searchsorted(self.relations, np.arange(self.size + 1))
        for rows in runs_of_rows(np.diff(self.offsets[first_nodes])):
            nodes = slice(first_nodes[rows.start], first_nodes[rows.stop])
            offsets = self.offsets[nodes.start : nodes.stop + 1].astype(np.int64)
            span = slice(offsets[0], offsets[-1])
            entries = (self.scores[span].astype(np.float32), self.targets[span].astype(np.int32))
            starts = (offsets - offsets[0]).astype(np.int32)
            edges = csr_array((*entries, starts), shape=(len(offsets) - 1, 2 * self.size))
            facts = (self.relations[nodes] - rows.start, self.is_typed[nodes], self.frequencies[nodes])
            yield Block(rows, span, edges, *facts)


class Block(NamedTuple):
    """The nodes of a run of `relations`, with their edges at `span`. `owners` count from its start."""

    relations: slice
    span: slice
    edges: csr_array
    owners: np.ndarray
    is_typed: np.ndarray
    frequencies: np.ndarray

    def untyped(self) -> csr_array:
        """A row for each relation."""
        return self._summed(~self.is_typed)

    def mean_over_types(self) -> csr_array:
        """A row for each relation: the mean of its typed nodes' edges, weighted by their frequency."""
        weights = self.frequencies * self.is_typed
        return self._summed(weights / np.maximum(np.bincount(self.owners, weights), 1)[self.owners])

    def _summed(self, shares: np.ndarray) -> csr_array:
        nodes = np.flatnonzero(shares)
        places = (self.owners[nodes].astype(np.int32), nodes.astype(np.int32))
        shape = (self.relations.stop - self.relations.start, len(shares))
        return csr_array((shares[nodes].astype(np.float32), places), shape=shape) @ self.edges


def adjust(stored: StoredEdges, usage: np.ndarray, settings: GraphSettings) -> None:
    """Share scores across type pairs, and then lean each edge towards its more general end, in place."""
    powers = np.array([settings.negation_power, settings.present_power], np.float32)
    if not settings.sharing and not powers.any():
        return
    generality = np.exp((usage * powers).sum(axis=1))
    for block in stored.blocks():
        edges = block.edges
        scores = _shared(block, settings.sharing) if settings.sharing and edges.nnz else edges.data
        of_hypothesis = generality[edges.indices >> 1]
        # Bounded, or a relation that is never negated would entail all that it is faintly linked to.
        scores *= (
            2 * of_hypothesis / (of_hypothesis + by_row(edges, generality[block.relations][block.owners]))
        )
        stored.scores[block.span] = scores.clip(np.finfo(stored.scores.dtype).smallest_subnormal, 1)


def _shared(block: Block, sharing: float) -> np.ndarray:
    """A typed edge moves towards the mean over its premise's types, the more the rarer its node is."""
    means, edges = block.mean_over_types(), block.edges
    means.sort_indices()
    pull = by_row(edges, (block.is_typed * sharing / (sharing + block.frequencies)).astype(np.float32))
    return edges.data + pull * (means[by_row(edges, block.owners), edges.indices] - edges.data)
