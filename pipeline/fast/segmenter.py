"""pkuseg's division of Chinese into words, computed on arrays from a model's own files.

A conditional random field tags each character, from the characters and the known words around it. Then runs
of words that a dictionary has as one are joined. Scores are summed in pkuseg's order, so ties fall alike.
"""

from collections.abc import Iterable, Sequence
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np
import srsly
from numba import njit
from spacy_pkuseg.feature_extractor import FeatureExtractor  # pyright: ignore[reportMissingImports]
from srsly.msgpack import Unpacker
from srsly.msgpack.exceptions import OutOfData

from .string_table import ABSENT, EMPTY, StringTable, extended, look_up

_SHORTEST_WORD, _LONGEST_WORD = 2, 6
_MOST_JOINED = 7
_NEIGHBOURS = {
    "c.": (0, 1),
    "c-1.": (-1, 1),
    "c-1c.": (-1, 2),
    "c1.": (1, 1),
    "cc1.": (0, 2),
    "c-2.": (-2, 1),
    "c-2c-1.": (-2, 2),
    "c2.": (2, 1),
}
"""The features of one or two characters: how each one's name begins, its first's offset, and how many."""
_WINDOWS = np.array(list(_NEIGHBOURS.values()))
_PREFIXES = [*_NEIGHBOURS, "w-1.", "w1.", "ww.l.", "ww.r."]
_ENDS_WORD, _BEGINS_WORD, _AFTER_GAP, _BEFORE_GAP = range(len(_NEIGHBOURS), len(_PREFIXES))
_JOINERS = np.frombuffer(b".*", np.uint8)
_BETWEEN_CHARACTERS, _BETWEEN_WORDS = range(2)


class _Model(NamedTuple):
    features: StringTable
    words: StringTable
    dictionary: StringTable
    prefixes: np.ndarray
    weights: np.ndarray
    transitions: np.ndarray
    begins_word: np.ndarray


class _Text(NamedTuple):
    """UTF-8, with where each character starts in it, and where the last one stops."""

    data: np.ndarray
    starts: np.ndarray

    @classmethod
    def of(cls, text: str) -> "_Text":
        data = np.frombuffer(text.encode(), np.uint8)
        return cls(data, np.append(np.flatnonzero(data >> 6 != 0b10), len(data)))


class Segmenter:
    def __init__(self, model: _Model) -> None:
        self._model = model

    @classmethod
    def load(cls, folder: Path) -> "Segmenter | None":
        """From a spaCy model's `tokenizer` folder. None if it was given word lists of the user's own."""
        own_words, joins, always_joined, dictionary = _items((folder / "pkuseg_processors").read_bytes())
        if srsly.msgpack_loads(own_words) or srsly.msgpack_loads(always_joined):
            return None
        items = _items((folder / "pkuseg_model" / "features.msgpack").read_bytes(), is_map=True)
        parts = dict(zip(map(srsly.msgpack_loads, items[::2]), items[1::2], strict=True))
        tags: dict[str, int] = srsly.msgpack_loads(parts["tag_to_idx"])  # pyright: ignore[reportAssignmentType]
        with np.load(folder / "pkuseg_model" / "weights.npz") as arrays:
            weights = arrays["w"].reshape(-1, len(tags))
        features = StringTable.of(parts["feature_to_idx"])
        if features.values.max() >= len(weights) - len(tags):
            raise ValueError("the segmenter has more features than weights")
        prefixes = [extended(EMPTY, _Text.of(prefix).data, 0, len(prefix)) for prefix in _PREFIXES]
        return cls(
            _Model(
                features,
                StringTable.of(parts["unigram"]),
                StringTable.of(dictionary if srsly.msgpack_loads(joins) else srsly.msgpack_dumps([])),
                np.array(prefixes, np.uint64),
                weights,
                np.ascontiguousarray(1 + weights[-len(tags) :].T),
                np.array(["B" in tag for tag in sorted(tags, key=tags.__getitem__)]),
            )
        )

    def __call__(self, paragraphs: Sequence[str]) -> tuple[list[str], list[bool], np.ndarray]:
        """All the words, whether a space follows each, and how many each paragraph has.

        As in spaCy, any white space but one space after a word is a word itself.
        """
        text = "".join(paragraphs)
        bounds = _bounds(paragraphs)
        # pkuseg reads all digits as one long name, and some letters as another.
        names = list(FeatureExtractor.normalize_text(text))
        normal = _Text.of("".join(names))
        normal = normal._replace(starts=normal.starts[_bounds(names)])
        characters = np.array([text]).view("U1")
        is_white, opens = np.strings.isspace(characters), np.zeros(len(text) + 1, np.bool_)
        opens[bounds] = True
        is_gap = (characters == " ") & ~np.roll(is_white, 1) & ~opens[:-1]
        begins = opens.copy()
        begins[1:-1] |= (is_white[1:] != is_white[:-1]) | is_gap[:-1]
        _segment(self._model, _Text.of(text), normal, np.flatnonzero(begins), is_white, begins)
        cuts = np.flatnonzero(begins & ~np.append(is_gap, False))
        spaced = is_gap[cuts[1:] - 1]
        words = map(text.__getitem__, map(slice, cuts.tolist(), (cuts[1:] - spaced).tolist()))
        return list(words), spaced.tolist(), np.diff(np.searchsorted(cuts, bounds))


def _bounds(texts: Iterable[str]) -> np.ndarray:
    return np.append(0, np.fromiter(map(len, texts), np.int64).cumsum())


def _items(packed: bytes, is_map: bool = False) -> list[bytes]:
    """The items of a packed list, or the keys and values of a map in turn, each still packed."""
    reader = Unpacker(BytesIO(packed), max_buffer_size=len(packed))
    items = []
    try:
        for _ in range(2 * reader.read_map_header() if is_map else reader.read_array_header()):
            start = reader.tell()
            reader.skip()
            items.append(packed[start : reader.tell()])
    except OutOfData as error:
        raise ValueError("a file of the segmenter is cut short") from error
    return items


@njit(cache=True)
def _segment(
    model: _Model, text: _Text, normal: _Text, runs: np.ndarray, is_white: np.ndarray, begins: np.ndarray
) -> None:
    """Mark in `begins` where the words begin. Each run of characters is divided on its own."""
    for run in range(len(runs) - 1):
        start, stop = runs[run], runs[run + 1]
        if not is_white[start]:
            scores = _scores(model, normal.data, normal.starts[start : stop + 1])
            cuts = _best_cuts(scores, model.transitions, model.begins_word)
            for cut in _joined(model.dictionary, text.data, text.starts[start : stop + 1], cuts):
                begins[start + cut] = True


@njit(cache=True)
def _scores(model: _Model, data: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Each character's score for each tag."""
    size, prefixes = len(starts) - 1, model.prefixes
    is_word = np.zeros((size + 1, _LONGEST_WORD + 1), np.bool_)
    for first in range(size):
        for length in range(_SHORTEST_WORD, min(_LONGEST_WORD, size - first) + 1):
            key = extended(EMPTY, data, starts[first], starts[first + length])
            is_word[first, length] = look_up(model.words, key) != ABSENT
    scores = np.zeros((size, model.weights.shape[1]))
    keys = np.empty(len(prefixes) + 2 * _LONGEST_WORD * _LONGEST_WORD, np.uint64)
    for place in range(size):
        count = 0
        for kind in range(len(_WINDOWS)):
            first, length = place + int(_WINDOWS[kind, 0]), _WINDOWS[kind, 1]
            if 0 <= first <= size - length:
                key = extended(prefixes[kind], data, starts[first], starts[first + 1])
                if length > 1:
                    key = extended(key, _JOINERS, _BETWEEN_CHARACTERS, _BETWEEN_CHARACTERS + 1)
                    key = extended(key, data, starts[first + 1], starts[first + 2])
                keys[count], count = key, count + 1
        for kind in range(_ENDS_WORD, _BEGINS_WORD + 1):
            for length in range(_LONGEST_WORD, _SHORTEST_WORD - 1, -1):
                first = place if kind == _BEGINS_WORD else place + 1 - length
                if first >= 0 and is_word[first, length]:
                    keys[count] = extended(prefixes[kind], data, starts[first], starts[first + length])
                    count += 1
        for kind in range(_AFTER_GAP, _BEFORE_GAP + 1):
            gap = place if kind == _AFTER_GAP else place + 1
            for before in range(min(_LONGEST_WORD, gap), _SHORTEST_WORD - 1, -1):
                for after in range(_LONGEST_WORD, _SHORTEST_WORD - 1, -1):
                    if is_word[gap - before, before] and is_word[gap, after]:
                        key = extended(prefixes[kind], data, starts[gap - before], starts[gap])
                        key = extended(key, _JOINERS, _BETWEEN_WORDS, _BETWEEN_WORDS + 1)
                        keys[count], count = extended(key, data, starts[gap], starts[gap + after]), count + 1
        # Every character has feature 0.
        for index in range(-1, count):
            feature = look_up(model.features, keys[index]) if index >= 0 else 0
            if feature != ABSENT:
                for tag in range(scores.shape[1]):
                    scores[place, tag] += model.weights[feature, tag]
    return scores


@njit(cache=True)
def _best_cuts(scores: np.ndarray, transitions: np.ndarray, begins_word: np.ndarray) -> np.ndarray:
    """The bounds of the words under the best tags, by Viterbi's algorithm. Overwrites `scores`."""
    size, tags = scores.shape
    following = np.zeros((size, tags), np.int64)
    for place in range(size - 2, -1, -1):
        for tag in range(tags):
            best = -np.inf
            for after in range(tags):
                score = scores[place + 1, after] + scores[place, tag] + transitions[tag, after]
                if score >= best:
                    best, following[place, tag] = score, after
            scores[place, tag] = best
    cuts, count, tag = np.zeros(size + 1, np.int64), 1, scores[0].argmax()
    for place in range(1, size + 1):
        tag = following[place - 1, tag]
        if place == size or begins_word[tag]:
            cuts[count], count = place, count + 1
    return cuts[:count]


@njit(cache=True)
def _joined(dictionary: StringTable, data: np.ndarray, starts: np.ndarray, cuts: np.ndarray) -> np.ndarray:
    """The cuts that remain when the dictionary's words are joined, unless it also has all of their parts."""
    words = len(cuts) - 1
    for length in range(min(_MOST_JOINED, words), 1, -1):
        word = kept = 0
        while word < words:
            joins = False
            if word + length <= words and _has(
                dictionary, data, starts[cuts[word]], starts[cuts[word + length]]
            ):
                for part in range(word, word + length):
                    joins |= not _has(dictionary, data, starts[cuts[part]], starts[cuts[part + 1]])
            word, kept = word + (length if joins else 1), kept + 1
            cuts[kept] = cuts[word]
        words = kept
    return cuts[: words + 1]


@njit(cache=True, inline="always")
def _has(table: StringTable, data: np.ndarray, start: int, stop: int) -> bool:
    return look_up(table, extended(EMPTY, data, start, stop)) != ABSENT
