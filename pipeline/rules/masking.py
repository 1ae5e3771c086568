"""Hides from the parser what would wreck its reading of a sentence, and puts it back into the parse.

A title may look like any clause, and a bracket may hold dates, dashes and foreign scripts. The parser sees a
plain name for the first and nothing for the second.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..parse import Parse

FOOTNOTE = r"\[(?:\d{1,3}|citation needed)\]"
_AFTER_MASK = re.compile(rf"""(?:'s)?[,.;:!?)"']{{0,3}}(?:{FOOTNOTE}){{0,5}}[,.]?(?: |$)""")
_TOKEN = re.compile(r"``|''|\w+(?:['’]\w+)*|\S")


class Piece(NamedTuple):
    """A name or a date within a mask.

    Attributes:
        entity: Its entity label, or "" for a name of an unknown kind.
        role: In an aside, what it says of the name before: "born", "born in", "alias". A "region" holds
            the piece before it.
    """

    start: int
    end: int
    entity: str
    role: str = ""


class Mask(NamedTuple):
    """A stretch of a paragraph. With a `stand_in` it is one name, its only piece; without, it is an aside."""

    start: int
    end: int
    pieces: Sequence[Piece] = ()
    stand_in: str = ""


class Found(NamedTuple):
    """A piece by its first and last word in a sentence."""

    first: int
    last: int
    entity: str
    role: str


class Masked:
    """A paragraph as the parser is to see it. Of two masks that overlap, the earlier holds."""

    def __init__(self, text: str, masks: Sequence[Mask]) -> None:
        self._written = text
        self._masks: list[tuple[int, Mask]] = []
        self.text, done = "", 0
        for mask in sorted(masks, key=lambda mask: (mask.start, -mask.end)):
            if mask.start >= done and _is_set_off(text, mask):
                self.text += text[done : mask.start]
                self._masks.append((len(self.text), mask))
                self.text += mask.stand_in
                done = mask.end
        self.text += text[done:]

    def hidden(self, parse: Parse) -> Parse | None:
        """A parse of the written text, made one of `text`. None if the masks do not fit its words."""
        if not self._masks:
            return parse
        starts, outside, names = list(parse.starts), set(range(len(parse.starts))), {}
        for start, mask in self._masks:
            inside = [word for word, at in enumerate(parse.starts) if mask.start <= at < mask.end]
            if not inside or parse.starts[inside[-1]] + len(parse.words[inside[-1]]) > mask.end:
                return None
            outside.difference_update(inside)
            for word in range(inside[-1] + 1, len(starts)):
                starts[word] -= _shortening(mask)
            if mask.stand_in:
                tops = [
                    word for word in inside if parse.heads[word] not in inside or parse.heads[word] == word
                ]
                top = min(tops, key=lambda word: parse.pos[word] == "PUNCT")
                names[top], starts[top] = mask.stand_in, start
        kept = {word: place for place, word in enumerate(sorted(outside | set(names)))}
        shown = _Growing()
        for word in kept:
            head = parse.heads[word]
            while head not in kept:
                if parse.heads[head] == head:
                    return None
                head = parse.heads[head]
            _, *own, _, label, entity = (column[word] for column in parse)
            own = [names[word], names[word], "PROPN", "NNP"] if word in names else own
            shown.add(starts[word], *own, kept[head], label, entity)
        return shown.parse

    def restored(self, parse: Parse) -> tuple[Parse, list[Found]]:
        """The parse of a sentence with all its words, at their places in the paragraph as it is written."""
        if not self._masks:
            return parse, []
        whole, shift, waiting = _Growing(), 0, self._masks[::-1]
        while waiting and waiting[-1][0] + bool(waiting[-1][1].stand_in) <= parse.starts[0]:
            shift += _shortening(waiting.pop()[1])
        places = []
        for start, word, *rest in zip(*parse, strict=True):
            end = start + len(word)
            if waiting and waiting[-1][1].stand_in and waiting[-1][0] < end:
                mask = waiting.pop()[1]
                places.append(whole.add_name(self._written, mask, head=rest[3], label=rest[4]))
                shift += _shortening(mask)
            else:
                places.append(whole.add(start + shift, word, *rest))
            while waiting and not waiting[-1][1].stand_in and waiting[-1][0] <= end:
                mask = waiting.pop()[1]
                whole.add_aside(self._written, mask, places[-1])
                shift += _shortening(mask)
        for place, head in zip(places, parse.heads, strict=True):
            whole.parse.heads[place] = places[head]
        return whole.parse, whole.found


def _is_set_off(text: str, mask: Mask) -> bool:
    """Otherwise the tokeniser could make one word of the stand-in and its neighbour."""
    before = text[max(mask.start - 2, 0) : mask.start]
    is_open = not mask.stand_in or before[-1:] in ("", " ") or before.strip() == "("
    return is_open and bool(_AFTER_MASK.match(text, mask.end))


def _shortening(mask: Mask) -> int:
    return mask.end - mask.start - len(mask.stand_in)


class _Growing:
    """A parse that is written out word by word."""

    def __init__(self) -> None:
        self.parse = Parse([], [], [], [], [], [], [], [])
        self.found: list[Found] = []

    def add(self, *fields: int | str) -> int:
        for column, field in zip(self.parse, fields, strict=True):
            column.append(field)  # pyright: ignore[reportArgumentType]
        entities = self.parse.entities
        if entities[-1].startswith("I") and (len(entities) == 1 or entities[-2][2:] != entities[-1][2:]):
            entities[-1] = f"B{entities[-1][1:]}"
        return len(entities) - 1

    def add_name(self, text: str, mask: Mask, head: int, label: str) -> int:
        marks = self._add_words(text, mask, "punct")
        name = self.found[-1].last
        for mark in marks:
            self.parse.heads[mark] = name
        self.parse.heads[name], self.parse.labels[name] = head, label
        return name

    def add_aside(self, text: str, mask: Mask, holder: int) -> None:
        first, known = len(self.parse.words), len(self.found)
        for word in self._add_words(text, mask, "aside"):
            self.parse.heads[word] = holder if word == first else first
        for number, piece in enumerate(self.found[known:], known):
            is_region = piece.role == "region"
            self.parse.heads[piece.last] = self.found[number - 1].last if is_region else first
            self.parse.labels[piece.last] = "appos" if is_region else "aside"

    def _add_words(self, text: str, mask: Mask, label: str) -> list[int]:
        """Each piece hangs from its last word. Returns the words that are in no piece."""
        others, done = [], mask.start
        for piece in (*mask.pieces, None):
            for token in _TOKEN.finditer(text, done, piece.start if piece else mask.end):
                others.append(self.add(token.start(), token[0], token[0], "PUNCT", "NFP", 0, label, ""))
            if piece:
                tokens, first = list(_TOKEN.finditer(text, piece.start, piece.end)), len(self.parse.words)
                last, done = first + len(tokens) - 1, piece.end
                pos, tag = ("NUM", "CD") if piece.entity == "DATE" else ("PROPN", "NNP")
                for place, token in enumerate(tokens):
                    entity = piece.entity and f"{'I' if place else 'B'}-{piece.entity}"
                    self.add(token.start(), token[0], token[0], pos, tag, last, "flat", entity)
                self.found.append(Found(first, last, piece.entity, piece.role))
        return others
