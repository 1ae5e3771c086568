"""Which characters of a sentence are the question's own."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ...pipeline.rules.chinese.tokens import Token
from .asked import LINKING, Asked
from .keys import Key
from .passage import Passage, end_of, splits_a_word

Span = tuple[int, int]

_OF_A_WORD, _OF_A_SHORT_QUESTIONS_NOUN = 0.5, 0.7
_OTHER_SIDE = 8
"""How much further from the key a word counts, if it stands on the other side than in the question."""


class Chunk(NamedTuple):
    """Characters in a row that both texts have, by where they start in each."""

    asked: int
    start: int
    length: int

    @property
    def end(self) -> int:
        return self.start + self.length


class Match:
    """One way to lay a question over a sentence.

    Attributes:
        place_of: For each character of the question that the sentence has, where it has it.
        taken: Those places.
        names: The question's names that the sentence mentions, in whatever form.
        context: The sentences before it in its article.
    """

    def __init__(
        self, asked: Asked, passage: Passage, key: Key, names: tuple[str, ...], context: str
    ) -> None:
        self.asked, self.passage, self.names, self.context = asked, passage, names, context
        self.key: Span = key[:2]
        self.how = key.how
        self.taken = set(range(*self.key))
        self.place_of: dict[int, int] = {}
        if word := asked.key:
            length = len(word.text) if asked.has_verb else min(key.end - key.start, len(word.text))
            last = end_of(word) - (word.text[-1] in "”》")
            self.place_of = {last - back: max(key.end - back, key.start) for back in range(1, length + 1)}
        self.chunks = sorted(self._chunks())

    def _chunks(self) -> Iterator[Chunk]:
        """The longest first. Of several places for one, the nearest to the key."""
        question, gap = self.asked.passage.text, set(range(*self.asked.reading.gap))
        anchor, key = self.asked.key.start if self.asked.key else 0, self.key[0]
        for length in range(len(question), 0, -1):
            for at in range(len(question) - length + 1):
                own = range(at, at + length)
                places = list(self.passage.places_of(question[at : own.stop]))
                free = [each for each in places if self.taken.isdisjoint(range(each, each + length))]
                if (
                    free
                    and gap.isdisjoint(own)
                    and self.place_of.keys().isdisjoint(own)
                    and self._says_something(own)
                ):
                    start = min(
                        free, key=lambda each: abs(each - key) + _OTHER_SIDE * ((each < key) != (at < anchor))
                    )
                    self.place_of.update(zip(own, range(start, start + length), strict=True))
                    self.taken.update(range(start, start + length))
                    yield Chunk(at, start, length)

    def _says_something(self, own: range) -> bool:
        passage = self.asked.passage
        text = passage.text
        if splits_a_word(text, own.start) or splits_a_word(text, own.stop):
            return False
        if len(own) == 1:
            return own.start in self.asked.places and passage.at(own.start).text == text[own.start]
        has_clean_ends = all(text[place].isalnum() and text[place] != "的" for place in (own[0], own[-1]))
        tokens = map(passage.at, own)
        return has_clean_ends and any(
            token.kind in "ntqjvx" and token.text not in LINKING for token in tokens
        )

    @cached_property
    def _found(self) -> set[int]:
        text = self.asked.passage.text
        named = {
            place for name in self.names for place in range(text.find(name), text.find(name) + len(name))
        }
        return (named | self.place_of.keys()) & self.asked.places

    @cached_property
    def coverage(self) -> float:
        return len(self._found) / max(len(self.asked.places), 1)

    @cached_property
    def missing(self) -> list[Token]:
        """The question's words of which the sentence has too little."""
        return [token for token in self.asked.content if not self._has(token)]

    def _has(self, token: Token) -> bool:
        own = self.asked.places.intersection(range(token.start, end_of(token)))
        is_exact = token.kind in "tq" or (token.kind != "n" and not self.asked.is_long)
        share = 1 if is_exact else _OF_A_WORD if self.asked.is_long else _OF_A_SHORT_QUESTIONS_NOUN
        return len(own & self._found) >= share * len(own)

    @cached_property
    def unexplained(self) -> list[Token]:
        """Those of `missing` that the article has not been speaking of either."""
        return [token for token in self.missing if token.text not in self.context]

    def span_of(self, token: Token) -> Span | None:
        """Where the sentence has the end of a question's word."""
        for chunk in reversed(self.chunks):
            start, end = max(chunk.asked, token.start), min(chunk.asked + chunk.length, end_of(token))
            if start < end:
                return self.place_of[start], self.place_of[end - 1] + 1
        return None

    def between(self, span: Span) -> list[Token]:
        """The tokens that part this phrase from the key."""
        return self.passage.within(
            *((span[1], self.key[0]) if span[0] < self.key[0] else (self.key[1], span[0]))
        )
