"""Checks of the values that users give: sizes, cells and lists."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain
from numbers import Real
from typing import Any

from nogcp.model.cells import Cell
from nogcp.model.errors import InputError, quote
from nogcp.model.limits import MAX_SIDE, whole_number
from nogcp.model.shape import Shape

_MOST_CELLS_IN_A_TABLE = 10_000


def is_finite(value: Any) -> bool:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    return is_number and -math.inf < value < math.inf


def check_size(width: object, height: object) -> tuple[int, int]:
    return whole_number(width, "width", 1, MAX_SIDE), whole_number(height, "height", 1, MAX_SIDE)


def check_cell(value: object, name: str, shape: Shape) -> Cell:
    row, col = check_list(value, name, "[row, column]", length=2)
    if type(row) is not int or type(col) is not int:
        row, col = (whole_number(x, f"a row or column of {name}") for x in (row, col))
    if not (0 <= row < shape.height and 0 <= col < shape.width):
        size = f"{shape.width}x{shape.height}"
        raise InputError(f"{name} {quote((row, col))} is off the {size} board")
    if shape.holes and not shape.has((row, col)):
        raise InputError(f"{name} {row, col} is in a hole")
    return row, col


def check_cells(value: object, name: str, shape: Shape) -> tuple[Cell, ...]:
    """A list of different cells, in row-major order. `name` is what one of them is called."""
    cells = check_list(value, f"{name}s")
    if (plain := _plain_cells(cells, shape)) is not None:
        return plain
    return distinct([check_cell(cell, name, shape) for cell in cells], name)


def _plain_cells(cells: list[Any], shape: Shape) -> tuple[Cell, ...] | None:
    """The same result, far sooner, for pairs of integers that have no fault. Otherwise None."""
    if not cells:
        return ()
    if shape.size > _MOST_CELLS_IN_A_TABLE or not {list, tuple}.issuperset(map(type, cells)):
        return None
    if set(map(type, chain.from_iterable(cells))) != {int}:
        return None
    indices = list(map(_index_of(shape).get, map(tuple, cells)))
    different = set(indices)
    is_right = len(different) == len(indices) and None not in different
    return shape.cells_at(indices) if is_right else None  # type: ignore[arg-type]


@lru_cache(maxsize=16)
def _index_of(shape: Shape) -> dict[tuple[int, ...], int]:
    return {cell: shape.index(cell) for cell in shape.present}


def check_list(
    value: object, name: str, form: str = "a list", length: int | None = None
) -> list[Any]:
    is_list = type(value) in (list, tuple) or (
        isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
    )
    items = list(value) if is_list else None  # type: ignore[call-overload]
    if items is None or length not in (None, len(items)):
        raise InputError(f"{name} must be {form}, not {quote(value)}")
    return items  # type: ignore[no-any-return]


def distinct(entries: list[Any], name: str) -> tuple[Any, ...]:
    """Entries that each begin with a cell, in row-major order. No cell may come twice."""
    if len({entry[:2] for entry in entries}) < len(entries):
        seen = Counter(entry[:2] for entry in entries)
        raise InputError(f"{name} {seen.most_common(1)[0][0]} is listed twice")
    return tuple(sorted(entries))
