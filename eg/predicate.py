"""Predicates in the notation of the published graphs: `NEG__(live.1,live.in.2)#person#location`."""

import re
from typing import NamedTuple

from ..common import InputError

THING = "thing"
"""The type of an argument about which nothing is known. It is a type like any other, not a wildcard."""

NEGATION = "NEG__"
"""What opens the name of a negated relation. Only imported graphs have such nodes."""

_NOTATION = re.compile(r"(?P<prefix>(?:[^\s(]*__)?)\((?P<slots>\S*)\)(?:#(?P<a>[^#\s]+)#(?P<b>[^#\s]+))?")
_MODALS = frozenset(["can", "could", "may", "might", "must", "shall", "should", "will", "would", "ought"])
_ROLES = ("1", "2", "3")


class Slot(NamedTuple):
    """One argument position: lemmas, and a role (1 subject, 2 object, 3 second object, "" none)."""

    words: tuple[str, ...]
    role: str

    @classmethod
    def parse(cls, text: str) -> "Slot":
        words = [word for word in text.split(".") if word]
        role = words.pop() if words and words[-1] in _ROLES else ""
        return cls(tuple(words), role)

    def __str__(self) -> str:
        return ".".join((*self.words, self.role) if self.role else self.words)


def relation_name(first: Slot, second: Slot) -> str:
    """The name by which triples and graphs know a relation, such as `(live.1,live.in.2)`."""
    return f"({first},{second})"


def slots_of(relation: str) -> tuple[Slot, Slot]:
    """The two slots of a relation's name, whatever prefix it has."""
    first, _, second = relation[relation.index("(") + 1 : -1].partition(",")
    return Slot.parse(first), Slot.parse(second)


class Predicate(NamedTuple):
    """A normalised predicate that was written in the published notation.

    Attributes:
        relation: The untyped name without `NEG__`. A modifier such as `try__` stays.
        negated: Whether it had `NEG__`.
        types: The types of the relation's first and second slot, if they were given.
        variables: What stands in those slots: the type names as written, so with `_1` and `_2`.
        reordered: Whether normalising exchanged the slots, so that arguments must be exchanged too.
    """

    relation: str
    negated: bool
    types: tuple[str, str] | None
    variables: tuple[str, str] | None
    reordered: bool

    @staticmethod
    def is_notation(text: str) -> bool:
        return _NOTATION.fullmatch(text.strip()) is not None

    @classmethod
    def parse(cls, text: str) -> "Predicate":
        """Read and normalise a predicate.

        >>> Predicate.parse("NEG__(Visit.2,will.visit.1)#location#person")[:3]
        ('(visit.1,visit.2)', True, ('person', 'location'))
        """
        match = _NOTATION.fullmatch(text.strip())
        slots = [_without_modals(Slot.parse(s)) for s in match["slots"].lower().split(",")] if match else []
        if not match or len(slots) != 2 or slots[0] == slots[1] or not (slots[0].role or slots[1].role):
            raise InputError(
                f"{text!r} is not a predicate. It needs two different slots, as in (visit.1,visit.2)."
            )
        reordered = str(slots[0]) > str(slots[1])
        order = slice(None, None, -1 if reordered else 1)
        prefixes = match["prefix"].split("__")[:-1]
        modifiers = "".join(f"{prefix}__" for prefix in prefixes if prefix != "NEG")
        types = variables = None
        if match["a"]:
            first, second = (match["a"], match["b"])[order]
            types, variables = (_without_suffix(first), _without_suffix(second)), (first, second)
        return cls(modifiers + relation_name(*slots[order]), "NEG" in prefixes, types, variables, reordered)


def _without_modals(slot: Slot) -> Slot:
    return slot._replace(words=tuple(word for word in slot.words if word not in _MODALS))


def _without_suffix(variable: str) -> str:
    return re.sub(r"_[12]$", "", variable)
