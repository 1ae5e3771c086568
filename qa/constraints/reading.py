"""Finding the conditions in a question, or in an option."""

import re
from typing import NamedTuple

from ...common import QueryError
from ..reader import LONGEST_QUERY
from .english import FORMS, UNREAD, wordings
from .kinds import Accompanied, Constraint, InPeriod
from .remainder import as_question, can_spare_time, can_spare_with, has_two_verbs, lacks_main_verb
from .titles import QUOTED

_DO_FOLLOWS = re.compile(r"(?i) (?:did|do|does|has|have)\b")
_LEADING_LABEL = re.compile(r"(?i)^(?:the )?(?:book )?(?:title|name|answer|it) ")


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
    if unread := UNREAD.search(QUOTED.sub('""', rest)):
        raise QueryError(
            f"The condition at {unread[0]!r} was not understood. Write it as one of these: {FORMS}."
        )
    return (as_question(rest), [each.constraint for each in found]) if found else (question, [])


def read_constraint(text: str) -> Constraint:
    """One condition on its own, such as "starts with W" or "not after 2012"."""
    tidied = _LEADING_LABEL.sub("", _tidied(text)).rstrip(".")
    tidied = re.sub(r"^(?=\d{4}(?: ?[-–] ?\d{4}| to \d{4})?$)", "in ", tidied)
    # The shell takes the quotation marks off a word.
    tidied = re.sub(
        r"(?i)((?:contains?|(?:start|begin|end)s? with) )(?!vowel|consonant|city|person)(\w{2,})$",
        r'\1"\2"',
        tidied,
    )
    found = _conditions(tidied, is_question=False)
    if not found or _without(tidied, found):
        raise QueryError(f"The condition {text!r} was not understood. Write it as one of these: {FORMS}.")
    if len(found) > 1:
        raise QueryError(f"{text!r} holds {len(found)} conditions. Give each on its own.")
    return found[0].constraint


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
        start = _start(match, constraint, found) if is_question else match.start()
        if start is None:
            continue
        # Only the words that leave the question can join the condition to another, or deny it.
        taken = text[start : match.end("dating") if match.groupdict().get("dating") else match.start("body")]
        joint = (match["joint"] or "").lower() if start <= match.start() else ""
        is_denied = bool(taken and (match["not"] or " not " in taken.lower()))
        if joint == "or" and (is_denied or not (_follows_one(match, found) and found[-1].constraint.negated)):
            raise QueryError('Conditions cannot be joined by "or". Ask a question for each of them.')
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
    if not isinstance(constraint, InPeriod):
        return start
    is_clause = _follows_one(match, found) or (match["relative"] and before) or lacks_main_verb(before)
    if match["dating"] and not is_clause and not _DO_FOLLOWS.match(after):
        # "Which books were published in 2001?": the verb is the question's own.
        before, start = before + " " + text[start : match.end("dating")], match.end("dating")
    elif match["dating"]:
        return start
    names_one_time = constraint.wording.startswith(("in ", "on ")) and not match["not"]
    if has_two_verbs(before + after) or (names_one_time and not can_spare_time(before)):
        return None
    return start
