"""Syndicated copies and boilerplate are no new evidence.

Two sightings of one triple are copies if their sentences open alike or end alike. That holds whatever
headline or footer the articles have, and after an edit to the rest of the sentence. Copies of copies are
copies too, so the order of the corpus does not matter.
"""

import string
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute

pc: Any = pyarrow.compute  # Its functions are generated on import, so a type checker cannot see them.

NO_SENTENCE = 0

_LETTERS = 40
"""Bytes of letters and digits in a sentence's opening, and in its ending: about eight words."""
_MARKS = (string.punctuation + string.whitespace).encode()
_ROWS_AT_ONCE = 1_000_000


def sentence_ends(sentences: pa.ChunkedArray) -> tuple[np.ndarray, np.ndarray]:
    """A hash of each sentence's opening and one of its ending. Case, spaces and punctuation do not count."""
    encoded = sentences.cast(pa.large_string()).fill_null("").combine_chunks().dictionary_encode()
    # A regular expression is slow for each match, so it is given only the rare marks.
    plain = pc.utf8_lower(pc.replace_substring_regex(encoded.dictionary, r"[^\x00-\x7f\pL\pN]", ""))
    hashes = np.fromiter(map(_ends, plain.cast(pa.large_binary()).to_pylist()), (np.uint32, 2), len(plain))
    places = encoded.indices.to_numpy()
    return hashes[places, 0], hashes[places, 1]


def ends_of(sentence: str) -> tuple[int, int]:
    """As `sentence_ends`, for one sentence."""
    return _ends("".join(filter(str.isalnum, sentence.lower())).encode(errors="replace"))


def _ends(sentence: bytes) -> tuple[int, int]:
    letters = sentence.translate(None, _MARKS)
    if not letters:
        return NO_SENTENCE, NO_SENTENCE
    return zlib.crc32(letters[:_LETTERS]) or 1, zlib.crc32(letters[-_LETTERS:])


def originals(
    triples: tuple[np.ndarray, np.ndarray, np.ndarray],
    openings: np.ndarray,
    endings: np.ndarray,
    details: Sequence[np.ndarray] = (),
) -> np.ndarray:
    """Which sightings to count: one of each set of copies, and all that have no sentence.

    `triples` has the numbers of each sighting's predicate and arguments. Copies may differ in `details`, so
    the one with the least is counted, by the last of them first, and not the one that happened to come first.
    """
    wanted = openings == NO_SENTENCE
    # Copies are of one triple, so they fall into one share, and sorting takes little memory.
    shares = len(wanted) // _ROWS_AT_ONCE + 1
    share_of = np.where(wanted, -1, (triples[0] ^ triples[1] ^ triples[2]) % shares)
    for share in range(shares):
        rows = np.flatnonzero(share_of == share)
        predicate, first, second = (part[rows] for part in triples)
        triple = _pair_numbers(_pair_numbers(first, second), predicate)
        repeated = np.bincount(triple)[triple] > 1
        wanted[rows[~repeated]] = True
        if repeated.any():
            rows, triple = rows[repeated], triple[repeated]
            sets = _joined(_pair_numbers(triple, openings[rows]), _pair_numbers(triple, endings[rows]))
            order = np.lexsort((*(detail[rows] for detail in details), sets))
            wanted[rows[order[np.diff(sets[order], prepend=-1) != 0]]] = True
    return wanted


def _pair_numbers(high: np.ndarray, low: np.ndarray) -> np.ndarray:
    return np.unique(high.astype(np.int64) << 32 | low, return_inverse=True)[1]


def _joined(openings: np.ndarray, endings: np.ndarray) -> np.ndarray:
    """A label for each sighting, which it shares with all that a chain of openings and endings leads to."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    size = len(openings)
    links = csr_array((np.ones(size, bool), (openings, size + endings)), shape=(2 * size, 2 * size))
    return connected_components(links, directed=False)[1][openings]
