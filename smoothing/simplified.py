"""Traditional Chinese characters as simplified ones, which the parser and the word lists expect."""

import json
from functools import cache
from pathlib import Path

TABLE = Path(__file__).parent / "data" / "simplified.json"
"""Compiled by `tools/compile_simplified.py`."""


def simplified(text: str) -> str:
    """Character for character, so that offsets hold for both. Simplified text stays as it is."""
    return text if text.isascii() else text.translate(_table())


@cache
def _table() -> dict[int, int]:
    return str.maketrans(*json.loads(TABLE.read_bytes()))
