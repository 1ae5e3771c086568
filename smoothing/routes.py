"""Routes from a premise to a hypothesis through predicates that stand in for them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .edges import Edges, FoundEdge
from .lookup import Lookup
from .opposites import are_opposites
from .settings import THRESHOLD


class StandIn(NamedTuple):
    """A relation in another's place. If `swapped`, it takes the arguments in the other order.

    Attributes:
        link: "near", or the link in WordNet.
        weight: From 0 to 1.
    """

    relation: str
    swapped: bool
    link: str
    weight: float


class Route(NamedTuple):
    """At most one step from the premise, at most one edge, and at most one step to the hypothesis.

    Attributes:
        strength: In thresholds: at 1, the route is enough for an entailment.
        edge: None if the premise's stand-in is the hypothesis itself.
        premise, hypothesis: What stands in for each.
    """

    lookup: Lookup
    strength: float
    edge: FoundEdge | None
    premise: StandIn | None = None
    hypothesis: StandIn | None = None

    @property
    def score(self) -> float:
        """From 0 to 1, and `THRESHOLD` at a strength of 1."""
        return self.strength / (self.strength + 1 / THRESHOLD - 1)

    @property
    def steps(self) -> list[str]:
        """The route in English, a step a line."""
        from .paths import steps_of

        return steps_of(self)


Detour = tuple[StandIn | None, StandIn | None]
"""The stand-ins for a premise and a hypothesis. None leaves that side as it is."""


def weight_of(detour: Detour) -> float:
    premise, hypothesis = detour
    return (premise.weight if premise else 1) * (hypothesis.weight if hypothesis else 1)


def edge_lookup(lookup: Lookup, premise: StandIn | None, hypothesis: StandIn | None) -> tuple:
    """The fields of the `Lookup` that is left between the stand-ins."""
    source, target, types, swapped = lookup
    if premise:
        source = premise.relation
        if premise.swapped:
            swapped, types = not swapped, types and types[::-1]
    if hypothesis:
        target, swapped = hypothesis.relation, swapped != hypothesis.swapped
    return source, target, types, swapped


def follow(
    edges: Edges, lookups: Sequence[Lookup], detours: Iterable[Iterable[Detour]], antonyms: bool
) -> list[list[Route]]:
    """For each lookup, those of its detours that an edge completes, weighted by their stand-ins.

    A stand-in that is the other side itself has no edge, and makes no route. Nor does an edge between
    opposites.
    """
    asked = [(place, detour) for place, own in enumerate(detours) for detour in own]
    queries = [edge_lookup(lookups[place], *detour) for place, detour in asked]
    routes: list[list[Route]] = [[] for _ in lookups]
    for (place, (premise, hypothesis)), query, edge in zip(asked, queries, edges.find(queries), strict=True):
        if edge and (query[3] or not are_opposites(query[0], query[1], antonyms)):
            strength = weight_of((premise, hypothesis)) * edge.score / edges.threshold
            routes[place].append(Route(lookups[place], strength, edge, premise, hypothesis))
    return routes


def strongest(routes: Iterable[Route | None]) -> Route | None:
    return max(filter(None, routes), key=lambda route: route.strength, default=None)
