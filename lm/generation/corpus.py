"""A corpus as a row of word numbers, with the places where sentences start and end. Nothing is parsed."""

import itertools
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import regex

from ...common import InputError
from ...pipeline.cleaning import paragraphs_of, without_markup
from ...pipeline.progress import OnProgress, Progress
from ...pipeline.read_options import ReadOptions
from ..texts import read_texts

if TYPE_CHECKING:
    from ...pipeline.inputs import Inputs

MOST_WORDS = 7_000_000
NOT_A_WORD = 0
"""The number of a web address, a price and the like."""

_STOPS = ".!?։।॥۔؟።。"
_PARTS = regex.compile(r"(\p{P}*)(.*?)(\p{P}*)")
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:['’-][\p{L}\p{M}\p{N}]+)*")
_STOP = regex.compile(rf"(?<!\.)[{_STOPS}](?![.,;:])")
_NEW_LINE = "\0"
_CHARACTERS_A_SPACE = 30
# What a run of characters between spaces has, besides its word.
_LEADING, _TRAILING, _FULL_STOP, _LINE_END = 1, 2, 4, 8


@dataclass(eq=False)
class Corpus:
    """`stream` numbers the text's words. The other arrays have a truth value for each of its places.

    Attributes:
        words: Each spelling, by its number.
        joined: Only a space parts the word from the one before.
        notes: What was left unread, and why.
    """

    words: list[str]
    stream: np.ndarray
    joined: np.ndarray
    opens: np.ndarray
    ends: np.ndarray
    notes: list[str] = field(default_factory=list)

    @classmethod
    def read(
        cls,
        inputs: "Inputs",
        *,
        reading: ReadOptions | None = None,
        most_words: int = MOST_WORDS,
        progress: OnProgress | None = None,
    ) -> "Corpus":
        """From whatever `postulate build` reads."""
        notes: list[str] = []
        texts = read_texts(inputs, reading or ReadOptions(), notes)
        return cls.of(texts, most_words=most_words, progress=progress, notes=notes)

    @classmethod
    def of(
        cls,
        texts: Iterable[str],
        *,
        most_words: int = MOST_WORDS,
        progress: OnProgress | None = None,
        notes: list[str] | None = None,
    ) -> "Corpus":
        """A paragraph that is repeated is read once."""
        notes = [] if notes is None else notes
        numbers: dict[str, int] = defaultdict(itertools.count().__next__)
        tokens, seen = array("i", [numbers[_NEW_LINE]]), set()
        characters = spaces = 0
        for paragraph in itertools.chain.from_iterable(map(_paragraphs, texts)):
            if spaces + len(seen) >= most_words:
                notes.append(f"Only the first {most_words:,} words were read. --corpus-words changes that.")
                break
            if paragraph not in seen:
                seen.add(paragraph)
                tokens.extend(map(numbers.__getitem__, [*paragraph.split(), _NEW_LINE]))
                characters, spaces = characters + len(paragraph), spaces + paragraph.count(" ")
                if progress and len(seen) % 1000 == 0:
                    progress(Progress("Reading", spaces, None))
        if characters > _CHARACTERS_A_SPACE * spaces:
            raise InputError(
                "The corpus has hardly any spaces, and sentences are made of what stands between them. "
                "For Chinese, Japanese or Thai, first put spaces between the words with a segmenter."
            )
        if not any(map(_WORD.search, numbers)):
            raise InputError(" ".join(["The corpus is empty: no words were found.", *notes]))
        return cls(*_marked(list(numbers), np.asarray(tokens)), notes=notes)

    @cached_property
    def counts(self) -> np.ndarray:
        return np.bincount(self.stream, minlength=len(self.words))

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    def places(self, words: Sequence[str]) -> np.ndarray:
        """A row of places for each time that these words follow each other, punctuation or not."""
        if not all(word in self.numbers for word in words):
            return np.zeros((0, len(words)), np.int64)
        wanted = np.array([self.numbers[word] for word in words])
        rarest = int(self.counts[wanted].argmin())
        by_word, offsets = self._index
        starts = by_word[offsets[wanted[rarest]] : offsets[wanted[rarest] + 1]] - rarest
        starts = starts[(starts >= 0) & (starts + len(words) <= len(self.stream))]
        for offset, number in enumerate(wanted):
            starts = starts[self.stream[starts + offset] == number]
        return starts[:, None] + np.arange(len(words))

    def has(self, text: str) -> bool:
        """Whether a sentence has these words in a row, whatever the punctuation and the first's case."""
        first, *rest = text.split()
        found = (self.places([spelling, *rest]) for spelling in {first, first.lower()})
        return any((~self.opens[places[:, 1:]]).all(1).any() for places in found)

    @cached_property
    def _index(self) -> tuple[np.ndarray, np.ndarray]:
        return np.argsort(self.stream).astype(np.int32), np.r_[0, np.cumsum(self.counts)]


def _paragraphs(text: str) -> list[str]:
    """In a text with next to no full stops, each line is a sentence."""
    if 10 * sum(map(text.count, _STOPS)) > text.count("\n"):
        return paragraphs_of(text)
    return [f"{line}." for line in map(str.strip, without_markup(text).splitlines()) if line]


def _marked(
    spellings: list[str], tokens: np.ndarray
) -> tuple[list[str], np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    numbers = {"": NOT_A_WORD}
    word_of, marks_of = np.full(len(spellings), -1, np.int32), np.full(len(spellings), _LINE_END, np.int8)
    for token, spelling in enumerate(spellings[1:], 1):
        before, core, after = _PARTS.fullmatch(spelling).groups()  # pyright: ignore[reportOptionalMemberAccess]
        if not core:
            marks_of[token] = _TRAILING | _FULL_STOP * bool(_STOP.search(before))
            continue
        is_word = bool(_WORD.fullmatch(core))
        word_of[token] = numbers.setdefault(core, len(numbers)) if is_word else NOT_A_WORD
        # The last point of "U.S." seldom ends a sentence.
        stops = bool(_STOP.search(after)) and (is_word or "." not in core)
        marks_of[token] = _LEADING * bool(before) | _TRAILING * bool(after) | _FULL_STOP * stops
    words, kept = list(numbers), np.flatnonzero(word_of[tokens] >= 0)
    # Punctuation that stands alone goes with the word before it.
    stream, marks = word_of[tokens[kept]], np.bitwise_or.reduceat(marks_of[tokens], kept)

    stopped, line_ends = marks & _FULL_STOP > 0, marks & _LINE_END > 0
    counts, stops = (
        np.bincount(each, minlength=len(words)) for each in (stream, stream[stopped & ~line_ends])
    )
    is_short = np.array([len(word) <= 4 and word.istitle() for word in words])
    is_abbreviation = is_short & (stops > 0.8 * counts)
    ends = stopped & (line_ends | ~is_abbreviation[stream])
    opens = np.roll(ends | line_ends, 1)
    in_lower_case = np.array([word[:1].islower() for word in words])[stream]
    if in_lower_case[opens].mean() < 0.5:
        opens &= ~in_lower_case
        ends &= line_ends | np.roll(opens, -1)
    joined = np.roll(marks & ~_LEADING == 0, 1) & (marks & _LEADING == 0)
    return words, stream, joined, opens, ends
