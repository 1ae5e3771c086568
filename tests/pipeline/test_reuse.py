"""Adding to a build, building from triples, and extracting nothing twice."""

import json
import re
import shutil
import subprocess
import sys
from unittest import mock

import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postulate.common import BuildError, InputError
from postulate.eg import PRESETS, GraphSettings
from postulate.pipeline import Build, Extractor, ReadOptions, corpus, executor, reuse
from postulate.pipeline.build import build, extract
from postulate.pipeline.earlier import restore_records
from postulate.pipeline.extraction import rule_files
from postulate.pipeline.inputs import find_files
from postulate.qa import Reasoner


@pytest.fixture
def extracted(monkeypatch):
    """The ids of the articles that are extracted. Tasks run in this process, where that can be seen."""
    ids, real = [], Extractor.extract

    def noting(self, articles, *rest):
        ids.extend(article.id for article in articles)
        return real(self, articles, *rest)

    monkeypatch.setattr(Extractor, "extract", noting)
    monkeypatch.setattr(executor.LocalExecutor, "_run", lambda _, tasks, __: [task.call() for task in tasks])
    return ids


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_adding_extracts_only_what_is_new_and_equals_one_run(invented_news, tmp_path, extracted, contents):
    news = shutil.copytree(invented_news, tmp_path / "news")
    # This sorts first, takes a stored id, and has an earlier copy of a stored article.
    copy = json.loads((news / "b.jsonl").read_text().splitlines()[3]) | {"id": "early", "date": "2020-01-01"}
    new = write(tmp_path / "0.jsonl", [{"id": "a7", "text": "Ada Lind sold a farm."}, copy, {"text": ""}])
    lin = GraphSettings(measure="lin")
    build([news, new], tmp_path / "whole", settings=lin, cache=False)
    build(news, tmp_path / "parts", settings=lin, cache=False)
    shutil.rmtree(news)
    with pytest.raises(BuildError, match=r"59 of the 60 articles.*--add.*--replace"):
        build(new, tmp_path / "parts")
    extracted.clear()
    for _ in range(2):
        build(new, tmp_path / "parts", add=True, cache=False)
        assert extracted == ["a7", "early"]
        assert contents(tmp_path / "parts") == contents(tmp_path / "whole")


RECORD = st.fixed_dictionaries(
    {
        "id": st.sampled_from([None, "a", "b"]),
        "text": st.sampled_from(["", "One.", "Two.", "Three.", "Four."]),
        "date": st.sampled_from([None, "2024-01-01", "2023-01-01"]),
    }
)


@settings(max_examples=40)
@given(st.lists(st.lists(RECORD, max_size=5), min_size=3, max_size=3), st.permutations(range(3)))
def test_files_added_in_any_order_give_the_corpus_of_one_run(tmp_path_factory, files, order):
    folder, options = tmp_path_factory.mktemp("added"), ReadOptions()
    paths = [write(folder / f"{n}.jsonl", [*rows, {"text": "Five."}]) for n, rows in enumerate(files)]

    def read(inputs, name, stored=(), earlier=None):
        work = str(folder / name)
        tasks = corpus.read_tasks(find_files(inputs).files, options)
        results = [corpus.read_task(task, work, options) for task in tasks]
        results += [restore_records(number, path, work) for number, path in enumerate(stored)]
        shards = [corpus.write_shard(plan, work) for plan in corpus.plan_shards(results, work, {}, earlier)]
        return [*shards, f"{work}/{corpus.SET_ASIDE_TABLE}"], json.loads(
            (folder / name / corpus.REPORT).read_text()
        )

    with mock.patch.object(corpus, "_LARGEST_SHARD", 120):
        tables, report = read(paths, "whole")
        added = (), None
        for step, number in enumerate([*order, order[0]]):
            added = read(paths[number], f"step {step}", *added)
    assert [pq.read_table(path) for path in added[0]] == [pq.read_table(path) for path in tables]
    assert added[1] == report


def test_the_command_adds_with_the_builds_settings(tmp_path):
    (tmp_path / "a.txt").write_text("Ada Lind bought a hotel.")
    (tmp_path / "b.txt").write_text("Bo Quist bought a farm.")
    for arguments in ("a.txt --add --preset published", "b.txt --add --set max_edges=7"):
        command = [sys.executable, "-m", "postulate.cli", "build", *arguments.split(), "-o", "out"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    built = Build.open(tmp_path / "out")
    assert built.manifest["settings"]["graph"] == PRESETS["published"].to_json() | {"max_edges": 7}
    assert built.counts["articles"] == 2


def test_new_settings_reuse_triples_and_new_rules_do_not(
    invented_news, plain_build, tmp_path, fresh_cache, extracted, contents, monkeypatch
):
    def count(folder, **options):
        extracted.clear()
        build(invented_news, tmp_path / folder, **options)
        return len(extracted)

    assert count("one", cache=False, settings=GraphSettings(measure="lin")) == 60
    assert count("one", cache=False) == 0
    assert [path.name for path in fresh_cache.iterdir()] == ["models"]
    assert count("one") == count("two") == 0
    damaged = min((fresh_cache / "triples").iterdir())
    damaged.write_bytes(damaged.read_bytes()[::-1])
    assert 0 < count("three") < 10
    assert count("four") == 0
    for folder in ("one", "two", "three", "four"):
        assert contents(tmp_path / folder) == contents(plain_build.path)

    monkeypatch.setattr(Extractor, "fingerprint", "other-rules")
    monkeypatch.setattr(reuse, "SPARE_BYTES", 3 * damaged.stat().st_size)
    assert count("one") == 60
    old = [path for path in (fresh_cache / "triples").iterdir() if not path.name.startswith("other-rules")]
    assert 0 < sum(path.stat().st_size for path in old) <= reuse.SPARE_BYTES
    assert count("five") == 0


def test_a_build_from_extracted_triples_has_the_same_graph(invented_news, plain_build, tmp_path, contents):
    rows = plain_build.triples().to_table().to_pylist()
    built = build(write(tmp_path / "triples.jsonl", rows), tmp_path / "out", workers=2)
    assert built.triples().to_table().to_pylist() == rows
    assert contents(built.path / built.manifest["graph"]) == contents(
        plain_build.path / built.manifest["graph"]
    )
    answers = Reasoner.open(built.path, graph="none", method="graph").ask("Who bought a farm?").answers
    assert "Ada Lind" in [answer.text for answer in answers]


def test_a_users_tables_are_added_once_and_never_lost_unasked(tmp_path, extracted, contents):
    first, second, out = tmp_path / "b.csv", tmp_path / "a.csv", tmp_path / "out"
    first.write_text("subject,predicate,object\nYouTube,was bought by,Google\nAda,,Oslo\n")
    second.write_text("subject,predicate,object\nGoogle,owns,YouTube\n")
    whole = build([first, second], tmp_path / "whole")
    assert whole.triples().to_table()["predicate"].to_pylist() == ["own", "buy"]
    assert [row["line"] for row in whole.set_aside().to_table().to_pylist()] == [3]
    build(first, out)
    with pytest.raises(BuildError, match=r"1 of the 1 triples.*would be lost.*b\.csv.*--add.*--replace"):
        build(second, out)
    for again in (second, first, second):
        build(again, out, add=True)
        assert contents(out) == contents(whole.path)


def test_articles_and_triples_are_not_mixed(tmp_path, extracted):
    news = tmp_path / "news"
    news.mkdir()
    (news / "a.txt").write_text("Ada Lind bought a hotel.")
    triples = []
    extract(news, triples.append)
    table = write(news / "triples.jsonl", [triple._asdict() for triple in triples])
    built = build(news, tmp_path / "out")
    assert built.counts["triples"] == len(triples) == 1
    assert list(built.manifest["ignored_files"]) == ["triples among articles"]
    with pytest.raises(InputError, match="one kind"):
        build([news / "a.txt", table], tmp_path / "mixed")
    with pytest.raises(InputError, match="cannot mix triples with the articles"):
        build(table, built.path, add=True)
    with pytest.raises(BuildError, match="1 of the 1 articles"):
        build(table, built.path)


def owners(path, *names):
    path.write_text(
        "subject,predicate,object\n" + "".join(f'{name},"(own.1,own.2)",Acme\n' for name in names)
    )
    return path


def test_a_changed_table_adds_only_its_new_rows(tmp_path, extracted, contents):
    table, out = owners(tmp_path / "a.csv", "Ada", "", "Bo", "Bo"), tmp_path / "out"
    build(table, out)
    owners(table, "Tom", "Ada", "", "Bo", "Bo", "Bo")
    build(table, out, add=True)
    assert contents(out) == contents(build(table, tmp_path / "whole").path)

    owners(table, "Bo", "Maria")
    with pytest.raises(BuildError, match="4 of the 5 triples"):
        build(table, out)
    for _ in range(2):
        subjects = build(table, out, add=True).triples().to_table()["subject"].to_pylist()
        assert subjects == ["Tom", "Ada", "Bo", "Bo", "Bo", "Maria"]
    assert build(owners(tmp_path / "b.csv", "Laura", *subjects), out).counts["triples"] == 7


def test_a_file_is_added_once_under_any_path(tmp_path, extracted, contents, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows, out = [{"text": "Ada Lind bought a hotel."}, {"text": ""}], tmp_path / "out"
    news = write(tmp_path / "a.jsonl", rows)
    before = contents(build("a.jsonl", out).path)
    (tmp_path / "moved").mkdir()
    for path in ("./a.jsonl", news, shutil.copy(news, tmp_path / "moved")):
        assert contents(build(path, out, add=True).path) == before

    write(news, [rows[0], {"text": "Bo Quist bought a farm."}])
    repaired = build(news, out, add=True)
    assert repaired.articles().to_table()["file"].to_pylist() == ["a.jsonl"] * 2
    assert (repaired.counts["records"], repaired.manifest["set_aside"]) == (2, {})


def test_empty_and_unrelated_files_do_not_hide_a_folder_of_triples(tmp_path, extracted):
    (folder := tmp_path / "tables").mkdir()
    table = owners(folder / "a.csv", "Ada")
    write(folder / "b.jsonl", [])
    write(folder / "stats.json", [{"rows": 1}])
    built = build(folder, tmp_path / "out")
    assert (built.counts["triples"], list(built.manifest["ignored_files"])) == (1, ["no text field"])
    (folder / "c.csv").write_bytes("subject,predicate,object\nZoë,owns,Acme\n".encode("cp1252"))
    with pytest.raises(InputError, match=r"c\.csv is not utf-8.*--encoding"):
        build([table, folder / "c.csv"], tmp_path / "other")


def test_the_fingerprint_covers_what_the_rules_import_from_smoothing():
    files = rule_files()
    code = "".join(
        path.read_text(encoding="utf-8")
        for path in files
        if "rules" in path.parts[-3:-1] and path.suffix == ".py"
    )
    imported = set(re.findall(r"from \.+smoothing\.(\w+) import", code))
    assert {"lexicon", "simplified"} <= imported
    assert imported <= {path.stem for path in files if path.parent.name == "smoothing"}
