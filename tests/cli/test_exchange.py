"""`import` and `export` as a user runs them, and queries on what was imported. The graph is invented."""

import json
import subprocess
import sys

import pytest

from postulate.qa import Reasoner

GRAPH = """types: person#location, num preds: 2
predicate: (visit.1,visit.2)#person#location
num neighbors: 3

BInc sims
(host.1,host.2)#location#person 0.41
NEG__(avoid.1,avoid.2)#person#location 0.3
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
    assert result.stdout == "Imported into theirs: 6 predicates, 3 edges, from 'BInc sims'\n"
    assert "Edges left out, with a score of 0 or less: 1" in result.stderr
    return folder


def test_info_and_export(folder):
    summary = json.loads(postulate("info", "-b", "theirs", "--json", cwd=folder).stdout)
    assert [summary[name] for name in ("articles", "triples", "predicates", "edges")] == [0, 0, 6, 3]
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


def test_plain_sentences_are_scored_whatever_their_types(folder):
    reasoner = Reasoner.open(graph=folder / "theirs", method="graph")
    for visitor in ("Ada Lind", "Google"):
        result = reasoner.entails(f"{visitor} visited Oslo", f"Oslo hosted {visitor}")
        assert (result.entails, result.score) == (True, pytest.approx(0.41))
    assert reasoner.entails("Oslo hosted Ada Lind", "Ada Lind visited Oslo").score == 0
