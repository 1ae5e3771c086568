"""Whole builds, with the real parser and runner, and the folder that they are stored in."""

import gzip
import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

import apache_beam as beam
import pytest

from postulate.common import BuildError, InputError
from postulate.eg import Graph, GraphSettings, learn_graph, triple_table
from postulate.pipeline import (
    Article,
    Build,
    CountTriples,
    Extractor,
    ExtractTriples,
    LocalRunner,
    ReadArticles,
    ReadOptions,
    ScoreTypePairs,
    ToTriples,
    WriteArticles,
    assemble_graph,
    shards,
)
from postulate.pipeline.build import build
from postulate.pipeline.corpus import article_row, write_articles
from postulate.pipeline.destination import Destination
from postulate.pipeline.manifest import WORK, manifest_text
from postulate.smoothing.neighbours import write_index

# Invented, and long enough to fill two shards.
PEOPLE = ["Ada Lind", "Bo Quist", "Maria Holm", "Peter Vance", "Laura Stone", "Tom Berg"]
THINGS = ["a farm", "a hotel", "a bank", "a newspaper", "an island"]
ARTICLES = [
    Article(
        f"{who} {what}",
        f"{who} bought {what}. {who} owns {what}. {who} visited {THINGS[number % 3]}."
        + " " * 1400
        + "\nIt rained.",
        date="2024-03-15",
    )
    for number, (who, what) in enumerate((who, what) for who in PEOPLE for what in THINGS)
]


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs") / "news [é]"
    folder.mkdir()
    lines = [json.dumps(article._asdict()) for article in ARTICLES]
    (folder / "a.jsonl.gz").write_bytes(gzip.compress("\n".join(lines[:20]).encode()))
    (folder / "b.jsonl").write_text("\n".join([*lines[20:], "{broken", lines[0]]))
    return [folder / "a.jsonl.gz", folder / "b.jsonl"]


@pytest.fixture(scope="module")
def built(inputs, tmp_path_factory):
    return build(inputs, tmp_path_factory.mktemp("builds") / "build [1]", workers=2)


@pytest.fixture
def copy(built, tmp_path):
    return shutil.copytree(built.path, tmp_path / "moved")


def test_a_build_equals_the_same_work_done_without_beam(built, tmp_path, contents):
    extractions = Extractor().extract(ARTICLES)
    triples = triple_table(triple for extraction in extractions for triple in extraction.triples)
    learn_graph(triples, tmp_path / "graph", GraphSettings())
    assert len(built.triples().files) > 1
    assert built.triples().to_table().to_pylist() == triples.to_pylist()
    assert built.articles().to_table(list(Article._fields)).to_pylist() == [a._asdict() for a in ARTICLES]
    write_index(Graph.open(tmp_path / "graph"), tmp_path / "graph")
    assert contents(built.path / built.manifest["graph"]) == contents(tmp_path / "graph")
    assert built.graph.score("(buy.1,buy.2)", "(own.1,own.2)", None, False).score > 0
    assert built.counts == {
        "records": 32,
        "articles": 30,
        "sentences": sum(extraction.sentences for extraction in extractions),
        "triples": len(triples),
        "predicates": built.graph.predicate_count,
        "edges": built.graph.edge_count,
    }


def test_a_build_records_its_inputs_and_what_it_dropped(built, inputs):
    dropped = [
        (Path(row["file"]).name, row["line"], row["reason"])
        for row in built.set_aside().to_table().to_pylist()
    ]
    assert dropped == [("b.jsonl", 11, "not JSON"), ("b.jsonl", 12, "exact duplicate")]
    digests = [hashlib.sha256(path.read_bytes()).hexdigest() for path in inputs]
    assert [file["sha256"] for file in built.manifest["inputs"]] == digests


def test_workers_and_the_order_of_files_change_no_byte(built, inputs, tmp_path, capfd, contents):
    seen = []
    build(inputs[::-1], tmp_path / "again", workers=1, cache=False, progress=seen.append)
    assert contents(tmp_path / "again") == contents(built.path)
    last = {state.stage: state for state in seen}
    assert list(last) == ["Reading", "Extracting", "Counting", "Scoring", "Saving", "Indexing"]
    assert all(state.done == state.total for state in last.values() if state.total)
    assert capfd.readouterr() == ("", "")


def test_a_small_input_needs_no_worker_and_gives_the_same_bytes(
    built, inputs, tmp_path, monkeypatch, contents
):
    monkeypatch.setattr(sys, "executable", "false")
    build(inputs, tmp_path / "here", cache=False)
    assert contents(tmp_path / "here") == contents(built.path)


def test_the_transforms_in_a_users_pipeline(built, inputs, tmp_path, contents):
    work, lines = tmp_path / "work", tmp_path / "owners"
    with LocalRunner(1) as runner:
        with beam.Pipeline(runner) as pipeline:
            triples = pipeline | ReadArticles(inputs, work) | ExtractTriples(work)
            triples | CountTriples(work) | ScoreTypePairs(work)
        with beam.Pipeline(runner) as pipeline:
            (
                pipeline
                | beam.Create(ARTICLES[::5])
                | WriteArticles(tmp_path / "own")
                | ExtractTriples(tmp_path / "own")
                | ToTriples()
                | beam.Filter(lambda triple: triple.predicate == "own")
                | beam.Map(lambda triple: triple.subject)
                | beam.io.WriteToText(str(lines), shard_name_template="")
            )
    assemble_graph(work, tmp_path / "graph")
    write_index(Graph.open(tmp_path / "graph"), tmp_path / "graph")
    assert contents(tmp_path / "graph") == contents(built.path / built.manifest["graph"])
    assert sorted(lines.read_text().splitlines()) == sorted(PEOPLE)


def test_an_article_that_breaks_extraction_loses_only_itself(tmp_path, monkeypatch):
    real = Extractor.extract
    monkeypatch.setattr(
        Extractor, "extract", lambda self, some, _: 1 / 0 if ARTICLES[1] in some else real(self, some)
    )
    path = write_articles([article_row(article, article.id) for article in ARTICLES[:3]], str(tmp_path))
    path = shards.extract_shard(path, str(tmp_path), "en_core_web_sm", True)
    assert {triple.article for triple in shards.read_triples(path)} == {ARTICLES[0].id, ARTICLES[2].id}
    [failure] = shards.notes_of(path)["failed"]
    assert ARTICLES[1].id in failure and "ZeroDivisionError" in failure


def test_rebuilding_never_loses_articles_unasked(built, copy, inputs, tmp_path, contents):
    (tmp_path / "new.txt").write_text("It rained.")
    with pytest.raises(BuildError, match=r"10 of the 30 articles.*--replace"):
        build([inputs[0], tmp_path / "new.txt"], copy)
    assert contents(copy) == contents(built.path)

    def earlier_build_is_whole(_):
        Build.open(copy).verify()
        assert Build.open(copy).counts["articles"] == 30

    earlier = Build.open(copy)
    assert (
        build([*inputs, tmp_path / "new.txt"], copy, progress=earlier_build_is_whole).counts["articles"] == 31
    )
    with pytest.raises(BuildError, match="replaced after it was opened"):
        earlier.articles()

    # The output lies inside the input folder, and the one article has no triples.
    replaced = build(tmp_path, copy, replace=True)
    assert (replaced.counts["articles"], replaced.counts["edges"], replaced.triples().count_rows()) == (
        1,
        0,
        0,
    )
    assert set(contents(copy)) == {"manifest.json", *replaced.manifest["files"]}


def test_a_failed_build_leaves_nothing(inputs, tmp_path):
    with pytest.raises(InputError, match=r"no field 'story'. Its fields are 'id', 'text'"):
        build(inputs, tmp_path / "new" / "build", reading=ReadOptions(text_field="story"))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["notes.txt", "triples/mine.parquet", "graph*/notes.txt", "plots/a.png"])
def test_a_users_file_inside_a_build_stops_a_rebuild(copy, inputs, name, contents):
    parent, _, name = name.rpartition("/")
    folder = next(copy.glob(parent), copy / parent) if parent else copy
    folder.mkdir(exist_ok=True)
    (folder / name).write_text("mine")
    before = contents(copy)
    with pytest.raises(BuildError, match="not part of its build"):
        build(inputs, copy, replace=True)
    assert contents(copy) == before


@pytest.mark.parametrize("name", ["thesis.tex", "manifest.json"])
def test_a_folder_that_holds_something_else_is_refused(inputs, tmp_path, name):
    (tmp_path / name).write_text("{}")
    with pytest.raises(BuildError, match=f"something other than a build .{name}"):
        build(inputs, tmp_path, replace=True)
    with pytest.raises(BuildError, match="is a file"):
        build(inputs, tmp_path / name, replace=True)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "{}")]


def test_a_second_build_aimed_at_a_folder_is_refused(inputs, tmp_path):
    with Destination.claim(tmp_path) as first:
        (first.scratch / "work").touch()
        with pytest.raises(BuildError, match="Another build"):
            build(inputs, tmp_path)
        with pytest.raises(BuildError, match="has not finished"):
            Build.open(tmp_path)
        assert (first.scratch / "work").exists()


KILLED_WHILE_PUBLISHING = """
import os, sys
from pathlib import Path
from postulate.pipeline.destination import Destination

steps = int(sys.argv[2])
def count(event, _):
    global steps
    if event in ("os.rename", "os.remove") and (steps := steps - 1) < 0:
        os._exit(9)

with Destination.claim(Path(sys.argv[1])) as destination:
    (destination.scratch / "graph").mkdir()
    (destination.scratch / "graph/graph.json").write_text("new")
    (destination.scratch / "table").write_text("new")
    sys.addaudithook(count)
    destination.publish({}, {"triples": [destination.scratch / "table"]}, destination.scratch / "graph")
"""


@pytest.mark.parametrize("steps", range(7))
def test_a_kill_at_any_step_of_publishing_leaves_one_whole_build(built, copy, steps, contents):
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_PUBLISHING, copy, str(steps)]).returncode == 9
    survivor = Build.open(copy)
    survivor.verify()
    assert (survivor.manifest == built.manifest) == (steps < 4)
    with Destination.claim(copy):
        pass
    assert set(contents(copy)) == {"manifest.json", *survivor.manifest["files"]}
    assert not (copy / WORK).exists()


def test_a_moved_build_opens_without_writing(built, copy, contents):
    moved = Build.open(copy)
    assert moved.triples().to_table() == built.triples().to_table()
    assert moved.graph.edge_count == built.counts["edges"]
    assert contents(copy) == contents(built.path)


@pytest.mark.parametrize(
    ("pattern", "change", "message"),
    [
        ("triples/*", None, "damaged: triples/.* is missing"),
        ("articles/*", lambda content: content[:-5], "damaged: articles/.* bytes instead of"),
        ("triples/*", lambda content: content[::-1], "damaged: triples/.* checksum"),
        ("graph*/*.npy", None, "damaged: graph-.* is missing"),
        ("manifest.json", None, "damaged: manifest.json is missing"),
        ("manifest.json", lambda content: content[:200], "damaged: manifest.json is not valid JSON"),
        ("manifest.json", lambda content: content.replace(b'"counts"', b'"c"'), "damaged.*checksum"),
        ("manifest.json", lambda content: content.replace(b'"format": 1', b'"format": 99'), "has format 99"),
        (
            "manifest.json",
            lambda _: manifest_text({"graph": "graph-0", "files": {"triples/../../x": {}}}).encode(),
            "outside the build",
        ),
    ],
)
def test_damage_is_named(copy, pattern, change, message):
    path = next(copy.glob(pattern))
    path.write_bytes(change(path.read_bytes())) if change else path.unlink()
    with pytest.raises(BuildError, match=message):
        Build.open(copy).verify()
