"""The near predicates that may stand in for one that has no edge."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from ..eg import THING
from .edges import Edges
from .lookup import Lookup
from .opposites import may_stand_in, shape_of
from .routes import StandIn
from .settings import SmoothingSettings

if TYPE_CHECKING:
    from .embedding import Embedder, Types
    from .neighbours import NeighbourIndex

_SOUGHT = 2
"""So many times the neighbours that are wanted are sought, since some may not stand in."""
_SHARPNESS = 2
"""The power of its nearness that a neighbour weighs."""
_OTHER_PREPOSITION = 0.2
"""What "buy" weighs for "buy from", whose object is another thing. It is too little to prove a pair."""
_ORDER_CHECKED = 5
"""For so many of the nearest, the graph is asked in which order they take the arguments."""
_RARE = 100
"""The sightings of a hypothesis beyond which the search for a far neighbour shortens in proportion."""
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
        found = self._found = self._found if len(self._found) < _MOST_REMEMBERED else {}
        around = {}
        for types, own in self._by_types(lookups).items():
            premises = dict.fromkeys(lookup.premise for lookup in own)
            if new := [premise for premise in premises if (premise, types) not in found]:
                for relation, stand_ins in zip(new, self._search(new, types), strict=True):
                    found[relation, types] = stand_ins
            around |= {lookup: found[lookup.premise, types] for lookup in own}
        return around

    def farther(self, lookups: Sequence[Lookup]) -> dict[Lookup, list[StandIn]]:
        """From each graph, the premise's nearest neighbour within reach that has an edge to the hypothesis.

        A common hypothesis has many premises, so it tells something if none is near. A rare one has few.
        """
        found: dict[Lookup, list[StandIn]] = {}
        most = self._settings.reach
        reach = {each: most * _RARE // max(self._edges.frequency(each.hypothesis), _RARE) for each in lookups}
        wanted = [lookup for lookup in lookups if reach[lookup] > self._settings.neighbours]
        for types, own in self._by_types(wanted).items():
            for graph, index in zip(self._edges.graphs, self._indexes(types), strict=True):
                rows = index.linked(graph, own, [reach[lookup] for lookup in own], most)
                for lookup, row in zip(own, rows, strict=True):
                    found.setdefault(lookup, []).extend(islice(self._stand_ins(lookup.premise, row), 1))
        return found

    def nearness(self, lookups: Sequence[Lookup]) -> list[float]:
        """Of each premise to its hypothesis, and 0 if they differ only in the order of their arguments."""
        if not lookups:
            return []
        nearness = self._embedder.between([lookup[:2] for lookup in lookups])
        return [near * (lookup[0] != lookup[1]) for lookup, near in zip(lookups, nearness, strict=True)]

    def _by_types(self, lookups: Sequence[Lookup]) -> dict["Types", list[Lookup]]:
        """The lookups by the index that serves them."""
        grouped: dict[Types, list[Lookup]] = {}
        is_typed = self._settings.embedding == "published"
        for lookup in lookups:
            if "__" not in lookup.premise:  # An encoder would put "try to buy" near "buy".
                grouped.setdefault((lookup.types or (THING, THING)) if is_typed else None, []).append(lookup)
        return grouped

    def _indexes(self, types: "Types") -> list["NeighbourIndex"]:
        from .neighbours import index_of

        return [index_of(graph, self._embedder, types) for graph in self._edges.graphs]

    def _search(self, relations: list[str], types: "Types") -> list[list[StandIn]]:
        count = self._settings.neighbours
        by_graph = [index.nearest(relations, _SOUGHT * count + 1) for index in self._indexes(types)]
        stand_ins = []
        for relation, *rows in zip(relations, *by_graph, strict=True):
            nearness = dict(pair for row in rows for pair in row)
            ranked = sorted(nearness.items(), key=lambda pair: (-pair[1], pair[0]))
            stand_ins.append(list(islice(self._stand_ins(relation, ranked), count)))
        self._put_in_order(relations, stand_ins)
        return stand_ins

    def _stand_ins(self, relation: str, neighbours: Iterable[tuple[str, float]]) -> Iterator[StandIn]:
        for neighbour, near in neighbours:
            if near and neighbour != relation and may_stand_in(neighbour, relation, self._settings.wordnet):
                is_alike = shape_of(neighbour).preposition == shape_of(relation).preposition
                weight = near**_SHARPNESS * (1 if is_alike else _OTHER_PREPOSITION)
                yield StandIn(neighbour, False, "near", 1 if self._settings.weighting == "none" else weight)

    def _put_in_order(self, relations: list[str], stand_ins: list[list[StandIn]]) -> None:
        """An encoder puts "belong to" near "own". The graph may know that they are converses."""
        asked = [
            (relation, own, place)
            for relation, own in zip(relations, stand_ins, strict=True)
            if self._edges.has(relation)
            for place in range(min(len(own), _ORDER_CHECKED))
        ]
        as_given, swapped = (
            self._edges.find([(relation, own[place].relation, None, order) for relation, own, place in asked])
            for order in (False, True)
        )
        for (_, own, place), edge, other in zip(asked, as_given, swapped, strict=True):
            if other and other.score > (edge.score if edge else 0):
                own[place] = own[place]._replace(swapped=True)
