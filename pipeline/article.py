"""The record that reading hands to extraction."""

from typing import NamedTuple


class Article(NamedTuple):
    """One text of a corpus. `date` is YYYY-MM-DD, and `source` names the outlet."""

    id: str
    text: str
    title: str | None = None
    date: str | None = None
    source: str | None = None
