"""What follows from a claim, and what it follows from."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..pipeline.statements.claims import Claim, Statement
from .inference import Entailment, Judge
from .neighbourhood import Neighbourhood, Related

if TYPE_CHECKING:
    from ..eg import Graph
    from .verified import VerifiedJudge

_SHARED_SHOWN = 3


class Relatives:
    """`plain` proposes the candidates. It also judges them, unless there is a `verified`."""

    def __init__(self, graphs: Sequence["Graph"], plain: Judge, verified: "VerifiedJudge | None") -> None:
        self._graphs, self._plain, self._verified = graphs, plain, verified

    def of(self, claim: Claim, forward: bool, limit: int, least: float = 0.0) -> list[Related]:
        """Best first. A verifier is not asked about a candidate whose smoothed score is under `least`."""
        return list(self._best(claim, forward, limit, least).values())

    def around(self, claim: Claim, limit: int) -> Neighbourhood:
        above, below = (self._best(claim, forward, 2 * limit) for forward in (True, False))
        # Each is also tried the other way, or a synonym that missed one list would pass for a one-way edge.
        ups = above | self._judged(claim, True, [other for other in below if other not in above])
        downs = below | self._judged(claim, False, [other for other in above if other not in below])
        method = (self._verified or self._plain).method
        return Neighbourhood.of(str(claim), method, [*ups.values()], [*downs.values()], limit)

    def _best(self, claim: Claim, forward: bool, limit: int, least: float = 0.0) -> dict[Claim, Related]:
        judged = self._judged(claim, forward, self._plain.candidates(claim, forward, limit), limit, least)
        return dict(sorted(judged.items(), key=lambda item: -item[1].score)[:limit])

    def _judged(
        self, claim: Claim, forward: bool, others: list[Claim], enough: int | None = None, least: float = 0.0
    ) -> dict[Claim, Related]:
        ends = [(claim, other) if forward else (other, claim) for other in others]
        pairs = [(Statement([premise]), Statement([hypothesis])) for premise, hypothesis in ends]
        results = self._verified.judge(pairs, enough, least) if self._verified else self._plain.judge(pairs)
        return {
            other: self._related(other, result, *pair)
            for other, result, pair in zip(others, results, ends, strict=True)
            if result.score
        }

    def _related(self, other: Claim, result: Entailment, premise: Claim, hypothesis: Claim) -> Related:
        edge = (premise.relation, hypothesis.relation, premise.subject != hypothesis.subject)
        found = (pair for graph in self._graphs for pair in graph.shared_arguments(*edge, _SHARED_SHOWN))
        shared = list(dict.fromkeys(found))[:_SHARED_SHOWN]
        return Related(str(other), result.score, result.entails, result.method, other.relation, shared)
