"""How a claim may follow from a premise, by their arguments, polarity and modality."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ..eg import Slot, relation_name, slots_of
from ..pipeline.rules.english import HEDGES, MODALS, UNREAL_ADJECTIVES
from ..pipeline.statements.claims import (
    NOT_NARROWING,
    Argument,
    Claim,
    Statement,
    content_words,
    unsaid,
    words_of_relation,
)
from ..smoothing.languages import has_han
from ..smoothing.lookup import Lookup
from .simpler import simpler_claims

_UPWARD_STANCES = ("fact", "future", "possible", "intended")
"""What holds of a relation under these also holds of a more general one. Under "if" it does not."""
_STANCES = {
    "fact": "a fact",
    "future": "a prediction",
    "possible": "a possibility",
    "intended": "an aim or a duty",
    "conditional": "a supposition",
    "question": "a question",
    "claimed": "a claim",
}
_DEGREES = (frozenset(HEDGES) - {"possibly", "perhaps", "maybe"}) | {"must", "should"}
"""Each of these says more than its stance does: what may happen need not be probable."""
_ALTERING = content_words(" ".join(word for word in NOT_NARROWING if UNREAL_ADJECTIVES.get(word) != "future"))
"""These cannot be left out: "bought a fake gun in Oslo", "has little interest in Oslo"."""
_INDEFINITE = re.compile(r"(?i:an?|one) [a-z]")
_UNMAKING = _ALTERING - content_words("few fewer little less")
ONLY_FOR_NOW = re.compile(r"\b(longer|yet|stop|ceas|quit)|不再|尚未|还没|仍未|暂未|停止")
"""Such a denial says nothing against what once was."""
_TIME_LIMITS = content_words("before after since until again twice")


class Link(NamedTuple):
    """A way in which one claim may follow from another. `doubt` names what the premise leaves open."""

    premise: Claim
    hypothesis: Claim
    lookups: list[Lookup]
    doubt: str | None


def links_between(premise: Statement, claim: Claim, hypothesis: Statement) -> Iterator[Link]:
    """For each claim of the premise, the link as it is worded comes before those of simpler wordings."""
    for given in premise.claims:
        if given.negated != claim.negated or not _stance_may_follow(given, claim):
            continue
        is_upward = claim.stance in _UPWARD_STANCES or not _governors(claim)
        # Under negation the inference runs from the general to the specific.
        for swapped in _alignments(claim, given) if claim.negated else _alignments(given, claim):
            for source, target in _wordings(given, claim) if is_upward else [(given, claim)]:
                lookups = _lookups(*((target, source) if claim.negated else (source, target)), swapped)
                if not is_upward:
                    lookups = [lookup for lookup in lookups if lookup.is_identity]
                yield Link(source, target, lookups, _doubt(premise, source, hypothesis, target))


def _wordings(given: Claim, claim: Claim) -> Iterable[tuple[Claim, Claim]]:
    if given.relation == claim.relation:
        return [(given, claim)]
    return product([given, *simpler_claims(given)], [claim, *simpler_claims(claim)])


def types_of(claim: Claim) -> tuple[str, str] | None:
    """None unless both are known."""
    first, second = claim.subject.type, claim.object.type
    return (first, second) if first and second else None


def _lookups(specific: Claim, general: Claim, swapped: bool) -> list[Lookup]:
    return [
        Lookup(source, target, types_of(specific), swapped)
        for source, target in _relation_pairs(specific.relation, general.relation)
    ]


def _stance_may_follow(given: Claim, claim: Claim) -> bool:
    """A difference of modal verb or hedge is a near miss. A plan or a rumour is another statement."""
    return _governors(given) == _governors(claim)


def _governors(claim: Claim) -> list[str]:
    return [word for word in claim.modifiers if word not in MODALS and word not in HEDGES]


def _alignments(specific: Claim, general: Claim) -> Iterator[bool]:
    """For each order in which the arguments agree, whether it is the swapped one."""
    if _agree(specific.subject, general.subject) and _agree(specific.object, general.object):
        yield False
    if _agree(specific.subject, general.object) and _agree(specific.object, general.subject):
        yield True


def _agree(specific: Argument, general: Argument) -> bool:
    # "Lind" and "Ada Lind" are one person, whichever side has the longer name.
    is_short_name = specific.named and general.named and general.type == "person"
    return specific.falls_under(general) or (is_short_name and general.falls_under(specific))


def _relation_pairs(premise: str, hypothesis: str) -> Iterator[tuple[str, str]]:
    """The pair itself and, for "export tea to" and "sell tea to", their verbs alone."""
    yield premise, hypothesis
    (premise_verb, premise_rest), (hypothesis_verb, hypothesis_rest) = map(_split, (premise, hypothesis))
    if len(premise_rest) == 2 and premise_rest == hypothesis_rest:
        if premise_verb.role == hypothesis_verb.role == "1" and "__" not in premise + hypothesis:
            yield _transitive(premise_verb), _transitive(hypothesis_verb)


def _transitive(verb: Slot) -> str:
    return relation_name(verb, Slot(verb.words, "2"))


@lru_cache(maxsize=1 << 16)
def _split(relation: str) -> tuple[Slot, tuple[str, ...]]:
    first, second = slots_of(relation)
    return first, second.words[len(first.words) :]


def _doubt(premise: Statement, given: Claim, hypothesis: Statement, claim: Claim) -> str | None:
    is_weaker = claim.stance == "possible" and given.stance in ("fact", "future") and not claim.negated
    if given.stance != claim.stance and not is_weaker:
        return f"But the premise states {_STANCES[given.stance]}, and the hypothesis {_STANCES[claim.stance]}"
    claimed = hypothesis.remainder | (frozenset() if claim.negated else claim.qualifiers)
    degrees = _DEGREES.intersection(claim.modifiers) - {*given.modifiers}
    if unsupported := {*unsaid(claimed, premise.words), *degrees}:
        return f"But the premise says nothing of: {', '.join(sorted(unsupported))}"
    # What is far larger is larger, but what is far from Oslo is not from Oslo.
    altering = _ALTERING | {"far"} if given.relation.endswith(".from.2)") else _ALTERING
    if added := (given.qualifiers & altering) - hypothesis.words:
        return f"But the premise adds: {', '.join(sorted(added))}"
    # The news calls one person both "mayor" and "former mayor", so the graph joins the two.
    if changed := (words_of_relation(given.relation) ^ words_of_relation(claim.relation)) & _UNMAKING:
        return f"But only one side says: {', '.join(sorted(changed))}"
    limits = given.qualifiers | _circumstances(premise, given) if claim.negated else ()
    if narrower := unsaid(limits, hypothesis.words):
        return f"But the premise denies this only for: {', '.join(narrower)}"
    # That a student did not pass leaves the others out, whereas who did not buy a car bought none.
    texts = [side.text.casefold() for side in (claim.subject, claim.object)]
    if claim.negated and _INDEFINITE.match(given.subject.text) and given.subject.text.casefold() not in texts:
        return f"But the premise denies this only for: {given.subject.text}"
    for side in (given.subject, given.object) if claim.negated else ():
        others = [(other.part, other.words) for other in (claim.subject, claim.object)]
        if side.part and (side.part, side.words) not in others:
            return f"But the premise denies this only for: {side.text}"
    return None


def _circumstances(premise: Statement, given: Claim) -> frozenset[str]:
    """The verb's other phrases and times. Who did not fly from Oslo to Rome may yet have flown to Rome."""
    verb, sides = slots_of(given.relation)[0].words, (given.subject, given.object)
    phrases = [
        other.object.text
        for other in premise.required
        if other.negated and other.subject in sides and other.object not in sides
        if other.relation != given.relation and slots_of(other.relation)[0].words == verb
    ]
    if has_han(given.relation):
        return frozenset(phrases) | premise.remainder
    return content_words(" ".join(phrases)) | (premise.remainder & _TIME_LIMITS)


def obstacle(premise: Statement, claim: Claim) -> str:
    """Why no claim of the premise bears on this one."""
    for given in premise.claims:
        if any(True for pair in ((given, claim), (claim, given)) for _ in _alignments(*pair)):
            if given.negated != claim.negated:
                return f'Of "{given}" and "{claim}", only one is negated'
            if not _stance_may_follow(given, claim):
                return f'"{given}" and "{claim}" differ in whether they are stated as facts'
    return f'The premise does not relate "{claim.subject.text}" to "{claim.object.text}"'
