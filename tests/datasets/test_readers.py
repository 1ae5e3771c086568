"""The catalogue and the readers, on invented files."""

import dataclasses
import re

import pytest

from postulate.common import DownloadError, InputError
from postulate.common.downloads import file_sha256
from postulate.datasets.catalogue import SPLITS, catalogue, find, with_directional
from postulate.datasets.readers import load


@pytest.mark.parametrize("name", ["levy-holt", "ant"])
def test_the_premise_is_read_from_each_sets_own_column(benchmark_copy, name):
    dataset = load(name, data=benchmark_copy)
    assert dataset.pairs[0].premise == ("Ada Lind", "bought", "Norcap")
    assert dataset.pairs[0].hypothesis.sentence == "Ada Lind owns Norcap."
    assert dataset.labels == [True, False, True, False, True, False]
    assert not dataset.as_published


def test_the_column_orders_of_the_published_formats(benchmark_copy):
    levy_holt = (benchmark_copy / "levy-holt/dev/dev_s.txt").read_text()
    assert levy_holt.startswith("Ada Lind,owns,Norcap\tAda Lind,bought,Norcap\tTrue\n")
    ant = (benchmark_copy / "ant/ant_dev.txt").read_text()
    assert ant.startswith("Ada Lind, bought, Norcap\tAda Lind, owns, Norcap\tdirectional_entailment\n")


def test_levy_holt_keeps_its_other_spellings_and_its_failed_parses(benchmark_copy):
    pairs = load("levy-holt", data=benchmark_copy).pairs
    assert [side.predicate for side in pairs[0].original] == ["bought", "owns"]
    assert pairs[4].parses == ("(fly.1,fly.to.2) ada::person norcap::organization", "")
    assert pairs[5].parses == pairs[4].parses[::-1]


@pytest.mark.parametrize(
    ("name", "predicates"),
    [
        ("levy-holt-directional", ["bought", "owns", "flew directly to", "visited"]),
        ("ant-directional", ["bought", "owns", "flew directly to", "visited"]),
        ("ant-base", ["bought", "voted for", "flew directly to"]),
    ],
)
def test_subsets(benchmark_copy, name, predicates):
    assert [pair.premise.predicate for pair in load(name, "test", data=benchmark_copy).pairs] == predicates


def test_a_copy_saved_on_windows_reads_the_same(benchmark_copy):
    expected = load("ant", data=benchmark_copy).pairs
    path = benchmark_copy / "ant/ant_dev.txt"
    path.write_text(path.read_text() + "\n", encoding="utf-8-sig", newline="\r\n")
    assert load("ant", data=benchmark_copy).pairs == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a, b, c\ta, d, c\tmaybe\n", "line 1: expected two statements and a label"),
        (b"\na, b, c\tantonym\n", "line 2: expected two statements and a label"),
        (b"Oslo, Norway, lies on, a fjord\ta, d, c\tantonym\n", "line 1: 'Oslo, Norway.* is not three parts"),
        (b"caf\xe9", "cannot be read"),
        (b"", "both true and false"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(benchmark_copy, content, message):
    (benchmark_copy / "ant/ant_dev.txt").write_bytes(content)
    with pytest.raises(InputError, match=rf"ant_dev\.txt.*{message}"):
        load("ant", data=benchmark_copy)


def test_files_that_are_out_of_step_are_refused(benchmark_copy):
    path = benchmark_copy / "levy-holt/dev/dev_rels.txt"
    path.write_text(path.read_text().partition("\n")[2])
    with pytest.raises(InputError, match=r"dev_rels\.txt does not match"):
        load("levy-holt", data=benchmark_copy)


def test_unknown_names_list_the_choices(tmp_path):
    with pytest.raises(InputError, match="levy-holt, levy-holt-directional, ant"):
        load("levy")
    with pytest.raises(InputError, match="dev, test"):
        load("ant", "train")
    with pytest.raises(InputError, match=r"folder that holds ant/ant_dev\.txt"):
        load("ant", data=tmp_path)


def test_every_set_is_pinned_to_a_commit_and_by_hash():
    for benchmark in catalogue().values():
        source = benchmark.source
        assert re.fullmatch(r"https://.*/[0-9a-f]{40}/.*/", source.url)
        assert all(re.fullmatch("[0-9a-f]{64}", digest) for digest in source.sha256.values())
        assert all(benchmark.stem.format(split=split) + ".txt" in source.sha256 for split in SPLITS)
    assert with_directional(["ant", "ant-base"]) == ["ant", "ant-directional", "ant-base"]


@pytest.fixture
def served_ant(server, benchmark_copy, empty_cache, monkeypatch):
    """The catalogue's ANT, moved to the test's own server."""
    paths = sorted((benchmark_copy / "ant").iterdir())
    server.files = {f"/{path.name}": path.read_bytes() for path in paths}
    hashes = {path.name: file_sha256(path) for path in paths}
    source = dataclasses.replace(find("ant").source, url=f"{server.url}/", sha256=hashes)
    monkeypatch.setitem(catalogue(), "ant", dataclasses.replace(find("ant"), source=source))
    return source


def test_a_set_is_downloaded_on_first_use_into_the_layout_of_a_local_copy(server, served_ant, empty_cache):
    dataset = load("ant")
    assert dataset.as_published
    assert load("ant", data=empty_cache / "benchmarks") == dataset
    assert [path.name for path in served_ant.download()] == ["ant_dev.txt", "ant_test.txt"]
    assert server.requests == ["/ant_dev.txt", "/ant_test.txt"]


def test_offline_the_error_offers_a_local_copy(server, served_ant):
    server.cut_after = 0
    with pytest.raises(DownloadError, match=r"POSTULATE_HOME.*postulate download ant.*--data DIR"):
        load("ant")
