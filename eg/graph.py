"""Queries on a stored graph."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from math import inf
from os import PathLike
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from ..common import InputError
from .lookup import ABSENT, GraphArrays
from .settings import GraphSettings
from .storage import GraphFiles

Types = tuple[str, str] | None
"""The types of a relation's first and second slot, or None where they are unknown."""

Via = Literal["none", "same", "typed", "other types", "untyped"]
_VIAS: tuple[Via, ...] = ("none", "same", "typed", "other types", "untyped")

_BATCH = 8192


class Edge(NamedTuple):
    """A score from 0 to 1, and the most specific graph that has the edge."""

    score: float
    via: Via


class Neighbour(NamedTuple):
    """A relation at the other end of an edge. If `swapped`, it takes the arguments in the other order."""

    relation: str
    swapped: bool
    score: float


class Usage(NamedTuple):
    """How much more often a relation is used in some way than the average one, as a natural logarithm.

    Attributes:
        negation: Negated. Of two relations, the one that is negated more often tends to be the more general.
        present: Asserted in the simple present, as states are.
    """

    negation: float
    present: float


class Graph:
    """The entailment graphs of all type pairs, memory-mapped.

    Attributes:
        threshold: The score from which a premise is said to entail a hypothesis.
        folder: Where it is stored.
        stored: The nodes and edges as arrays, for going through many of them.
        types: The names of the types that occur.
        predicate_count: How many typed predicates there are.
        edge_count: How many edges are stored, in the typed graphs and the untyped one.
    """

    def __init__(self, files: GraphFiles) -> None:
        self._files = files
        self.folder = files.folder.absolute()
        self.stored = GraphArrays(files)
        self.settings = GraphSettings.from_json(files.manifest["settings"])
        self.threshold = self.settings.threshold
        self.types: list[str] = files.manifest["types"]
        self.predicate_count: int = files.manifest["predicates"]
        self.edge_count: int = files.manifest["edges"]

    @classmethod
    def open(cls, folder: str | PathLike[str]) -> "Graph":
        """Raises `BuildError` if the graph is missing, damaged, or of a newer format."""
        return cls(GraphFiles(Path(folder)))

    @classmethod
    def starter(cls, lang: str = "en") -> "Graph":
        """The graph that comes with the package, which was learned from news in that language."""
        if not cls.has_starter(lang):
            raise InputError(f"There is no starter graph for --lang {lang}. Name a build with -b DIR.")
        return cls.open(starter_folder(lang))

    @staticmethod
    def has_starter(lang: str) -> bool:
        return starter_folder(lang).is_dir()

    @cached_property
    def relations(self) -> list[str]:
        """The name of every relation: sorted, or in a pruned graph from the most frequent down."""
        return self._names[: self._files.manifest["relations"]]

    @cached_property
    def _names(self) -> list[str]:
        """After its relations, a pruned graph lists those of which it has kept only the frequency."""
        return self._files.names("relations")

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {relation: number for number, relation in enumerate(self._names)}

    @cached_property
    def _arguments(self) -> list[str]:
        return self._files.names("arguments")

    def __contains__(self, relation: object) -> bool:
        return isinstance(relation, str) and self._numbers.get(relation, inf) < len(self.relations)

    def number(self, relation: str) -> int:
        """By which `stored` knows a relation, or `ABSENT`."""
        return self._numbers.get(relation, ABSENT)

    def frequency(self, relation: str, types: Types = None) -> int:
        """In how many counted triples a relation has these types, or any types. 0 if that is not known.

        A pruned graph knows this also for many relations that are not `in` it.
        """
        if relation not in self._numbers:
            return 0
        [node] = self.stored.nodes(np.array([self._numbers[relation]]), self._typing(types) if types else 0)
        return 0 if node == ABSENT else int(self.stored.frequencies[node])

    def commonest(self, limit: int) -> list[str]:
        """The most frequent relations, with those of which a pruned graph has kept only the frequency."""
        relations, _, _ = self.stored.all_nodes()
        counts = np.zeros(len(self._names))
        np.maximum.at(counts, relations, self.stored.frequencies)
        return [self._names[number] for number in np.argsort(-counts, kind="stable")[:limit].tolist()]

    def usage(self, relation: str) -> Usage:
        """Signs of a relation's generality. Both are 0 where its frequency is unknown, or was imported."""
        if relation not in self._numbers or "usage" not in self._files:
            return Usage(0.0, 0.0)
        return Usage(*self.stored.usage[self._numbers[relation]].tolist())

    def score(self, premise: str, hypothesis: str, types: Types = None, swapped: bool = False) -> Edge:
        """How strongly one relation entails another.

        Args:
            premise, hypothesis: Names such as `(beat.1,beat.2)`.
            types: The types of the premise's slots.
            swapped: Whether the hypothesis takes the premise's arguments in the other order.
        """
        return self.score_many([(premise, hypothesis, types, swapped)])[0]

    def score_many(self, queries: Iterable[tuple[str, str, Types, bool]]) -> list[Edge]:
        """`score` for each (premise, hypothesis, types, swapped), in order."""
        edges, remaining = [], iter(queries)
        while batch := list(islice(remaining, _BATCH)):
            number = self._numbers.get
            rows = [(number(p, ABSENT), number(h, ABSENT), self._typing(t), s) for p, h, t, s in batch]
            premises, hypotheses, typings, swapped = np.array(rows, np.int64).T
            scores, vias = np.zeros(len(batch)), np.zeros(len(batch), int)
            known = (premises != ABSENT) & (hypotheses != ABSENT)
            targets = hypotheses * 2 + swapped
            scores[known], vias[known] = self._scores(premises[known], targets[known], typings[known])
            same = np.array([p == h and not s for p, h, _, s in batch])
            scores[same], vias[same] = 1, _VIAS.index("same")
            edges += map(Edge, scores.tolist(), (_VIAS[via] for via in vias.tolist()))
        return edges

    def consequences(self, relation: str, types: Types = None, limit: int | None = 20) -> list[Neighbour]:
        """What a relation entails, best first."""
        if relation not in self:
            return []
        targets = self.stored.targets(self._numbers[relation])
        premises = np.full(len(targets), self._numbers[relation])
        return self._best(targets, premises, targets, np.full(len(targets), self._typing(types)), limit)

    def premises(self, relation: str, types: Types = None, limit: int | None = 20) -> list[Neighbour]:
        """What entails a relation, best first. `types` are those of its own slots, not the premise's."""
        if relation not in self:
            return []
        sources = self.stored.sources(self._numbers[relation])
        premises, swapped = np.divmod(sources, 2)
        typings = self.stored.exchanged(np.full(len(sources), self._typing(types)), swapped)
        return self._best(sources, premises, self._numbers[relation] * 2 + swapped, typings, limit)

    def shared_arguments(
        self, premise: str, hypothesis: str, swapped: bool = False, limit: int = 1
    ) -> list[tuple[str, str]]:
        """Argument pairs that were seen with both relations, in the premise's order. Names come first.

        A pruned graph keeps them only for its strongest edges, and an imported graph has none.
        """
        _check_limit(limit)
        if "arguments" not in self._files or premise not in self or hypothesis not in self:
            return []
        target = self._numbers[hypothesis] * 2 + swapped
        pairs = self.stored.shared_pairs(self._numbers[premise], target, limit)
        return [(self._arguments[first], self._arguments[second]) for first, second in pairs.tolist()]

    def _typing(self, types: Types) -> int:
        return self.stored.typing(*types) if types else ABSENT

    def _best(
        self,
        ends: np.ndarray,
        premises: np.ndarray,
        targets: np.ndarray,
        typings: np.ndarray,
        limit: int | None,
    ) -> list[Neighbour]:
        _check_limit(limit)
        scores, _ = self._scores(premises, targets, typings)
        order = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)][:limit]
        found = zip(ends[order].tolist(), scores[order].tolist(), strict=True)
        return [Neighbour(self.relations[end // 2], bool(end % 2), score) for end, score in found]

    def _scores(
        self, premises: np.ndarray, targets: np.ndarray, typings: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The first score above 0 of the typed graph, the other types and the untyped graph, mixed with
        the last of those. Beside each, its place in `_VIAS`."""
        stored, weight = self.stored, self.settings.typed_weight
        untyped = stored.scores(stored.nodes(premises, 0), targets)
        if not weight:
            return untyped, np.where(untyped > 0, _VIAS.index("untyped"), 0)
        typed = stored.scores(stored.nodes(premises, typings), targets)
        others = np.zeros(len(typed))
        others[typed == 0] = self._mean_over_types(premises[typed == 0], targets[typed == 0])
        found = [typed > 0, others > 0, untyped > 0]
        specific = np.select(found, [typed, others, untyped])
        vias = np.select(found, [_VIAS.index(via) for via in ("typed", "other types", "untyped")])
        return untyped + weight * (specific - untyped), vias

    def _mean_over_types(self, premises: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """The mean over the premise's typings, each weighted by its frequency.

        A plain mean would let one coincidence in a tiny graph outweigh the large graphs.
        """
        owners, nodes = self.stored.typed_nodes(premises)
        if self.settings.plain_back_off:
            weights = self.stored.have_node_for(nodes, targets[owners])
        else:
            weights = self.stored.frequencies[nodes]
        totals = np.bincount(owners, weights * self.stored.scores(nodes, targets[owners]), len(premises))
        return totals / np.maximum(np.bincount(owners, weights, len(premises)), 1)


def starter_folder(lang: str) -> Path:
    return Path(__file__).parent / "data" / f"starter-{lang}"


def _check_limit(limit: int | None) -> None:
    if limit is not None and limit < 0:
        raise InputError(f"The limit cannot be {limit}. Give 0 or more.")
