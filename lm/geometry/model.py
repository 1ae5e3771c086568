"""A learned geometry: its scores and its folder. It needs no torch."""

import json
import os
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

from ...common import InputError, QueryError
from ...qa.reader import Reader
from ...smoothing.languages import language_named
from ..saving import new_folder
from .phrases import Phrase, vectors_of
from .reading import read_pairs
from .regions import corners_of, overhang, weight_shapes

FORMAT = 1
DESCRIPTION, WEIGHTS = "geometry.json", "weights.npz"


class Containment(NamedTuple):
    """Each is from 0 to 1, and 1 where one region lies wholly within the other. Neither is a probability.

    Attributes:
        score: Of the premise in the hypothesis.
        reverse: Of the hypothesis in the premise.
    """

    score: float
    reverse: float


@dataclass(frozen=True, eq=False)
class Geometry:
    """Gives any predicate a region, from its text.

    >>> Geometry.open("my-geometry").score([("X bought Y", "X owns Y")])  # doctest: +SKIP

    Attributes:
        one_place: Whether rules taught it any predicate of one thing, such as "X is a dog". A graph has none.
    """

    weights: dict[str, np.ndarray]
    encoder: str
    lang: str
    parser: str
    one_place: bool

    def score(self, pairs: Iterable[Sequence[str]]) -> list[Containment]:
        """For each (premise, hypothesis), in order. Raises `QueryError` if one is not understood."""
        given = list(pairs)
        phrases = read_pairs(given, self._reader)
        for texts, pair in zip(given, phrases, strict=True):
            if not self.one_place and any(phrase.is_filled for phrase in pair):
                raise QueryError(
                    f"{texts[0]!r} and {texts[1]!r} are not about the same two things, and this geometry "
                    'knows only relations of two. For "X is a dog" and the like, learn one with --rules.'
                )
        return [Containment(*row) for row in np.exp(-self.overhangs(phrases)).tolist()]

    def overhangs(self, pairs: Sequence[tuple[Phrase, Phrase]]) -> np.ndarray:
        """A row for each pair: how far the premise sticks out of the hypothesis, then the reverse."""
        if not pairs:
            return np.zeros((0, 2))
        names = list(dict.fromkeys(phrase.name for pair in pairs for phrase in pair))
        vectors = vectors_of(names, self.encoder)
        if vectors.shape[1] != len(self.weights["hidden"]):
            raise InputError(
                f"The geometry was not learned with {self.encoder} as it is now. Learn it again."
            )
        corners, rows = corners_of(vectors, self.weights), {name: 2 * at for at, name in enumerate(names)}
        first, second = (
            corners[[rows[name] + swapped for name, swapped in side]] for side in zip(*pairs, strict=True)
        )
        return np.column_stack([overhang(first, second), overhang(second, first)]).astype(np.float64)

    @cached_property
    def _reader(self) -> Reader:
        return Reader(self.parser, language_named(self.lang))

    @classmethod
    def open(cls, folder: str | os.PathLike[str]) -> "Geometry":
        """Raises `InputError` if the folder is not one that `save` wrote."""
        path = Path(folder).expanduser()
        try:
            description = json.loads((path / DESCRIPTION).read_bytes())
            if description["format"] != FORMAT:
                raise ValueError(f"its format is {description['format']!r}, and not {FORMAT}")
            with (path / WEIGHTS).open("rb") as file:
                weights = {name: each.astype(np.float32) for name, each in dict(np.load(file)).items()}
            shapes = {name: each.shape for name, each in weights.items()}
            if shapes != weight_shapes(len(weights["hidden"])):
                raise ValueError("its weights have the wrong shapes")
            if not all(np.isfinite(each).all() for each in weights.values()):
                raise ValueError("a weight is not a number")
            encoder, lang, parser = (str(description[key]) for key in ("encoder", "lang", "parser"))
            return cls(weights, encoder, lang, parser, bool(description["one_place"]))
        except (OSError, EOFError, ValueError, KeyError, TypeError, BadZipFile, zlib.error) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error).partition(". ")[0]
            raise InputError(
                f"There is no usable geometry in {path} ({cause}). "
                "Learn one with `postulate lm geometry -o DIR`."
            ) from error

    def save(self, folder: str | os.PathLike[str]) -> None:
        """The folder must be new or empty. It appears whole or not at all."""
        description = {"format": FORMAT, "encoder": self.encoder, "lang": self.lang, "parser": self.parser}
        description["one_place"] = self.one_place
        with new_folder(folder) as draft:
            (draft / DESCRIPTION).write_text(json.dumps(description, indent=2) + "\n", encoding="utf-8")
            np.savez(draft / WEIGHTS, **self.weights)  # pyright: ignore[reportArgumentType]
