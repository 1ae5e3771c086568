"""Tables of strings for compiled code, read straight from a model's MessagePack files.

Making Python objects of the segmenter's strings, over a million, would take two seconds. A table keeps
only their 64-bit hashes, so about one look-up in 10^13 finds a string that is not there.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

ABSENT = -1
EMPTY = np.uint64(0x243F6A8885A308D3)
"""The hash of the empty string."""
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)

# The first bytes of MessagePack's values. The longer forms of a kind go on with 1, 2 or 4 bytes of number.
_SHORT_MAP, _SHORT_LIST, _SHORT_STRING, _NIL = 0x80, 0x90, 0xA0, 0xC0
_INTEGER, _STRING, _LIST, _MAP = 0xCC, 0xD9, 0xDC, 0xDE


class StringTable(NamedTuple):
    hashes: np.ndarray
    values: np.ndarray

    @classmethod
    def of(cls, packed: bytes) -> "StringTable":
        """From a packed map of strings to numbers, or a packed list of strings, which get their positions."""
        hashes, values = _unpack(np.frombuffer(packed, np.uint8))
        size = 1 << (2 * len(hashes)).bit_length()
        table = cls(np.zeros(size, np.uint64), np.full(size, ABSENT, np.int32))
        _fill(table, hashes, values)
        return table


@njit(cache=True, inline="always")
def extended(state: np.uint64, data: np.ndarray, start: int, stop: int) -> np.uint64:
    """The hash of a string that goes on with these bytes, given the hash so far."""
    for place in range(start, stop):
        state = (state ^ np.uint64(data[place])) * _MIXER
        state ^= state >> _HALF
    return state


@njit(cache=True, inline="always")
def look_up(table: StringTable, key: np.uint64) -> int:
    return table.values[_slot(table.hashes, key)]


@njit(cache=True, inline="always")
def _slot(hashes: np.ndarray, key: np.uint64) -> int:
    mask = len(hashes) - 1
    slot = np.int64(key >> _HALF) & mask
    while hashes[slot] and hashes[slot] != key:
        slot = (slot + 1) & mask
    return slot  # pyright: ignore[reportReturnType]


@njit(cache=True)
def _fill(table: StringTable, hashes: np.ndarray, values: np.ndarray) -> None:
    for index in range(len(hashes)):
        slot = _slot(table.hashes, hashes[index])
        table.hashes[slot], table.values[slot] = hashes[index], values[index]


@njit(cache=True, boundscheck=True)
def _unpack(data: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    is_map = data[0] < _SHORT_LIST or data[0] >= _MAP
    count, place = _number(data, 0)
    hashes, values = np.empty(count, np.uint64), np.arange(count)
    for index in range(count):
        length, start = _number(data, place)
        place = start + length
        hashes[index] = extended(EMPTY, data, start, place)
        if is_map:
            values[index], place = _number(data, place)
    return hashes, values


@njit(cache=True, inline="always")
def _number(data: np.ndarray, place: int) -> tuple[int, int]:
    """The integer at this place, or the length of the string, list or map there; and the place after it."""
    first = np.int64(data[place])
    number, width = 0, 0
    if first < _SHORT_MAP:
        number = first
    elif first < _NIL:
        number = first % (16 if first < _SHORT_STRING else 32)
    elif first < _LIST:
        width = 1 << (first - (_INTEGER if first < _STRING else _STRING)) % 4
    else:
        width = 2 << first % 2
    for index in range(width):
        number = number * 256 + data[place + 1 + index]
    return number, place + 1 + width  # pyright: ignore[reportReturnType]
