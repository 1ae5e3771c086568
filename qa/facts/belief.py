"""How likely a statement is, given the reports for and against it."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...eg import Triple
from ...eg.copies import ends_of
from ...pipeline.rules.english import PRONOUNS

CONFIDENCE_FILE = Path(__file__).parent / "data" / "confidence.json"
"""The share of each rule's triples that follow from their sentence, by `tools/fit_confidence.py`."""
USUAL = "usual"
_HEARSAY = 0.9
"""What a claim is worth that the article only reports. More reports show only that it was made."""
_BY_A_PRONOUN = 0.85
"""What a fact is worth if the rules had to say whom a pronoun means."""
_SAME_OUTLET = 0.5
"""What a report adds if its outlet has made another."""


class Report(NamedTuple):
    """
    Attributes:
        confidence: The chance that what was read from the sentence is so.
        inference: The chance that the statement follows from that.
    """

    sentence: str
    article: str
    source: str | None
    confidence: float
    inference: float = 1.0


def confidence_of(fact: Triple | None) -> float:
    """Without a triple, the statement was read from the sentence as a whole."""
    shares = _confidences()
    if fact is None:
        return shares[USUAL]
    has_pronoun = fact.subject_text.lower() in PRONOUNS or fact.object_text.lower() in PRONOUNS
    return shares.get(fact.rule, shares[USUAL]) * (_BY_A_PRONOUN if has_pronoun else 1)


def trust_in(speaker: str | None) -> float:
    return _HEARSAY if speaker else 1.0


@cache
def _confidences() -> dict[str, float]:
    return json.loads(CONFIDENCE_FILE.read_bytes())


def probability_of(facts: Sequence[Triple]) -> float:
    """For triples that all state one thing."""
    return chance_from(
        Report(fact.sentence, fact.article, fact.source, confidence_of(fact), trust_in(fact.speaker))
        for fact in facts
    )


def chance_from(reports: Iterable[Report]) -> float:
    """The expected strength of the best inference among the reports that are true.

    Reports may be wrong independently, but an inference does not grow sounder by being repeated.
    """
    chance, all_wrong, outlets = 0.0, 1.0, set[str | None]()
    for report in independent(reports):
        confidence = report.confidence * (_SAME_OUTLET if report.source and report.source in outlets else 1)
        chance += all_wrong * confidence * report.inference
        all_wrong *= 1 - confidence
        outlets.add(report.source)
    # Rounding can carry a long sum past 1.
    return min(chance, 1.0)


def independent(reports: Iterable[Report]) -> list[Report]:
    """The strongest report of each article, and of each set of copies, strongest first."""
    kept, seen = [], set[object]()
    for report in sorted(reports, key=lambda report: (-report.inference, -report.confidence, report.article)):
        marks = {report.article, *(enumerate(ends_of(report.sentence)) if report.sentence else ())}
        if seen.isdisjoint(marks):
            kept.append(report)
        seen |= marks
    return kept


def in_spite_of(chance: float, denial: float) -> float:
    """Both sides cannot be right, so that case is ruled out and the others share its probability."""
    both = chance * denial
    return (chance - both) / (1 - both) if both < 1 else 0.5
