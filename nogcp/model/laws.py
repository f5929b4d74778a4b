"""The laws that a layout may have to obey, a row each. A law is many small clues, its pieces."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from nogcp.model.cells import Cell, cell_name

BALANCE = "balance"


class Piece(NamedTuple):
    name: str
    #: How an explanation speaks of it.
    subject: str
    cells: tuple[Cell, ...]


class Law(NamedTuple):
    #: From the cells that exist, and the width and the height.
    pieces: Callable[[dict[Cell, None], int, int], Iterator[Piece]]
    #: Whether a piece allows a pattern of its cells. With None it is a plain count: its share of
    #: the total among the pieces that run its way.
    allows: Callable[[tuple[int, ...]], bool] | None
    words: str
    #: Every layout that obeys it has a multiple of so many mines.
    step: int = 1


def _blocks(present: dict[Cell, None], *_: int) -> Iterator[Piece]:
    for row, col in present:
        cells, name = tuple(product((row, row + 1), (col, col + 1))), cell_name((row, col))
        if all(cell in present for cell in cells):
            yield Piece(f"quad {name}", f"the 2x2 block at {name}", cells)


def _triplets(present: dict[Cell, None], *_: int) -> Iterator[Piece]:
    for (row, col), (down, right) in product(present, [(0, 1), (1, -1), (1, 0), (1, 1)]):
        cells = tuple((row + step * down, col + step * right) for step in range(3))
        if all(cell in present for cell in cells):
            first, last = cell_name(cells[0]), cell_name(cells[-1])
            yield Piece(f"triplet {first} {last}", f"the triplet from {first} to {last}", cells)


def _crosses(present: dict[Cell, None], *_: int) -> Iterator[Piece]:
    for row, col in present:
        cross = (row, col), (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)
        cells, name = tuple(cell for cell in cross if cell in present), cell_name((row, col))
        yield Piece(f"dual {name}", f"the domino law at {name}", cells)


def _rows_and_columns(present: dict[Cell, None], width: int, height: int) -> Iterator[Piece]:
    for row in range(height):
        cells = tuple(cell for cell in product([row], range(width)) if cell in present)
        yield Piece(f"balance row {row}", f"the balance of row {row}", cells)
    for col in range(width):
        cells = tuple(cell for cell in product(range(height), [col]) if cell in present)
        yield Piece(f"balance col {col}", f"the balance of column {col}", cells)


LAWS = {
    "quad": Law(_blocks, any, "Every 2x2 block has a mine."),
    "no_triplet": Law(
        _triplets, lambda mines: not all(mines), "No three mines lie side by side in a line."
    ),
    "dual": Law(
        _crosses,
        lambda mines: not mines[0] or sum(mines[1:]) == 1,
        "Each mine shares a side with exactly one other.",
        step=2,
    ),
    BALANCE: Law(
        _rows_and_columns, None, "All rows have equally many mines, and so do all columns."
    ),
}
