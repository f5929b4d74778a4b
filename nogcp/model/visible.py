"""What a player can see, as arrays: the only thing that a rule or the oracle is given.

There is no geometry here, only which cells each clue holds and which clues hold each cell.
Clues are numbered as in `position.clue_name`, so a cell's own number has the cell's index.
Each clue has two counters: `free`, its undecided cells, and `need`, the mines still among them.
The counters run for hidden clues too, so showing a clue only adds its number.

Cells are decided in two moves. `prove` notes a cell on the trail and leaves the position as it
stood; `commit` then decides all the noted cells. Cutting the trail undoes them.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nogcp.model.compiled import Array, Record, entry, fields, inline, kernel, paste, record
from nogcp.model.position import Clue, Position

#: A cell's state. A decided cell's state is also its number of mines.
SAFE, MINE, UNDECIDED = 0, 1, 2
#: In place of a cell or a clue.
NONE = -1

# `first` and `last` bound a stretch of `links`. `heavy` and `light` are the clues that proved the
# cell, as `tiers.squeeze` explains.
CELL = fields(
    first=np.uint32, last=np.uint32, heavy=np.int32, light=np.int32, state=np.uint8, proved=np.uint8
)
# `awake`: shown, and not yet in `touched`. `listed`: in `changed`. `shared` is scratch for `pair`.
CLUE = fields(
    first=np.uint32,
    last=np.uint32,
    need=np.int32,
    free=np.int32,
    shared=np.uint16,
    shown=np.uint8,
    awake=np.uint8,
    listed=np.uint8,
)
TALLY = fields(
    decided=np.int64,  # trail[:decided] are decided
    proved=np.int64,  # trail[decided:proved] wait for `commit`
    touched=np.int64,
    changed=np.int64,
    total=np.int64,  # the index of the total among the clues
    longest=np.int64,  # the most cells in any other clue
    conflict=np.bool_,
    conflict_heavy=np.int64,
    conflict_light=np.int64,
    assumptions=np.int64,  # made by `whatif` and `enum`, ever
    assumptions_before=np.int64,  # of those, the ones made before this position
    allowance=np.int64,  # how many they may make in it
)


class Visible(NamedTuple):
    cells: Array
    clues: Array
    #: The clues of each cell, the total aside, and the cells of each clue.
    links: Array
    trail: Array
    #: Clues that changed since `count` last read them.
    touched: Array
    #: Clues that changed since `pair` last read them.
    changed: Array
    #: Scratch: the clues that overlap the one in hand.
    overlapping: Array
    tally: Record


def new_visible(width: int, height: int, line_counts: bool) -> Visible:
    """Arrays for boards of one size. Rows and columns hold cells only with `line_counts`."""
    cells, clues, links = _incidence(width, height, line_counts)
    sizes = clues["last"][:-1] - clues["first"][:-1]
    # The queues are written one place past their end, to spare a branch.
    trail, touched, changed, overlapping = np.zeros((4, len(clues) + 1), np.uint32)
    tally = record(TALLY, total=len(clues) - 1, longest=sizes.max())
    return Visible(cells.copy(), clues.copy(), links, trail, touched, changed, overlapping, tally)


@lru_cache(maxsize=8)
def _incidence(width: int, height: int, line_counts: bool) -> tuple[Array, Array, Array]:
    count = width * height
    index = np.arange(count, dtype=np.int32).reshape(height, width)
    windows = np.lib.stride_tricks.sliding_window_view(
        np.pad(index, 1, constant_values=NONE), (3, 3)
    )
    around = np.delete(windows.reshape(count, -1), 4, axis=1)  # the window without its centre
    rows, cols = np.divmod(index.reshape(count, 1), width)
    kept = slice(None) if line_counts else slice(0)
    clues_of_cells = np.hstack([around, np.hstack([count + rows, count + height + cols])[:, kept]])
    tables = [clues_of_cells, around, index[:, kept], index.T[:, kept], index.reshape(1, count)]
    links = np.concatenate([table[table != NONE] for table in tables]).view(np.uint32)
    bounds = np.cumsum(np.concatenate([[0], *((table != NONE).sum(axis=1) for table in tables)]))
    cells, clues = np.zeros(count, CELL), np.zeros(count + height + width + 1, CLUE)
    cells["first"], cells["last"] = bounds[:count], bounds[1 : count + 1]
    clues["first"], clues["last"] = bounds[count:-1], bounds[count + 1 :]
    return cells, clues, links


def position_of(visible: Visible) -> Position:
    """The same position as plain data."""
    clues, undecided = visible.clues, visible.cells["state"] == UNDECIDED
    active = np.flatnonzero(clues["shown"][:-1] & (clues["free"][:-1] > 0))
    reduced = []
    for clue, (first, last, need, *_) in zip(active.tolist(), clues[active].tolist(), strict=True):
        cells = visible.links[first:last]
        reduced.append(Clue(clue, tuple(cells[undecided[cells]].tolist()), need))
    total = int(clues[-1]["need"]) if clues[-1]["shown"] else None
    return Position(np.flatnonzero(undecided).tolist(), reduced, total)


@paste
def linked(visible: Visible, item: Record) -> Array:
    """The clues of a cell, or the cells of a clue."""
    return visible.links[item.first : item.last]


@kernel
def clear(visible: Visible) -> None:
    """Hide every clue and forget every cell."""
    for cell in visible.cells:
        cell.state = cell.proved = UNDECIDED
    for clue in visible.clues:
        clue.free = clue.last - clue.first
        clue.need = clue.shown = clue.awake = clue.listed = 0
    tally = visible.tally
    tally.decided = tally.proved = tally.touched = tally.changed = 0
    tally.conflict = False


@inline
def touch(visible: Visible, index: int) -> None:
    """Queue a clue for the rules, if it is shown and not queued. This runs too often to branch."""
    clue, tally = visible.clues[index], visible.tally
    visible.touched[tally.touched] = index
    tally.touched += clue.awake
    clue.awake = 0


@inline
def show(visible: Visible, index: int, mines: int) -> None:
    clue = visible.clues[index]
    clue.need += mines
    clue.shown = 1
    clue.awake = index != visible.tally.total  # The rules read the total in every round.
    touch(visible, index)


@inline
def prove(visible: Visible, index: int, value: int, heavy: int, light: int) -> None:
    """Note a cell's value and its reason. The first note stands; a clash shows up in a clue."""
    cell, tally = visible.cells[index], visible.tally
    if cell.proved == UNDECIDED:
        cell.proved, cell.heavy, cell.light = value, heavy, light
        visible.trail[tally.proved] = index
        tally.proved += 1


@entry
def prove_cells(visible: Visible, cells: Array, values: Array) -> None:
    for place in range(len(cells)):
        prove(visible, cells[place], values[place], NONE, NONE)


@inline
def has_proved(visible: Visible) -> bool:
    return bool(visible.tally.proved > visible.tally.decided)


@inline
def commit(visible: Visible) -> None:
    """Decide the proved cells."""
    tally = visible.tally
    total = visible.clues[tally.total]
    for index in visible.trail[tally.decided : tally.proved]:
        cell = visible.cells[index]
        value = cell.state = cell.proved
        total.need -= value
        for holder in linked(visible, cell):
            clue = visible.clues[holder]
            clue.free -= 1
            clue.need -= value
            touch(visible, holder)
    total.free -= tally.proved - tally.decided
    tally.decided = tally.proved


@inline
def undo(visible: Visible, mark: int) -> None:
    """Cut the trail back to `mark` and empty the queues.

    That is right where the rules had nothing to say at `mark`; elsewhere, use `rewind`.
    """
    tally = visible.tally
    total = visible.clues[tally.total]
    for index in visible.trail[mark : tally.decided]:
        cell = visible.cells[index]
        total.need += cell.state
        for holder in linked(visible, cell):
            visible.clues[holder].free += 1
            visible.clues[holder].need += cell.state
    for index in visible.trail[mark : tally.proved]:
        visible.cells[index].state = visible.cells[index].proved = UNDECIDED
    for index in visible.touched[: tally.touched]:
        visible.clues[index].awake = 1
    for index in visible.changed[: tally.changed]:
        visible.clues[index].listed = 0
    total.free += tally.decided - mark
    tally.decided = tally.proved = mark
    tally.touched = tally.changed = 0
    tally.conflict = False


@entry
def rewind(visible: Visible, mark: int) -> None:
    """Cut the trail back to `mark`, and have the rules read every clue again."""
    undo(visible, mark)
    for index in range(visible.tally.total):
        if visible.clues[index].free > 0:
            touch(visible, index)
