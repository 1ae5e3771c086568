"""Each global constraint, and the weighing by usage, against its formula with dictionaries and loops."""

import random
from collections import Counter
from dataclasses import replace
from itertools import product
from math import exp, log, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st

from postulate.eg import UNTYPED, GraphSettings, Subgraph, sparse
from postulate.eg.constraints import constrain

LOCAL = GraphSettings(transitivity=0.0, negation_power=0.0, present_power=0.0)
SIZE = 6
NODES = list(product(range(SIZE), (False, True)))
CLUBS = ("organization", "organization")
TYPINGS = [("a", "a"), ("a", "b"), ("b", "a")]

# Sixty-fourths are exact in single precision, so the two versions agree on what is tied.
EDGES = st.dictionaries(
    st.tuples(st.integers(0, SIZE - 1), st.sampled_from(NODES)).filter(lambda e: e[1] != (e[0], False)),
    st.integers(1, 64).map(lambda n: n / 64),
    min_size=15,
)
LINKS = st.fixed_dictionaries({"max_links": st.integers(1, 8), "min_link": st.sampled_from([0.0, 0.3])})


def constrained(edges, settings, frequencies=(1000,) * SIZE):
    keys = sorted(edges, key=lambda edge: edge[0])
    offsets = np.searchsorted([p for p, _ in keys], np.arange(SIZE + 1))
    targets = np.array([q for _, q in keys], np.int32)
    scores = np.array([edges[key] for key in keys], np.float32)
    arrays = (np.array(frequencies), offsets, targets[:, 0], targets[:, 1] == 1, scores)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sparse, "_ENTRIES_AT_ONCE", 40)
        graph = constrain(Subgraph(UNTYPED, list("abcdef"), np.zeros(SIZE, bool), *arrays), settings)
    return {
        (p, (int(graph.hypotheses[edge]), bool(graph.swapped[edge]))): float(graph.scores[edge])
        for p in range(SIZE)
        for edge in range(graph.offsets[p], graph.offsets[p + 1])
    }


def in_both_orders(edges):
    return Counter(
        {((p, turn), (q, s != turn)): w for (p, (q, s)), w in edges.items() for turn in (False, True)}
    )


def links_of(edges, settings):
    links = {}
    for premise in range(SIZE):
        own = sorted((-w, q) for (p, q), w in edges.items() if p == premise and w >= settings.min_link)
        links |= {(premise, q): -w for w, q in own[: settings.max_links]}
    return in_both_orders(links)


def for_each_pair(score, settings):
    scores = {(p, q): score((p, False), q) for p in range(SIZE) for q in NODES if q != (p, False)}
    return {edge: w for edge, w in scores.items() if w >= settings.min_score}


def with_paraphrases(edges, settings):
    w, links = in_both_orders(edges), links_of(edges, settings)

    def score(i, j):
        others = [k for k in NODES if k not in (i, j)]
        votes = [(sqrt(links[i, k] * links[k, i]), w[k, j]) for k in others]
        votes += [(sqrt(links[j, k] * links[k, j]), w[i, k]) for k in others]
        total = w[i, j] + settings.paraphrases * sum(weight * value for weight, value in votes)
        return total / (1 + settings.paraphrases * sum(weight for weight, _ in votes))

    return for_each_pair(score, settings)


def with_chains(edges, settings):
    w, links = in_both_orders(edges), links_of(edges, settings)

    def score(i, j):
        chain = max(min(links[i, k], w[k, j]) for k in NODES)
        return w[i, j] + settings.transitivity * max(chain - w[i, j], 0)

    return for_each_pair(score, settings)


@examples(max_examples=60, derandomize=True, deadline=None, database=None)
@given(EDGES, LINKS, st.sampled_from([0.3, 4.0]))
def test_paraphrase_resolution_equals_its_formula(edges, links, weight):
    settings = replace(LOCAL, paraphrases=weight, **links)
    assert constrained(edges, settings) == pytest.approx(with_paraphrases(edges, settings), rel=1e-4)


@examples(max_examples=60, derandomize=True, deadline=None, database=None)
@given(EDGES, LINKS, st.sampled_from([0.3, 1.0]))
def test_soft_transitivity_equals_its_formula(edges, links, share):
    settings = replace(LOCAL, transitivity=share, **links)
    assert constrained(edges, settings) == pytest.approx(with_chains(edges, settings), rel=1e-4)


def test_paraphrases_share_edges_at_either_end():
    alike = {(0, (1, True)): 1.0, (1, (0, True)): 1.0}
    edges = constrained(alike | {(1, (2, False)): 0.5, (3, (1, False)): 0.5}, replace(LOCAL, paraphrases=1.0))
    assert edges[0, (2, True)] == edges[1, (2, False)] == edges[3, (0, True)] == edges[3, (1, False)] == 0.25


def test_a_rare_premise_keeps_fewer_edges():
    edges = {(p, (q, False)): q / 8 for p in (0, 1) for q in range(2, SIZE)}
    settings = replace(LOCAL, transitivity=0.3, edges_per_triple=1, max_edges=3)
    kept = constrained(edges, settings, frequencies=(2, 9, 1, 1, 1, 1))
    assert sorted((p, q) for p, (q, _) in kept) == [(0, 4), (0, 5), (1, 3), (1, 4), (1, 5)]


@pytest.mark.parametrize("change", [{"paraphrases": 1.0}, {"transitivity": 0.6}, {"sharing": 50.0}])
def test_a_tiny_corpus_keeps_its_direction(learn, league, change):
    graph = learn(league, replace(LOCAL, **change))
    assert graph.score("beat", "play", CLUBS).score > graph.threshold
    assert graph.score("play", "beat", CLUBS).score < graph.threshold
    assert graph.score("beat", "beat", CLUBS, True).score < graph.threshold


@pytest.fixture(scope="module")
def news(triple):
    draw = random.Random(0)
    return [
        triple(
            relation,
            *draw.sample("fghijklm", 2),
            draw.choice(TYPINGS),
            negated=draw.random() < "pqrst".index(relation) / 8,
            asserted=draw.random() < 0.8,
            predicate_text=draw.choice(["owns", "bought", "bought" if relation in "pr" else "is in"]),
        )
        for relation in draw.choices("ppqqrst", k=400)
    ]


def stored_edges(graph):
    """The score of each (premise, typing, target)."""
    relations, typings, _ = graph.stored.all_nodes()
    edges = zip(*graph.stored.edges_from(np.arange(len(relations))), strict=True)
    return {(int(relations[n]), int(typings[n]), int(target)): float(score) for n, target, score in edges}


def test_sharing_across_types_equals_its_formula(learn, news, monkeypatch):
    graph = learn(news, LOCAL)
    local, expected = stored_edges(graph), {}
    for (premise, typing, target), score in local.items():
        counts = {graph.stored.typing(*t): graph.frequency(graph.relations[premise], t) for t in TYPINGS}
        mean = sum(n * local.get((premise, t, target), 0) for t, n in counts.items()) / sum(counts.values())
        shared = typing and (counts[typing] * score + 20 * mean) / (counts[typing] + 20)
        expected[premise, typing, target] = shared or score
    monkeypatch.setattr(sparse, "_ENTRIES_AT_ONCE", 50)
    assert stored_edges(learn(news, replace(LOCAL, sharing=20.0))) == pytest.approx(expected, rel=2e-3)
    assert expected != pytest.approx(local, rel=0.1)


def test_usage_equals_its_formula(learn, news):
    def ratio(relation, among, counts):
        share = sum(map(counts, among)) / len(among)
        own = [t for t in among if t.relation == relation]
        return log((sum(map(counts, own)) + 50 * share + 1) / ((len(own) + 50) * share + 1))

    graph, affirmed = learn(news), [t for t in news if not t.negated]
    for relation in "pqrst":
        negation = ratio(relation, news, lambda t: t.negated)
        present = ratio(relation, affirmed, lambda t: t.asserted and t.predicate_text != "bought")
        assert graph.usage(relation) == pytest.approx((negation, present), abs=1 / 64)
    assert graph.usage("p").negation < 0 < graph.usage("t").negation
    assert graph.usage("juggle") == (0, 0)


def test_edges_lean_towards_what_is_negated_and_told_in_the_present(learn, news):
    graph = learn(news, replace(LOCAL, negation_power=0.5, present_power=0.25))
    generality = [exp(np.dot(graph.usage(relation), (0.5, 0.25))) for relation in graph.relations]
    expected = {
        (premise, typing, target): min(score * 2 / (1 + generality[premise] / generality[target // 2]), 1)
        for (premise, typing, target), score in stored_edges(learn(news, LOCAL)).items()
    }
    assert stored_edges(graph) == pytest.approx(expected, rel=2e-3)


@pytest.mark.parametrize(
    ("text", "is_present"),
    [(text, True) for text in ("owns", "Lives in", "is part of", "are in", "has")]
    + [(text, False) for text in ("bought", "was in", "has bought", "is buying", "pass", "拥有", None)],
)
def test_what_counts_as_the_simple_present(learn, league, text, is_present):
    graph = learn([t._replace(predicate_text=text) if t.relation == "own" else t for t in league])
    assert (graph.usage("own").present > 0) == is_present
