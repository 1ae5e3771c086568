"""A chat model's answer without its Markdown."""

import re
from typing import NamedTuple

from ...common import InputError

LONGEST_TEXT = 100_000
"""In characters."""

_MARKER = re.compile(
    r"\s*(?:>\s*)*(?:(?P<item>(?:[-*+•]|\d{1,3}[.)])\s+|\d{1,3}[、）]\s*)|(?P<heading>#+\s+))?"
)
_EMPHASIS = re.compile(r"(?<![A-Za-z0-9])(\*{1,3}|_{1,3}|`)(?=\S)([^*_`]{1,500})(?<=\S)\1(?![A-Za-z0-9])")
_LINK = re.compile(r"\[([^\[\]]{1,500})\]\([^()\s]{1,2000}\)")
_FOOTNOTE = re.compile(r" ?\[\^?\d{1,3}\]")


class Line(NamedTuple):
    """`stressed` holds what was in bold or italics."""

    text: str
    is_item: bool
    is_heading: bool
    stressed: list[str]


def lines_of(text: str) -> list[Line]:
    if not isinstance(text, str) or not text.strip():
        raise InputError("There is no text to check. Give a model's answer, or any other text.")
    if len(text) > LONGEST_TEXT:
        raise InputError(f"A text may have at most {LONGEST_TEXT:,} characters. Check it in parts.")
    lines = []
    for line in text.splitlines():
        marker = _MARKER.match(line)
        assert marker, "every part of it is optional"
        rest = _FOOTNOTE.sub("", _LINK.sub(r"\1", line[marker.end() :])).strip()
        stressed = [found[2] for found in _EMPHASIS.finditer(rest)]
        lines.append(
            Line(_EMPHASIS.sub(r"\2", rest), bool(marker["item"]), bool(marker["heading"]), stressed)
        )
    return lines
