"""Three ways to draw a layout that obeys laws. Each fills `hidden.layout`, and nothing else.

The first two are exactly uniform. Rejection draws a layout with the right total, cell by cell, and
drops it at the first law that it breaks. A table leads only to layouts that obey the laws, with
equal chances for those of equal totals, and a layout with another total is dropped. Annealing mends
a layout until it obeys, which is quick where the others are hopeless, and is not uniform.
"""

from typing import NamedTuple

import numpy as np

from nogcp.kernels.compiled import Array, Record, as_index, entry, fields, inline, kernel
from nogcp.kernels.diagrams import HOLDING, PLAIN, onward
from nogcp.kernels.random_numbers import below, fraction
from nogcp.kernels.visible import Visible, linked
from nogcp.model.cells import MINE, SAFE
from nogcp.play.hidden import Hidden, code_shown

BY_REJECTION, BY_TABLE, BY_ANNEALING = range(3)

PIECE = fields(
    wanted=np.int64,  # the mines of a plain count
    so_far=np.int64,  # scratch: its mines, or the node that its diagram has reached
)
#: A node of the table.
TURN = fields(if_safe=np.uint32, if_mine=np.uint32, chance=np.float64)
METHOD = fields(
    way=np.int64,
    mines=np.int64,
    first_clue=np.int64,  # that of the first piece
    steps=np.int64,  # taken, ever
)

# Annealing lowers a cost: so much for each broken piece, and 1 for each mine too many or too few.
# A rise of 1 is taken with a chance that falls from hot to cold.
_COST_OF_A_PIECE, _HOT, _COLD = 4, 0.5, 0.05
#: The flips of each cell in the first round of cooling. Each further round has twice as many.
_FIRST_SWEEPS = 16


class Lawful(NamedTuple):
    #: By cell: whether it may hold a mine.
    is_allowed: Array
    pieces: Array
    table: Array
    method: Record


@entry
def draw_lawfully(
    visible: Visible, hidden: Hidden, lawful: Lawful, stream: Record, most_steps: int
) -> bool:
    """Return whether a layout was found within about so many steps."""
    method, first_step, sweeps = lawful.method, lawful.method.steps, _FIRST_SWEEPS
    allowed = 0
    for is_allowed in lawful.is_allowed:
        allowed += is_allowed
    while method.steps - first_step < most_steps:
        if method.way == BY_REJECTION:
            found = _try_a_layout(visible, hidden, lawful, stream, allowed)
        elif method.way == BY_TABLE:
            found = _follow_the_table(hidden, lawful, stream)
        else:
            found, sweeps = _anneal(visible, hidden, lawful, stream, allowed, sweeps), 2 * sweeps
        if found:
            return True
    return False


@inline
def _try_a_layout(
    visible: Visible, hidden: Hidden, lawful: Lawful, stream: Record, allowed: int
) -> bool:
    mines = lawful.method.mines
    for cell in range(len(hidden.layout)):
        value = SAFE
        if lawful.is_allowed[cell]:
            value = MINE if below(stream, allowed) < mines else SAFE
            mines, allowed = mines - value, allowed - 1
        hidden.layout[cell] = value
        for clue in linked(visible, visible.cells[cell]):
            if is_a_piece(lawful, clue) and not _still_holds(visible, hidden, lawful, clue, cell):
                return False
    return True


@inline
def is_a_piece(lawful: Lawful, clue: int) -> bool:
    return bool(0 <= clue - lawful.method.first_clue < len(lawful.pieces))


@inline
def _still_holds(visible: Visible, hidden: Hidden, lawful: Lawful, clue: int, cell: int) -> bool:
    """Take a piece past its next cell."""
    piece, cells = (
        lawful.pieces[clue - lawful.method.first_clue],
        linked(visible, visible.clues[clue]),
    )
    lawful.method.steps += 1
    if cell == cells[0]:
        piece.so_far = hidden.roots[clue]
    if hidden.roots[clue] != PLAIN:
        piece.so_far = onward(visible.nodes[piece.so_far], hidden.layout[cell])
        return bool(visible.nodes[piece.so_far].codes != 0)
    piece.so_far += hidden.layout[cell]
    return bool(piece.so_far == piece.wanted if cell == cells[-1] else piece.so_far <= piece.wanted)


@inline
def _follow_the_table(hidden: Hidden, lawful: Lawful, stream: Record) -> bool:
    node = mines = 0
    for cell in range(len(hidden.layout)):
        turn = lawful.table[node]
        value = hidden.layout[cell] = MINE if fraction(stream) < turn.chance else SAFE
        node, mines = onward(turn, value), mines + value
    lawful.method.steps += len(hidden.layout)
    return bool(mines == lawful.method.mines)


@inline
def _anneal(
    visible: Visible, hidden: Hidden, lawful: Lawful, stream: Record, allowed: int, sweeps: int
) -> bool:
    """Flip single cells by Metropolis's rule, from a random layout."""
    method, layout, cells = lawful.method, hidden.layout, len(hidden.layout)
    excess, faults = -method.mines, 0
    for cell in range(cells):
        layout[cell] = lawful.is_allowed[cell] and below(stream, allowed) < method.mines
        excess += layout[cell]
    for place in range(len(lawful.pieces)):
        faults += fault_in(visible, hidden, lawful, method.first_clue + place)
    for flip in range(sweeps * cells):
        cell = below(stream, cells)
        if faults == excess == 0:
            break
        if not lawful.is_allowed[cell]:
            continue
        change, before = 1 - 2 * as_index(layout[cell]), faults_at(visible, hidden, lawful, cell)
        layout[cell] += change
        more = faults_at(visible, hidden, lawful, cell) - before
        rise = _COST_OF_A_PIECE * more + abs(excess + change) - abs(excess)
        if _takes(stream, rise, _HOT + (_COLD - _HOT) * flip / (sweeps * cells)):
            faults, excess = faults + more, excess + change
        else:
            layout[cell] -= change
    return bool(faults == excess == 0)


@inline
def _takes(stream: Record, rise: int, heat: float) -> bool:
    while rise > 0 and fraction(stream) < heat:
        rise -= 1
    return rise <= 0


@kernel
def faults_at(visible: Visible, hidden: Hidden, lawful: Lawful, cell: int) -> int:
    faults = 0
    for clue in linked(visible, visible.cells[cell]):
        if is_a_piece(lawful, clue):
            faults += fault_in(visible, hidden, lawful, clue)
    return faults


@inline
def fault_in(visible: Visible, hidden: Hidden, lawful: Lawful, clue: int) -> int:
    """0 if a piece holds. Otherwise 1, or for a count the mines by which it is off."""
    cells = linked(visible, visible.clues[clue])
    lawful.method.steps += len(cells)
    if hidden.roots[clue] != PLAIN:
        return as_index(code_shown(visible, hidden, clue) != HOLDING)
    excess = -lawful.pieces[clue - lawful.method.first_clue].wanted
    for cell in cells:
        excess += hidden.layout[cell]
    return as_index(abs(excess))
