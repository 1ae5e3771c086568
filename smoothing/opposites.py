"""Relations that say opposite things, which neither inclusion nor an encoder can tell from synonyms."""

from functools import lru_cache

from ..eg import slots_of
from ..eg.predicate import NEGATION
from .lexicon import lexicon, word_set

_OPPOSITE_PREPOSITIONS = [
    {"for", "against"}, {"to", "from"}, {"into", "from"}, {"with", "without"}, {"before", "after"},
    {"into", "out"}, {"above", "below"}, {"over", "under"}, {"up", "down"},
]  # fmt: skip
_NEGATIVE_WORDS = word_set("no not never without lack fail refuse unable stop cease")
_NEGATIVE_PREFIXES = ("un", "dis", "non", "non-", "mis")
_NEGATIVE_PREFIXES_OF_ADJECTIVES = ("in", "im", "il", "ir")


@lru_cache(maxsize=1 << 16)
def _shape(relation: str) -> tuple[tuple[str, ...], str]:
    """The words of a relation, and the role of its first argument."""
    first, second = slots_of(relation)
    return second.words or first.words or ("be",), first.role


def are_opposites(first: str, second: str, antonyms: bool = True) -> bool:
    """Whether two relations, with their arguments in the same order, have opposite heads or prepositions.

    Args:
        antonyms: Whether WordNet is asked.

    >>> are_opposites("(win.1,win.2)", "(lose.1,lose.2)")
    True
    """
    if first.startswith(NEGATION) != second.startswith(NEGATION):
        return False
    one, other = _shape(first)[0], _shape(second)[0]
    if one[0] == other[0]:
        return _have_opposite_prepositions(one, other)
    known = lexicon().antonyms if antonyms else {}
    return other[0] in known.get(one[0], ()) or one[0] in known.get(other[0], ())


def may_stand_in(neighbour: str, relation: str, antonyms: bool = True) -> bool:
    """Whether a predicate that an encoder puts near another can have its polarity and argument order.

    >>> may_stand_in("(sell.1,sell.to.2)", "(purchase.1,purchase.from.2)", antonyms=False)
    False
    """
    (one, role), (other, other_role) = _shape(neighbour), _shape(relation)
    return not (
        # Whoever is beaten in a match does not beat or win in it.
        role != other_role
        or _NEGATIVE_WORDS.isdisjoint(one) != _NEGATIVE_WORDS.isdisjoint(other)
        or _negates(one[0], other[0])
        or _negates(other[0], one[0])
        or _have_opposite_prepositions(one, other)
        or are_opposites(neighbour, relation, antonyms)
    )


def _have_opposite_prepositions(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    if len(one) == 1 or len(other) == 1:
        return False
    differing = {*one} ^ {*other}
    return any(pair <= differing and not pair <= {*one} for pair in _OPPOSITE_PREPOSITIONS)


def _negates(word: str, other: str) -> bool:
    if not word.endswith(other):
        return False
    prefix = word.removesuffix(other)
    is_adjective = other.endswith(("ble", "ent", "ant", "ive", "al", "ate"))
    return prefix in _NEGATIVE_PREFIXES or (is_adjective and prefix in _NEGATIVE_PREFIXES_OF_ADJECTIVES)
