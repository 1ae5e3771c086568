"""Answers to a question: the facts that entail it, and those that deny it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from ..eg import Triple
from ..pipeline.statements.claims import Argument, Claim, Statement
from ..smoothing.lexicon import word_set
from .facts.store import Facts, statement_of_fact
from .inference import Entailment
from .questions.reading import ANYTHING, Question

Verdict = Literal["answered", "yes", "no", "disputed", "unknown"]

MOST_EVIDENCE = 10
"""Sentences kept for one answer."""

_CAN_BE_WHO = word_set(
    """person people organization government government_agency military location god living_thing"""
)
ONLY_FOR_NOW = re.compile(r"\b(longer|yet|stop|ceas|quit)")
"""Such a denial says nothing against "in 2005"."""


class Judge(Protocol):
    method: str

    def judge(self, pairs: Sequence[tuple[Statement, Statement]]) -> list[Entailment]: ...


@dataclass(frozen=True, slots=True)
class Evidence:
    """A sentence of the corpus, and the article that it stands in."""

    sentence: str
    article: str
    date: str | None
    source: str | None


@dataclass(frozen=True, slots=True)
class Answer:
    """`score` and `path` are those of the first sentence of `evidence`, which supports it best."""

    text: str
    score: float
    evidence: list[Evidence]
    path: list[str]


@dataclass(frozen=True, slots=True)
class Reply:
    """The answers to a question, best first. `error` says why it was not understood, if it was not."""

    verdict: Verdict
    answers: list[Answer] = field(default_factory=list)
    method: str = "exact"
    error: str | None = None


def answer(question: Question, facts: Facts, judge: Judge) -> Reply:
    claim = question.claim
    known = [argument for argument in (claim.subject, claim.object) if argument.words]
    about = facts.about(*known) if known else []
    found = [(fact, statement_of_fact(fact, bool(question.conditions))) for fact in about]
    if question.word is None:
        sides = {"yes": claim, "no": claim._replace(negated=not claim.negated)}
        support = {
            text: _support([(fact, said, asked) for fact, said in found], question, judge)
            for text, asked in sides.items()
        }
        answers = [_answer(text, supporting) for text, supporting in support.items() if supporting]
        verdict = (
            "disputed" if len(answers) == 2 else "yes" if support["yes"] else "no" if answers else "unknown"
        )
        return Reply(verdict, answers, judge.method)
    filled = [
        (fact, said, asked)
        for fact, said in found
        for candidate in (said.claims[0].subject, said.claims[0].object)
        if (asked := _filled(question, said.claims[0], candidate))
    ]
    affirmed = _by_answer(question, _support(filled, question, judge))
    denials = [(fact, said, asked._replace(negated=not asked.negated)) for fact, said, asked in filled]
    denied = _by_answer(question, _support(denials, question, judge))
    answers = [
        _answer(_gap_of(question, supporting[0][1]).text, supporting, denied.get(name, []))
        for name, supporting in affirmed.items()
    ]
    answers.sort(key=lambda answer: (-answer.score, -len(answer.evidence)))
    verdict = "unknown" if not answers else "disputed" if affirmed.keys() <= denied.keys() else "answered"
    return Reply(verdict, answers, judge.method)


_Support = list[tuple[Triple, Claim, Entailment]]


def _filled(question: Question, fact: Claim, candidate: Argument) -> Claim | None:
    """The question's claim with one of a fact's arguments as the answer, if it can be one."""
    claim = question.claim
    if question.word == "who" and not candidate.named and candidate.type not in _CAN_BE_WHO:
        return None
    if candidate.type == "time" or (
        question.word == "where" and not candidate.named and candidate.type not in ("location", "building")
    ):
        return None
    if not candidate.words:
        return None
    return (
        claim._replace(subject=candidate) if claim.subject is ANYTHING else claim._replace(object=candidate)
    )


def _gap_of(question: Question, filled: Claim) -> Argument:
    return filled.subject if question.claim.subject is ANYTHING else filled.object


def _support(candidates: list[tuple[Triple, Statement, Claim]], question: Question, judge: Judge) -> _Support:
    """The facts that entail the claim beside them, best first."""
    candidates = [
        (fact, said, asked)
        for fact, said, asked in candidates
        if fact.negated == asked.negated
        and not (question.conditions and ONLY_FOR_NOW.search(fact.predicate_text))
    ]
    pairs = [
        # A denial of the bare claim denies it under any condition.
        (said, Statement([asked], question.conditions, frozenset() if asked.negated else question.conditions))
        for _, said, asked in candidates
    ]
    judged = zip(candidates, judge.judge(pairs), strict=True)
    support = [(fact, asked, entailment) for (fact, _, asked), entailment in judged if entailment.entails]
    return sorted(support, key=lambda item: -item[2].score)


def _by_answer(question: Question, support: _Support) -> dict[frozenset[str], _Support]:
    grouped: dict[frozenset[str], _Support] = {}
    for item in support:
        grouped.setdefault(_gap_of(question, item[1]).words, []).append(item)
    return grouped


def _answer(text: str, support: _Support, against: _Support | None = None) -> Answer:
    evidence: dict[str, Evidence] = {}
    for fact, _, _ in support:
        evidence.setdefault(fact.sentence, Evidence(fact.sentence, fact.article, fact.date, fact.source))
    best = support[0][2]
    denial = [
        f'But article {fact.article} denies it: "{fact.sentence}"' for fact, _, _ in (against or [])[:1]
    ]
    return Answer(text, best.score, list(evidence.values())[:MOST_EVIDENCE], best.path + denial)
