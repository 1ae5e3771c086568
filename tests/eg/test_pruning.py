import random
import subprocess
import sys
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from postulate.common import BuildError, InputError
from postulate.eg import Graph, prune_graph, sparse
from postulate.eg.packing import pack, unpack

TYPINGS = [("a", "a"), ("a", "b"), ("b", "a")]
ROUNDING = 0.065


@examples(max_examples=100, derandomize=True, deadline=None, database=None)
@given(arrays.arrays(st.sampled_from(["u1", "u2", "u4", "i8", "f2"]), st.integers(0, 50)), st.booleans())
def test_packing_loses_nothing(values, rising):
    rising = rising and values.dtype.kind != "f"
    restored = unpack(pack(values, rising), rising)
    assert (restored.dtype, restored.tobytes()) == (values.dtype, values.tobytes())


@pytest.fixture(scope="module")
def whole(learn, triple):
    draw = random.Random(0)
    names = [f"name {number}" for number in range(25)]
    triples = [
        triple(f"r{rank * 7 % 60}", *draw.sample(names, 2), draw.choice(TYPINGS), negated=draw.random() < 0.1)
        for rank in range(60)
        for _ in range(3 + 200 // (rank + 1))
    ]
    return learn(triples)


def pruned(whole, folder, max_bytes):
    prune_graph(whole.folder, folder, max_bytes)
    assert sum(path.stat().st_size for path in folder.iterdir()) <= max_bytes
    return Graph.open(folder)


def edges_of(graph):
    return {(p, q, s): w for p in graph.relations for q, s, w in graph.consequences(p, limit=None)}


def candidates(whole):
    return {edge: w for edge, w in edges_of(whole).items() if min(map(whole.frequency, edge[:2])) >= 5}


def test_with_room_it_keeps_every_score_for_unknown_types(whole, tmp_path, monkeypatch):
    monkeypatch.setattr(sparse, "_ENTRIES_AT_ONCE", 500)
    graph = pruned(whole, tmp_path, 1_000_000)
    assert edges_of(graph) == pytest.approx(candidates(whole), rel=ROUNDING)
    assert graph.edge_count == len(candidates(whole)) > 1000
    assert graph.score("r0", "r7", ("a", "b")) == graph.score("r0", "r7")


def test_without_room_it_keeps_the_worthiest_edges(whole, tmp_path):
    kept = edges_of(pruned(whole, tmp_path, 10_000))
    worth = {
        (p, q, s): w * whole.frequency(p) ** 0.75 * whole.frequency(q) ** 0.5
        for (p, q, s), w in candidates(whole).items()
    }
    assert 50 < len(kept) < len(worth) * 0.8
    assert min(worth[edge] for edge in kept) >= max(worth[edge] for edge in worth.keys() - kept) * 0.9999


def test_premises_are_found_without_a_reverse_index(whole, tmp_path):
    graph = pruned(whole, tmp_path, 11_000)
    found = {(p, q, s): w for q in graph.relations for p, s, w in graph.premises(q, limit=None)}
    assert found == edges_of(graph) != {}


def test_relations_without_edges_keep_their_frequency_and_usage(whole, tmp_path):
    graph = pruned(whole, tmp_path, 10_000)
    others = [r for r in whole.relations if r not in graph and whole.frequency(r) >= 3]
    assert others and graph.relations == sorted(graph.relations, key=lambda r: (-whole.frequency(r), r))
    for relation in graph.relations + others:
        assert graph.frequency(relation) == whole.frequency(relation)
        assert graph.usage(relation) == whole.usage(relation)
    assert graph.score(others[0], "r0").score == 0 and graph.consequences(others[0]) == []
    assert graph.frequency("r0", ("b", "a")) == whole.frequency("r0", ("b", "a")) > 0


def test_the_strongest_edges_keep_their_best_example_and_none_is_made_up(whole, tmp_path):
    graph = pruned(whole, tmp_path, 1_000_000)
    for relation, swapped, _ in graph.consequences("r7", limit=10):
        query = ("r7", relation, swapped)
        assert graph.shared_arguments(*query) == whole.shared_arguments(*query)
    queries = list(product(graph.relations[:12], graph.relations, (False, True)))
    assert sum(bool(graph.shared_arguments(*query)) for query in queries) > 100
    for query in queries:
        assert set(graph.shared_arguments(*query, 99)) <= set(whole.shared_arguments(*query, 999))


def test_pruning_is_repeatable_and_its_files_are_checked(whole, tmp_path):
    one, other = (pruned(whole, tmp_path / name, 11_000).folder for name in ("one", "other"))
    assert (one / "graph.json").read_bytes() == (other / "graph.json").read_bytes()
    scores = one / "edge_scores.packed"
    scores.write_bytes(scores.read_bytes()[::-1])
    with pytest.raises(BuildError, match=r"edge_scores\.packed does not match"):
        Graph.open(one)


def test_what_cannot_be_pruned_is_refused(whole, learn, tmp_path):
    with pytest.raises(InputError, match="without any edge"):
        prune_graph(whole.folder, tmp_path, 1000)
    with pytest.raises(InputError, match="empty or imported"):
        prune_graph(learn([]).folder, tmp_path, 1_000_000)
    assert not any(tmp_path.iterdir())


def test_the_starter_is_small_and_holds_no_prose():
    graph = Graph.starter()
    assert sum(path.stat().st_size for path in graph.folder.iterdir()) <= 15_000_000
    assert graph.edge_count > 5_000_000 and np.all(graph.stored.frequencies > 0)
    assert max(len(argument.split(" ")) for argument in graph._arguments) <= 4


def test_the_starter_answers_with_numpy_alone():
    code = """
import sys
from postulate.eg import Graph
graph, pair = Graph.starter(), ("(purchase.1,purchase.2)", "(buy.1,buy.2)")
assert graph.score(*pair).score > graph.threshold and graph.shared_arguments(*pair)
assert not {"apache_beam", "numba", "pyarrow", "scipy", "spacy", "torch"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
