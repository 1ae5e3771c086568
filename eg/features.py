"""From counts to matrices with a row for each node and a column for each feature."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array, vstack

from .settings import GraphSettings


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
    return csr_array(vstack([counts, _matrix(seen, columns ^ 1, width, low != high)], format="csr"))


def slot_counts(seen: Observations, mirrored: bool) -> tuple[csr_array, csr_array]:
    """Counts with the first argument as the feature, and with the second. Rows are as in `pair_counts`."""
    width = int(max(seen.first.max(initial=0), seen.second.max(initial=0))) + 1
    distinct = seen.first != seen.second
    first, second = (_matrix(seen, side, width, distinct) for side in (seen.first, seen.second))
    if not mirrored:
        return first, second
    return csr_array(vstack([first, second], format="csr")), csr_array(vstack([second, first], format="csr"))


def _matrix(seen: Observations, columns: np.ndarray, width: int, rows: np.ndarray | slice) -> csr_array:
    places = (seen.predicates[rows], columns[rows])
    return csr_array((seen.counts[rows], places), shape=(len(seen.relations), width))


def apply_cutoffs(counts: csr_array, settings: GraphSettings) -> csr_array:
    """Empty the rare features, then the nodes left with few. It is one pass, not run to a fixed point."""
    nodes_with = np.bincount(counts.indices)
    counts = keep_entries(counts, (nodes_with >= settings.min_predicates)[counts.indices])
    lengths = np.diff(counts.indptr)
    return keep_entries(counts, np.repeat(lengths >= settings.min_features, lengths))


def keep_entries(matrix: csr_array, wanted: np.ndarray) -> csr_array:
    """The matrix with only the stored entries for which `wanted` is true."""
    places = np.flatnonzero(wanted)
    offsets = np.searchsorted(places, matrix.indptr).astype(matrix.indptr.dtype)
    return csr_array((matrix.data[places], matrix.indices[places], offsets), shape=matrix.shape)


def with_values(matrix: csr_array, values: np.ndarray) -> csr_array:
    """A matrix with the same stored entries and other values."""
    return csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def by_row(matrix: csr_array, values: np.ndarray) -> np.ndarray:
    """Each row's value, repeated for each of its stored entries."""
    return np.repeat(values, np.diff(matrix.indptr))


def best_in_rows(matrix: csr_array, limit: int) -> np.ndarray:
    """Which stored entries are among the `limit` largest of their row. Of equals, the first column wins.

    The values must be positive and float32.
    """
    wanted = np.ones(matrix.nnz, bool)
    for row in np.flatnonzero(np.diff(matrix.indptr) > limit):
        span = slice(matrix.indptr[row], matrix.indptr[row + 1])
        # Positive floats sort as their bits do, so one integer orders by value and then by column.
        ranks = (matrix.data[span].view(np.int32).astype(np.int64) << 32) - matrix.indices[span]
        wanted[span] = ranks >= np.partition(ranks, -limit)[-limit]
    return wanted
