"""Vectors of 32 floats for compiled code, which stay in the processor's registers.

Numba turns a loop over an array into vector instructions too, but keeps its sums in memory, which
is several times slower. LLVM splits each vector into whatever registers the processor has.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model
from numpy.typing import NDArray

LANES = 32
Row = NDArray[np.float32]
"""LANES floats that lie side by side."""


class Vector(Protocol):
    """The operators work lane by lane."""

    def __add__(self, other: "Vector") -> "Vector": ...
    def __sub__(self, other: "Vector") -> "Vector": ...
    def __mul__(self, other: "Vector") -> "Vector": ...


class _VectorType(numba.types.Type):  # type: ignore[misc]
    pass


_VECTOR, _FLOATS = _VectorType("vector"), ir.VectorType(ir.FloatType(), LANES)
_ZEROS = ir.Constant(_FLOATS, None)
register_model(_VectorType)(lambda manager, it: models.PrimitiveModel(manager, it, _FLOATS))


def _address(context: Any, builder: Any, row_type: Any, row: Any) -> Any:
    data = context.make_array(row_type)(context, builder, row).data
    return builder.bitcast(data, _FLOATS.as_pointer())


def _read(_typing: object, row: Any) -> tuple[object, object]:
    def emit(context: Any, builder: Any, _signature: object, values: Any) -> object:
        return builder.load(_address(context, builder, row, values[0]), align=4)

    return _VECTOR(row), emit


def _write(_typing: object, row: Any, vector: Any) -> tuple[object, object]:
    def emit(context: Any, builder: Any, _signature: object, values: Any) -> None:
        builder.store(values[1], _address(context, builder, row, values[0]), align=4)

    return numba.void(row, vector), emit


def _spread(_typing: object, _number: Any) -> tuple[object, object]:
    def emit(_context: Any, builder: Any, _signature: object, values: Any) -> object:
        first = builder.insert_element(_ZEROS, values[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, _ZEROS, ir.VectorType(ir.IntType(32), LANES)(None))

    return _VECTOR(numba.float32), emit


def _multiply_add(_typing: object, one: Any, other: Any, rest: Any) -> tuple[object, object]:
    def emit(_context: Any, builder: Any, _signature: object, values: Any) -> object:
        kind, name = ir.FunctionType(_FLOATS, [_FLOATS] * 3), f"llvm.fmuladd.v{LANES}f32"
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)

    return _VECTOR(one, other, rest), emit


def _of_two(operate: Callable[..., Any]) -> Callable[[Vector, Vector], Vector]:
    def typer(_typing: object, one: Any, other: Any) -> tuple[object, object]:
        return _VECTOR(one, other), lambda _context, builder, _, values: operate(builder, *values)

    return cast(Callable[[Vector, Vector], Vector], intrinsic(typer))


def _pick_if(sign: str) -> Callable[[Vector, Vector], Vector]:
    return _of_two(lambda builder, *two: builder.select(builder.fcmp_ordered(sign, *two), *two))


def _define(sign: Callable[..., Any], operate: Callable[..., Any]) -> None:
    operation = _of_two(operate)
    overload(sign, inline="always")(
        lambda one, other: (lambda one, other: operation(one, other)) if one == _VECTOR else None
    )


read = cast(Callable[[Row], Vector], intrinsic(_read))
write = cast(Callable[[Row, Vector], None], intrinsic(_write))
spread = cast(Callable[[float], Vector], intrinsic(_spread))
"""One number in every lane."""
multiply_add = cast(Callable[[Vector, Vector, Vector], Vector], intrinsic(_multiply_add))
"""The product of the first two, plus the third."""
where_positive = _of_two(
    lambda builder, gate, vector: builder.select(
        builder.fcmp_ordered(">", gate, _ZEROS), vector, _ZEROS
    )
)
"""The second vector in the lanes where the first is above zero, and zero in the others."""
smaller, larger = _pick_if("<"), _pick_if(">")
"""Of two vectors, lane by lane."""
_define(operator.add, ir.IRBuilder.fadd)
_define(operator.sub, ir.IRBuilder.fsub)
_define(operator.mul, ir.IRBuilder.fmul)


def aligned_empty(dtype: np.dtype[Any]) -> NDArray[Any]:
    """Room for one record, on a cache line. A vector that straddles two is slower to read."""
    room = np.empty(dtype.itemsize + 64, np.uint8)
    return room[-room.ctypes.data % 64 :][: dtype.itemsize].view(dtype)
