"""What the bundled table and WordNet know of a word that may be a name."""

import gzip
import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ...pipeline.rules.given_names import PRONOUN_OF_NAME
from ...smoothing.lexicon import lexicon

TABLE = Path(__file__).parent / "data" / "names.json.gz"
"""Compiled by `tools/compile_names.py`."""

COMMONEST = 400
"""In thousands of bearers. The given names that extraction knows count as at least this common."""


class Entry(NamedTuple):
    """
    Attributes:
        bearers: Thousands of people on record with it as a given name. None if it is not one.
        population: Thousands, in the largest city so called. None if there is none.
        name_type: WordNet's, which only famous people and places have.
        is_word: Whether a dictionary has it in lower case.
        is_obscure: Whether few would know that word: a timothy is a grass, and a berlin a carriage.
        uses: How often WordNet's tagged corpus has that word.
    """

    bearers: int | None
    population: int | None
    is_surname: bool
    name_type: str | None
    is_word: bool
    is_obscure: bool
    uses: int

    def is_borne_by(self, thousands: float) -> bool:
        return self.bearers is not None and self.bearers >= thousands


@lru_cache(maxsize=1 << 12)
def entry_of(name: str) -> Entry:
    """`name` is one or more words, in lower case and without accents."""
    table = _table()
    bearers = table["given_names"].get(name)
    return Entry(
        max(bearers or 0, COMMONEST) if name in PRONOUN_OF_NAME else bearers,
        table["cities"].get(name),
        name in table["surnames"],
        lexicon().name_types.get(name),
        lexicon().is_common_word(name) or name in table["other_words"],
        name in table["obscure_words"],
        uses_of(name),
    )


def uses_of(word: str) -> int:
    return max(1, *(lexicon().frequency(word, pos) for pos in ("n", "v", "a", "r"))) - 1


@cache
def _table() -> dict[str, Any]:
    table = json.loads(gzip.decompress(TABLE.read_bytes()))
    return {name: frozenset(part) if isinstance(part, list) else part for name, part in table.items()}
