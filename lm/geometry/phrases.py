"""The predicates that get a region, and their vectors."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ...smoothing.embedding import Embedder, Spans, Types
from ...smoothing.sentences import write_sentence

_SEPARATOR = "\t"
_SUBJECT, _OBJECT = "someone", "something"


class Phrase(NamedTuple):
    """A predicate of X and Y.

    Attributes:
        name: A relation such as `(buy.1,buy.2)`, or what `filled` makes of one.
        swapped: Whether its first open place holds Y.
    """

    name: str
    swapped: bool = False

    @property
    def is_filled(self) -> bool:
        return _SEPARATOR in self.name


def filled(relation: str, subject: str = "", object: str = "") -> str:
    """The name of a relation with a thing in one of its places, as in "X is a dog"."""
    return _SEPARATOR.join([relation, subject, object]) if subject or object else relation


class _PhraseEmbedder(Embedder):
    """A relation has the vector that smoothing gives it. A thing in it counts as part of the predicate."""

    def sentence(self, relation: str, types: Types = None) -> tuple[str, Spans]:
        if not Phrase(relation).is_filled:
            return super().sentence(relation)
        relation, subject, object = relation.split(_SEPARATOR)
        text = write_sentence(relation, subject or _SUBJECT, object or _OBJECT)
        return text, ((0 if subject else len(_SUBJECT), len(text) - (0 if object else len(_OBJECT))),)


@cache
def _embedder(encoder: str) -> Embedder:
    return _PhraseEmbedder(encoder, "phrase")


def text_of(name: str, encoder: str) -> str:
    """What the encoder is shown."""
    return _embedder(encoder).sentence(name)[0]


def vectors_of(names: Sequence[str], encoder: str) -> np.ndarray:
    """A row of length 1 for each of one or more names."""
    vectors = _embedder(encoder).embed(names)
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1)
