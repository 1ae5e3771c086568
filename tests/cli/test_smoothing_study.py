"""`postulate evaluate-smoothing`, on invented pairs."""

import json
import subprocess
import sys

import pytest

from postulate.datasets.sample import SAMPLE
from postulate.datasets.smoothing_curves import draw
from postulate.datasets.smoothing_study import DEFAULT, NEIGHBOURS, NONE, SETS, WORDNET, study_smoothing
from postulate.pipeline.build import build
from postulate.qa import Reasoner

ONE_WAY = [("bought", "owns"), ("repurchased", "owns"), ("may buy", "owns"), ("murdered", "killed")]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build([SAMPLE], tmp_path_factory.mktemp("study") / "build")


@pytest.fixture
def data(benchmark_copy):
    rows = [(*pair, "directional_entailment") for pair in ONE_WAY]
    rows += [(*pair[::-1], "directional_non-entailment") for pair in ONE_WAY]
    lines = (
        f"Ada, {premise}, Volvo\tAda, {hypothesis}, Volvo\t{label}\n" for premise, hypothesis, label in rows
    )
    (benchmark_copy / "ant" / "ant_dev.txt").write_text("".join(lines))
    return benchmark_copy


def test_only_paths_through_the_graph_count(built, data):
    studies = study_smoothing(Reasoner([built.graph]), data=data)
    ant = studies["ant-directional"]
    # Neither the near miss nor the link that lies wholly in WordNet is ever found.
    recalls = {variant: ant.figures(variant)["max_recall"] for variant in ant.outcomes}
    assert (recalls[NONE], recalls["premise hyponyms"], recalls["hypothesis hypernyms"]) == (0.25,) * 3
    assert (recalls[DEFAULT], recalls["premise hypernyms"], recalls["premise neighbours"]) == (0.5,) * 3
    assert ant.figures(DEFAULT)["recall_gain"] == 0.25
    ends = {line.get_label().split(" (")[0]: line.get_xdata()[-1] for line in draw(studies).axes[0].lines[1:]}
    assert ends == {variant: recalls[variant] for variant in (NONE, *NEIGHBOURS, DEFAULT)}


def test_the_command_prints_and_draws(built, data, tmp_path):
    def run(*options):
        command = ["evaluate-smoothing", "-b", built.path, "--graph", "none", "--data", data, *options]
        return subprocess.run(
            [sys.executable, "-m", "postulate.cli", *map(str, command)], capture_output=True, text=True
        )

    figures = json.loads(run("--json", "--figure", tmp_path / "curves.png").stdout)
    assert list(figures) == list(SETS)
    assert list(figures[SETS[0]]["variants"]) == [NONE, *NEIGHBOURS, *WORDNET, DEFAULT]
    assert (tmp_path / "curves.png").read_bytes().startswith(b"\x89PNG")
    table = run("--no-wordnet").stdout
    assert DEFAULT in table and "hypernyms" not in table
    refused = run("--smoothing", "best")
    assert refused.returncode == 1 and "default, published" in refused.stderr
