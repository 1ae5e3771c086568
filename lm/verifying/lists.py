"""Scores a list that answers a question with conditions, as KITAB does, against the facts of a build."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from ...common import InputError
from ...datasets.kitab import KitabScores, ListAnswer, kitab_scores, title_key
from ...qa import Evidence, Reasoner
from ...qa.answers import Reply
from ...qa.facts.names import group_names
from ..satisfiable import require_satisfiable
from .markdown import Line, lines_of

MOST_ITEMS = 2000

_QUOTED = re.compile(r'"([^"]+)"|“([^“”]+)”|《([^《》]+)》')
_LABEL = re.compile(r"(?i)^.*\btitle:\s*")
_COMMENT = re.compile(r"\s*[(（]|\s[-–—]\s|[:,，：]|\s+by\s")
_SEPARATOR = re.compile(r"([,;]\s+(?:and\s+)?|\s+and\s+|[、，；和])")
_NOTHING = re.compile(r"(?i)(?:none|nobody|no one|nothing|there (?:are|is|were) no\b.*|没有|无)\W*")


@dataclass(frozen=True, slots=True)
class ListItem:
    """`failed` has the conditions that an `unsatisfied` item breaks, or is not shown to meet."""

    text: str
    verdict: Literal["satisfied", "unsatisfied", "irrelevant"]
    evidence: list[Evidence]
    failed: list[str]


@dataclass(frozen=True, slots=True)
class ListReport:
    """`missing` has the right answers that the list lacks. `notes` are about the build's own reply."""

    items: list[ListItem]
    missing: list[str]
    scores: KitabScores
    notes: list[str]


def verify_list(
    answer: str | Sequence[str], question: str, reasoner: Reasoner, *, constraints: Iterable[str] = ()
) -> ListReport:
    """The answer is a list of items, or a text that lists them.

    An item is irrelevant if the build does not give it as an answer, even without the conditions.
    """
    lines = lines_of(answer) if isinstance(answer, str) else []
    require_satisfiable(reasoner.rules)
    reply = reasoner.ask(question, constraints=constraints)
    if any(each.text in ("yes", "no") for each in reply.answers):
        raise InputError(f"{question!r} asks for yes or no. Give a question that asks for a list.")
    right = {each.text: each.evidence for each in reply.answers}
    relevant = [*right, *(each.text for each in reply.removed)]
    given = _items_in(lines, relevant) if isinstance(answer, str) else list(answer)
    if len(given) > MOST_ITEMS:
        raise InputError(f"A list may have at most {MOST_ITEMS:,} items. Check it in parts.")
    meant = _meanings(given, relevant)
    items = []
    for text in {title_key(meant[text]): text for text in given}.values():
        name = meant[text]
        removed = [each for each in reply.removed if each.text == name]
        if name in right:
            items.append(ListItem(text, "satisfied", right[name], []))
        elif removed:
            failed = [each.constraint for each in removed]
            items.append(ListItem(text, "unsatisfied", [removed[0].evidence], failed))
        else:
            items.append(ListItem(text, "irrelevant", [], []))
    scores = kitab_scores([ListAnswer(list(meant.values()), relevant, list(right))])
    missing = [name for name in right if name not in meant.values()]
    return ListReport(items, missing, scores, reply.notes if right else [_why_none(reply), *reply.notes])


def _why_none(reply: Reply) -> str:
    if failed := dict.fromkeys(each.constraint for each in reply.removed):
        return f"No item can be right: none of the build's answers meets all of: {'; '.join(failed)}."
    return "No item can be right: the build has no answer to this question."


def _meanings(given: Sequence[str], known: Collection[str]) -> dict[str, str]:
    """The build's answer that each item names, or else the item itself."""
    by_key = {title_key(name): name for name in known}
    meant = {}
    for text in given:
        if title_key(text) not in by_key:
            groups = group_names(dict.fromkeys([*known, text], 1))
            same = [name for name in known if groups[name] == groups[text]]
            meant[text] = same[0] if len(same) == 1 else text
        else:
            meant[text] = by_key[title_key(text)]
    return meant


def _items_in(lines: Sequence[Line], known: Collection[str]) -> list[str]:
    """Known titles tell where a comma or an "and" belongs to an item."""
    keys = {title_key(name) for name in known}
    written = [line for line in lines if title_key(line.text) and not line.is_heading]
    listed = [line for line in written if line.is_item]
    body = [line for line in written if not line.text.endswith((":", "："))]
    if listed or len(body) > 1:
        return [_item_on(line, keys) for line in listed or body]
    if not body or _NOTHING.fullmatch(body[0].text):
        return []
    text = body[0].text
    if marked := ["".join(found).strip(",.") for found in _QUOTED.findall(text)] or body[0].stressed:
        return marked
    return _parted(text.rstrip(".。"), keys)


def _item_on(line: Line, keys: Collection[tuple[str, ...]]) -> str:
    text = _LABEL.sub("", line.text)
    if title_key(text) not in keys and (quoted := _QUOTED.match(text)):
        return quoted[quoted.lastindex or 0].strip(",.")
    if line.stressed and text.startswith(line.stressed[0]):
        return line.stressed[0].strip(':"“”')
    starts = [text, *(text[: found.start()] for found in reversed(list(_COMMENT.finditer(text))))]
    return next((each for each in starts if title_key(each) in keys), starts[-1] or text).strip('."“”')


def _parted(text: str, keys: Collection[tuple[str, ...]]) -> list[str]:
    pieces, items, start = _SEPARATOR.split(text), [], 0
    while start < len(pieces):
        ends = range(min(start + 9, len(pieces)), start, -2)
        end = next((end for end in ends if title_key("".join(pieces[start:end])) in keys), start + 1)
        items.append("".join(pieces[start:end]))
        start = end + 1
    # "Her books are: A, B" and "She wrote A and B" open with words that are no item.
    words = items[0].split()
    endings = (" ".join(words[at:]) for at in range(len(words)) if at == 0 or not words[at - 1].istitle())
    items[0] = next((each for each in endings if title_key(each) in keys), items[0].rpartition(": ")[2])
    return [re.sub(r"\s*\(\d{4}\)$", "", item) for item in items if title_key(item)]
