"""A board's geometry: its cells, which cells each clue counts, and how it is turned and drawn.

The rules and the oracle know nothing of this. They get only the clues that it numbers: one for each
cell, with that cell's index, then the rows, then the columns, and last the total.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from itertools import product
from typing import Any, NamedTuple

from nogcp.model.cells import NONE, Cell, cell_name

Point = tuple[float, float]

#: From a cell to the cells that its number counts: rows down, and columns to the right.
SQUARE_STEPS = tuple((down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right)


class Symmetry(NamedTuple):
    """A rotation or reflection of a rectangle: perhaps a transposition, and then perhaps flips."""

    transposes: bool
    flips_rows: bool
    flips_cols: bool


@dataclass(frozen=True)
class Shape:
    width: int
    height: int

    def __hash__(self) -> int:
        """Shapes are the keys of caches on hot paths, so only the size is hashed."""
        return self.size

    def __getstate__(self) -> dict[str, Any]:
        """What has been worked out and cached is not sent to other processes."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def size(self) -> int:
        """The number of cells."""
        return self.width * self.height

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell in row-major order, so that a cell's place here is its index."""
        return _all_cells(self.width, self.height)

    def has(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    def index(self, cell: Cell) -> int:
        return cell[0] * self.width + cell[1]

    def cell(self, index: int) -> Cell:
        return divmod(index, self.width)

    def cells_at(self, indices: Iterable[int]) -> tuple[Cell, ...]:
        """The cells with these indices, in row-major order."""
        return tuple(map(self.cells.__getitem__, sorted(indices)))

    @property
    def steps(self) -> Sequence[Cell]:
        return SQUARE_STEPS

    @property
    def most_neighbours(self) -> int:
        return len(self.steps)

    @property
    def is_square_grid(self) -> bool:
        """Whether this is the usual rectangle, in which a number counts the eight around it."""
        return self.steps == SQUARE_STEPS

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells that a number in `cell` counts, in row-major order."""
        row, col = cell
        width, height = self.width, self.height
        return [
            (row + down, col + right)
            for down, right in self.steps
            if 0 <= row + down < height and 0 <= col + right < width
        ]

    @cached_property
    def row_clues(self) -> range:
        return range(self.size, self.size + self.height)

    @cached_property
    def col_clues(self) -> range:
        return range(self.row_clues.stop, self.row_clues.stop + self.width)

    @cached_property
    def total_clue(self) -> int:
        return self.col_clues.stop

    def clue_cells(self, clue: int) -> Sequence[int]:
        """The indices of the cells that a clue counts, rising. NONE has none."""
        if clue < self.size:
            return () if clue == NONE else [*map(self.index, self.neighbours(self.cell(clue)))]
        if clue in self.row_clues:
            return range(self.size)[self.row_clues.index(clue) * self.width :][: self.width]
        if clue in self.col_clues:
            return range(self.col_clues.index(clue), self.size, self.width)
        return range(self.size)

    @cached_property
    def clue_name(self) -> Callable[[int], str]:
        """Gives `r3c4`, `row 2`, `col 5` or `total`. A cell has the name of its clue."""
        return lru_cache(maxsize=4096)(self._clue_name)

    def _clue_name(self, clue: int) -> str:
        if clue < self.size:
            return cell_name(self.cell(clue))
        if clue in self.row_clues:
            return f"row {self.row_clues.index(clue)}"
        return f"col {self.col_clues.index(clue)}" if clue in self.col_clues else "total"

    @property
    def symmetries(self) -> tuple[Symmetry, ...]:
        """The rotations and reflections that turn a board into the same puzzle."""
        return tuple(map(Symmetry._make, product([False, True], repeat=3)))

    def outline(self, cell: Cell) -> Sequence[Point]:
        """A cell's corners, with y downwards. A square cell's side is 1."""
        row, col = cell
        return (col, row), (col + 1, row), (col + 1, row + 1), (col, row + 1)


@lru_cache(maxsize=64)
def rectangle(width: int, height: int) -> Shape:
    return Shape(width, height)


@lru_cache(maxsize=2)  # The largest board's cells take 60 MB.
def _all_cells(width: int, height: int) -> tuple[Cell, ...]:
    return tuple(product(range(height), range(width)))
