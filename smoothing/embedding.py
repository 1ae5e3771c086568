"""Predicates as vectors."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from ..eg import THING, slots_of
from .chinese_sentences import wording_of
from .languages import has_han
from .sentences import write_sentence

if TYPE_CHECKING:
    from .encoder import Encoder

Types = tuple[str, str] | None
Spans = tuple[tuple[int, int], ...]
"""Ranges of characters."""

_SUBJECT, _OBJECT = "someone", "something"
_SPREAD = 20
"""The root mean square of a vector's numbers. They then fit in a byte, up to six times that."""
_MOST_REMEMBERED = 100_000


class Embedder:
    """Embeds predicates, each only once. The encoder is loaded when one is new.

    A `phrase` vector has a fixed length and whole numbers. So an index stores it exactly in a byte a number,
    and distances have no rounding errors that could vary with the size of a batch.
    """

    def __init__(self, encoder: str, embedding: str) -> None:
        self.encoder, self.embedding = encoder, embedding
        self.is_published = embedding == "published"
        self._vectors: dict[str, np.ndarray] = {}

    @cached_property
    def _encoder(self) -> "Encoder":
        from .encoder import Encoder

        return Encoder(self.encoder)

    def sentence(self, relation: str, types: Types = None) -> tuple[str, Spans]:
        """The text that is embedded, and the characters in it over which the last layer is averaged."""
        if self.is_published:
            return published_sentence(relation, types or (THING, THING))
        if has_han(relation):
            return _chinese_sentence(relation)
        text = write_sentence(relation, _SUBJECT, _OBJECT)
        return text, ((len(_SUBJECT) + 1, len(text) - len(_OBJECT) - 1),)

    def remember(self, sentences: Iterable[str], vectors: np.ndarray) -> None:
        vectors = vectors if self.is_published else vectors.astype(np.int8)
        self._vectors.update(zip(sentences, vectors, strict=True))

    def embed(self, relations: Sequence[str], types: Types = None) -> np.ndarray:
        """A row of float32 for each of one or more relations."""
        written = [self.sentence(relation, types) for relation in relations]
        known = {text: vector for text, _ in written if (vector := self._vectors.get(text)) is not None}
        if new := {text: spans for text, spans in written if text not in known}:
            vectors = self._encode(new)
            vectors = vectors if self.is_published else _as_bytes(vectors)
            known.update(zip(new, vectors, strict=True))
            if len(self._vectors) > _MOST_REMEMBERED:
                self._vectors = {}
            self.remember(new, vectors)
        return np.array([known[text] for text, _ in written], np.float32)

    def _encode(self, written: dict[str, Spans]) -> np.ndarray:
        """The mean over a sentence's spans, each weighted by its words."""
        parts = [(text, span) for text, spans in written.items() for span in spans]
        vectors = self._encoder.embed([text for text, _ in parts], [span for _, span in parts])
        if len(parts) == len(written):
            return vectors
        words = np.array([[text.count(" ", *span) + 1] for text, span in parts], np.float32)
        starts = np.cumsum([0, *map(len, written.values())])[:-1]
        return np.add.reduceat(vectors * words, starts) / np.add.reduceat(words, starts)

    def between(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """The nearness of the two relations of each pair."""
        if not pairs:
            return []
        rows = {relation: row for row, relation in enumerate(dict.fromkeys(chain.from_iterable(pairs)))}
        vectors = self.embed(list(rows))
        first, second = (vectors[[rows[pair[side]] for pair in pairs]] for side in (0, 1))
        return self.nearness(((first - second) ** 2).sum(1), vectors.shape[1]).tolist()

    def nearness(self, squared_distances: np.ndarray, dimensions: int) -> np.ndarray:
        """From 0 to 1. For `phrase` vectors it is their cosine."""
        if self.is_published:
            return 1 / (1 + squared_distances.astype(np.float64))
        return np.maximum(1 - squared_distances.astype(np.float64) / (2 * _SPREAD**2 * dimensions), 0)


embedder_for = cache(Embedder)


def _chinese_sentence(relation: str) -> tuple[str, Spans]:
    """The span is that of the verb, which after a coverb follows the object."""
    before, after = wording_of(relation).around_object
    text = f"他{before}它{after}"
    return text, ((len(text) - len(after), len(text)) if after else (1, len(text) - 1),)


def _as_bytes(vectors: np.ndarray) -> np.ndarray:
    spread = np.sqrt((vectors**2).mean(1, keepdims=True))
    return np.rint(vectors * _SPREAD / np.maximum(spread, 1e-9)).clip(-127, 127).astype(np.int8)


def published_sentence(relation: str, types: tuple[str, str]) -> tuple[str, Spans]:
    """A node as McKenna and others write it, and where the predicate's words are.

    >>> published_sentence("(live.1,live.in.2)", ("person", "location"))
    ('person live in location', ((7, 14),))
    """
    first, second = slots_of(relation)
    shared = 0
    while (
        shared < len(second.words) and first.words[shared : shared + 1] == second.words[shared : shared + 1]
    ):
        shared += 1
    left, right = (
        ["is" if w == "be" else w for w in words] for words in (first.words, second.words[shared:])
    )
    one, other = types if types[0] != types[1] else (f"{types[0]}_1", f"{types[0]}_2")
    if first.role == "1":
        text = " ".join([one, *left, *right, other])
        return text, ((len(one) + 1, len(text) - len(other) - 1),)
    text = " ".join([*left, one, *right, other])
    end = len(text) - len(other) - 1
    spans = (0, len(" ".join(left))), (end - len(" ".join(right)), end)
    return text, tuple(span for span in spans if span[0] < span[1]) or ((0, end),)
