"""Scores for pairs of relations, from the graphs, WordNet and the premise's nearest neighbours."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import TYPE_CHECKING

from .edges import Edges
from .lookup import Lookup
from .routes import Detour, Route, StandIn, follow, strongest
from .settings import SmoothingSettings
from .stand_ins import Neighbourhood
from .weighing import Routes, Scales
from .wordnet import rewordings

if TYPE_CHECKING:
    from ..eg import Graph

_LOOKUPS_A_BATCH = 4096
_REWORDINGS, _REWORDINGS_OF_BOTH = 6, 2
"""How many of WordNet's stand-ins are tried for one side, and for each side together."""
_WEIGHT_OF_NARROWER = 0.5
"""A narrower word is rarer, and more often meant in another sense."""
_WELL_KNOWN = 100
"""With so many sightings, a predicate's own edges say what its consequences are."""


class Smoother:
    """Finds routes for pairs that the graphs lack.

    The premise is only replaced by what is more general or near, and the hypothesis by what is more specific.
    """

    def __init__(self, graphs: Sequence["Graph"], settings: SmoothingSettings | None = None) -> None:
        self.settings = settings or SmoothingSettings()
        self.edges = Edges(graphs)
        self.scales = Scales(self.edges, self.settings)
        self.neighbourhood = Neighbourhood(self.edges, self.settings)
        self.reworded = lru_cache(maxsize=1 << 16)(self._reworded)

    def routes(self, lookups: Sequence[Lookup]) -> list[Routes]:
        """The routes for each lookup, in order."""
        found, asked = {}, iter(dict.fromkeys(lookup for lookup in lookups if not lookup.is_identity))
        while batch := list(islice(asked, _LOOKUPS_A_BATCH)):
            found.update(zip(batch, self._routes(batch), strict=True))
        return [Routes(1.0, nearness=1.0) if lookup.is_identity else found[lookup] for lookup in lookups]

    def ends(self, lookup: Lookup, forward: bool, limit: int, smooth: bool) -> list[tuple[str, bool]]:
        """Where the best routes from a lookup's premise end or, unless `forward`, where those to it start.

        Each is a relation, and whether it takes the arguments in the other order.
        """
        relation, types = lookup.premise, lookup.types
        starts, ends = [(relation, False)], []
        if smooth:
            stand_ins = self.reworded(relation, forward)
            if forward and self.settings.neighbours and self.edges.frequency(relation) < _WELL_KNOWN:
                stand_ins = stand_ins + self.neighbourhood.around([lookup]).get(lookup, [])
            ends = [(each.relation, each.swapped) for each in stand_ins]
            starts += ends
        for graph, (start, turned) in product(self.edges.graphs, starts):
            typed = (types[1], types[0]) if types and turned else types
            found = (graph.consequences if forward else graph.premises)(start, typed, limit)
            ends += [(end.relation, end.swapped != turned) for end in found]
        return [end for end in dict.fromkeys(ends) if end != (relation, False)]

    def direct(self, lookups: Sequence[Lookup]) -> list[Route | None]:
        return [
            Route(lookup, edge.score / self.edges.threshold, edge) if edge else None
            for lookup, edge in zip(lookups, self.edges.find(lookups), strict=True)
        ]

    def by_neighbours(self, lookups: Sequence[Lookup]) -> list[Route | None]:
        """The route through the premise's best neighbour, with the strength that they all give together."""
        near = self.neighbourhood.around([each for each in lookups if self.edges.has(each.hypothesis)])
        detours: list[list[Detour]] = [[(each, None) for each in near.get(own, ())] for own in lookups]
        routes = self.follow(lookups, detours)
        places = [place for place, lookup in enumerate(lookups) if lookup in near and not routes[place]]
        lacking = [lookups[place] for place in places]
        far = self.neighbourhood.farther(lacking)
        far_detours = ([(each, None) for each in far.get(lookup, ())] for lookup in lacking)
        for place, own in zip(places, self.follow(lacking, far_detours), strict=True):
            routes[place] = own
            detours[place] += [(route.premise, None) for route in own]
        return list(map(self.scales.pooled, routes, detours))

    def follow(self, lookups: Sequence[Lookup], detours: Iterable[Iterable[Detour]]) -> list[list[Route]]:
        return follow(self.edges, lookups, detours, self.settings.wordnet)

    def triggers(self, lookup: Lookup, direct: Route | None, reworded: Route | None) -> bool:
        """Whether neighbours are sought, given the other routes."""
        if not self.settings.neighbours:
            return False
        match self.settings.trigger:
            case "unproven":
                return not any(route and route.strength >= 1 for route in (direct, reworded))
            case "edge":
                return direct is None
            case "node":
                return not self.edges.has(lookup.premise)
            case "always":
                return True

    def _routes(self, lookups: list[Lookup]) -> Iterator[Routes]:
        scales, direct = self.scales, self.direct(lookups)
        reworded = [
            strongest([scales.held_back(strongest(routes)), scales.by_wordnet_alone(lookup)])
            for lookup, routes in zip(lookups, self.follow(lookups, map(self._detours, lookups)), strict=True)
        ]
        wanted = [each[0] for each in zip(lookups, direct, reworded, strict=True) if self.triggers(*each)]
        near = dict(zip(wanted, map(scales.held_back, self.by_neighbours(wanted)), strict=True))
        ranked = wanted if self.settings.weighting == "nearness" else []
        nearness = dict(zip(ranked, self.neighbourhood.nearness(ranked), strict=True))
        for lookup, *routes in zip(lookups, direct, reworded, strict=True):
            yield scales.summed(lookup, [*routes, near.get(lookup)], nearness.get(lookup))

    def _detours(self, lookup: Lookup) -> list[Detour]:
        general, specific = self.reworded(lookup.premise, True), self.reworded(lookup.hypothesis, False)
        return [
            *product(general if self.edges.has(lookup.hypothesis) else (), [None]),
            *product([None], specific if self.edges.has(lookup.premise) else ()),
            *product(general[:_REWORDINGS_OF_BOTH], specific[:_REWORDINGS_OF_BOTH]),
        ]

    def _reworded(self, relation: str, general: bool, link: str | None = None) -> list[StandIn]:
        """WordNet's strongest stand-ins that a graph has, by one kind of link or by any."""
        found = rewordings(relation, general) if self.settings.wordnet else ()
        known = (each for each in found if link in (None, each.link) and self.edges.has(each.relation))
        weight = 1 if general else _WEIGHT_OF_NARROWER
        return [
            StandIn(each.relation, each.swapped, each.link, each.strength * weight)
            for each in islice(known, _REWORDINGS)
        ]
