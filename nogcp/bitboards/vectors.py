"""A set of cells as one machine vector, and how Numba learns to compute with it.

A row of the board is a lane of the vector, and a column is a bit of that lane. LLVM splits the
vector into the widest registers that the processor has.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, get_type_hints

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from nogcp.kernels.compiled import Array
from nogcp.kernels.mode import Function
from nogcp.model.limits import BITBOARD_COLUMNS, BITBOARD_ROWS

_LANE, _INTEGER, _BIT = ir.IntType(BITBOARD_COLUMNS), ir.IntType(64), ir.IntType(1)
_VECTOR, _CELLS = ir.VectorType(_LANE, BITBOARD_ROWS), BITBOARD_ROWS * BITBOARD_COLUMNS
_WORDS = ir.VectorType(_INTEGER, _CELLS // _INTEGER.width)
_ZERO = ir.Constant(_VECTOR, None)


#: The row in each lane. With the even rows first, a step up or down moves one half of the vector
#: whole, which matters where the halves are separate registers.
_ROWS = [*range(0, BITBOARD_ROWS, 2), *range(1, BITBOARD_ROWS, 2)]
_LANE_OF = {row: _ROWS.index(row) for row in range(BITBOARD_ROWS)}


def _picked(builder: Any, value: Any, lanes: list[int]) -> Any:
    """Those lanes of a vector. The one past its last is empty."""
    return builder.shuffle_vector(value, _ZERO, ir.Constant(_VECTOR, lanes))


def _in_each_lane(value: int) -> Any:
    return ir.Constant(_VECTOR, [value] * BITBOARD_ROWS)


@dataclass(frozen=True)
class Bits:
    """A set of cells. Inside a `formula`, each operation writes the instruction that does it."""

    builder: Any
    value: Any

    def __and__(self, other: "Bits") -> "Bits":
        return self.made(self.builder.and_(self.value, other.value))

    def __or__(self, other: "Bits") -> "Bits":
        return self.made(self.builder.or_(self.value, other.value))

    def __xor__(self, other: "Bits") -> "Bits":
        return self.made(self.builder.xor(self.value, other.value))

    def __invert__(self) -> "Bits":
        return self ^ self.made(_in_each_lane(-1))

    def __sub__(self, other: "Bits") -> "Bits":
        return self & ~other

    def at(self, down: int, right: int) -> "Bits":
        """The cells from which that step leads into the set."""
        value, builder = self.value, self.builder
        if down:
            value = _picked(
                builder, value, [_LANE_OF.get(row + down, BITBOARD_ROWS) for row in _ROWS]
            )
        if right:
            value = (builder.lshr if right > 0 else builder.shl)(value, _in_each_lane(abs(right)))
        return self.made(value)

    def made(self, value: Any) -> "Bits":
        return Bits(self.builder, value)


class _BitsType(types.Type):  # type: ignore[misc]
    pass


_BITS, _ANYTHING = _BitsType("Bits"), (types.VarArg(types.Any),)
register_model(_BitsType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def formula(function: Function) -> Function:
    """Make a function of `Bits` callable from compiled code, and leave it callable by formulas.

    It runs once for each place that calls it, while that is compiled, and leaves straight-line
    vector code there. So its loops are unrolled, and it cannot branch on what its arguments hold.
    """
    _teach(function, function, get_type_hints(function)["return"], *_ANYTHING)
    return function


def _teach(name: Any, function: Callable[..., Any], returns: Any, *accepts: Any) -> None:
    """Have Numba write `function` wherever `name` is called. `accepts` limits an operator."""
    result = _numba_type(returns)

    class Typing(AbstractTemplate):  # type: ignore[misc]
        key = name

        def generic(self, kinds: Any, keywords: Any) -> Any:
            return result(*kinds) if accepts in (_ANYTHING, kinds) else None

    infer_global(name, types.Function(Typing))

    def write(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        given = (
            _wrap(context, builder, *each) for each in zip(signature.args, values, strict=True)
        )
        return _unwrap(context, builder, result, function(*given))

    lower_builtin(name, *accepts)(write)


def _numba_type(hint: Any) -> Any:
    simple = {Bits: _BITS, bool: types.boolean, int: types.int64, type(None): types.none}
    if hint in simple:
        return simple[hint]
    return types.BaseTuple.from_types([*map(_numba_type, get_type_hints(hint).values())], hint)


@dataclass(frozen=True)
class _Memory:
    builder: Any
    first: Any

    def address(self, kind: Any, place: Any) -> Any:
        return self.builder.gep(self.builder.bitcast(self.first, kind.as_pointer()), [place])


def _wrap(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if isinstance(kind, types.BaseNamedTuple):
        parts = zip(kind, cgutils.unpack_tuple(builder, value), strict=True)
        return kind.instance_class(*(_wrap(context, builder, *part) for part in parts))
    if isinstance(kind, types.Array):
        return _Memory(builder, context.make_array(kind)(context, builder, value).data)
    return Bits(builder, value) if kind == _BITS else value


def _unwrap(context: Any, builder: Any, kind: Any, result: Any) -> Any:
    if isinstance(kind, types.BaseNamedTuple):
        parts = [_unwrap(context, builder, *part) for part in zip(kind, result, strict=True)]
        return context.make_tuple(builder, kind, parts)
    if kind == types.none:
        return context.get_dummy_value()
    return result.value if kind == _BITS else result


for _name in ("and_", "or_", "xor", "sub"):
    _plain, _in_place = getattr(operator, _name), getattr(operator, f"i{_name.rstrip('_')}")
    for _operator in (_plain, _in_place):
        _teach(_operator, _plain, Bits, _BITS, _BITS)


def _call(builder: Any, name: str, result: Any, value: Any) -> Any:
    kind = ir.FunctionType(result, [value.type])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [value])


@formula
def none_of(cells: Bits) -> Bits:
    """The empty set."""
    return cells.made(_ZERO)


@formula
def has_any(cells: Bits) -> bool:
    builder = cells.builder
    words = builder.bitcast(cells.value, _WORDS)
    merged = _call(builder, f"llvm.vector.reduce.or.v{_WORDS.count}i64", _INTEGER, words)
    return builder.icmp_unsigned("!=", merged, _INTEGER(0))  # type: ignore[no-any-return]


@formula
def size_of(cells: Bits) -> int:
    builder, suffix = cells.builder, f"v{_WORDS.count}i64"
    sizes = _call(builder, f"llvm.ctpop.{suffix}", _WORDS, builder.bitcast(cells.value, _WORDS))
    return _call(builder, f"llvm.vector.reduce.add.{suffix}", _INTEGER, sizes)  # type: ignore[no-any-return]


@formula
def first_of(cells: Bits) -> Bits:
    """One of the cells, as a set. In two's complement, `x & -x` is x's lowest
    bit; that picks a lane, and then a bit of it."""
    builder, value = cells.builder, cells.value
    used = builder.bitcast(builder.icmp_unsigned("!=", value, _ZERO), ir.IntType(BITBOARD_ROWS))
    lane = builder.bitcast(
        builder.and_(used, builder.neg(used)), ir.VectorType(_BIT, BITBOARD_ROWS)
    )
    return cells.made(builder.select(lane, builder.and_(value, builder.sub(_ZERO, value)), _ZERO))


@formula
def all_if_bit(cells: Bits, number: int, bit: int) -> Bits:
    """The set if that bit of the number is 1, and otherwise nothing."""
    builder = cells.builder
    is_set = builder.trunc(builder.lshr(number, _INTEGER(bit)), _BIT)
    return cells.made(builder.select(is_set, cells.value, _ZERO))


@formula
def load(array: Array, place: int) -> Bits:
    """One of the sets in a contiguous array that has an unsigned integer for each row."""
    rows = array.builder.load(array.address(_VECTOR, place), align=1)
    return Bits(array.builder, _picked(array.builder, rows, _ROWS))


@formula
def store(array: Array, place: int, cells: Bits) -> None:
    rows = _picked(array.builder, cells.value, list(_LANE_OF.values()))
    array.builder.store(rows, array.address(_VECTOR, place), align=1)


@formula
def from_bytes(array: Array) -> Bits:
    """The set of the bytes that are not zero, in an array that has one for each bit."""
    builder, kind = array.builder, ir.VectorType(ir.IntType(8), _CELLS)
    marks = builder.load(array.address(kind, _INTEGER(0)), align=1)
    is_set = builder.icmp_unsigned("!=", marks, ir.Constant(kind, None))
    return Bits(builder, _picked(builder, builder.bitcast(is_set, _VECTOR), _ROWS))
