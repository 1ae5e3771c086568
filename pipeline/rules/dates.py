"""Dates: how they are written, and each as one node of the tree."""

import re

from . import english
from .tree import NOMINAL, Tree

_MONTH = rf"(?:{'|'.join(sorted(month.title() for month in english.MONTHS if month.isalpha()))})\b\.?"
_DAY = r"[0-3]?\d(?:st|nd|rd|th)?\b"
_YEAR = r"\d{3,4}\b(?: (?:BCE?|AD|CE)\b)?"
_ROUGHLY = r"(?:\b(?:ca?\.?|circa|about|around) ?)?"
_WITH_MONTH = (
    rf"\b(?:{_DAY}\.? (?:of )?{_MONTH}(?:,? {_YEAR})?|{_MONTH}(?:,? {_DAY}(?:,? ?{_YEAR})?|,? {_YEAR}))"
)
DATE = re.compile(rf"{_ROUGHLY}(?:{_WITH_MONTH}|\b\d{{4}}-\d\d-\d\d\b|\b{_YEAR})")
_FULL_DATE = re.compile(_WITH_MONTH)


def preposition_of(date: str) -> str:
    return "on" if len(re.findall(r"\d+", date)) > 1 or not year_of(date) else "in"


def year_of(date: str) -> int | None:
    year = re.search(r"\d{3,4}", date)
    return int(year[0]) if year else None


def merge_dates(tree: Tree) -> None:
    """The parser may hang the year of "August 4, 1940" anywhere, and hangs the place from the date."""
    if not english.MONTHS.isdisjoint(tree.words):
        for word, text in enumerate(tree.words):
            if text in english.MONTHS and tree.labels[word] not in ("flat", "aside"):
                _merge_around(tree, word)
    for first, last in tree.entity_spans:
        if tree.entities[first] == "DATE":
            for word in range(first, last + 1):
                if tree.labels[word] in ("obl", "nmod", "obl:unmarked") and (
                    word in tree.dates or tree.words[word].isdigit()
                ):
                    _free_phrases(tree, word)


def _merge_around(tree: Tree, month: int) -> None:
    start = tree.starts[max(month - 2, 0)]
    for date in _FULL_DATE.finditer(tree.text, start, tree.ends[min(month + 4, len(tree) - 1)]):
        inside = [
            word
            for word in range(max(month - 2, 0), min(month + 5, len(tree)))
            if date.start() <= tree.starts[word] < date.end()
        ]
        if month not in inside or len(inside) < 2 or any(tree.labels[word] == "flat" for word in inside):
            continue
        head = min(
            inside, key=lambda word: (not tree.has(word, "case"), tree.pos[word] == "PUNCT", tree.depth(word))
        )
        if any(tree.depth(word) < tree.depth(head) and head in tree.subtree(word) for word in inside):
            head = min(inside, key=tree.depth)
        tree.join(inside, head)
        tree.pos[head] = "NUM" if tree.pos[head] not in NOMINAL else tree.pos[head]
        tree.dates[head] = (inside[0], inside[-1])
        if tree.entities[head] != "DATE":
            tree.entity_spans.append([head, head])
        for word in inside:
            tree.entities[word] = "DATE"
        if tree.labels[head] in ("obj", "attr") and tree.words[tree.heads[head]] in ("born", "died"):
            tree.labels[head] = "obl:unmarked"


def _free_phrases(tree: Tree, date: int) -> None:
    """Nothing is said of a date itself: in "died in 1940 in Manila" both phrases are the verb's."""
    for child in tree.dependents(date, "nmod"):
        if child > date and tree.entities[child] != "DATE" and tree.marker(child) not in ((), ("of",)):
            tree.attach(child, tree.heads[date], tree.labels[date].removesuffix(":unmarked"))
