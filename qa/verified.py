"""The method `verified`: the links between two statements, and an NLI model's reading of their sentences."""

import re
from collections.abc import Sequence

import numpy as np

from ..pipeline.statements.claims import Claim, Statement
from ..smoothing.calibration import chance
from ..smoothing.lookup import Lookup
from ..smoothing.verification import Assessment, Case, Verification
from ..smoothing.wordnet import rewordings
from .inference import Entailment, Judge, Signals
from .links import ONLY_FOR_NOW, Link
from .reader import ReadPair

METHOD = "verified"

MOST_VERIFIED = 300
"""Of the candidates for one list of consequences or premises."""

_SMALLEST_ROUND = 8

_WORTH_VERIFYING = 0.1
"""The score of `smoothed` under which a fact is too far from a question to be shown to the verifier."""

_SURE, _NEAR = 0.95, 0.05

_NAMES = ("Kim", "Ardo")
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
        assessments = self._checked(pairs, cases, self.verification.assess(cases))
        return [
            self._verdict(found, path)
            if case.lookup or found.probability
            else Entailment(0.0, False, METHOD, error=_TOO_LONG)
            for case, path, found in zip(cases, paths, assessments, strict=True)
        ]

    def _checked(
        self, pairs: Sequence[ReadPair], cases: list[Case], assessments: list[Assessment]
    ) -> list[Assessment]:
        """The verifier may overrule a yes that was given without it.

        Claims leave out much of what a sentence says: "used to", "reportedly", which date goes with what.
        """
        unasked = [
            place
            for place, found in enumerate(assessments)
            if found.forward is None and self.threshold <= found.probability < 1
            if not _is_restated(pairs[place])
        ]
        checked, texts = list(assessments), [Case(cases[place].sentences) for place in unasked]
        for place, found in zip(unasked, self.verification.assess(texts), strict=True):
            is_overruled = found.forward is not None and found.forward < 0.5
            checked[place] = found if is_overruled else found._replace(probability=checked[place].probability)
        return checked

    def cases(self, pairs: Sequence[ReadPair]) -> tuple[list[Case], list[list[str]]]:
        """Each valid pair's case, and the reasoning so far."""
        statements = {
            place: (pair.premise, pair.hypothesis)
            for place, pair in enumerate(pairs)
            if isinstance(pair.premise, Statement) and isinstance(pair.hypothesis, Statement)
        }
        found = dict(zip(statements, self._smoothed.signals(list(statements.values())), strict=True))
        signals = [found.get(place) or Signals(0.0, [_NO_RELATION]) for place in range(len(pairs))]
        cases = [
            self._case(pair.texts or ("", ""), own, _are_bare(pair))
            for pair, own in zip(pairs, signals, strict=True)
        ]
        return cases, [own.path for own in signals]

    def judge(
        self, pairs: Sequence[tuple[Statement, Statement]], enough: int | None = None, least: float = 0.0
    ) -> list[Entailment]:
        """Statements of one claim a side. A near miss, or a pair with no link, is never enough.

        Args:
            enough: The pairs that `smoothed` likes best go first. Once so many have passed, the rest get 0.
            least: So does a pair whose smoothed score is under this.
        """
        signals = self._smoothed.signals(pairs)
        cases = {
            place: self._case(_written(premise.claims[0], hypothesis.claims[0]), own, are_bare=True)
            for place, ((premise, hypothesis), own) in enumerate(zip(pairs, signals, strict=True))
            if 0 < own.score < 1 and own.score >= least and not own.doubted
        }
        found = self._until(sorted(dict.fromkeys(cases.values()), key=lambda case: -case.score), enough)
        return [
            self._verdict((place in cases and found.get(cases[place])) or _settled(own), own.path)
            for place, own in enumerate(signals)
        ]

    def _until(self, cases: list[Case], enough: int | None) -> dict[Case, Assessment]:
        found: dict[Case, Assessment] = {}
        wanted, budget = enough or len(cases), MOST_VERIFIED
        while wanted > 0 and (batch := cases[len(found) : len(found) + max(wanted, _SMALLEST_ROUND)]):
            assessed = self.verification.assess(batch, budget)
            found.update(zip(batch, assessed, strict=True))
            budget -= sum(each.forward is not None for each in assessed)
            wanted -= sum(each.probability >= self.threshold for each in assessed)
        return found

    def judge_facts(self, pairs: Sequence[tuple[Statement, Statement]], most: int) -> list[Entailment]:
        """As `judge`, within a budget of cases. Where there are more, facts in one wording share a case."""
        signals = self._smoothed.signals(pairs)
        unsure = [place for place, own in enumerate(signals) if _WORTH_VERIFYING <= own.score < 1]
        unsure = [place for place in unsure if not signals[place].doubted]
        unsure.sort(key=lambda place: -signals[place].score)
        is_many = len({(pairs[place][0].claims[0], pairs[place][1].claims[0]) for place in unsure}) > most
        cases: dict[object, Case] = {}
        kinds: dict[int, object] = {}
        for place in unsure:
            premise, hypothesis = (side.claims[0] for side in pairs[place])
            kinds[place] = _wording(premise, signals[place]) if is_many else (premise, hypothesis)
            if kinds[place] not in cases and len(cases) < most:
                written = _written(*_in_short(premise, hypothesis) if is_many else (premise, hypothesis))
                cases[kinds[place]] = self._case(written, signals[place], are_bare=True)
        assessed = self.verification.assess([*cases.values()], least=self.threshold - _NEAR)
        found = dict(zip(cases, map(self._with_benefit_of_doubt, cases.values(), assessed), strict=True))
        return [
            self._verdict(found.get(kinds.get(place)) or _settled(own), own.path)
            for place, own in enumerate(signals)
        ]

    def _with_benefit_of_doubt(self, case: Case, found: Assessment) -> Assessment:
        """A near miss passes if the verifier is sure of it, and less so of its reverse.

        The graph knows little of "snap up", and an answer is checked against its whole sentence besides.
        "Be the founder of" and "found" hold both ways, so there the reverse does not matter.
        """
        backward = 0 if case.lookup and _share_a_root(case.lookup) else found.backward or 0
        is_sure = found.forward is not None and found.forward >= max(_SURE, backward)
        is_near = self.threshold - _NEAR <= found.probability < self.threshold
        return found._replace(probability=self.threshold) if is_sure and is_near else found

    def unaided(self, pairs: Sequence[tuple[str, str] | None]) -> list[float]:
        valid = [pair for pair in pairs if pair]
        found = dict(
            zip(valid, np.nan_to_num(chance(self.verification.opinions(valid)[0])).tolist(), strict=True)
        )
        return [found[pair] if pair else 0.0 for pair in pairs]

    def _case(self, sentences: tuple[str, str], signals: Signals, are_bare: bool) -> Case:
        if signals.link and are_bare:
            sentences = _contrapositive(signals.link) or sentences
        if signals.link:
            sentences = _with_names(sentences, signals.link.hypothesis)
        # With no graph, a missing edge says nothing.
        is_informed = signals.lookup and (self._smoothed.smoother.edges.graphs or signals.lookup.is_identity)
        return Case(sentences, signals.lookup if is_informed else None, signals.score, signals.doubted)

    def _verdict(self, found: Assessment, path: list[str]) -> Entailment:
        if found.probability >= self.threshold:
            path = [step.replace(" too weakly linked ", " weakly linked ") for step in path]
        if found.forward is not None:
            reverse = "" if found.backward is None else f", and {found.backward:.0%} the other way round"
            path = [*path, f"The verifier puts the inference at {found.forward:.0%}{reverse}"]
        return Entailment(found.probability, found.probability >= self.threshold, METHOD, path)


def _written(premise: Claim, hypothesis: Claim) -> tuple[str, str]:
    """Tense matters to an NLI model: who "has bought" owns, but who "buys" may not yet.

    A premise in the present keeps its hypothesis there. Otherwise the model would guess at how a state came
    about, and have whoever owns a thing have bought it.
    """
    return premise.sentence(tensed=True), hypothesis.sentence(tensed=premise.past)


def _in_short(premise: Claim, hypothesis: Claim) -> tuple[Claim, Claim]:
    """A case that speaks for many facts has plain names. It is then shorter, and may have been met before."""
    sides = (side for side in (premise.subject, premise.object) if side.named)
    names = {side: side._replace(text=name, plural=False) for side, name in zip(sides, _NAMES, strict=False)}
    first, second = (
        each._replace(
            subject=names.get(each.subject, each.subject), object=names.get(each.object, each.object)
        )
        for each in (premise, hypothesis)
    )
    return (
        (first, second) if names.keys() <= {hypothesis.subject, hypothesis.object} else (premise, hypothesis)
    )


def _share_a_root(lookup: Lookup) -> bool:
    return any(
        each.link in ("agent", "patient")
        and (each.relation, each.swapped) == (lookup.hypothesis, lookup.swapped)
        for each in rewordings(lookup.premise, True)
    )


def _wording(premise: Claim, signals: Signals) -> object:
    """What the verifier's opinion mostly turns on. Who plays Chelsea does not play as one plays a flute."""
    swapped = signals.lookup and signals.lookup.swapped
    return premise.relation, swapped, premise.negated, premise.subject.named, premise.object.named


def _are_bare(pair: ReadPair) -> bool:
    """Whether each side says no more than its one claim, so that the claim may stand for its sentence."""
    sides = pair[:2]
    if not all(
        isinstance(side, Statement) and len(side.required) == 1 and not side.remainder for side in sides
    ):
        return False
    return not ONLY_FOR_NOW.search(pair.texts[0] if pair.texts else "")


def _is_restated(pair: ReadPair) -> bool:
    """Whether the two differ in no more than their voice, letter case or punctuation."""
    premise, hypothesis = pair[:2]
    if not (isinstance(premise, Statement) and isinstance(hypothesis, Statement) and _are_bare(pair)):
        return False
    first, second = (side.required[0].sentence(tensed=True).casefold() for side in (premise, hypothesis))
    return first == second and premise.words == hypothesis.words


def _contrapositive(link: Link) -> tuple[str, str] | None:
    """NLI models reason the wrong way round under "not", so two denials are put as what they deny."""
    claims = (link.hypothesis, link.premise)
    first, second = (claim._replace(negated=False) for claim in claims)
    # In "no bank bought it", the denial is part of an argument, and so cannot be taken out.
    is_plain = all(claim.negated and claim.stance == "fact" and not claim.qualifiers for claim in claims)
    is_changed = str(first) != str(link.hypothesis) and str(second) != str(link.premise)
    # Where the two deny the same thing, any difference lies in the rest of their sentences.
    is_useful = str(first) != str(second) and not link.doubt
    return _written(first, second) if is_plain and is_changed and is_useful else None


def _with_names(sentences: tuple[str, str], claim: Claim) -> tuple[str, str]:
    """NLI models judge "Kim beat Ardo" better than "X beat Y"."""
    premise, hypothesis = sentences
    for argument, name in zip((claim.subject, claim.object), _NAMES, strict=True):
        if re.fullmatch("[XYZ]", argument.text):
            premise, hypothesis = (
                re.sub(rf"\b{argument.text}\b", name, text) for text in (premise, hypothesis)
            )
    return premise, hypothesis


def _settled(signals: Signals) -> Assessment:
    """A fact in the question's own words comes before any that needs an inference."""
    return Assessment(float(signals.score == 1))
