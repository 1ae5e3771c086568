"""The English for Chinese verbs and roles, from a table compiled by `tools/compile_cedict.py`."""

import gzip
import json
from functools import cache
from pathlib import Path

TABLE = Path(__file__).parent / "data" / "cedict.json.gz"


def verb_glosses(word: str) -> list[str]:
    """Without "to", and in the dictionary's order.

    >>> verb_glosses("击败")
    ['defeat', 'beat']
    """
    return [gloss[3:] for gloss in _table().get(word, "").split(",") if gloss.startswith("to ")]


def noun_glosses(word: str) -> list[str]:
    """Only those that one thing can be of another, such as "founder"."""
    return [gloss for gloss in _table().get(word, "").split(",") if gloss and " " not in gloss]


@cache
def _table() -> dict[str, str]:
    return json.loads(gzip.decompress(TABLE.read_bytes()))
