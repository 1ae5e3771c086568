import json
import random
from itertools import product

import pytest

from postulate.common import InputError
from postulate.eg import PRESETS, Edge, GraphSettings
from postulate.eg import graph as graph_module

from . import literal

CLUBS = ("organization", "organization")
VISIT = ("person", "location")
TYPINGS = [("a", "a"), ("a", "b"), ("b", "a"), ("c", "b")]


@pytest.fixture(scope="module")
def graph(learn, league):
    return learn(league)


@pytest.fixture(scope="module", params=range(6))
def random_case(request, learn, triple):
    draw = random.Random(request.param)
    triples = [
        triple(
            draw.choice("ppqqrrstuv"), draw.choice("fghijklm"), draw.choice("fghijklm"), draw.choice(TYPINGS)
        )
        for _ in range(40 + 30 * request.param)
    ]
    settings = GraphSettings(typed_weight=(0.2, 1.0, 0.0)[request.param % 3], transitivity=0.0)
    return triples, settings, learn(triples, settings)


@pytest.mark.parametrize("types", [CLUBS, None, ("god", "god")])
def test_a_tiny_corpus_teaches_direction(graph, types):
    assert graph.score("beat", "play", types).score > 4 * graph.threshold
    assert graph.score("play", "beat", types).score < graph.threshold / 4


def test_a_tiny_corpus_teaches_argument_order(graph):
    def entails(premise, hypothesis, swapped):
        return graph.score(premise, hypothesis, CLUBS, swapped).score >= graph.threshold

    assert entails("beat", "lose to", True) and entails("play", "play", True)
    assert not entails("beat", "lose to", False) and not entails("beat", "beat", True)
    assert graph.score("visit", "host", VISIT, True).score >= graph.threshold
    assert graph.score("visit", "host", VISIT, False) == Edge(0, "none")


def test_two_predicates_are_enough(learn, triple):
    owned = [triple("own", f"firm {number}", f"shop {number}") for number in range(12)]
    graph = learn(owned + [fact._replace(relation="buy") for fact in owned[:5]])
    assert graph.score("buy", "own").score > graph.threshold > graph.score("own", "buy").score


def test_a_predicate_that_dominates_the_corpus_is_still_entailed(learn, triple):
    games = [triple("play", f"home {number}", f"away {number}") for number in range(40)]
    wins = [game._replace(relation=verb) for game in games[:5] for verb in ("beat", "defeat", "thrash")]
    graph = learn(games + wins)
    assert graph.score("beat", "play").score > graph.threshold > graph.score("play", "beat").score


def test_back_off_says_which_graph_served(learn, league, triple):
    assert learn(league).score("beat", "play", CLUBS).via == "typed"
    assert learn(league).score("beat", "play", VISIT).via == "other types"
    # No typed graph holds both relations.
    retyped = [t._replace(subject_type="god") if t.relation == "visit" else t for t in league]
    assert learn(retyped).score("visit", "be in", VISIT).via == "untyped"


def test_unknown_relations(graph):
    assert "beat" in graph and "juggle" not in graph
    assert graph.score("juggle", "beat") == graph.score("beat", "juggle") == Edge(0, "none")
    assert graph.score("juggle", "toss") == graph.score("juggle", "juggle", None, True) == Edge(0, "none")
    assert graph.score("juggle", "juggle") == Edge(1, "same")
    assert graph.consequences("juggle") == graph.premises("juggle") == []


def test_frequencies_and_counts(graph):
    assert graph.frequency("visit") == graph.frequency("visit", VISIT) == 10
    assert graph.frequency("visit", VISIT[::-1]) == graph.frequency("juggle") == 0
    assert graph.frequency("visit", ("god", "park")) == 0
    assert graph.predicate_count == len(graph.relations) == 10


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("size", [0, 1])
def test_an_empty_graph(learn, league, preset, size):
    graph = learn(league[:size], PRESETS[preset])
    assert (graph.predicate_count, graph.edge_count, graph.relations) == (0, 0, [])
    assert graph.score("beat", "play", CLUBS) == Edge(0, "none")
    assert graph.score_many([]) == graph.consequences("play") == graph.premises("play") == []


def test_a_graph_with_nodes_and_no_edges(learn, league):
    graph = learn(league, GraphSettings(min_score=1.0))
    assert "beat" in graph and graph.edge_count == 0
    assert graph.score("beat", "play", CLUBS) == Edge(0, "none")
    assert graph.consequences("beat") == graph.premises("play") == []


def test_stored_scores_equal_the_literal_back_off(random_case, monkeypatch):
    triples, settings, graph = random_case
    monkeypatch.setattr(graph_module, "_BATCH", 100)
    expected = literal.graphs(triples, settings)
    nodes = {node for node in product(graph.relations, TYPINGS) if graph.frequency(*node)}
    queries = list(product("pqrstuvw", "pqrstuvw", [*TYPINGS, ("b", "c"), ("z", "a"), None], (False, True)))
    scores = [edge.score for edge in graph.score_many(iter(queries))]
    assert sum(0 < score < 1 for score in scores) > 20
    literally = [literal.score(expected, triples, nodes, settings, query) for query in queries]
    assert scores == pytest.approx(literally, rel=1e-3)


@pytest.mark.parametrize("types", [*TYPINGS, None])
def test_neighbours_are_the_scores_in_order(random_case, types):
    graph = random_case[2]
    for relation in graph.relations:
        others = [key for key in product(graph.relations, (False, True)) if key != (relation, False)]
        forward = [(relation, other, types, swapped) for other, swapped in others]
        backward = [(other, relation, types and types[:: -1 if s else 1], s) for other, s in others]
        for neighbours, queries in ((graph.consequences, forward), (graph.premises, backward)):
            scored = zip(others, graph.score_many(queries), strict=True)
            expected = sorted(((*key, e.score) for key, e in scored if e.score), key=lambda item: -item[2])
            assert neighbours(relation, types, None) == expected
            assert neighbours(relation, types, 2) == expected[:2]


def test_a_negative_limit_is_refused(graph):
    with pytest.raises(InputError, match="limit"):
        graph.consequences("beat", limit=-1)


@pytest.mark.parametrize("settings", PRESETS.values())
def test_settings_pass_through_json_and_are_stored(learn, league, settings):
    assert GraphSettings.from_json(json.loads(json.dumps(settings.to_json()))) == settings
    assert learn(league, settings).settings == settings


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("measure", "jaccard"),
        ("features", ["pairs"]),
        ("named_only", "no"),
        ("max_edges", 0),
        ("max_edges", 2.5),
        ("max_edges", True),
        ("shrinkage", float("inf")),
        ("typed_weight", float("nan")),
        ("threshold", 0),
        ("colour", "red"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(InputError, match=name):
        GraphSettings.from_json({name: value})
