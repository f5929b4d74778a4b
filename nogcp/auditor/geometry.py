"""Which cells a number counts. The auditor works that out for itself too."""

from itertools import product

from nogcp.model.board import Board
from nogcp.model.cells import Cell


def cells_of(board: Board) -> list[Cell]:
    return list(product(range(board.height), range(board.width)))


def neighbours(board: Board, cell: Cell) -> list[Cell]:
    rows = range(max(cell[0] - 1, 0), min(cell[0] + 2, board.height))
    cols = range(max(cell[1] - 1, 0), min(cell[1] + 2, board.width))
    return [other for other in product(rows, cols) if other != cell]
