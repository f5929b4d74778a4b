"""The laws of connection, as automata that read a whole board in row-major order.

A state is its **window**, the last cells read, with a label for each. Cells have the same label if
they are joined by way of cells that have been read. This is the method of Knuth's Simpath.
"""

from functools import lru_cache
from typing import NamedTuple

from nogcp.model.diagrams import Diagram, Shown, in_order
from nogcp.model.functions import HOLDS

Labels = tuple[int, ...]
#: The label of a cell that is no part of what is being joined, and that of a new piece.
_NOT, _NEW = 0, 99


class _Pieces(NamedTuple):
    """Those of the cells that must all be joined."""

    labels: Labels
    #: Whether a piece has left the window, after which there may be no other.
    is_closed: bool = False

    @property
    def are_one(self) -> bool:
        return max(self.labels, default=_NOT) <= 1


def _renamed(labels: Labels) -> Labels:
    names = {_NOT: _NOT}
    return tuple([names.setdefault(label, len(names)) for label in labels])


@lru_cache(maxsize=2**18)
def _joining(pieces: _Pieces, is_part: bool, touched: tuple[int, ...]) -> _Pieces | None:
    """Read one cell, which touches these places of the window. None if the pieces cannot be one."""
    labels, new = pieces.labels, _NOT
    if is_part:
        if pieces.is_closed:
            return None
        joined, new = {labels[place] for place in touched} - {_NOT}, _NEW
        labels = tuple([_NEW if label in joined else label for label in labels])
    leaving, kept = labels[0], (*labels[1:], new)
    if leaving == _NOT or leaving in kept:
        return _Pieces(_renamed(kept), pieces.is_closed)
    return None if any(kept) else _Pieces(kept, True)


def _by_sides(col: int) -> tuple[int, ...]:
    """In a window of one row: the cell above, and any to the left."""
    return (0, -1) if col else (0,)


@lru_cache(maxsize=4)
def connected(width: int, height: int) -> Diagram:
    """Its window has one more cell, for the corner above and to the left."""

    def step(pieces: _Pieces | None, place: int, mine: int) -> _Pieces | None:
        col = place % width
        touched = [1, *([0, -1] if col else []), *([2] if col < width - 1 else [])]
        return pieces and _joining(pieces, bool(mine), tuple(touched))

    def shows(pieces: _Pieces | None) -> Shown:
        return HOLDS if pieces and pieces.are_one else ()

    return in_order(width * height, _Pieces((_NOT,) * (width + 1)), step, shows)


@lru_cache(maxsize=4)
def outside(width: int, height: int) -> Diagram:
    """The safe cells are one piece, and close no ring around a mine. A ring may also close at a
    corner, which makes four cells a chessboard. If the safe cells are one piece, every such
    chessboard cuts one of its mines off from the edge."""
    State = tuple[_Pieces, bool] | None  # With whether the cell above and to the left is safe.

    def step(state: State, place: int, mine: int) -> State:
        if state is None:
            return None
        (pieces, corner), col = state, place % width
        above, left = pieces.labels[0], pieces.labels[-1] if col else _NOT
        is_chessboard = col and place >= width and bool(above) == bool(left) != corner == (not mine)
        closes_a_ring = not mine and above and above == left and not corner
        if is_chessboard or closes_a_ring:
            return None
        following = _joining(pieces, not mine, _by_sides(col))
        return following and (following, bool(above) and col < width - 1)

    def shows(state: State) -> Shown:
        return HOLDS if state and state[0].are_one else ()

    return in_order(width * height, (_Pieces((_NOT,) * width), False), step, shows)


class _Snake(NamedTuple):
    pieces: _Pieces
    #: By place in the window: the mines beside that mine so far.
    beside: tuple[int, ...]
    #: The mines that have left the window with just one beside them.
    ends: int


@lru_cache(maxsize=4)
def snake(width: int, height: int) -> Diagram:
    def step(state: _Snake | None, place: int, mine: int) -> _Snake | None:
        if state is None:
            return None
        labels, beside = state.pieces.labels, [*state.beside]
        sides = _by_sides(place % width)
        touched = [at for at in sides if labels[at]] if mine else []
        for at in touched:
            beside[at] += 1
        ends = state.ends + (beside[0] == 1)
        is_a_loop = len(touched) == 2 and labels[0] == labels[-1]
        if is_a_loop or max(beside) > 2 or ends > 2 or (labels[0] and not beside[0]):
            return None
        pieces = _joining(state.pieces, bool(mine), sides)
        return pieces and _Snake(pieces, (*beside[1:], len(touched)), ends)

    def shows(state: _Snake | None) -> Shown:
        is_one_path = state and state.pieces.are_one and state.ends + state.beside.count(1) == 2
        return HOLDS if is_one_path else ()

    return in_order(width * height, _Snake(_Pieces((_NOT,) * width), (0,) * width, 0), step, shows)
