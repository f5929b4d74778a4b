"""The undecided cells of a `Visible`, sorted into groups and far cells."""

from typing import NamedTuple

import numpy as np

from nogcp.kernels.compiled import (
    BYTE,
    INDEX,
    Array,
    Record,
    always_inline,
    entry,
    fields,
    inline,
    record,
)
from nogcp.kernels.visible import Visible, linked
from nogcp.model.cells import UNDECIDED

#: `suspects` holds the bit `1 << value` while it may be impossible for the cell to have `value`.
BOTH_VALUES = 0b11

SIZES = fields(groups=np.int64, near=np.int64, undecided=np.int64)


class Frontier(NamedTuple):
    #: The groups' cells, group after group, up to `sizes.near`; then the far cells.
    order: Array
    #: Where each group begins in `order`, and where the last one ends.
    starts: Array
    #: By cell: the values still worth assuming. The oracle may narrow them for the rules.
    suspects: Array
    #: Scratch, by clue.
    walked: Array
    sizes: Record


def new_frontier(visible: Visible) -> Frontier:
    cells, clues = len(visible.cells), len(visible.clues)
    order, starts = np.zeros((2, cells + 1), INDEX)
    suspects, walked = np.zeros(cells, BYTE), np.zeros(clues, np.bool_)
    return Frontier(order, starts, suspects, walked, record(SIZES))


@always_inline
def group_cells(frontier: Frontier, group: int) -> Array:
    return frontier.order[frontier.starts[group] : frontier.starts[group + 1]]


@always_inline
def far_cells(frontier: Frontier) -> Array:
    return frontier.order[frontier.sizes.near : frontier.sizes.undecided]


@inline
def has_free_cell(frontier: Frontier) -> bool:
    """Whether some cell has been cleared of suspicion for both its values."""
    free = False
    for cell in frontier.order[: frontier.sizes.undecided]:
        free |= frontier.suspects[cell] == 0
    return free


@entry
def survey(visible: Visible, frontier: Frontier) -> None:
    """Find the groups, and suspect both values of every undecided cell."""
    sizes = frontier.sizes
    sizes.groups = sizes.undecided = 0
    frontier.suspects[:] = 0
    frontier.walked[:] = False
    for index in range(visible.tally.total):
        clue = visible.clues[index]
        if clue.shown & (clue.free > 0) and not frontier.walked[index]:
            _grow_group(visible, frontier, index)
    sizes.near = sizes.undecided
    for index in range(len(visible.cells)):
        _add_cell(visible, frontier, index)


@inline
def _grow_group(visible: Visible, frontier: Frontier, first_clue: int) -> None:
    sizes = frontier.sizes
    place = sizes.undecided
    _add_clue(visible, frontier, first_clue)
    while place < sizes.undecided:
        for index in linked(visible, visible.cells[frontier.order[place]]):
            if visible.clues[index].shown and not frontier.walked[index]:
                _add_clue(visible, frontier, index)
        place += 1
    sizes.groups += 1
    frontier.starts[sizes.groups] = place


@inline
def _add_clue(visible: Visible, frontier: Frontier, index: int) -> None:
    frontier.walked[index] = True
    for cell in linked(visible, visible.clues[index]):
        _add_cell(visible, frontier, cell)


@inline
def _add_cell(visible: Visible, frontier: Frontier, cell: int) -> None:
    if visible.cells[cell].state == UNDECIDED and not frontier.suspects[cell]:
        frontier.suspects[cell] = BOTH_VALUES
        frontier.order[frontier.sizes.undecided] = cell
        frontier.sizes.undecided += 1
