"""What the reader of every file format yields."""

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple, TextIO

from .read_options import MAX_RECORD_CHARACTERS

TOO_LONG = "over the size limit"


class Record(NamedTuple):
    """The raw values of an article's parts. In Parquet and in a JSON array, `line` is the record's number."""

    line: int
    parts: dict[str, Any]


class Rejected(NamedTuple):
    """A record that gives no article. Rejections are counted by `reason`; `detail` is about this one."""

    line: int
    reason: str
    detail: str | None = None


Records = Iterator[Record | Rejected]


def numbered_lines(text: TextIO, limit: int = MAX_RECORD_CHARACTERS) -> Iterator[tuple[int, str]]:
    """Lines without a byte-order mark. One over the limit comes cut to just over the limit."""
    for number in itertools.count(1):
        line = rest = text.readline(limit + 2)
        if not line:
            return
        while rest and not rest.endswith("\n"):
            rest = text.readline(MAX_RECORD_CHARACTERS)
        # Files that were joined end to end have marks in the middle.
        yield number, line.removeprefix("\ufeff")


def too_long(line: int) -> Rejected:
    return Rejected(line, TOO_LONG, f"a record may have {MAX_RECORD_CHARACTERS:,} characters")
