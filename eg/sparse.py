"""Operations on the stored entries of compressed sparse rows, which scipy lacks."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, vstack

_ENTRIES_AT_ONCE = 4_000_000


def runs_of_rows(lengths: np.ndarray) -> Iterator[slice]:
    """Rows of these lengths in runs with a few million entries, which bounds the memory that work takes."""
    starts = np.flatnonzero(np.diff(np.cumsum(lengths) // _ENTRIES_AT_ONCE, prepend=-1)).tolist()
    return (slice(start, stop) for start, stop in pairwise([*starts, len(lengths)]))


def places_of(starts: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """Where each entry of some rows goes, if the rows are moved from `offsets` to `starts`."""
    return np.repeat(starts - offsets[:-1], np.diff(offsets)) + np.arange(offsets[0], offsets[-1])


def keep_entries(matrix: csr_array, wanted: np.ndarray) -> csr_array:
    """The matrix with only the stored entries for which `wanted` is true."""
    if wanted.all():
        return matrix
    places = np.flatnonzero(wanted)
    offsets = np.searchsorted(places, matrix.indptr).astype(matrix.indptr.dtype)
    return csr_array((matrix.data[places], matrix.indices[places], offsets), shape=matrix.shape)


def keep_columns(matrix: csr_array, wanted: np.ndarray) -> csr_array:
    """The matrix with only the wanted columns, renumbered."""
    kept = keep_entries(matrix, wanted[matrix.indices])
    columns = np.cumsum(wanted, dtype=kept.indices.dtype)[kept.indices] - 1
    return csr_array((kept.data, columns, kept.indptr), shape=(len(kept.indptr) - 1, int(wanted.sum())))


def stack(blocks: Sequence[csr_array]) -> csr_array:
    """The rows of all the blocks, in order."""
    return csr_array(vstack(blocks, format="csr"))


def ones_like(matrix: csr_array) -> csr_array:
    return with_values(matrix, np.ones(matrix.nnz))


def with_values(matrix: csr_array, values: np.ndarray) -> csr_array:
    """A matrix with the same stored entries and other values."""
    return csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def by_row(matrix: csr_array, values: np.ndarray) -> np.ndarray:
    """Each row's value, repeated for each of its stored entries."""
    return np.repeat(values, np.diff(matrix.indptr))


def best_in_rows(matrix: csr_array, limit: int | np.ndarray) -> np.ndarray:
    """Which stored entries are among the `limit` largest of their row. Of equals, the first column wins.

    There is one limit, or one for each row. The values must be positive and float32.
    """
    wanted = np.ones(matrix.nnz, bool)
    limits = np.broadcast_to(limit, len(matrix.indptr) - 1)
    for row in np.flatnonzero(np.diff(matrix.indptr) > limits):
        span = slice(matrix.indptr[row], matrix.indptr[row + 1])
        # Positive floats sort as their bits do, so one integer orders by value and then by column.
        ranks = (matrix.data[span].view(np.int32).astype(np.int64) << 32) - matrix.indices[span]
        wanted[span] = ranks >= np.partition(ranks, -limits[row])[-limits[row]]
    return wanted


def best_edges(edges: csr_array, limits: np.ndarray) -> csr_array:
    """The best entries of each row, in arrays that keep no larger ones alive."""
    kept = keep_entries(edges, best_in_rows(edges, limits))
    return kept.copy() if kept is edges else kept


def narrow(values: np.ndarray) -> np.ndarray:
    """Numbers from 0 up in the smallest unsigned type, without a copy if they have its size."""
    kind = np.min_scalar_type(int(values.max(initial=0)))
    return values.view(kind) if kind.itemsize == values.itemsize else values.astype(kind)
