"""What WordNet knows about English words, from a table compiled by `tools/compile_wordnet.py`."""

import gzip
import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

PartOfSpeech = Literal["n", "v", "a", "r"]

_ENDINGS: dict[str, list[tuple[str, str]]] = {
    "n": [("s", ""), ("ses", "s"), ("ves", "f"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"),
          ("men", "man"), ("ies", "y")],
    "v": [("s", ""), ("ies", "y"), ("es", "e"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"),
          ("ing", "")],
    "a": [("er", ""), ("est", ""), ("er", "e"), ("est", "e")],
    "r": [],
}  # fmt: skip


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Lexicon:
    """Words are given in lower case.

    Attributes:
        noun_types: A common noun's FIGER type, where it has one.
        name_types: The same for the names that WordNet lists: countries, cities, historical people.
        nominalisations: The verb whose event a noun names.
        spellings: The American spelling of a verb in -ise.
        demonyms: The place that an adjective such as "french" refers to.
        antonyms: The opposites of a verb or adjective.
    """

    def __init__(self, table: dict[str, Any]) -> None:
        # News asks about the same few thousand words over and over.
        self.lemmas = lru_cache(maxsize=1 << 16)(self._lemmas)
        self._counts: dict[str, dict[str, int]] = table["counts"]
        self.irregular: dict[str, dict[str, list[str]]] = table["irregular"]
        self.noun_types: dict[str, str] = table["noun_types"]
        self.name_types: dict[str, str] = table["name_types"]
        self.nominalisations: dict[str, str] = table["nominalisations"]
        self.spellings: dict[str, str] = table["spellings"]
        self.demonyms: dict[str, str] = table["demonyms"]
        self.antonyms: dict[str, list[str]] = table["antonyms"]

    def has(self, lemma: str, pos: PartOfSpeech) -> bool:
        return lemma in self._counts[pos]

    def count(self, lemma: str, pos: PartOfSpeech) -> int:
        """How often WordNet's tagged corpus has the lemma."""
        return self._counts[pos].get(lemma, 0)

    def _lemmas(self, word: str, pos: PartOfSpeech) -> list[str]:
        """Every lemma of which the word can be a form, by WordNet's own rules: "saw" is saw and see."""
        stems = self.irregular[pos].get(word) or [
            word.removesuffix(ending) + stem for ending, stem in _ENDINGS[pos] if word.endswith(ending)
        ]
        return [lemma for lemma in dict.fromkeys([word, *stems]) if lemma in self._counts[pos]]

    def lemma(self, word: str, pos: PartOfSpeech) -> str:
        """The commonest of the word's lemmas, or the word itself if WordNet has none."""
        return max(self.lemmas(word, pos), key=self._counts[pos].__getitem__, default=word)

    def frequency(self, word: str, pos: PartOfSpeech) -> int:
        """One more than the count of the word's lemma, and 0 if it is never this part of speech."""
        return self._counts[pos].get(self.lemma(word, pos), -1) + 1

    def is_common_word(self, word: str) -> bool:
        return any(self.lemmas(word, pos) for pos in ("n", "v", "a", "r"))


@cache
def lexicon() -> Lexicon:
    return Lexicon(
        json.loads(gzip.decompress((Path(__file__).parent / "data" / "wordnet.json.gz").read_bytes()))
    )
