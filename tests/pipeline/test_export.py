"""Export, and both round trips. All the graphs here are invented."""

import csv
import functools
import itertools
import tempfile
from pathlib import Path

import networkx as nx
import numpy as np
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postulate.common import BuildError, InputError
from postulate.eg import UNTYPED, Graph, GraphSettings, Subgraph, sparse, write_graph
from postulate.pipeline import export_graph, exporting, importing

import_published = functools.partial(importing.import_published, index=False)

NORMAL = ["(a.1,a.2)", "(b.1,b.of.2)", "NEG__(a.1,a.2)", "try__(é.1,é.2)"]
# The last two would not survive being normalised.
RELATIONS = [*NORMAL, "(fill.1,fill.can.2)", "(z.2,z.1)"]
TYPES = ["living_thing", "x_1"]
PAIRS = ["#".join(pair) for pair in itertools.combinations_with_replacement(TYPES, 2)]


def subgraph(name, frequencies, edges):
    """`frequencies` is by (relation, flipped), and `edges` by (premise, hypothesis, swapped)."""
    nodes, order = list(frequencies), sorted(edges)
    return Subgraph(
        name,
        [relation for relation, _ in nodes],
        np.array([flipped for _, flipped in nodes], bool),
        np.array(list(frequencies.values()), np.int64),
        np.searchsorted([premise for premise, _, _ in order], np.arange(len(nodes) + 1)),
        np.array([hypothesis for _, hypothesis, _ in order], np.int32),
        np.array([swapped for _, _, swapped in order], bool),
        np.array([edges[edge] for edge in order], np.float32),
    )


@st.composite
def subgraphs(draw, name):
    mirrored = len(set(name.split("#"))) == 1
    nodes = st.tuples(st.sampled_from(RELATIONS), st.just(False) if mirrored else st.booleans())
    frequencies = draw(st.dictionaries(nodes, st.integers(1, 1000), min_size=1))
    flipped, number = [turned for _, turned in frequencies], st.integers(0, len(frequencies) - 1)
    edges = {}
    for p, h, swapped, score in draw(st.lists(st.tuples(number, number, st.booleans(), st.floats(1e-4, 1)))):
        swapped = swapped if mirrored else flipped[p] != flipped[h]
        if p != h or swapped:
            edges[p, h, swapped] = score
    return subgraph(name, frequencies, edges)


def every_score(graph):
    typings = [None, ("other", "other"), *itertools.product(TYPES, TYPES)]
    return graph.score_many(itertools.product(RELATIONS, RELATIONS, typings, [False, True]))


@settings(max_examples=40)
@given(
    st.sets(st.sampled_from([UNTYPED, *PAIRS])).flatmap(
        lambda names: st.tuples(*map(subgraphs, [UNTYPED, *sorted(names - {UNTYPED})]))
    ),
    st.sampled_from(["sim", "gsim"]),
    st.sampled_from([0.0, 0.2, 1.0]),
    st.sampled_from([5, 4_000_000]),
)
def test_our_graph_keeps_every_score_through_export_and_import(parts, kind, weight, at_once):
    with tempfile.TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as patch:
        patch.setattr(sparse, "_ENTRIES_AT_ONCE", at_once)
        folder = Path(scratch)
        write_graph(parts, folder / "ours", GraphSettings(typed_weight=weight, threshold=0.3))
        ours = Graph.open(folder / "ours")
        assert export_graph(ours, folder / "files", kind).edges == ours.edge_count
        back = import_published(folder / "files", folder / "back").graph
        assert every_score(back) == every_score(ours)
        assert (back.settings, back.predicate_count) == (ours.settings, ours.predicate_count)
        assert list(map(back.frequency, RELATIONS)) == list(map(ours.frequency, RELATIONS))


def read_by_position(folder, suffix, index):
    """The published evaluator's way: the files with a suffix, and a section by its place in a block."""
    edges = {}
    for path in (path for path in folder.iterdir() if suffix in path.name):
        header, *lines = path.read_text(encoding="utf-8").splitlines()
        assert int(header.split()[-1]) == sum(line.startswith("predicate: ") for line in lines)
        for line in filter(None, lines):
            if line.startswith("predicate: "):
                premise, section = line.removeprefix("predicate: "), -1
            elif line.endswith(("sim", "sims")):
                section, last = section + 1, float("inf")
            elif section == index:
                hypothesis, score = line.split(" ")
                if hypothesis != premise:
                    assert float(score) <= last
                    edges[premise, hypothesis] = last = float(score)
    return edges


@settings(max_examples=40)
@given(
    st.dictionaries(
        st.tuples(st.sampled_from(PAIRS), *[st.sampled_from(NORMAL), st.booleans()] * 2),
        st.builds("{}E{}".format, st.integers(1, 999_999), st.integers(-12, -5)),
        min_size=1,
    ),
    st.sampled_from(["sim", "gsim"]),
)
def test_a_published_graph_keeps_its_numbers_through_import_and_export(edges, kind):
    files = {}
    for (pair, premise, turned, hypothesis, swapped), score in edges.items():
        first, second = pair.split("#")
        mirrored = first == second
        names = [f"{first}_1", f"{first}_2"] if mirrored else [first, second]
        endings = ["#" + "#".join(names), "#" + "#".join(names[::-1])]
        for side in (False, True) if mirrored else [turned]:
            block = files.setdefault(pair, {}).setdefault(premise + endings[side], {})
            block[hypothesis + endings[side != swapped]] = score
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for pair, blocks in files.items():
            lines = [f"types: {pair}, num preds: {len(blocks)}"]
            for premise, block in blocks.items():
                lines += [f"predicate: {premise}", f"num neighbors: {len(block)}", "", "rand walk 0 sims"]
                lines += [f"{name} {block[name]}" for name in sorted(block, key=lambda n: -float(block[n]))]
            (folder / f"{pair}_sim.txt").write_text("\n".join(lines), encoding="utf-8")
        built = import_published(list(folder.iterdir()), folder / "build")
        written = export_graph(built, folder / "out", kind)
        assert written.section == ("rand walk 0 sims" if kind == "sim" else "global sims")
        found = read_by_position(folder / "out", f"_{kind}.txt", written.section_index)
        assert found == read_by_position(folder, "_sim.txt", 0)
        assert every_score(import_published(folder / "out", folder / "again").graph) == every_score(
            built.graph
        )


VISIT, HOST, HOSTILE = "(visit.1,visit.2)", "(host.1,host.2)", '=cmd__(<a>&"\x01.1,a.2)'


@pytest.fixture
def graph(tmp_path):
    parts = [
        subgraph(
            "location#person", {(VISIT, True): 5, (HOST, False): 3}, {(0, 1, True): 0.41, (1, 0, True): 0.1}
        ),
        subgraph("@a/../b#@a/../b", {(HOSTILE, False): 2, (f"NEG__{HOST}", False): 1}, {(0, 1, False): 0.5}),
        subgraph(UNTYPED, {(VISIT, False): 5, (HOST, False): 3}, {(0, 1, True): 0.3, (0, 1, False): 0.2}),
    ]
    write_graph(parts, tmp_path / "graph", GraphSettings(), wide=True)
    return Graph.open(tmp_path / "graph")


def test_csv_and_parquet_have_a_row_for_each_edge(graph, tmp_path):
    assert export_graph(graph, tmp_path / "e.csv")[:3] == ("csv", 3, 5)
    export_graph(graph, tmp_path / "e.parquet")
    with (tmp_path / "e.csv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    assert rows[0] == [VISIT, HOST, "", "", "true", "0.3", "X visits Y", "Y hosts X"]
    assert rows[2][:3] + rows[2][-1:] == [f"'{HOSTILE}", f"NEG__{HOST}", "'@a/../b", "X does not host Y"]
    assert rows[4][:6] == [VISIT, HOST, "person", "location", "true", "0.41"]
    table = pq.read_table(tmp_path / "e.parquet")
    assert table.column_names == header
    assert table["premise"][2].as_py() == HOSTILE
    assert table["score"].to_pylist() == pytest.approx([float(row[5]) for row in rows])


def test_networkx_reads_the_graphml(graph, tmp_path):
    export_graph(graph, tmp_path / "e.graphml")
    network = nx.read_graphml(tmp_path / "e.graphml")
    visit, host = f"{VISIT}#person#location", f"{HOST}#location#person"
    assert (len(network), network.number_of_edges(), network.number_of_edges(VISIT, HOST)) == (6, 5, 2)
    assert list(network[visit][host].values()) == [{"score": 0.41, "swapped": True}]
    assert network.nodes[visit] == {
        "relation": VISIT,
        "label": "X visits Y",
        "first_type": "person",
        "second_type": "location",
        "frequency": 5,
    }


def test_a_type_cannot_lead_a_file_out_of_its_folder(graph, tmp_path):
    export_graph(graph, tmp_path / "out")
    assert "@a%2F..%2Fb#@a%2F..%2Fb_sim.txt" in [path.name for path in (tmp_path / "out").iterdir()]
    assert import_published(tmp_path / "out", tmp_path / "back").graph.types == graph.types


@pytest.mark.parametrize("kind", ["sim", "gsim", "csv", "parquet", "graphml"])
@pytest.mark.parametrize(
    ("filters", "edges"),
    [
        ({"min_score": 0.41}, 2),
        ({"min_score": 0.9}, 0),
        ({"types": ["person#location"]}, 2),
        ({"types": ["person", "untyped"], "min_score": 0.15}, 3),
    ],
)
def test_filters(graph, tmp_path, kind, filters, edges):
    assert export_graph(graph, tmp_path / "out", kind, **filters).edges == edges
    if kind.endswith("sim"):
        back = import_published(tmp_path / "out", tmp_path / "back")
        assert (back.counts["edges"], back.manifest["imported"]["warnings"]) == (edges, {})


def test_without_its_untyped_graph_an_export_scores_by_types_alone(graph, tmp_path):
    export_graph(graph, tmp_path / "out")
    (tmp_path / "out" / "postulate-untyped.txt").unlink()
    back = import_published(tmp_path / "out", tmp_path / "back")
    assert back.graph.score(VISIT, HOST, ("person", "location"), True).score == pytest.approx(0.41)
    assert "untyped" in str(back.manifest["imported"]["warnings"])
    (tmp_path / "out" / "postulate.json").write_text("[]")
    with pytest.raises(InputError, match=r"postulate\.json is not as"):
        import_published(tmp_path / "out", tmp_path / "again")


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("mine.csv", {}, "--replace"),
        (".", {"replace": True, "file_format": "sim"}, "new or empty folder"),
        ("e.xlsx", {}, "--format"),
        ("e.csv.gz", {"file_format": "csv"}, "not compressed"),
        ("e.csv", {"file_format": "parquet"}, "named as csv"),
        ("e.csv", {"types": ["city"]}, "The types are: .*location, person"),
        ("e.csv", {"min_score": -1}, "--min-score"),
    ],
)
def test_a_mistake_is_refused_and_changes_nothing(graph, tmp_path, name, options, message):
    (tmp_path / "mine.csv").write_text("mine")
    with pytest.raises(InputError, match=message):
        export_graph(graph, tmp_path / name, **options)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["graph", "mine.csv"]
    assert (tmp_path / "mine.csv").read_text() == "mine"


def test_the_current_folder_is_not_replaced_under_the_user(graph, tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    with pytest.raises(InputError, match="current folder"):
        export_graph(graph, ".")
    assert export_graph(graph, "inside").edges == 5


def test_a_failed_export_leaves_what_was_there(graph, tmp_path, monkeypatch):
    def fill_the_disk(graph, pairs, path, min_score):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    target = tmp_path / "mine.csv"
    target.write_text("mine")
    with monkeypatch.context() as patch, pytest.raises(BuildError, match="No space left"):
        patch.setitem(exporting._WRITERS, "csv", fill_the_disk)
        export_graph(graph, target, replace=True)
    assert (len(list(tmp_path.iterdir())), target.read_text()) == (2, "mine")
    assert export_graph(graph, target, replace=True).edges == 5


@pytest.mark.parametrize("kind", ["sim", "gsim"])
def test_untyped_edges_alone_reach_the_published_evaluator_as_those_between_things(tmp_path, kind):
    nodes = {(VISIT, False): 5, (HOST, False): 3}
    parts = [subgraph(UNTYPED, nodes, {(0, 1, True): 0.5}), subgraph("thing#thing", nodes, {})]
    write_graph(parts, tmp_path / "graph", GraphSettings(typed_weight=0.0))
    written = export_graph(Graph.open(tmp_path / "graph"), tmp_path / "out", kind)
    assert read_by_position(tmp_path / "out", f"thing#thing_{kind}.txt", written.section_index) == {
        (f"{VISIT}#thing_1#thing_2", f"{HOST}#thing_2#thing_1"): 0.5,
        (f"{VISIT}#thing_2#thing_1", f"{HOST}#thing_1#thing_2"): 0.5,
    }
    back = import_published(tmp_path / "out", tmp_path / "back").graph
    assert back.score(VISIT, HOST, ("person", "location"), True) == (0.5, "untyped")
    assert (back.edge_count, back.frequency(VISIT, ("thing", "thing"))) == (1, 5)
    with pytest.raises(InputError, match="no edges for particular types"):
        export_graph(back, tmp_path / "e.csv", types="thing")
