"""A classic game as its player sees it, with no logic in it: open cells and flags."""

from collections.abc import Iterable

from nogcp.model.board import Board, OpenCell
from nogcp.model.grid import Cell, neighbours


class Screen:
    """It starts with the board's first click made and its flags placed."""

    def __init__(self, board: Board) -> None:
        self._size = board.width, board.height
        self._mines = frozenset(board.mines or ())
        self._blank = {(row, col) for row, col, number in board.clues if number is None}
        #: The open cells and their numbers.
        self.numbers: dict[Cell, int | None] = {}
        self.flags = set(board.flags)
        self.lost = False
        self.open([*(clue[:2] for clue in board.clues), *([board.start] if board.start else [])])

    @property
    def won(self) -> bool:
        width, height = self._size
        return not self.lost and len(self.numbers) == width * height - len(self._mines)

    @property
    def over(self) -> bool:
        return self.lost or self.won

    def clues(self) -> list[OpenCell]:
        return [(*cell, number) for cell, number in self.numbers.items()]

    def open(self, cells: Iterable[Cell]) -> None:
        waiting = list(cells)
        while waiting:
            cell = waiting.pop()
            if cell in self._mines:
                self.lost = True
            elif cell not in self.numbers:
                around = neighbours(cell, *self._size)
                number = None if cell in self._blank else len(self._mines.intersection(around))
                self.numbers[cell] = number
                self.flags.discard(cell)
                waiting += around if number == 0 else []

    def chorded(self, cell: Cell) -> list[Cell]:
        """What a chord opens: the unflagged neighbours of a number that has all its flags."""
        around = neighbours(cell, *self._size)
        if self.numbers.get(cell) != len(self.flags.intersection(around)):
            return []
        return [near for near in around if near not in self.numbers and near not in self.flags]


def shown_clues(board: Board) -> Iterable[OpenCell]:
    """A static board's open cells, or a classic board's after its first click."""
    return board.clues if board.start is None else sorted(Screen(board).clues())
