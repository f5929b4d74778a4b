"""More witnesses from one: flip a cell, and mend the counts that this breaks by flipping others.

The shortest mends are swaps of two cells under the same clues, or of a rectangle's corners under
rows and columns. The work depends on the length of a mend and not on the size of its group, which
suits large groups with many solutions. As in `witness.py`, a failure proves nothing.
"""

from typing import NamedTuple

import numpy as np

from nogcp.kernels.compiled import (
    BYTE,
    INDEX,
    Array,
    Record,
    as_index,
    entry,
    fields,
    inline,
    record,
)
from nogcp.kernels.frontier import Frontier, far_cells
from nogcp.kernels.random_numbers import STREAM, below
from nogcp.kernels.visible import Visible, linked
from nogcp.model.cells import MINE, NONE, SAFE, UNDECIDED

LONGEST_MEND = 24
#: The search may make so many flips, and so many more for each value that it witnesses.
FIRST_CREDIT, CREDIT_PER_VALUE = 400, 60
#: Random noise below this breaks ties, and now and then prefers a cell that does more damage.
_NOISE, _WEIGHT_OF_DAMAGE = 24, 8

TALLY = fields(
    flips=np.int64,  # in the mend in hand
    added_mines=np.int64,  # by those flips
    credit=np.int64,
    far_mines=np.int64,  # those that the total leaves to the far cells
)


class Mender(NamedTuple):
    #: By cell: its value in the witness, and whether the mend in hand has flipped it.
    values: Array
    is_flipped: Array
    #: By clue: the mines that it has too many.
    excess: Array
    flipped: Array
    stream: Record
    tally: Record


def new_mender(visible: Visible, mines: list[int]) -> Mender:
    """`mines` are the undecided ones of a layout that fits."""
    values, is_flipped = np.zeros((2, len(visible.cells)), BYTE)
    values[mines] = MINE
    excess, flipped = np.zeros(len(visible.clues), np.int32), np.zeros(LONGEST_MEND, INDEX)
    return Mender(
        values, is_flipped, excess, flipped, record(STREAM), record(TALLY, credit=FIRST_CREDIT)
    )


@entry
def mend_witnesses(visible: Visible, frontier: Frontier, mender: Mender) -> None:
    """Strike the values that turn up from the suspects of a surveyed frontier."""
    near, tally = frontier.order[: frontier.sizes.near], mender.tally
    for cell in near:
        frontier.suspects[cell] &= ~(1 << mender.values[cell])
    for cell in far_cells(frontier):
        tally.far_mines += mender.values[cell]
    is_any_left = True
    while is_any_left and tally.credit > 0:
        is_any_left = False
        for cell in near:
            if frontier.suspects[cell] and tally.credit > 0:
                is_any_left = True
                _try_flipping(visible, frontier, mender, cell)


@inline
def _try_flipping(visible: Visible, frontier: Frontier, mender: Mender, cell: int) -> None:
    tally = mender.tally
    is_witness = _mend(visible, mender, cell) and _fits_the_total(visible, frontier, tally)
    tally.credit -= tally.flips
    if is_witness:
        tally.far_mines -= tally.added_mines
    for flipped in mender.flipped[: tally.flips]:
        mender.is_flipped[flipped] = False
        if not is_witness:
            _flip(visible, mender, flipped)
        elif frontier.suspects[flipped]:
            frontier.suspects[flipped] &= ~(1 << mender.values[flipped])
            tally.credit += CREDIT_PER_VALUE


@inline
def _fits_the_total(visible: Visible, frontier: Frontier, tally: Record) -> bool:
    if not visible.clues[visible.tally.total].shown:
        return True
    return bool(0 <= tally.far_mines - tally.added_mines <= len(far_cells(frontier)))


@inline
def _mend(visible: Visible, mender: Mender, first: int) -> bool:
    """Flip cells, each at most once, until no count is broken."""
    tally, cell = mender.tally, first
    tally.flips = tally.added_mines = 0
    while cell != NONE and tally.flips < LONGEST_MEND:
        _flip(visible, mender, cell)
        mender.is_flipped[cell], mender.flipped[tally.flips] = True, cell
        tally.flips += 1
        broken = _shortest_broken(visible, mender)
        if broken == NONE:
            return True
        cell = _least_damaging(visible, mender, broken)
    return False


@inline
def _flip(visible: Visible, mender: Mender, cell: int) -> None:
    change = -1 if mender.values[cell] == MINE else 1
    mender.values[cell] += change
    mender.tally.added_mines += change
    for holder in linked(visible, visible.cells[cell]):
        mender.excess[holder] += change * visible.clues[holder].shown


@inline
def _shortest_broken(visible: Visible, mender: Mender) -> int:
    """It leaves the fewest choices. Rows and columns are mended last."""
    found, fewest = NONE, len(visible.cells) + 1
    for cell in mender.flipped[: mender.tally.flips]:
        for holder in linked(visible, visible.cells[cell]):
            if mender.excess[holder] and visible.clues[holder].free < fewest:
                found, fewest = as_index(holder), as_index(visible.clues[holder].free)
    return found


@inline
def _least_damaging(visible: Visible, mender: Mender, clue: int) -> int:
    """Of the cells whose flip brings this clue closer, the one that does the others least harm."""
    change = -1 if mender.excess[clue] > 0 else 1
    value = MINE if change < 0 else SAFE
    found, least = NONE, 0
    for cell in linked(visible, visible.clues[clue]):
        is_free = visible.cells[cell].state == UNDECIDED and not mender.is_flipped[cell]
        if is_free and mender.values[cell] == value:
            damage = below(mender.stream, _NOISE)
            for holder in linked(visible, visible.cells[cell]):
                if visible.clues[holder].shown:
                    damage += _WEIGHT_OF_DAMAGE * (1 if mender.excess[holder] * change >= 0 else -1)
            if found == NONE or damage < least:
                found, least = as_index(cell), damage
    return found
