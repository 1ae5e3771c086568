"""From the routes between two relations to one score, and what keeps an inference from running backwards."""

from collections.abc import Iterable
from typing import NamedTuple

from .edges import Edges, reverse_of
from .lookup import Lookup
from .opposites import are_opposites, imply_opposites, may_stand_in, shape_of
from .routes import Detour, Route, StandIn, strongest, weight_of
from .settings import THRESHOLD, SmoothingSettings
from .wordnet import ONE_WAY_LINKS, SURE, rewordings

_WORDNET_ALONE = 3.0
"""The strength of a link from the premise to the hypothesis, if neither word has another sense."""
_SAME = 0.5
"""From this strength, synonyms entail each other in both directions."""
_NEAR = 0.25
"""What a neighbour must weigh for its edge to be enough."""
_NOT_ENOUGH = 0.99
_ENOUGH_TOGETHER, _FAR_COMMONER = 0.375, 5
"""Weak routes are enough if their sum times the nearness is this, and the hypothesis so much commoner."""
_OTHER_PARTY = ("from", "to", "for", "in", "at", "as", "by")
"""After these comes something other than the verb's own object."""
_WEIGHT_OF_NEARNESS, _UNRELATED = 4.0, 0.1
_HALF_WAY = 3.0
"""The sum of strengths and nearness that takes a score half way across its side of the threshold."""


class Routes(NamedTuple):
    """The best route of each kind for one lookup, and what they add up to.

    Attributes:
        score: From 0 to 1. It never reaches `THRESHOLD` without a route.
        nearness: Of the premise to the hypothesis, from 0 to 1. None if the trigger made it needless.
        opposite: Whether they are opposites. Their score is then 0, whatever the routes.
        narrower: Whether WordNet has only the reverse inference. No route is then enough.
        reasons: For a pair that was judged by its translations, these take the place of the routes' steps.
    """

    score: float
    direct: Route | None = None
    wordnet: Route | None = None
    neighbour: Route | None = None
    nearness: float | None = None
    opposite: bool = False
    narrower: bool = False
    reasons: tuple[str, ...] = ()

    @property
    def best(self) -> Route | None:
        """The graph's own edge is the plainest reason, if it is enough."""
        if self.direct and self.direct.strength >= 1:
            return self.direct
        return strongest((self.direct, self.wordnet, self.neighbour))


class Scales:
    """Weighs routes."""

    def __init__(self, edges: Edges, settings: SmoothingSettings) -> None:
        self._edges, self._wordnet = edges, settings.wordnet
        self._is_weighted = settings.weighting == "nearness"

    def summed(self, lookup: Lookup, routes: list[Route | None], nearness: float | None) -> Routes:
        """`routes` are the direct one, WordNet's and the neighbours'."""
        opposite = self.are_opposed(lookup)
        narrower, total = self._is_narrower(lookup), self.total(routes)
        is_enough = any(route and route.strength >= 1 for route in routes) or (
            total * (nearness or 0) >= _ENOUGH_TOGETHER and self._is_rare_wording(lookup)
        )
        if is_enough and not narrower:
            score = THRESHOLD + (1 - THRESHOLD) * total / (total + _HALF_WAY)
        else:
            # Nearness has no direction. Without a route it ranks a pair, but cannot decide it.
            total += 0 if narrower else _WEIGHT_OF_NEARNESS * max((nearness or 0) - _UNRELATED, 0)
            score = THRESHOLD * total / (total + _HALF_WAY)
        direct, wordnet, neighbour = routes
        return Routes(0.0 if opposite else score, direct, wordnet, neighbour, nearness, opposite, narrower)

    def total(self, routes: Iterable[Route | None]) -> float:
        """The strength of routes of different kinds together."""
        strengths = [route.strength for route in routes if route]
        return sum(strengths) if self._is_weighted else max(strengths, default=0.0)

    def pooled(self, routes: list[Route], detours: list[Detour]) -> Route | None:
        """The best of the neighbours' routes, with their mean strength over all the detours that were tried.

        One neighbour may be a synonym of the hypothesis by chance. Most of them will not.
        """
        best = strongest(routes)
        if best is None or not self._is_weighted:
            return best
        mean = sum(route.strength for route in routes) / max(sum(map(weight_of, detours)), 1)
        # In a small graph, even the nearest may be far off.
        is_near = weight_of((best.premise, best.hypothesis)) >= _NEAR
        return best._replace(strength=mean if is_near else min(mean, _NOT_ENOUGH))

    def held_back(self, route: Route | None) -> Route | None:
        """A borrowed edge is enough only towards a commoner predicate, and so never in both directions."""
        if route is None or route.strength < 1 or not self._is_weighted or self._is_commoner(route.lookup):
            return route
        return route._replace(strength=_NOT_ENOUGH)

    def by_wordnet_alone(self, lookup: Lookup) -> Route | None:
        link = self._link(lookup)
        if link is None:
            return None
        route = Route(lookup, link.weight * _WORDNET_ALONE, None, link)
        # "Beat" and "trounce" share a sense, which is all that the rarer word means, but not the commoner.
        return self.held_back(route) if link.link == "synonym" and link.weight < _SAME else route

    def are_opposites(self, lookup: Lookup) -> bool:
        return not lookup.swapped and are_opposites(lookup.premise, lookup.hypothesis, self._wordnet)

    def are_opposed(self, lookup: Lookup) -> bool:
        """Whether they are opposites, or one implies the other's opposite."""
        return self.are_opposites(lookup) or self._implies_opposite(lookup)

    def _link(self, lookup: Lookup) -> StandIn | None:
        for found in rewordings(lookup.premise, True) if self._wordnet else ():
            if found.relation == lookup.hypothesis and found.swapped == lookup.swapped:
                return StandIn(*found)
        return None

    def _implies_opposite(self, lookup: Lookup) -> bool:
        if lookup.swapped or not self._wordnet or self._link(lookup):
            return False
        return imply_opposites(lookup.premise, lookup.hypothesis)

    def _is_narrower(self, lookup: Lookup) -> bool:
        back = self._link(reverse_of(lookup))
        if back is None or back.link not in ONE_WAY_LINKS or back.weight < SURE:
            return False
        forward = self._link(lookup)
        return forward is None or forward.weight < back.weight / 2

    def _is_rare_wording(self, lookup: Lookup) -> bool:
        """Whether a near premise can be another way to say the hypothesis. "Buy from" does not say "buy"."""
        premise, hypothesis = shape_of(lookup.premise), shape_of(lookup.hypothesis)
        return (
            not lookup.swapped
            and may_stand_in(lookup.hypothesis, lookup.premise, self._wordnet)
            and (premise.preposition == hypothesis.preposition or premise.preposition not in _OTHER_PARTY)
            and self._is_commoner(lookup, _FAR_COMMONER)
        )

    def _is_commoner(self, lookup: Lookup, times: int = 1) -> bool:
        """Whether the hypothesis is. Where no frequencies are known, a node is commoner than none."""
        premise, hypothesis = self._edges.frequency(lookup.premise), self._edges.frequency(lookup.hypothesis)
        if premise == hypothesis == 0:
            return self._edges.has(lookup.hypothesis) and not self._edges.has(lookup.premise)
        return premise * times < hypothesis
