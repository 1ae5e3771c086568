"""Relations that say opposite things, which distributional inclusion cannot tell from synonyms."""

from ..eg import slots_of
from .lexicon import lexicon

_OPPOSITE_PREPOSITIONS = [
    {"for", "against"}, {"to", "from"}, {"with", "without"}, {"before", "after"}, {"into", "out"},
    {"above", "below"}, {"over", "under"}, {"up", "down"},
]  # fmt: skip


def are_opposites(first: str, second: str) -> bool:
    """Whether two relations, with their arguments in the same order, have opposite heads or prepositions.

    >>> are_opposites("(win.1,win.2)", "(lose.1,lose.2)")
    True
    """
    one, other = (slots_of(relation)[1].words for relation in (first, second))
    if not (one and other):
        return False
    if one[0] == other[0]:
        return any(pair <= {*one} ^ {*other} and not pair <= {*one} for pair in _OPPOSITE_PREPOSITIONS)
    antonyms = lexicon().antonyms
    return other[0] in antonyms.get(one[0], ()) or one[0] in antonyms.get(other[0], ())
