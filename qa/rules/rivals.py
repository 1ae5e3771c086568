"""Whether two values of a functional relation rule each other out: Valencia and Madrid, but not Spain."""

import gzip
import json
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from ...eg import slots_of
from ...pipeline.rules.arguments import name_key
from ...pipeline.statements.claims import Argument
from ...smoothing.lexicon import lexicon, word_set

IS_IN = "(be.1,be.in.2)"
_LYING = word_set("be locate situate lie part capital")


class Value(NamedTuple):
    """
    Attributes:
        sort: Only values of one sort can be rivals. None for a description, since several may fit one thing.
        names: Its own name, and those of the places that the text puts it in.
        places: The places in the gazetteer that bear its name.
        around: Those, and all that it lies in.
    """

    sort: str | None
    name: str
    words: frozenset[str]
    names: frozenset[str]
    places: frozenset[int]
    around: frozenset[int]

    @property
    def is_broad(self) -> bool:
        """Whether it may be a land or a region, in which any unknown place might lie."""
        return any(_gazetteer().levels[place] != "town" for place in self.places)


class _Gazetteer(NamedTuple):
    names: dict[str, list[int]]
    levels: list[str]
    wholes: list[list[int]]


@cache
def _gazetteer() -> _Gazetteer:
    table = json.loads(
        gzip.decompress((Path(__file__).parent / "data" / "wordnet-places.json.gz").read_bytes())
    )
    names: dict[str, list[int]] = {}
    for name, places in table["names"].items():
        names.setdefault(name_key(name), []).extend(places)
    return _Gazetteer(names, table["levels"], table["wholes"])


@lru_cache(maxsize=1 << 12)
def is_containment(relation: str) -> bool:
    """Whether it puts one place in another: "is in", "is part of", "is a town in"."""
    words = slots_of(relation)[1].words
    if "__" in relation or len(words) != 2 or words[1] not in ("in", "of", "within"):
        return False
    return words[0] in _LYING or lexicon().noun_types.get(words[0]) == "location"


def value_of(argument: Argument, containers: Iterable[str] = ()) -> Value:
    has_digits = any(letter.isdigit() for letter in argument.text)
    sort = (
        "time" if argument.type == "time" else "name" if argument.named else "amount" if has_digits else None
    )
    if sort == "time" and not has_digits:
        # "In May" and "in 1950" may be one day.
        sort = None
    name, known = name_key(argument.text), _gazetteer()
    names = frozenset([name, *map(name_key, containers)])
    places = {place for each in names for place in known.names.get(each, ())}
    around = frozenset(places.union(*(known.wholes[place] for place in places)))
    words = (
        argument.words if argument.named else frozenset(filter(str.isdigit, argument.words)) or argument.words
    )
    return Value(sort, name, words, names, frozenset(known.names.get(name, ())), around)


def are_rivals(one: Value, other: Value) -> bool:
    """In doubt, they are not."""
    if one.sort is None or one.sort != other.sort or one.words <= other.words or other.words <= one.words:
        return False
    if (
        one.name in other.names
        or other.name in one.names
        or one.places & other.around
        or other.places & one.around
    ):
        return False
    return not (one.is_broad or other.is_broad) or _lie_apart(one.around, other.around)


def _lie_apart(one: frozenset[int], other: frozenset[int]) -> bool:
    """Whether, at some level, each is in a place that the other is not in."""
    levels = _gazetteer().levels
    first, second = ({levels[place] for place in side} for side in (one - other, other - one))
    return bool(first & second - {"town", "region"})
