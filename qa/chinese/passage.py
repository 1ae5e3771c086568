"""A Chinese sentence or question, as tokens with their parts in a clause."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from ...pipeline.rules.chinese.tokens import BREAKS, Token
from ...pipeline.rules.chinese.tree import ChineseTree
from ...pipeline.statements.sentence_reader import SentenceReader


class Passage:
    """Places are those of characters, since two texts seldom agree on where their words end."""

    def __init__(self, text: str, tokens: Sequence[Token]) -> None:
        self.text, self.tokens = text, list(tokens)
        self._lower = text.lower()
        self._starts = [token.start for token in tokens]

    def at(self, place: int) -> Token:
        """The token that holds this character. Past either end of the text, a full stop."""
        if not (self.tokens and 0 <= place < len(self.text)):
            return Token(place, "。", ".", "。")
        return self.tokens[max(bisect_right(self._starts, place) - 1, 0)]

    def within(self, start: int, end: int) -> list[Token]:
        """The tokens that begin there."""
        return self.tokens[bisect_right(self._starts, start - 1) : bisect_right(self._starts, end - 1)]

    def places_of(self, part: str) -> Iterator[int]:
        """Where these characters begin, in any letter case."""
        part, start = part.lower(), -1
        while (start := self._lower.find(part, start + 1)) >= 0:
            if not (splits_a_word(self.text, start) or splits_a_word(self.text, start + len(part))):
                yield start

    def clause(self, place: int) -> tuple[int, int]:
        breaks = [token.start for token in self.tokens if token.text in BREAKS]
        start = max((each + 1 for each in breaks if each < place), default=0)
        return start, min((each for each in breaks if each >= place), default=len(self.text))


def end_of(token: Token) -> int:
    return token.start + len(token.text)


def splits_a_word(text: str, place: int) -> bool:
    """Half of a number or of a Latin word is no match."""
    pair = text[max(place - 1, 0) : place + 1]
    return len(pair) == 2 and pair.isascii() and pair.isalnum()


def passages(texts: Sequence[str], reader: SentenceReader) -> list[Passage]:
    found = []
    for text, trees in zip(texts, reader.trees(texts), strict=True):
        tokens, done = [], 0
        for tree in cast("list[ChineseTree]", trees):
            if (start := text.find(tree.text, done)) >= 0:
                tokens += [replace(token, start=start + token.start) for token in tree.tokens]
                done = start + len(tree.text)
        found.append(Passage(text, tokens))
    return found
