"""A classic game as its player sees it, with no logic in it: open cells and flags."""

from collections.abc import Iterable

from nogcp.model.cells import Cell, OpenCell
from nogcp.model.shape import Shape


class PlayerView:
    def __init__(self, shape: Shape, mines: Iterable[Cell], blanks: Iterable[Cell]) -> None:
        """Every cell begins closed. The `blanks` show no number when they are opened."""
        self._shape, self._mines, self._blanks = shape, frozenset(mines), frozenset(blanks)
        #: The open cells and their numbers.
        self.numbers: dict[Cell, int | None] = {}
        self.flags: set[Cell] = set()
        self.lost = False

    @property
    def won(self) -> bool:
        return not self.lost and len(self.numbers) == self._shape.area - len(self._mines)

    @property
    def over(self) -> bool:
        return self.lost or self.won

    def clues(self) -> list[OpenCell]:
        return [(*cell, number) for cell, number in self.numbers.items()]

    def open(self, cells: Iterable[Cell]) -> list[Cell]:
        """Open cells and flood around zeros. Return all the safe cells that this opened."""
        waiting, opened = list(cells), []
        while waiting:
            cell = waiting.pop()
            if cell in self._mines:
                self.lost = True
            elif cell not in self.numbers:
                around = self._shape.neighbours(cell)
                number = None if cell in self._blanks else len(self._mines.intersection(around))
                self.numbers[cell] = number
                self.flags.discard(cell)
                opened.append(cell)
                waiting += around if number == 0 else []
        return opened

    def chorded(self, cell: Cell) -> list[Cell]:
        """What a chord opens: the unflagged neighbours of a number that has all its flags."""
        around = self._shape.neighbours(cell)
        if self.numbers.get(cell) != len(self.flags.intersection(around)):
            return []
        return [near for near in around if near not in self.numbers and near not in self.flags]
