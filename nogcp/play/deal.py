"""Dealing a random board into a `Hidden`. A deal depends only on its seed, index and attempt."""

from typing import NamedTuple

import numpy as np

from nogcp.model.compiled import Array, Record, entry, fields, inline, record
from nogcp.model.random_boards import RandomBoards
from nogcp.model.visible import SAFE, Visible
from nogcp.play.chance import STREAM, below, seed_stream
from nogcp.play.hidden import CLOSED, SHOWN, Hidden, add_mines

RECIPE = fields(seed=np.int64, mines=np.int64, numbers=np.int64)


class Deck(NamedTuple):
    #: The cells that may hold a mine.
    allowed: Array
    #: The roles that every board of the family begins with.
    roles: Array
    #: Scratch for a list of cells.
    pool: Array
    stream: Record
    recipe: Record


def new_deck(boards: RandomBoards, seed: int) -> Deck:
    cells, width = boards.cells, boards.width
    clear = [row * width + col for row, col in boards.kept_clear]
    roles = np.full(cells + boards.height + width + 1, CLOSED, np.uint8)
    numbers = 0
    if boards.start is not None:
        roles[[clear[0], -1]] = SHOWN
    else:
        roles[cells:-1] = SHOWN if boards.line_counts else CLOSED
        numbers = cells - boards.mines if boards.numbers is None else boards.numbers
    allowed = np.delete(np.arange(cells, dtype=np.uint32), clear)
    recipe = record(RECIPE, seed=seed, mines=boards.mines, numbers=numbers)
    return Deck(allowed, roles, np.zeros(cells, np.uint32), record(STREAM), recipe)


@entry
def deal(visible: Visible, hidden: Hidden, deck: Deck, index: int, attempt: int) -> None:
    recipe = deck.recipe
    # With the size in the key, the settings of a sweep are independent samples.
    seed_stream(deck.stream, (recipe.seed, len(visible.cells), recipe.mines, index, attempt))
    hidden.layout[:] = SAFE
    hidden.numbers[:] = 0
    for clue in range(len(deck.roles)):
        hidden.roles[clue] = deck.roles[clue]
    hidden.facts.classic = deck.roles[visible.tally.total] == SHOWN
    # Floyd's sampling: each subset is equally likely, at one draw a mine.
    for last in range(len(deck.allowed) - recipe.mines, len(deck.allowed)):
        cell = deck.allowed[below(deck.stream, last + 1)]
        add_mines(visible, hidden, deck.allowed[last] if hidden.layout[cell] else cell, 1)
    if recipe.numbers:
        _pool_safe_cells(hidden, deck, recipe.numbers)
        for cell in deck.pool[: recipe.numbers]:
            hidden.roles[cell] = SHOWN


@inline
def _pool_safe_cells(hidden: Hidden, deck: Deck, wanted: int) -> None:
    """Begin the pool with so many different safe cells, in random order."""
    pool, count = deck.pool, 0
    for cell in range(len(hidden.layout)):
        pool[count] = cell
        count += hidden.layout[cell] == SAFE
    for place in range(wanted):
        other = place + below(deck.stream, count - place)
        pool[place], pool[other] = pool[other], pool[place]
