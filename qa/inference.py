"""Whether one statement entails another, by the links between their claims."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ..eg.predicate import NEGATION
from ..pipeline.statements.claims import Claim, Statement
from ..smoothing.languages import ENGLISH, Language
from ..smoothing.lookup import Lookup
from ..smoothing.paths import edge_step
from ..smoothing.routes import Route
from ..smoothing.settings import THRESHOLD, SmoothingSettings
from ..smoothing.smoother import Smoother
from ..smoothing.weighing import Routes
from .display import Result
from .links import Link, links_between, obstacle, types_of
from .negated_nodes import negated_ends, negated_links, with_node

if TYPE_CHECKING:
    from ..eg import Graph

METHODS = ("exact", "graph", "smoothed", "verified")

_JUST_UNDER = 0.99
_WORTH_SAYING = 0.4
"""The nearness from which a path mentions it."""


@dataclass(frozen=True, slots=True)
class Entailment(Result):
    """The verdict on one pair.

    Attributes:
        score: From 0 to 1. It ranks pairs, and is a probability only for `verified`.
        entails: Whether the score reaches the method's threshold.
        path: The reasoning, in English, a step a line.
        error: Why the pair was not understood, if it was not.
    """

    score: float
    entails: bool
    method: str
    path: list[str] = field(default_factory=list)
    error: str | None = None


class Signals(NamedTuple):
    """What is known of a pair without an NLI model. It concerns the hypothesis's weakest claim.

    Attributes:
        score: The method's own.
        path: The reasoning for all of the claims.
        lookup: The two relations and their order, which negation turns round. None if no claim of the
            premise has the arguments and the polarity of this one.
        link: The two claims. Its `doubt` lowers the score.
    """

    score: float
    path: list[str]
    lookup: Lookup | None = None
    link: Link | None = None

    @property
    def doubted(self) -> bool:
        return bool(self.link and self.link.doubt)


class _Way(NamedTuple):
    score: float
    link: Link
    lookup: Lookup
    routes: Routes


class Judge:
    """Scores pairs of statements by one method. `exact` needs no graph."""

    def __init__(
        self,
        method: str,
        graphs: Sequence["Graph"],
        smoothing: SmoothingSettings | None = None,
        language: Language = ENGLISH,
    ) -> None:
        self.method, self.language = method, language
        self.smoother = _smoother_for(language)(graphs if method != "exact" else (), smoothing)
        self._edges = self.smoother.edges
        self._smooths = method not in ("exact", "graph")
        self.threshold = THRESHOLD if self._smooths else self._edges.threshold

    def judge(self, pairs: Sequence[tuple[Statement, Statement]]) -> list[Entailment]:
        return [
            Entailment(signals.score, signals.score >= self.threshold, self.method, signals.path)
            for signals in self.signals(pairs)
        ]

    def signals(self, pairs: Sequence[tuple[Statement, Statement]]) -> list[Signals]:
        links = [
            [self._links(premise, claim, hypothesis) for claim in hypothesis.required]
            for premise, hypothesis in pairs
        ]
        asked = (lookup for pair in links for ways in pair for link in ways for lookup in link.lookups)
        lookups = list(dict.fromkeys(asked))
        found = self.smoother.routes(lookups) if self._smooths else self._direct(lookups)
        routes = dict(zip(lookups, found, strict=True))
        results = []
        for (premise, hypothesis), own in zip(pairs, links, strict=True):
            claims = [
                self._of_claim(premise, claim, ways, routes)
                for claim, ways in zip(hypothesis.required, own, strict=True)
            ]
            # A hypothesis follows no better than the weakest of its claims.
            weakest = min(claims, key=lambda signals: signals.score)
            path = [step for signals in claims for step in signals.path]
            results.append(weakest if len(claims) == 1 else weakest._replace(path=path))
        return results

    def candidates(self, claim: Claim, forward: bool, limit: int) -> list[Claim]:
        """Claims that may follow from this one, or from which it may follow. They have yet to be judged."""
        lookup = Lookup(claim.relation, claim.relation, types_of(claim), False)
        # Negation turns each edge round.
        ends = self.smoother.ends(lookup, forward != claim.negated, limit, self._smooths)
        others = [with_node(claim, relation, swapped) for relation, swapped in ends]
        return list(dict.fromkeys([*others, *negated_ends(claim, self._edges, forward, limit)]))

    def _links(self, premise: Statement, claim: Claim, hypothesis: Statement) -> list[Link]:
        negated = negated_links(premise, claim, hypothesis, self._edges)
        return _needed([*links_between(premise, claim, hypothesis), *negated])

    def _direct(self, lookups: list[Lookup]) -> list[Routes]:
        """The graph's scores as they are."""
        routes = []
        for lookup, route in zip(lookups, self.smoother.direct(lookups), strict=True):
            if route is None or route.edge is None:
                routes.append(Routes(float(lookup.is_identity)))
            else:
                opposite = self.smoother.scales.are_opposites(lookup)
                routes.append(Routes(0.0 if opposite else route.edge.score, route, opposite=opposite))
        return routes

    def _of_claim(
        self, premise: Statement, claim: Claim, links: list[Link], routes: dict[Lookup, Routes]
    ) -> Signals:
        # A near miss ranks above unrelated pairs, but never counts as an entailment.
        doubted = self.threshold * _JUST_UNDER if self._edges.graphs else 0.0
        ways = [
            _Way(routes[lookup].score * (doubted if link.doubt else 1), link, lookup, routes[lookup])
            for link in links
            # If the relations as they stand are opposites, it is no use that their verbs alone are not.
            for lookup in (link.lookups[:1] if routes[link.lookups[0]].opposite else link.lookups)
        ]
        if not ways:
            return Signals(0.0, [obstacle(premise, claim)])
        best = max(ways, key=lambda way: (way.score, way.lookup.is_identity))
        return Signals(best.score, self._path(best), best.lookup, best.link)

    def _path(self, way: _Way) -> list[str]:
        _, link, lookup, routes = way
        premise, hypothesis = f'"{link.premise}"', f'"{link.hypothesis}"'
        if routes.opposite:
            return [f"{premise} and {hypothesis} are opposites"]
        if lookup.is_identity and premise == hypothesis:
            steps = [f"Both come down to {premise}"]
        elif lookup.is_identity:
            steps = [f"{premise} and {hypothesis} have the same predicate"]
        elif routes.reasons:
            verdict = "entails" if routes.score >= self.threshold else "is too weakly linked to"
            own = routes.direct.steps if routes.direct and routes.direct.strength >= 1 else []
            steps = [f"{premise} {verdict} {hypothesis}, by these steps:", *own, *routes.reasons]
        elif route := routes.best:
            steps = _route_steps(premise, hypothesis, route, routes.score >= self.threshold)
            if route.strength < 1 and routes.score >= self.threshold:
                steps.append("That is enough, as the two are near in meaning and the premise is far rarer")
        elif self._edges.graphs:
            steps = [f"The graph has no edge from {premise} to {hypothesis}"]
        else:
            steps = [f"{premise} and {hypothesis} are different claims"]
        is_turned = link.premise.negated and not lookup.premise.startswith(NEGATION)
        if is_turned and (routes.reasons or routes.best) and not lookup.is_identity:
            affirmed = [claim._replace(negated=False) for claim in (link.hypothesis, link.premise)]
            steps.append('The edge runs from "{}" to "{}", and negation turns it round'.format(*affirmed))
        if routes.narrower:
            steps.append("But in WordNet, the inference runs the other way")
        elif routes.score < self.threshold and (routes.nearness or 0) >= _WORTH_SAYING:
            steps.append(f"The two are near in meaning ({routes.nearness:.2f}), which shows no direction")
        return [*steps, link.doubt] if link.doubt and routes.score else steps


def _smoother_for(language: Language) -> type[Smoother]:
    if language is ENGLISH:
        return Smoother
    from ..smoothing.bridge import BridgedSmoother

    return BridgedSmoother


def _needed(links: list[Link]) -> list[Link]:
    """Where the premise says the very claim, nothing else need be looked up."""
    for link in links:
        if link.doubt is None and (same := [lookup for lookup in link.lookups if lookup.is_identity]):
            return [link._replace(lookups=same)]
    return [link for link in links if link.lookups]


def _route_steps(premise: str, hypothesis: str, route: Route, is_enough: bool) -> list[str]:
    # A strong route may have been overruled, and a later step then says by what.
    linked = "linked" if route.strength >= 1 else "too weakly linked"
    if route.edge and not (route.premise or route.hypothesis):
        return [edge_step(premise, hypothesis, route.edge, route.lookup, is_enough, linked)]
    verdict = "entails" if is_enough else f"is {linked} to"
    return [f"{premise} {verdict} {hypothesis}, by these steps:", *route.steps]
