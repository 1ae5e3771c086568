"""Chinese relations as English ones, by a dictionary and a multilingual encoder."""

from collections.abc import Iterable
from functools import cached_property
from math import exp
from pathlib import Path
from typing import TYPE_CHECKING

from .edges import Edges
from .glosses import COPULAS, glossed, has_its_roles
from .settings import SmoothingSettings

if TYPE_CHECKING:
    from .embedding import Embedder
    from .neighbours import NeighbourIndex

ENGLISH_INDEX = Path(__file__).parent / "data" / "english-for-zh"
"""The commonest English relations, as the Chinese encoder has them. `tools/fit_bridge.py` writes it."""

Translations = dict[str, float]
"""English relations, the likeliest first, with weights that add up to 1."""

_SHARPNESS = 4
"""A translation's weight grows as e to this times its nearness, which picks among a word's senses."""
_WEIGHT_OF_A_NEIGHBOUR = 0.3
"""Beside 1 for a dictionary's first gloss."""
_SOUGHT, _NEIGHBOURS, _KEPT = 12, 4, 6
_MOST_REMEMBERED = 50_000


class Translator:
    def __init__(self, english: Edges, settings: SmoothingSettings) -> None:
        self._english, self._settings = english, settings
        self._known: dict[str, Translations] = {}

    def translate(self, relations: Iterable[str]) -> dict[str, Translations]:
        wanted = list(dict.fromkeys(relations))
        known = self._known = self._known if len(self._known) < _MOST_REMEMBERED else {}
        known |= COPULAS
        if new := [relation for relation in wanted if relation not in known]:
            glosses = [glossed(relation, self._english.frequency) for relation in new]
            weights = self._with_encoder(new, glosses) if self._settings.neighbours else glosses
            known.update(zip(new, map(_likeliest, weights), strict=True))
        return {relation: known[relation] for relation in wanted}

    def _with_encoder(self, relations: list[str], glosses: list[Translations]) -> list[Translations]:
        # The index comes first, because it holds the vectors of most glosses.
        neighbours = self._index.nearest(relations, _SOUGHT)
        pairs = [
            (relation, english) for relation, own in zip(relations, glosses, strict=True) for english in own
        ]
        nearness = dict(zip(pairs, self._embedder.between(pairs), strict=True))
        found = []
        for relation, own, near in zip(relations, glosses, neighbours, strict=True):
            weights = {each: own[each] * exp(_SHARPNESS * nearness[relation, each]) for each in own}
            fitting = [each for each in near if has_its_roles(each[0], relation, self._english.frequency)]
            for english, how_near in fitting[:_NEIGHBOURS]:
                weights[english] = weights.get(english, 0) + _WEIGHT_OF_A_NEIGHBOUR * exp(
                    _SHARPNESS * how_near
                )
            found.append(weights)
        return found

    @cached_property
    def _embedder(self) -> "Embedder":
        from .embedding import embedder_for

        return embedder_for(self._settings.encoder, self._settings.embedding)

    @cached_property
    def _index(self) -> "NeighbourIndex":
        from .neighbours import NeighbourIndex, index_of

        shipped = NeighbourIndex.read(ENGLISH_INDEX, self._embedder)
        return shipped or index_of(self._english.graphs[0], self._embedder)


def _likeliest(weights: Translations) -> Translations:
    kept = sorted(weights.items(), key=lambda item: -item[1])[:_KEPT]
    total = sum(weight for _, weight in kept)
    return {english: weight / total for english, weight in kept}
