"""`postulate evaluate` and `postulate demo`, through the real parser and a real build."""

import json
import re
import shlex
import subprocess
import sys

import pytest

from postulate.common import InputError
from postulate.datasets.curves import draw
from postulate.datasets.evaluation import evaluate
from postulate.datasets.metrics import METRICS
from postulate.datasets.readers import load
from postulate.qa import Reasoner


def postulate(*arguments):
    command = [sys.executable, "-m", "postulate.cli", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    return tmp_path_factory.mktemp("the demo") / "build"


@pytest.fixture(scope="module")
def demo(build):
    done = postulate("demo", "-o", build)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def news(demo, build):
    return Reasoner.open(build)


def test_the_demos_entailments_run_one_way(demo):
    assert re.findall(r"^  (yes|no) +\d\.\d\d .* -> ", demo, re.MULTILINE) == ["yes", "no"] * 4


def test_the_demo_answers_in_other_words_and_invents_nothing(demo):
    replies = dict(re.findall(r"^  (\S.*\?)\n((?:    .*\n)+)", demo, re.MULTILINE))
    assert [re.split(r" \(|:", reply.strip())[0] for reply in replies.values()] == [
        "Fenlow Rangers",
        "Kelvara Energy",
        "no",
        "unknown",
        "unknown",
    ]
    assert (
        "Fenlow Rangers thrashed Wexcombe Rovers on Saturday."
        in replies["Who played against Wexcombe Rovers?"]
    )


def test_what_the_demo_suggests_works(demo):
    suggestions = re.findall(r"^  postulate (?!build)(.*)", demo, re.MULTILINE)
    for suggestion, expected in zip(suggestions, ["Larkmoor United", "beat", "Harwick Rovers"], strict=True):
        assert expected in postulate(*shlex.split(suggestion)).stdout


@pytest.mark.parametrize("form", ["parts", "sentences", "gold-parses"])
def test_each_form_is_scored_from_premise_to_hypothesis(news, benchmark_copy, form):
    found = evaluate(news, ["levy-holt"], form=form, data=benchmark_copy)["levy-holt"]
    bought_owns, owns_bought, passive = found.methods["graph"].scores[:3]
    assert bought_owns > owns_bought
    assert passive == 1
    assert list(found.methods["exact"].scores) == [0, 0, 1, 0, 0, 0]
    assert found.methods["graph"].not_understood == (2 if form == "gold-parses" else 0)


def test_a_subset_gets_the_scores_of_its_own_rows(news, benchmark_copy):
    found = evaluate(news, ["ant", "ant-base"], methods=["graph"], data=benchmark_copy)
    pairs = [
        (list(pair.premise), list(pair.hypothesis)) for pair in load("ant-base", data=benchmark_copy).pairs
    ]
    assert list(found["ant-base"].methods) == ["graph"]
    assert list(found["ant-base"].methods["graph"].scores) == [
        each.score for each in news.score(pairs, "graph")
    ]


def test_for_the_test_split_the_hypothesis_only_baseline_learns_from_dev(news, benchmark_copy):
    rows = "A, got, B\tA, owns, B\tparaphrase\nA, saw, B\tA, bought, B\tantonym\n"
    (benchmark_copy / "ant/ant_dev.txt").write_text(rows)
    found = evaluate(news, ["ant"], split="test", data=benchmark_copy)["ant"]
    owns, bought = found.baselines["hypothesis-only"].scores[:2]
    assert owns > 0.5 > bought


def test_ant_has_no_gold_parses(news, benchmark_copy):
    with pytest.raises(InputError, match="No parses were published for ant"):
        evaluate(news, ["ant"], form="gold-parses", data=benchmark_copy)


def test_the_figure_outlines_the_areas_that_are_reported(news, benchmark_copy):
    found = evaluate(news, ["ant"], data=benchmark_copy)
    [panel] = draw(found).axes
    results = [*found["ant"].methods.values(), *found["ant"].baselines.values()]
    for line, result in zip(panel.get_legend_handles_labels()[0], results, strict=True):
        recall, precision = line.get_path().vertices.T
        outlined = sum((recall[1:] - recall[:-1]) * precision[1:])
        assert outlined == pytest.approx(result.curve.average_precision())


def test_json_and_a_figure(demo, build, benchmark_copy, tmp_path):
    figure = tmp_path / "curves.png"
    done = postulate(
        "evaluate", "levy-holt", "ant", "-b", build, "--data", benchmark_copy, "--json", "--figure", figure
    )
    found = json.loads(done.stdout)
    assert list(found) == ["levy-holt", "levy-holt-directional", "ant", "ant-directional"]
    ant = found["ant"]
    assert (ant["split"], ant["input"], ant["rows"], ant["true"]) == ("dev", "parts", 6, 3)
    assert ant["methods"]["exact"]["max_recall"] == pytest.approx(1 / 3)
    assert list(ant["methods"]["graph"]["intervals"]) == list(METRICS)
    assert ["calibration_error" in each for each in ant["methods"].values()] == [False, False, False, True]
    assert ant["ablations"]["verified, no graph"]["average_precision"] > 0.5
    assert ant["baselines"]["all-positive"]["roc_auc"] == 0.5
    assert "not the published one" in done.stderr
    assert figure.read_bytes().startswith(b"\x89PNG")


def test_the_table_names_every_metric_and_credits_the_set(benchmark_copy):
    done = postulate("evaluate", "ant", "--no-directional", "--split", "test", "--data", benchmark_copy)
    title, header, *lines = done.stdout.splitlines()
    assert title.startswith("ant, test: 6 pairs, 3 true")
    assert header.split() == ["exact", "graph", "smoothed", "verified"]
    assert lines[2 * len(METRICS)].split() == ["lemma", "word-count", "hypothesis-only", "all-positive"]
    summary = done.stdout.partition("Summary, test")[2]
    assert all(label in summary for label in ("verified, no WordNet", "verified, no graph", "verifier alone"))
    assert [line.split()[0] for line in lines[: 2 * len(METRICS) : 2]] == list(METRICS)
    assert "CC BY-SA 4.0" in lines[-1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--figure", "curves.docx"], ".png, .svg, .pdf"),
        (["--figure", "no-such-folder/curves.png"], "no folder no-such-folder"),
        (["--sentences", "--gold-parses"], "only one"),
        (["--method", "guess"], "exact, graph"),
        (["--method", "graph", "--graph", "none"], "-b DIR"),
        (["--split", "train"], "dev, test"),
    ],
)
def test_a_mistaken_option_is_explained(benchmark_copy, options, message):
    done = postulate("evaluate", "ant", "--data", benchmark_copy, *options)
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr
