"""Batched look-ups in a stored graph's arrays.

A *typing* numbers an ordered pair of types, with 0 for the untyped graph. A *node* is a relation under
a typing. A *target* is twice a relation's number, plus one if it takes the arguments in the other order.
"""

from functools import cached_property

import numpy as np

from .storage import GraphFiles

ABSENT = -1


class GraphArrays:
    """Each array is fetched when it is first needed, which is when a large one has its checksum verified."""

    def __init__(self, files: GraphFiles) -> None:
        self._array = files.array
        self._has_sources = "sources" in files
        self._types = len(files.manifest["types"])
        self._typings = self._types**2 + 1
        self._type_numbers = {name: number for number, name in enumerate(files.manifest["types"])}

    @cached_property
    def _keys(self) -> np.ndarray:
        return self._array("nodes")

    @cached_property
    def frequencies(self) -> np.ndarray:
        return self._array("frequencies")

    @cached_property
    def usage(self) -> np.ndarray:
        return self._array("usage").reshape(-1, 2)

    @cached_property
    def _edges(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return self._array("edge_offsets"), self._array("edge_targets"), self._array("edge_scores")

    @cached_property
    def _sources(self) -> tuple[np.ndarray, np.ndarray]:
        return self._array("source_offsets"), self._array("sources")

    @cached_property
    def _examples(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return self._array("sighting_offsets"), self._array("sightings"), self._array("pairs").reshape(-1, 2)

    def typing(self, first: str, second: str) -> int:
        """The number of two types in this order, or `ABSENT` if the graph lacks one."""
        numbers = self._type_numbers
        if first not in numbers or second not in numbers:
            return ABSENT
        return 1 + numbers[first] * self._types + numbers[second]

    def nodes(self, relations: np.ndarray, typings: np.ndarray | int) -> np.ndarray:
        """The node of each relation under its typing, or `ABSENT`."""
        keys = relations * self._typings + typings
        places = np.searchsorted(self._keys, keys).clip(max=len(self._keys) - 1)
        return np.where((self._keys[places] == keys) & (typings != ABSENT), places, ABSENT)

    def typed_nodes(self, relations: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Every typed node of these relations: the index into `relations` of each, and the node."""
        starts = np.searchsorted(self._keys, relations * self._typings + 1)
        lengths = np.searchsorted(self._keys, (relations + 1) * self._typings) - starts
        return _spans(starts, lengths)

    def have_node_for(self, nodes: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """For typed nodes, in how many type orders of the node's graph its target is a node too: 0 to 2."""
        typings = self._keys[nodes] % self._typings
        is_node = self.nodes(targets // 2, self.exchanged(typings, targets % 2)) != ABSENT
        return is_node * (1 + (self.exchanged(typings, np.ones(len(nodes))) == typings))

    def exchanged(self, typings: np.ndarray, where: np.ndarray) -> np.ndarray:
        """The typings, with the two types exchanged where asked."""
        first, second = np.divmod(typings - 1, max(self._types, 1))
        return np.where((where != 0) & (typings > 0), 1 + second * self._types + first, typings)

    def scores(self, nodes: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """The score of the edge from each node to its target, or 0. It bisects all the rows at once."""
        offsets, stored, scores = self._edges
        found = np.zeros(len(nodes))
        asked = np.flatnonzero((nodes != ABSENT) & (offsets[nodes + 1] > offsets[nodes]))
        places, wanted = offsets[nodes[asked]].astype(np.int64), targets[asked]
        lengths = offsets[nodes[asked] + 1] - places
        for _ in range(int(lengths.max(initial=1) - 1).bit_length()):
            half = lengths >> 1
            places += half * (stored[places + half] <= wanted)
            lengths -= half
        hit = stored[places] == wanted
        found[asked[hit]] = np.minimum(scores[places[hit]], 1)  # An imported score may be above 1.
        return found

    def all_nodes(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The relation, the typing and the number of edges of every node."""
        relations, typings = np.divmod(self._keys.astype(np.int64), self._typings)
        return relations, typings, np.diff(self._edges[0].astype(np.int64))

    def edges_from(self, nodes: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Every edge of these nodes: the index into `nodes` of each, its target and its stored score."""
        offsets, targets, scores = self._edges
        starts = offsets[nodes].astype(np.int64)
        owners, places = _spans(starts, offsets[nodes + 1].astype(np.int64) - starts)
        return owners, targets[places].astype(np.int64), scores[places]

    def targets(self, relation: int) -> np.ndarray:
        """The targets of a relation's edges, under any typing."""
        offsets, stored, _ = self._edges
        first, last = np.searchsorted(self._keys, np.array([relation, relation + 1]) * self._typings)
        return np.unique(stored[offsets[first] : offsets[last]]).astype(np.int64)

    def sources(self, relation: int) -> np.ndarray:
        """The relations with an edge to this one under any typing, numbered as targets are."""
        if self._has_sources:
            offsets, stored = self._sources
            return stored[offsets[relation] : offsets[relation + 1]].astype(np.int64)
        # A pruned graph is small enough to be searched.
        offsets, targets, _ = self._edges
        places = np.flatnonzero(targets >> 1 == relation)
        premises = self._keys[np.searchsorted(offsets, places, "right") - 1] // self._typings
        return np.unique(premises * 2 + targets[places] % 2)

    def shared_pairs(self, relation: int, target: int, limit: int) -> np.ndarray:
        """The numbers of the arguments that a relation shares with a target, a pair a row, best first."""
        offsets, sightings, pairs = self._examples
        own, theirs = (
            sightings[offsets[n] : offsets[n + 1]].astype(np.int64) for n in (relation, target // 2)
        )
        shared = np.intersect1d(own, theirs ^ target % 2, assume_unique=True)[:limit]
        return np.where(shared[:, None] % 2, pairs[shared // 2, ::-1], pairs[shared // 2])


def _spans(starts: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For every place in some spans, the number of its span, and the place."""
    owners = np.repeat(np.arange(len(starts)), lengths)
    return owners, np.arange(len(owners)) + (starts - (np.cumsum(lengths) - lengths))[owners]
