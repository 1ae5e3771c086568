"""All that speaks for and against the answers to a simple question: triples, rules and whole sentences."""

import re
from typing import TYPE_CHECKING

from ...eg import slots_of
from ...pipeline.rules.english import FORMS_OF_ADDRESS
from ...pipeline.statements.claims import Argument, Claim, words_of
from ..facts.store import Facts
from ..facts.times import answer_to_when
from ..questions.question import ANYTHING, GAP, Question
from ..support import Support
from .endings import can_end, departures, endings, takeovers
from .from_facts import FactRoute, Findings
from .kinds import Kinds
from .positions import period, positions

if TYPE_CHECKING:
    from ..chinese.route import ChineseSentenceRoute
    from ..rules.rules import Rules
    from ..sentences.route import SentenceRoute

    WholeSentences = SentenceRoute | ChineseSentenceRoute

_LAPSED = 0.75
"""What "owned" is worth for "owns"."""
_MOST_CONFIRMED, _FIRST_ANSWERS = 3, 5
_DOUBTFUL, _DOUBTFUL_IF_INFERRED = 0.1, 0.5
"""A triple is set aside if the verifier gives its sentence less than this."""
_MOST_CHECKED_FOR_ENDINGS = 50
_RELATED_READ = 20
_AFTER_AN_ARTICLE = re.compile(rf"(?i)\ban? {re.escape(GAP)}")


class Gatherer:
    def __init__(
        self,
        facts: Facts,
        route: FactRoute,
        rules: "Rules | None",
        sentences: "WholeSentences | None",
        kinds: type[Kinds] = Kinds,
    ) -> None:
        self._facts, self._route, self._rules, self._sentences = facts, route, rules, sentences
        self._kinds = kinds(facts, rules.is_a if rules else None)

    def gather(self, question: Question, dated: bool = False) -> Findings:
        """`dated` says that only the supports of a given time will be kept."""
        supports, near, is_partial = self._from_facts(question, dated)
        if self._sentences:
            supports = self._confirmed(question, supports, self._sentences)
            whole = self._sentences.supports(question, supports)
            if self._rules and (claim := question.claim) and ANYTHING in (claim.subject, claim.object):
                whole = [each for each in whole if self._rules.allows(self._filled(claim, each))]
            if question.asks == "when" and supports:
                whole = [each for each in whole if answer_to_when(each.answer, each.date, each.past)]
            whole = [each for each in whole if not _is_part_of_another(each, supports + whole)]
            whole = [each._replace(names=question.names) for each in whole]
            supports += [_dated(each, question) for each in whole if self._kinds.may_be(each, question)]
            if question.asks == "what" and any(each.type != "time" and not each.denies for each in whole):
                # A time fills "born in [MASK]" only for want of a place.
                supports = [each for each in supports if not (each.fact and each.type == "time")]
        # Nobody is their own wife: a pronoun or a short name was misread.
        asked = set(map(words_of, question.names))
        supports = [each for each in supports if each.type != "person" or words_of(each.answer) not in asked]
        supports = [each for each in supports if question.noun or not _is_a_form_of_address(each)]
        if question.present:
            supports, lapsed = self._as_of_now(question, supports)
            near = [*(each.fact for each in lapsed if each.fact), *near]
        if not (supports or near) and question.names:
            near = self._facts.about(question.names[0]).read(_RELATED_READ, 1)
        return Findings(supports, near, is_partial)

    def _from_facts(self, question: Question, dated: bool) -> Findings:
        claim = question.claim
        if claim is None or question.asks in ("why", "how"):
            return Findings([], [])
        found = self._route.find(claim, question.conditions)
        supports = found.supports
        if self._rules:
            from ..rules.inference import infer

            inferred = infer(question, self._rules, self._route.supports, self._route.entails, dated=dated)
            supports = [*supports, *inferred]
        if question.asks == "when":
            return found._replace(supports=self._times(question, claim, supports))
        if question.asks == "whether":
            return found._replace(supports=supports)
        if _AFTER_AN_ARTICLE.search(question.text):
            supports = [_as_a_noun(each) for each in supports]
        fitting = [checked for each in supports if (checked := self._kinds.checked(each, question))]
        if self._rules:
            fitting = [each for each in fitting if self._rules.allows(self._filled(claim, each))]
        if not fitting and GAP in question.text.upper() and _may_ask_a_time(claim):
            fitting = self._times(question, claim, supports)
        return found._replace(supports=fitting)

    def _times(self, question: Question, claim: Claim, supports: list[Support]) -> list[Support]:
        if ANYTHING in (claim.subject, claim.object):
            dated = [each._replace(time=each.time or each.answer) for each in supports if each.type == "time"]
            supports = [*self._route.times_of(claim, question.conditions), *dated]
        return [
            each._replace(answer=text, type="time", named=False)
            for each in supports
            if not each.denies and (text := answer_to_when(each.time, each.date, each.past))
        ]

    def _filled(self, claim: Claim, support: Support) -> Claim:
        kind = (self._facts.type_of(support.answer) if support.named else None) or support.type
        answer = Argument.of(support.answer, support.answer, kind, support.named)
        return claim._replace(subject=answer) if claim.subject is ANYTHING else claim._replace(object=answer)

    def _confirmed(
        self, question: Question, supports: list[Support], route: "WholeSentences"
    ) -> list[Support]:
        """Extraction errs, so the verifier reads the sentences on which the first answers rest alone."""
        leading = [
            side[0]
            for position in positions(supports, question.present)[:_FIRST_ANSWERS]
            for side in (position.supports, position.denials)
            if side and len({each.sentence for each in side}) == 1 and side[0].fact
            if not (side[0].also or side[0].by_rule)
        ][:_MOST_CONFIRMED]
        # The sentence says "on Sunday", and not which Sunday.
        as_written = [
            each._replace(answer=each.time or "") if each.type == "time" else each for each in leading
        ]
        chances = route.confirm(question, as_written)
        doubted = {
            (each.answer, each.sentence)
            for each, chance in zip(leading, chances, strict=True)
            if chance < (_DOUBTFUL if each.score == 1 else _DOUBTFUL_IF_INFERRED)
        }
        return [each for each in supports if (each.answer, each.sentence) not in doubted]

    def _as_of_now(self, question: Question, supports: list[Support]) -> tuple[list[Support], list[Support]]:
        """The supports that may still hold, with whatever ends them, and those only of the past."""
        claim, kept, lapsed = question.claim, [], []
        for support in supports:
            if support.denies or not _is_in_the_past(support, claim):
                kept.append(support)
            elif question.asks == "whether" or _has_ended(support):
                lapsed.append(support)
            else:
                path = [*support.path, "The text tells this in the past tense, so it may no longer be so"]
                kept.append(support._replace(score=support.score * _LAPSED, path=path))
        if claim and can_end(claim):
            for position in positions(kept, present=True)[:_MOST_CHECKED_FOR_ENDINGS]:
                pair = (
                    self._filled(claim, position.supports[0])
                    if position.text and position.supports
                    else claim
                )
                if position.supports and pair.subject.words and pair.object.words:
                    kept += endings(pair, position.supports, self._route.between(pair.subject, pair.object))
                    kept += departures(pair, position.supports)
                    kept += takeovers(pair, position.supports, self._route.about)
        return kept, lapsed


def _is_a_form_of_address(support: Support) -> bool:
    """ "Dr" does not tell who somebody is."""
    word = support.answer.removesuffix(".")
    is_title = word.istitle() and word.lower() in FORMS_OF_ADDRESS
    return is_title and re.search(rf"\b{word}\.? [A-Z]", support.sentence) is not None


def _as_a_noun(support: Support) -> Support:
    """The gap of "Sorel is a [MASK]" takes "river", and not "a river in Quebec"."""
    fact = support.fact
    is_object = fact is not None and not support.named and fact.object in support.answer
    return support._replace(answer=fact.object) if fact and is_object else support


def _dated(support: Support, question: Question) -> Support:
    """ "Sunday" means nothing away from its article."""
    day = (
        question.asks == "when"
        and support.date
        and answer_to_when(support.answer, support.date, support.past)
    )
    return support._replace(answer=day, time=support.time or support.answer) if day else support


def _is_part_of_another(support: Support, others: list[Support]) -> bool:
    """ "Mayor" is no second answer beside "the mayor of Oslo", nor "a novel" beside its title."""
    words, sentence = words_of(support.answer), " ".join(words_of(support.sentence))
    beside = [each for each in others if each.sentence == support.sentence and each.type != "time"]
    if not words or support.named:
        # A list repeats what the triples give one by one.
        members = support.answer.replace(" and ", ", ").split(", ") if " and " in support.answer else []
        return any(each.fact and each.answer in members for each in beside)
    return any(
        (each.fact is not None and (each.named or set(words) < set(words_of(each.answer))))
        or (each.named and " ".join((*words, *words_of(each.answer))) in sentence)
        for each in beside
    )


def _may_ask_a_time(claim: Claim) -> bool:
    return claim.object is ANYTHING and slots_of(claim.relation)[1].words[-1:] in (("in",), ("on",))


def _is_in_the_past(support: Support, claim: Claim | None) -> bool:
    """Who has bought a firm owns it, but who owned it may not."""
    fact = support.fact
    if not (fact and claim and support.past and fact.relation == claim.relation):
        return False
    words = fact.predicate_text.lower().split()
    is_perfect = "has" in words or "have" in words
    # In "a firm owned by X", the participle has no tense of its own.
    is_participle = (
        fact.rule != "active"
        and not {"was", "were", "had"}.intersection(words)
        and (fact.rule == "passive" or slots_of(fact.relation)[0].role == "2")
    )
    return not (is_perfect or is_participle or fact.rule == "nominalisation")


def _has_ended(support: Support) -> bool:
    bounds = period(support)
    return bounds.throughout and bounds.last is not None and bounds.last.isoformat() < (support.date or "9")
