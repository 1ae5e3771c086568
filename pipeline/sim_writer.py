"""Writes a graph as `_sim.txt` or `_gsim.txt` files, one for each type pair."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa

from ..eg import THING, UNTYPED, Graph
from ..eg.listed import Node
from ..eg.stored_pairs import Edges, StoredPair
from ..eg.subgraph import is_mirrored
from .arrow import pc
from .companion import Companion
from .import_options import ANY, COMPANION_FILE, GLOBAL, LOCAL, UNTYPED_FILE

_GLOBAL_HEADINGS = ["local sims", "global sims"]
_HEADINGS = {
    "binc": "BInc sims",
    "cosine": "cos sims",
    "lin": "Lin sims",
    "weeds_probability": "Weed's probabilistic sim",
    "weeds_pmi": "Weed's PMI sim",
    "weeds_precision": "Weed's PMI Precision sim",
}
_NOT_IN_A_FILE_NAME = re.compile(r'[\x00-\x1f/\\:*?"<>|%]|^\.')


def headings_of(graph: Graph, is_global: bool, imported: Sequence[str]) -> list[str]:
    """A global file has two sections, so that its scores are where the published evaluator expects them."""
    if is_global:
        return _GLOBAL_HEADINGS
    return list(imported[:1]) or [_HEADINGS[graph.settings.measure]]


def write_sim_files(
    graph: Graph,
    pairs: Iterable[StoredPair],
    folder: Path,
    min_score: float,
    headings: list[str],
    typed: bool,
) -> int:
    """Returns the number of edges, without their mirror images.

    Unless the graph has `typed` edges, its untyped ones stand as those between things. The published
    evaluator would otherwise find none, and it backs off to these from any other types.
    """
    folder.mkdir()
    relations, edges = pa.array(graph.relations, pa.string()), 0
    companion = Companion(graph.settings, {}, {})
    for pair in pairs:
        nodes = map(Node, relations.take(pair.relations).to_pylist(), pair.flipped.tolist())
        companion.frequencies[pair.name] = dict(zip(nodes, pair.frequencies.tolist(), strict=True))
        if pair.lengths.any():
            companion.files[pair.name] = written = pair.name if typed else f"{THING}#{THING}"
            stem = _NOT_IN_A_FILE_NAME.sub(lambda match: f"%{ord(match[0]):02X}", written)
            name = UNTYPED_FILE if written == UNTYPED else stem + (GLOBAL if len(headings) > 1 else LOCAL)
            with (folder / name).open("xb") as file:
                edges += _File(pair._replace(name=written), relations, headings).write(file, min_score)
    companion.write(folder / COMPANION_FILE)
    return edges


def type_endings(name: str) -> pa.Array:
    """What follows a relation in the name of a node of this graph, and of a node that is turned."""
    first, second = (ANY, ANY) if name == UNTYPED else name.split("#")
    first, second = (f"{first}_1", f"{second}_2") if first == second else (first, second)
    return pa.array([f"#{first}#{second}", f"#{second}#{first}"])


def joined(*parts: Any) -> pa.Array:
    return pc.binary_join_element_wise(*parts, "")


def write_texts(file: IO[bytes], texts: pa.Array) -> None:
    whole = pa.ListArray.from_arrays([0, len(texts)], texts)
    file.write(pc.binary_join(whole, "")[0].as_buffer())


class _File:
    def __init__(self, pair: StoredPair, relations: pa.Array, headings: list[str]) -> None:
        self._pair, self._relations, self._headings = pair, relations, headings
        self._endings, self._is_global = type_endings(pair.name), len(headings) > 1
        # Only Postulate reads the untyped graph, and it needs no mirror images.
        self._images = [False, True] if is_mirrored(pair.name) and pair.name != UNTYPED else [False]

    def write(self, file: IO[bytes], min_score: float) -> int:
        pair, edges = self._pair, 0
        if self._is_global:
            blocks = len(pair.nodes)
        else:
            blocks = sum(np.count_nonzero(np.bincount(batch.premises)) for batch in pair.edges(min_score))
        types = f"{ANY}#{ANY}" if pair.name == UNTYPED else pair.name
        opening = f"{types}  type propagation" if self._is_global else f"types: {types},"
        file.write(f"{opening} num preds: {blocks * len(self._images)}\n".encode())
        for batch in pair.edges(min_score):
            scores = pa.array(batch.scores).cast(pa.string())
            for is_image in self._images:
                write_texts(file, self._blocks(batch, scores, is_image))
            edges += len(scores)
        return edges

    def _blocks(self, batch: Edges, scores: pa.Array, is_image: bool) -> pa.Array:
        turned = self._pair.flipped[batch.rows] != is_image
        premises = self._names(self._pair.relations[batch.rows], turned)
        hypotheses = self._names(batch.hypotheses, turned[batch.premises] != batch.swapped)
        lengths = np.bincount(batch.premises, minlength=len(premises))
        offsets = np.append(0, np.cumsum(lengths)).astype(np.int32)
        lines = pc.binary_join(pa.ListArray.from_arrays(offsets, joined(hypotheses, " ", scores, "\n")), "")
        if self._is_global:
            label, lines, lengths = "num max neighbors", joined(premises, " 1.0\n", lines), lengths + 1
        else:
            label = "num neighbors"
        sections = [part for heading in self._headings for part in (f"\n{heading}\n", lines)]
        counts = pa.array(lengths).cast(pa.string())
        return joined("predicate: ", premises, f"\n{label}: ", counts, "\n", *sections, "\n").filter(
            lengths > 0
        )

    def _names(self, relations: np.ndarray, turned: np.ndarray) -> pa.Array:
        return joined(self._relations.take(relations), self._endings.take(turned.astype(np.int8)))
