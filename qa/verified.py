"""The method `verified`: the links between two statements, and an NLI model's reading of their sentences."""

from collections.abc import Sequence

import numpy as np

from ..pipeline.statements.claims import Statement
from ..smoothing.calibration import chance
from ..smoothing.verification import Assessment, Case, Verification
from .inference import Entailment, Judge, Signals
from .reader import ReadPair

METHOD = "verified"

MOST_VERIFIED = 300
"""Of the facts for one question, or the candidates for one list. There can be 100,000 about one name."""

_NO_RELATION = "The two texts are judged as they stand, since a relation was not found in both"
_TOO_LONG = "The pair is too long for the verifier, and no relation links it. Give one sentence on each side."


class VerifiedJudge:
    """Fuses the signals of a judge that smooths with the verifier's."""

    method = METHOD

    def __init__(self, smoothed: Judge, verifier: str) -> None:
        self._smoothed = smoothed
        self.verification = Verification(smoothed.smoother, verifier)
        self.threshold = self.verification.calibration.threshold

    def judge_read(self, pairs: Sequence[ReadPair]) -> list[Entailment]:
        """Pairs as a user worded them. Where the rules see no link, the verifier alone may."""
        cases, paths = self.cases(pairs)
        return [
            self._verdict(found, path)
            if case.lookup or found.forward is not None
            else Entailment(0.0, False, METHOD, error=_TOO_LONG)
            for case, path, found in zip(cases, paths, self.verification.assess(cases), strict=True)
        ]

    def cases(self, pairs: Sequence[ReadPair]) -> tuple[list[Case], list[list[str]]]:
        """Each valid pair's case, and the reasoning so far."""
        statements = {
            place: (pair.premise, pair.hypothesis)
            for place, pair in enumerate(pairs)
            if isinstance(pair.premise, Statement) and isinstance(pair.hypothesis, Statement)
        }
        found = dict(zip(statements, self._smoothed.signals(list(statements.values())), strict=True))
        signals = [found.get(place) or Signals(0.0, [_NO_RELATION]) for place in range(len(pairs))]
        cases = [self._case(pair.texts or ("", ""), own) for pair, own in zip(pairs, signals, strict=True)]
        return cases, [own.path for own in signals]

    def judge(self, pairs: Sequence[tuple[Statement, Statement]]) -> list[Entailment]:
        """Facts and candidates, of one claim a side. A near miss, or a pair with no link, is never enough."""
        signals = self._smoothed.signals(pairs)
        cases = {
            place: self._case((f"{premise.claims[0]}.", f"{hypothesis.claims[0]}."), own)
            for place, ((premise, hypothesis), own) in enumerate(zip(pairs, signals, strict=True))
            if own.score and not own.doubt
        }
        distinct = list(dict.fromkeys(cases.values()))
        found = dict(zip(distinct, self.verification.assess(distinct, MOST_VERIFIED), strict=True))
        return [
            self._verdict(found[cases[place]] if place in cases else Assessment(0.0), own.path)
            for place, own in enumerate(signals)
        ]

    def unaided(self, pairs: Sequence[tuple[str, str] | None]) -> list[float]:
        valid = [pair for pair in pairs if pair]
        found = dict(
            zip(valid, np.nan_to_num(chance(self.verification.opinions(valid)[0])).tolist(), strict=True)
        )
        return [found[pair] if pair else 0.0 for pair in pairs]

    def _case(self, sentences: tuple[str, str], signals: Signals) -> Case:
        # With no graph, a missing edge says nothing.
        is_informed = signals.lookup and (self._smoothed.smoother.edges.graphs or signals.lookup.is_identity)
        return Case(sentences, signals.lookup if is_informed else None, signals.score, bool(signals.doubt))

    def _verdict(self, found: Assessment, path: list[str]) -> Entailment:
        if found.forward is not None:
            reverse = "" if found.backward is None else f", and {found.backward:.0%} the other way round"
            path = [*path, f"The verifier puts the inference at {found.forward:.0%}{reverse}"]
        return Entailment(found.probability, found.probability >= self.threshold, METHOD, path)
