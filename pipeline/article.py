"""The record that reading hands to extraction."""

from typing import NamedTuple


class Article(NamedTuple):
    """One text of a corpus. `date` is YYYY-MM-DD, and `source` names the outlet.

    With `conllu`, the sentences of the text in that format, the article is not parsed again.
    """

    id: str
    text: str
    title: str | None = None
    date: str | None = None
    source: str | None = None
    conllu: str | None = None
