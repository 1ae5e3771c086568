"""A predicate as the rules name it."""

from typing import NamedTuple


class Wording(NamedTuple):
    """A predicate as a lemma phrase and in the published notation."""

    phrase: str
    relation: str
