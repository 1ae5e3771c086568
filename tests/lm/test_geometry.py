"""Order embeddings, from the starter graph's commonest predicates and from invented rules."""

import json
import subprocess
import sys
from dataclasses import replace
from itertools import product

import networkx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from postulate.common import InputError, QueryError
from postulate.eg import Graph
from postulate.lm.geometry import Geometry, learn_geometry
from postulate.lm.geometry.edges import GROUPS, TRAINING, Entailments, Pairs, Split, _chained
from postulate.lm.geometry.measuring import contrasts
from postulate.lm.geometry.phrases import Phrase, vectors_of
from postulate.lm.geometry.training import fit
from postulate.pipeline.importing import import_published

RULES = """poodle is a dog
dog is a mammal
cat is a mammal
mammal is an animal
X is a bird implies X can fly
X bought Y implies Y belongs to X
disjoint: dog, cat
"""


@pytest.fixture(scope="module")
def learned(tmp_path_factory):
    rules = tmp_path_factory.mktemp("geometry") / "animals.rules"
    rules.write_text(RULES)
    return learn_geometry(rules=rules, predicates=1500, steps=250)


@pytest.fixture(scope="module")
def entailments():
    return Entailments.of(Graph.starter(), None, 400)


def test_regions_beat_the_cosine_on_what_was_held_out(learned):
    found = {(each.group, each.against): each.average_precision for each in learned.comparisons}
    for group in GROUPS[:2]:
        assert found[group, "reverses"]["cosine"].value == pytest.approx(0.5)
        assert found[group, "reverses"]["lead"].low > 0.7
        assert found[group, "random"]["containment"].low > 0.65
    assert found[GROUPS[0], "random"]["containment"].value > found[GROUPS[0], "random"]["cosine"].value


def test_rules_and_their_chains_hold_one_way(learned):
    assert (learned.rule_pairs, learned.rule_pairs_kept) == (10, 10)
    pairs = [
        ("X is a poodle", "X is an animal"),
        ("Rex is a dog.", "Rex is a mammal."),
        ("X is a bird", "X can fly"),
        ("X bought Y", "Y belongs to X"),
    ]
    for score, reverse in learned.geometry.score(pairs):
        assert score > 0.5 > reverse
    false = [("X is a dog", "X is a cat"), ("X is a dog", "Y is a mammal"), ("X bought Y", "X belongs to Y")]
    assert all(each.score < 0.5 for each in learned.geometry.score(false))


def test_wordings_of_one_pair_agree(learned):
    first, *others = learned.geometry.score(
        [
            ("X bought Y", "X owns Y"),
            ("Y buys X", "Y owns X"),
            ("Y was bought by X", "X owns Y"),
            ("Google bought YouTube", "YouTube is owned by Google"),
        ]
    )
    assert all(other == pytest.approx(first, abs=1e-5) for other in others)
    assert learned.geometry.score([("X bought Y", "X buys Y")]) == [(1, 1)]
    assert learned.geometry.score([]) == []


def test_overhangs_are_those_of_the_literal_formula(learned):
    geometry, names = learned.geometry, ["(buy.1,buy.2)", "(teleport.1,teleport.to.2)"]

    def corner(phrase):
        [vector], weights = vectors_of([phrase.name], geometry.encoder), geometry.weights
        hidden = [
            max(8 * vector @ weights["hidden"][:, at] + bias, 0) for at, bias in enumerate(weights["bias"])
        ]
        values = list(np.array(hidden) @ weights["output"])
        return values[64:] + values[:64] if phrase.swapped else values

    def literal(premise, hypothesis):
        return sum((h - p) ** 2 for p, h in zip(corner(premise), corner(hypothesis), strict=True) if h > p)

    pairs = list(product([Phrase(*each) for each in product(names, (False, True))], repeat=2))
    expected = [[literal(*pair), literal(*pair[::-1])] for pair in pairs]
    assert geometry.overhangs(pairs) == pytest.approx(np.array(expected), abs=1e-4)


def test_strengths_are_the_graphs_scores(entailments):
    graph, names = Graph.starter(), entailments.names
    asked = [(premise, target) for premise, target in product(range(30), range(200)) if target != 2 * premise]
    edges = graph.score_many((names[p], names[t // 2], None, bool(t % 2)) for p, t in asked)
    expected = np.array([edge.score for edge in edges]) / graph.threshold
    assert expected.max() > 1
    assert entailments.strength(Pairs(*np.array(asked).T)) == pytest.approx(expected)


@given(st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11)), max_size=10))
def test_chains_are_the_transitive_closure_in_both_orders(steps):
    both = networkx.DiGraph([*steps, *((start ^ 1, end ^ 1) for start, end in steps)])
    closure = networkx.transitive_closure(both).edges
    expected = {(start // 2, end) for start, end in closure if start % 2 == 0 and start != end}
    assert set(zip(*_chained(np.array(steps, int).reshape(-1, 2), 6).nonzero(), strict=True)) == expected


def test_a_pair_is_held_out_with_its_reverse_and_never_with_a_rule():
    texts = [f"text {number % 150}" for number in range(200)]
    pairs = Pairs(*np.indices((200, 400)).reshape(2, -1))
    by_rule = Pairs(np.arange(30), np.arange(1, 31) * 2)
    dev, test, none = (Split(texts, by_rule, part) for part in ("dev", "test", "none"))
    groups = dev.group(pairs)
    assert set(groups) == {TRAINING, 0, 1, 2}
    for same in (
        pairs.reversed,
        Pairs(pairs.premises, pairs.targets ^ 1),
        Pairs(pairs.premises % 150, pairs.targets),
    ):
        assert (dev.group(same) == groups).all()
    assert not ((groups == test.group(pairs)) & np.isin(groups, (0, 2))).any()
    assert set(dev.group(by_rule)) == set(none.group(pairs)) == {TRAINING}


def test_what_is_held_out_has_no_effect_on_the_weights(entailments):
    split = Split(entailments.names, entailments.by_rule, "dev")
    vectors = np.random.default_rng(0).normal(size=(len(entailments.names), 16)).astype(np.float32) / 4
    stored, _ = entailments.stored()
    other = replace(entailments, strengths=entailments.strengths.copy())
    other.strengths.data[split.group(stored) != TRAINING] *= 9
    numbers = np.arange(len(vectors))
    is_unseen = split.group(Pairs(numbers, numbers * 2)) == 2
    first = fit(entailments, split, vectors, 5, 0, None)
    second = fit(other, split, np.where(is_unseen[:, None], -vectors, vectors), 5, 0, None)
    assert is_unseen.any()
    assert all((first[name] == second[name]).all() for name in first)


def test_edges_are_compared_with_non_edges_of_their_own_group(entailments):
    split = Split(entailments.names, entailments.by_rule, "dev")
    found = list(contrasts(entailments, split))
    assert all(len(others.premises) for *_, others in found[:6])
    for group, _, edges, others in found:
        assert {*split.group(edges), *split.group(others)} <= {GROUPS.index(group)}
        assert (entailments.strength(edges) >= 1).all() and (entailments.strength(others) < 1).all()


def test_a_saved_geometry_scores_the_same_without_torch(learned, tmp_path):
    learned.geometry.save(tmp_path / "new" / "geometry")
    script = (
        "import sys; from postulate.lm.geometry import Geometry;"
        "from postulate.lm.geometry.phrases import Phrase;"
        "pair = Phrase('(buy.1,buy.2)'), Phrase('(own.1,own.2)');"
        "print(Geometry.open(sys.argv[1]).overhangs([pair]).tolist()); assert 'torch' not in sys.modules"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, tmp_path / "new" / "geometry"])
    [expected] = learned.geometry.score([("X bought Y", "X owns Y")])
    assert np.exp(-np.array(json.loads(printed)[0])) == pytest.approx(expected, abs=1e-5)
    with pytest.raises(InputError, match="never replaced"):
        learned.geometry.save(tmp_path / "new")
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["geometry"]


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("geometry.json", b'{"format": 2}'),
        ("geometry.json", b"[]"),
        ("weights.npz", b"PK\x03\x04"),
        ("weights.npz", b""),
    ],
)
def test_a_damaged_folder_is_refused(learned, tmp_path, file, content):
    learned.geometry.save(tmp_path)
    (tmp_path / file).write_bytes(content)
    with pytest.raises(InputError, match="no usable geometry"):
        Geometry.open(tmp_path)


@pytest.mark.parametrize(
    ("pair", "cause"),
    [
        (("X did not buy Y", "X owns Y"), "no region"),
        (("Google may buy YouTube", "Google owns YouTube"), "no region"),
        (("Google bought YouTube", "Ada owns Norcap"), "in common"),
        (("buy", "own"), "No relation"),
        (("X bought Y" * 300, "X owns Y"), "at most"),
        ("XY", "A pair is"),
    ],
)
def test_what_has_no_region_is_refused(learned, pair, cause):
    with pytest.raises(QueryError, match=cause):
        learned.geometry.score([pair])


def test_without_such_rules_a_predicate_of_one_thing_is_refused(learned):
    with pytest.raises(QueryError, match="not about the same two things"):
        replace(learned.geometry, one_place=False).score([("Google bought YouTube", "Google owns Norcap")])


def test_an_imported_graph_gives_each_pair_its_best_typed_edge(tmp_path):
    for types, score in (("person#location", 0.2), ("person#organization", 0.4)):
        (tmp_path / f"{types}_sim.txt").write_text(
            f"types: {types}, num preds: 2\npredicate: (buy.1,buy.2)#{types}\nnum neighbors: 1\n\n"
            f"BInc sims\n(own.1,own.2)#{types} {score}\n\n"
        )
    build = import_published(sorted(tmp_path.iterdir()), tmp_path / "theirs", index=False, workers=1)
    found = Entailments.of(build.graph, None, 10)
    pair = Pairs(*np.array([[found.names.index("(buy.1,buy.2)")], [2 * found.names.index("(own.1,own.2)")]]))
    assert found.strength(pair) == pytest.approx([0.4 / build.graph.threshold], rel=0.01)
    learned = learn_geometry(build.path, hold_out="none", steps=20)
    [(score, reverse)] = learned.geometry.score([("X bought Y", "X owns Y")])
    assert (learned.edges, learned.comparisons) == (1, [])
    assert score > reverse


def test_nothing_to_learn_from_is_refused():
    with pytest.raises(InputError, match="no edge to learn from"):
        learn_geometry(predicates=0)
