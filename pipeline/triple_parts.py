"""What the cells of a user's own triples mean, where no sentence was parsed to say so."""

import functools
import re
import unicodedata
from typing import NamedTuple

from ..common import InputError
from ..eg import THING, Predicate, Stance, slots_of
from ..smoothing.lexicon import lexicon
from ..smoothing.sentences import PREPOSITIONS, write_sentence
from .rules.arguments import name_key
from .statements.part_reader import FIRST, PartReader
from .statements.sentence_reader import SentenceReader
from .wordforms import DETERMINERS

LONGEST_PART = 2000
"""The characters in a subject, predicate or object."""

_TRUTH = dict.fromkeys(["true", "t", "yes", "y", "1"], True) | dict.fromkeys(
    ["false", "f", "no", "n", "0"], False
)


class PredicateParts(NamedTuple):
    """A normalised predicate. It is `swapped` if the written object fills its first slot.

    The types, which only the published notation can give, are in the order of the slots.
    """

    relation: str
    phrase: str
    swapped: bool
    negated: bool
    stance: Stance
    first_type: str | None = None
    second_type: str | None = None


class ArgumentParts(NamedTuple):
    key: str
    named: bool
    type: str


class Predicates:
    """Reads predicates as a query's are read, and each only once. The notation needs no parser."""

    def __init__(self, parser: str) -> None:
        self._reader = PartReader(SentenceReader(parser))
        self._known: dict[str, PredicateParts | None] = {}

    def read(self, texts: list[str]) -> list[PredicateParts | None]:
        """None for a predicate that is not understood."""
        new = {text for text in texts if text not in self._known}
        notation = {text for text in new if Predicate.is_notation(text) or text.startswith("(")}
        self._known |= {text: _from_notation(text) for text in notation}
        written = {text: " ".join(text.replace("_", " ").split()) for text in new - notation}
        statements = self._reader.predicates(set(written.values()))
        for text, words in written.items():
            self._known[text] = None
            if any(letter.isalpha() for letter in words) and statements[words].required:
                claim = statements[words].required[0]
                self._known[text] = PredicateParts(
                    claim.relation,
                    _lemma_phrase(claim.relation),
                    claim.subject.text != FIRST,
                    claim.negated,
                    claim.stance,
                )
        return [self._known[text] for text in texts]


def _from_notation(text: str) -> PredicateParts | None:
    try:
        relation, negated, types, _, reordered = Predicate.parse(text)
    except InputError:
        return None
    stance = "possible" if "__" in relation else "fact"
    return PredicateParts(relation, _lemma_phrase(relation), reordered, negated, stance, *(types or ()))


def _lemma_phrase(relation: str) -> str:
    first, second = slots_of(relation)
    words = second.words or first.words
    needs_copula = write_sentence(relation, "X").startswith("X is ") and words[:1] != ("be",)
    return " ".join(["be", *words] if needs_copula else words)


@functools.lru_cache(maxsize=1 << 17)
def argument_parts(phrase: str) -> ArgumentParts:
    """Judged by spelling: parsing each of millions of phrases would cost as much as parsing their articles.

    A phrase is a common noun if its head is a noun of WordNet's in lower case. All else is a name.

    >>> argument_parts("the old bridges of Paris").key, argument_parts("The Acme Corp.").key
    ('bridge', 'acme')
    """
    phrase = unicodedata.normalize("NFC", phrase)
    words = phrase.split() or [phrase]
    end = next((at for at, word in enumerate(words) if at and word in PREPOSITIONS), len(words))
    head = words[end - 1]
    opens_as_noun = words[0].lower() in DETERMINERS or not phrase.islower() or len(words) == 1
    if head.islower() and head not in lexicon().name_types and lexicon().lemmas(head, "n"):
        # Tables in lower case have names such as "john smith", which are not all one smith.
        if opens_as_noun or all(lexicon().is_common_word(word) for word in words[:end]):
            noun = lexicon().lemma(head, "n")
            return ArgumentParts(noun, False, lexicon().noun_types.get(noun, THING))
    key = name_key(phrase) or phrase
    return ArgumentParts(key, True, lexicon().name_types.get(key, THING))


def type_name(written: str) -> str | None:
    """The first level of a type such as `/person/actor`. "#" divides types in the names of graphs."""
    return next(iter(re.findall(r"[^/#]+", "_".join(written.lower().split()))), None)


def truth(written: str) -> bool | None:
    return _TRUTH.get(written.lower())
