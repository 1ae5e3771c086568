"""Lists of numbers under keys, written with little memory and read where they lie on the disk."""

import hashlib
import tempfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np

_ENTRIES_SORTED_AT_ONCE = 1 << 21


def load(folder: Path, name: str) -> np.ndarray:
    # A plain view of the map is indexed several times as fast.
    return np.load(folder / f"{name}.npy", mmap_mode="r", allow_pickle=False).view(np.ndarray)


def save(folder: Path, name: str, array: np.ndarray) -> None:
    np.save(folder / f"{name}.npy", array, allow_pickle=False)


def _hashes(keys: Iterable[str]) -> np.ndarray:
    digests = (hashlib.blake2b(key.encode(errors="replace"), digest_size=8).digest() for key in keys)
    return np.frombuffer(b"".join(digests), "<u8")


class Numbering(dict):
    """Gives each new key the next number."""

    def __missing__(self, key: object) -> int:
        self[key] = number = len(self)
        return number

    def of(self, keys: Iterable) -> np.ndarray:
        return np.fromiter(map(self.__getitem__, keys), np.int32)

    def save(self, folder: Path, name: str) -> None:
        """For `Keys` to read. The keys are strings."""
        hashes = _hashes(self)
        order = np.argsort(hashes, kind="stable")
        save(folder, f"{name}-hashes", hashes[order])
        save(folder, f"{name}-numbers", order.astype(np.int32))


class Keys:
    """The numbers of strings, found by their 64-bit hashes."""

    def __init__(self, folder: Path, name: str) -> None:
        self._hashes, self._numbers = load(folder, f"{name}-hashes"), load(folder, f"{name}-numbers")

    def numbers(self, keys: Iterable[str]) -> np.ndarray:
        """-1 for a key that is not there."""
        hashes = _hashes(keys)
        if not len(self._hashes):
            return np.full(len(hashes), -1)
        places = np.minimum(self._hashes.searchsorted(hashes), len(self._hashes) - 1)
        return np.where(self._hashes[places] == hashes, self._numbers[places], -1)


class ListWriter:
    """Sorts values by their lists, through a temporary file. Each list keeps the order of its values."""

    def __init__(self, folder: Path, name: str) -> None:
        self._folder, self._name = folder, name
        self._spill = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115 - `close` closes it

    def add(self, lists: np.ndarray, values: np.ndarray) -> None:
        self._spill.write(np.column_stack([lists, values]).astype(np.uint32).tobytes())

    def save(self, count: int) -> None:
        offsets = np.zeros(count + 1, np.int64)
        for lists, _ in self._parts():
            offsets[1:] += np.bincount(lists, minlength=count)
        offsets = offsets.cumsum()
        ordered, free = np.empty(offsets[-1], np.uint32), offsets[:-1].copy()
        for lists, values in self._parts():
            # Sorting numbers is several times as fast as finding their order.
            packed = np.sort(lists.astype(np.int64) << 32 | np.arange(len(lists)))
            sizes = np.bincount(lists, minlength=count)
            shift = free - (sizes.cumsum() - sizes)
            ordered[shift[packed >> 32] + np.arange(len(lists))] = values[packed & 0xFFFFFFFF]
            free += sizes
        save(self._folder, self._name, ordered)
        save(self._folder, f"{self._name}-offsets", offsets.astype(np.min_scalar_type(offsets[-1])))

    def close(self) -> None:
        self._spill.close()

    def _parts(self) -> Iterable[np.ndarray]:
        self._spill.seek(0)
        while part := self._spill.read(8 * _ENTRIES_SORTED_AT_ONCE):
            yield np.frombuffer(part, np.uint32).reshape(-1, 2).T


class Lists:
    def __init__(self, folder: Path, name: str) -> None:
        self._values, self._offsets = load(folder, name), load(folder, f"{name}-offsets")

    def __getitem__(self, number: int) -> np.ndarray:
        """List -1 is empty."""
        return self._values[self._offsets[number] : self._offsets[number + 1]]

    def sizes(self, numbers: np.ndarray) -> np.ndarray:
        return self._offsets[numbers + 1].astype(np.int64) - self._offsets[numbers]

    def joined(self, numbers: np.ndarray) -> np.ndarray:
        """These lists, one after another."""
        numbers = numbers[numbers >= 0]
        sizes = self.sizes(numbers)
        shifts = self._offsets[numbers] - (sizes.cumsum() - sizes)
        return self._values[np.repeat(shifts, sizes) + np.arange(sizes.sum())].astype(np.int64)


def distinct(values: np.ndarray) -> np.ndarray:
    """As `np.unique`, whose hashing is slower than a sort on numbers that are nearly in order."""
    values = np.sort(values)
    return values[np.concatenate([[True], values[1:] != values[:-1]])] if len(values) else values
