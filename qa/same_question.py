"""Which of a list of stored questions asks the same as a new one."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ..common import InputError, QueryError
from ..eg import slots_of
from ..pipeline.rules.english import COMPANY_SUFFIXES
from ..pipeline.statements.claims import Argument, Claim, Statement, content_words, words_of
from ..pipeline.wordforms import FUNCTION_WORDS
from ..smoothing.lexicon import lexicon, word_set
from .constraints.kinds import Constraint
from .constraints.reading import take_constraints
from .constraints.titles import spelled_words
from .inference import Entailment
from .mutual import MUTUAL_VERBS
from .questions.question import ANYTHING, Question
from .questions.reading import QuestionReader

JudgePairs = Callable[[Sequence[tuple[Statement, Statement]]], list[Entailment]]

_READINGS_KEPT = 50_000
_ANSWER = "Kim"
"""A name for what is asked for. Anything at all falls under "something", so that would link too much."""
_LASTING = word_set("found create invent write compose discover design build direct paint kill")
"""Whoever founded a firm is its founder for good, so with these the tense makes no difference."""

_STATES = word_set("own owner possess have hold belong live reside contain control")
"""Whoever owned a thing has often bought it, and the verifier takes that for always."""


class Match(NamedTuple):
    """`index` is its place in the stored list, and `score` that of the weaker of the two entailments."""

    index: int  # pyright: ignore[reportIncompatibleMethodOverride]
    text: str
    score: float


class _Reading(NamedTuple):
    """`frame` is all that must be equal, whatever the verbs."""

    question: Question
    frame: tuple[object, ...]


class _Spelling(NamedTuple):
    """What can be told of a question without parsing it."""

    words: frozenset[str]
    names: frozenset[str]


class QuestionMatcher:
    """Parses only those stored questions that have the new one's names, and each of them once."""

    def __init__(self, reader: QuestionReader) -> None:
        self._reader = reader
        self._spellings: dict[str, _Spelling] = {}
        self._stored_reading = lru_cache(_READINGS_KEPT)(self._reading_if_any)

    def matches(self, question: str, stored: Iterable[str], judge: JudgePairs) -> list[Match]:
        if isinstance(stored, str) or not isinstance(stored, Iterable):
            raise InputError("The stored questions are a list of strings. Put a single one in a list.")
        new = self._reading(question)
        texts = [(index, text) for index, text in enumerate(stored) if isinstance(text, str)]
        # Only the latest list is remembered, so memory does not grow from call to call.
        self._spellings = {text: self._spellings.get(text) or _spelling(text) for _, text in texts}
        own, wanted = _spelling(question).words, _sought_words(new.question)
        readings = {
            text: self._stored_reading(text)
            for text, spelling in self._spellings.items()
            if wanted <= spelling.words and spelling.names <= own
        }
        alike = {text: each.question for text, each in readings.items() if each and each.frame == new.frame}
        scores = _scores(new.question, alike, judge)
        found = [Match(index, text, scores[text]) for index, text in texts if text in scores]
        return sorted(found, key=lambda match: -match.score)

    def _reading(self, text: str) -> _Reading:
        bare, constraints = take_constraints(text) if isinstance(text, str) else (text, [])
        question = self._reader.read(bare)
        if question.asks in ("why", "how"):
            # These have no claim of their own. The rest of their words ask whether it is so.
            with suppress(QueryError):
                whether = self._reader.read(bare.strip().partition(" ")[2])
                if whether.asks == "whether":
                    question = whether._replace(asks=question.asks)
        return _Reading(question, _frame(question, constraints))

    def _reading_if_any(self, text: str) -> _Reading | None:
        try:
            return self._reading(text)
        except QueryError:
            return None


def _spelling(text: str) -> _Spelling:
    capitalised = (word.lower() for word in spelled_words(text) if len(word) > 3 and word.istitle())
    names = [word for word in capitalised if word not in FUNCTION_WORDS | COMPANY_SUFFIXES]
    rare = " ".join(word for word in names if not lexicon().is_common_word(word))
    return _Spelling(frozenset(words_of(text)), frozenset(words_of(rare)))


def _sought_words(question: Question) -> frozenset[str]:
    """Words that any question must have to ask the same."""
    claim = question.claim
    words = claim.subject.words | claim.object.words if claim else words_of(" ".join(question.names))
    return frozenset(words) & frozenset(words_of(question.text))


def _frame(question: Question, constraints: Sequence[Constraint]) -> tuple[object, ...]:
    claim = question.claim
    if claim is None:
        # With no relation to compare, only the same words in the same order ask the same.
        about: object = words_of(question.wordings[0])
    else:
        sides = frozenset(side.words for side in (claim.subject, claim.object))
        about = (
            sides,
            _verb(question) in _STATES,
            claim.negated,
            claim.stance,
            claim.qualifiers,
            question.conditions,
        )
    noun = content_words(question.noun or "")
    return question.asks, noun, frozenset(constraints), about


def _scores(new: Question, others: dict[str, Question], judge: JudgePairs) -> dict[str, float]:
    """Those that entail the new question and are entailed by it."""
    others = {text: other for text, other in others.items() if _agree_in_tense(new, other)}
    if new.claim is None:
        return dict.fromkeys(others, 1.0)
    pairs = {
        text: list(product(_orders(other.claim), _orders(new.claim)))
        for text, other in others.items()
        if other.claim
    }
    forward = _entailed((pair for own in pairs.values() for pair in own), judge)
    backward = _entailed(((second, first) for first, second in forward), judge)
    both = {
        (first, second): min(score, forward[first, second]) for (second, first), score in backward.items()
    }
    scores = {text: max(both.get(pair, 0.0) for pair in own) for text, own in pairs.items()}
    return {text: score for text, score in scores.items() if score}


def _entailed(pairs: Iterable[tuple[Claim, Claim]], judge: JudgePairs) -> dict[tuple[Claim, Claim], float]:
    """The pairs whose first claim entails the second, with their scores."""
    distinct = list(dict.fromkeys(pairs))
    verdicts = judge([(_statement(premise), _statement(hypothesis)) for premise, hypothesis in distinct])
    return {pair: verdict.score for pair, verdict in zip(distinct, verdicts, strict=True) if verdict.entails}


def _orders(claim: Claim) -> list[Claim]:
    """Whoever married Ada, Ada married. A plan can meet a need, so only names may change places."""
    are_names = all(side.named or side == ANYTHING for side in (claim.subject, claim.object))
    if are_names and " ".join(slots_of(claim.relation)[1].words) in MUTUAL_VERBS:
        return [claim, claim._replace(subject=claim.object, object=claim.subject)]
    return [claim]


def _agree_in_tense(one: Question, other: Question) -> bool:
    """ "Who owns X?" is not "Who owned X?"."""
    return one.present == other.present or _verb(other if one.present else one) in _LASTING


def _verb(question: Question) -> str:
    return "".join(slots_of(question.claim.relation)[1].words[:1]) if question.claim else ""


def _statement(claim: Claim) -> Statement:
    answer = Argument.of(_ANSWER, _ANSWER, None, named=True)
    subject, object = (answer if side == ANYTHING else side for side in (claim.subject, claim.object))
    return Statement([claim._replace(subject=subject, object=object)])
