"""Which way serves a family of boards. A trial with a fixed seed decides, so the choice is the same
for every seed, every budget and every machine."""

from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from nogcp.kernels.compiled import Array, record
from nogcp.kernels.random_numbers import STREAM
from nogcp.kernels.visible import new_visible
from nogcp.model.diagrams import Diagram, in_order
from nogcp.model.errors import InputError
from nogcp.model.functions import HOLDS
from nogcp.model.numbering import law_numbers
from nogcp.model.random_boards import RandomBoards
from nogcp.model.shape import Cells, Shape
from nogcp.model.wording import option
from nogcp.play.hidden import new_hidden
from nogcp.play.lawful.drawing import (
    BY_ANNEALING,
    BY_REJECTION,
    BY_TABLE,
    METHOD,
    PIECE,
    TURN,
    Lawful,
    draw_lawfully,
)
from nogcp.play.lawful.table import PlacedDiagram, layers_for, table_of, totals_in

#: So many layouts within so many steps. A step takes a few nanoseconds.
_QUICK, _FAIR, _PATIENT = (10, 2_000_000), (3, 15_000_000), (3, 150_000_000)
_AT_ALL = 1, 300_000_000
_NO_TABLE = np.zeros(0, TURN)


def new_lawful(boards: RandomBoards, uniform: bool) -> Lawful:
    """If no way serves, that is an `InputError`."""
    shape, clear, mines = boards.shape, tuple(boards.kept_clear), boards.mines
    if not shape.laws:
        return Lawful(np.zeros(0, np.bool_), np.zeros(0, PIECE), _NO_TABLE, record(METHOD))
    try:
        return _lawful(shape, clear, mines, *_first_to_serve(shape, clear, mines, uniform))
    except _NoLayoutError as error:
        raise InputError(_no_layout(boards, *error.args)) from None
    except _OutOfReachError:
        raise InputError(_out_of_reach(boards.label, uniform)) from None


def _no_layout(boards: RandomBoards, totals: range) -> str:
    beside = " and keeps the first click clear" if boards.start else ""
    others = "nor does any with another number of mines"
    if totals:
        others = f"those that do have {totals[0]} to {totals[-1]} mines"
    if totals and len(boards.kept_clear) > 1:
        others += f", and {option('first_click', 'safe')} may allow more"
    return f"no layout of {boards.label} obeys its laws{beside}; {others}"


def _out_of_reach(label: str, uniform: bool) -> str:
    if not uniform:
        return f"no layout of {label} was found that obeys its laws; try another number of mines"
    return (
        f"layouts of {label} that obey its laws are too rare to be drawn uniformly, and too varied "
        f"to be counted; use a smaller board, or generate with {option('method', 'repair')}, which "
        "promises no uniform boards, and study those"
    )


class _NoLayoutError(Exception):
    """Its argument is the range in which the totals of all lawful layouts lie."""


class _OutOfReachError(Exception):
    pass


@lru_cache(maxsize=4)
def _first_to_serve(shape: Shape, clear: Cells, mines: int, uniform: bool) -> tuple[int, Array]:
    visible, hidden = new_visible(shape, False), new_hidden(shape)
    for way, table, (layouts, steps) in _ways(shape, clear, mines, uniform):
        lawful, stream = _lawful(shape, clear, mines, way, table), record(STREAM)
        if all(
            draw_lawfully(visible, hidden, lawful, stream, steps - int(lawful.method["steps"]))
            for _ in range(layouts)
        ):
            return way, table
    raise _OutOfReachError


def _ways(
    shape: Shape, clear: Cells, mines: int, uniform: bool
) -> Iterator[tuple[int, Array, tuple[int, int]]]:
    yield BY_REJECTION, _NO_TABLE, _QUICK
    pieces = [
        PlacedDiagram(
            shape.clue_cells(clue),
            piece.diagram() if piece.diagram else _count(len(piece.cells), n),
        )
        for (clue, n), (_, piece) in zip(
            law_numbers(shape, mines).items(), shape.pieces, strict=True
        )
    ]
    layers = layers_for(pieces, _allowed(shape, clear))
    if layers is None:
        if not uniform:
            yield BY_REJECTION, _NO_TABLE, _FAIR
            yield BY_ANNEALING, _NO_TABLE, _AT_ALL
        yield BY_REJECTION, _NO_TABLE, _PATIENT
        return
    if mines in (totals := totals_in(layers)):
        yield BY_TABLE, table_of(layers, mines), _QUICK
    raise _NoLayoutError(totals)


@cache
def _count(cells: int, mines: int) -> Diagram:
    return in_order(
        cells, 0, lambda found, _, mine: found + mine, lambda n: HOLDS if n == mines else ()
    )


def _allowed(shape: Shape, clear: Cells) -> Array:
    is_allowed = np.ones(shape.size, np.bool_)
    is_allowed[[*map(shape.index, clear + shape.holes)]] = False
    return is_allowed


def _lawful(shape: Shape, clear: Cells, mines: int, way: int, table: Array) -> Lawful:
    pieces = np.zeros(len(shape.pieces), PIECE)
    pieces["wanted"] = list(law_numbers(shape, mines).values())
    method = record(METHOD, way=way, mines=mines, first_clue=shape.law_clues.start)
    return Lawful(_allowed(shape, clear), pieces, table, method)
