"""Reads a question by turning it into the statement that it asks about."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ...common import QueryError
from ...pipeline.statements.claims import content_words
from ...pipeline.statements.sentence_reader import SentenceReader
from ..constraints.reading import take_constraints
from ..reader import LONGEST_QUERY
from .known_names import Knows, with_names
from .names import names_of
from .openings import Core, core_of
from .parsing import claim_of, tagged
from .question import Question
from .statements import draft_of
from .words import Word, Words, plain, sentence, spelled_out, split

MOST_WORDS = 100
"""Marks count too."""

_FORMS = (
    'Ask, for example, "Who bought YouTube?", "Which firms does Google own?", "Where was Ada Lind born?", '
    '"When did Chelsea lose to Leeds?", "How many people work for Volvo?" or "Did Google buy YouTube?", '
    'or give a sentence with one gap: "Ada Lind was born in [MASK]."'
)
_FOR_A_PROFILE = re.compile(
    r"(?i)\s*(?:(?:please|(?:can|could|would) you),? )*"
    r"(?:(?:tell|show) (?:me|us)|what (?:do (?:you|we) know|is known|can you tell (?:me|us)))"
    r"(?: more| all| everything| something| anything| a bit| a little)? about\b(?! how (?:many|much))"
)


class QuestionReader:
    """
    Args:
        knows: Gives the corpus's spelling of a name, or None. Without it, names are told by their capitals
            and by WordNet.
    """

    take_constraints = staticmethod(take_constraints)

    def __init__(self, sentences: SentenceReader, knows: Knows | None = None) -> None:
        self._sentences = sentences
        self._knows = knows
        # One question is read, and then looked at for its conjuncts and its bridge.
        self._known_core = lru_cache(maxsize=16)(self._core)

    def read(self, text: str) -> Question:
        core = self.core(text)
        if _FOR_A_PROFILE.match(text):
            raise QueryError(
                f"The question {text!r} was not understood. For all that the articles say of a name, use "
                f"`Reasoner.about` or the Entity view of `postulate serve`. {_FORMS}"
            )
        draft = draft_of(core)
        if draft is None:
            raise QueryError(f"The question {text!r} was not understood. {_FORMS}")
        words = [*draft.wordings[0], *draft.description]
        if not draft.noun and not any(map(_is_telling, words)):
            raise QueryError(f"The question {text!r} names nothing to look for. {_FORMS}")
        claim, conditions = claim_of(draft, self._sentences) or (None, frozenset[str]())
        wordings = dict.fromkeys(sentence(_described(each, draft.description)) for each in draft.wordings)
        present = draft.tense == "present"
        return Question(
            text, draft.asks, tuple(wordings), claim, conditions, draft.noun, names_of(words), present
        )

    def core(self, text: str) -> Core:
        """The question's own words, tagged, with its names found and its contractions spelled out."""
        if not isinstance(text, str) or len(text) > LONGEST_QUERY:
            raise QueryError(f"A question is a string of at most {LONGEST_QUERY:,} characters.")
        return self._known_core(text)

    def _core(self, text: str) -> Core:
        words = split(text)
        if len(words) > MOST_WORDS:
            raise QueryError(f"A question may have at most {MOST_WORDS} words. Ask one thing at a time.")
        words = spelled_out(with_names(words, self._knows))
        return core_of(tagged(words, self._sentences) if any(word.key.isalpha() for word in words) else words)


def _is_telling(word: Word) -> bool:
    return word.is_name or (not word.is_gap and bool(content_words(word.text)))


def _described(words: Words, description: Sequence[Word]) -> Words:
    apposition = [*plain(","), *description, *plain(",")] if description else []
    return [part for word in words for part in ([word, *apposition] if word.is_gap else [word])]
