"""What a player can see, as arrays: the only thing that a rule or the oracle is given.

There is no geometry here, only which cells each clue holds and which clues hold each cell.
Clues are numbered by the board's `Shape`, so a cell's own number has the cell's index.
Each clue has two counters: `free`, its undecided cells, and `need`, the mines still among them.
The counters run for hidden clues too, so showing a clue only adds its number. A clue that is no
count gets the root of a diagram as it is shown, and its `need` means nothing.

Cells are decided in two moves. `prove` notes a cell on the trail and leaves the position as it
stood; `commit` then decides all the noted cells. Cutting the trail undoes them.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nogcp.kernels.compiled import (
    INDEX,
    Array,
    Record,
    always_inline,
    entry,
    fields,
    inline,
    kernel,
    record,
)
from nogcp.kernels.diagrams import PLAIN, diagrams_of
from nogcp.kernels.incidence import incidence
from nogcp.model.cells import NONE, UNDECIDED
from nogcp.model.shape import Shape

CELL = fields(
    first=np.uint32,  # links[first:last] are the clues that hold it
    last=np.uint32,
    heavy=np.int32,  # the clues that proved it, as `tiers.squeeze` explains
    light=np.int32,
    state=np.uint8,
    proved=np.uint8,  # the state that `commit` will give it
    trial=np.uint8,  # its value in a search for a witness, and UNDECIDED outside one
)
CLUE = fields(
    first=np.uint32,  # links[first:last] are its cells
    last=np.uint32,
    need=np.int32,
    free=np.int32,
    shared=np.uint32,  # scratch for `pair`: the cells that it shares with the clue in hand
    root=np.uint32,  # of its diagram, or PLAIN
    shows=np.int32,  # its number, or for a diagram the code of its value
    idle_below=np.uint8,  # with fewer free cells than this, a diagram allows every pattern
    shown=np.uint8,
    awake=np.uint8,  # whether it is shown and not in `touched`
    listed=np.uint8,  # whether it is in `changed`
)
#: Scratch for `kernels.walk`.
STATE = fields(
    before=np.int64,  # masks: the numbers counted so far, and those of them that can meet the goal
    after=np.int64,
    first=np.uint32,  # a node of each diagram
    second=np.uint32,
    cell=np.int32,  # the cell that it branches on, and the states that follow
    if_safe=np.int32,
    if_mine=np.int32,
    older=np.int32,  # the state before it in its bucket
    newest=np.int32,  # the array holds the buckets too, and the list of forced cells
    forced_cell=np.int32,
    forced_value=np.uint8,
    counts=np.int8,  # the value of its cell that is counted, or NONE
)
TALLY = fields(
    decided=np.int64,  # trail[:decided] are decided
    proved=np.int64,  # trail[decided:proved] wait for `commit`
    touched=np.int64,  # the lengths of the two queues
    changed=np.int64,
    waiting=np.int64,  # changed[:waiting] were listed before the open assumptions were made
    total=np.int64,  # the index of the total among the clues
    longest=np.int64,  # the most cells in any other clue
    after_clauses=np.int64,  # as in `Diagrams`
    conflict=np.bool_,
    conflict_heavy=np.int64,
    conflict_light=np.int64,
    assumptions=np.int64,  # made by the rules, ever
    assumptions_before=np.int64,  # of those, the ones made before this position
    allowance=np.int64,  # how many they may make in it
    walked=np.int64,  # states made by walks through diagrams, ever
    forced=np.int64,  # how many cells the last walk forced
    rules_out=np.bool_,  # whether it ruled out any pattern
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
    nodes: Array
    states: Array
    tally: Record


def new_visible(shape: Shape, line_counts: bool) -> Visible:
    """Arrays for boards of one shape. Rows and columns hold cells only with `line_counts`."""
    cells, clues, longest = _empty_records(shape, line_counts)
    # The queues are written one place past their end, to spare a branch.
    trail, touched, changed, overlapping = np.zeros((4, len(clues) + 1), INDEX)
    links, diagrams = incidence(shape, line_counts).links, diagrams_of(shape)
    tally = record(
        TALLY, total=shape.total_clue, longest=longest, after_clauses=diagrams.after_clauses
    )
    queues, states = (trail, touched, changed, overlapping), np.empty(diagrams.room, STATE)
    return Visible(_copy(cells), _copy(clues), links, *queues, diagrams.nodes, states, tally)


def _copy(records: Array) -> Array:
    """NumPy copies records field by field, which is ten times slower than copying their bytes."""
    return np.frombuffer(bytearray(records.view(np.uint8)), records.dtype)


@lru_cache(maxsize=8)
def _empty_records(shape: Shape, line_counts: bool) -> tuple[Array, Array, int]:
    bounds, count = incidence(shape, line_counts).bounds, shape.size
    cells, clues = np.zeros(count, CELL), np.zeros(shape.total_clue + 1, CLUE)
    cells["first"], cells["last"] = bounds[:count], bounds[1 : count + 1]
    cells["trial"] = UNDECIDED
    clues["first"], clues["last"] = bounds[count:-1], bounds[count + 1 :]
    return cells, clues, int(np.diff(bounds[count:-1]).max())


@always_inline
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
        clue.need = clue.shown = clue.awake = clue.listed = clue.idle_below = 0
        clue.root = PLAIN
    tally = visible.tally
    tally.decided = tally.proved = tally.touched = tally.changed = tally.waiting = 0
    tally.conflict = False


@inline
def touch(visible: Visible, index: int) -> None:
    """Queue a clue for the rules, if it is shown and not queued. This runs too often to branch."""
    clue, tally = visible.clues[index], visible.tally
    visible.touched[tally.touched] = index
    tally.touched += clue.awake
    clue.awake = 0


@inline
def show(visible: Visible, index: int, number: int, root: int) -> None:
    clue = visible.clues[index]
    clue.need += number
    clue.shown, clue.shows, clue.root = 1, number, root
    clue.awake = index != visible.tally.total  # The rules read the total in every round.
    touch(visible, index)


@inline
def has_diagrams(visible: Visible) -> bool:
    return len(visible.nodes) > 1


@inline
def is_idle(clue: Record) -> bool:
    return bool(clue.free < clue.idle_below)


@inline
def prove(visible: Visible, index: int, value: int, heavy: int, light: int) -> None:
    """Note a cell's value and its reason. The first note stands; a clash shows up in a clue."""
    cell, tally = visible.cells[index], visible.tally
    if cell.proved == UNDECIDED:
        cell.proved, cell.heavy, cell.light = value, heavy, light
        visible.trail[tally.proved] = index
        tally.proved += 1


@entry
def prove_each(visible: Visible, literals: Array) -> None:
    """Prove the cells of a flat array, in which each is followed by its value."""
    for place in range(0, len(literals), 2):
        prove(visible, literals[place], literals[place + 1], NONE, NONE)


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
    """Take back an assumption: cut the trail back to `mark`, and drop the clues queued since.

    That is right where the rules had nothing to say at `mark`; elsewhere, use `rewind`.
    """
    _cut_trail(visible, mark)
    _empty_queues(visible, visible.tally.waiting)


@entry
def rewind(visible: Visible, mark: int) -> None:
    """Cut the trail back to `mark`, and queue the clues of the cells that this frees.

    Whatever a rule could prove at `mark` either is still queued, or was among those cells.
    """
    end = visible.tally.proved
    _cut_trail(visible, mark)
    for index in visible.trail[mark:end]:
        for holder in linked(visible, visible.cells[index]):
            touch(visible, holder)


@entry
def start_afresh(visible: Visible, mark: int) -> None:
    """Cut the trail back to `mark`, and queue every clue in order.

    The clue that gets the credit for a cell then depends on the position, and not on its history.
    """
    _cut_trail(visible, mark)
    _empty_queues(visible, 0)
    for index in range(visible.tally.total):
        if visible.clues[index].free > 0:
            touch(visible, index)


@inline
def _cut_trail(visible: Visible, mark: int) -> None:
    tally = visible.tally
    total = visible.clues[tally.total]
    for index in visible.trail[mark : tally.decided]:
        cell = visible.cells[index]
        total.need += cell.state
        for holder in linked(visible, cell):
            clue = visible.clues[holder]
            clue.free += 1
            clue.need += cell.state
    if has_diagrams(visible):
        _wake_idle_clues(visible, mark)
    for index in visible.trail[mark : tally.proved]:
        visible.cells[index].state = visible.cells[index].proved = UNDECIDED
    total.free += tally.decided - mark
    tally.decided = tally.proved = mark
    tally.conflict = False


@inline
def _wake_idle_clues(visible: Visible, mark: int) -> None:
    """Those that have more free cells again than when they were found idle."""
    for index in visible.trail[mark : visible.tally.decided]:
        for holder in linked(visible, visible.cells[index]):
            if not is_idle(visible.clues[holder]):
                visible.clues[holder].idle_below = 0


@inline
def _empty_queues(visible: Visible, kept: int) -> None:
    """Empty `touched`, and `changed` but for its first `kept` clues."""
    tally = visible.tally
    for index in visible.touched[: tally.touched]:
        visible.clues[index].awake = 1
    for index in visible.changed[kept : tally.changed]:
        visible.clues[index].listed = 0
    tally.touched, tally.changed = 0, kept
