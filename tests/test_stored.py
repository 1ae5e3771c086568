"""Builds that earlier code wrote are still read. tests/stored/README.md says how to add one."""

import json
import shutil
from pathlib import Path

import pytest

from postulate.common import BuildError
from postulate.eg.storage import FORMAT as GRAPH_FORMAT
from postulate.pipeline.build import build
from postulate.pipeline.manifest import FORMAT as BUILD_FORMAT
from postulate.pipeline.stored import Build
from postulate.qa import Reasoner

STORED = Path(__file__).parent / "stored"
NAMES = sorted(folder.name for folder in STORED.glob("build-*"))
WITHOUT_FACT_INDEX = "build-1-graph-1-en"

# A question and its answer, in the stored articles and in one that is added.
OLD = {
    "en": ("Who owns Velia Software?", "Norcap Holdings"),
    "zh": ("谁收购了蓝海公司？", "华星公司"),
}
NEW = {
    "en": ("Liv Sand founded Stormhaven Turbines.", "Who founded Stormhaven Turbines?", "Liv Sand"),
    "zh": ("张伟访问了广州。", "谁访问了广州？", "张伟"),
}


def reasoner(folder):
    return Reasoner.open(folder, graph="none", method="graph")


def answers(folder, question):
    return [answer.text for answer in reasoner(folder).ask(question).answers]


def paths(folder):
    return [folder, *folder.rglob("*")]


@pytest.fixture
def copy(name, tmp_path):
    return shutil.copytree(STORED / name, tmp_path / "moved")


@pytest.fixture
def read_only(copy):
    """Root may write anyway, so the times of change are compared too."""

    def times():
        return {path: path.stat().st_mtime_ns for path in paths(copy)}

    for path in paths(copy):
        path.chmod(0o555)
    before = times()
    yield copy
    for path in paths(copy):
        path.chmod(0o755)
    assert times() == before


@pytest.mark.parametrize("lang", OLD)
def test_the_format_that_is_written_today_has_a_stored_build(lang):
    assert f"build-{BUILD_FORMAT}-graph-{GRAPH_FORMAT}-{lang}" in NAMES, "See tests/stored/README.md."


@pytest.mark.parametrize("name", NAMES)
def test_it_opens_whole(name, read_only):
    stored = Build.open(read_only)
    stored.verify()
    graph = json.loads((stored.graph.folder / "graph.json").read_bytes())
    assert name == f"build-{stored.manifest['format']}-graph-{graph['format']}-{stored.lang}"
    assert [each["file"] for each in stored.manifest["inputs"]] == [f"invented-{stored.lang}.jsonl"]
    for table in ["articles", "triples", *(["sentences"] if name != WITHOUT_FACT_INDEX else [])]:
        assert len(getattr(stored, table)().to_table()) == stored.counts[table] > 0
    assert stored.graph.edge_count == stored.counts["edges"]


@pytest.mark.parametrize("name", [name for name in NAMES if name.endswith("-en")])
def test_its_graph_has_the_edges_that_it_learned(read_only):
    pairs = [("X sued Y", "X accused Y"), ("X accused Y", "X sued Y")]
    assert [result.entails for result in reasoner(read_only).score(pairs)] == [True, False]


@pytest.mark.parametrize("name", [name for name in NAMES if name != WITHOUT_FACT_INDEX])
def test_it_answers_a_question(read_only):
    question, answer = OLD[Build.open(read_only).lang]
    assert answers(read_only, question) == [answer]


def test_one_from_before_the_index_of_facts_says_what_to_do():
    with pytest.raises(BuildError, match="Build it again"):
        answers(STORED / WITHOUT_FACT_INDEX, OLD["en"][0])


@pytest.mark.parametrize("name", NAMES)
def test_articles_can_be_added_to_it(copy, tmp_path):
    stored = Build.open(copy)
    text, *new = NEW[stored.lang]
    (tmp_path / "more.jsonl").write_text(json.dumps({"text": text}))
    grown = build([tmp_path / "more.jsonl"], copy, add=True)
    assert grown.counts["articles"] == stored.counts["articles"] + 1
    for question, answer in (OLD[stored.lang], new):
        assert answers(copy, question) == [answer]
