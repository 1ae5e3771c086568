"""The index, with the real encoder and FAISS."""

import numpy as np
import pytest

from postulate.common import BuildError
from postulate.eg import Graph
from postulate.smoothing import SmoothingSettings, neighbours
from postulate.smoothing.embedding import Embedder, embedder_for, published_sentence
from postulate.smoothing.lookup import Lookup
from postulate.smoothing.neighbours import (
    DESCRIPTION,
    VECTORS,
    NeighbourIndex,
    index_of,
    indexed_relations,
    write_index,
)

ENCODER = SmoothingSettings().encoder
BUY, OWN, BEAT, PLAY = "(buy.1,buy.2)", "(own.1,own.2)", "(beat.1,beat.2)", "(play.1,play.against.2)"
PURCHASE = "(purchase.1,purchase.2)"
EDGES = [(BUY, OWN, 0.5), (BEAT, PLAY, 0.5), ("try__(buy.1,buy.2)", OWN, 0.1)]


@pytest.fixture(scope="module")
def embedder():
    return embedder_for(ENCODER, "phrase")


@pytest.fixture(scope="module")
def starter():
    return Graph.starter()


@pytest.fixture(scope="module")
def predicates(starter):
    return indexed_relations(starter, 6300)


def test_exact_search_is_the_literal_one(embedder, predicates):
    indexed, queries = predicates[:400], predicates[380:440]
    index = NeighbourIndex.of(indexed, embedder)
    assert index.is_exact
    for query, found in zip(queries, index.nearest(queries, 5), strict=True):
        vectors, [own] = embedder.embed(indexed), embedder.embed([query])
        cosines = vectors @ own / np.linalg.norm(vectors, axis=1) / np.linalg.norm(own)
        assert [near for _, near in found] == pytest.approx(sorted(cosines)[:-6:-1], abs=0.01)
        assert found[0][0] == indexed[((vectors - own) ** 2).sum(1).argmin()]
        assert index.nearest([query], 5) == [found]


def test_a_large_index_finds_most_of_the_exact_neighbours(embedder, predicates):
    indexed, queries = predicates[:6100], predicates[6100:]
    approximate = NeighbourIndex.of(indexed, embedder)
    exact = NeighbourIndex.of(indexed, embedder, most_exact=len(indexed))
    assert (approximate.is_exact, exact.is_exact) == (False, True)
    for count in (8, 256):
        rows = zip(approximate.nearest(queries, count), exact.nearest(queries, count), strict=True)
        assert np.mean([len({*found} & {*right}) / count for found, right in rows]) >= 0.95


def test_linked_neighbours_are_those_for_which_the_graph_gives_a_score(embedder, starter, predicates):
    index = NeighbourIndex.of(predicates[:1000], embedder)
    pairs = zip(predicates[2000:2040], predicates[100:140], strict=True)
    lookups = [Lookup(*pair, None, number % 4 == 0) for number, pair in enumerate(pairs)]
    reaches = [10 + number for number in range(len(lookups))]
    nearest = index.nearest([lookup.premise for lookup in lookups], 60)
    expected = [
        [pair for pair in row[:reach] if starter.score(pair[0], *lookup[1:]).via not in ("none", "same")]
        for lookup, reach, row in zip(lookups, reaches, nearest, strict=True)
    ]
    assert any(expected)
    assert index.linked(starter, lookups, reaches, 60) == expected


def test_only_the_commonest_plain_premises_are_indexed(graph_of):
    graph = graph_of(EDGES, {BUY: 30})
    assert indexed_relations(graph, 10) == [BUY, BEAT]
    assert indexed_relations(graph, 1) == [BUY]


def test_a_stored_index_needs_no_encoder_for_its_own_predicates(graph_of, monkeypatch):
    graph, other = graph_of(EDGES), graph_of(EDGES[:2], threshold=0.2)
    assert write_index(graph, graph.folder) == 2
    monkeypatch.setattr(Embedder, "_encode", lambda *_: pytest.fail("embedded again"))
    assert index_of(graph, Embedder(ENCODER, "phrase")).nearest([BUY], 1) == [[(BUY, 1.0)]]
    monkeypatch.setattr(neighbours, "embedder_for", Embedder)
    write_index(other, other.folder, earlier=graph.folder)
    for name in (VECTORS, DESCRIPTION):
        assert (other.folder / name).read_bytes() == (graph.folder / name).read_bytes()


@pytest.mark.parametrize("name", [VECTORS, DESCRIPTION])
@pytest.mark.parametrize("damage", [None, lambda b: b[:-9], lambda b: b[:40] + bytes([b[40] ^ 1]) + b[41:]])
def test_a_damaged_index_is_refused(graph_of, embedder, name, damage):
    graph = graph_of(EDGES)
    write_index(graph, graph.folder)
    path = graph.folder / name
    path.write_bytes(damage(path.read_bytes())) if damage else path.unlink()
    with pytest.raises(BuildError, match=r"neighbour index .* is damaged"):
        index_of(graph, embedder)


def test_a_graph_without_an_index_gets_one_in_the_cache(graph_of, embedder, fresh_cache, monkeypatch):
    monkeypatch.setattr(neighbours, "_KEPT_IN_MEMORY", 1)
    graph = graph_of(EDGES)
    before = sorted(graph.folder.iterdir())
    assert index_of(graph, embedder).nearest([PURCHASE], 1)[0][0][0] == BUY
    assert sorted(graph.folder.iterdir()) == before
    assert len(list((fresh_cache / "neighbours").glob(f"*/{VECTORS}"))) == 1


@pytest.mark.parametrize(
    ("relation", "types", "text", "words"),
    [
        ("(live.1,live.in.2)", ("person", "location"), "person live in location", ["live in"]),
        ("(use.2,use.in.2)", ("thing", "thing"), "use thing_1 in thing_2", ["use", "in"]),
        ("(be.1,be.in.2)", ("building", "location"), "building is in location", ["is in"]),
    ],
)
def test_the_published_sentences(relation, types, text, words):
    written, spans = published_sentence(relation, types)
    assert (written, [written[start:end] for start, end in spans]) == (text, words)


def test_published_vectors_are_the_mean_over_the_predicates_words():
    from postulate.smoothing.encoder import Encoder

    parts = Encoder(ENCODER).embed(["use thing_1 in thing_2"] * 2, [(0, 3), (12, 14)])
    [_, vector] = Embedder(ENCODER, "published").embed([BUY, "(use.2,use.in.2)"])
    assert vector == pytest.approx(parts.mean(0), abs=1e-5)
