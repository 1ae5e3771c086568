import io
import json
import shutil
import subprocess
import sys

import pytest

from postulate.common import BuildError
from postulate.eg import (
    UNTYPED,
    Graph,
    GraphSettings,
    Subgraph,
    count_triples,
    learn_graph,
    score_type_pair,
    storage,
    triple_table,
    write_graph,
)

SETTINGS = GraphSettings()
FILES = [
    "graph.json",
    "relations.json",
    "nodes.npy",
    "frequencies.npy",
    "edge_offsets.npy",
    "edge_targets.npy",
    "edge_scores.npy",
    "source_offsets.npy",
    "sources.npy",
    "usage.npy",
    "arguments.json",
    "pairs.npy",
    "sighting_offsets.npy",
    "sightings.npy",
]


@pytest.fixture
def folder(tmp_path, league):
    learn_graph(triple_table(league), tmp_path / "graph", SETTINGS)
    return tmp_path / "graph"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_graph_is_these_files(folder):
    assert sorted(contents(folder)) == sorted(FILES)


def test_a_graph_can_be_moved_and_read_only(folder, tmp_path):
    expected = Graph.open(folder).consequences("beat")
    moved = folder.rename(tmp_path / "élan vital")
    for path in moved.iterdir():
        path.chmod(0o444)
    before = contents(moved)
    assert Graph.open(moved).consequences("beat") == expected != []
    assert contents(moved) == before


def test_an_open_graph_outlives_its_folder(folder):
    graph = Graph.open(folder)
    shutil.rmtree(folder)
    assert graph.premises("play")


def test_querying_imports_neither_scipy_nor_pyarrow(folder):
    script = (
        "import sys; from postulate.eg import GraphSettings; assert 'numpy' not in sys.modules\n"
        "from postulate.eg import Graph; assert Graph.open(sys.argv[1]).premises('play')\n"
        "assert not {'scipy', 'pyarrow'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, folder], check=True)


@pytest.mark.parametrize("name", FILES)
def test_a_missing_file_is_named(folder, name):
    (folder / name).unlink()
    with pytest.raises(BuildError, match=f"{name} is missing"):
        Graph.open(folder)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("length", [0, -3])
def test_a_truncated_file_is_named(folder, name, length):
    (folder / name).write_bytes((folder / name).read_bytes()[:length])
    with pytest.raises(BuildError, match=f"{name} is (truncated|not valid JSON)"):
        Graph.open(folder)


@pytest.mark.parametrize("name", FILES)
def test_a_changed_bit_is_noticed(folder, name):
    content = bytearray((folder / name).read_bytes())
    content[-4] ^= 1
    (folder / name).write_bytes(content)
    with pytest.raises(BuildError, match=f"damaged: {name}"):
        Graph.open(folder)


def test_a_large_file_is_checked_when_it_is_first_used(folder, monkeypatch):
    monkeypatch.setattr(storage, "_CHECKED_ON_OPENING", 0)
    path = folder / "edge_scores.npy"
    path.write_bytes(path.read_bytes()[:-2] + b"\xff\xff")
    graph = Graph.open(folder)
    with pytest.raises(BuildError, match=r"edge_scores\.npy does not match its checksum"):
        graph.score("beat", "play")


def test_a_newer_format_is_refused(folder):
    (folder / "graph.json").write_text(json.dumps({"format": storage.FORMAT + 1}))
    with pytest.raises(BuildError, match=r"newer.*Upgrade"):
        Graph.open(folder)


@pytest.mark.parametrize("manifest", ["[]", "{}", '{"format": "one"}', '{"format": 1}'])
def test_some_other_json_is_not_a_manifest(folder, manifest):
    (folder / "graph.json").write_text(manifest)
    with pytest.raises(BuildError, match=r"damaged: graph\.json"):
        Graph.open(folder)


def test_a_path_that_is_no_folder(tmp_path):
    with pytest.raises(BuildError, match="no graph at"):
        Graph.open(tmp_path / "nowhere")


def test_nothing_is_overwritten(folder):
    before = contents(folder)
    with pytest.raises(BuildError, match="not empty"):
        write_graph([], folder, SETTINGS)
    assert contents(folder) == before


def test_subgraphs_pass_through_files_unchanged_and_in_any_order(folder, league, triple, tmp_path):
    lonely = triple("hum", "ada", "tune", ("god", "music"), subject_named=False)
    triples, restored = triple_table([*league, lonely]), []
    for name, counts in count_triples(triples, SETTINGS).items():
        file = io.BytesIO()
        score_type_pair(name, counts, SETTINGS).write(file)
        restored.append(Subgraph.read(io.BytesIO(file.getvalue())))
    learn_graph(triples, tmp_path / "direct", SETTINGS)
    write_graph(reversed(restored), tmp_path / "restored", SETTINGS)
    assert contents(tmp_path / "restored") == contents(tmp_path / "direct")


def test_a_truncated_subgraph_is_refused(league):
    file = io.BytesIO()
    score_type_pair(UNTYPED, count_triples(triple_table(league), SETTINGS)[UNTYPED], SETTINGS).write(file)
    with pytest.raises(BuildError, match="damaged"):
        Subgraph.read(io.BytesIO(file.getvalue()[:-20]))
