"""What a sentence must meet, and which of a corpus's words that leaves."""

import string
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from ...common import InputError
from ...qa.constraints.kinds import Constraint, Letters, WordCount, Words
from ...qa.constraints.proper_names import kinds_of_name_in
from .corpus import NOT_A_WORD, Corpus
from .fonts import EM, Lines

MOST_CHARACTERS = 400
MOST_WORDS = 60
MOST_CONDITIONS = 20
USUAL_WORDS = (6, 14)
"""The length of a sentence where nothing else limits it."""


@dataclass(frozen=True)
class Constraints:
    """A sentence is words with a space between them, and no punctuation. Words match in either case.

    Attributes:
        characters: The least and the most, spaces included.
        words: The least and the most.
        alphabet: The only characters that a word may have.
        names: Whether a word may be a name.
        vocabulary: The words allowed, or how many of the corpus's commonest are.
        where: Conditions on letters and words, from `read_constraint`.
    """

    characters: tuple[int, int] | None = None
    words: tuple[int, int] | None = None
    alphabet: str | None = None
    names: bool = True
    vocabulary: int | Collection[str] | None = None
    required: Sequence[str] = ()
    banned: Collection[str] = ()
    where: Sequence[Constraint] = ()
    lines: Lines | None = None

    def __post_init__(self) -> None:
        for name, span, most in (
            ("characters", self.characters, MOST_CHARACTERS),
            ("words", self.words, MOST_WORDS),
        ):
            if span and not 1 <= span[0] <= span[1] <= most:
                raise InputError(f"--{name} is a number or a rising range, from 1 to {most}.")
        if isinstance(self.vocabulary, int) and self.vocabulary < 1:
            raise InputError("--vocabulary is at least 1.")
        if len(self.required) + len(self.where) > MOST_CONDITIONS:
            raise InputError(f"Give at most {MOST_CONDITIONS} required words and conditions.")
        for words in self.required, self.banned, self.vocabulary:
            if isinstance(words, str):
                raise InputError(f"Give a list of words, not the string {words!r}.")
        for word in (*self.required, *self.banned):
            if "," in word or ";" in word:
                raise InputError(f"{word!r} is not one word. Repeat --require or --ban for each.")
            if len(word.split()) != 1:
                raise InputError(f"{word!r} is not one word. For a phrase, use --where 'contains \"...\"'.")
        for condition in self.where:
            if not isinstance(condition, Letters | Words | WordCount):
                raise InputError(
                    f'The condition "{condition}" cannot be compiled: only those on letters, words and '
                    "length can. To leave out names, pass --no-names."
                )

    @property
    def word_span(self) -> tuple[int, int] | None:
        if self.words or self.characters:
            return self.words
        stated = [each for each in self.where if isinstance(each, WordCount) and not each.negated]
        if stated:
            return 1, min(MOST_WORDS, *(each.most or each.least + USUAL_WORDS[1] for each in stated))
        if self.lines:
            # A word and its space are seldom narrower than an em.
            return 1, min(MOST_WORDS, self.lines.count * (self.lines.width // EM + 1))
        return USUAL_WORDS


PRESETS = {
    "mnread": Constraints(
        characters=(59, 59),
        alphabet=string.ascii_letters,
        names=False,
        vocabulary=3000,
        lines=Lines(3, 15_896),
    )
}


def caseless(word: str) -> str:
    return unicodedata.normalize("NFC", word.strip().lower().replace("’", "'"))


def word_filters(corpus: Corpus, constraints: Constraints) -> dict[str, np.ndarray]:
    """For each constraint on single words, by its name: which of the corpus's words pass it."""
    words, filters = corpus.words, {}
    plain = [caseless(word) for word in words]
    if constraints.alphabet is not None:
        letters = set(caseless(constraints.alphabet))
        filters["the alphabet (--alphabet)"] = np.array([letters.issuperset(word) for word in plain])
    if constraints.lines:
        drawn = set(constraints.lines.font.widths)
        filters["the letters that the font has (--font)"] = np.array(
            [drawn.issuperset(word) for word in words]
        )
    if not constraints.names:
        filters["no names (--names)"] = ~_names(corpus, plain)
    if (listed := constraints.vocabulary) is not None:
        if isinstance(listed, int):
            counts: Counter[str] = Counter()
            passes = np.all([np.arange(len(words)) != NOT_A_WORD, *filters.values()], axis=0)
            for number in np.flatnonzero(passes).tolist():
                counts[plain[number]] += int(corpus.counts[number])
            listed = [word for word, _ in counts.most_common(listed)]
        allowed = set(map(caseless, listed))
        name = f"the vocabulary of {len(allowed):,} words (--vocabulary)"
        filters[name] = np.array([word in allowed for word in plain])
    if banned := set(map(caseless, constraints.banned)):
        filters["the banned words (--ban)"] = np.array([word not in banned for word in plain])
    return filters


def has_name_capital(word: str) -> bool:
    """Inside a sentence, a capital marks a name, unless the word is the English "I"."""
    return word != word.lower() and caseless(word).partition("'")[0] != "i"


def _names(corpus: Corpus, plain: list[str]) -> np.ndarray:
    """The spellings that are names even at the start of a sentence, where any word has a capital."""
    inside = np.bincount(corpus.stream[corpus.joined], minlength=len(plain))
    opening = np.bincount(corpus.stream[corpus.opens], minlength=len(plain))

    def is_name(number: int, word: str) -> bool:
        if not has_name_capital(word):
            return False
        if not opening[number] or has_name_capital(word[1:]):
            return True
        lowered = corpus.numbers.get(word.lower())
        if lowered is None:
            return bool(inside[number] or kinds_of_name_in(word))
        return inside[number] > corpus.counts[lowered]

    return np.array([is_name(number, word) for number, word in enumerate(corpus.words)])
