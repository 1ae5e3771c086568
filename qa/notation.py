"""Statements in the published notation, and their English."""

import re

from ..common import InputError, QueryError
from ..eg import Predicate
from ..pipeline.statements.claims import Argument, Claim, Statement
from ..smoothing.languages import has_han

_NOTATION_WITH_ARGUMENTS = re.compile(r"(\S*\(\S+\)) (.+?)::(\S+) (.+?)::(\S+)")
_NOTATION_OPENING = re.compile(r"\S*\([^\s.]+\.\S*[1-3],")


def is_notation(text: str) -> bool:
    """Whether the text is meant as notation, well formed or not."""
    return "(" in text and bool(
        _NOTATION_WITH_ARGUMENTS.fullmatch(text)
        or Predicate.is_notation(text)
        or _NOTATION_OPENING.match(text)
    )


def read_notation(text: str) -> Statement | QueryError:
    row = _NOTATION_WITH_ARGUMENTS.fullmatch(text)
    try:
        predicate = Predicate.parse(row[1] if row else text)
    except InputError as error:
        return QueryError(str(error))
    if row:
        names = [name.replace("_", " ") for name in (row[2], row[4])]
        arguments = [
            Argument.of(name, name, kind, named=True)
            for name, kind in zip(names, (row[3], row[5]), strict=True)
        ]
    elif predicate.types and predicate.variables and len(set(predicate.variables)) == 2:
        # The type names are the variables, and they are already in the order of the normalised slots.
        pairs = zip(predicate.variables, predicate.types, strict=True)
        arguments = [Argument(_shown(name), (name,), frozenset([name]), kind) for name, kind in pairs]
        arguments = arguments[::-1] if predicate.reordered else arguments
    else:
        kinds = (predicate.types or (None, None))[:: -1 if predicate.reordered else 1]
        arguments = [Argument.of(name, name, kind) for name, kind in zip("XY", kinds, strict=True)]
    first, second = arguments[::-1] if predicate.reordered else arguments
    return Statement([Claim(first, predicate.relation, second, predicate.negated)], schematic=not row)


def _shown(variable: str) -> str:
    return re.sub(r" ([12])$", lambda number: " " + "AB"[int(number[1]) - 1], variable.replace("_", " "))


def as_sentence(statement: Statement, letters: dict[Argument, str]) -> str:
    """A type in place of an argument becomes "Person A". `letters` keeps A the same across a pair."""

    def shown(argument: Argument) -> Argument:
        name = (argument.type or "").replace("_", " ")
        if argument.named or not name or argument.text not in ("X", "Y", name, f"{name} A", f"{name} B"):
            return argument
        letter = letters.setdefault(argument, "ABCD"[len(letters)])
        return argument._replace(text=f"{name.title()} {letter}")

    [claim] = statement.claims
    stop = "。" if has_han(claim.relation) else "."
    return f"{claim._replace(subject=shown(claim.subject), object=shown(claim.object))}{stop}"
