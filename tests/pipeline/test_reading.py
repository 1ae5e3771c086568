"""Files as people save them give the clean file's articles, or a message that names the cause."""

import bz2
import csv
import datetime
import gzip
import io
import json
import lzma

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postulate.common import InputError
from postulate.pipeline import Article, ReadOptions
from postulate.pipeline.inputs import find_files
from postulate.pipeline.iso_dates import AmbiguousDateError, iso_date
from postulate.pipeline.manifest import manifest_text
from postulate.pipeline.read_options import MAX_ARTICLE_CHARACTERS, MAX_RECORD_CHARACTERS
from postulate.pipeline.reading import Found, read_file

# Invented.
ARTICLES = [
    Article(
        "1", 'Norcap bought Café Zoë, a chain; "at last".\nBo Quist left.', "A deal", "2024-03-15", "Post"
    ),
    Article("2", "Velia beat Tormund.", "Match report", "2024-02-01", "Herald"),
]
ROWS = [article._asdict() for article in ARTICLES]
JSONL = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)


def table(delimiter=",", header=Article._fields, rows=ARTICLES):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows([header, *rows])
    return text.getvalue()


def parquet(rows):
    buffer = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(rows), buffer)
    return buffer.getvalue()


def zstd(content):
    return pa.compress(content, "zstd", asbytes=True)


def read(folder, name, content, **options):
    """The articles, and the line and reason of each rejection."""
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    options = ReadOptions(**options)
    [file] = find_files(folder / name, options.format).files
    items = list(read_file(file, options))
    found = [item.article for item in items if isinstance(item, Found)]
    return found, [item[:2] for item in items if not isinstance(item, Found)]


SAME = {
    "clean.jsonl": JSONL,
    "bom and crlf.jsonl": "\ufeff" + JSONL.replace("\n", "\r\n"),
    "blank lines.ndjson": "\n" + JSONL.replace("\n", "\n \n"),
    "lines.json": JSONL,
    "array.json": json.dumps(ROWS),
    "indented array.json": json.dumps(ROWS, indent=2),
    "array.jsonl": json.dumps(ROWS, indent=2),
    "indented objects.json": "\n".join(json.dumps(row, indent=2) for row in ROWS),
    "reply.json": json.dumps(
        {"ok": True, "articles": [row | {"source": {"name": row["source"]}} for row in ROWS]}
    ),
    "numbers and paragraphs.jsonl": "\n".join(
        json.dumps(row | {"id": float(row["id"]), "text": row["text"].split("\n")}) for row in ROWS
    ),
    "clean.csv": table(),
    "Nachrichten für [2024].CSV": table(),
    "excel.csv": "\ufeffsep=;\r\n" + table(";").replace("\n", "\r\n"),
    "old mac.csv": table().replace("\n", "\r"),
    "tabs.csv": table("\t"),
    "clean.tsv": table("\t"),
    "names.csv": table(header=[" Article ID", "BODY ", "Headline", "Published At", "Outlet"]),
    "title.csv": "Content,,,,\nExported in March, by Ada\n,,,,\n" + table(),
    "empty rows.csv": table(rows=[[], ARTICLES[0], [""] * 5, Article._fields, ARTICLES[1], []]),
    "trailing comma.csv": table(rows=[[*article, ""] for article in ARTICLES]),
    "dates.csv": table(
        rows=[ARTICLES[0]._replace(date="15/03/2024"), ARTICLES[1]._replace(date="Feb 1, 2024")]
    ),
    "clean.parquet": parquet(ROWS),
    "typed.parquet": parquet(
        [row | {"id": int(row["id"]), "date": datetime.datetime.fromisoformat(row["date"])} for row in ROWS]
    ),
    "nested.parquet": parquet([row | {"source": {"name": row["source"], "rank": 1}} for row in ROWS]),
    "packed.parquet.gz": gzip.compress(parquet(ROWS)),
    "packed.jsonl.gz": gzip.compress(JSONL.encode()),
    "packed.csv.bz2": bz2.compress(table().encode()),
    "packed.tsv.xz": lzma.compress(table("\t").encode()),
    "two frames.jsonl.zst": zstd(JSONL.encode()[:20]) + zstd(JSONL.encode()[20:]),
}


@pytest.mark.parametrize("name", SAME)
def test_a_variant_gives_the_clean_articles(tmp_path, name):
    assert read(tmp_path, name, SAME[name]) == (ARTICLES, [])


def test_zstd_with_a_128_mib_window(tmp_path):
    content = JSONL.encode()
    # One frame: no flags, a window of 2**(10 + 17) bytes, and a last block that is stored as it is.
    frame = (
        b"\x28\xb5\x2f\xfd\x00" + bytes([17 << 3]) + (len(content) << 3 | 1).to_bytes(3, "little") + content
    )
    assert read(tmp_path, "news.jsonl.zst", frame) == (ARTICLES, [])


TEXTS = st.lists(
    st.text("ab é,;\t|\"'\n\\\u2028", min_size=1).map(lambda text: f"{text}z".strip()), min_size=1
)


@settings(max_examples=60)
@given(TEXTS, st.sampled_from(",;\t|"))
def test_any_text_survives_any_delimiter(tmp_path_factory, texts, delimiter):
    content = table(delimiter, ["id", "text"], list(enumerate(texts)))
    found, rejected = read(tmp_path_factory.getbasetemp(), "any.csv", content)
    assert ([article.text for article in found], rejected) == (texts, [])


def test_plain_text_is_an_article_a_file_or_a_line(tmp_path):
    content = "\ufeffVelia won.\r\n\r\nTormund lost.\r\n"
    assert read(tmp_path, "a.txt", content)[0] == [Article("a.txt", "Velia won.\n\nTormund lost.")]
    found, _ = read(tmp_path, "a.dat", content, format="lines")
    assert [article.text for article in found] == ["Velia won.", "Tormund lost."]


def test_unquoted_tables(tmp_path):
    found, _ = read(tmp_path, "a.tsv", 'id\ttext\n1\t"Go," she said.\n2\t"Open quote\n3\tEnd.\n')
    assert [article.text for article in found] == ['"Go," she said.', '"Open quote', "End."]
    found, _ = read(tmp_path, "a.csv", "text\nAda, a pilot, left.\n")
    assert [article.text for article in found] == ["Ada, a pilot, left."]


def test_a_bad_json_line_loses_only_itself(tmp_path):
    lines = ['{"text": "cut', '{"text": "One."}', "[1]", '{"text": " "}', '{"id": 5}', '{"text": [{}]}']
    lines += ["[" * 100_000, '{"text": null}', '{"text": "Half \\ud83d."}']
    found, rejected = read(tmp_path, "a.jsonl", "\n".join(lines))
    assert [article.text for article in found] == ["One.", "Half ?."]
    assert rejected == [
        (1, "not JSON"),
        (3, "not a JSON object"),
        (4, "empty text"),
        (5, "no text field"),
        (6, "not text"),
        (7, "not JSON"),
        (8, "empty text"),
    ]


def test_a_bad_row_loses_only_itself(tmp_path):
    found, rejected = read(
        tmp_path, "a.csv", 'id,text\n1,"Open\n2,Two.\n3,"Three,\nlong."\n4,a,b\n5\n6,Six.\n'
    )
    assert [article.id for article in found] == ["2", "3", "6"]
    assert rejected == [(2, "broken quoting"), (6, "wrong number of cells"), (7, "wrong number of cells")]


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
def test_size_limits(tmp_path, name):
    texts = [
        "a" * MAX_ARTICLE_CHARACTERS,
        "b" * (MAX_ARTICLE_CHARACTERS + 1),
        "c" * (MAX_RECORD_CHARACTERS + 9),
        "d",
    ]
    lines = ["text", *texts] if name == "a.csv" else ["", *(json.dumps({"text": text}) for text in texts)]
    found, rejected = read(tmp_path, name, "\n".join(lines))
    assert [len(article.text) for article in found] == [MAX_ARTICLE_CHARACTERS, 1]
    assert rejected == [(3, "over the size limit"), (4, "over the size limit")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '{"id": 1, "story": "x"}', "'id', 'story'.*--text-field"),
        ("a.jsonl", '{"subject": "a", "predicate": "b", "object": "c", "article": "1"}', "has no field"),
        ("a.csv", "id;story\n1;x\n", "'id', 'story'.*--text-field"),
        ("a.csv", "Export\nid,kind,story\n1,article,x\n", "'id', 'kind', 'story'.*--text-field"),
        ("a.csv", "kind,story\narticle,x\narticle,y\n", "'kind', 'story'.*--text-field"),
        ("a.parquet", parquet([{"story": "x"}]), "'story'.*--text-field"),
        ("a.csv", "body,content\nx,y\n", "'content' or 'body'.*--text-field"),
        ("a.csv", "text,date\nx,2024-01-02\ny,01/02/2024\n", "line 3.*01/02/2024.*--date-order"),
        ("a.csv", table().encode("cp1252"), "not utf-8.*--encoding"),
        ("a.txt", "Velia won.".encode("utf-16"), "not utf-8.*--encoding"),
        ("a.json", json.dumps(ROWS, indent=1)[:-9], "not valid JSON.*line"),
        ("a.jsonl.gz", gzip.compress(JSONL.encode())[:-12], "damaged"),
        ("a.jsonl.zst", zstd(JSONL.encode())[:-12], "damaged"),
        ("a.jsonl.xz", JSONL, "damaged"),
        ("a.parquet", JSONL, "damaged"),
        ("a.xlsx", "PK", "--format"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("a.") else "",
)
def test_a_fault_in_the_file_is_named(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message) as error:
        read(tmp_path, name, content)
    assert name in str(error.value)


def test_options_settle_what_is_ambiguous(tmp_path):
    content = "Body;Content;Date\nZoë won.;no;01/02/2024\n".encode("cp1252")
    [article], _ = read(tmp_path, "a.csv", content, text_field="body", encoding="cp1252", date_order="dmy")
    assert (article.text, article.date) == ("Zoë won.", "2024-02-01")


@pytest.mark.parametrize(
    "options", [{"limit": 0}, {"encoding": "zip"}, {"format": "xml"}, {"date_order": "ymd"}]
)
def test_bad_options(options):
    with pytest.raises(InputError, match=next(iter(options)).replace("_", "-")):
        ReadOptions(**options)


@given(st.dates(datetime.date(1980, 1, 1), datetime.date(2060, 1, 1)), st.sampled_from([None, "dmy", "mdy"]))
def test_every_spelling_of_a_date(day, order):
    for spelling in (
        "%Y-%m-%d",
        "%Y/%m/%d 10:11",
        "%Y%m%d",
        "%d %b %Y",
        "%B %d, %Y",
        "%a, %d %b %Y 23:10:00 -0500",
    ):
        assert iso_date(day.strftime(spelling), order) == day.isoformat()
    seconds = (day - datetime.date(1970, 1, 1)).days * 86400
    assert iso_date(str(seconds), order) == iso_date(f"{seconds}000", order) == day.isoformat()
    numeric = day.strftime("%m/%d/%Y" if order == "mdy" else "%d.%m.%Y 10:11")
    if order is None and day.month != day.day <= 12:
        with pytest.raises(AmbiguousDateError):
            iso_date(numeric)
    else:
        assert iso_date(numeric, order) == day.isoformat()


@pytest.mark.parametrize("written", ["2024", "March 2024", "5 March", "Monday", "n/a", "45321", "2024-02-30"])
def test_part_of_a_date_is_no_date(written):
    assert iso_date(written) is None


@pytest.fixture
def archive(tmp_path):
    folder = tmp_path / "news [é] 2024"
    names = ["a.jsonl", "sub/b.jsonl", "sub/c.txt", "README.txt", "logo.png", ".a.jsonl", ".git/d.txt"]
    for name in [*names, "out/triples/0.parquet"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("x")
    (folder / "out/manifest.json").write_text(manifest_text({}))
    return folder


@pytest.mark.parametrize(
    ("patterns", "expected"),
    [
        ([""], ["a.jsonl", "sub/b.jsonl", "sub/c.txt"]),
        (["*.jsonl"], ["a.jsonl"]),
        (["**/*.jsonl"], ["a.jsonl", "sub/b.jsonl"]),
        (["**/*.[pt]*"], ["sub/c.txt"]),
        (["s*"], ["sub/b.jsonl", "sub/c.txt"]),
        (["sub", "a.jsonl", "sub/../sub/c.txt"], ["a.jsonl", "sub/b.jsonl", "sub/c.txt"]),
        (["README.txt"], ["README.txt"]),
    ],
)
def test_folders_and_globs(archive, patterns, expected):
    files = find_files([f"{archive}/{pattern}" for pattern in patterns]).files
    assert [file.path for file in files] == [str(archive / name) for name in expected]


def test_files_that_are_passed_over_are_listed(archive, monkeypatch):
    monkeypatch.chdir(archive)
    assert find_files(".").ignored == {"./README.txt": "describes the data", "./logo.png": "unknown format"}


@pytest.mark.parametrize(
    ("name", "message"),
    [("gone.csv", "no file or folder"), ("*.csv", "No file matches"), ("out", "holds no file of articles")],
)
def test_an_input_without_files_is_named(archive, name, message):
    with pytest.raises(InputError, match=message) as error:
        find_files([archive / "a.jsonl", archive / name])
    assert name in str(error.value)
