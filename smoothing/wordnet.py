"""The predicates that WordNet says a predicate implies, and those that imply it."""

import gzip
import json
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from ..eg import Slot, relation_name, slots_of
from .sentences import ADVERB_PARTICLES, PREPOSITIONS

Link = Literal["synonym", "hypernym", "entailment", "cause", "agent", "patient"]
_LINKS: dict[str, Link] = {link[0]: link for link in get_args(Link)}
ONE_WAY_LINKS = ("hypernym", "entailment", "cause")
SURE = 0.3
"""From this strength, a link can overrule the graph, and what a word implies has its opposites."""
_PARTICLES = ADVERB_PARTICLES | {"up", "down", "out", "off", "over", "around", "along"}
_FUNCTION_WORDS = PREPOSITIONS | ADVERB_PARTICLES


class Rewording(NamedTuple):
    """Another relation. If `swapped`, it takes the arguments in the other order.

    Attributes:
        link: What the more general of the two is to the other.
        strength: From 0 to 1: lower where either word mostly has other senses.
    """

    relation: str
    swapped: bool
    link: Link
    strength: float


class _Phrase(NamedTuple):
    """A way to divide a predicate into an entry of WordNet and the words after it."""

    word_class: str
    entry: str
    rest: tuple[str, ...]
    passive: bool = False


@lru_cache(maxsize=1 << 15)
def rewordings(relation: str, general: bool) -> tuple[Rewording, ...]:
    """What the relation implies if `general`, or else what implies it. The strongest come first.

    >>> rewordings("(buy.1,buy.from.2)", general=True)[0].relation
    '(purchase.1,purchase.from.2)'
    """
    best: dict[tuple[str, bool], Rewording] = {}
    for phrase in _phrases(relation):
        for found in (*_within_class(phrase, general), *_across_classes(phrase)):
            if found.relation != relation and (found[:2] not in best or best[found[:2]][3] < found.strength):
                best[found[:2]] = found
    return tuple(sorted(best.values(), key=lambda found: -found.strength))


def _phrases(relation: str) -> Iterator[_Phrase]:
    first, second = slots_of(relation)
    words = second.words
    if "__" in relation or not words or words[: len(first.words)] != first.words or first.role == "3":
        return
    passive = first.role == "2"
    if second.role != "2" or (passive and words == first.words):
        return
    if words == first.words and len(words) == 2 and words[1] in PREPOSITIONS - _PARTICLES:
        yield _Phrase("noun", words[0], words[1:])
    if len(first.words) == 1 and len(words) == 2 and not passive and words[0] not in _table()["verb"]:
        yield _Phrase("adjective", words[0], words[1:])
        return
    # "look at" is an entry, and so is "look". But "take over" is no kind of taking.
    for length in range(max(len(first.words), 1), min(len(words), 3) + 1):
        rest = words[length:]
        has_object = passive or not rest or rest[0] not in _FUNCTION_WORDS
        is_phrase = length > len(first.words) and not rest
        if not (passive and is_phrase) and words[0] != "be":
            word_class = "transitive" if has_object and not is_phrase else "verb"
            yield _Phrase(word_class, "_".join(words[:length]), rest, passive)


def _within_class(phrase: _Phrase, general: bool) -> Iterator[Rewording]:
    word_class, entry, rest, passive = phrase
    is_oblique = len(rest) == 1 and word_class in ("verb", "transitive")
    for link, other, strength in _links(word_class, entry, general):
        if link == "cause":
            # Whoever is killed in a place dies in it.
            if general and passive and is_oblique:
                yield from _named(_Phrase("verb", other, rest), False, link, strength)
        elif not (passive and link == "entailment"):  # What is entailed holds of the subject.
            yield from _named(phrase._replace(entry=other), False, link, strength)
    if not general and is_oblique and not passive:
        for link, other, strength in _links("transitive", entry, general):
            if link == "cause":
                yield from _named(_Phrase("transitive", other, rest, True), False, link, strength)


def _across_classes(phrase: _Phrase) -> Iterator[Rewording]:
    """A derivation says the same in other words, so it holds in both directions."""
    word_class, entry, rest, passive = phrase
    if word_class in ("noun", "adjective"):
        for link, verb, strength in _links(f"{word_class} to verb", entry, True):
            if link == "agent" or rest == ("of",):
                verbal = _Phrase("verb", verb, () if rest == ("of",) else rest)
                yield from _named(verbal, link == "patient", link, strength)
    elif not passive and len(rest) <= 1:
        for word_class in ("noun", "adjective"):
            for link, word, strength in _links(f"{word_class} to verb", entry, False):
                if link == "agent" or not rest:
                    nominal = _Phrase(word_class, word, rest or ("of",))
                    yield from _named(nominal, link == "patient", link, strength)


def _named(phrase: _Phrase, swapped: bool, link: Link, strength: float) -> Iterator[Rewording]:
    """The phrase as extraction would name it, unless it cannot take these arguments."""
    head, *others = phrase.entry.split("_")
    words = (head, *others, *phrase.rest)
    if phrase.word_class == "noun":
        first = words
    elif others and others[0] in _PARTICLES and not (phrase.rest and others[-1] not in _PARTICLES):
        first = (head, others[0])
    elif others and (others[-1] in PREPOSITIONS) == bool(phrase.rest):
        return  # "look at" takes no second preposition, and "give birth" no second object.
    else:
        first = (head,)
    name = relation_name(Slot(first, "2" if phrase.passive else "1"), Slot(words, "2"))
    yield Rewording(name, swapped, link, strength)


def _links(table: str, entry: str, forward: bool) -> list[tuple[Link, str, float]]:
    packed = _table()[table].get(entry, "").split(",") if forward else _turned_round(table).get(entry, ())
    halves = (link.split(" ") for link in packed if link)
    return [(_LINKS[code[0]], other, int(code[1:]) / 100) for code, other in halves]


@cache
def _turned_round(table: str) -> dict[str, list[str]]:
    turned: dict[str, list[str]] = {}
    for word, links in _table()[table].items():
        for link in links.split(","):
            code, other = link.split(" ")
            turned.setdefault(other, []).append(f"{code} {word}")
    return turned


@cache
def _table() -> dict[str, dict[str, str]]:
    """Compiled by `tools/compile_wordnet_links.py`."""
    path = Path(__file__).parent / "data" / "wordnet-links.json.gz"
    return json.loads(gzip.decompress(path.read_bytes()))
