"""The regular grids, a row each."""

import math
from typing import NamedTuple

from nogcp.model.cells import Cell

Point = tuple[float, float]
#: A polygon's corners, with y downwards.
Outline = tuple[Point, ...]


class Grid(NamedTuple):
    #: From a cell to the cells that its number counts, as rows down and columns to the right, in
    #: row-major order. The first list is for even rows, and the second for odd ones.
    steps: tuple[tuple[Cell, ...], tuple[Cell, ...]]
    #: It ends the sentence "A number counts ...".
    words: str
    #: The outline of the first cell. Cells in a row are 1 apart.
    corners: Outline = ((0, 0), (1, 0), (1, 1), (0, 1))
    row_height: float = 1
    #: How far to the right the odd rows sit.
    stagger: float = 0

    def ring(self, row: int) -> list[Cell]:
        """A row's steps, in order around the circle."""

        def angle(step: Cell) -> float:
            shift = self.stagger * ((row + step[0]) % 2 - row % 2)
            return math.atan2(step[0], step[1] + shift)

        return sorted(self.steps[row % 2], key=angle)

    def outline(self, cell: Cell) -> Outline:
        row, col = cell
        left, top = col + self.stagger * (row % 2), row * self.row_height
        return tuple((left + x, top + y) for x, y in self.corners)


#: No step goes more rows or columns than this.
LONGEST_STEP = 2


def _at_distance(*squared: int) -> tuple[tuple[Cell, ...], tuple[Cell, ...]]:
    reach = range(-LONGEST_STEP, LONGEST_STEP + 1)
    steps = tuple((r, c) for r in reach for c in reach if r * r + c * c in squared)
    return steps, steps


_SIDE = 1 / math.sqrt(3)

SQUARE, PLUS = "square", "plus"
GRIDS = {
    SQUARE: Grid(_at_distance(1, 2), "the eight cells around it"),
    "hex": Grid(
        (
            ((-1, -1), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 0)),
            ((-1, 0), (-1, 1), (0, -1), (0, 1), (1, 0), (1, 1)),
        ),
        "the six cells that it touches",
        tuple(
            (x, y * _SIDE) for x, y in [(0.5, 0), (1, 0.5), (1, 1.5), (0.5, 2), (0, 1.5), (0, 0.5)]
        ),
        row_height=1.5 * _SIDE,
        stagger=0.5,
    ),
    "cross": Grid(_at_distance(1), "the four cells that share a side with it"),
    PLUS: Grid(_at_distance(1, 4), "the cells one or two steps up, down, left or right"),
    "knight": Grid(_at_distance(5), "the cells a knight's move away"),
}


WITH_SQUARE_CELLS = tuple(name for name, grid in GRIDS.items() if not grid.stagger)
