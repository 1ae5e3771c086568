"""From the graphs of all type pairs to one stored graph."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from .across_types import StoredEdges, adjust
from .counting import count_triples
from .features import numbered
from .settings import GraphSettings
from .sparse import narrow, places_of, runs_of_rows
from .storage import Contents, write_files
from .subgraph import UNTYPED, Examples, Subgraph


def learn_graph(triples: pa.Table, folder: str | PathLike[str], settings: GraphSettings) -> None:
    """Count, score and store in this process, for triples that fit in memory."""
    # Numba is slow to import, and a process that only assembles has no use for it.
    from .scoring import score_type_pair

    counts = count_triples(triples, settings)
    write_graph((score_type_pair(name, part, settings) for name, part in counts.items()), folder, settings)


class _Part(NamedTuple):
    """A type pair's graph in six bytes an edge, which are all that is kept while the others are read.

    `targets` are numbered as in the stored graph, but among the part's own `relations`, which are sorted.
    """

    name: str
    relations: list[str]
    relation_of_node: np.ndarray
    flipped: np.ndarray
    frequencies: np.ndarray
    offsets: np.ndarray
    targets: np.ndarray
    scores: np.ndarray
    examples: Examples | None
    usage: np.ndarray | None

    @classmethod
    def of(cls, graph: Subgraph, precision: np.dtype) -> "_Part":
        relations, own = numbered(pa.chunked_array([graph.relations], pa.string()))
        # Scipy cannot hold half-precision floats, but it can sort their bits.
        scores = graph.scores.astype(precision).view(f"u{precision.itemsize}")
        entries = (scores, (own * 2)[graph.hypotheses] + graph.swapped, graph.offsets.astype(np.int32))
        edges = csr_array(entries, shape=(len(own), 2 * len(relations)))
        edges.sort_indices()
        arrays = (own, graph.flipped, graph.frequencies, graph.offsets, edges.indices, edges.data)
        return cls(graph.name, relations.to_pylist(), *arrays, graph.examples, graph.usage)


def write_graph(
    subgraphs: Iterable[Subgraph], folder: str | PathLike[str], settings: GraphSettings, wide: bool = False
) -> None:
    """Store the graphs of all type pairs, given in any order, in a new or empty local folder.

    Scores are kept in half precision, or in single precision if `wide`, as imported ones need.
    Those of a learned graph are shared across the type pairs, and weighed by the usage of their relations.
    """
    precision = np.dtype(np.float32 if wide else np.float16)
    parts = [_Part.of(part, precision) for part in subgraphs if part.relations]
    pa.default_memory_pool().release_unused()
    relations = sorted({relation for part in parts for relation in part.relations})
    types = sorted({name for part in parts if part.name != UNTYPED for name in part.name.split("#")})
    numbers = {relation: number for number, relation in enumerate(relations)}
    typings = len(types) ** 2 + 1

    renumbered = [np.array([numbers[relation] for relation in part.relations]) for part in parts]
    nodes = _joined(
        own[part.relation_of_node] * typings + _typings(part, types)
        for part, own in zip(parts, renumbered, strict=True)
    )
    order = np.argsort(nodes)
    nodes, frequencies = nodes[order], _joined(part.frequencies for part in parts)[order]
    offsets = np.append(0, np.cumsum(_joined(np.diff(part.offsets) for part in parts)[order]))
    starts = offsets[np.argsort(order)]

    evidence = next((_evidence(part, numbers) for part in parts if part.examples), {})
    targets, scores = np.empty(offsets[-1], np.int32), np.empty(offsets[-1], f"u{precision.itemsize}")
    while parts:
        part, own = parts.pop(), renumbered.pop()
        starts, own_starts = np.split(starts, [len(starts) - len(part.flipped)])
        own_targets = (own[:, None] * 2 + [0, 1]).ravel()
        for rows in runs_of_rows(np.diff(part.offsets)):
            span = slice(part.offsets[rows.start], part.offsets[rows.stop])
            places = places_of(own_starts[rows], part.offsets[rows.start : rows.stop + 1])
            targets[places], scores[places] = own_targets[part.targets[span]], part.scores[span]
        del part
    if evidence:
        facts = (nodes // typings, nodes % typings > 0, frequencies)
        stored = StoredEdges(len(relations), *facts, offsets, targets, scores.view(precision))
        adjust(stored, np.reshape(evidence["usage"], (-1, 2)), settings)
    source_offsets, sources = _sources(
        targets, offsets[np.searchsorted(nodes // typings, np.arange(len(relations) + 1))]
    )

    description = {
        "settings": settings.to_json(),
        "types": types,
        "relations": len(relations),
        "predicates": int(np.count_nonzero(nodes % typings)),
        "edges": len(targets),
    }
    contents = {
        "relations": relations,
        "nodes": nodes,
        "frequencies": narrow(frequencies),
        "edge_offsets": narrow(offsets),
        "edge_targets": narrow(targets),
        "edge_scores": scores.view(precision),
        "source_offsets": narrow(source_offsets),
        "sources": narrow(sources),
    }
    write_files(Path(folder), description, {**contents, **evidence})


def _evidence(part: _Part, numbers: dict[str, int]) -> Contents:
    """The untyped graph's usage and examples, with a row for every relation. Its predicates are in order."""
    assert part.examples
    own = np.array([numbers[relation] for relation in part.relations])
    arguments, pairs, offsets, sightings = part.examples
    usage, lengths = np.zeros((len(numbers), 2), np.float16), np.zeros(len(numbers) + 1, np.int64)
    usage[own], lengths[own + 1] = part.usage, np.diff(offsets)
    arrays = {"pairs": pairs, "sighting_offsets": np.cumsum(lengths), "sightings": sightings}
    narrowed = {name: narrow(values) for name, values in arrays.items()}
    return {"usage": usage.ravel(), "arguments": arguments, **narrowed}


def _typings(part: _Part, types: list[str]) -> np.ndarray:
    """A number for the ordered types of each predicate: 0 for none, then from 1 in the order of `types`."""
    if part.name == UNTYPED:
        return np.zeros(len(part.flipped), np.int64)
    first, second = (types.index(name) for name in part.name.split("#"))
    return 1 + np.where(part.flipped, second * len(types) + first, first * len(types) + second)


def _sources(targets: np.ndarray, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each relation, those with an edge to it under any types, numbered as the targets of edges are.

    `offsets` says where the edges of each relation's nodes start. The result is in compressed rows.
    """
    size = len(offsets) - 1

    def blocks() -> Iterator[csr_array]:
        for rows in runs_of_rows(np.diff(offsets)):
            edges = targets[offsets[rows.start] : offsets[rows.stop]]
            premises = np.arange(rows.start, rows.stop, dtype=np.int32) * 2
            premises = np.repeat(premises, np.diff(offsets[rows.start : rows.stop + 1])) + (edges & 1)
            yield csr_array((np.ones(len(edges), bool), (edges >> 1, premises)), shape=(size, 2 * size))

    found = [(block.indptr, block.indices.copy()) for block in blocks()]
    ends = sum((own.astype(np.int64) for own, _ in found), np.zeros(size + 1, np.int64))
    sources, starts = np.empty(ends[-1], np.int32), ends[1:].copy()
    while found:
        own, premises = found.pop()
        starts -= np.diff(own)
        sources[places_of(starts, own)] = premises
    return ends, sources


def _joined(arrays: Iterable[np.ndarray]) -> np.ndarray:
    return np.concatenate([np.empty(0, np.int64), *arrays])
