"""What kind of thing a noun names, from a table compiled by `tools/compile_wordnet_nouns.py`."""

import gzip
import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Any


class Nouns:
    """Nouns are given as lemmas in lower case."""

    def __init__(self, table: dict[str, Any]) -> None:
        self._senses: dict[str, str] = table["senses"]
        self._files: list[str] = table["files"].split()
        self._parents: list[str] = table["parents"].split(",")
        self._forms: dict[str, list[str]] = table["forms"]
        self._kinds = lru_cache(maxsize=1 << 14)(self._all_kinds)

    def __contains__(self, noun: str) -> bool:
        return noun in self._senses

    def field(self, noun: str) -> str | None:
        """The broad class of its commonest sense: "artifact", "location", "person"..."""
        return next((self._files[sense] for sense in self._own(noun)), None)

    def is_a(self, noun: str, kind: str) -> bool:
        """Whether, in some sense of each, the first is a kind or an instance of the second."""
        return not self._kinds(noun).isdisjoint(self._own(kind))

    def depth(self, noun: str) -> int:
        """How many kinds its commonest sense belongs to. A noun with few says little."""
        return len(self._above(self._own(noun)[:1]))

    def behind(self, word: str) -> list[str]:
        """The nouns that an adjective or a word for a person comes from: Belgium, Islam, piano."""
        return self._forms.get(word, [])

    def _own(self, noun: str) -> list[int]:
        return [int(sense) for sense in self._senses.get(noun, "").split()]

    def _all_kinds(self, noun: str) -> frozenset[int]:
        return self._above(self._own(noun))

    def _above(self, senses: list[int]) -> frozenset[int]:
        for sense in senses:
            senses += map(int, self._parents[sense].split())
        return frozenset(senses)


@cache
def nouns() -> Nouns:
    table = Path(__file__).parent / "data" / "wordnet-nouns.json.gz"
    return Nouns(json.loads(gzip.decompress(table.read_bytes())))
