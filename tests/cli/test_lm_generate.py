"""`postulate lm generate`, on an invented corpus."""

import json

import pytest
from typer.testing import CliRunner

from postulate.cli.main import app
from postulate.common import PostulateError

FAMOUS = "They are one of the most famous in the history of the sport"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    texts = [f"{FAMOUS}.", "The dog sat on the mat. The cat sat on the bed."]
    (tmp_path / "news.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts) + "{\n")
    command = ["lm", "generate", "news.jsonl", "--model", "distilbert/distilgpt2"]
    return lambda *options: CliRunner().invoke(app, [*command, *options], catch_exceptions=False)


def test_the_preset_prints_a_line_of_json_for_each_sentence(run):
    result = run("--preset", "mnread", "--order", "4", "--limit", "3", "--json")
    [line] = map(json.loads, result.stdout.splitlines())
    assert (line["text"], line["copied"], " ".join(line["lines"])) == (FAMOUS, True, FAMOUS)
    assert 5 < line["perplexity"] < 100
    assert "set aside" in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_counting_with_a_list_of_words(run, tmp_path, encoding):
    (tmp_path / "words.txt").write_text("The\r\ndog\r\ncat\r\nsat\r\non\r\nbed\r\n", encoding)
    options = "--words", "6", "--vocabulary", "words.txt", "--order", "2", "--count", "--json"
    assert json.loads(run(*options).stdout)["count"] == 2
    assert json.loads(run(*options, "--where", "does not contain dog").stdout)["count"] == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--preset", "snellen"], "Choose from: mnread"),
        (["--characters", "many"], "--characters is a number"),
        (["--words", "9-3"], "rising range"),
        (["--limit", "0"], "--limit is a number of sentences"),
        (["--order", "1"], "--order is from 2"),
        (["--vocabulary", "missing.txt"], "file of words"),
        (["--lines", "2"], "need a --line-width"),
        (["--line-width", "9000", "--font", "news.jsonl"], "cannot be read as a font"),
        (["--where", "after 2012"], "cannot be compiled"),
        (["--require", "two words"], "not one word"),
        (["--ban", "dog,cat"], "Repeat --require or --ban"),
        (["--preset", "mnread", "--ban", "sport"], "There is no sentence"),
    ],
)
def test_a_mistake_is_named(run, options, message):
    with pytest.raises(PostulateError, match=message):
        run(*options)
