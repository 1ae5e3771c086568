"""Routes through small invented graphs and the starter, with the real encoder, FAISS and WordNet."""

import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from postulate.common import InputError
from postulate.eg import Graph
from postulate.smoothing import SMOOTHING_PRESETS, SmoothingSettings
from postulate.smoothing.edges import reverse_of
from postulate.smoothing.lookup import Lookup
from postulate.smoothing.settings import THRESHOLD
from postulate.smoothing.smoother import Smoother


def verb(phrase):
    return f"({phrase.split()[0]}.1,{phrase.replace(' ', '.')}.2)"


def edges(*lines):
    return [(verb(premise), verb(hypothesis), *rest) for premise, hypothesis, *rest in lines]


def ask(graphs, premise, hypothesis, swapped=False, types=None, **settings):
    smoother = Smoother(graphs if isinstance(graphs, list) else [graphs], SmoothingSettings(**settings))
    return smoother.routes([Lookup(verb(premise), verb(hypothesis), types, swapped)])[0]


def test_a_hypernym_stands_in_for_the_premise_and_a_hyponym_for_the_hypothesis(graph_of):
    graph = graph_of(edges(("kill", "attack", 0.5), ("poison", "murder", 0.5)))
    assert ask(graph, "murder", "attack", neighbours=0).wordnet.steps == [
        '"X murders Y" is in WordNet a kind of "X kills Y"',
        '"X kills Y" entails "X attacks Y" (0.50 in the untyped graph)',
    ]
    assert ask(graph, "poison", "slay", neighbours=0).wordnet.hypothesis.relation == verb("murder")
    both = ask(graph_of(edges(("kill", "harm", 0.9))), "murder", "injure", neighbours=0).wordnet
    assert (both.premise.relation, both.hypothesis.relation) == (verb("kill"), verb("harm"))


def test_the_premise_is_never_narrowed_nor_the_hypothesis_widened(graph_of):
    assert ask(graph_of(edges(("murder", "hate", 0.9))), "kill", "hate", neighbours=0).score == 0
    assert ask(graph_of(edges(("bomb", "kill", 0.9))), "bomb", "murder", neighbours=0).score == 0
    assert ask(graph_of(edges(("sue", "buy", 0.9))), "sue", "purchase", wordnet=False).best is None


def test_wordnet_overrules_an_edge_that_runs_backwards(graph_of):
    graph = graph_of(edges(("kill", "murder", 0.9), ("assail", "defend", 0.9), ("win", "lose", 0.9)))
    assert ask(graph, "kill", "murder").narrower
    assert ask(graph, "assail", "defend").opposite
    for pair in (("kill", "murder"), ("assail", "defend"), ("win", "lose")):
        assert ask(graph, *pair).score < THRESHOLD <= ask(graph, *pair, wordnet=False).score


def test_a_neighbour_lends_its_edge_to_an_unknown_premise(graph_of):
    graph = graph_of(edges(("buy", "own", 0.5), ("beat", "play against", 0.5)))
    routes = ask(graph, "purchase", "own", wordnet=False)
    assert routes.score >= THRESHOLD
    assert routes.direct is routes.wordnet is None
    assert routes.neighbour.steps[0] == '"X purchases Y" is near "X buys Y"'
    assert ask(graph, "purchase", "own", swapped=True, wordnet=False).best is None


def test_the_nearest_in_a_small_graph_need_not_be_near(graph_of):
    graph = graph_of(edges(("buy", "own", 1.0), ("purchase", "own", 1.0), ("acquire", "own", 1.0)))
    assert all(ask(graph, premise, "own").score < THRESHOLD for premise in ("sue", "visit", "criticize"))


@pytest.mark.parametrize(
    ("known", "premise", "settings"),
    [
        ("win", "lose", {}),
        ("agree with", "disagree with", {"wordnet": False}),
        ("vote for", "vote against", {"wordnet": False}),
        ("sell to", "buy from", {"wordnet": False}),
    ],
)
def test_an_opposite_does_not_stand_in(graph_of, known, premise, settings):
    assert ask(graph_of(edges((known, "please", 0.9))), premise, "please", **settings).best is None


def test_a_converse_stands_in_with_its_arguments_exchanged(graph_of):
    graph = graph_of(edges(("belong to", "own", 0.5, True), ("own", "control", 0.5)))
    assert ask(graph, "belong to", "control", wordnet=False, reach=0).neighbour is None
    assert ask(graph, "belong to", "control", swapped=True, wordnet=False).neighbour.steps[:2] == [
        '"X belongs to Y" is near "Y owns X"',
        '"Y owns X" entails "Y controls X" (0.50 in the untyped graph)',
    ]


def test_nearness_alone_ranks_a_pair_but_proves_nothing(graph_of):
    graph = graph_of(edges(("buy", "own", 0.5)))
    near, far = (ask(graph, "purchase", other, wordnet=False) for other in ("buy", "visit"))
    assert near.best is None
    assert far.score < near.score < THRESHOLD


def test_only_a_rare_hypothesis_is_sought_beyond_the_nearest(graph_of):
    lines = edges(("buy", "own", 0.5), ("sell", "price", 0.5))
    rare, common = (graph_of(lines, {verb("price"): count}) for count in (30, 30_000))
    settings = {"wordnet": False, "neighbours": 1}
    assert ask(rare, "purchase", "price", **settings).neighbour.premise.relation == verb("sell")
    assert ask(rare, "purchase", "price", reach=0, **settings).neighbour is None
    assert ask(common, "purchase", "price", **settings).neighbour is None


@pytest.mark.parametrize(
    ("trigger", "expected"),
    [("always", [1, 1, 1, 1]), ("unproven", [0, 1, 1, 1]), ("edge", [0, 0, 1, 1]), ("node", [0, 0, 0, 1])],
)
def test_triggers(graph_of, trigger, expected):
    graph = graph_of(edges(("buy", "own", 0.5), ("purchase", "own", 0.01), ("acquire", "get", 0.5)))
    found = [
        ask(graph, p, "own", wordnet=False, trigger=trigger) for p in ("buy", "purchase", "acquire", "order")
    ]
    assert [routes.neighbour is not None for routes in found] == expected


def test_the_published_way_takes_the_best_edge_as_it_is_from_the_graph_for_the_types(graph_of):
    graph = graph_of(edges(("buy", "own", 0.5), ("visit", "own", 0.25)), name="company#person")
    settings = replace(SMOOTHING_PRESETS["published"], encoder=SmoothingSettings().encoder)
    [routes] = Smoother([graph], settings).routes(
        [Lookup(verb("tour"), verb("own"), ("company", "person"), False)]
    )
    assert (routes.neighbour.strength, routes.nearness) == (pytest.approx(5), None)


def test_a_tiny_graph_counts_only_where_a_large_one_cannot_judge(graph_of):
    large = graph_of(edges(("visit", "tour", 0.3)), {verb("visit"): 5000, verb("own"): 5000})
    lines = edges(("visit", "own", 0.8), ("visit", "zorble", 0.8))
    tiny, middling = (graph_of(lines, {verb("visit"): count}, threshold=0.2) for count in (3, 300))
    settings = {"wordnet": False, "neighbours": 0}
    assert ask([tiny, large], "visit", "own", **settings).score < THRESHOLD
    assert ask([middling, large], "visit", "own", **settings).score >= THRESHOLD
    assert ask([tiny, large], "visit", "zorble", **settings).direct.strength == pytest.approx(4, 0.01)
    assert ask([tiny, large], "visit", "tour", **settings).direct.strength == pytest.approx(3, 0.01)


def test_a_pair_that_the_graph_proves_loads_neither_encoder_nor_faiss(graph_of):
    code = f"""
import sys
from postulate.eg import Graph
from postulate.smoothing.smoother import Lookup, Smoother
graph = Graph.open({str(graph_of(edges(("buy", "own", 0.5))).folder)!r})
assert Smoother([graph]).routes([Lookup("(buy.1,buy.2)", "(own.1,own.2)", None, False)])[0].score > 0.5
assert not {{"faiss", "onnxruntime", "torch", "nltk"}} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    "wrong", [{"neighbours": -1}, {"neighbours": 2.0}, {"reach": 10**6}, {"trigger": "no"}, {"wordnet": 0}]
)
def test_a_wrong_setting_is_named(wrong):
    with pytest.raises(InputError, match=next(iter(wrong))):
        SmoothingSettings(**wrong)


STARTER = Graph.starter()
SMOOTHER = Smoother([STARTER], SmoothingSettings(trigger="always"))


@given(st.lists(st.sampled_from(STARTER.relations[:8000]), min_size=1, max_size=3), st.booleans())
def test_near_predicates_do_not_entail_each_other_for_being_near(premises, swapped):
    near = SMOOTHER.neighbourhood.around([Lookup(premise, premise, None, False) for premise in premises])
    lookups = [Lookup(own.premise, each.relation, None, swapped) for own in near for each in near[own][:3]]
    backward = SMOOTHER.routes([reverse_of(lookup) for lookup in lookups])
    for lookup, *ways in zip(lookups, SMOOTHER.routes(lookups), backward, strict=True):
        assert SMOOTHER.routes([lookup]) == ways[:1]
        assert all(0 <= way.score < 1 and (way.best or way.score < THRESHOLD) for way in ways)
        borrowed = [
            way.score >= THRESHOLD
            and not (way.direct and way.direct.strength >= 1)
            and not (way.wordnet and way.wordnet.edge is None)
            for way in ways
        ]
        assert not all(borrowed)
