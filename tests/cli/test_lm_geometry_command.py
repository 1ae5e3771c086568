"""`postulate lm geometry`."""

import json

import pytest
from typer.testing import CliRunner

from postulate.cli.main import app
from postulate.common import InputError


def run(*arguments):
    return CliRunner().invoke(app, ["lm", "geometry", *map(str, arguments)], catch_exceptions=False).stdout


def test_it_learns_saves_and_scores(tmp_path):
    rules, saved = tmp_path / "animals.rules", tmp_path / "saved"
    rules.write_text("dog is a mammal\nmammal is an animal\n")
    record = json.loads(run("--rules", rules, "--predicates", 300, "--steps", 60, "-o", saved, "--json"))
    assert (record["predicates"], record["rule_pairs"]) == (303, 3)
    assert record["comparisons"][0]["average_precision"]["cosine"]["value"] == pytest.approx(0.5)

    pair = ("X is a dog", "X is an animal")
    forward, backward = json.loads(run("--load", saved, *pair, *pair[::-1], "--json"))
    assert forward["score"] == backward["reverse"] > forward["reverse"]
    assert f"{forward['score']:.2f}" in run("--load", saved, *pair)
    with pytest.raises(InputError, match="never replaced"):
        run("-o", saved)


def test_the_table_names_each_scorer():
    lines = run("--predicates", 300, "--steps", 1).splitlines()
    assert lines[2].split()[-4:] == ["containment", "lead", "cosine", "frequency"]
    assert lines[-1].startswith("Nothing was saved")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["X bought Y", "X owns Y"], "takes a saved geometry"),
        (["--load", "saved", "X bought Y"], "in pairs"),
        (["--load", "saved", "--hold-out", "dev", "X bought Y", "X owns Y"], "--hold-out is for learning"),
        (["--load", "missing", "X bought Y", "X owns Y"], "no usable geometry"),
        (["--hold-out", "half"], "Choose from"),
    ],
)
def test_mistakes_name_their_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        run(*arguments)
