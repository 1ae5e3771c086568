"""The records of HTML pages and WARC archives. This module needs the extra `web`."""

import logging
from pathlib import PurePath
from typing import IO, Any

import trafilatura
from w3lib.encoding import html_to_unicode
from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed

from .inputs import InputFile
from .read_options import MAX_PAGE_BYTES
from .records import TOO_LONG, Record, Records, Rejected

_HTML = ("text/html", "application/xhtml+xml")
_ABOUT_THE_CRAWL = ("warcinfo", "request", "metadata")
# The wider search would take a year in a footer for the first of January.
_DATE_SEARCH = {"original_date": True, "extensive_search": False}

# What these would log about a page is in the reason for which it is set aside.
for _library in ("trafilatura", "htmldate"):
    logging.getLogger(_library).propagate = False


def html_records(binary: IO[bytes], file: InputFile) -> Records:
    yield _page(1, binary.read(MAX_PAGE_BYTES + 1), None, None, PurePath(file.name).name)


def warc_records(binary: IO[bytes]) -> Records:
    """An article or a rejection for each thing that was fetched. Its "line" is the number of its record."""
    # Left to parse the HTTP headers, warcio takes a file that ends before them for one that is whole.
    archive = WARCIterator(binary, no_record_parse=True)
    try:
        for number, record in enumerate(archive, 1):
            item, url = None, record.rec_headers.get_header("WARC-Target-URI", "")
            if record.rec_type not in _ABOUT_THE_CRAWL:
                record.http_headers = archive.loader.load_http_headers(
                    record.rec_type, url, record.raw_stream, record.length
                )
                item = _fetched(number, record, url)
            while record.raw_stream.read(1 << 20):
                pass
            if not record.rec_headers.get_header("Content-Length") or record.raw_stream.limit:
                raise EOFError(f"record {number} is cut short")
            if item:
                yield item
    except ArchiveLoadFailed as error:
        raise OSError(f"no WARC record: {error!s:.100}") from error
    # warcio passes over the error from a compressed file that ends within a header.
    binary.read(1)


def _fetched(number: int, record: Any, url: str) -> Record | Rejected:
    http = record.http_headers
    if record.rec_type == "revisit":
        return Rejected(number, "fetched before", url)
    if http and not http.get_statuscode().startswith("2"):
        return Rejected(number, "HTTP error or redirect", f"{http.get_statuscode()}: {url}")
    kind = http.get_header("Content-Type", "text/html") if http else record.content_type or ""
    if kind.partition(";")[0].strip().lower() not in _HTML:
        return Rejected(number, "not HTML", f"{kind}: {url}")
    return _page(number, record.content_stream().read(MAX_PAGE_BYTES + 1), kind, url, url)


def _page(
    number: int, body: bytes, content_type: str | None, url: str | None, name: str
) -> Record | Rejected:
    if len(body) > MAX_PAGE_BYTES:
        return Rejected(number, TOO_LONG, f"a page may have {MAX_PAGE_BYTES:,} bytes: {name}")
    # Trafilatura would guess the encoding even of a page that declares it.
    _, markup = html_to_unicode(content_type, body)
    page = trafilatura.bare_extraction(
        markup, url, include_comments=False, with_metadata=True, date_extraction_params=dict(_DATE_SEARCH)
    )
    if page is None or isinstance(page, dict) or not page.text:
        return Rejected(number, "no main text", name)
    parts = {"text": page.text, "title": page.title, "date": page.date}
    return Record(number, parts | {"id": url or page.url or name, "source": page.sitename or page.hostname})
