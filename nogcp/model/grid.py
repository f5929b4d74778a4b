"""Cells, and the geometry of a rectangular board."""

from functools import lru_cache

#: (row, column), counted from 0.
Cell = tuple[int, int]

MAX_NEIGHBOURS = 8
STEPS = tuple((down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right)


def neighbours(cell: Cell, width: int, height: int) -> list[Cell]:
    """The up to eight cells around `cell`, in row-major order."""
    row, col = cell
    return [
        (row + down, col + right)
        for down, right in STEPS
        if 0 <= row + down < height and 0 <= col + right < width
    ]


@lru_cache(maxsize=2)
def all_cells(width: int, height: int) -> tuple[Cell, ...]:
    """Every cell in row-major order, so that a cell's place here is its index."""
    return tuple((row, col) for row in range(height) for col in range(width))


def cell_name(cell: Cell) -> str:
    return f"r{cell[0]}c{cell[1]}"
