"""HTML pages and WARC archives. The pages are invented, and nothing is fetched."""

import gzip
import io
import sys

import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from postulate.common import InputError
from postulate.pipeline import Article, ReadOptions
from postulate.pipeline.inputs import find_files
from postulate.pipeline.read_options import MAX_PAGE_BYTES
from postulate.pipeline.reading import Found, read_file

URL = "https://courier.example/business/norcap"
PARAGRAPHS = [
    "Norcap bought Café Zoë on Friday for €40 million, after talks that had gone on since the autumn.",
    "The chain runs thirty shops along the coast, and employs about four hundred people in all of them.",
    "Bo Quist, who founded the chain, said that he would stay on as “an adviser” for at least a year.",
]


def page(head='<meta charset="utf-8">'):
    return f"""<!DOCTYPE html><html><head>{head}<title>Norcap buys a chain</title>
<meta property="og:site_name" content="The Courier">
<meta property="article:published_time" content="2024-03-15T09:30:00Z">
<script>var story = "Velia beat Tormund.";</script></head><body>
<nav><a href="/">Home</a> <a href="/sport">Sport</a></nav>
<article>{"".join(f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS)}</article>
<div id="comments"><p>Ann wrote: Norcap ruins everything that it touches.</p></div>
<footer>The Courier owns this site.</footer></body></html>"""


def article(id):
    return Article(id, "\n".join(PARAGRAPHS), "Norcap buys a chain", "2024-03-15", "The Courier")


def warc(responses, compressed=False):
    buffer = io.BytesIO()
    writer = WARCWriter(buffer, gzip=compressed)
    writer.write_record(writer.create_warcinfo_record("crawl", {"software": "a test"}))
    for status, headers, body in responses:
        http = StatusAndHeaders(status, list(headers.items()), protocol="HTTP/1.1")
        record = writer.create_warc_record(URL, "response", io.BytesIO(body), len(body), http_headers=http)
        writer.write_record(record)
    return buffer.getvalue()


def read(path, content):
    path.write_bytes(content)
    items = read_file(find_files(path).files[0], ReadOptions())
    return [item.article if isinstance(item, Found) else (item.line, item.reason) for item in items]


@pytest.mark.parametrize(
    "content",
    [
        page().encode(),
        page("").encode(),
        page("").encode("utf-16"),
        page('<meta charset="windows-1252">').encode("cp1252"),
        page('<meta http-equiv="Content-Type" content="text/html; charset=gb18030">').encode("gb18030"),
    ],
    ids=["utf-8", "undeclared", "utf-16", "cp1252", "gb18030"],
)
def test_a_page_gives_its_main_text_title_date_and_source(tmp_path, content):
    assert read(tmp_path / "deal.html", content) == [article("deal.html")]


def test_a_page_that_gives_its_address_has_it_as_its_id(tmp_path):
    content = page(f'<meta charset="utf-8"><link rel="canonical" href="{URL}">').encode()
    assert read(tmp_path / "deal.htm.gz", gzip.compress(content)) == [article(URL)]


def test_pages_that_give_no_article(tmp_path):
    assert read(tmp_path / "a.html", b"") == [(1, "no main text")]
    assert read(tmp_path / "a.html", b" " * (MAX_PAGE_BYTES + 1)) == [(1, "over the size limit")]


@pytest.mark.parametrize("form", ["plain", "each record compressed", "compressed whole"])
def test_an_archive_gives_its_pages_and_counts_the_rest(tmp_path, form):
    html = {"Content-Type": "text/html"}
    responses = [
        ("404 Not Found", html, page().encode()),
        ("200 OK", {"Content-Type": "image/png"}, b"\x89PNG"),
        ("200 OK", {"Content-Type": "Text/HTML; charset=windows-1252"}, page("").encode("cp1252")),
        ("200 OK", html | {"Content-Encoding": "gzip"}, gzip.compress(page().encode())),
        ("200 OK", html, b"<html><body></body></html>"),
    ]
    content = warc(responses, form == "each record compressed")
    content = gzip.compress(content) if form == "compressed whole" else content
    assert read(tmp_path / ("a.warc" if form == "plain" else "a.warc.gz"), content) == [
        (2, "HTTP error or redirect"),
        (3, "not HTML"),
        article(URL),
        article(URL),
        (6, "no main text"),
    ]


@pytest.mark.parametrize("name", ["a.warc", "a.warc.gz"])
def test_an_archive_that_is_cut_short_anywhere_is_reported(tmp_path, name):
    response, compressed = ("200 OK", {"Content-Type": "text/html"}, page().encode()), name.endswith("gz")
    whole = warc([response], compressed)
    for size in range(len(warc([], compressed)) + 12, len(whole) - 5, 7):
        with pytest.raises(InputError, match=rf"{name} is damaged"):
            read(tmp_path / name, whole[:size])


def test_another_kind_of_file_is_not_taken_for_an_archive(tmp_path):
    with pytest.raises(InputError, match="not what its name says"):
        read(tmp_path / "a.warc", page().encode())


def test_the_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "postulate.pipeline.web_records", raising=False)
    monkeypatch.setitem(sys.modules, "trafilatura", None)
    with pytest.raises(InputError, match=r'pip install "postulate\[web\]"'):
        read(tmp_path / "a.html", page().encode())
