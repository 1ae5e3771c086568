"""Choosing the articles of a corpus and cutting it into shards, against a literal version."""

import json

import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postulate.common import InputError
from postulate.pipeline import ReadOptions, corpus
from postulate.pipeline.inputs import find_files


def write(path, rows):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


def read_corpus(inputs, work, **options):
    """The rows of each shard, and the report."""
    options, listing = ReadOptions(**options), find_files(inputs)
    results = [
        corpus.read_task(task, str(work), options) for task in corpus.read_tasks(listing.files, options)
    ]
    plans = corpus.plan_shards(reversed(results), str(work), listing.ignored)
    shards = [pq.read_table(corpus.write_shard(plan, str(work))).to_pylist() for plan in plans]
    return shards, json.loads((work / corpus.REPORT).read_text())


RECORD = st.fixed_dictionaries(
    {
        "id": st.sampled_from([None, "a", "b"]),
        "text": st.sampled_from(["", "One.", "Two.", "Three.", "Four.", "Five."]),
        "date": st.sampled_from([None, "2024-01-01", "2023-01-01"]),
    }
)


@settings(max_examples=50)
@given(st.lists(st.lists(RECORD, max_size=6), min_size=1, max_size=3), st.none() | st.integers(1, 4))
def test_the_corpus_is_the_literal_one(tmp_path_factory, files, limit):
    folder = tmp_path_factory.mktemp("corpus")
    files = [*files, [{"id": "a", "text": "Last.", "date": None}]]
    for number, rows in enumerate(files):
        write(folder / f"{number}.jsonl", rows)
    records = []
    for number, rows in enumerate(files):
        for line, row in enumerate(rows, 1):
            if len({record["text"] for record in records} - {""}) != limit:
                records.append(row | {"file": str(folder / f"{number}.jsonl"), "line": line})

    def original(text):
        return min(
            (record for record in records if record["text"] == text), key=lambda r: r["date"] or "9999"
        )

    expected = [record for record in records if record["text"] and record is original(record["text"])]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(corpus, "_TASK_FILES", 2)
        patch.setattr(corpus, "_LARGEST_SHARD", 120)
        shards, report = read_corpus(sorted(folder.iterdir(), reverse=True), folder / "work", limit=limit)
    articles = [row for shard in shards for row in shard]
    keys = ("text", "date", "file", "line")
    assert [[row[key] for key in keys] for row in articles] == [
        [row[key] for key in keys] for row in expected
    ]
    assert len({row["id"] for row in articles}) == len(articles)
    for number, (row, record) in enumerate(zip(articles, expected, strict=True)):
        if record["id"]:
            repeated = record["id"] in [earlier["id"] for earlier in expected[:number]]
            assert row["id"] == record["id"] + (f"~{row['digest'][:12]}" if repeated else "")
    dropped = sum(entry["count"] for entry in report["set_aside"].values())
    assert report["counts"] == {"records": len(records), "articles": len(expected)}
    assert (
        dropped
        == len(records) - len(expected)
        == pq.read_metadata(folder / "work/set-aside.parquet").num_rows
    )


def test_one_file_is_cut_into_even_shards(tmp_path):
    write(tmp_path / "a.jsonl", [{"text": f"{n} " + "x" * (2000 if n < 300 else 200)} for n in range(1500)])
    shards, _ = read_corpus(tmp_path / "a.jsonl", tmp_path / "work")
    sizes = [sum(len(row["text"]) for row in shard) for shard in shards]
    assert len(sizes) > 16
    assert max(sizes) < 1.5 * min(sizes)


def test_an_unrelated_file_in_a_folder_is_reported(tmp_path):
    write(tmp_path / "in/a.jsonl", [{"text": "One.", "date": "soon"}])
    write(tmp_path / "in/package.json", [{"name": "scraper"}])
    _, report = read_corpus(tmp_path / "in", tmp_path / "work")
    assert report["counts"] == {"records": 1, "articles": 1}
    assert "package.json" in report["ignored_files"]["no text field"]["examples"][0]
    assert report["warnings"]["date not understood, so undated"]["examples"][0].endswith("line 1: soon")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "no records in .*a.jsonl"),
        ([{"text": ""}], "'empty text': 1"),
        ([{"story": "x"}], "'story'.*--text-field"),
    ],
)
def test_an_empty_corpus_says_why(tmp_path, rows, cause):
    write(tmp_path / "in/a.jsonl", rows)
    with pytest.raises(InputError, match=f"corpus is empty.*{cause}"):
        read_corpus(tmp_path / "in", tmp_path / "work")


def test_half_a_surrogate_pair_in_a_bad_record_loses_only_that_record(tmp_path):
    write(tmp_path / "a.jsonl", [{"text": "One."}, "\ud83d", {"\ud83d": 1}])
    _, report = read_corpus(tmp_path / "a.jsonl", tmp_path / "work")
    assert report["counts"] == {"records": 3, "articles": 1}
