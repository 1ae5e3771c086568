"""Comparing the triples that a build was given with those of a later reading, row by row."""

import hashlib
from collections.abc import Sequence
from pathlib import PurePath

import numpy as np
import pyarrow as pa

from .arrow import pc
from .files import read_table
from .shards import notes_of


def rows_lacking(stored: Sequence[str], shards: Sequence[str]) -> dict[str, np.ndarray]:
    """For each stored shard, a mask of the rows that `shards` lack. A row that is stored twice needs two."""
    hashes = [_row_hashes(path) for path in stored]
    old = np.concatenate(hashes)
    new = np.sort(np.concatenate([old[:0], *map(_row_hashes, shards)]))
    order = old.argsort(kind="stable")
    old = old[order]
    repeats = np.arange(len(old)) - old.searchsorted(old)
    lacking = np.empty(len(old), bool)
    lacking[order] = repeats >= new.searchsorted(old, "right") - new.searchsorted(old)
    return dict(zip(stored, np.split(lacking, np.cumsum(list(map(len, hashes)))[:-1]), strict=True))


def _row_hashes(path: str) -> np.ndarray:
    table = read_table(path)
    columns = {name: table[name].cast(pa.string()).fill_null("") for name in table.column_names}
    # A row with no article was given its file and line, which change when a row is put above it.
    is_place = pc.starts_with(columns["article"], f"{PurePath(notes_of(path)['file']).name}:")
    columns["article"] = pc.if_else(is_place, "", columns["article"])
    rows = pc.binary_join_element_wise(*columns.values(), "\0").cast(pa.binary()).to_pylist()
    return np.frombuffer(b"".join(hashlib.blake2b(row, digest_size=8).digest() for row in rows), np.int64)
