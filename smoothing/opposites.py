"""Relations that say opposite things, which neither inclusion nor an encoder can tell from synonyms."""

from functools import lru_cache
from typing import NamedTuple

from ..eg import slots_of
from .chinese_forms import have_opposite_forms
from .languages import has_han
from .lexicon import lexicon, word_set
from .sentences import PREPOSITIONS
from .wordnet import SURE, rewordings

_OPPOSITE_PREPOSITIONS = [
    {"for", "against"}, {"to", "from"}, {"into", "from"}, {"with", "without"}, {"before", "after"},
    {"into", "out"}, {"above", "below"}, {"over", "under"}, {"up", "down"},
]  # fmt: skip
_NEGATIVE_WORDS = word_set("no not never without lack fail refuse unable former")
_NEGATIVE_PREFIXES = ("un", "dis", "non", "non-", "mis")
_NEGATIVE_PREFIXES_OF_ADJECTIVES = ("in", "im", "il", "ir")


class Shape(NamedTuple):
    """
    Attributes:
        role: Of the first argument.
        preposition: Before the second. The owner of a thing owns it, so none is as good as "of".
        contrary: The opposites of its prepositions.
        polarity: Its modifiers, such as `try__`, and whether it has a word such as "not".
    """

    head: str
    words: frozenset[str]
    role: str
    preposition: str
    contrary: frozenset[str]
    polarity: tuple[str, bool]


@lru_cache(maxsize=1 << 16)
def shape_of(relation: str) -> Shape:
    first, second = slots_of(relation)
    phrase = second.words or first.words or ("be",)
    words = frozenset(phrase)
    contrary = frozenset(word for pair in _OPPOSITE_PREPOSITIONS if pair & words for word in pair - words)
    polarity = relation.rpartition("__")[0], not _NEGATIVE_WORDS.isdisjoint(words)
    preposition = phrase[-1] if phrase[-1] in PREPOSITIONS else "of"
    return Shape(phrase[0], words, first.role, preposition, contrary, polarity)


def are_opposites(first: str, second: str, antonyms: bool = True) -> bool:
    """Whether two relations, with their arguments in the same order, have opposite heads or prepositions.

    Args:
        antonyms: Whether WordNet is asked.

    >>> are_opposites("(win.1,win.2)", "(lose.1,lose.2)")
    True
    """
    if has_han(first):
        return have_opposite_forms(first, second)
    one, other = shape_of(first), shape_of(second)
    if one.head == other.head:
        return _have_opposite_prepositions(one, other)
    known = lexicon().antonyms if antonyms else {}
    return other.head in known.get(one.head, ()) or one.head in known.get(other.head, ())


def imply_opposites(first: str, second: str) -> bool:
    """Whether either implies the other's opposite. To assail is to attack, the opposite of defending."""
    return any(
        are_opposites(found.relation, other)
        for one, other in ((first, second), (second, first))
        for found in rewordings(one, True)
        if found.strength >= SURE and found.link in ("synonym", "hypernym")
    )


def may_stand_in(neighbour: str, relation: str, antonyms: bool = True) -> bool:
    """Whether a predicate that an encoder puts near another can have its polarity and argument order.

    >>> may_stand_in("(sell.1,sell.to.2)", "(purchase.1,purchase.from.2)", antonyms=False)
    False
    """
    one, other = shape_of(neighbour), shape_of(relation)
    return (
        # Whoever is beaten in a match does not win in it.
        one.role == other.role
        and one.polarity == other.polarity
        and not (_negates(one.head, other.head) or _negates(other.head, one.head))
        and not _have_opposite_prepositions(one, other)
        and not are_opposites(neighbour, relation, antonyms)
    )


def _have_opposite_prepositions(one: Shape, other: Shape) -> bool:
    return not (one.contrary.isdisjoint(other.words) or other.contrary.isdisjoint(one.words))


def _negates(word: str, other: str) -> bool:
    if not word.endswith(other):
        return False
    prefix = word.removesuffix(other)
    is_adjective = other.endswith(("ble", "ent", "ant", "ive", "al", "ate"))
    return prefix in _NEGATIVE_PREFIXES or (is_adjective and prefix in _NEGATIVE_PREFIXES_OF_ADJECTIVES)
