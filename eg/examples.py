"""The argument pairs that relations have in common, kept so that an edge can be shown with an example."""

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from .features import Observations, spellings_of, unordered_pairs
from .sparse import by_row
from .subgraph import Examples

_MOST_PAIRS = 1_000_000


def find_examples(seen: Observations, counts: pa.Table, predicates: np.ndarray) -> Examples:
    """The pairs that are seen with two of the given `predicates`, or in both orders.

    Pairs of names come before the others, and then the commonest first.
    """
    pair = unordered_pairs(seen.first, seen.second)
    rows = np.flatnonzero((np.bincount(pair) > 1)[pair] & (seen.first != seen.second))
    is_repeated = np.bincount(pair[rows]) > 0
    pair, size = np.cumsum(is_repeated, dtype=np.int32)[pair[rows]] - 1, int(is_repeated.sum())
    ordered = pair * 2 + (seen.first[rows] > seen.second[rows])
    places = (seen.predicates[rows], ordered)
    table = csr_array((np.ones(len(rows), bool), places), shape=(len(seen.relations), 2 * size))[predicates]

    # Each pair has its own spelling, because "Rice" and "rice" are one argument.
    spellings, (first, second) = spellings_of(counts)
    votes = csr_array((2 * size, len(spellings)), dtype=np.int32)
    for end, spelled in ((ordered, first), (ordered ^ 1, second)):
        places = (end, spelled[seen.counted][rows])
        votes += csr_array((np.ones(len(rows), np.int32), places), shape=votes.shape)
    commonest = np.lexsort((votes.indices, -votes.data, by_row(votes, np.arange(2 * size))))
    ends = votes.indices[commonest[votes.indptr[:-1]]].reshape(size, 2)

    is_spelled = np.array([bool(text) for text in spellings], bool)[ends].all(axis=1)
    names = np.array([text != text.lower() for text in spellings], bool)[ends].sum(axis=1)
    shared = np.flatnonzero(is_spelled & (np.bincount(table.indices // 2, minlength=size) > 1))
    best = shared[np.lexsort((-np.bincount(pair)[shared], -names[shared]))[:_MOST_PAIRS]]
    table = table[:, (best[:, None] * 2 + [0, 1]).ravel()]
    table.sort_indices()
    used, pairs = np.unique(ends[best].ravel(), return_inverse=True)
    arrays = (pairs.astype(np.int32), table.indptr.astype(np.int64), table.indices.astype(np.int32))
    return Examples([spellings[number] for number in used.tolist()], *arrays)
