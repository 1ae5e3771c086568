"""Where `extract -o` refuses to write."""

from pathlib import Path

import pytest

from postulate.cli.build import extract
from postulate.common import InputError
from postulate.pipeline.manifest import MANIFEST, manifest_text


@pytest.mark.parametrize(
    ("output", "replace", "cause"),
    [
        ("build/triples.jsonl", False, "is a build"),
        (f"build/{MANIFEST}", True, "is a build"),
        ("news.jsonl", True, "is an input"),
        ("~/mine.jsonl", False, "exists"),
    ],
)
def test_triples_never_overwrite_a_build_or_an_input(tmp_path, monkeypatch, contents, output, replace, cause):
    (tmp_path / "build").mkdir()
    (tmp_path / "build" / MANIFEST).write_text(manifest_text({"files": {}}))
    for name in ("news.jsonl", "mine.jsonl"):
        (tmp_path / name).write_text('{"text": "Ada Lind bought a hotel."}')
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    before = contents(tmp_path)
    with pytest.raises(InputError, match=cause):
        extract(["~/news.jsonl"], Path(output), replace)
    assert contents(tmp_path) == before
