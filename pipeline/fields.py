"""Which field of a record is which part of an article, and what its value means."""

import datetime
import functools
import math
import re
from collections.abc import Iterable
from typing import Any

from dateutil import parser as date_parser

from ..common import InputError
from .read_options import DateOrder

# In order of preference. Case, spaces and punctuation do not count: "Published At" is "publishedat".
USUAL_NAMES = {
    "text": ("text", "content", "body", "article", "articletext", "articlebody", "fulltext", "maintext"),
    "id": ("id", "articleid", "docid", "documentid", "uuid", "guid", "url", "link"),
    "title": ("title", "headline", "heading"),
    "date": (
        "date",
        "published",
        "publishedat",
        "publisheddate",
        "publishdate",
        "publicationdate",
        "datepublished",
        "datepublish",
        "pubdate",
        "datetime",
        "timestamp",
    ),
    "source": ("source", "sourcename", "outlet", "publisher", "publication", "sourcedomain"),
}

_DAY_AND_MONTH_AS_NUMBERS = re.compile(r"(?<![\d:./-])(\d\d?)[ ./-]+(\d\d?)[ ./-]+(?:\d\d){1,2}(?![\d:])")
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3})?(?:\.\d+)?")
_LONGEST_DATE = 80


class NoTextFieldError(InputError):
    """A file has no field that holds articles. In a folder, that may only mean that it is unrelated."""

    @classmethod
    def among(cls, file: str, names: Iterable[str], text_field: str | None) -> "NoTextFieldError":
        wanted = repr(text_field) if text_field else "for the text (text, content, body or article)"
        present = ", ".join(repr(name[:40]) for name in list(names)[:40])
        return cls(f"{file} has no field {wanted}. Its fields are {present}. Name one with --text-field.")


def _folded(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()


def matching_fields(names: Iterable[str], text_field: str | None) -> dict[str, list[int]]:
    """For each part of an article that is there, the positions of the fields that may hold it, best first."""
    names = list(names)
    folded = [_folded(name) for name in names]
    found = {
        part: [position for usual in usuals for position, name in enumerate(folded) if name == usual]
        for part, usuals in USUAL_NAMES.items()
    }
    if text_field in names:
        found["text"] = [position for position, name in enumerate(names) if name == text_field]
    elif text_field is not None:
        found["text"] = [position for position, name in enumerate(folded) if name == _folded(text_field)]
    elif {"subject", "predicate", "object"} <= set(folded):
        # These are triples, perhaps written by `extract` beside their corpus. Their `article` is an id.
        found["text"] = [position for position in found["text"] if folded[position] != "article"]
    elif "text" in folded:
        found["text"] = found["text"][: folded.count("text")]
    # With `--text-field title`, the headline must not be read twice.
    found["title"] = [position for position in found["title"] if position not in found["text"]]
    return {part: positions for part, positions in found.items() if positions}


@functools.lru_cache(maxsize=256)
def choose_fields(file: str, names: tuple[str, ...], text_field: str | None) -> dict[str, int]:
    """The position of each part of an article that is there. Two candidates for the text are an error."""
    found = matching_fields(names, text_field)
    if len(found.get("text", ())) > 1:
        rivals = [names[position] for position in found["text"]]
        remedy = "Choose one with --text-field" if len(set(rivals)) > 1 else "Rename one of them"
        raise InputError(f"In {file}, the text could be in {' or '.join(map(repr, rivals))}. {remedy}.")
    return {part: positions[0] for part, positions in found.items()}


def as_text(value: Any) -> str | None:
    """A field's value as trimmed text with Unix line ends, or None if it is empty or not a plain value."""
    if isinstance(value, float):
        # Data frames turn a missing value into NaN, and the whole numbers beside it into floats.
        value = None if math.isnan(value) else int(value) if value.is_integer() else value
    elif isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
        value = "\n".join(value)
    if value is None or isinstance(value, dict | list | bytes):
        return None
    # JSON can spell half of a surrogate pair, which UTF-8, and so Parquet, cannot hold.
    text = str(value).encode("utf-8", "replace").decode("utf-8")
    return text.replace("\r\n", "\n").replace("\r", "\n").strip() or None


class AmbiguousDateError(ValueError):
    """A date such as 01/02/2024, when nothing says whether the day or the month is first."""


@functools.lru_cache(maxsize=4096)
def iso_date(written: str, order: DateOrder | None = None) -> str | None:
    """The day as YYYY-MM-DD, or None if the text does not give a year, a month and a day.

    A time zone is ignored: an article belongs to the day on which its outlet dated it.

    >>> iso_date("Tue, 5 Mar 2024 23:10:00 -0500"), iso_date("01/02/2024", "dmy"), iso_date("March 2024")
    ('2024-03-05', '2024-02-01', None)
    """
    if len(written) > _LONGEST_DATE:
        return None
    if seconds := _UNIX_TIME.fullmatch(written):
        return datetime.datetime.fromtimestamp(int(seconds[1]), datetime.UTC).date().isoformat()
    if written.isdigit() and len(written) not in (8, 14):
        return None
    numbers = _DAY_AND_MONTH_AS_NUMBERS.search(written)
    if numbers and order is None:
        first, second = int(numbers[1]), int(numbers[2])
        if first != second and 1 <= first <= 12 and 1 <= second <= 12:
            raise AmbiguousDateError(written)
    # dateutil takes whatever is missing from its default, so two defaults agree only on a whole date.
    # It would also apply `dayfirst` to 2024/01/02.
    day_first = numbers is not None and order == "dmy"
    try:
        days = {
            date_parser.parse(written, default=default, dayfirst=day_first, ignoretz=True).date()
            for default in (datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 3))
        }
    except (ValueError, ArithmeticError):
        return None
    return days.pop().isoformat() if len(days) == 1 else None
