"""How words are mostly used in the news, from a table compiled by `tools/compile_chinese_usage.py`.

The tagger takes an unknown name for a verb, and in a short clause a verb for a noun.
"""

import gzip
import json
from functools import cache
from pathlib import Path
from typing import Literal

TABLE = Path(__file__).parent.parent / "data" / "chinese-usage.json.gz"

Usage = Literal["verb", "either", "name", "other"]
"""A "verb" is a common one. A rare one is "either", as is a word that is often a noun too."""


def usage_of(word: str) -> Usage | None:
    """None for a rare word."""
    return _usages().get(word)


@cache
def _usages() -> dict[str, Usage]:
    table = json.loads(gzip.decompress(TABLE.read_bytes()))
    return {word: usage for usage, words in table.items() for word in words.split()}
