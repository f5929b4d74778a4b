"""Checks of the values that users give: sizes, cells and lists."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

from nogcp.model.cells import Cell
from nogcp.model.errors import InputError, quote
from nogcp.model.limits import MAX_SIDE, whole_number
from nogcp.model.shape import Shape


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
    return distinct([check_cell(cell, name, shape) for cell in cells], name)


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
    seen = Counter(entry[:2] for entry in entries)
    if len(seen) < len(entries):
        raise InputError(f"{name} {seen.most_common(1)[0][0]} is listed twice")
    return tuple(sorted(entries))
