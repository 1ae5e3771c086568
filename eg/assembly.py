"""From the graphs of all type pairs to one stored graph."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from .counting import count_triples
from .scoring import score_type_pair
from .settings import GraphSettings
from .sparse import by_row, stack
from .storage import write_files
from .subgraph import UNTYPED, Subgraph


def learn_graph(triples: pa.Table, folder: str | PathLike[str], settings: GraphSettings) -> None:
    """Count, score and store in this process, for triples that fit in memory."""
    counts = count_triples(triples, settings)
    write_graph((score_type_pair(name, part, settings) for name, part in counts.items()), folder, settings)


def write_graph(subgraphs: Iterable[Subgraph], folder: str | PathLike[str], settings: GraphSettings) -> None:
    """Store the graphs of all type pairs, given in any order, in a new or empty local folder."""
    parts = [part for part in subgraphs if part.relations]
    relations = sorted({relation for part in parts for relation in part.relations})
    types = sorted({name for part in parts if part.name != UNTYPED for name in part.name.split("#")})
    numbers = {relation: number for number, relation in enumerate(relations)}
    typings = len(types) ** 2 + 1

    nodes, frequencies = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
    blocks = [csr_array((0, 2 * len(relations)), dtype=np.float32)]
    while parts:
        part = parts.pop()
        own = np.array([numbers[relation] for relation in part.relations], np.int32)
        nodes.append(own.astype(np.int64) * typings + _typings(part, types))
        frequencies.append(part.frequencies)
        entries = (part.scores, own[part.hypotheses] * 2 + part.swapped, part.offsets.astype(np.int32))
        blocks.append(csr_array(entries, shape=(len(own), 2 * len(relations))))
    nodes = np.concatenate(nodes)
    order = np.argsort(nodes)
    nodes, edges = nodes[order], stack(blocks)
    del blocks
    edges = edges[order]
    edges.sort_indices()
    sources = _sources(edges, nodes // typings, len(relations))

    description = {
        "settings": settings.to_json(),
        "types": types,
        "relations": len(relations),
        "predicates": int(np.count_nonzero(nodes % typings)),
        "edges": edges.nnz,
    }
    arrays = {
        "nodes": nodes,
        "frequencies": _narrow(np.concatenate(frequencies)[order]),
        "edge_offsets": _narrow(edges.indptr),
        "edge_targets": _narrow(edges.indices),
        "edge_scores": edges.data.astype(np.float16),
        "source_offsets": _narrow(sources.indptr),
        "sources": _narrow(sources.indices),
    }
    write_files(Path(folder), description, relations, arrays)


def _typings(part: Subgraph, types: list[str]) -> np.ndarray:
    """A number for the ordered types of each predicate: 0 for none, then from 1 in the order of `types`."""
    if part.name == UNTYPED:
        return np.zeros(len(part.relations), np.int64)
    first, second = (types.index(name) for name in part.name.split("#"))
    return 1 + np.where(part.flipped, second * len(types) + first, first * len(types) + second)


def _sources(edges: csr_array, relation_of_node: np.ndarray, relations: int) -> csr_array:
    """For each relation, those with an edge to it under any types, numbered as the targets of edges are."""
    premises = by_row(edges, relation_of_node.astype(np.int32)) * 2 + (edges.indices & 1)
    entries = (np.ones(edges.nnz, bool), (edges.indices >> 1, premises))
    return csr_array(entries, shape=(relations, 2 * relations))


def _narrow(values: np.ndarray) -> np.ndarray:
    return values.astype(np.min_scalar_type(int(values.max(initial=0))))
