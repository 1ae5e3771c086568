import random
from dataclasses import replace
from typing import get_args

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st
from scipy.sparse import csr_array

from postulate.common import InputError
from postulate.eg import (
    PRESETS,
    UNTYPED,
    GraphSettings,
    count_triples,
    score_type_pair,
    sparse,
    triple_table,
)
from postulate.eg.inclusion import Inclusion
from postulate.eg.settings import Features, Measure

from . import literal

UNCUT = replace(PRESETS["published"], min_predicates=1, min_features=1)
VISIT = ("location", "person")

ROWS = st.lists(
    st.tuples(
        st.sampled_from("pqrs"),
        st.sampled_from("wxyz"),
        st.sampled_from("wxyz"),
        st.sampled_from([("a", "a"), ("a", "b"), ("b", "a")]),
        st.sampled_from([{}] * 6 + [{"negated": True}, {"asserted": False}]),
        st.booleans(),
    ),
    min_size=12,
    max_size=70,
)
SETTINGS = st.builds(
    GraphSettings,
    measure=st.sampled_from(get_args(Measure)),
    features=st.sampled_from(get_args(Features)),
    named_only=st.booleans(),
    asserted_only=st.booleans(),
    min_predicates=st.integers(1, 3),
    min_features=st.integers(1, 3),
    pmi_shift=st.sampled_from([0.0, 0.3]),
    transitivity=st.just(0.0),
    edges_per_triple=st.just(1000),
    min_pmi=st.sampled_from([0.0, 0.1]),
    shrinkage=st.sampled_from([0.0, 0.5, 3.0]),
    discount_common=st.booleans(),
    discount_reverse=st.booleans(),
    discount_swapped=st.booleans(),
    min_score=st.sampled_from([0.0, 0.0731]),
)


def triples_of(rows, triple):
    return [triple(*row[:4], **row[4], subject_named=row[5], object_named=False) for row in rows]


def subgraphs(triples, settings, slices=1):
    parts = [count_triples(triple_table(triples[start::slices]), settings) for start in range(slices)]
    return {
        name: score_type_pair(name, pa.concat_tables(part[name] for part in parts if name in part), settings)
        for name in {name for part in parts for name in part}
    }


def edges_of(subgraph):
    edges = {}
    for number, (relation, turned) in enumerate(zip(subgraph.relations, subgraph.flipped, strict=True)):
        for edge in range(subgraph.offsets[number], subgraph.offsets[number + 1]):
            hypothesis = (
                subgraph.relations[subgraph.hypotheses[edge]],
                bool(turned != subgraph.swapped[edge]),
            )
            edges[(relation, bool(turned)), hypothesis] = float(subgraph.scores[edge])
    return edges


def from_counts(counts, triple, settings):
    """The typed graph's edges, where each relation has these counts of argument pairs."""
    triples = [
        triple(p, f"x{f}", f"y{f}", VISIT) for p in counts for f, n in counts[p].items() for _ in range(n)
    ]
    subgraph = subgraphs(triples, settings)["location#person"]
    return subgraph, {p[0] + q[0]: score for (p, q), score in edges_of(subgraph).items()}


@pytest.mark.parametrize(
    ("measure", "forward", "backward"),
    [
        ("binc", 0.8660, 0.4775),
        ("lin", 0.75, 0.75),
        # The first feature adds to p's side although q's PMI for it is negative.
        ("weeds_precision", 1.0, 0.3040),
        ("weeds_pmi", 0.4663, 0.4663),
        ("weeds_probability", 2 / 3, 2 / 3),
        ("cosine", 3 / 30**0.5, 3 / 30**0.5),
    ],
)
def test_the_worked_example(triple, measure, forward, backward):
    counts = {"p": {1: 2, 2: 1}, "q": {1: 1, 2: 1, 3: 2}, "r": {3: 1, 4: 2}}
    subgraph, edges = from_counts(counts, triple, replace(UNCUT, measure=measure))
    assert (edges["pq"], edges["qp"]) == pytest.approx((forward, backward), abs=5e-5)
    assert "pr" not in edges
    assert subgraph.frequencies.tolist() == [3, 4, 3]


def test_cutoffs_are_one_pass(triple):
    # Dropping r leaves feature 3 with p alone. A second pass would drop it, and make p and q equal.
    counts = {"p": {1: 1, 2: 1, 3: 1}, "q": {1: 1, 2: 1}, "r": {3: 1, 4: 1}}
    settings = replace(UNCUT, min_predicates=2, min_features=2, measure="cosine")
    subgraph, edges = from_counts(counts, triple, settings)
    assert subgraph.relations == ["p", "q"]
    assert edges["pq"] == pytest.approx(2 / 6**0.5)


def test_a_graph_with_one_node_is_dropped(triple):
    assert from_counts({"p": {1: 1, 2: 1}}, triple, UNCUT)[0].relations == []


@examples(max_examples=250, derandomize=True, deadline=None, database=None)
@given(ROWS, SETTINGS)
def test_scores_equal_the_literal_formulas(triple, rows, settings):
    triples = triples_of(rows, triple)
    expected, found = literal.graphs(triples, settings), subgraphs(triples, settings)
    assert found.keys() == expected.keys()
    for name, subgraph in found.items():
        edges = edges_of(subgraph)
        for edge in edges.keys() | expected[name].keys():
            assert edges.get(edge, 0) == pytest.approx(expected[name].get(edge, 0), abs=1e-6)
        assert all(0 < score <= 1 for score in edges.values())


@examples(max_examples=40, derandomize=True, deadline=None, database=None)
@given(ROWS, SETTINGS, st.integers(2, 5))
def test_order_slicing_and_blocks_change_nothing(triple, rows, settings, slices):
    triples, settings = (
        triples_of(rows, triple),
        replace(settings, max_edges=2, transitivity=0.3, paraphrases=1.0),
    )
    whole = subgraphs(triples, settings)
    random.Random(slices).shuffle(triples)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sparse, "_ENTRIES_AT_ONCE", 7)
        sliced = subgraphs(triples, settings, slices)
    assert whole.keys() == sliced.keys()
    for name in whole:
        np.testing.assert_equal(vars(whole[name]), vars(sliced[name]))


@examples(max_examples=40, derandomize=True, deadline=None, database=None)
@given(ROWS, SETTINGS, st.integers(1, 3))
def test_the_best_edges_are_kept_and_the_first_of_equals(triple, rows, settings, limit):
    triples = triples_of(rows, triple)
    few = subgraphs(triples, replace(settings, max_edges=limit))
    for name, subgraph in subgraphs(triples, settings).items():
        edges, expected = edges_of(subgraph), {}
        order = slice(None, None, -1 if literal.mirrored(name) else 1)
        for premise in {p for p, _ in edges}:
            ranked = sorted((-score, q[order]) for (p, q), score in edges.items() if p == premise)
            expected |= {(premise, q[order]): -score for score, q in ranked[:limit]}
        assert edges_of(few[name]) == expected


def test_a_very_common_argument_is_not_quadratic():
    def work(nodes, max_work):
        # Every node has feature 0, and one of its own. The last node is the most frequent.
        columns = np.stack([np.zeros(nodes, int), np.arange(1, nodes + 1)], axis=1).ravel()
        counts = csr_array((np.ones(2 * nodes, int), columns, np.arange(0, 2 * nodes + 1, 2)))
        counts.data[-2] = 5
        inclusion = Inclusion(counts, replace(UNCUT, measure="cosine", max_work=max_work))
        assert nodes - 1 in inclusion.view.holders
        return inclusion.work.sum()

    assert work(300, 100_000) == 300 * 300
    assert work(1000, 100_000) == 100_000
    assert (work(20_000, 100_000), work(40_000, 100_000)) == (50 * 20_000, 50 * 40_000)


def test_negated_triples_are_not_evidence(league):
    denials = [triple._replace(relation="lose to", negated=True) for triple in league]
    settings = GraphSettings()
    assert subgraphs(denials, settings).keys() == {UNTYPED}
    assert subgraphs(denials, settings)[UNTYPED].relations == []
    with_denials, without = (subgraphs(triples, settings)[UNTYPED] for triples in (league + denials, league))
    assert edges_of(with_denials) == edges_of(without) != {}


def test_unusable_triples_are_refused(triple):
    table = triple_table([triple("p", "x", "y")])
    with pytest.raises(InputError, match="no column 'relation'"):
        count_triples(table.drop_columns("relation"), UNCUT)
    with pytest.raises(InputError, match="have no 'object_key'"):
        count_triples(triple_table([triple("p", "x", None)]), UNCUT)
    with pytest.raises(InputError, match="'a#b' cannot be a type"):
        count_triples(triple_table([triple("p", "x", "y", ("a#b", "c"))]), UNCUT)
