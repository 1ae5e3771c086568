"""Lossless compression for a small graph's arrays, which NumPy and zlib undo in a fraction of a second."""

import zlib

import numpy as np


def pack(values: np.ndarray, rising: bool) -> bytes:
    """A line that describes the array, and its deflated bytes: every value's lowest, then the next, ...

    Values that are mostly `rising` are replaced by their differences. Those wrap around where a new row
    starts, and so does the sum that restores them. Bits that are 0 at either end of all values are left out.
    """
    bits = np.ascontiguousarray(values).view(f"u{values.itemsize}")
    if rising:
        bits = np.diff(bits, prepend=bits.dtype.type(0))
    used = int(np.bitwise_or.reduce(bits)) or 1
    shifts = range((used & -used).bit_length() - 1, used.bit_length(), 8)
    planes = b"".join((bits >> shift).astype(np.uint8).tobytes() for shift in shifts)
    # Repeats in such bytes are mostly chance, and cost more to point at than to spell out.
    deflater = zlib.compressobj(9, memLevel=9, strategy=zlib.Z_RLE)
    header = f"{values.dtype.str} {shifts.start} {len(shifts)}\n"
    return header.encode() + deflater.compress(planes) + deflater.flush()


def unpack(content: bytes, rising: bool) -> np.ndarray:
    header, _, deflated = content.partition(b"\n")
    name, shift, count = header.decode().split()
    kind = np.dtype(name)
    planes = np.frombuffer(zlib.decompress(deflated), np.uint8).reshape(int(count), -1)
    bits = planes[-1].astype(f"u{kind.itemsize}")
    for plane in planes[-2::-1]:
        bits <<= 8
        bits |= plane
    bits <<= int(shift)
    return (np.cumsum(bits, dtype=bits.dtype, out=bits) if rising else bits).view(kind)
