"""`import` and `export` as a user runs them, and queries on what was imported. The graph is invented."""

import csv
import json
import subprocess
import sys

import pytest

from postulate.eg import Graph
from postulate.qa import Reasoner

GRAPH = """types: person#location, num preds: 2
predicate: (visit.1,visit.2)#person#location
num neighbors: 5

BInc sims
NEG__(visit.1,visit.2)#person#location 0.5
(host.1,host.2)#location#person 0.41
NEG__(avoid.1,avoid.2)#person#location 0.3
NEG__(host.1,host.2)#location#person 0.2
(leave.1,leave.2)#person#location 0.0

predicate: NEG__(enter.1,enter.2)#person#location
num neighbors: 1

BInc sims
NEG__(conquer.1,conquer.2)#person#location 0.6
"""


def postulate(*arguments, cwd):
    command = [sys.executable, "-m", "postulate.cli", *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=300)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exchange")
    (folder / "person#location_sim.txt").write_text(GRAPH)
    result = postulate("import", "person#location_sim.txt", "-o", "theirs", cwd=folder)
    assert result.stdout == "Imported into theirs: 8 predicates, 5 edges, from 'BInc sims'\n"
    assert "Edges left out, with a score of 0 or less: 1" in result.stderr
    return folder


def test_info_and_export(folder):
    summary = json.loads(postulate("info", "-b", "theirs", "--json", cwd=folder).stdout)
    assert [summary[name] for name in ("articles", "triples", "predicates", "edges")] == [0, 0, 8, 5]
    assert "threshold=0.1" in postulate("info", "-b", "theirs", cwd=folder).stdout
    result = postulate("export", "-b", "theirs", "-o", "again", "--format", "gsim", cwd=folder)
    assert "'global sims' has index 1" in result.stdout
    assert "(host.1,host.2)#location#person 0.41\n" in (folder / "again/location#person_gsim.txt").read_text()
    refused = postulate("export", "-b", "theirs", "-o", "theirs/edges.csv", cwd=folder)
    assert (refused.returncode, "is a build" in refused.stderr, "Traceback" in refused.stderr) == (
        1,
        True,
        False,
    )


def test_an_imported_graph_is_smoothed_through_its_own_index(folder):
    reasoner = Reasoner.open(folder / "theirs", graph="none")
    assert (reasoner.graphs[0].folder / "neighbours.faiss").is_file()
    pair = "Ada Lind toured Oslo", "Oslo hosted Ada Lind"
    assert reasoner.entails(*pair, "smoothed").score > reasoner.entails(*pair, "graph").score == 0


def test_plain_sentences_are_scored_whatever_their_types(folder):
    reasoner = Reasoner.open(folder / "theirs", graph="none", method="graph")
    for visitor in ("Ada Lind", "Google"):
        result = reasoner.entails(f"{visitor} visited Oslo", f"Oslo hosted {visitor}")
        assert (result.entails, result.score) == (True, pytest.approx(0.41))
    assert reasoner.entails("Oslo hosted Ada Lind", "Ada Lind visited Oslo").score == 0


def test_without_a_build_the_starter_graph_is_exported(tmp_path):
    written = json.loads(
        postulate("export", "-o", "e.csv", "--min-score", "0.2", "--json", cwd=tmp_path).stdout
    )
    with (tmp_path / "e.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert written["edges"] == len(rows) > 100
    queries = [(row["premise"], row["hypothesis"], None, row["swapped"] == "true") for row in rows]
    assert all(edge.score for edge in Graph.starter().score_many(queries))


@pytest.mark.parametrize("method", ["graph", "smoothed"])
@pytest.mark.parametrize(
    ("premise", "hypothesis", "entails"),
    [
        ("Ada Lind did not enter Oslo", "Ada Lind did not conquer Oslo", True),
        ("Ada Lind visited Oslo", "Ada Lind did not avoid Oslo", True),
        ("Oslo did not host Ada Lind", "Ada Lind did not visit Oslo", True),
        ("Ada Lind visited Oslo", "Ada Lind avoided Oslo", False),
        ("Ada Lind visited a large city", "Ada Lind did not avoid a city", False),
        ("Ada Lind visited Oslo", "Ada Lind did not visit Oslo", False),
        ("Ada Lind visited Oslo", "Oslo did not host Ada Lind", False),
    ],
)
def test_negated_nodes_serve_negated_statements(folder, method, premise, hypothesis, entails):
    assert (
        Reasoner.open(folder / "theirs", graph="none").entails(premise, hypothesis, method).entails == entails
    )


def test_negated_nodes_are_shown_in_english(folder):
    reasoner = Reasoner.open(folder / "theirs", graph="none", method="graph")
    assert [each.text for each in reasoner.consequences("X visited Y")] == ["Y hosts X", "X does not avoid Y"]
    assert [each.text for each in reasoner.consequences("X did not enter Y")] == ["X does not conquer Y"]
    assert [each.text for each in reasoner.premises("X did not avoid Y")] == ["X visits Y"]
