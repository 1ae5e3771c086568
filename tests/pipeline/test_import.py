"""Reading published graphs. All the files here are invented."""

import gzip
import io
import lzma
import tarfile
import zipfile

import pyarrow as pa
import pytest

from postulate.common import BuildError, DownloadError, InputError
from postulate.pipeline import Build, ImportOptions, import_published, sim_reader
from postulate.pipeline.build import build

VISIT, HOST, BE_IN = "(visit.1,visit.2)", "(host.1,host.2)", "(be.1,be.in.2)"
BEAT, LOSE = "(beat.1,beat.2)", "(lose.1,lose.to.2)"
TRAVEL, PEOPLE = ("person", "location"), ("person", "person")

LOCAL = f"""types: person#location, num preds: 2
predicate: {VISIT}#person#location
num neighbors: 3

cos sims
{BE_IN}#person#location 0.9

BInc sims
{HOST}#location#person 0.41
{BE_IN}#person#location 5.0E-5
(leave.1,leave.2)#person#location 0.0

predicate: {HOST}#location#person
num neighbors: 1

cos sims
{VISIT}#person#location 0.8

BInc sims
{VISIT}#person#location 0.27
"""
GLOBAL = f"""location#person  type propagation num preds: 1
predicate: {VISIT}#person#location
num max neighbors: 2

local sims
{VISIT}#person#location 1.0
{HOST}#location#person 0.41

global sims
{HOST}#location#person 1.07
{VISIT}#person#location 1.0
{BE_IN}#person#location 0.38
"""
LOCAL_NAME, GLOBAL_NAME = "person#location_sim.txt", "location#person_gsim.txt"


def sim(types, blocks):
    text = f"types: {types}, num preds: {len(blocks)}\n"
    for premise, lines in blocks.items():
        text += (
            f"predicate: {premise}\nnum neighbors: {len(lines)}\n\nBInc sims\n" + "\n".join(lines) + "\n\n"
        )
    return text


@pytest.fixture
def read(tmp_path):
    """Writes files into a folder, and imports it, or those of them that are `named`."""

    def read(files, named=(), **options):
        folder = tmp_path / f"in-{len(list(tmp_path.iterdir()))}"
        folder.mkdir()
        for name, content in files.items():
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        paths = [folder / name for name in named] or folder
        return import_published(paths, f"{folder}-out", ImportOptions(**options), index=False)

    return read


def score(built, *query):
    return round(built.graph.score(*query).score, 6)


def dropped(built):
    return built.manifest["imported"]["dropped_edges"]


def packed(kind, files):
    content = io.BytesIO()
    if kind == "zip":
        with zipfile.ZipFile(content, "w") as zipped:
            for name, text in files.items():
                zipped.writestr(f"graphs/{name}", text)
    else:
        with tarfile.open(fileobj=content, mode=f"w:{kind}") as archive:
            for name, text in files.items():
                member = tarfile.TarInfo(f"./graphs/{name}")
                member.size = len(text.encode())
                archive.addfile(member, io.BytesIO(text.encode()))
    return content.getvalue()


def test_a_block_is_the_premise_and_opposite_type_orders_swap_the_arguments(read):
    built = read({LOCAL_NAME: LOCAL})
    assert score(built, VISIT, HOST, TRAVEL, True) == 0.41
    assert score(built, VISIT, HOST, TRAVEL, False) == 0
    assert score(built, HOST, VISIT, TRAVEL[::-1], True) == 0.27
    assert score(built, VISIT, BE_IN, TRAVEL) == 0.00005
    assert [built.counts[name] for name in ("predicates", "edges", "triples")] == [4, 3, 0]
    assert dropped(built) == {"with a score of 0 or less": 1}
    assert built.graph.premises(BE_IN)[0].relation == VISIT
    assert built.graph.frequency(BE_IN) == 0
    built.verify()


@pytest.mark.parametrize("piece", [7, 100, 1 << 20])
@pytest.mark.parametrize(
    "spell",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "\n\n" + text.replace("\n", "  \n").strip(),
        lambda text: text.replace(" 0.", "\t0.").replace("(host.1", "(ho` st.1"),
    ],
)
def test_spelling_and_the_size_of_pieces_make_no_difference(read, monkeypatch, spell, piece):
    plain = read({LOCAL_NAME: LOCAL})
    monkeypatch.setattr(sim_reader, "_PIECE_BYTES", piece)
    assert read({LOCAL_NAME: spell(LOCAL)}).manifest["graph"] == plain.manifest["graph"]


def test_sections_are_chosen_by_name(read):
    assert score(read({LOCAL_NAME: LOCAL}, section="COS"), VISIT, BE_IN, TRAVEL) == 0.9
    assert score(read({GLOBAL_NAME: GLOBAL}, section="local sims"), VISIT, HOST, TRAVEL, True) == 0.41
    older = GLOBAL.replace("local", "iter 0").replace("global", "iter 1")
    assert score(read({GLOBAL_NAME: older}), VISIT, BE_IN, TRAVEL) == 0.38
    only = sim("a#b", {f"{VISIT}#a#b": [f"{HOST}#a#b 0.5"]}).replace("BInc", "contextualized")
    assert read({"a#b_sim.txt": only}).manifest["imported"]["sections"] == ["contextualized sims"]
    with pytest.raises(InputError, match=r"no section 'Lin'.*'cos sims', 'BInc sims'"):
        read({LOCAL_NAME: LOCAL}, section="Lin")
    with pytest.raises(InputError, match=r"several sections.*'cos sims', \"Weed's PMI sim\""):
        read({LOCAL_NAME: LOCAL.replace("BInc sims", "Weed's PMI sim")})


def test_a_global_graph_has_self_edges_and_scores_above_1(read):
    built = read({GLOBAL_NAME: GLOBAL})
    assert built.graph.consequences(VISIT, TRAVEL) == [(HOST, True, 1), (BE_IN, False, pytest.approx(0.38))]
    assert dropped(built) == {"from a predicate to itself": 1}


def test_equal_types_are_variables_and_mirror_images_are_one_edge(read):
    blocks = {
        f"{BEAT}#living_thing_2#living_thing_1": [
            f"{LOSE}#living_thing_1#living_thing_2 0.7",
            f"{HOST}#living_thing_2#living_thing_1 0.2",
        ],
        f"{BEAT}#living_thing_1#living_thing_2": [
            f"{LOSE}#living_thing_2#living_thing_1 0.6",
            f"{BEAT}#living_thing_2#living_thing_1 0.1",
        ],
    }
    built = read({"x_sim.txt": sim("living_thing#living_thing", blocks)})
    found = [(name, swapped, round(value, 6)) for name, swapped, value in built.graph.consequences(BEAT)]
    assert found == [(LOSE, True, 0.6), (HOST, False, 0.2), (BEAT, True, 0.1)]
    assert built.graph.types == ["living_thing"]
    assert dropped(built) == {"a mirror image with another score": 1}


def test_names_are_normalised_as_queries_are_and_keep_their_prefixes(read):
    lines = [
        f"NEG__{HOST}#b#a 0.9",
        f"come.After__{HOST}#a#b 0.8",
        "NEG__try__(See.2,see.1)#b#a 0.7",
        "(a.1,b.2,c.3)#a#b 0.65",
        "(go.1,go.will.to.2)#a#b 0.6",
        "(go.1,go.to.2)#a#b 0.5",
        "tend__(to.1,to.1)#a#b 0.4",
    ]
    built = read({"a#b_sim.txt": sim("a#b", {f"{VISIT}#a#b": lines, "(x.2,x.2)#a#b": [f"{HOST}#a#b 1"]})})
    assert [neighbour[:2] for neighbour in built.graph.consequences(VISIT)] == [
        (f"NEG__{HOST}", True),
        (f"come.After__{HOST}", False),
        ("NEG__try__(see.1,see.2)", False),
        ("(a.1,b.2,c.3)", False),
        ("(go.1,go.to.2)", False),
    ]
    assert score(built, VISIT, HOST, ("a", "b"), True) == 0
    assert dropped(built) == {"of a predicate with identical slots": 2, "listed again with a higher score": 1}


def test_back_off_is_the_plain_mean_over_the_graphs_that_have_both_predicates(read):
    files = {
        "a#b": {f"{VISIT}#a#b": [f"{HOST}#a#b 0.6"]},
        "a#c": {f"{VISIT}#a#c": [f"{BEAT}#a#c 0.1"], f"{HOST}#a#c": [f"{BEAT}#a#c 0.1"]},
        "a#d": {f"{VISIT}#a#d": [f"{HOST}#d#a 0.1"]},
        "a#a": {f"{VISIT}#a_1#a_2": [f"{HOST}#a_1#a_2 0.3"]},
    }
    built = read({f"{types}_sim.txt": sim(types, blocks) for types, blocks in files.items()})
    assert score(built, VISIT, HOST, ("a", "b")) == 0.6
    for types in (None, ("a", "c"), ("x", "y")):
        assert score(built, VISIT, HOST, types) == round((0.6 + 0 + 2 * 0.3) / 4, 6)


@pytest.mark.parametrize("piece", [50, 1 << 20])
def test_limits_keep_the_best_edges_in_any_order(read, monkeypatch, piece):
    monkeypatch.setattr(sim_reader, "_PIECE_BYTES", piece)
    lines = [f"(v{n}.1,v{n}.2)#a#b 0.{n}" for n in (3, 7, 1, 9, 5, 2)]
    files = {"a#b_sim.txt": sim("a#b", {f"{VISIT}#a#b": [f"{VISIT}#a#b 1.0", *lines]})}
    built = read(files, max_edges=2, min_score=0.2, threshold=0.8)
    assert [neighbour.relation[2] for neighbour in built.graph.consequences(VISIT)] == ["9", "7"]
    assert dropped(built) == {
        "from a predicate to itself": 1,
        "below --min-score": 1,
        "beyond --max-edges": 3,
    }
    assert built.graph.threshold == 0.8
    assert read(files, min_score=0.7).counts["edges"] == 2


@pytest.mark.parametrize("archive", [None, "all.tar.gz", "all.tgz", "all.tar", "all.tar.xz", "all.zip"])
def test_of_both_kinds_one_is_read_and_the_rest_is_reported(read, archive):
    files = {
        LOCAL_NAME: LOCAL,
        GLOBAL_NAME: GLOBAL,
        "a#b_gsim.txt": "",
        "a#b_rels.txt": "x",
        "._a_gsim.txt": "x",
    }
    named = [archive] if archive else []
    if archive:
        kind = {"tgz": "gz", "tar": ""}.get(suffix := archive.rpartition(".")[2], suffix)
        files = {archive: packed(kind, files)}
    built = read(files, named)
    assert score(built, VISIT, BE_IN, TRAVEL) == 0.38
    assert score(built, HOST, VISIT, None, True) == 0
    assert [entry["count"] for entry in built.manifest["ignored_files"].values()] == [1, 1, 1]
    assert score(read(files, named, section="cos"), VISIT, BE_IN, TRAVEL) == 0.9
    assert score(read(files, named, section="local"), VISIT, HOST, TRAVEL, True) == 0.41
    assert score(read(files, named, suffix="_sim.txt"), VISIT, BE_IN, TRAVEL) == 0.00005


@pytest.mark.parametrize(
    ("suffix", "compress"),
    [(".gz", gzip.compress), (".xz", lzma.compress), (".zst", lambda data: pa.compress(data, "zstd", True))],
)
def test_compressed_files_are_read_and_must_be_whole(read, suffix, compress):
    content = compress(LOCAL.encode())
    assert read({LOCAL_NAME + suffix: content}).counts["edges"] == 3
    with pytest.raises(InputError, match="is damaged"):
        read({LOCAL_NAME + suffix: content[:-6]})


def test_what_was_cut_short_is_refused_or_reported(read):
    with pytest.raises(InputError, match=r"all\.tgz is damaged"):
        read({"all.tgz": packed("gz", {LOCAL_NAME: LOCAL})[:-4]}, ["all.tgz"])
    built = read({LOCAL_NAME: LOCAL[: LOCAL.rindex("predicate:")]})
    assert "1 of 2" in str(built.manifest["imported"]["warnings"])


def test_other_names_are_read_when_they_are_named_or_have_the_suffix(read):
    files = {"person#location_v2.txt": LOCAL}
    with pytest.raises(InputError, match=r"No graph was found.*--suffix"):
        read(files)
    assert read(files, list(files) * 2).counts["edges"] == read(files, suffix="_v2.txt").counts["edges"] == 3
    with pytest.raises(InputError, match="both hold the graph of location#person"):
        read({LOCAL_NAME: LOCAL, "location#person_sim.txt": LOCAL})


@pytest.mark.parametrize(
    ("good", "bad", "line"),
    [
        (" 0.41", " 0,41", 9),
        (" 0.41", " NaN", 9),
        (" 0.41", " 1e99", 9),
        (" 0.41", "", 9),
        ("#location#person 0.41", "#location#thing 0.41", 9),
        (f"predicate: {HOST}", "predicate: host", 13),
        ("num neighbors: 1", "stray", 14),
    ],
)
def test_a_bad_line_is_named_or_skipped(read, tmp_path, good, bad, line):
    files = {LOCAL_NAME: LOCAL.replace(good, bad)}
    with pytest.raises(InputError, match=f"{LOCAL_NAME}, line {line}: .*--skip-bad-lines"):
        read(files)
    assert not list(tmp_path.glob("*-out"))
    built = read(files, skip_bad_lines=True)
    assert score(built, VISIT, BE_IN, TRAVEL) == 0.00005
    assert f"line {line}" in str(built.manifest["set_aside"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Some notes\n", "line 1: 'Some notes' is not the header"),
        (LOCAL.replace("host", "höst").encode("latin-1"), "line 9: this is not UTF-8"),
        ("x" * (2 << 20), "line 1: a line may have"),
        ("", "No graph was found"),
    ],
    ids=["header", "encoding", "long", "empty"],
)
def test_a_file_that_is_no_graph_is_refused(read, content, message):
    with pytest.raises(InputError, match=message):
        read({LOCAL_NAME: content})


@pytest.mark.parametrize("options", [{"max_edges": 0}, {"min_score": float("nan")}, {"threshold": 0}])
def test_options_are_checked(options):
    with pytest.raises(InputError, match="--"):
        ImportOptions(**options)


def test_a_graph_is_kept_when_the_encoder_cannot_be_fetched(tmp_path, monkeypatch):
    def offline(*_, **__):
        raise DownloadError("There is no connection.")

    monkeypatch.setattr("postulate.smoothing.neighbours.write_index", offline)
    (tmp_path / LOCAL_NAME).write_text(LOCAL)
    built = import_published(tmp_path / LOCAL_NAME, tmp_path / "out")
    assert built.counts["edges"] == 3
    assert "no connection" in built.manifest["not_indexed"]


def test_nothing_is_overwritten_unasked(tmp_path):
    source, out = tmp_path / LOCAL_NAME, tmp_path / "out"
    source.write_text(LOCAL)
    with pytest.raises(BuildError, match="something other than a build"):
        import_published(source, tmp_path, replace=True)
    import_published(source, out)
    with pytest.raises(BuildError, match="--replace"):
        import_published(source, out)
    (tmp_path / "facts.csv").write_text(f'subject,predicate,object\nAda,"{VISIT}",Oslo\n')
    with pytest.raises(BuildError, match="imported graph"):
        build(tmp_path / "facts.csv", out)
    source.write_text(LOCAL + "broken\n")
    with pytest.raises(InputError):
        import_published(source, out, replace=True)
    assert Build.open(out).counts["edges"] == 3
    source.write_text(GLOBAL)
    assert import_published(source, out, replace=True).counts["edges"] == 2
    with pytest.raises(BuildError, match="has no facts"):
        Build.open(out).triples()
