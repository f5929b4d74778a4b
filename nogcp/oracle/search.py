"""A small backtracking search for one solution of one group. `witness.py` directs it.

It gives up after a few steps a cell, so a failure proves nothing.
"""

from typing import NamedTuple

import numpy as np

from nogcp.kernels.compiled import INDEX, Array, Record, as_index, fields, inline, kernel, record
from nogcp.kernels.diagrams import PLAIN
from nogcp.kernels.frontier import Frontier, group_cells
from nogcp.kernels.visible import Visible, has_diagrams, is_idle, linked
from nogcp.kernels.walk import NONE_COUNTED, walk
from nogcp.model.cells import MINE, NONE, SAFE, UNDECIDED

STEPS_PER_CELL, EXTRA_STEPS = 4, 100

#: The room of a clue with a diagram, which never runs out.
_ANY_ROOM = 2**30

# `kept` is the value in the group's last solution, and `wanted` has the bit `1 << value` for the
# values that the search should try first. A visible cell's `trial` is that in the running search.
CELL = fields(kept=np.uint8, wanted=np.uint8)
#: How many more mines and safe cells a clue has room for, indexed by value.
ROOM = np.dtype((np.int32, 2))
CHOICE = fields(cell=np.int64, value=np.int64, mark=np.int64, scan=np.int64)
GROUP = fields(mines=np.int64, unseen=np.bool_)
TALLY = fields(
    assigned=np.int64,  # the length of the trail
    mines=np.int64,  # among those cells
    heading=np.int64,  # the group's mines, if its other cells were as in the kept solution
    scan=np.int64,  # the clues of trail[:scan] have no cell left to choose
    kept_mines=np.int64,  # in the kept solutions of all groups
    unseen=np.int64,  # the length of `unseen`
    steps=np.int64,  # taken, ever
)


class Search(NamedTuple):
    cells: Array
    room: Array
    #: By clue: the `_moment` at which its diagram was last read.
    read_at: Array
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
    read_at = np.zeros(len(visible.clues), np.int64)
    return Search(cells, room, read_at, trail, choices, groups, unseen, record(TALLY))


@inline
def prepare(visible: Visible, frontier: Frontier, search: Search) -> None:
    for index in frontier.order[: frontier.sizes.near]:
        cell = search.cells[index]
        cell.kept, cell.wanted = SAFE, 0
        for holder in linked(visible, visible.cells[index]):
            clue = visible.clues[holder]
            search.room[holder, MINE], search.room[holder, SAFE] = clue.need, clue.free - clue.need
            if clue.root != PLAIN:
                search.room[holder, MINE] = search.room[holder, SAFE] = _ANY_ROOM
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
    tally.heading = search.groups[group].mines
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
            cell, value = _choose(visible, search, search.choices[depth], cells[0], bounds)
            depth += 1
        elif depth == 0:
            break
        else:
            depth -= 1
            choice = search.choices[depth]
            _take_back(visible, search, choice.mark)
            cell, value, tally.scan = choice.cell, 1 - choice.value, choice.scan
    if found:
        _keep(visible, search, group, cells)
    _take_back(visible, search, 0)
    return found


@inline
def _choose(
    visible: Visible, search: Search, choice: Record, first: int, bounds: tuple[int, int]
) -> tuple[int, int]:
    choice.cell = _nearest_open_cell(visible, search) if search.tally.assigned else first
    cell = search.cells[choice.cell]
    choice.value = 1 - cell.kept if cell.wanted >> (1 - cell.kept) & 1 else cell.kept
    if not bounds[0] <= search.tally.heading <= bounds[1]:
        choice.value = MINE if search.tally.heading < bounds[0] else SAFE
    choice.mark, choice.scan = search.tally.assigned, search.tally.scan
    return choice.cell, choice.value


@inline
def _nearest_open_cell(visible: Visible, search: Search) -> int:
    """Work outwards from the first cell, so that a wrong choice fails soon after it is made."""
    while True:
        for holder in linked(visible, visible.cells[search.trail[search.tally.scan]]):
            if visible.clues[holder].shown and search.room[holder, MINE] > 0:
                for index in linked(visible, visible.clues[holder]):
                    if _is_open(visible, index):
                        return as_index(index)
        search.tally.scan += 1


@inline
def _is_open(visible: Visible, index: int) -> bool:
    return bool(visible.cells[index].state == UNDECIDED and visible.cells[index].trial == UNDECIDED)


@inline
def _assign(visible: Visible, search: Search, index: int, value: int) -> bool:
    """Set a cell, and fill each clue that has room for only one value. False: a clue broke."""
    place = search.tally.assigned
    _set(visible, search, index, value)
    while place < search.tally.assigned:
        last = search.trail[place]
        used = visible.cells[last].trial
        place += 1
        for holder in linked(visible, visible.cells[last]):
            if visible.clues[holder].shown and search.room[holder, used] <= 0:
                if search.room[holder, used] < 0:
                    return False
                if search.room[holder, 1 - used] > 0:
                    _fill(visible, search, holder, 1 - used)
        if has_diagrams(visible) and not _read_diagrams(visible, search, last, place):
            return False
    return True


@inline
def _moment(search: Search, assigned: int) -> int:
    """It rises with each step, and within a step with each cell that is set."""
    return as_index(search.tally.steps * (len(search.cells) + 1) + assigned)


@inline
def _has_news(visible: Visible, search: Search, index: int, place: int) -> bool:
    """Whether a clue has a diagram that has yet to see the first `place` cells of the trail."""
    clue = visible.clues[index]
    if clue.root == PLAIN or is_idle(clue):
        return False
    return bool(search.read_at[index] < _moment(search, place))


@kernel
def _read_diagrams(visible: Visible, search: Search, cell: int, place: int) -> bool:
    for holder in linked(visible, visible.cells[cell]):
        if _has_news(visible, search, holder, place) and not _read(visible, search, holder):
            return False
    return True


@inline
def _read(visible: Visible, search: Search, clue: int) -> bool:
    """Set the cells that a diagram forces. False: it broke."""
    if not walk(visible, clue, NONE, NONE, NONE_COUNTED):
        return False
    for found in visible.states[: visible.tally.forced]:
        _set(visible, search, found.forced_cell, found.forced_value)
    search.read_at[clue] = _moment(search, search.tally.assigned)
    return True


@inline
def _fill(visible: Visible, search: Search, clue: int, value: int) -> None:
    for index in linked(visible, visible.clues[clue]):
        if _is_open(visible, index):
            _set(visible, search, index, value)


@inline
def _set(visible: Visible, search: Search, index: int, value: int) -> None:
    visible.cells[index].trial = value
    search.trail[search.tally.assigned] = index
    search.tally.assigned += 1
    search.tally.mines += value
    search.tally.heading += value - search.cells[index].kept
    for holder in linked(visible, visible.cells[index]):
        search.room[holder, value] -= 1


@inline
def _take_back(visible: Visible, search: Search, mark: int) -> None:
    for index in search.trail[mark : search.tally.assigned]:
        value = visible.cells[index].trial
        visible.cells[index].trial = UNDECIDED
        search.tally.mines -= value
        search.tally.heading -= as_index(value) - search.cells[index].kept
        for holder in linked(visible, visible.cells[index]):
            search.room[holder, value] += 1
    search.tally.assigned = mark


@inline
def _keep(visible: Visible, search: Search, index: int, cells: Array) -> None:
    group, tally = search.groups[index], search.tally
    for cell in cells:
        search.cells[cell].kept = visible.cells[cell].trial
    tally.kept_mines += tally.mines - group.mines
    group.mines = tally.mines
    if not group.unseen:
        group.unseen = True
        search.unseen[tally.unseen] = index
        tally.unseen += 1
