"""Finding the conditions in a question, or in an option."""

import re
from itertools import zip_longest
from typing import NamedTuple

from ...common import QueryError
from ..reader import LONGEST_QUERY
from .english import FORMS, NO_ALTERNATIVES, UNREAD, wordings
from .kinds import Accompanied, Constraint, InPeriod
from .remainder import as_question, can_spare_time, can_spare_with, has_two_verbs, has_verb, lacks_main_verb
from .titles import QUOTED

_DO_FOLLOWS = re.compile(r"(?i) (?:did|do|does|has|have)\b")
_LEADING_LABEL = re.compile(r"(?i)^(?:the )?(?:book )?(?:title|name|answer|it) ")
_SPEAKING = re.compile(r"(?i)(?:uses?|mention(?:s|ed)?|refers?) ")
_HALF_BEFORE = re.compile(r"(?i)\b(?:starts?|begins?|with or) ?$")
_JOINED_AFTER = re.compile(r"(?i),? (and|but|n?or) ([^?]+)")
_SHORT_FORMS = {
    r"^(not )?(?=\d{4}(?: ?[-–] ?\d{4}| to \d{4})?$)": r"\1in ",
    r"^(not )?(?:the )?(?=\d{4}s$)": r"\1in the ",
    r"^(?:not )?(?=(?:an? |no )?(?:city|person)\S* name$)": r"\g<0>having ",
    # The shell takes the quotation marks off a word.
    r"(contains?|(?:start|begin|end)s? with) (?!vowel|consonant|digit$|city|person$)(\w{2,})$": r'\1 "\2"',
}


class _Found(NamedTuple):
    start: int
    end: int
    constraint: Constraint


def take_constraints(question: str) -> tuple[str, list[Constraint]]:
    """The question without its conditions, and the conditions. All of them must hold.

    >>> rest, constraints = take_constraints("What did Ada write after 2001 that doesn't start with W?")
    >>> rest, [str(constraint) for constraint in constraints]
    ('What did Ada write?', ['after 2001', 'does not start with the letter W'])
    """
    text = _tidied(question)
    found = _conditions(text, is_question=True)
    rest = _without(text, found)
    # Answering as if it were not there would give a wrong list.
    _refuse_halves(text, found)
    if unread := UNREAD.search(QUOTED.sub('""', rest)):
        raise _not_understood(f"at {unread[0]!r}")
    return (as_question(rest), [each.constraint for each in found]) if found else (question, [])


def read_constraint(text: str) -> Constraint:
    """One condition on its own, such as "starts with W" or "not after 2012"."""
    tidied = _LEADING_LABEL.sub("", _tidied(text)).rstrip(".")
    for short, full in _SHORT_FORMS.items():
        tidied = re.sub(short, full, tidied, flags=re.IGNORECASE)
    found = _conditions(tidied, is_question=False)
    if not found or _without(tidied, found):
        raise _not_understood(repr(text))
    if len(found) > 1:
        raise QueryError(f"{text!r} holds {len(found)} conditions. Give each on its own.")
    return found[0].constraint


def _not_understood(which: str) -> QueryError:
    return QueryError(f"The condition {which} was not understood. Write it as one of these: {FORMS}.")


def _refuse_halves(text: str, found: list[_Found]) -> None:
    """Of "in 1994 or 2001" and "starts and ends with S", only a half is a known wording."""
    for each, following in zip_longest(found, found[1:]):
        half = _HALF_BEFORE.search(text[: each.start])
        if half and re.match(r"(?i) and end|without", text[each.start :]):
            raise _not_understood(f"at {text[half.start() : each.end]!r}")
        joined = _JOINED_AFTER.match(text, each.end, following.start if following else len(text))
        if joined and not has_verb(joined[2]):
            is_choice = joined[1].lower() == "or"
            raise QueryError(NO_ALTERNATIVES) if is_choice else _not_understood(f"at {joined[0].strip()!r}")


def _tidied(text: str) -> str:
    if len(text) > LONGEST_QUERY:
        raise QueryError(f"A question or a condition may have at most {LONGEST_QUERY:,} characters.")
    return " ".join(text.split())


def _without(text: str, found: list[_Found]) -> str:
    for each in reversed(found):
        text = f"{text[: each.start]} {text[each.end :]}"
    return " ".join(text.split())


def _conditions(text: str, is_question: bool) -> list[_Found]:
    quotations = [quoted.span() for quoted in QUOTED.finditer(text)]
    candidates = [
        (match, wording.read)
        for wording in wordings(text)
        for match in wording.pattern.finditer(text)
        if not any(start < match.start("body") < end for start, end in quotations)
    ]
    found: list[_Found] = []
    for match, read in sorted(candidates, key=lambda pair: (pair[0].start(), -pair[0].end())):
        if found and match.start("body") < found[-1].end:
            continue
        constraint = read(match)
        if isinstance(constraint, Accompanied) and UNREAD.search(match["body"]):
            continue
        start = _start(match, constraint, found) if is_question else match.start()
        if start is None:
            continue
        # Only the words that leave the question can join the condition to another, or deny it.
        taken = text[start : match.end("dating") if match.groupdict().get("dating") else match.start("body")]
        joint = (match["joint"] or "").lower() if start <= match.start() else ""
        is_denied = bool(taken and (match["not"] or " not " in taken.lower()))
        if joint == "or" and (is_denied or not (_follows_one(match, found) and found[-1].constraint.negated)):
            raise QueryError(NO_ALTERNATIVES)
        # "does not start with A or end with B" denies both.
        if is_denied or joint in ("or", "nor"):
            constraint = constraint.opposite()
        found.append(_Found(max(start, found[-1].end) if found else start, match.end(), constraint))
    return found


def _follows_one(match: re.Match[str], found: list[_Found]) -> bool:
    return bool(found) and not match.string[found[-1].end : match.start()].strip()


def _start(match: re.Match[str], constraint: Constraint, found: list[_Found]) -> int | None:
    """Where the condition's words begin, or None if the question cannot do without them."""
    text = match.string
    # The "which" that opens a question brings in no clause.
    start = match.start("body") if match["relative"] and not match.start() else match.start()
    before, after = _without(text[:start], found), text[match.end() :]
    if isinstance(constraint, Accompanied):
        return start if can_spare_with(before, match["thing"], after, constraint.lacking) else None
    is_clause = _follows_one(match, found) or (match["relative"] and match.start()) or lacks_main_verb(before)
    if not isinstance(constraint, InPeriod):
        # "Who uses the word genocide?" and "Who starts with Arsenal?" ask what people do.
        may_be_asked = match.groupdict().get("main_verb") is not None or _SPEAKING.match(match["body"])
        return None if may_be_asked and not is_clause else start
    if match["dating"] and not is_clause and not _DO_FOLLOWS.match(after):
        # "Which books were published in 2001?": the verb is the question's own.
        before, start = before + " " + text[start : match.end("dating")], match.end("dating")
    elif match["dating"]:
        return start
    names_one_time = constraint.wording.startswith(("in ", "on ")) and not match["not"]
    if has_two_verbs(before + after) or (names_one_time and not can_spare_time(before)):
        return None
    return start
