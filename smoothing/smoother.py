"""Scores for pairs of relations, from the graphs, WordNet and the premise's nearest neighbours."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import TYPE_CHECKING, NamedTuple

from .edges import Edges, reverse_of
from .lookup import Lookup
from .opposites import are_opposites
from .routes import Detour, Route, StandIn, follow, strongest, weight_of
from .settings import THRESHOLD, SmoothingSettings
from .stand_ins import Neighbourhood
from .wordnet import rewordings

if TYPE_CHECKING:
    from ..eg import Graph

_LOOKUPS_A_BATCH = 4096
_REWORDINGS, _REWORDINGS_OF_BOTH = 6, 2
"""How many of WordNet's stand-ins are tried for one side, and for each side together."""
_WEIGHT_OF_REWORDING = {True: 0.7, False: 0.5}
"""By whether it is the more general. A narrower word is rarer, and more often meant in another sense."""
_WORDNET_ALONE = 3.0
"""The strength of a link from the premise to the hypothesis, if neither word has another sense."""
_NARROWER = 0.3
"""How sure WordNet must be that the hypothesis is a kind of the premise for that to overrule the graph."""
_WEIGHT_OF_NEARNESS, _UNRELATED = 4.0, 0.1
_HALF_WAY = 3.0
"""The sum of strengths and nearness that takes a score half way across its side of the threshold."""
_NOT_ENOUGH = 0.99
_WELL_KNOWN = 100
"""With so many sightings, a predicate's own edges say what its consequences are."""


class Routes(NamedTuple):
    """The best route of each kind for one lookup, and what they add up to.

    Attributes:
        score: From 0 to 1. It reaches `THRESHOLD` only if one of the routes does.
        nearness: Of the premise to the hypothesis, from 0 to 1. None if the trigger made it needless.
        opposite: Whether they are opposites. Their score is then 0, whatever the routes.
        narrower: Whether WordNet has the hypothesis as a kind of the premise. No route is then enough.
    """

    score: float
    direct: Route | None = None
    wordnet: Route | None = None
    neighbour: Route | None = None
    nearness: float | None = None
    opposite: bool = False
    narrower: bool = False

    @property
    def best(self) -> Route | None:
        """The graph's own edge is the plainest reason, if it is enough."""
        if self.direct and self.direct.strength >= 1:
            return self.direct
        return strongest((self.direct, self.wordnet, self.neighbour))


class Smoother:
    """The premise is only ever replaced by what is more general or near, and the hypothesis by what is
    more specific, so that the replacements cannot turn an inference round."""

    def __init__(self, graphs: Sequence["Graph"], settings: SmoothingSettings | None = None) -> None:
        self.settings = settings or SmoothingSettings()
        self.edges = Edges(graphs)
        self.neighbourhood = Neighbourhood(self.edges, self.settings)
        self.reworded = lru_cache(maxsize=1 << 16)(self._reworded)

    def routes(self, lookups: Sequence[Lookup]) -> list[Routes]:
        """The routes for each lookup, in order."""
        found, asked = {}, iter(dict.fromkeys(lookup for lookup in lookups if not lookup.is_identity))
        while batch := list(islice(asked, _LOOKUPS_A_BATCH)):
            found.update(zip(batch, self._routes(batch), strict=True))
        return [found.get(lookup) or Routes(1.0, nearness=1.0) for lookup in lookups]

    def direct(self, lookups: Sequence[Lookup]) -> list[Route | None]:
        return [
            edge and Route(lookup, edge.score / self.edges.threshold, edge)
            for lookup, edge in zip(lookups, self.edges.find(lookups), strict=True)
        ]

    def ends(self, lookup: Lookup, forward: bool, limit: int, smooth: bool) -> list[tuple[str, bool]]:
        """Where the best routes from a lookup's premise end or, unless `forward`, where those to it start.

        Each is a relation, and whether it takes the arguments in the other order.
        """
        relation, types = lookup.premise, lookup.types
        starts, ends = [(relation, False)], []
        if smooth:
            ends = [each[:2] for each in rewordings(relation, forward)] if self.settings.wordnet else []
            starts += [each[:2] for each in self.reworded(relation, forward)]
            if forward and self.settings.neighbours and self.edges.frequency(relation) < _WELL_KNOWN:
                near = self.neighbourhood.around([lookup]).get(lookup, [])
                starts += [each[:2] for each in near[:_REWORDINGS]]
        # WordNet is full of words that nobody uses.
        ends = [end for end in ends if self.edges.has(end[0])]
        for graph, (start, turned) in product(self.edges.graphs, starts):
            typed = (types[1], types[0]) if types and turned else types
            found = (graph.consequences if forward else graph.premises)(start, typed, limit)
            ends += [(end.relation, end.swapped != turned) for end in found]
        return [end for end in dict.fromkeys(ends) if end != (relation, False)]

    def _reworded(self, relation: str, general: bool, link: str | None = None) -> list[StandIn]:
        """WordNet's strongest stand-ins that a graph has, by one kind of link or by any."""
        found = rewordings(relation, general) if self.settings.wordnet else ()
        found = (each for each in found if link in (None, each.link) and self.edges.has(each.relation))
        known = islice(found, _REWORDINGS)
        return [StandIn(*each[:3], each.strength * _WEIGHT_OF_REWORDING[general]) for each in known]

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
        return list(map(self.pooled, routes, detours))

    def pooled(self, routes: list[Route], detours: list[Detour]) -> Route | None:
        """One neighbour may be a synonym of the hypothesis by chance. Most of them will not."""
        best = strongest(routes)
        if best is None or self.settings.weighting == "none":
            return best
        return best._replace(strength=sum(route.strength for route in routes) / sum(map(weight_of, detours)))

    def total(self, routes: Iterable[Route | None]) -> float:
        """The strength of routes of different kinds together."""
        strengths = [route.strength for route in routes if route]
        return sum(strengths) if self.settings.weighting == "nearness" else max(strengths, default=0.0)

    def are_opposites(self, lookup: Lookup) -> bool:
        return not lookup.swapped and are_opposites(lookup.premise, lookup.hypothesis, self.settings.wordnet)

    def follow(self, lookups: Sequence[Lookup], detours: Iterable[Iterable[Detour]]) -> list[list[Route]]:
        return follow(self.edges, lookups, detours, self.settings.wordnet)

    def _routes(self, lookups: list[Lookup]) -> Iterator[Routes]:
        direct = self.direct(lookups)
        reworded = [
            strongest([self._held_back(strongest(routes)), self._by_wordnet_alone(lookup)])
            for lookup, routes in zip(lookups, self.follow(lookups, map(self._detours, lookups)), strict=True)
        ]
        wanted = [each[0] for each in zip(lookups, direct, reworded, strict=True) if self.triggers(*each)]
        near = dict(zip(wanted, map(self._held_back, self.by_neighbours(wanted)), strict=True))
        ranked = wanted if self.settings.weighting == "nearness" else []
        nearness = dict(zip(ranked, self.neighbourhood.nearness(ranked), strict=True))
        for lookup, *routes in zip(lookups, direct, reworded, strict=True):
            yield self._summed(lookup, [*routes, near.get(lookup)], nearness.get(lookup))

    def _detours(self, lookup: Lookup) -> list[Detour]:
        general, specific = self.reworded(lookup.premise, True), self.reworded(lookup.hypothesis, False)
        return [
            *product(general if self.edges.has(lookup.hypothesis) else (), [None]),
            *product([None], specific if self.edges.has(lookup.premise) else ()),
            *product(general[:_REWORDINGS_OF_BOTH], specific[:_REWORDINGS_OF_BOTH]),
        ]

    def _by_wordnet_alone(self, lookup: Lookup) -> Route | None:
        link = self._link(lookup)
        return link and Route(lookup, link.weight * _WORDNET_ALONE, None, link)

    def _link(self, lookup: Lookup) -> StandIn | None:
        for found in rewordings(lookup.premise, True) if self.settings.wordnet else ():
            if found.relation == lookup.hypothesis and found.swapped == lookup.swapped:
                return StandIn(*found)
        return None

    def _held_back(self, route: Route | None) -> Route | None:
        """A borrowed edge is enough only towards a commoner predicate, and so never in both directions."""
        if route is None or route.strength < 1 or self.settings.weighting == "none":
            return route
        premise, hypothesis = map(self.edges.frequency, route.lookup[:2])
        return route if premise < hypothesis or not premise else route._replace(strength=_NOT_ENOUGH)

    def triggers(self, lookup: Lookup, direct: Route | None, reworded: Route | None) -> bool:
        if not self.settings.neighbours:
            return False
        match self.settings.trigger:
            case "unproven":
                return not any(route and route.strength >= 1 for route in (direct, reworded))
            case "edge":
                return direct is None
            case "node":
                return not self.edges.has(lookup.premise)
        return True

    def _summed(self, lookup: Lookup, routes: list[Route | None], nearness: float | None) -> Routes:
        opposite = self.are_opposites(lookup)
        back = self._link(reverse_of(lookup))
        narrower = bool(
            back and back.link == "hypernym" and back.weight >= _NARROWER and not self._link(lookup)
        )
        total = self.total(routes)
        if any(route and route.strength >= 1 for route in routes) and not narrower:
            score = THRESHOLD + (1 - THRESHOLD) * (total - 1) / (total - 1 + _HALF_WAY)
        else:
            # Nearness has no direction. It ranks a pair, and never decides it.
            total += 0 if narrower else _WEIGHT_OF_NEARNESS * max((nearness or 0) - _UNRELATED, 0)
            score = THRESHOLD * total / (total + _HALF_WAY)
        direct, wordnet, neighbour = routes
        return Routes(0.0 if opposite else score, direct, wordnet, neighbour, nearness, opposite, narrower)
