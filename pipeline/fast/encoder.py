"""spaCy's window encoder: residual layers of a convolution over three words, maxout and layer norm.

The convolutions are most of a parse's arithmetic. Winograd's F(4, 3) transform gives four neighbouring
outputs from six matrix products in place of twelve.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit

from .products import ROWS, multiply_matrix, weights

TILE = 4
BLOCK = TILE * ROWS * 4
"""Rows that go through a layer together. Their products stay in the processor's cache."""

_POINTS = 6
_PIECES = 3
_FILTER_TRANSFORM = np.array(
    [
        [1 / 4, 0, 0],
        [-1 / 6, -1 / 6, -1 / 6],
        [-1 / 6, 1 / 6, -1 / 6],
        [1 / 24, 1 / 12, 1 / 6],
        [1 / 24, -1 / 12, 1 / 6],
        [0, 0, 1],
    ]
)


class Layout(NamedTuple):
    """Where the words of a batch stand among the encoder's rows.

    Each paragraph has whole tiles to itself, with a margin of empty rows on both sides, as in spaCy.

    Attributes:
        rows: Each word's row.
        opens: For each tile, and one more, whether a paragraph's tiles begin there.
    """

    rows: np.ndarray
    opens: np.ndarray

    @classmethod
    def of(cls, lengths: np.ndarray, margin: int) -> "Layout":
        tiles = -(-(lengths + 2 * margin) // TILE)
        first_tiles = np.cumsum(tiles) - tiles
        used = int(tiles.sum())
        opens = np.zeros(-(-used * TILE // BLOCK) * BLOCK // TILE + 1, np.bool_)
        opens[first_tiles] = opens[used:] = True
        shifts = first_tiles * TILE + margin - (np.cumsum(lengths) - lengths)
        return cls(np.arange(lengths.sum()) + np.repeat(shifts, lengths), opens)

    @property
    def size(self) -> int:
        return (len(self.opens) - 1) * TILE


class _Layer(NamedTuple):
    filters: np.ndarray
    bias: np.ndarray
    gain: np.ndarray
    shift: np.ndarray
    outside: np.ndarray
    """What a row holds before this layer when it is too far from any word to have heard of it."""


class Encoder:
    def __init__(self, model: Any) -> None:
        self.width: int = model.get_dim("nO")
        self._layers: list[_Layer] = []
        outside = np.zeros((1, self.width), np.float32)
        for residual in model.layers[0].layers:
            parts = {node.name: node for node in residual.walk()}
            maxout, norm = parts["maxout"], parts["layernorm"]
            # From (output, piece, place in the window and input) to (place, input, piece and output).
            kernel = maxout.get_param("W").reshape(self.width, _PIECES, 3, self.width).transpose(2, 3, 1, 0)
            filters = np.tensordot(_FILTER_TRANSFORM, kernel, 1).reshape(_POINTS, self.width, -1)
            bias = np.ascontiguousarray(maxout.get_param("b").T).ravel()
            gain, shift = (np.array(norm.get_param(name)) for name in "Gb")
            self._layers.append(_Layer(weights(filters), bias, gain, shift, outside[0]))
            outside = residual.predict(np.repeat(outside, 3, axis=0))[1:2].copy()
        # Beyond this margin, a row is either still `outside` or can no longer reach a word.
        self.margin = len(self._layers) // 2
        self._spread = weights(np.zeros((_POINTS, BLOCK // TILE, self.width)))
        self._products = weights(np.zeros((_POINTS, BLOCK // TILE, _PIECES * self.width)))

    def __call__(self, embeddings: np.ndarray, forms: np.ndarray, layout: Layout) -> np.ndarray:
        """A vector for each row of the layout, given the words as rows of `embeddings`."""
        before = np.zeros((layout.size, self.width), np.float32)
        before[layout.rows] = embeddings[forms]
        after = np.empty_like(before)
        for layer in self._layers:
            _apply(layer, before, layout.opens, self._spread, self._products, after)
            before, after = after, before
        return before


@njit(cache=True)
def multiply(rows: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """`rows @ matrix`, for a layout's rows and weights that are padded to `COLUMNS`."""
    out = np.empty((len(rows), matrix.shape[1]), np.float32)
    for start in range(0, len(rows), BLOCK):
        multiply_matrix(rows[start : start + BLOCK], matrix, out[start : start + BLOCK])
    return out


@njit(cache=True)
def _apply(
    layer: _Layer,
    before: np.ndarray,
    opens: np.ndarray,
    spread: np.ndarray,
    products: np.ndarray,
    after: np.ndarray,
) -> None:
    for start in range(0, len(before), BLOCK):
        _spread_tiles(before, start, opens, layer.outside, spread)
        for point in range(_POINTS):
            multiply_matrix(spread[point], layer.filters[point], products[point])
        _finish_tiles(products, layer.bias, layer.gain, layer.shift, before, start, after)


@njit(cache=True, fastmath=True)
def _spread_tiles(
    rows: np.ndarray, start: int, opens: np.ndarray, outside: np.ndarray, out: np.ndarray
) -> None:
    """Each tile of a block, with the rows on either side of it, as six combinations of them."""
    two, four, five = np.float32(2), np.float32(4), np.float32(5)
    for tile in range(out.shape[1]):
        row = start + tile * TILE
        left = outside if opens[row // TILE] else rows[row - 1]
        right = outside if opens[row // TILE + 1] else rows[row + TILE]
        a, b, c, d = rows[row], rows[row + 1], rows[row + 2], rows[row + 3]
        # A loop for each output, since the compiler vectorises only those that write to few arrays.
        target = out[0, tile]
        for i in range(len(target)):
            target[i] = four * left[i] - five * b[i] + d[i]
        for point, far, near in ((1, -four, -four), (2, four, -four)):
            target, sign = out[point, tile], np.float32(3 - 2 * point)
            for i in range(len(target)):
                target[i] = far * a[i] + near * b[i] + sign * c[i] + d[i]
        for point, sign in ((3, two), (4, -two)):
            target = out[point, tile]
            for i in range(len(target)):
                target[i] = sign * (c[i] - a[i]) + d[i] - b[i]
        target = out[5, tile]
        for i in range(len(target)):
            target[i] = four * a[i] - five * c[i] + right[i]


@njit(cache=True, fastmath=True)
def _finish_tiles(
    products: np.ndarray,
    bias: np.ndarray,
    gain: np.ndarray,
    shift: np.ndarray,
    before: np.ndarray,
    start: int,
    after: np.ndarray,
) -> None:
    """From the six products back to four rows, then maxout, layer norm and the residual."""
    width = len(gain)
    sums = np.empty((TILE, len(bias)), np.float32)
    best = np.empty(width, np.float32)
    first, second, third, fourth = sums[0], sums[1], sums[2], sums[3]
    for tile in range(products.shape[1]):
        p0, p1, p2 = products[0, tile], products[1, tile], products[2, tile]
        p3, p4, p5 = products[3, tile], products[4, tile], products[5, tile]
        for i in range(len(bias)):
            inner, outer = p1[i] + p2[i] + bias[i], p3[i] + p4[i]
            first[i] = p0[i] + inner + outer
            third[i] = inner + np.float32(4) * outer
        for i in range(len(bias)):
            inner, outer = p1[i] - p2[i] + bias[i], p3[i] - p4[i]
            second[i] = inner + np.float32(2) * outer
            fourth[i] = inner + np.float32(8) * outer + p5[i]
        for place in range(TILE):
            low, middle, high = sums[place, :width], sums[place, width : 2 * width], sums[place, 2 * width :]
            total = spread = np.float32(0)
            for i in range(width):
                best[i] = max(low[i], middle[i], high[i])
                total += best[i]
            mean = total / np.float32(width)
            for i in range(width):
                spread += (best[i] - mean) * (best[i] - mean)
            scale = np.float32(1) / np.sqrt(spread / np.float32(width) + np.float32(1e-8))
            source, target = before[start + tile * TILE + place], after[start + tile * TILE + place]
            for i in range(width):
                target[i] = source[i] + (best[i] - mean) * scale * gain[i] + shift[i]
