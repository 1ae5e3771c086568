"""Matrix products in which every row is summed in the same order.

BLAS rounds a row differently according to its place in the matrix. About one decision in a million is close
enough to turn on that, and then a resumed or extended build would differ from a fresh one. Numba cannot be
made to keep a tile of sums in registers, so the loop is written with its code generator, which turns it into
whatever vector instructions the processor has.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

ROWS, COLUMNS = 8, 48
"""`multiply_matrix` takes a left side with a multiple of these rows, and a right side with these columns."""
VECTOR_COLUMNS = 128
"""`multiply_vector` takes a matrix with a multiple of these columns."""


def weights(matrix: np.ndarray, columns: int = 1) -> np.ndarray:
    """A float32 copy, padded with zeros to a multiple of `columns`, that begins on a cache line."""
    shape = (*matrix.shape[:-1], matrix.shape[-1] + -matrix.shape[-1] % columns)
    room = np.zeros(np.prod(shape) + 16, np.float32)
    copy = room[-room.ctypes.data % 64 // 4 :][: np.prod(shape)].reshape(shape)
    copy[..., : matrix.shape[-1]] = matrix
    return copy


def _product(rows: int, vectors: int) -> Any:
    """A function `(left, right, out)` for compiled code, which works on tiles of `rows` by `vectors`."""

    @intrinsic
    def multiply(_: Any, left: Any, right: Any, out: Any) -> Any:
        if all(array.dtype == types.float32 and array.layout == "C" for array in (left, right, out)):
            return types.void(left, right, out), generate
        return None

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        left, right, out = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args, values, strict=True)
        )
        # Without AVX-512 there are half as many registers, each half as wide.
        is_wide = "+avx512f" in context.codegen().magic_tuple()[2]
        lanes, height = (16, rows) if is_wide else (8, max(rows // 2, 1))
        vector = ir.VectorType(ir.FloatType(), lanes)
        first_lane = ir.Constant(ir.VectorType(ir.IntType(32), lanes), [0] * lanes)
        depth, width = cgutils.unpack_tuple(builder, right.shape)
        number = width.type

        def place(array: Any, row: Any, stride: Any, column: Any) -> Any:
            return builder.gep(array.data, [builder.add(builder.mul(row, stride), column)])

        def lanes_at(array: Any, row: Any, column: Any, part: int) -> Any:
            start = place(array, row, width, builder.add(column, number(part * lanes)))
            return builder.bitcast(start, vector.as_pointer())

        sums = [[cgutils.alloca_once(builder, vector) for _ in range(vectors)] for _ in range(height)]
        total_rows = builder.sdiv(left.nitems, depth)
        with (
            cgutils.for_range_slice(builder, number(0), width, number(vectors * lanes)) as (column, _),
            cgutils.for_range_slice(builder, number(0), total_rows, number(height)) as (top, _),
        ):
            tile = [(builder.add(top, number(row)), sums[row]) for row in range(height)]
            for total in (total for row in sums for total in row):
                builder.store(ir.Constant(vector, [0.0] * lanes), total)
            with cgutils.for_range(builder, depth) as inner:
                parts = [
                    builder.load(lanes_at(right, inner.index, column, p), align=4) for p in range(vectors)
                ]
                for row, totals in tile:
                    value = builder.load(place(left, row, depth, inner.index))
                    single = builder.insert_element(vector(ir.Undefined), value, ir.IntType(32)(0))
                    repeated = builder.shuffle_vector(single, single, first_lane)
                    for part, total in zip(parts, totals, strict=True):
                        term = builder.fmul(repeated, part, flags=["contract"])
                        builder.store(builder.fadd(builder.load(total), term, flags=["contract"]), total)
            for row, totals in tile:
                for part, total in enumerate(totals):
                    builder.store(builder.load(total), lanes_at(out, row, column, part), align=4)

    return multiply


multiply_matrix = _product(ROWS, COLUMNS // 16)
multiply_vector = _product(1, VECTOR_COLUMNS // 16)
