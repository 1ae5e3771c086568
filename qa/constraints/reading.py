"""Finding the conditions in a question, or in an option."""

import re
from typing import NamedTuple

from ...common import QueryError
from .english import FORMS, wordings
from .kinds import Accompanied, Constraint, InPeriod
from .remainder import as_question, can_spare_time, can_spare_with
from .titles import QUOTED

LONGEST_TEXT = 1000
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
    if not found:
        return question, []
    return as_question(_without(text, found)), [each.constraint for each in found]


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
    if len(text) > LONGEST_TEXT:
        raise QueryError(f"A question or a condition may have {LONGEST_TEXT:,} characters. Shorten this one.")
    return " ".join(text.split())


def _without(text: str, found: list[_Found]) -> str:
    for each in reversed(found):
        text = f"{text[: each.start]} {text[each.end :]}"
    return " ".join(text.split())


def _conditions(text: str, is_question: bool) -> list[_Found]:
    quotations = [quoted.span() for quoted in QUOTED.finditer(text)]
    candidates = [
        (match, wording)
        for wording in wordings(text)
        for match in wording.pattern.finditer(text)
        if not any(start < match.start("body") < end for start, end in quotations)
    ]
    found: list[_Found] = []
    for match, wording in sorted(candidates, key=lambda pair: (pair[0].start(), -pair[0].end())):
        if found and match.start("body") < found[-1].end:
            continue
        start, joint = match.start(), (match["joint"] or "").lower()
        if found:
            start = max(start, found[-1].end)
        follows_one = bool(found) and not text[found[-1].end : start].strip()
        constraint = wording.read(match)
        denied = bool(match["not"]) != ("not " in (match.groupdict().get("dating") or "").lower())
        if is_question and wording.is_adverbial:
            place = _adverbial_start(match, constraint, _without(text[:start], found), follows_one)
            if place is None:
                continue
            if place > start:
                start, joint, denied = place, "", False
        if joint == "or" and not (follows_one and found[-1].constraint.negated and not denied):
            raise QueryError('Conditions cannot be joined by "or". Ask a question for each of them.')
        # "does not start with A or end with B" denies both.
        if denied or joint in ("or", "nor"):
            constraint = constraint.opposite()
        found.append(_Found(start, match.end(), constraint))
    return found


def _adverbial_start(
    match: re.Match[str], constraint: Constraint, before: str, follows_one: bool
) -> int | None:
    """Where a phrase of time or of "with" begins, or None if the question cannot do without it."""
    text, start = match.string, match.start()
    if isinstance(constraint, Accompanied):
        written = match["thing"]
        return start if can_spare_with(before, written, text[match.end() :], constraint.lacking) else None
    assert isinstance(constraint, InPeriod)
    is_clause = follows_one or (match["relative"] and start > 0)
    if (
        match["dating"]
        and not is_clause
        and not re.match(r"(?i) (?:did|do|does|has|have)\b", text[match.end() :])
    ):
        # "Which books were published in 2001?": the verb is the question's own.
        start = match.end("dating")
    elif match["relative"] and not start:
        start = match.start("body")
    names_one_time = constraint.wording.startswith(("in ", "on ")) and not match["not"]
    return start if not names_one_time or can_spare_time(before + " " + text[match.start() : start]) else None
