"""One line of a rule file, cut into its kind and its wordings."""

import difflib
import re
import unicodedata
from typing import NamedTuple, cast

from ...smoothing.languages import HAN
from .model import Kind

LONGEST_LINE = 1000
MOST_DISJOINT = 50

EXAMPLES: dict[Kind, str] = {
    "functional": "functional: X was born in one Y",
    "symmetric": "symmetric: X married Y",
    "asymmetric": "asymmetric: X owns Y",
    "transitive": "transitive: X is part of Y",
    "irreflexive": "irreflexive: X beat Y",
    "inverse": "inverse: X owns Y, Y belongs to X",
    "implies": "X bought Y implies X owns Y",
    "excludes": "X supports Y excludes X opposes Y",
    "is-a": "dog is a mammal",
    "disjoint": "disjoint: person, company",
    "types": "types: person was born in location",
}
_ALIASES = {"type": "types", "isa": "is-a", "is a": "is-a"}
_QUOTES = str.maketrans("’‘", "''", '“”„"')
_INVISIBLE = re.compile(r"[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_LIST_MARK = re.compile(r"^(?:[-*•–]|\d+[.)]) ")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_SINGLE_QUOTE = re.compile(r"(?<!\w)'(?!s\b)|'(?!\w)")
_HEADING = re.compile(r"([\w -]+?) ?: ?(.*)")
_CONNECTIVE = re.compile(r"(?i),? (implies|excludes)(?: that)?\b ?")
_IS_A = re.compile(r"(?i)(?:every |each |all )?(.+?) (?:(?:is[ -]an?|are)(?: (?:kind|type|sort)s? of)?) (.+)")
_COMMA = re.compile(r" ?[,;] ?(?:(?i:and) )?")
VARIABLE = re.compile(rf"(?i)(?<![^\W{HAN}])(?<!['-])[XY](?![^\W{HAN}]|-)")
"""Chinese needs no space around one."""
_ONE = re.compile(r"(?i)\b(?:(?:only|exactly|at most) )?one ([XY])\b")


class Mistake(Exception):
    """What is wrong with a line, and how to put it right."""


class Line(NamedTuple):
    """
    Attributes:
        parts: Wordings, or for is-a and disjoint rules, classes.
        single: The variable that a functional rule marks with "one".
    """

    kind: Kind
    text: str
    parts: tuple[str, ...]
    single: str | None = None


def read_line(written: str) -> Line | None:
    """None for a blank line or a comment."""
    text = " ".join(unicodedata.normalize("NFKC", _INVISIBLE.sub("", written)).split())
    text = _LIST_MARK.sub("", _COMMENT.sub("", text))
    if len(text) > LONGEST_LINE:
        raise Mistake(f"A rule may have at most {LONGEST_LINE:,} characters. Write one rule a line.")
    text = " ".join(_SINGLE_QUOTE.sub("", text.translate(_QUOTES)).split()).rstrip(" .,;")
    if not text:
        return None
    if heading := _HEADING.fullmatch(text):
        return _with_heading(_kind(heading[1]), text, heading[2])
    if line := _without_heading(text, text):
        return line
    first = text.split()[0].lower()
    if first in EXAMPLES:
        raise Mistake(f'Put a colon after "{first}", as in "{EXAMPLES[first]}".')
    near = (
        difflib.get_close_matches(word, ["implies", "excludes"], 1, 0.75) for word in text.lower().split()
    )
    if meant := next(filter(None, near), None):
        raise Mistake(
            f'This is not a rule. Did you mean "{meant[0]}", as in "{EXAMPLES[cast(Kind, meant[0])]}"?'
        )
    raise Mistake(
        f'This is not a rule. Write one like "{EXAMPLES["symmetric"]}", "{EXAMPLES["implies"]}" or '
        f'"{EXAMPLES["is-a"]}", or start a comment with #.'
    )


def _kind(heading: str) -> Kind:
    word = _ALIASES.get(heading.lower(), heading.lower())
    if word in EXAMPLES:
        return word
    near = difflib.get_close_matches(word, EXAMPLES, 1, 0.7)
    advice = f'Did you mean "{near[0]}"?' if near else f"The kinds are: {', '.join(EXAMPLES)}."
    raise Mistake(f'There is no kind of rule called "{heading}". {advice}')


def _without_heading(body: str, text: str) -> Line | None:
    first, *rest = _CONNECTIVE.split(body)
    if len(rest) > 2:
        raise Mistake('A rule has only one "implies" or "excludes". Write a line for each step.')
    if rest:
        return _checked(Line(cast(Kind, rest[0].lower()), text, (first, rest[1])), 2)
    if not VARIABLE.search(body) and (classes := _IS_A.fullmatch(body)):
        return Line("is-a", text, classes.groups())
    return None


def _with_heading(kind: Kind, text: str, body: str) -> Line:
    if (
        kind in ("implies", "excludes", "is-a")
        and (line := _without_heading(body, text))
        and line.kind == kind
    ):
        return line
    parts = tuple(_COMMA.split(body))
    if kind == "disjoint":
        parts = tuple(each for part in parts for each in re.split("(?i) (?:and|or) ", part))
        if len(parts) > MOST_DISJOINT:
            raise Mistake(f"A disjoint rule may list at most {MOST_DISJOINT} classes.")
        return _checked(Line(kind, text, parts), max(2, len(parts)))
    if kind == "functional":
        marked = _ONE.findall(body)
        if len(marked) > 1:
            raise Mistake('Put "one" before X or before Y. For both, write two rules.')
        if not marked and "one" in body.lower().split():
            raise Mistake('Put "one" right before X or Y, as in "functional: one X is the owner of Y".')
        parts = tuple(_ONE.sub(r"\1", part) for part in parts)
        return _checked(Line(kind, text, parts, "".join(marked).upper() or None), 1)
    return _checked(Line(kind, text, parts), 2 if kind in ("inverse", "implies", "excludes", "is-a") else 1)


def _checked(line: Line, size: int) -> Line:
    if len(line.parts) != size or not all(line.parts):
        what = "class" if line.kind in ("disjoint", "is-a") else "statement"
        needs = f"one {what}" if size == 1 else f"two {what}{'es' if what == 'class' else 's'}"
        more = " or more" if line.kind == "disjoint" else ""
        raise Mistake(f'This kind of rule takes {needs}{more}, as in "{EXAMPLES[line.kind]}".')
    return line
