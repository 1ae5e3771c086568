"""Queries on a stored graph."""

from collections.abc import Iterable
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from .settings import GraphSettings
from .storage import GraphFiles

Types = tuple[str, str] | None
"""The types of a relation's first and second slot, or None where they are unknown."""

Via = Literal["none", "same", "typed", "other types", "untyped"]
_VIAS: tuple[Via, ...] = ("none", "same", "typed", "other types", "untyped")


class Edge(NamedTuple):
    """A score from 0 to 1, and the graph that gave most of it."""

    score: float
    via: Via


class Neighbour(NamedTuple):
    """A relation at the other end of an edge. If `swapped`, it takes the arguments in the other order."""

    relation: str
    swapped: bool
    score: float


class Graph:
    """The entailment graphs of all type pairs, memory-mapped."""

    def __init__(self, files: GraphFiles) -> None:
        self._files = files
        self.settings = GraphSettings.from_json(files.manifest["settings"])
        self.threshold: float = self.settings.threshold
        self.types: list[str] = files.manifest["types"]
        self.predicate_count: int = files.manifest["predicates"]
        self.edge_count: int = files.manifest["edges"]
        self._typings = len(self.types) ** 2 + 1

    @classmethod
    def open(cls, folder: str | PathLike[str]) -> "Graph":
        return cls(GraphFiles(Path(folder)))

    @cached_property
    def relations(self) -> list[str]:
        return self._files.relations()

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {relation: number for number, relation in enumerate(self.relations)}

    def __contains__(self, relation: object) -> bool:
        return relation in self._numbers

    def score(self, premise: str, hypothesis: str, types: Types = None, swapped: bool = False) -> Edge:
        return self.score_many([(premise, hypothesis, types, swapped)])[0]

    def score_many(self, queries: Iterable[tuple[str, str, Types, bool]]) -> list[Edge]:
        """`score` for each (premise, hypothesis, types, swapped), in order."""
        return [self._one(*query) for query in queries]

    def _row(self, node: int) -> dict[int, float]:
        offsets = self._files.array("edge_offsets")
        span = slice(offsets[node], offsets[node + 1])
        targets, scores = self._files.array("edge_targets"), self._files.array("edge_scores")
        return dict(zip(targets[span].tolist(), scores[span].tolist(), strict=True))

    def _nodes(self, relation: str) -> dict[int, int]:
        nodes, start = self._files.array("nodes"), self._numbers[relation] * self._typings
        span = range(*np.searchsorted(nodes, [start, start + self._typings]))
        return {int(nodes[node]) - start: node for node in span}

    def _one(self, premise: str, hypothesis: str, types: Types, swapped: bool) -> Edge:
        if premise == hypothesis and not swapped:
            return Edge(1.0, "same")
        if premise in self and hypothesis in self:
            nodes, target = self._nodes(premise), self._numbers[hypothesis] * 2 + swapped
            typing = -1
            if types and set(types) <= set(self.types):
                typing = 1 + self.types.index(types[0]) * len(self.types) + self.types.index(types[1])
            for key in (typing, 0):
                if key in nodes and (score := self._row(nodes[key]).get(target)):
                    return Edge(score, "typed" if key else "untyped")
        return Edge(0.0, "none")

    def consequences(self, relation: str, types: Types = None, limit: int | None = 20) -> list[Neighbour]:
        if relation not in self:
            return []
        targets = {target for node in self._nodes(relation).values() for target in self._row(node)}
        found = [(self.relations[target // 2], bool(target % 2)) for target in targets]
        return _best([Neighbour(r, s, self._one(relation, r, types, s).score) for r, s in found], limit)

    def premises(self, relation: str, types: Types = None, limit: int | None = 20) -> list[Neighbour]:
        if relation not in self:
            return []
        start, stop = self._files.array("source_offsets")[self._numbers[relation] :][:2]
        found = [(self.relations[s // 2], bool(s % 2)) for s in self._files.array("sources")[start:stop]]
        back = types and (types[1], types[0])
        scores = self.score_many((r, relation, back if s else types, s) for r, s in found)
        return _best([Neighbour(*key, edge.score) for key, edge in zip(found, scores, strict=True)], limit)


def _best(found: list[Neighbour], limit: int | None) -> list[Neighbour]:
    return sorted((item for item in found if item.score), key=lambda item: (-item.score, item))[:limit]
