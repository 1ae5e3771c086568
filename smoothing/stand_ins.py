"""The near predicates that may stand in for one that has no edge."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from ..eg import THING
from .edges import Edges
from .lookup import Lookup
from .opposites import may_stand_in
from .routes import StandIn
from .settings import SmoothingSettings

if TYPE_CHECKING:
    from .embedding import Embedder, Types

_SOUGHT = 2
"""So many times the neighbours that are wanted are sought, since some may not stand in."""
_SHARPNESS = 2
"""The power of its nearness that a neighbour weighs."""
_MOST_REMEMBERED = 50_000


class Neighbourhood:
    """The neighbours of predicates in several graphs. FAISS is imported when the first are asked for."""

    def __init__(self, edges: Edges, settings: SmoothingSettings) -> None:
        self._edges, self._settings = edges, settings
        self._found: dict[tuple[str, Types], list[StandIn]] = {}

    @cached_property
    def _embedder(self) -> "Embedder":
        from .embedding import embedder_for

        return embedder_for(self._settings.encoder, self._settings.embedding)

    def around(self, lookups: Sequence[Lookup]) -> dict[Lookup, list[StandIn]]:
        """The stand-ins for each lookup's premise, nearest first."""
        # An encoder would put "try to buy" near "buy".
        keys = {lookup: (lookup.premise, self._types(lookup)) for lookup in lookups if "__" not in lookup[0]}
        found = self._found = self._found if len(self._found) < _MOST_REMEMBERED else {}
        by_types: dict[Types, list[str]] = {}
        for relation, types in dict.fromkeys(key for key in keys.values() if key not in found):
            by_types.setdefault(types, []).append(relation)
        for types, relations in by_types.items():
            for relation, stand_ins in zip(relations, self._search(relations, types), strict=True):
                found[relation, types] = stand_ins
        return {lookup: found[key] for lookup, key in keys.items()}

    def nearness(self, lookups: Sequence[Lookup]) -> list[float]:
        """Of each premise to its hypothesis, and 0 if they differ only in the order of their arguments."""
        if not lookups:
            return []
        rows = {relation: None for lookup in lookups for relation in lookup[:2]}
        rows = {relation: row for row, relation in enumerate(rows)}
        vectors = self._embedder.embed(list(rows))
        premises, hypotheses = ([rows[lookup[side]] for lookup in lookups] for side in (0, 1))
        distances = ((vectors[premises] - vectors[hypotheses]) ** 2).sum(1)
        nearness = self._embedder.nearness(distances, vectors.shape[1]).tolist()
        return [near * (lookup[0] != lookup[1]) for lookup, near in zip(lookups, nearness, strict=True)]

    def _types(self, lookup: Lookup) -> "Types":
        return (lookup.types or (THING, THING)) if self._settings.embedding == "published" else None

    def _search(self, relations: list[str], types: "Types") -> list[list[StandIn]]:
        from .neighbours import index_of

        count, antonyms = self._settings.neighbours, self._settings.wordnet
        indexes = [index_of(graph, self._embedder, types) for graph in self._edges.graphs]
        by_graph = [index.nearest(relations, _SOUGHT * count + 1) for index in indexes]
        stand_ins = []
        for relation, *rows in zip(relations, *by_graph, strict=True):
            own = []
            for neighbour, near in sorted({pair for row in rows for pair in row}, key=_nearest_first):
                if neighbour != relation and may_stand_in(neighbour, relation, antonyms):
                    own.append(StandIn(neighbour, False, "near", self._weight(near)))
                    if len(own) == count:
                        break
            stand_ins.append([each for each in own if each.weight])
        return stand_ins

    def _weight(self, nearness: float) -> float:
        return nearness**_SHARPNESS if self._settings.weighting == "nearness" else 1.0


def _nearest_first(pair: tuple[str, float]) -> tuple[float, str]:
    return -pair[1], pair[0]
