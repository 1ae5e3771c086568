import json
import subprocess
import sys

import pytest

from postulate.common import InputError, QueryError
from postulate.qa.pair_files import read_pairs


@pytest.fixture
def run(sample_build):
    def run(*arguments, stdin=None):
        command = [sys.executable, "-m", "postulate.cli", *arguments, "-b", sample_build]
        return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8")

    return run


def test_entails(run):
    result = json.loads(run("entails", "X bought Y", "X owns Y", "--json").stdout)
    assert set(result) == {"score", "entails", "method", "path"}
    assert (result["entails"], result["method"]) == (True, "verified")
    failed = run("entails", "hello", "X owns Y", "--method", "smoothed")
    assert failed.returncode == 1
    assert "No relation" in failed.stderr
    assert "Traceback" not in failed.stderr


def test_score_prints_a_line_for_each_record(run):
    lines = (
        '{"premise": "X bought Y", "hypothesis": ["Y", "is owned by", "X"]}\nnonsense\n\n{"premise": "a"}\n'
    )
    finished = run("score", "-", "--json", stdin=lines)
    results = [json.loads(line) for line in finished.stdout.splitlines()]
    assert finished.returncode == 0
    assert [(result["entails"], "error" in result) for result in results] == [
        (True, False),
        (False, True),
        (False, True),
    ]


def test_consequences_and_premises(run):
    listed = json.loads(run("consequences", "X bought Y", "--method", "graph", "--json").stdout)
    assert "X owns Y" in [item["text"] for item in listed]
    assert "X buys Y" in run("premises", "(own.1,own.2)", "--graph", "none").stdout


def test_ask_a_file(run, tmp_path):
    (tmp_path / "questions.txt").write_text("\ufeffWho owns Quillon Software?\r\nhello\r\n", encoding="utf-8")
    finished = run("ask", "--file", tmp_path / "questions.txt", "--json")
    answered, failed = map(json.loads, finished.stdout.splitlines())
    assert answered["answers"][0]["text"] == "Norvane Systems"
    assert set(answered["answers"][0]) == {"text", "score", "evidence", "path", "against", "when", "prose"}
    assert (finished.returncode, failed["verdict"], "error" in failed) == (0, "unknown", True)


def test_a_file_of_questions_may_be_a_list_or_a_column_of_a_spreadsheet(run, tmp_path):
    question = "Who owns Quillon Software?"
    lines = [f"1. {question}", f"- {question}", f"“{question}”", '"Who owns ""Quillon Software""?",']
    (tmp_path / "questions.txt").write_text("\n".join(lines), encoding="utf-8")
    finished = run("ask", "--file", tmp_path / "questions.txt")
    asked = [question] * 3 + ['Who owns "Quillon Software"?']
    assert finished.stdout.splitlines() == [f"answered\tNorvane Systems\t{each}" for each in asked]


@pytest.mark.parametrize(
    "text",
    [
        '{"Premise": "a, b", "hypothesis": "c", "label": 1}\n',
        '[\n {"premise": "a, b",\n  "hypothesis": "c"}\n]',
        'premise,hypothesis\n"a, b",c\n',
        "My pairs\n\nHypothesis;Premise;note\nc;a, b;x\n;;\n",
        "premise\thypothesis\r\na, b\tc\r\n",
    ],
)
def test_pair_files_as_people_save_them(text):
    assert list(read_pairs(text.splitlines(keepends=True), "pairs")) == [("a, b", "c")]


def test_columns_are_never_guessed():
    with pytest.raises(InputError, match="no fields named premise and hypothesis"):
        list(read_pairs(["a\tb\n"], "pairs"))
    [row] = read_pairs(["premise,hypothesis\n", "a,b,c\n"], "pairs")
    assert isinstance(row, QueryError)
