"""What the stored triples say for and against one claim."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ...eg import Triple, slots_of
from ...pipeline.statements.claims import Argument, Claim, Statement
from ..facts.names import is_meant
from ..facts.store import Facts, FactSet, is_told_as_past, statement_of_fact
from ..inference import Entailment, Judge
from ..mutual import MUTUAL_VERBS
from ..questions.question import ANYTHING
from ..support import Support
from .shortlist import shortlist

if TYPE_CHECKING:
    from ..verified import VerifiedJudge

MOST_FACTS = 2000
"""Read for one claim. Of more, those with the best attested answers are read."""
_FOR_EACH_ANSWER, _FOR_A_PAIR = 6, 40
"""Facts read for one answer in one wording, and for one wording of a yes/no question."""
_MOST_VERIFIED = 8
_MOST_RELATIONS_ALONE = 12
_BEING = ("(是.1,是.2)", "(成为.1,成为.2)")
_SCENES = (("in",), ("on",), ("at",), ("near",), ("from",))


class Findings(NamedTuple):
    """
    Attributes:
        near: Facts that were judged and support nothing, the nearest first.
        is_partial: Whether there were more facts than were read.
    """

    supports: list[Support]
    near: list[Triple]
    is_partial: bool = False


class _Candidate(NamedTuple):
    fact: Triple
    said: Statement
    asked: Claim
    answer: Argument | None
    denies: bool


class FactRoute:
    def __init__(self, facts: Facts, judge: Judge, verified: "VerifiedJudge | None") -> None:
        self._facts, self._judge, self._verified = facts, judge, verified

    def find(self, claim: Claim, conditions: frozenset[str] = frozenset()) -> Findings:
        """An argument that is `ANYTHING` is asked for. The evidence must also hold the `conditions`."""
        about, is_subject = self._about(claim)
        smooths = self._judge.method == "smoothed"
        keys = shortlist(about, claim, is_subject, self._judge.smoother, smooths)
        is_open = claim.subject is ANYTHING or claim.object is ANYTHING
        facts = about.having(keys).read(MOST_FACTS, _FOR_EACH_ANSWER if is_open else _FOR_A_PAIR)
        candidates = [each for fact in facts for each in _candidates(fact, claim, conditions)]
        judged = list(zip(candidates, self._entailments(candidates, conditions), strict=True))
        supports = [self._support(each, found) for each, found in judged if found.entails]
        missed = sorted((item for item in judged if not item[1].entails), key=lambda item: -item[1].score)
        return Findings(supports, [each.fact for each, _ in missed], len(facts) >= MOST_FACTS)

    def supports(self, claim: Claim) -> list[Support]:
        return self.find(claim).supports

    def entails(self, premise: Claim, hypothesis: Claim) -> float:
        """The chance that one claim entails another, and 0 if it does not."""
        pair = [(Statement([premise]), Statement([hypothesis]))]
        [found] = self._judge.judge(pair)
        if self._verified and found.entails:
            [found] = self._verified.judge_facts(pair, 1)
        return self._chance(found) if found.entails else 0.0

    def times_of(self, claim: Claim, conditions: frozenset[str]) -> list[Support]:
        """For "When did X die?": the dated facts in which X has that role, whatever else they tell."""
        about, is_subject = self._about(claim)
        role = slots_of(claim.relation)[not is_subject]
        keys = [
            key for key in about.relations() if slots_of(key[0])[not key[1]] == role and "__" not in key[0]
        ]
        # "Die in" and "die of" tell of dying, but "take part in" does not tell of taking.
        keys = [key for key in keys if len(slots_of(key[0])[key[1]].words) <= len(role.words) + 1]
        entity = claim.subject if is_subject else claim.object
        return [
            support_of(fact, None, 1.0, False, [f'The text has the same verb, and the time "{fact.time}"'])
            for fact in about.having(keys).read(MOST_FACTS, _FOR_A_PAIR)
            if fact.time and fact.negated == claim.negated
            if conditions <= (said := statement_of_fact(fact, bool(conditions))).words
            if any(is_meant(side, entity) for side in (said.claims[0].subject, said.claims[0].object))
        ]

    def about(self, argument: Argument) -> FactSet:
        return self._facts.about(*_name(argument))

    def between(self, first: Argument, second: Argument) -> FactSet:
        return self.about(first).against(*_name(second))

    def _about(self, claim: Claim) -> tuple[FactSet, bool]:
        """The facts about the claim's known arguments, seen from one, and whether that is its subject."""
        subject, direct = claim.subject, claim.object
        if subject.words and direct.words:
            return self.between(subject, direct), True
        if subject.words or direct.words:
            return self.about(subject if subject.words else direct), bool(subject.words)
        lookup_ends = self._judge.candidates(claim, forward=False, limit=_MOST_RELATIONS_ALONE)
        relations = [claim.relation, *(each.relation for each in lookup_ends[:_MOST_RELATIONS_ALONE])]
        return self._facts.with_relations(relations), True

    def _entailments(self, candidates: Sequence[_Candidate], conditions: frozenset[str]) -> list[Entailment]:
        pairs = [
            # A denial of the bare claim denies it under any condition.
            (
                each.said,
                Statement([each.asked], conditions, frozenset() if each.asked.negated else conditions),
            )
            for each in candidates
        ]
        return (
            self._verified.judge_facts(pairs, _MOST_VERIFIED) if self._verified else self._judge.judge(pairs)
        )

    def _support(self, candidate: _Candidate, found: Entailment) -> Support:
        fact, path = candidate.fact, found.path
        if found.score == 1 and fact.relation == candidate.asked.relation:
            path = [
                f"The text {'denies' if candidate.denies else 'says'} it with the question's own predicate"
            ]
        return support_of(fact, candidate.answer, self._chance(found), candidate.denies, path)

    def _chance(self, found: Entailment) -> float:
        if self._verified or found.score == 1:
            return found.score
        # These scores only rank, so the weakest that passes is given even odds.
        return 0.5 + 0.5 * (found.score - self._judge.threshold) / (1 - self._judge.threshold)


def support_of(fact: Triple, answer: Argument | None, score: float, denies: bool, path: list[str]) -> Support:
    text, kind, named = (answer.text, answer.type, answer.named) if answer else ("", None, False)
    where = (fact.sentence, fact.article, fact.date, fact.source)
    return Support(
        text,
        kind,
        named,
        score,
        denies,
        path,
        *where,
        fact.time,
        is_told_as_past(fact),
        fact.speaker,
        fact,
    )


def _name(argument: Argument) -> tuple[str, bool]:
    return (argument.text, True) if argument.named else (" ".join(argument.head), False)


def _candidates(fact: Triple, claim: Claim, conditions: frozenset[str]) -> Iterator[_Candidate]:
    """The claim in the fact's own names, so that only the two predicates are left to judge."""
    # The graph links every role to 是, but who is the director of a body is not that body.
    if claim.relation == _BEING[0] and fact.relation not in _BEING:
        return
    said = statement_of_fact(fact, bool(conditions))
    given, denies = said.claims[0], fact.negated != claim.negated
    for first, second in ((given.subject, given.object), (given.object, given.subject)):
        sides = []
        for stored, typed in ((first, claim.subject), (second, claim.object)):
            if typed is ANYTHING and stored.words:
                sides.append(stored)
            elif typed is not ANYTHING and (not typed.words or is_meant(stored, typed)):
                sides.append(stored if stored.named and typed.words else typed)
        if len(sides) == 2 and not (first is not given.subject and _confuses_roles(fact, claim)):
            answer = first if claim.subject is ANYTHING else second if claim.object is ANYTHING else None
            asked = claim._replace(subject=sides[0], object=sides[1], negated=fact.negated)
            if first is not given.subject and fact.relation == claim.relation and _is_mutual(fact):
                asked = asked._replace(subject=sides[1], object=sides[0])
            yield _Candidate(fact, said, asked, answer, denies)


def _confuses_roles(fact: Triple, claim: Claim) -> bool:
    """The verifier takes "X bought Y" and "Y was bought in X" for the same."""
    active, passive = sorted(map(slots_of, (fact.relation, claim.relation)), key=lambda slots: slots[0].role)
    is_same_verb = active[0].words == passive[0].words and (active[0].role, passive[0].role) == ("1", "2")
    return is_same_verb and passive[1].words[len(passive[0].words) :] in _SCENES


def _is_mutual(fact: Triple) -> bool:
    """A priest can marry a couple and a plan can meet a need, so both sides must be names."""
    verb = " ".join(slots_of(fact.relation)[1].words)
    return fact.subject_named and fact.object_named and (verb in MUTUAL_VERBS or verb.endswith(" 与"))
