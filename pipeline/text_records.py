"""The records of plain text: an article in a file, or on each line."""

import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import TextIO

from .inputs import InputFile
from .iso_dates import iso_date
from .read_options import MAX_ARTICLE_CHARACTERS, MAX_RECORD_CHARACTERS
from .records import TOO_LONG, Record, Records, Rejected, numbered_lines, too_long

_HEADER_LINES = 5
_HEADER_CHARACTERS = 1000
_SENTENCE_END = re.compile(r"""(?:[a-z]{4}\.|。)["'”’]*$""")
_DATE_ALONE = re.compile(
    r"(?:(?:published|posted|date)(?: on)?|发布时间|日期)?[:： ]*"
    r"(?=.*(?:19|20)\d\d)([a-z\d][a-z\d ,.:/+年月日-]{7,40})",
    re.IGNORECASE,
)
_DATED_NAME = re.compile(r"\d{4}-\d\d-\d\d(?!\d)")


def whole_text_records(text: TextIO, file: InputFile) -> Records:
    content = text.read(MAX_ARTICLE_CHARACTERS + 1)
    if len(content) > MAX_ARTICLE_CHARACTERS:
        advice = "if it has an article on each line, pass --format lines"
        yield Rejected(
            1,
            TOO_LONG,
            f"a text file is one article of at most {MAX_ARTICLE_CHARACTERS:,} characters; {advice}",
        )
        return
    content, name = content.removeprefix("\ufeff"), PurePath(file.name).name
    # Either order shows whether it is a date. The user's is applied later, as to any record.
    date = next((written for written in _possible_dates(content, name) if iso_date(written, "dmy")), None)
    yield Record(1, {"text": content, "id": name, "date": date})


def line_records(text: TextIO) -> Records:
    for number, line in numbered_lines(text):
        if line.strip():
            yield too_long(number) if len(line) > MAX_RECORD_CHARACTERS else Record(number, {"text": line})


def _possible_dates(content: str, name: str) -> Iterator[str]:
    """Best first. A date in a headline or in the body is an event's, and a name's may be that of saving."""
    # The last piece may have been cut short.
    lines = [line.strip() for line in content[:_HEADER_CHARACTERS].split("\n")[:-1] if line.strip()]
    for line in lines[:_HEADER_LINES]:
        if _SENTENCE_END.search(line):
            break
        for part in re.split(r"[|·•]| [–—-] ", line) if line[:3].lower() == "by " else [line]:
            if date := _DATE_ALONE.fullmatch(part.strip()):
                yield date[1]
    if date := _DATED_NAME.match(name):
        yield date[0]
