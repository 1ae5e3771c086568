"""`extract`, `build` and `info`, run as a user runs them."""

import contextlib
import json
import os
import pty
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "postulate.cli"]
# Invented.
NEWS = "ID;Body\nn1;Ada Lind bought a hotel.\nn2;\nn3;Bo Quist did not visit Oslo.\n"


def postulate(*arguments, cwd, python=()):
    command = [COMMAND[0], *python, *COMMAND[1:], *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=300)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "news.csv").write_text(NEWS)
    return tmp_path


def test_build_on_a_terminal_then_info(folder):
    ours, theirs = pty.openpty()
    options = [
        "--preset",
        "published",
        "--set",
        "measure=lin",
        "--runner",
        "DirectRunner",
        "--job_name=trial",
    ]
    with subprocess.Popen(
        [*COMMAND, "build", *options, "news.csv", "-o", "out", "--json"],
        cwd=folder,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "100"},
        stdout=subprocess.PIPE,
        stderr=theirs,
    ) as process:
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):
            while block := os.read(ours, 4096):
                shown += block
        os.close(ours)
        summary = json.loads(process.stdout.read())
    assert process.returncode == 0
    assert b"Extracting" in shown and b"empty text: 1" in shown and b"news.csv, line 3" in shown
    assert [summary[name] for name in ("articles", "sentences", "triples", "format")] == [2, 2, 2, 1]
    assert summary["settings"]["graph"]["measure"] == "lin"

    info = postulate("info", "-b", "out", "--json", cwd=folder, python=["-X", "importtime"])
    assert json.loads(info.stdout) == summary
    imported = {line.rpartition("|")[2].strip() for line in info.stderr.splitlines()}
    assert "typer" in imported and not imported & {"apache_beam", "spacy", "scipy", "pyarrow", "numpy"}
    lines = postulate("info", "-b", "out", cwd=folder).stdout.splitlines()
    assert lines[0] == "out: 2 articles, 2 sentences, 2 triples, 0 graph edges"
    assert f"Typed predicates: {summary['predicates']}" in lines
    assert (
        postulate("info", "-b", "out", "--set-aside", cwd=folder).stdout == "news.csv, line 3: empty text\n"
    )


def test_a_kept_article_and_an_unread_file_are_told_apart_from_records_set_aside(folder):
    (folder / "news.csv").write_text("text,date\nAda Lind bought a hotel.,March 2024\n")
    (folder / "scan.pdf").touch()
    built = postulate("build", ".", "-o", "out", cwd=folder)
    assert built.stdout == "Built out: 1 article, 1 sentence, 1 triple, 0 graph edges\n"
    assert built.stderr.startswith("Articles kept, date not understood")
    listed = postulate("info", "-b", "out", "--set-aside", cwd=folder)
    assert listed.stdout == ""
    assert listed.stderr.splitlines()[:2] == ["No record was set aside.", "Files not read, unknown format: 1"]


def test_extract_prints_json_and_writes_the_same_to_a_file(folder):
    printed = postulate("extract", "news.csv", "--json", cwd=folder)
    triples = [json.loads(line) for line in printed.stdout.splitlines()]
    assert [
        [t[key] for key in ("subject", "predicate", "object", "negated", "article")] for t in triples
    ] == [
        ["Ada Lind", "buy", "hotel", False, "n1"],
        ["Bo Quist", "visit", "Oslo", True, "n3"],
    ]
    assert printed.stderr.splitlines() == [
        "2 articles, 2 sentences, 2 triples",
        "Records set aside, empty text: 1",
        "  news.csv, line 3",
    ]
    assert postulate("extract", "news.csv", "-o", "triples.jsonl", cwd=folder).stdout == ""
    assert (folder / "triples.jsonl").read_text() == printed.stdout


def test_extract_ends_quietly_when_its_pipe_closes(folder):
    (folder / "many.txt").write_text("".join(f"Ada Lind bought a hotel. Item {n}.\n" for n in range(9000)))
    (folder / "tmp").mkdir()
    with subprocess.Popen(
        [*COMMAND, "extract", "many.txt", "--format", "lines", "--workers", "1"],
        cwd=folder,
        env=os.environ | {"TMPDIR": str(folder / "tmp")},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        assert process.stdout.readline().startswith(b"Ada Lind | buy | hotel")
        process.stdout.close()
        assert process.stderr.read() == b""
    assert not list((folder / "tmp").iterdir())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("build gone.jsonl -o out", "no file or folder gone.jsonl"),
        ("build news.csv -o .", "something other than a build (news.csv)"),
        ("build news.csv -o out --lang fr", "--lang fr"),
        ("build news.csv -o out --workers 0", "--workers"),
        ("build news.csv -o out --wrokers 2", "no option --wrokers"),
        ("build news.csv -o out --runner Nothing", "--runner Nothing"),
        ("build news.csv -o out --parser nothing", "no spaCy model 'nothing'"),
        ("build news.csv -o out --preset best", "default, published"),
        ("build news.csv -o out --set max_edges=many", "max_edges"),
        ("build news.csv -o out --set edges=3", "no graph setting 'edges'"),
        ("extract other.csv -o news.csv", "news.csv exists"),
        ("extract ./news.csv -o news.csv --replace", "news.csv is an input"),
        ("extract news.csv -o triples.csv", "JSON Lines, not .csv"),
        ("extract news.csv -o triples.jsonl.gz", "JSON Lines, not .gz"),
        ("info -b .", "not a build"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(folder, arguments, message):
    result = postulate(*arguments.split(), cwd=folder)
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr and result.stderr.count("\n") == 1
    assert [(path.name, path.read_text()) for path in folder.iterdir()] == [("news.csv", NEWS)]
