"""From a whole graph to a small one that answers most questions alike."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..common import InputError
from .across_types import StoredEdges
from .settings import GraphSettings
from .sparse import best_in_rows, by_row, keep_entries, narrow, ones_like, runs_of_rows, stack
from .storage import Contents, GraphFiles, packed_size, write_files

_PREMISE_POWER, _HYPOTHESIS_POWER = 0.75, 0.5
"""An edge's worth is its score times these powers of its relations' frequencies."""
_MOST_HYPOTHESES = 1 << 15
"""So that a target fits into 16 bits."""
_LEAST_FREQUENCY, _LEAST_NODE_FREQUENCY = 3, 5
"""Of a relation whose frequency is kept, and of one that may keep edges or a frequency for some types."""
_DROPPED_BITS = 7
"""Of a half-precision score's 10 bits of fraction. What is left is within 6% of it, and fits into a byte."""
_EDGES_WITH_EXAMPLE, _FREQUENCY_WITH_EXAMPLE = 20, 20
_BYTES_PER_EDGE = 1.3
_CLOSE_ENOUGH = 0.99


class _Files(NamedTuple):
    description: dict[str, Any]
    contents: Contents


def prune_graph(source: str | PathLike[str], folder: str | PathLike[str], max_bytes: int) -> None:
    """Store the most useful edges of the learned graph in `source` as a packed graph of at most `max_bytes`.

    Each pair of relations keeps one score: the one that the whole graph gives when the types are unknown.
    """
    stored = GraphFiles(Path(source))
    if "usage" not in stored:
        raise InputError(f"The graph in {source} is empty or imported. Prune one that a build has learned.")
    whole = _Whole(stored, max_bytes)
    bare = packed_size(*whole.pruned(0))
    if bare > max_bytes:
        raise InputError(f"This graph takes {bare:,} bytes without any edge. Allow more than {max_bytes:,}.")
    count, is_first = min(int((max_bytes - bare) / _BYTES_PER_EDGE), whole.edges.nnz), True
    while True:
        files = whole.pruned(count)
        size = packed_size(*files)
        # The first guess may be too low. After that the count only falls, so the search ends.
        if size <= max_bytes and (not is_first or count == whole.edges.nnz):
            return write_files(Path(folder), *files, packed=True)
        room = (max_bytes - bare) / max(size - bare, 1)
        count, is_first = min(int(count * room * (1 if is_first else _CLOSE_ENOUGH)), whole.edges.nnz), False


class _Whole:
    """A graph's frequencies and candidate edges, from which pruned graphs of any size are made."""

    def __init__(self, files: GraphFiles, most_edges: int) -> None:
        self._files, self._names = files, files.names("relations")
        self._settings = GraphSettings.from_json(files.manifest["settings"])
        self._typings = len(files.manifest["types"]) ** 2 + 1
        self._relation_of, self._typing_of = np.divmod(files.array("nodes"), self._typings)
        self._node_frequencies = files.array("frequencies").astype(np.int64)
        self._frequencies = np.zeros(len(self._names), np.int64)
        np.maximum.at(self._frequencies, self._relation_of, self._node_frequencies)
        self._order = np.argsort(-self._frequencies, kind="stable")
        self.edges = self._candidates(most_edges)
        self._by_worth = np.argsort(-self._worth(self.edges, slice(None)), kind="stable")

    def _candidates(self, most: int) -> csr_array:
        """At least the `most` worthiest edges. They keep the whole graph's numbers."""
        size = len(self._names)
        arrays = (self._files.array(f"edge_{name}") for name in ("offsets", "targets", "scores"))
        stored = StoredEdges(size, self._relation_of, self._typing_of > 0, self._node_frequencies, *arrays)
        may_be_premise = self._frequencies >= _LEAST_NODE_FREQUENCY
        may_be_target = np.repeat(may_be_premise & (np.argsort(self._order) < _MOST_HYPOTHESES), 2)
        blocks, worths, least = [csr_array((0, 2 * size), dtype=np.float32)], np.empty(0, np.float32), 0.0
        for nodes in stored.blocks():
            rows, untyped, typed = nodes.relations, nodes.untyped(), nodes.mean_over_types()
            shift = (typed - untyped * ones_like(typed)).astype(np.float32)
            block = csr_array(untyped + shift * np.float32(self._settings.typed_weight))
            block = keep_entries(block, by_row(block, may_be_premise[rows]) & may_be_target[block.indices])
            worth = self._worth(block, rows)
            worths = np.append(worths[worths >= least], worth[worth >= least])
            least = np.partition(worths, -most)[-most] if len(worths) > most else least
            blocks.append(keep_entries(block, worth >= least))
        edges = stack(blocks)
        return keep_entries(edges, self._worth(edges, slice(None)) >= least)

    def _worth(self, edges: csr_array, rows: slice) -> np.ndarray:
        of_premise = (self._frequencies[rows] ** _PREMISE_POWER).astype(np.float32)
        of_hypothesis = (self._frequencies**_HYPOTHESIS_POWER).astype(np.float32)
        return edges.data * by_row(edges, of_premise) * of_hypothesis[edges.indices // 2]

    def pruned(self, count: int) -> _Files:
        """The graph with its `count` worthiest edges."""
        wanted = np.zeros(self.edges.nnz, bool)
        wanted[self._by_worth[:count]] = True
        edges = keep_entries(self.edges, wanted)
        is_linked = np.diff(edges.indptr) > 0
        is_linked[edges.indices // 2] = True
        linked = self._order[is_linked[self._order]]
        # The others give only their frequency. In the order of their names, those pack best.
        kept = np.append(linked, np.flatnonzero(~is_linked & (self._frequencies >= _LEAST_FREQUENCY)))
        numbers = np.full(len(self._names), -1)
        numbers[kept] = np.arange(len(kept))
        edges = edges[kept]
        targets = numbers[edges.indices // 2] * 2 + edges.indices % 2
        edges = csr_array((edges.data, targets, edges.indptr), shape=(len(kept), 2 * len(kept)))
        edges.sort_indices()

        typed = (self._typing_of > 0) & is_linked[self._relation_of]
        typed &= self._node_frequencies >= _LEAST_NODE_FREQUENCY
        typed_nodes = numbers[self._relation_of[typed]] * self._typings + self._typing_of[typed]
        nodes = np.append(np.arange(len(kept)) * self._typings, typed_nodes)
        order = np.argsort(nodes)
        lengths = np.append(np.diff(edges.indptr), np.zeros(len(typed_nodes), np.int64))[order]
        contents = {
            "relations": [self._names[number] for number in kept.tolist()],
            "nodes": nodes[order],
            "frequencies": narrow(np.append(self._frequencies[kept], self._node_frequencies[typed])[order]),
            "edge_offsets": narrow(np.append(0, np.cumsum(lengths))),
            "edge_targets": narrow(edges.indices),
            "usage": self._files.array("usage").reshape(-1, 2)[kept].ravel(),
            "edge_scores": _rounded(edges.data),
        }
        description = {
            "settings": replace(self._settings, typed_weight=0.0).to_json(),
            "types": self._files.manifest["types"],
            "relations": len(linked),
            "predicates": len(typed_nodes),
            "edges": edges.nnz,
        }
        return _Files(description, {**contents, **self._examples(edges, kept)})

    def _examples(self, edges: csr_array, kept: np.ndarray) -> Contents:
        """The best example of each of the strongest edges of the commoner premises."""
        offsets, sightings = (self._files.array(name) for name in ("sighting_offsets", "sightings"))
        pairs = self._files.array("pairs").reshape(-1, 2)
        entries = (np.ones(len(sightings), bool), sightings.astype(np.int32), offsets.astype(np.int64))
        seen = csr_array(entries, shape=(len(self._names), 2 * len(pairs)))[kept]
        is_common = by_row(edges, self._frequencies[kept] >= _FREQUENCY_WITH_EXAMPLE)
        shown = keep_entries(edges, best_in_rows(edges, _EDGES_WITH_EXAMPLE) & is_common)
        relations, found = _first_shared(seen, shown)
        used_pairs, pair_numbers = np.unique(found // 2, return_inverse=True)
        places = (relations, pair_numbers * 2 + found % 2)
        table = csr_array((np.ones(len(found), bool), places), shape=(len(kept), 2 * len(used_pairs)))
        used, ends = np.unique(pairs[used_pairs].ravel(), return_inverse=True)
        arrays = {"pairs": ends, "sighting_offsets": table.indptr, "sightings": table.indices}
        names = self._files.names("arguments")
        arguments = [names[number] for number in used.tolist()]
        return {"arguments": arguments, **{name: narrow(values) for name, values in arrays.items()}}


def _first_shared(seen: csr_array, edges: csr_array) -> tuple[np.ndarray, np.ndarray]:
    """The relations and sightings that show each edge with the first pair that its two ends share."""
    width = int(seen.indices.max(initial=0)) + 2
    keys = by_row(seen, np.arange(len(seen.indptr) - 1) * width) + seen.indices
    premises, (hypotheses, swapped) = by_row(edges, np.arange(len(seen.indptr) - 1)), divmod(edges.indices, 2)
    lengths = np.diff(seen.indptr)
    relations, sightings = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
    for rows in runs_of_rows(lengths[premises]):
        own = seen[premises[rows]]
        edge = by_row(own, np.arange(rows.start, rows.stop))
        theirs = own.indices ^ swapped[edge]
        wanted = hypotheses[edge].astype(np.int64) * width + theirs
        hits = np.flatnonzero(keys[np.searchsorted(keys, wanted).clip(max=len(keys) - 1)] == wanted)
        hits = hits[np.unique(edge[hits], return_index=True)[1]]
        relations += [premises[edge[hits]], hypotheses[edge[hits]]]
        sightings += [own.indices[hits], theirs[hits]]
    return np.concatenate(relations), np.concatenate(sightings)


def _rounded(scores: np.ndarray) -> np.ndarray:
    bits = scores.astype(np.float16).view(np.uint16) + (1 << _DROPPED_BITS - 1)
    return (np.maximum(bits >> _DROPPED_BITS, 1) << _DROPPED_BITS).view(np.float16)
