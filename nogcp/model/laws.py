"""The laws that a layout may have to obey, a row each. A law is one or many clues, its pieces.

A row holds all that other code needs to know of its law. Users' own are added to the table.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import product
from typing import Any, NamedTuple

from nogcp.model import connection
from nogcp.model.cells import Cell, cell_name
from nogcp.model.diagrams import Diagram
from nogcp.model.functions import HOLDS, Function, Spot
from nogcp.model.readers import LINES, Automaton, Ground

_DIRECTIONS = [(0, 1), (1, -1), (1, 0), (1, 1)]


class Piece(NamedTuple):
    name: str
    #: How an explanation speaks of it.
    subject: str
    #: In row-major order.
    cells: tuple[Cell, ...]
    #: It gives the diagram, which may take a while. With None, the piece is a plain count.
    diagram: Callable[[], Diagram] | None
    #: A plain count holds one in so many of all the mines.
    one_in: int = 0


class Law(NamedTuple):
    pieces: Callable[[Ground], Iterator[Piece]]
    #: A sentence for the player.
    words: str
    #: Every layout that obeys it has a multiple of so many mines.
    step: int = 1
    #: Whether a cell and all its neighbours can be safe, as after a first click on a zero.
    allows_zeros: bool = True
    #: Whether its pieces are the counts of the rows and then the columns, which follow from the
    #: total.
    shares_the_total: bool = False
    #: Whether it is one clue over all the cells, of a small board with no hole.
    is_whole: bool = False
    #: For a user's own: its code, as it is sent to a worker.
    own: Any = None


@cache
def _allowing(allows: Callable[[tuple[int, ...]], bool]) -> Automaton:
    return Automaton(
        LINES,
        (),
        lambda mines, _, mine: (*mines, mine),
        lambda mines: HOLDS if allows(mines) else (),
    )


def _piece(name: str, subject: str, cells: Sequence[Cell], allows: Callable[..., bool]) -> Piece:
    """`allows` is given the cells' values in the order of `cells`."""
    return Piece(name, subject, tuple(sorted(cells)), partial(_allowing(allows).along, cells))


def _blocks(ground: Ground) -> Iterator[Piece]:
    for row, col in ground.present:
        cells, name = tuple(product((row, row + 1), (col, col + 1))), cell_name((row, col))
        if all(map(ground.has, cells)):
            yield _piece(f"quad {name}", f"the 2x2 block at {name}", cells, any)


def _not_all(mines: tuple[int, ...]) -> bool:
    return not all(mines)


def _triplets(ground: Ground) -> Iterator[Piece]:
    for (row, col), (down, right) in product(ground.present, _DIRECTIONS):
        cells = [(row + step * down, col + step * right) for step in range(3)]
        if all(map(ground.has, cells)):
            first, last = cell_name(cells[0]), cell_name(cells[-1])
            yield _piece(
                f"triplet {first} {last}", f"the triplet from {first} to {last}", cells, _not_all
            )


def _is_no_mine_or_has_one(mines: tuple[int, ...]) -> bool:
    return not mines[0] or sum(mines[1:]) == 1


def _crosses(ground: Ground) -> Iterator[Piece]:
    for row, col in ground.present:
        cross = (row, col), (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)
        cells, name = list(filter(ground.has, cross)), cell_name((row, col))
        yield _piece(f"dual {name}", f"the domino law at {name}", cells, _is_no_mine_or_has_one)


def _rows_and_columns(ground: Ground) -> Iterator[Piece]:
    for row in range(ground.height):
        cells = tuple(filter(ground.has, product([row], range(ground.width))))
        yield Piece(f"balance row {row}", f"the balance of row {row}", cells, None, ground.height)
    for col in range(ground.width):
        cells = tuple(filter(ground.has, product(range(ground.height), [col])))
        yield Piece(f"balance col {col}", f"the balance of column {col}", cells, None, ground.width)


def at_every_cell(name: str, holds: Callable[[Spot], Any], words: str, own: Any = None) -> Law:
    """The law that a function holds at each cell."""
    function = Function(name, holds, is_law=True)

    def pieces(ground: Ground) -> Iterator[Piece]:
        for cell in ground.present:
            where, cells = cell_name(cell), tuple(function.cells(ground, cell))
            diagram = partial(function.diagram, ground, cell)
            yield Piece(f"{name} {where}", f"the law {name} at {where}", cells, diagram)

    return Law(pieces, words, own=own)


def _is_in_a_triplet(cell: Spot) -> bool:
    def run(down: int, right: int) -> int:
        return cell.mine(down, right) and 1 + cell.mine(2 * down, 2 * right)

    return not cell.mine(0, 0) or any(run(d, r) + run(-d, -r) >= 2 for d, r in _DIRECTIONS)


def _whole(name: str, diagram: Callable[[int, int], Diagram], words: str) -> Law:
    def pieces(ground: Ground) -> Iterator[Piece]:
        own = partial(diagram, ground.width, ground.height)
        yield Piece(name, f"the law {name}", ground.present, own)

    return Law(pieces, words, is_whole=True)


LAWS = {
    "quad": Law(_blocks, "Every 2x2 block has at least one mine.", allows_zeros=False),
    "no_triplet": Law(_triplets, "No three mines lie side by side in a line."),
    "dual": Law(_crosses, "Each mine shares a side with exactly one other.", step=2),
    "balance": Law(
        _rows_and_columns,
        "All rows have equally many mines, and so do all columns.",
        shares_the_total=True,
    ),
    "in_triplet": at_every_cell(
        "in_triplet",
        _is_in_a_triplet,
        "Each mine is one of three that lie side by side in a row, a column or a diagonal.",
    ),
    "connected": _whole(
        "connected", connection.connected, "All the mines are joined, by sides or corners."
    ),
    "outside": _whole(
        "outside",
        connection.outside,
        "The safe cells are all joined by sides, and each mine is joined to the edge by mines "
        "that share sides.",
    ),
    "snake": _whole(
        "snake",
        connection.snake,
        "The mines form one path by sides, which touches itself at corners only.",
    ),
}


def shares_the_total(laws: Sequence[str]) -> bool:
    return any(LAWS[name].shares_the_total for name in laws)
