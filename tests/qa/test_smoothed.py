"""`smoothed` from plain text, and the index in a build."""

import pytest

from postulate.common import DownloadError
from postulate.eg import Graph
from postulate.pipeline.build import build
from postulate.pipeline.importing import import_published
from postulate.pipeline.spacy_parser import DEFAULT_PARSER
from postulate.pipeline.stored import Build
from postulate.qa import Reasoner
from postulate.qa.inference import Judge
from postulate.qa.reader import Reader
from postulate.smoothing import SmoothingSettings, neighbours


@pytest.fixture(scope="module")
def starter():
    return Reasoner([Graph.starter()], method="smoothed")


@pytest.fixture(scope="module")
def sample(sample_build):
    return Reasoner([Build.open(sample_build).graph], method="smoothed")


@pytest.mark.parametrize(
    ("specific", "general"),
    [
        ("Ada devoured the cake", "Ada ate the cake"),
        ("Ada murdered Bo", "Ada killed Bo"),
        ("Ada did not kill Bo", "Ada did not murder Bo"),
        ("Ada was killed in Oslo", "Ada died in Oslo"),
    ],
)
def test_an_inference_runs_one_way(starter, specific, general):
    assert starter.entails(specific, general).entails
    assert not starter.entails(general, specific).entails


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        ("Ada devoured the cake", "The cake ate Ada"),
        ("Ada may devour the cake", "Ada ate the cake"),
        ("Ada is unaware of the plan", "Ada is aware of the plan"),
        ("Ada bought from Volvo", "Ada bought Volvo"),
        ("Ada is the parent of Bo", "Ada is the child of Bo"),
        ("Ada won the race", "Ada lost the race"),
    ],
)
def test_near_words_are_not_enough(starter, premise, hypothesis):
    assert not starter.entails(premise, hypothesis).entails


def test_a_path_names_the_stand_in_the_edge_and_an_example(sample):
    result = Reasoner(sample.graphs, smoothing=SmoothingSettings(wordnet=False)).entails(
        "Ada repurchased Volvo", "Ada owns Volvo", "smoothed"
    )
    assert result.path[1].startswith('"X repurchases Y" is near "X ')
    assert '"X owns Y"' in result.path[2]
    assert ", seen with " in sample.entails("X bought Y", "X owns Y", "graph").path[0]


def test_a_strong_edge_that_is_overruled_is_not_called_weak(tmp_path):
    (tmp_path / "person#person_sim.txt").write_text(
        "types: person#person, num preds: 1\n"
        "predicate: (kill.1,kill.2)#person_1#person_2\nnum neighbors: 1\n\n"
        "BInc sims\n(murder.1,murder.2)#person_1#person_2 0.9\n"
    )
    graph = import_published(tmp_path / "person#person_sim.txt", tmp_path / "build", index=False).graph
    result = Reasoner([graph]).entails("X killed Y", "X murdered Y", "smoothed")
    assert not result.entails
    assert result.path[0].startswith('"X kills Y" is linked to "X murders Y"')
    assert result.path[1].startswith("But in WordNet")


def test_an_unknown_predicate_has_consequences_and_premises(sample):
    assert "(repurchase.1,repurchase.2)" not in sample.graphs[0]
    assert "X owns Y" in [item.text for item in sample.consequences("X repurchased Y") if item.entails]
    assert "X buys Y" in [item.text for item in sample.premises("X possesses Y")]
    assert Reasoner(sample.graphs, method="graph").consequences("X repurchased Y") == []


def test_signals_name_the_relations_and_any_doubt(starter):
    texts = [("X murdered Y", "X killed Y"), ("X may buy Y", "X bought Y"), ("X bought Y", "X bought Z")]
    pairs = [pair[:2] for pair in Reader(DEFAULT_PARSER).read_pairs(texts)]
    judge = Judge("smoothed", starter.graphs, SmoothingSettings(trigger="always"))
    proven, doubted, unlinked = judge.signals(pairs)
    assert proven.lookup[:2] == ("(murder.1,murder.2)", "(kill.1,kill.2)")
    assert proven.score >= judge.threshold and not proven.doubted
    assert doubted.lookup.is_identity and doubted.doubted and doubted.score < judge.threshold
    assert (unlinked.lookup, unlinked.score) == (None, 0)


def test_a_build_lists_its_index(sample_build):
    manifest = Build.open(sample_build).manifest
    assert {f"{manifest['graph']}/{name}" for name in (neighbours.VECTORS, neighbours.DESCRIPTION)} <= {
        *manifest["files"]
    }
    assert manifest["models"]["encoder"] == SmoothingSettings().encoder


def test_a_build_is_not_lost_for_want_of_the_encoder(tmp_path, monkeypatch):
    def offline(*_, **__):
        raise DownloadError("The encoder could not be downloaded.")

    monkeypatch.setattr(neighbours, "write_index", offline)
    (tmp_path / "news.txt").write_text("Volvo bought Scania. Volvo owns Scania.")
    built = build([tmp_path / "news.txt"], tmp_path / "build")
    assert "could not be downloaded" in built.manifest["not_indexed"]
    assert Reasoner([built.graph]).entails("X purchased Y", "X bought Y", "smoothed").entails
