"""Going through every edge of a stored graph, one type pair after another, in bounded memory."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .graph import Graph
from .sparse import runs_of_rows
from .subgraph import UNTYPED, type_pair_name

_SHARE_OF_A_RUN = 32
"""As text an edge takes many times the bytes that it does in an array, so batches are that much smaller."""


class Edges(NamedTuple):
    """All the edges of some of a pair's predicates, by premise and then best first.

    Attributes:
        rows: Which of the pair's predicates these are.
        premises: The predicate that each edge leads from, counted from the start of `rows`.
        hypotheses: The relation that it leads to, as a place in `Graph.relations`.
        swapped: Whether that takes the premise's arguments in the other order.
    """

    rows: slice
    premises: np.ndarray
    hypotheses: np.ndarray
    swapped: np.ndarray
    scores: np.ndarray


class StoredPair(NamedTuple):
    """The predicates of one type pair, or of the untyped graph.

    Attributes:
        relations: The relation of each, as a place in `Graph.relations`.
        flipped: Whether its slots have the types in the opposite order to `name`.
        lengths: How many edges it has.
    """

    graph: Graph
    name: str
    nodes: np.ndarray
    relations: np.ndarray
    flipped: np.ndarray
    frequencies: np.ndarray
    lengths: np.ndarray

    def edges(self, min_score: float = 0.0) -> Iterator[Edges]:
        for rows in runs_of_rows((self.lengths + 1) * _SHARE_OF_A_RUN):
            premises, targets, stored = self.graph.stored.edges_from(self.nodes[rows])
            scores = stored.astype(np.float32)
            kept = np.flatnonzero((scores >= np.float32(min_score)) & (scores > 0))
            # Positive floats sort as their bits do.
            order = kept[np.argsort((premises[kept] << 32) - scores[kept].view(np.int32), kind="stable")]
            yield Edges(rows, premises[order], targets[order] >> 1, targets[order] % 2 == 1, scores[order])


def stored_pairs(graph: Graph) -> list[StoredPair]:
    """The untyped graph, if there is one, and then the typed ones in the order of their names."""
    relations, typings, lengths = graph.stored.all_nodes()
    first, second = np.divmod(typings - 1, max(len(graph.types), 1))
    pairs = np.where(
        typings == 0, -1, np.minimum(first, second) * len(graph.types) + np.maximum(first, second)
    )
    order = np.argsort(pairs, kind="stable")
    # Of its rarest relations a pruned graph has kept only the frequency.
    order = order[relations[order] < len(graph.relations)]
    found = []
    for nodes in np.split(order, np.flatnonzero(np.diff(pairs[order])) + 1) if len(order) else []:
        node = nodes[0]
        typed = bool(typings[node])
        name = type_pair_name((graph.types[first[node]], graph.types[second[node]])) if typed else UNTYPED
        flipped, frequencies = (first[nodes] > second[nodes]) & typed, graph.stored.frequencies[nodes]
        found.append(StoredPair(graph, name, nodes, relations[nodes], flipped, frequencies, lengths[nodes]))
    return found
