"""The word forms met so far, with their tokens and embeddings, which are worked out once for each."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

import numpy as np
from spacy.attrs import NORM, ORTH, SPACY  # pyright: ignore[reportAttributeAccessIssue]
from spacy.language import Language
from spacy.tokens import Doc

Segment = Callable[[Sequence[str]], tuple[list[str], list[bool], np.ndarray]]
"""Gives the words of all the paragraphs, whether a space follows each, and how many each paragraph has."""

_UNSPACED = "\n"
"""Marks a piece with no space after it, such as a paragraph's last. The embedding depends on that."""
_EMBEDDED_AT_ONCE = 64


class Forms:
    """Numbers each distinct token: its text, its norm, and whether a space follows.

    A language that is written without spaces has `segment` in place of spaCy's tokeniser.

    Attributes:
        words: Each form's text.
        widths: Its length, with the space.
        embeddings: For each of the embedding layers given, its vector.
    """

    def __init__(self, nlp: Language, embedders: Sequence[Any], segment: Segment | None = None) -> None:
        self._nlp, self._embedders, self._segment = nlp, embedders, segment
        self._pieces: dict[str, tuple[int, ...]] = {}
        self._numbers: dict[tuple[int, int, int], int] = {}
        self.words = np.empty(0, object)
        self.widths = np.empty(0, np.int32)
        self.embeddings = [np.empty((0, 0), np.float32) for _ in embedders]

    def __len__(self) -> int:
        return len(self._numbers)

    def tokenise(self, paragraphs: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """The forms of all the paragraphs' words, and how many each paragraph has.

        spaCy's tokeniser reads each piece between two spaces on its own, so it is asked once about each.
        """
        pieces, piece_counts = self._split(paragraphs)
        if new := set(pieces).difference(self._pieces):
            self._learn(sorted(new))
        found = list(map(self._pieces.__getitem__, pieces))
        counts = np.fromiter(map(len, found), np.int64, len(found))
        lengths = np.diff(np.append(0, counts.cumsum())[piece_counts.cumsum()], prepend=0)
        return np.fromiter(chain.from_iterable(found), np.int64, lengths.sum()), lengths

    def _split(self, paragraphs: Sequence[str]) -> tuple[list[str], np.ndarray]:
        if self._segment:
            words, spaces, counts = self._segment(paragraphs)
            return [w if spaced else w + _UNSPACED for w, spaced in zip(words, spaces, strict=True)], counts
        split = [(paragraph + _UNSPACED).split(" ") for paragraph in paragraphs]
        return list(chain.from_iterable(split)), np.fromiter(map(len, split), np.int64, len(split))

    def _learn(self, pieces: list[str]) -> None:
        texts = [piece.removesuffix(_UNSPACED) for piece in pieces]
        doc = Doc(self._nlp.vocab, texts) if self._segment else self._nlp.make_doc(" ".join(texts) + " ")
        known, numbers = len(self._numbers), self._numbers
        remaining, forms = iter(pieces), []
        for orth, norm, ends_piece in doc.to_array([ORTH, NORM, SPACY]).tolist():
            piece = next(remaining) if ends_piece else ""
            spaced = int(ends_piece and piece[-1] != _UNSPACED)
            forms.append(numbers.setdefault((orth, norm, spaced), len(numbers)))
            if ends_piece:
                self._pieces[piece], forms = tuple(forms), []
        if fresh := len(numbers) - known:
            latest = [key for key, _ in zip(reversed(numbers), range(fresh), strict=False)]
            self._describe(known, latest[::-1])

    def _describe(self, first: int, keys: list[tuple[int, int, int]]) -> None:
        strings = self._nlp.vocab.strings
        words = [strings[orth] for orth, _, _ in keys]
        self.words = _with_rows(self.words, first, np.array(words, object))
        widths = [len(word) + spaced for word, (_, _, spaced) in zip(words, keys, strict=True)]
        self.widths = _with_rows(self.widths, first, np.array(widths, np.int32))
        # Every call has the same shape, so that a form's vector does not depend on its company.
        for start in range(0, len(keys), _EMBEDDED_AT_ONCE):
            some = keys[start : start + _EMBEDDED_AT_ONCE]
            padded = some + some[:1] * (_EMBEDDED_AT_ONCE - len(some))
            doc = Doc(self._nlp.vocab, [strings[key[0]] for key in padded], [bool(key[2]) for key in padded])
            doc.from_array([NORM], np.array([[key[1]] for key in padded], np.uint64))  # pyright: ignore[reportArgumentType]
            for index, embedder in enumerate(self._embedders):
                vectors = embedder.predict([doc])[0][: len(some)]
                self.embeddings[index] = _with_rows(self.embeddings[index], first + start, vectors)


def _with_rows(table: np.ndarray, first: int, rows: np.ndarray) -> np.ndarray:
    """The table with these rows from `first` on. It doubles when it is full."""
    if first + len(rows) > len(table):
        larger = np.empty((2 * (first + len(rows)), *rows.shape[1:]), rows.dtype)
        if first:
            larger[:first] = table[:first]
        table = larger
    table[first : first + len(rows)] = rows
    return table
