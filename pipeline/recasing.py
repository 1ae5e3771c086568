"""Ordinary letter case for headlines, capitals and lower-case text, which the parser reads badly.

Only the parser sees the result. It has the length of the original, so that its offsets hold for both.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from ..smoothing.lexicon import lexicon
from .wordforms import AUXILIARIES, FUNCTION_WORDS, likeliest_verb, verb_likelihood

_WORD = re.compile(r"[^\W\d_]+(?:'[tT]\b|\.(?:[A-Za-z]\.)+)?")
_INSIDE_SENTENCE = re.compile(r"(?<=[a-z,] )[^\W\d_]+")
_CLAUSE = re.compile(r"(?:[^.!?:;]|(?<=\b[A-Za-z])\.|\.(?! |$))+")
_LONG_LOWER_WORD = re.compile(r"(?<![\w'-])[a-z]{3,}")
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")
# The tokeniser takes the "m." of "£9m." for an initial, and would leave the full stop in the amount.
_STOP_AFTER_UNIT = re.compile(r"""\.(?<=\d[mgt]\.)(?=["']?(?:$| ["']?[A-Z]))""")
_BEFORE_VERB = AUXILIARIES | {"to", "not", "never", "and", "but", "longer", "who", "which", "that", "also"}
# With this many words of ordinary text at hand, a common word that they never capitalise is no name.
_ENOUGH_CONTEXT = 40


class Recaser:
    """Recases the paragraphs of one article, taking the spelling of words from its ordinary sentences."""

    def __init__(self, paragraphs: Sequence[str] = ()) -> None:
        self._paragraphs = paragraphs

    def __call__(self, text: str) -> str:
        text = _STOP_AFTER_UNIT.sub("!", text.translate(_PLAIN_QUOTES))
        if text.islower():
            recased = _CLAUSE.sub(lambda clause: _capitalise_names(clause[0]), text)
        elif _is_headline_case(text):
            recased = _CLAUSE.sub(lambda clause: self._lower_common_words(clause[0]), text)
        else:
            return text
        # A few letters, such as ß, change length with their case.
        return recased if len(recased) == len(text) else text

    @cached_property
    def _spellings(self) -> dict[str, str]:
        ordinary = " ".join(text for text in self._paragraphs if not _is_headline_case(text))
        counts = Counter(_INSIDE_SENTENCE.findall(ordinary))
        return {word.lower(): word for word, _ in reversed(counts.most_common())}

    def _lower_common_words(self, clause: str) -> str:
        written = _WORD.findall(clause)
        words = [word.lower() for word in written]
        verbs = self._verbs(words)
        all_capitals = clause.isupper()
        recased = [
            word if position in verbs else self._spell(word, written[position], all_capitals)
            for position, word in enumerate(words)
        ]
        return _replace_words(clause, recased)

    def _verbs(self, words: list[str]) -> set[int]:
        verbs = {
            position
            for position in range(1, len(words))
            if words[position - 1] in _BEFORE_VERB and verb_likelihood(words[position]) >= 0.3
        }
        candidates = (
            position
            for position in range(1, min(verbs, default=len(words) - 1))
            if self._spellings.get(words[position], "a").islower()
        )
        first = None if AUXILIARIES.intersection(words[:4]) else likeliest_verb(words, candidates)
        return verbs if first is None else verbs | {first}

    def _spell(self, word: str, written: str, all_capitals: bool) -> str:
        if written.isupper() and ("." in word or not all_capitals) and len(word) > 1:
            return written
        if word in self._spellings:
            return self._spellings[word]
        if word == "us":
            return "US" if all_capitals else word
        if word in FUNCTION_WORDS or word == "s":
            return word
        if len(self._spellings) >= _ENOUGH_CONTEXT and not _is_name(word):
            return word
        return written.capitalize() if all_capitals else written


def _is_headline_case(text: str) -> bool:
    if any(match[0] not in FUNCTION_WORDS for match in _LONG_LOWER_WORD.finditer(text)):
        return False
    words = _WORD.findall(text)
    return len(words) >= 3 and not any(word in AUXILIARIES for word in words)


def _is_name(word: str) -> bool:
    if word in FUNCTION_WORDS or len(word) < 3:
        return False
    words = lexicon()
    if word in words.name_types:
        return max(words.frequency(word, pos) for pos in ("n", "v", "a")) <= 6
    return not words.is_common_word(word)


def _capitalise_names(clause: str) -> str:
    words = _WORD.findall(clause)
    return _replace_words(clause, [word.capitalize() if _is_name(word) else word for word in words])


def _replace_words(clause: str, words: list[str]) -> str:
    if words:
        words[0] = words[0][0].upper() + words[0][1:]
    replacements = iter(words)
    return _WORD.sub(lambda _: next(replacements), clause)
