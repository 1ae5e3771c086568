"""Finding triples that were extracted before, by the same parser and rules, so that neither runs again."""

import contextlib
import hashlib
import os
import uuid
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from ..common import BuildError, cache_home
from .arrow import pc
from .files import base_name, copy_file, create_file, open_file, read_table
from .shards import Extracted, article_key, notes_of

SPARE_BYTES = 1 << 30
"""How much the cache keeps besides the triples of the latest run."""


class Sources:
    """Shards of triples from the same extractor: an earlier build's, or those of a run that was stopped."""

    def __init__(self, paths: Iterable[Extracted]) -> None:
        self._paths, keys = list(paths), []
        self._by_shard: dict[str, Extracted] = {}
        for path in self._paths:
            notes = notes_of(path.triples)
            self._by_shard[notes["shard"]] = path
            keys.append(pa.array([article[0] for article in notes["articles"]], pa.string()))
        self._keys = pa.chunked_array(keys, pa.string())
        self._source_of = np.repeat(np.arange(len(keys)), [len(some) for some in keys])

    def copy(self, target: Extracted) -> bool:
        """Make `target` from a shard of the very same articles, if there is one."""
        if source := self._by_shard.get(base_name(target.triples)):
            if source.sentences and target.sentences:
                copy_file(source.sentences, target.sentences)
            copy_file(source.triples, target.triples)
        return source is not None

    def overlapping(self, shards: Sequence[str]) -> list[list[Extracted]]:
        """For each shard of articles, the sources with the triples of some of them."""
        if not (self._paths and shards):
            return [[] for _ in shards]
        tables = (read_table(shard, ["digest", "date", "source"]) for shard in shards)
        keys = [pa.array(map(article_key, table.to_pylist()), pa.string()) for table in tables]
        places = pc.index_in(pa.chunked_array(keys), value_set=self._keys)
        ends = np.cumsum([len(some) for some in keys])[:-1]
        return [
            [self._paths[source] for source in np.unique(self._source_of[found[found >= 0]])]
            for found in np.split(places.fill_null(-1).to_numpy(), ends)
        ]


class TripleCache:
    """Whole shards of triples and sentences, by their articles and the extractor's fingerprint.

    A file's name ends in its checksum, so a damaged one is a miss. Those used least recently are dropped.
    """

    def __init__(self, fingerprint: str) -> None:
        self._folder, self._fingerprint = cache_home() / "triples", fingerprint
        self._files = {path.name.rpartition(".")[0]: path for path in self._folder.glob("*")}

    @property
    def is_empty(self) -> bool:
        return not self._files

    def copy(self, target: Extracted) -> bool:
        """Make `target` from the cache, if it is there. The triples come last, since they say it is done."""
        return all(self._copy(key, path) for key, path in self._keys(target).items())

    def _copy(self, key: str, target: str) -> bool:
        if (path := self._files.get(key)) is None:
            return False
        try:
            content = path.read_bytes()
        except OSError:
            content = b""
        if path.suffix != _checksum(content):
            del self._files[key]
            return False
        with create_file(target) as file:
            file.write(content)
        return True

    def keep(self, shards: Iterable[Extracted]) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._drop_all_but({self._store(*file) for shard in shards for file in self._keys(shard).items()})
        except OSError as error:
            raise BuildError(
                f"The cache {self._folder} cannot be written: {error.strerror or error}. "
                "Make room, move it with POSTULATE_HOME, or pass --no-cache."
            ) from error

    def _store(self, key: str, shard: str) -> Path:
        if path := self._files.get(key):
            # Another build may have dropped it meanwhile.
            with contextlib.suppress(OSError):
                os.utime(path)
            return path
        with open_file(shard) as file:
            content = file.read()
        draft = self._folder / f"{uuid.uuid4().hex}.partial"
        try:
            draft.write_bytes(content)
            return draft.replace(self._folder / (key + _checksum(content)))
        finally:
            draft.unlink(missing_ok=True)

    def _drop_all_but(self, used: set[Path]) -> None:
        others = []
        for path in set(self._folder.iterdir()) - used:
            with contextlib.suppress(FileNotFoundError):
                others.append((path.stat().st_mtime, path.stat().st_size, path))
        total = 0
        for _, size, path in sorted(others, reverse=True):
            if (total := total + size) > SPARE_BYTES:
                path.unlink(missing_ok=True)

    def _keys(self, shard: Extracted) -> dict[str, str]:
        key = f"{self._fingerprint}-{base_name(shard.triples)}"
        return ({f"{key}-sentences": shard.sentences} if shard.sentences else {}) | {key: shard.triples}


def _checksum(content: bytes) -> str:
    return "." + hashlib.sha256(content).hexdigest()[:16]
