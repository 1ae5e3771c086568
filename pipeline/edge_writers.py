"""Writes a graph's edges as CSV, Parquet or GraphML. Each function returns how many it wrote."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO
from xml.sax.saxutils import escape

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq

from ..eg import UNTYPED, Graph
from ..eg.stored_pairs import StoredPair
from ..eg.subgraph import is_mirrored
from ..smoothing.sentences import write_sentence
from .printable import never_a_formula
from .sim_writer import joined, type_endings, write_texts

_SCHEMA = pa.schema(
    [
        ("premise", pa.string()),
        ("hypothesis", pa.string()),
        ("first_type", pa.string()),
        ("second_type", pa.string()),
        ("swapped", pa.bool_()),
        ("score", pa.float32()),
        ("premise_text", pa.string()),
        ("hypothesis_text", pa.string()),
    ]
)
_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")
_GRAPHML_OPENING = """<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="relation" for="node" attr.name="relation" attr.type="string"/>
<key id="label" for="node" attr.name="label" attr.type="string"/>
<key id="first" for="node" attr.name="first_type" attr.type="string"/>
<key id="second" for="node" attr.name="second_type" attr.type="string"/>
<key id="frequency" for="node" attr.name="frequency" attr.type="long"/>
<key id="score" for="edge" attr.name="score" attr.type="double"/>
<key id="swapped" for="edge" attr.name="swapped" attr.type="boolean"/>
<graph edgedefault="directed">
"""


def write_csv(graph: Graph, pairs: Iterable[StoredPair], path: Path, min_score: float) -> int:
    edges = 0
    with path.open("xb") as file, pyarrow.csv.CSVWriter(file, _SCHEMA) as writer:
        for table in _tables(graph, pairs, min_score, never_a_formula):
            writer.write_table(table)
            edges += len(table)
    return edges


def write_parquet(graph: Graph, pairs: Iterable[StoredPair], path: Path, min_score: float) -> int:
    edges = 0
    with path.open("xb") as file, pq.ParquetWriter(file, _SCHEMA, compression="zstd") as writer:
        for table in _tables(graph, pairs, min_score, str):
            writer.write_table(table)
            edges += len(table)
    return edges


def write_graphml(graph: Graph, pairs: Iterable[StoredPair], path: Path, min_score: float) -> int:
    relations, edges = _column(graph.relations, _xml), 0
    with path.open("xb") as file:
        file.write(_GRAPHML_OPENING.encode())
        for pair in pairs:
            nodes = _GraphmlNodes(pair, relations)
            for batch in pair.edges(min_score):
                rows = batch.premises + batch.rows.start
                flipped = (pair.flipped[rows] != batch.swapped) & (not is_mirrored(pair.name))
                sources = nodes.ids(pair.relations[rows] * 2 + pair.flipped[rows], file)
                targets = nodes.ids(batch.hypotheses * 2 + flipped, file)
                data = [*_data("score", pa.array(batch.scores)), *_data("swapped", pa.array(batch.swapped))]
                write_texts(
                    file, joined('<edge source="', sources, '" target="', targets, '">', *data, "</edge>\n")
                )
                edges += len(rows)
        file.write(b"</graph>\n</graphml>\n")
    return edges


class _GraphmlNodes:
    """Writes each predicate just before its first edge, so that one without edges is left out.

    A predicate's key is twice its relation's number, plus 1 if it is flipped.
    """

    def __init__(self, pair: StoredPair, relations: pa.Array) -> None:
        self._pair, self._relations = pair, relations
        endings = ["", ""] if pair.name == UNTYPED else type_endings(pair.name).to_pylist()
        self._endings = _column(endings, _xml)
        self._is_written = np.zeros(2 * len(relations), bool)
        self._frequencies = np.zeros(2 * len(relations), np.int64)
        self._frequencies[pair.relations * 2 + pair.flipped] = pair.frequencies

    def ids(self, keys: np.ndarray, file: IO[bytes]) -> pa.Array:
        new, names = np.unique(keys[~self._is_written[keys]]), self._pair.graph.relations
        self._is_written[new] = True
        labels = _column((write_sentence(names[key // 2], "X", "Y") for key in new.tolist()), _xml)
        data = [*_data("relation", self._relations.take(new // 2)), *_data("label", labels)]
        if self._pair.name != UNTYPED:
            types = _types(self._pair, _xml)
            data += [*_data("first", types.take(new % 2)), *_data("second", types.take(1 - new % 2))]
        data += _data("frequency", pa.array(self._frequencies[new]))
        write_texts(file, joined('<node id="', self._ids(new), '">', *data, "</node>\n"))
        return self._ids(keys)

    def _ids(self, keys: np.ndarray) -> pa.Array:
        return joined(self._relations.take(keys // 2), self._endings.take(keys % 2))


def _tables(
    graph: Graph, pairs: Iterable[StoredPair], min_score: float, cell: Callable[[str], str]
) -> Iterator[pa.Table]:
    relations = _column(graph.relations, cell)
    texts = pa.array(
        [write_sentence(name, *order) for name in graph.relations for order in ("XY", "YX")], pa.string()
    )
    for pair in pairs:
        types = _types(pair, cell)
        for batch in pair.edges(min_score):
            rows = batch.premises + batch.rows.start
            premises, flipped = pair.relations[rows], pair.flipped[rows].astype(np.int8)
            columns = [relations.take(premises), relations.take(batch.hypotheses)]
            columns += [types.take(flipped), types.take(1 - flipped), batch.swapped, batch.scores]
            columns += [texts.take(premises * 2), texts.take(batch.hypotheses * 2 + batch.swapped)]
            if len(rows):
                yield pa.table(columns, schema=_SCHEMA)


def _types(pair: StoredPair, cell: Callable[[str], str]) -> pa.Array:
    return pa.nulls(2, pa.string()) if pair.name == UNTYPED else _column(pair.name.split("#"), cell)


def _column(texts: Iterable[str], cell: Callable[[str], str]) -> pa.Array:
    return pa.array([cell(text) for text in texts], pa.string())


def _xml(text: str) -> str:
    return escape(_NOT_IN_XML.sub(lambda match: f"\\u{ord(match[0]):04x}", text), {'"': "&quot;"})


def _data(key: str, values: pa.Array) -> list[str | pa.Array]:
    return [f'<data key="{key}">', values.cast(pa.string()), "</data>"]
