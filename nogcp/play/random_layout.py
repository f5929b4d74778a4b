"""Drawing a random board into a `Hidden`. A board depends only on its seed, index and attempt."""

from typing import NamedTuple

import numpy as np

from nogcp.kernels.compiled import BYTE, INDEX, Array, Record, entry, fields, inline, record
from nogcp.kernels.random_numbers import STREAM, below, first_state
from nogcp.kernels.visible import Visible
from nogcp.model.cells import MINE, SAFE
from nogcp.model.limits import MAX_INTEGER
from nogcp.model.random_boards import RandomBoards
from nogcp.play.hidden import BLANK, CLOSED, HOLE, SHOWN, Hidden, add_mines, read_diagrams
from nogcp.play.lawful.choosing import new_lawful
from nogcp.play.lawful.drawing import Lawful, draw_lawfully

RECIPE = fields(
    seed=np.int64,
    mines=np.int64,
    blanks=np.int64,
    picks=np.int64,  # how many random safe cells get another role: the blanks, and then numbers
    lies=np.bool_,  # whether each cell shows the higher or the lower of two numbers, at random
)


class Sampling(NamedTuple):
    """A family of random boards, as arrays."""

    #: The cells that may hold a mine.
    allowed: Array
    #: The roles that every board of the family begins with.
    roles: Array
    #: Scratch for a list of cells.
    pool: Array
    lawful: Lawful
    stream: Record
    recipe: Record


def new_sampling(boards: RandomBoards, seed: int, uniform: bool) -> Sampling:
    """Unless they must be `uniform`, layouts under laws are found in the quickest way."""
    shape, cells = boards.shape, boards.shape.size
    clear, holes = ([*map(shape.index, each)] for each in (boards.kept_clear, shape.holes))
    roles = np.full(shape.total_clue + 1, CLOSED, BYTE)
    roles[holes], roles[boards.shown_counts] = HOLE, SHOWN
    roles[shape.law_clues.start : shape.law_clues.stop] = SHOWN
    roles[shape.total_clue] = SHOWN if boards.shows_total else CLOSED
    if boards.start is not None:
        roles[shape.index(boards.start)] = SHOWN
    picks = boards.blanks + (boards.numbers or 0)
    if boards.kind == "static" and boards.numbers is None:
        picks = shape.area - boards.mines
    allowed = np.delete(np.arange(cells, dtype=INDEX), clear + holes)
    recipe = record(RECIPE, seed=seed, mines=boards.mines, blanks=boards.blanks, picks=picks)
    recipe["lies"], lawful = shape.meaning.lies, new_lawful(boards, uniform)
    return Sampling(allowed, roles, np.zeros(cells, INDEX), lawful, record(STREAM), recipe)


@entry
def draw_layout(
    visible: Visible, hidden: Hidden, sampling: Sampling, index: int, attempt: int
) -> None:
    recipe = sampling.recipe
    # With the size in the key, the settings of a sweep are independent samples.
    sampling.stream.state = first_state(
        (recipe.seed, len(visible.cells), recipe.mines, index, attempt)
    )
    hidden.numbers[:] = 0
    for clue in range(len(sampling.roles)):
        hidden.roles[clue] = sampling.roles[clue]
    if len(sampling.lawful.pieces):
        _lay_lawfully(visible, hidden, sampling)
    else:
        _lay_freely(visible, hidden, sampling)
    if recipe.picks:
        _pool_safe_cells(hidden, sampling, recipe.picks)
        for place in range(recipe.picks):
            hidden.roles[sampling.pool[place]] = BLANK if place < recipe.blanks else SHOWN
    if recipe.lies:
        for cell in range(len(hidden.layout)):
            hidden.too_high[cell] = below(sampling.stream, 2)
    read_diagrams(visible, hidden)


@inline
def _lay_freely(visible: Visible, hidden: Hidden, sampling: Sampling) -> None:
    """Floyd's sampling: each subset is equally likely, at one draw a mine."""
    hidden.layout[:] = SAFE
    for last in range(len(sampling.allowed) - sampling.recipe.mines, len(sampling.allowed)):
        cell = sampling.allowed[below(sampling.stream, last + 1)]
        add_mines(visible, hidden, sampling.allowed[last] if hidden.layout[cell] else cell, 1)


@inline
def _lay_lawfully(visible: Visible, hidden: Hidden, sampling: Sampling) -> None:
    """The way of drawing has passed a trial, so it needs no limit."""
    draw_lawfully(visible, hidden, sampling.lawful, sampling.stream, MAX_INTEGER)
    for cell in range(len(hidden.layout)):
        if hidden.layout[cell] == MINE:
            hidden.layout[cell] = SAFE
            add_mines(visible, hidden, cell, 1)


@inline
def _pool_safe_cells(hidden: Hidden, sampling: Sampling, wanted: int) -> None:
    """Begin the pool with so many different safe, closed cells, in random order."""
    pool, count = sampling.pool, 0
    for cell in range(len(hidden.layout)):
        pool[count] = cell
        count += (hidden.layout[cell] == SAFE) & (hidden.roles[cell] == CLOSED)
    for place in range(wanted):
        other = place + below(sampling.stream, count - place)
        pool[place], pool[other] = pool[other], pool[place]
