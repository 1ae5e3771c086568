"""What the tests of whole builds share."""

import hashlib
import json
import random
from pathlib import Path

import pytest

from postulate.pipeline.build import build

_PEOPLE = ["Ada Lind", "Bo Quist", "Maria Holm", "Peter Vance", "Laura Stone", "Tom Berg"]
_THINGS = ["a farm", "a hotel", "a bank", "a newspaper", "an island"]


@pytest.fixture(scope="session")
def contents():
    """Gives the checksum of each file in a folder."""

    def of(folder):
        files = (path for path in Path(folder).rglob("*") if path.is_file())
        return {
            str(path.relative_to(folder)): hashlib.sha256(path.read_bytes()).hexdigest() for path in files
        }

    return of


@pytest.fixture(scope="session")
def invented_news(tmp_path_factory):
    """Two files of invented articles, padded so that they fill a dozen shards."""
    folder, chance = tmp_path_factory.mktemp("invented"), random.Random(0)
    for name in ("a", "b"):
        with (folder / f"{name}.jsonl").open("w") as file:
            for number in range(30):
                deals = [(chance.choice(_PEOPLE), chance.choice(_THINGS)) for _ in range(12)]
                text = " ".join(f"{who} bought {what}. {who} owns {what}." for who, what in deals)
                print(
                    json.dumps({"id": f"{name}{number}", "text": f"{text}{' ' * 3500}\nIt rained."}),
                    file=file,
                )
    return folder


@pytest.fixture(scope="session")
def plain_build(invented_news, tmp_path_factory):
    """Their build, with nothing added, reused or interrupted."""
    built = build(invented_news, tmp_path_factory.mktemp("plain") / "build", workers=2, cache=False)
    assert len(built.files("triples")) > 8 and built.counts["edges"]
    return built
