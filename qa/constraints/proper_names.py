"""Whether a title holds the name of a city or of a person.

Capitals tell nothing in a title, and "Reading", "Nice" and "Hope" are names as well as words. Such a word
counts only where its neighbours show it to be a name.
"""

import gzip
import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from ...pipeline.rules.english import HONORIFICS, TIME_WORDS
from ...pipeline.rules.given_names import PRONOUN_OF_NAME
from ...pipeline.wordforms import FUNCTION_WORDS, NUMBER_WORDS
from ...smoothing.lexicon import lexicon, word_set
from .titles import folded, spelled_words

NameKind = Literal["person", "city"]

TABLE = Path(__file__).parent / "data" / "names.json.gz"
"""Compiled by `tools/compile_names.py`."""

_BEFORE_A_PERSON = HONORIFICS.keys() | word_set(
    "dr doctor professor captain inspector aunt uncle cousin madame monsieur king queen prince princess"
)
_BEFORE_A_PLACE = word_set("in to from at near over via leaving")
_LONGEST_CITY = 4
_LARGE_CITY = 300
"""In thousands. A name that a city of this size shares with people is the city's, unless it is common."""


class _Names(NamedTuple):
    cities: dict[str, int]
    given_names: frozenset[str]
    surnames: frozenset[str]


@lru_cache(maxsize=1 << 12)
def kinds_of_name_in(title: str) -> frozenset[NameKind]:
    """A lone "Florence" is both. "Jack London" is only a person, and "San Diego" only a city.

    >>> [sorted(kinds_of_name_in(title)) for title in ("A Week in Nice", "A Nice Week", "Grace Okafor")]
    [['city'], [], ['person']]
    """
    written = spelled_words(title)
    words = [folded(word) for word in written]
    # A word in lower case among capitals is no name.
    candidates = [title.islower() or not word.islower() for word in written]
    found: set[NameKind] = set()
    at = 0
    while at < len(words):
        length = 1
        if candidates[at]:
            before = words[at - 1] if at else ""
            kinds, length = _name_at(before, words[at : at + _LONGEST_CITY])
            found.update(kinds)
        at += length
    return frozenset(found)


def _name_at(before: str, words: list[str]) -> tuple[list[NameKind], int]:
    """The kinds of name that these words begin with, and how many words it takes."""
    for length in range(len(words), 1, -1):
        if " ".join(words[:length]) in _names().cities:
            return ["city"], length
        if lexicon().name_types.get(" ".join(words[:length])) == "location":
            return [], length  # "Lake Victoria"
    word, after = words[0], words[1] if len(words) > 1 else ""
    if word in FUNCTION_WORDS or word in NUMBER_WORDS:
        return [], 1
    is_given = word in _names().given_names
    if before in _BEFORE_A_PERSON and (is_given or word in _names().surnames or _uses(word) <= 0):
        return ["person"], 1
    is_doubtful = _is_word(word) and word not in PRONOUN_OF_NAME
    if is_given and _is_surname(after) and not (is_doubtful and (_is_word(after) or _is_city("", after, ""))):
        return ["person"], 2
    if _is_city(before, word, after):
        return ["city", "person"] if word in PRONOUN_OF_NAME else ["city"], 1
    return ["person"] if _is_person(before, word, after) else [], 1


def _is_city(before: str, word: str, after: str) -> bool:
    size = _names().cities.get(word)
    if size is None or word in TIME_WORDS:
        return False
    is_famous = lexicon().name_types.get(word) == "location"
    if _is_word(word):
        if _uses(word) == 0 and (is_famous or size >= _LARGE_CITY):
            return True  # Nobody thinks of a berlin as a carriage.
        return is_famous and before in _BEFORE_A_PLACE and (not after or after in FUNCTION_WORDS)
    is_personal = word in _names().given_names or lexicon().name_types.get(word) == "person"
    return is_famous or size >= _LARGE_CITY or not is_personal


def _is_person(before: str, word: str, after: str) -> bool:
    kind = lexicon().name_types.get(word)
    if word in TIME_WORDS or word in lexicon().demonyms or kind in ("location", "time", "language"):
        return False
    if not _is_word(word):
        return word in _names().given_names or word in _names().surnames or kind == "person"
    if word not in _names().given_names or before in ("a", "an", "the"):
        return word in PRONOUN_OF_NAME and _uses(word) <= 2
    if word in PRONOUN_OF_NAME:
        return _uses(word) <= 2
    return _uses(word) == 0 and (after == "'s" or kind in ("person", "god"))


def _is_surname(word: str) -> bool:
    if not word.isalpha() or word in FUNCTION_WORDS or word in TIME_WORDS or word in lexicon().demonyms:
        return False
    return not _is_word(word) or (word in _names().surnames and lexicon().name_types.get(word) == "person")


def _is_word(word: str) -> bool:
    return lexicon().is_common_word(word)


def _uses(word: str) -> int:
    """How often WordNet's tagged corpus has it as an ordinary word."""
    return max(lexicon().frequency(word, pos) for pos in ("n", "v", "a", "r")) - 1


@cache
def _names() -> _Names:
    table = json.loads(gzip.decompress(TABLE.read_bytes()))
    return _Names(
        table["cities"], frozenset([*table["given_names"], *PRONOUN_OF_NAME]), frozenset(table["surnames"])
    )
