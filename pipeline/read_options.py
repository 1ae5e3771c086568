"""How to read a corpus, and the limits on what is read."""

import io
from dataclasses import dataclass
from typing import Literal, get_args

from ..common import InputError

Format = Literal[
    "jsonl", "json", "csv", "tsv", "parquet", "text", "lines", "html", "warc", "conllu", "parsed"
]
DateOrder = Literal["dmy", "mdy"]

FORMATS: dict[str, Format] = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "json",
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".parquet": "parquet",
    ".pq": "parquet",
    ".txt": "text",
    ".text": "text",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".warc": "warc",
    ".conllu": "conllu",
}
COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst", ".zstd")

MAX_ARTICLE_CHARACTERS = 1_000_000
MAX_RECORD_CHARACTERS = 16_000_000
"""A line or row, with all its fields. No more than this of one is ever held in memory."""
MAX_JSON_CHARACTERS = 500_000_000
"""A JSON document, which unlike JSON Lines has to be read whole."""
MAX_PAGE_BYTES = 5_000_000
"""An HTML page, with its markup."""


@dataclass(frozen=True)
class ReadOptions:
    """What cannot be told from the files themselves.

    Attributes:
        text_field: The field or column with the text, where it has none of the usual names.
        limit: Keep only the first articles, with the files in the order of their paths.
        encoding: The encoding of every file other than Parquet and web pages, which declare their own.
        format: The format of every file, where the extensions do not give it. "lines" is plain text
            with an article on each line, and "parsed" is a corpus like `news_gen.json`.
        date_order: Whether 01/02/2024 has the day or the month first.
    """

    text_field: str | None = None
    limit: int | None = None
    encoding: str = "utf-8"
    format: Format | None = None
    date_order: DateOrder | None = None

    def __post_init__(self) -> None:
        if self.limit is not None and self.limit < 1:
            raise InputError(f"--limit is a number of articles, at least 1, not {self.limit}.")
        for flag, value, kind in (
            ("--format", self.format, Format),
            ("--date-order", self.date_order, DateOrder),
        ):
            if value is not None and value not in get_args(kind):
                raise InputError(f"{flag} is one of {', '.join(get_args(kind))}, not {value!r}.")
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding)
        except LookupError:
            raise InputError(
                f"--encoding {self.encoding!r} is not a text encoding. Examples: utf-8, cp1252, utf-16."
            ) from None
