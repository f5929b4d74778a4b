"""A small backtracking search for one solution of one group. `witness.py` directs it.

It gives up after a few steps a cell, so a failure proves nothing.
"""

from typing import NamedTuple

import numpy as np

from nogcp.kernels.compiled import INDEX, Array, Record, as_index, fields, inline, kernel, record
from nogcp.kernels.frontier import Frontier, group_cells
from nogcp.kernels.visible import Visible, linked
from nogcp.model.cells import MINE, NONE, SAFE, UNDECIDED

STEPS_PER_CELL, EXTRA_STEPS = 4, 100

# `trial` is the value in the running search, `kept` that in the group's last solution, and
# `wanted` has the bit `1 << value` for the values that the search should try first.
CELL = fields(trial=np.uint8, kept=np.uint8, wanted=np.uint8)
#: How many more mines and safe cells a clue has room for, indexed by value.
ROOM = np.dtype((np.int32, 2))
CHOICE = fields(cell=np.int64, value=np.int64, mark=np.int64, scan=np.int64)
GROUP = fields(mines=np.int64, unseen=np.bool_)
TALLY = fields(
    assigned=np.int64,  # the length of the trail
    mines=np.int64,  # among those cells
    scan=np.int64,  # the clues of trail[:scan] have no cell left to choose
    kept_mines=np.int64,  # in the kept solutions of all groups
    unseen=np.int64,  # the length of `unseen`
    steps=np.int64,  # taken, ever
)


class Search(NamedTuple):
    cells: Array
    room: Array
    trail: Array
    choices: Array
    groups: Array
    #: The groups whose kept solution has not yet been part of a witness.
    unseen: Array
    tally: Record


def new_search(visible: Visible) -> Search:
    count = len(visible.cells)
    trail, unseen = np.zeros((2, count), INDEX)
    cells, room = np.zeros(count, CELL), np.zeros(len(visible.clues), ROOM)
    choices, groups = np.zeros(count, CHOICE), np.zeros(count, GROUP)
    return Search(cells, room, trail, choices, groups, unseen, record(TALLY))


@inline
def prepare(visible: Visible, frontier: Frontier, search: Search) -> None:
    for index in frontier.order[: frontier.sizes.near]:
        cell = search.cells[index]
        cell.trial, cell.kept, cell.wanted = UNDECIDED, SAFE, 0
        for holder in linked(visible, visible.cells[index]):
            clue = visible.clues[holder]
            search.room[holder, MINE], search.room[holder, SAFE] = clue.need, clue.free - clue.need
    for group in search.groups[: frontier.sizes.groups]:
        group.mines, group.unseen = 0, False
    search.tally.kept_mines = search.tally.unseen = 0


@kernel
def solve_group(
    visible: Visible,
    frontier: Frontier,
    search: Search,
    group: int,
    assumed: tuple[int, int],
    bounds: tuple[int, int],
) -> bool:
    """Find and keep a solution with the `assumed` cell and value (or cell NONE), and a number of
    mines within `bounds`."""
    cells, tally = group_cells(frontier, group), search.tally
    tally.assigned = tally.mines = tally.scan = depth = 0
    cell, value = assumed
    found = False
    for _ in range(STEPS_PER_CELL * len(cells) + EXTRA_STEPS):
        tally.steps += 1
        holds = cell == NONE or _assign(visible, search, cell, value)
        left = len(cells) - tally.assigned
        if holds and bounds[0] - left <= tally.mines <= bounds[1]:
            if left == 0:
                found = True
                break
            cell, value = _choose(visible, search, search.choices[depth], cells[0])
            depth += 1
        elif depth == 0:
            break
        else:
            depth -= 1
            choice = search.choices[depth]
            _take_back(visible, search, choice.mark)
            cell, value, tally.scan = choice.cell, 1 - choice.value, choice.scan
    if found:
        _keep(search, group, cells)
    _take_back(visible, search, 0)
    return found


@inline
def _choose(visible: Visible, search: Search, choice: Record, first: int) -> tuple[int, int]:
    choice.cell = _nearest_open_cell(visible, search) if search.tally.assigned else first
    cell = search.cells[choice.cell]
    choice.value = 1 - cell.kept if cell.wanted >> (1 - cell.kept) & 1 else cell.kept
    choice.mark, choice.scan = search.tally.assigned, search.tally.scan
    return choice.cell, choice.value


@inline
def _nearest_open_cell(visible: Visible, search: Search) -> int:
    """Work outwards from the first cell, so that a wrong choice fails soon after it is made."""
    while True:
        for holder in linked(visible, visible.cells[search.trail[search.tally.scan]]):
            if visible.clues[holder].shown and search.room[holder, MINE] > 0:
                for index in linked(visible, visible.clues[holder]):
                    if _is_open(visible, search, index):
                        return as_index(index)
        search.tally.scan += 1


@inline
def _is_open(visible: Visible, search: Search, index: int) -> bool:
    return bool(visible.cells[index].state == UNDECIDED and search.cells[index].trial == UNDECIDED)


@inline
def _assign(visible: Visible, search: Search, index: int, value: int) -> bool:
    """Set a cell, and fill each clue that has room for only one value. False: a clue broke."""
    place = search.tally.assigned
    _set(visible, search, index, value)
    while place < search.tally.assigned:
        last = search.trail[place]
        used = search.cells[last].trial
        place += 1
        for holder in linked(visible, visible.cells[last]):
            if visible.clues[holder].shown and search.room[holder, used] <= 0:
                if search.room[holder, used] < 0:
                    return False
                if search.room[holder, 1 - used] > 0:
                    _fill(visible, search, holder, 1 - used)
    return True


@inline
def _fill(visible: Visible, search: Search, clue: int, value: int) -> None:
    for index in linked(visible, visible.clues[clue]):
        if _is_open(visible, search, index):
            _set(visible, search, index, value)


@inline
def _set(visible: Visible, search: Search, index: int, value: int) -> None:
    search.cells[index].trial = value
    search.trail[search.tally.assigned] = index
    search.tally.assigned += 1
    search.tally.mines += value
    for holder in linked(visible, visible.cells[index]):
        search.room[holder, value] -= 1


@inline
def _take_back(visible: Visible, search: Search, mark: int) -> None:
    for index in search.trail[mark : search.tally.assigned]:
        value = search.cells[index].trial
        search.cells[index].trial = UNDECIDED
        search.tally.mines -= value
        for holder in linked(visible, visible.cells[index]):
            search.room[holder, value] += 1
    search.tally.assigned = mark


@inline
def _keep(search: Search, index: int, cells: Array) -> None:
    group, tally = search.groups[index], search.tally
    for cell in cells:
        search.cells[cell].kept = search.cells[cell].trial
    tally.kept_mines += tally.mines - group.mines
    group.mines = tally.mines
    if not group.unseen:
        group.unseen = True
        search.unseen[tally.unseen] = index
        tally.unseen += 1
