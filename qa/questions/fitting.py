"""Fits an answer into a sentence: its preposition, its article and the verb that agrees with it."""

import re

from ...pipeline.wordforms import DETERMINERS
from ...smoothing.lexicon import lexicon, word_set
from ...smoothing.sentences import PREPOSITIONS, indefinite_article

_MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_TIMES = {
    "": re.compile(r"(?i)(?:yesterday|today|tonight|tomorrow|now|recently|here|there|abroad|overseas)$"
                   r"|(?-i:last|next|this|every|earlier|later) |.* (?:ago|earlier|later)$"),
    "on": re.compile(rf"(?i)(?:mon|tues|wednes|thurs|fri|satur|sun)day\b|{_MONTH} {_DAY}\b"
                     rf"|(?:the )?{_DAY} (?:of )?{_MONTH}(?!\w)|\d{{4}}-\d\d-\d\d$"),
    "at": re.compile(r"(?i)\d\d?(?::\d\d|(?:[:.]\d\d)? ?[ap]\.?m\b)|(?:noon|midnight|dawn|dusk|night)$"),
    "in": re.compile(rf"(?i)(?:the )?(?:(?:early|late|mid)[ -])?(?:\d{{4}}s?|{_MONTH}(?:,? \d{{4}})?)$"),
}  # fmt: skip
_OPEN_LINKS = word_set("in on at")
_OWN_LINKS = (PREPOSITIONS - word_set("about around over under up down out off of")) | {"when", "while"}
_PLURAL = {"is": "are", "was": "were", "has": "have", "does": "do"}
_SINGULAR = {plural: singular for singular, plural in _PLURAL.items()}


def fitted(before: str, answer: str, after: str) -> str:
    left, right = before.split(), after
    first = answer.partition(" ")[0]
    if left and first in ("The", "A", "An") and answer[len(first) + 1 :][:1].islower():
        first, answer = first.lower(), answer[0].lower() + answer[1:]
    if not before or before.endswith(" "):
        left = _with_link(
            left, answer, first, is_closed=not re.match(r" (?!in |on |at |when |after )", after)
        )
        left = _with_article(left, answer, first)
        before = "".join(f"{word} " for word in left)
    # The answer may repeat the noun that it modifies: "a fruit bowl" for "[MASK] bowl".
    following = re.match(r" ([\w-]+)", after)
    if following and answer.lower().endswith(f" {following[1].lower()}"):
        right = after[following.end() :]
    elif following and following[1] == "old" and not answer.endswith(("years", "months", "weeks", "days")):
        right = f" years{after}"
    elif following and not before:
        right = f" {_agreeing(following[1], answer)}{after[following.end() :]}"
    if right.startswith("'s") and (answer.endswith(("'s", "s'")) or answer.lower() in DETERMINERS):
        right = right[2:]
    return before + answer + (right[1:] if answer.endswith(".") and right == "." else right)


def _with_link(left: list[str], answer: str, first: str, is_closed: bool) -> list[str]:
    if left[-2:] == ["because", "of"] or left[-1:] == ["because"]:
        brings_link = first in ("because", "to", "for", "due", "so", "since", "as", "after", "in")
        return left[: -2 if left[-1] == "of" else -1] if brings_link else left
    link = left[-1].lower() if left else ""
    if link in PREPOSITIONS and first == link:
        return left[:-1]
    if link not in _OPEN_LINKS | {"by", "for", "to"} or not is_closed:
        return left
    if first in _OWN_LINKS and (link in _OPEN_LINKS or first in ("with", "through", "via", "since", "into")):
        return left[:-1]
    if link in _OPEN_LINKS:
        for suited, pattern in _TIMES.items():
            if pattern.match(answer):
                return [*left[:-1], *suited.split()]
    return left


def _with_article(left: list[str], answer: str, first: str) -> list[str]:
    article = left[-1].lower() if left else ""
    if article in ("a", "an", "the") and first.lower() in DETERMINERS:
        return left[:-1]
    return [*left[:-1], indefinite_article(answer.lower())] if article in ("a", "an") else left


def _agreeing(verb: str, subject: str) -> str:
    if verb not in _PLURAL and verb not in _SINGULAR:
        return verb
    head = re.split(r" (?:of|in|from|with|for|at|on|who|that) ", subject)[0].rpartition(" ")[2]
    if not head.islower():
        return verb
    is_plural = head in ("people", "police", "they", "we") or (
        not head.endswith("ss") and lexicon().lemma(head, "n") != head
    )
    return _PLURAL.get(verb, verb) if is_plural else verb
