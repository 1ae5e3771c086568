"""From counts to matrices with a row for each node and a column for each feature."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from .settings import GraphSettings
from .sparse import keep_columns, keep_entries, stack


class Observations(NamedTuple):
    """One graph's counts, numbered in a way that does not depend on the order in which they came.

    `relations`, `flipped` and `frequencies` describe the predicates. The rest have an item for each
    count: its predicate, its two arguments, and the count itself.
    """

    relations: list[str]
    flipped: np.ndarray
    frequencies: np.ndarray
    predicates: np.ndarray
    first: np.ndarray
    second: np.ndarray
    counts: np.ndarray

    @classmethod
    def of(cls, table: pa.Table) -> "Observations":
        names, relations = _numbered(table["relation"])
        keys, predicates = _numbered(pa.chunked_array([relations * 2 + table["flipped"].to_numpy()]))
        _, arguments = _numbered(pa.chunked_array(table["first"].chunks + table["second"].chunks, pa.int64()))
        keys, counts = keys.to_numpy(), table["count"].to_numpy()
        return cls(
            names.take(keys // 2).to_pylist(),
            keys % 2 == 1,
            np.bincount(predicates, counts, len(keys)).astype(np.int64),
            predicates,
            arguments[: len(counts)],
            arguments[len(counts) :],
            counts,
        )


def _numbered(values: pa.ChunkedArray) -> tuple[pa.Array, np.ndarray]:
    """The distinct values in order, and the place of each value among them."""
    encoded = values.dictionary_encode().combine_chunks()
    order = encoded.dictionary.to_numpy(zero_copy_only=False).argsort()
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order))
    return encoded.dictionary.take(order), places[encoded.indices.to_numpy()]


def pair_counts(seen: Observations, mirrored: bool) -> csr_array:
    """Counts with argument pairs as features.

    A mirrored graph has a second node for each predicate, after all the first ones, which takes the
    arguments in the other order.
    """
    low, high = np.minimum(seen.first, seen.second), np.maximum(seen.first, seen.second)
    # A pair and its reverse get neighbouring columns, so a mirror image is the last bit inverted.
    _, pairs = np.unique(low.astype(np.int64) << 32 | high, return_inverse=True)
    columns = (pairs * 2 + (seen.first > seen.second)).astype(np.int32)
    width = 2 * int(pairs.max(initial=0)) + 2
    counts = _matrix(seen, columns, width, slice(None))
    if not mirrored:
        return counts
    return stack([counts, _matrix(seen, columns ^ 1, width, low != high)])


def slot_counts(seen: Observations, mirrored: bool) -> tuple[csr_array, csr_array]:
    """Counts with the first argument as the feature, and with the second. Rows are as in `pair_counts`."""
    width = int(max(seen.first.max(initial=0), seen.second.max(initial=0))) + 1
    distinct = seen.first != seen.second
    first, second = (_matrix(seen, side, width, distinct) for side in (seen.first, seen.second))
    if not mirrored:
        return first, second
    return stack([first, second]), stack([second, first])


def _matrix(seen: Observations, columns: np.ndarray, width: int, rows: np.ndarray | slice) -> csr_array:
    places = (seen.predicates[rows], columns[rows])
    return csr_array((seen.counts[rows], places), shape=(len(seen.relations), width))


def apply_cutoffs(counts: csr_array, settings: GraphSettings) -> csr_array:
    """Drop rare features, then empty the nodes left with few. It is one pass, not run to a fixed point."""
    counts = keep_columns(counts, np.bincount(counts.indices) >= settings.min_predicates)
    lengths = np.diff(counts.indptr)
    return keep_entries(counts, np.repeat(lengths >= settings.min_features, lengths))


def unshared(counts: csr_array) -> np.ndarray:
    """For each node, the share of its counts whose features no other node has."""
    alone = keep_entries(counts, (np.bincount(counts.indices) == 1)[counts.indices])
    return alone.sum(axis=1) / np.maximum(counts.sum(axis=1), 1)
