"""Whether one statement entails another, by the links between their claims."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..pipeline.statements.claims import Statement
from ..smoothing.lookup import Lookup
from ..smoothing.opposites import are_opposites
from .links import Link, links_between, obstacle

if TYPE_CHECKING:
    from ..eg import Edge, Graph

METHODS = ("exact", "graph")

_JUST_UNDER = 0.99
_GRAPH_NAMES = {
    "typed": "the graph for these types",
    "other types": "the graphs for other types",
    "untyped": "the untyped graph",
}


@dataclass(frozen=True, slots=True)
class Entailment:
    """The verdict on one pair.

    Attributes:
        score: From 0 to 1. It ranks pairs, and is not a probability.
        entails: Whether the score reaches the method's threshold.
        path: The reasoning, in English, a step a line.
        error: Why the pair was not understood, if it was not.
    """

    score: float
    entails: bool
    method: str
    path: list[str] = field(default_factory=list)
    error: str | None = None


class Judge:
    """Scores pairs of statements by one method. `exact` needs no graph."""

    def __init__(self, method: str, graphs: Sequence["Graph"]) -> None:
        self.method = method
        self._graphs = graphs if method != "exact" else ()
        self.threshold = max((graph.threshold for graph in self._graphs), default=1.0)

    def judge(self, pairs: Sequence[tuple[Statement, Statement]]) -> list[Entailment]:
        links = [
            [list(links_between(premise, claim, hypothesis)) for claim in hypothesis.required]
            for premise, hypothesis in pairs
        ]
        edges = self._edges(
            {lookup for pair in links for ways in pair for link in ways for lookup in link.lookups}
        )
        return [self._verdict(*pair, ways, edges) for pair, ways in zip(pairs, links, strict=True)]

    def _edges(self, lookups: set[Lookup]) -> dict[Lookup, "Edge"]:
        wanted = [lookup for lookup in lookups if not lookup.is_identity]
        best: dict[Lookup, Edge] = {}
        for graph in self._graphs:
            for lookup, edge in zip(wanted, graph.score_many(wanted), strict=True):
                if edge.score > (best[lookup].score if lookup in best else 0):
                    best[lookup] = edge
        return best

    def _verdict(
        self,
        premise: Statement,
        hypothesis: Statement,
        links: list[list[Link]],
        edges: dict[Lookup, "Edge"],
    ) -> Entailment:
        """A hypothesis follows no better than the weakest of its claims."""
        score, path = 1.0, []
        for claim, ways in zip(hypothesis.required, links, strict=True):
            scored = [self._follow(link, edges) for link in ways]
            best, steps = max(scored, key=lambda way: way[0]) if scored else (0.0, [obstacle(premise, claim)])
            score = min(score, best)
            path += steps
        return Entailment(score, score >= self.threshold, self.method, path)

    def _follow(self, link: Link, edges: dict[Lookup, "Edge"]) -> tuple[float, list[str]]:
        premise, hypothesis = f'"{link.premise}"', f'"{link.hypothesis}"'
        found = [edges[lookup] for lookup in link.lookups if lookup in edges]
        if any(lookup.is_identity for lookup in link.lookups):
            score, steps = 1.0, [f"{premise} and {hypothesis} have the same predicate"]
        elif found and not link.lookups[0].swapped and are_opposites(*link.lookups[0][:2]):
            return 0.0, [f"{premise} and {hypothesis} are opposites"]
        elif found:
            score, via = max(found)
            strength = "entails" if score >= self.threshold else "is too weakly linked to"
            steps = [
                f"{premise} {strength} {hypothesis} ({score:.2f} in {_GRAPH_NAMES.get(via, 'the graph')})"
            ]
            if link.premise.negated:
                affirmed = [claim._replace(negated=False) for claim in (link.hypothesis, link.premise)]
                steps.append('The edge runs from "{}" to "{}", and negation turns it round'.format(*affirmed))
        else:
            lack = "The graph has no edge from {} to {}" if self._graphs else "{} and {} are different claims"
            return 0.0, [lack.format(premise, hypothesis)]
        if link.doubt is None:
            return score, steps
        # A near miss ranks above unrelated pairs, but never counts as an entailment.
        return (score * self.threshold * _JUST_UNDER if self._graphs else 0.0), [*steps, link.doubt]
