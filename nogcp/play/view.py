"""Reading a `Visible` from Python. Cells and clues are indices here, as in the arrays."""

from collections.abc import Iterable

import numpy as np

from nogcp.model.grid import Cell
from nogcp.model.position import Clue, Position
from nogcp.model.visible import MINE, SAFE, UNDECIDED, Visible, position_of
from nogcp.oracle.backend import Literal


class View:
    def __init__(self, width: int, height: int, visible: Visible) -> None:
        self.width, self.height, self.visible = width, height, visible

    def index(self, cell: Cell) -> int:
        return cell[0] * self.width + cell[1]

    def cells_at(self, indices: Iterable[int]) -> tuple[Cell, ...]:
        return tuple(divmod(index, self.width) for index in sorted(indices))

    def split(self, literals: Iterable[Literal]) -> tuple[tuple[Cell, ...], tuple[Cell, ...]]:
        """The safe cells and the mines, each in row-major order."""
        by_value: tuple[list[int], list[int]] = [], []
        for cell, value in literals:
            by_value[value].append(cell)
        return self.cells_at(by_value[SAFE]), self.cells_at(by_value[MINE])

    @property
    def decided(self) -> int:
        """How many cells are decided. It is also a mark for `since` and `rewind`."""
        return int(self.visible.tally["decided"])

    @property
    def total_clue(self) -> int:
        return len(self.visible.clues) - 1

    def is_decided(self, cell: int) -> bool:
        return bool(self.visible.cells[cell]["state"] != UNDECIDED)

    def is_shown(self, clue: int) -> bool:
        return bool(self.visible.clues[clue]["shown"])

    def is_far(self, cell: int) -> bool:
        """Whether no shown clue but the total holds a cell."""
        first, last, *_ = self.visible.cells[cell].item()
        return not self.visible.clues["shown"][self.visible.links[first:last]].any()

    def cells_of(self, clue: int) -> list[int]:
        first, last, *_ = self.visible.clues[clue].item()
        return list(self.visible.links[first:last].tolist())

    def number_of(self, shown_clue: int) -> int:
        mines = self.visible.cells["state"][self.cells_of(shown_clue)] == MINE
        return int(self.visible.clues[shown_clue]["need"] + mines.sum())

    def clue(self, shown_clue: int) -> Clue:
        """A clue, reduced by the decided cells."""
        cells = np.array(self.cells_of(shown_clue), np.int64)
        left = cells[self.visible.cells["state"][cells] == UNDECIDED]
        return Clue(shown_clue, tuple(left.tolist()), int(self.visible.clues[shown_clue]["need"]))

    def position(self) -> Position:
        return position_of(self.visible)

    def since(self, mark: int) -> list[Literal]:
        """The cells proved since `mark`, with their values, in order."""
        cells = self.visible.trail[mark : self.visible.tally["proved"]]
        return list(zip(cells.tolist(), self.visible.cells["proved"][cells].tolist(), strict=True))
