"""`postulate evaluate lama qamr` on invented files, with real builds and the real reader."""

import json

import pytest
from typer.testing import CliRunner

from postulate.cli.main import app
from postulate.common import InputError
from postulate.datasets import question_peers
from postulate.qa import Reasoner


@pytest.fixture(autouse=True)
def small_bert(monkeypatch):
    monkeypatch.setattr(question_peers, "CLOZE_MODEL", "distilbert/distilbert-base-uncased")


@pytest.fixture
def evaluate(question_copy):
    def run(*arguments):
        command = ["evaluate", "--data", question_copy, *arguments]
        done = CliRunner().invoke(app, list(map(str, command)), catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return done.stdout

    return run


def test_methods_and_peers_are_scored_from_the_answers_that_are_written(evaluate, tmp_path):
    path = tmp_path / "answers.jsonl"
    found = json.loads(evaluate("google-re", "--method", "exact", "--json", "--answers", path))["google-re"]
    records = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    assert list(found["baselines"]) == ["reader", "reader-plain", "reader-threshold", "bert"]
    for name, figures in (found["methods"] | found["baselines"]).items():
        asked = [record for record in records if record["system"] == name and "right" in record]
        assert figures["recall"] == pytest.approx(sum(each["right"] for each in asked) / found["questions"])
        assert sum(group["questions"] for group in figures["groups"].values()) == len(asked)
        assert figures["right"] > 0 or name == "bert"
    exact, reader = found["methods"]["exact"], found["baselines"]["reader"]
    assert exact["gains"]["reader"]["value"] == pytest.approx(exact["f1"] - reader["f1"])
    assert found["false_answers"]["denied"]["exact"] == 0
    assert found["false_answers"]["reversed"]["questions"] > 0


def test_a_second_run_asks_nobody_and_draws_answers_without_their_gold(evaluate, tmp_path, monkeypatch):
    arguments = ["google-re", "--method", "exact"]
    table = evaluate(*arguments)
    assert "easier than their whole Wikipedia" in table and "CC BY-NC 4.0" in table
    monkeypatch.delattr(Reasoner, "ask")
    monkeypatch.delattr(question_peers, "_load")
    assert evaluate(*arguments, "--answers", tmp_path / "drawn.jsonl", "--draw", 1) == table
    drawn = json.loads((tmp_path / "drawn.jsonl").read_bytes())
    assert drawn["answer"] in drawn["evidence"][0] and "gold" not in drawn
    assert "2 of" in evaluate(*arguments, "--limit", 2)


def test_the_peers_alone_need_no_build(evaluate, fresh_cache):
    found = json.loads(evaluate("qamr", "--peers-alone", "--no-unanswerable", "--json"))["qamr"]
    assert found["methods"] == found["false_answers"] == {}
    assert found["baselines"]["reader"]["recall"] > 0.5 and "bert" not in found["baselines"]
    assert not (fresh_cache / "evaluation" / "builds").exists()


def test_questions_mix_with_pairs(evaluate, question_copy, benchmark_copy):
    (benchmark_copy / "lama").symlink_to(question_copy / "lama")
    arguments = ["--data", benchmark_copy, "--method", "exact", "--no-peers", "--no-directional", "--json"]
    found = json.loads(evaluate("ant", "google-re", *arguments))
    assert {name: list(each["methods"]) for name, each in found.items()} == {
        "ant": ["exact"],
        "google-re": ["exact"],
    }
    assert found["google-re"]["baselines"] == {}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lama", "-b", "my-build"], "their own evidence"),
        (["ant", "--limit", "5"], "are for lama, qamr and xquad"),
        (["lama", "--draw", "5"], "Add --answers"),
        (["lama", "--answers", "no/such/folder.jsonl"], "cannot be written"),
        (["lama", "--method", "best"], "no method 'best'"),
        (["lama", "--split", "train"], "no split called 'train'"),
        (["lama", "trex"], "no benchmark called 'trex'"),
    ],
)
def test_a_mistake_is_reported_before_any_work(arguments, message, evaluate, empty_cache):
    with pytest.raises(InputError, match=message):
        evaluate(*arguments)
    assert not empty_cache.exists()
