"""From counts to matrices with a row for each node and a column for each feature."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from .copies import originals
from .settings import GraphSettings
from .sparse import keep_columns, keep_entries, stack
from .usage import NEGATED, usage_of


class Observations(NamedTuple):
    """One graph's counts, numbered in a way that does not depend on the order in which they came.

    The first four describe the predicates. `counted` says which rows of the counts are neither copies nor
    negated. The rest have an item for each of those: its predicate and its two arguments.
    """

    relations: list[str]
    flipped: np.ndarray
    frequencies: np.ndarray
    usage: np.ndarray
    counted: np.ndarray
    predicates: np.ndarray
    first: np.ndarray
    second: np.ndarray

    @classmethod
    def of(cls, table: pa.Table, settings: GraphSettings) -> "Observations":
        names, relations = numbered(table["relation"])
        keys, predicates = numbered(pa.chunked_array([relations * 2 + table["flipped"].to_numpy()]))
        _, arguments = numbered(pa.chunked_array(table["first"].chunks + table["second"].chunks, pa.int64()))
        keys, triples = keys.to_numpy(), (predicates, arguments[: len(table)], arguments[len(table) :])
        use, wanted = table["use"].to_numpy(), np.ones(len(table), bool)
        if not settings.count_copies:
            details = (use,) if table["first_spelling"].null_count else (*spellings_of(table)[1], use)
            wanted = originals(triples, table["opening"].to_numpy(), table["ending"].to_numpy(), details)
            del details
        usage = usage_of(predicates[wanted], use[wanted], len(keys))
        wanted &= use != NEGATED
        triples = tuple(part[wanted] for part in triples)
        # Arrow would keep what it has freed, while NumPy asks the system for more.
        pa.default_memory_pool().release_unused()
        frequencies = np.bincount(triples[0], minlength=len(keys))
        return cls(names.take(keys // 2).to_pylist(), keys % 2 == 1, frequencies, usage, wanted, *triples)


def numbered(values: pa.ChunkedArray) -> tuple[pa.Array, np.ndarray]:
    """The distinct values in order, and the place of each value among them."""
    encoded = values.dictionary_encode().combine_chunks()
    order = encoded.dictionary.to_numpy(zero_copy_only=False).argsort()
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order))
    return encoded.dictionary.take(order), places[encoded.indices.to_numpy()]


def spellings_of(counts: pa.Table) -> tuple[list[str], list[np.ndarray]]:
    """The spellings in order, and each row's number among them for its first argument and for its second."""
    chunks = counts["first_spelling"].chunks + counts["second_spelling"].chunks
    texts, numbers = numbered(pa.chunked_array([chunk.dictionary for chunk in chunks], pa.string()))
    renumberings = np.split(numbers, np.cumsum([len(chunk.dictionary) for chunk in chunks])[:-1])
    spelled = [own[chunk.indices.to_numpy()] for own, chunk in zip(renumberings, chunks, strict=True)]
    return texts.to_pylist(), np.split(np.concatenate(spelled), 2)


def pair_counts(seen: Observations, mirrored: bool) -> csr_array:
    """Counts with argument pairs as features.

    A mirrored graph has a second node for each predicate, after all the first ones, which takes the
    arguments in the other order.
    """
    # A pair and its reverse get neighbouring columns, so a mirror image is the last bit inverted.
    columns = unordered_pairs(seen.first, seen.second) * 2 + (seen.first > seen.second)
    width = (int(columns.max(initial=0)) | 1) + 1
    counts = _matrix(seen, columns, width, slice(None))
    if not mirrored:
        return counts
    return stack([counts, _matrix(seen, columns ^ 1, width, seen.first != seen.second)])


def unordered_pairs(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The place of each pair among the distinct ones. `np.unique` would take twice the memory."""
    keys = np.minimum(first, second).astype(np.int64)
    keys <<= 32
    keys |= np.maximum(first, second)
    order = keys.argsort()
    keys.sort()
    places = np.zeros(len(keys), np.int32)
    places[order[1:]] = np.cumsum(keys[1:] != keys[:-1], dtype=np.int32)
    return places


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
    return csr_array((np.ones(len(places[0]), np.int32), places), shape=(len(seen.relations), width))


def apply_cutoffs(counts: csr_array, settings: GraphSettings) -> csr_array:
    """Drop rare features, then empty the nodes left with few. It is one pass, not run to a fixed point."""
    counts = keep_columns(counts, np.bincount(counts.indices) >= settings.min_predicates)
    lengths = np.diff(counts.indptr)
    return keep_entries(counts, np.repeat(lengths >= settings.min_features, lengths))


def unshared(counts: csr_array) -> np.ndarray:
    """For each node, the share of its counts whose features no other node has."""
    alone = keep_entries(counts, (np.bincount(counts.indices) == 1)[counts.indices])
    return alone.sum(axis=1) / np.maximum(counts.sum(axis=1), 1)
