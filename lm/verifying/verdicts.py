"""Marks each claim of a text as supported, contradicted or unseen."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from ...common import QueryError
from ...pipeline.progress import OnProgress, Progress
from ...qa import Belief, Evidence, Reasoner
from ...qa.query_language import wrong_language
from ..satisfiable import require_satisfiable
from .splitting import SplitClaim, split_claims

Verdict = Literal["supported", "contradicted", "unseen"]

_OUTWEIGHS_DENIALS = 0.9
_NEGATION = re.compile(r"\b(is|are|was|were|do|does|did|has|have|had)(?: not|n['’]t)\b| never\b")
# "Some firms did not sell" and "some firms sold" can both be true.
_INDEFINITE = re.compile(
    r"(?i)^an? |\b(?:some\w*|many|most|several|few|other\w*|another|one|two|half|only|just|yet|until|again)\b"
)


@dataclass(frozen=True, slots=True)
class CheckedClaim:
    """
    Attributes:
        evidence: The sentences of the corpus that give the verdict.
        sentence: The sentence of the checked text that makes the claim.
        probability: That the claim is true, if the corpus tells.
        otherwise: Where the corpus disputes the claim, the sentences for the other verdict.
        path: The inference, a step a line.
        error: Why the claim could not be looked up, if it could not. It is then `unseen`.
    """

    claim: str
    verdict: Verdict
    evidence: list[Evidence]
    sentence: str
    method: str
    probability: float | None = None
    otherwise: list[Evidence] = field(default_factory=list)
    path: list[str] = field(default_factory=list)
    error: str | None = None


def verify(text: str, reasoner: Reasoner, *, progress: OnProgress | None = None) -> list[CheckedClaim]:
    """Check each claim of a text against the reasoner's build, by its method and its rules.

    >>> verify("Google owns YouTube.", Reasoner.open("my-build"))[0].verdict  # doctest: +SKIP
    'supported'
    """
    reasoner.facts  # noqa: B018 (says at once if there is no build)
    require_satisfiable(reasoner.rules)
    if isinstance(text, str) and (error := wrong_language(text, reasoner.language, has_build=True)):
        raise error
    claims, checked = split_claims(text, reasoner.parser), []
    for claim in claims:
        if progress:
            progress(Progress("Checking claims", len(checked), len(claims)))
        checked.append(_checked(claim, reasoner))
    return checked


def _checked(claim: SplitClaim, reasoner: Reasoner) -> CheckedClaim:
    try:
        belief = _belief(claim.text, reasoner)
    except QueryError:
        error = "This was not understood as a statement."
        return CheckedClaim(claim.text, "unseen", [], claim.sentence, reasoner.method, error=error)
    if belief.probability is None:
        return CheckedClaim(claim.text, "unseen", [], claim.sentence, belief.method)
    holds = belief.status == "seen" or (
        belief.status == "disputed" and belief.probability >= _OUTWEIGHS_DENIALS
    )
    evidence, otherwise = (belief.evidence, belief.against) if holds else (belief.against, belief.evidence)
    return CheckedClaim(
        claim.text,
        "supported" if holds else "contradicted",
        evidence,
        claim.sentence,
        belief.method,
        belief.probability,
        otherwise,
        belief.path,
    )


def _belief(claim: str, reasoner: Reasoner) -> Belief:
    """A whole sentence is searched for what it states, so a denial is also looked up without its "not"."""
    belief = reasoner.lookup(claim)
    affirmed, negations = _NEGATION.subn(r"\1", claim)
    if belief.status != "unseen" or negations != 1 or _INDEFINITE.search(claim):
        return belief
    opposite = reasoner.lookup(affirmed)
    if opposite.status != "seen" or opposite.probability is None:
        return belief
    return replace(
        opposite,
        status="denied",
        probability=1 - opposite.probability,
        evidence=[],
        against=opposite.evidence,
    )
