"""From a file's records to articles."""

import hashlib
from collections.abc import Iterator
from typing import NamedTuple

from ..smoothing.languages import Language
from .article import Article
from .fields import Layout, as_text
from .formats import read_records
from .inputs import InputFile
from .iso_dates import AmbiguousDateError, iso_date
from .read_options import MAX_ARTICLE_CHARACTERS, ReadOptions
from .records import TOO_LONG, Record, Rejected
from .wrong_language import reason_for, written_in


class Found(NamedTuple):
    """An article and its line. `unread_date` is what stood for its date, if that was not understood."""

    line: int
    article: Article
    digest: str
    unread_date: str | None


def content_digest(text: str, title: str | None, conllu: str | None = None) -> str:
    """What makes two articles the same: a copy under another id, date or outlet is no new evidence."""
    return hashlib.sha256(f"{title or ''}\0{conllu or text}".encode()).hexdigest()[:32]


def read_file(
    file: InputFile, options: ReadOptions, language: Language | None = None
) -> Iterator[Found | Rejected]:
    """An article or a rejection for each record of a file, in order. Only `language` is kept."""
    for record in read_records(file, options, Layout(options.text_field)):
        yield record if isinstance(record, Rejected) else _article(record, file, options, language)


def _article(
    record: Record, file: InputFile, options: ReadOptions, language: Language | None
) -> Found | Rejected:
    line, parts = record
    text, title, written_date = (as_text(parts.get(part)) for part in ("text", "title", "date"))
    if text is None:
        raw = parts["text"]
        is_structure = isinstance(raw, list | dict) and not all(isinstance(item, str) for item in raw)
        return Rejected(line, "not text", str(raw)[:80]) if is_structure else Rejected(line, "empty text")
    if (size := len(text) + len(title or "")) > MAX_ARTICLE_CHARACTERS:
        return Rejected(
            line, TOO_LONG, f"{size:,} characters; an article may have {MAX_ARTICLE_CHARACTERS:,}"
        )
    if text.count("\0") > len(text) // 10:
        return Rejected(line, "not text", "binary data, or UTF-16 that needs --encoding")
    if language and (found := written_in(text)) and found != language:
        return Rejected(line, reason_for(found), " ".join(text[:40].split()))
    try:
        date = iso_date(written_date, options.date_order) if written_date else None
    except AmbiguousDateError as error:
        raise error.at(file.name, line) from None
    conllu = parts.get("conllu")
    digest = content_digest(text, title, conllu)
    article = Article(
        as_text(parts.get("id")) or digest[:12], text, title, date, as_text(parts.get("source")), conllu
    )
    return Found(line, article, digest, None if date else written_date)
