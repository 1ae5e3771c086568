"""Lossless compression for a small graph's arrays, which NumPy and zlib undo in a fraction of a second."""

import zlib

import numpy as np


def pack(values: np.ndarray, rising: bool) -> bytes:
    """The array's type, a line break, and the deflated bytes: every value's first, then every second, ...

    Values that are mostly `rising` are replaced by their differences. Those wrap around where a new row
    starts, and so does the sum that restores them.
    """
    if rising:
        values = np.diff(values, prepend=values.dtype.type(0))
    planes = np.ascontiguousarray(values).view(np.uint8).reshape(-1, values.itemsize).T
    # Repeats in such bytes are mostly chance, and cost more to point at than to spell out.
    deflater = zlib.compressobj(9, memLevel=9, strategy=zlib.Z_RLE)
    return f"{values.dtype.str}\n".encode() + deflater.compress(planes.tobytes()) + deflater.flush()


def unpack(content: bytes, rising: bool) -> np.ndarray:
    header, _, deflated = content.partition(b"\n")
    kind = np.dtype(header.decode())
    planes = np.frombuffer(zlib.decompress(deflated), np.uint8).reshape(kind.itemsize, -1)
    values = np.stack(list(planes), axis=1).view(kind).ravel()
    return np.cumsum(values, dtype=kind, out=values) if rising else values
