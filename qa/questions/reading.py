"""Reads a question by turning it into the statement that it asks about."""

from ...common import QueryError
from ...pipeline.statements.claims import Claim, content_words
from ...pipeline.statements.sentence_reader import SentenceReader
from ..reader import LONGEST_QUERY
from .names import Knows, with_names
from .openings import Core, core_of
from .parsing import claim_of, tagged
from .question import ANYTHING, Question
from .statements import Draft, draft_of
from .words import (
    MODALS,
    Words,
    is_modifier,
    is_participle,
    is_simple_past,
    plain,
    sentence,
    spelled_out,
    split,
    written,
)  # fmt: skip

_FORMS = (
    'Ask, for example, "Who bought YouTube?", "Which firms does Google own?", "Where was Ada Lind born?", '
    '"When did Chelsea lose to Leeds?", "How many people work for Volvo?" or "Did Google buy YouTube?", '
    'or give a sentence with one gap: "Ada Lind was born in [MASK]."'
)


class QuestionReader:
    """
    Args:
        knows: Gives the corpus's spelling of a name, or None. Without it, names are told by their capitals
            and by WordNet.
    """

    def __init__(self, sentences: SentenceReader, knows: Knows | None = None) -> None:
        self._sentences = sentences
        self._knows = knows
        self._last: tuple[str, Words] | None = None

    def words(self, text: str) -> Words:
        """The question's words, with its names found and its contractions spelled out."""
        if not isinstance(text, str) or len(text) > LONGEST_QUERY:
            raise QueryError(f"A question is a string of at most {LONGEST_QUERY:,} characters.")
        # A question is looked at for its conjuncts and its bridge before it is read.
        last = self._last
        if last is None or last[0] != text:
            words = spelled_out(with_names(split(text), self._knows))
            if any(word.key.isalpha() for word in words):
                words = tagged(words, self._sentences, words[-1].key if words[-1].key in (".", "?") else "?")
            last = self._last = text, words
        return last[1]

    def core(self, text: str) -> Core:
        return core_of(self.words(text))

    def read(self, text: str) -> Question:
        draft = draft_of(self.core(text))
        if draft is None:
            raise QueryError(f"The question {text!r} was not understood. {_FORMS}")
        description = draft.description or []
        words = [*draft.wordings[0], *description]
        if not _looks_for_something(words, draft):
            raise QueryError(f"The question {text!r} names nothing to look for. {_FORMS}")
        claim, conditions = self._claim(draft) or (None, frozenset[str]())
        if claim and description:
            conditions |= content_words(written(description)) - content_words(f"{draft.noun or ''} one")
        return Question(
            text,
            draft.asks,
            tuple(dict.fromkeys(sentence(_described(words, description)) for words in draft.wordings)),
            claim,
            conditions,
            draft.noun,
            tuple(dict.fromkeys(word.text.strip('"') for word in words if word.is_name)),
            _tense(draft.group) == "present",
        )

    def _claim(self, draft: Draft) -> tuple[Claim, frozenset[str]] | None:
        if draft.asks in ("why", "how"):
            return None
        found = claim_of(draft.timeless, self._sentences) if draft.timeless else None
        found = found or claim_of(draft.wordings[0], self._sentences)
        if found is None:
            return None
        claim, conditions = found
        if (
            claim.subject.type is None
            and claim.object.type is None
            and ANYTHING not in (claim.subject, claim.object)
        ):
            return None
        return claim._replace(past=claim.past or _tense(draft.group) == "past"), conditions


def _looks_for_something(words: Words, draft: Draft) -> bool:
    return any(word.is_name or (not word.is_gap and content_words(word.text)) for word in words) or bool(
        draft.noun
    )


def _described(words: Words, description: Words) -> Words:
    apposition = [*plain(","), *description, *plain(",")] if description else []
    return [part for word in words for part in ([word, *apposition] if word.is_gap else [word])]


def _tense(group: Words) -> str | None:
    verbs = [word for word in group if not is_modifier(word)]
    if not verbs or verbs[0].key in MODALS:
        return None
    first = verbs[0]
    if first.text != first.key:
        return "past" if first.tag == "VBD" else "present"
    if first.key in ("has", "have") and len(verbs) > 1 and is_participle(verbs[1]):
        return "past"
    is_past = first.key == "were" or (is_simple_past(first) and first.tag != "VBP") or first.tag == "VBD"
    return "past" if is_past else "present"
