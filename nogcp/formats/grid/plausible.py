"""A quick test of whether a reading of a grid can be meant. It is no proof that a layout fits."""

import numpy as np

from nogcp.model.board import Board, shape_of
from nogcp.model.cells import Cell
from nogcp.model.grids import SQUARE
from nogcp.model.meanings import COUNT

_WAVES = 8


def is_plausible(board: Board, trust_flags: bool) -> bool:
    """False if counting, one clue at a time, soon runs into a contradiction. Only counts on the
    square grid are tested, and a layout has been checked against its clues already."""
    if board.mines is not None or board.wrap or board.grid != SQUARE or board.numbers != COUNT:
        return True
    size = board.height, board.width
    numbers, closed, mines = np.full(size, -1), np.ones(size, bool), np.zeros(size, bool)
    for row, col, number in board.clues:
        numbers[row, col], closed[row, col] = -1 if number is None else number, False
    for cell in board.holes:
        closed[cell] = False
    for cell in board.flags if trust_flags else ():
        closed[cell], mines[cell] = False, True
    shown = numbers >= 0
    for _ in range(_WAVES):
        need, free = numbers - _around(mines), _around(closed)
        if (shown & ((need < 0) | (need > free))).any():
            return False
        found = closed & (_around(shown & (need == free)) > 0)
        closed &= ~found & (_around(shown & (need == 0)) == 0)
        mines |= found
    return _fits_counts(board, mines, mines | closed)


def numbers_count(board: Board, marked: set[Cell]) -> bool:
    """Whether each number is the count of the marked cells and flags around it, and some number
    touches a marked cell."""
    shape, mines = shape_of(board), marked.union(board.flags)
    numbers = {(row, col): number for row, col, number in board.clues if number is not None}
    if any(len(mines.intersection(shape.neighbours(cell))) != n for cell, n in numbers.items()):
        return False
    return any(marked.intersection(shape.neighbours(cell)) for cell in numbers)


def _around(marked: np.ndarray) -> np.ndarray:
    padded = np.pad(marked.astype(np.int8), 1)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    return rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] - marked  # type: ignore[no-any-return]


def _fits_counts(board: Board, least: np.ndarray, most: np.ndarray) -> bool:
    return all(
        count is None or low <= count <= high
        for counts, axis in ((board.row_counts, 1), (board.col_counts, 0), ([board.total], None))
        for count, low, high in zip(
            counts or (), np.ravel(least.sum(axis)), np.ravel(most.sum(axis)), strict=False
        )
    )
