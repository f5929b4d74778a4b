"""One change to a stalled board: move a mine, or open a cell from the start.

Both update the visible clues in place, so that play can go on from the stall. What was decided
stays true, but may no longer be provable, so a repaired board must be solved again from its start.
"""

from nogcp.kernels.compiled import as_index, inline, kernel
from nogcp.kernels.diagrams import PLAIN
from nogcp.kernels.frontier import Frontier
from nogcp.kernels.random_numbers import below
from nogcp.kernels.visible import Visible, linked
from nogcp.model.cells import MINE, NONE, SAFE, UNDECIDED
from nogcp.play.hidden import CLOSED, Hidden, open_from_the_start, swap_cells
from nogcp.play.lawful.drawing import Lawful, faults_at
from nogcp.play.random_layout import Sampling

#: What a change leaves: a position to go on from, one to play again, or nothing to try.
GO_ON, PLAY_AGAIN, NO_CHANGE = 0, 1, 2

# Of three moves, two take a mine off the frontier and one puts a mine on it. Always taking them
# off would be faster, but sweeps the mines ahead of the opening and into the walls.
MOVES_OFF, MOVES = 2, 3
#: Above this share of mines little else succeeds, so repair does sweep after so many layouts.
DENSE, EVEN_ATTEMPTS = 0.46, 16
#: Random draws for a cell with the wanted property, before settling for less.
DRAWS = 40


@kernel
def open_cell(visible: Visible, hidden: Hidden, frontier: Frontier, sampling: Sampling) -> int:
    """Open a random safe cell, on the frontier if one is there."""
    for end in (frontier.sizes.near, frontier.sizes.undecided):
        chosen, safe = NONE, 0
        for cell in frontier.order[:end]:
            if hidden.layout[cell] == SAFE:
                safe += 1
                chosen = as_index(cell) if below(sampling.stream, safe) == 0 else chosen
        if chosen != NONE:
            open_from_the_start(visible, hidden, chosen)
            return GO_ON
    return NO_CHANGE


@kernel
def move_mine(
    visible: Visible, hidden: Hidden, frontier: Frontier, sampling: Sampling, sweeps: bool
) -> int:
    """Swap a frontier cell with a cell of the other value, outside its group. With `sweeps`, the
    mine always leaves the frontier. A swap that breaks a law is not made, and another is tried."""
    for _ in range(DRAWS):
        value = MINE if sweeps or below(sampling.stream, MOVES) < MOVES_OFF else SAFE
        place = _place_to_change(visible, hidden, frontier, sampling, value)
        cell = frontier.order[place]
        partner = _undecided_partner(hidden, frontier, sampling, place)
        if partner == NONE:
            partner = _any_partner(hidden, sampling, cell)
        if partner == NONE:
            break
        if _swaps_lawfully(visible, hidden, sampling.lawful, cell, partner):
            return GO_ON if visible.cells[partner].state == UNDECIDED else PLAY_AGAIN
    return NO_CHANGE


@inline
def _swaps_lawfully(
    visible: Visible, hidden: Hidden, lawful: Lawful, cell: int, other: int
) -> bool:
    layout = hidden.layout
    layout[cell], layout[other] = layout[other], layout[cell]
    faults = faults_at(visible, hidden, lawful, cell) + faults_at(visible, hidden, lawful, other)
    layout[cell], layout[other] = layout[other], layout[cell]
    if not faults:
        swap_cells(visible, hidden, cell, other)
    return not faults


@inline
def _place_to_change(
    visible: Visible, hidden: Hidden, frontier: Frontier, sampling: Sampling, value: int
) -> int:
    place = 0
    for draw in range(2 * DRAWS):
        place = below(sampling.stream, frontier.sizes.near or frontier.sizes.undecided)
        cell = frontier.order[place]
        if hidden.layout[cell] == value and (
            draw >= DRAWS or _settles_a_clue(visible, cell, value)
        ):
            break
    return place


@inline
def _settles_a_clue(visible: Visible, cell: int, value: int) -> bool:
    """Whether the cell is the last with its value in some clue, so that `count` would follow."""
    last = False
    for index in linked(visible, visible.cells[cell]):
        clue = visible.clues[index]
        is_a_count = clue.shown == 1 and clue.root == PLAIN
        last |= is_a_count and (clue.need if value == MINE else clue.free - clue.need) == 1
    return last


@inline
def _undecided_partner(hidden: Hidden, frontier: Frontier, sampling: Sampling, place: int) -> int:
    if frontier.sizes.near == 0:
        return NONE
    group = 0
    while frontier.starts[group + 1] <= place:
        group += 1
    for _ in range(DRAWS):
        other = below(sampling.stream, frontier.sizes.undecided)
        differs = hidden.layout[frontier.order[other]] != hidden.layout[frontier.order[place]]
        if differs and not frontier.starts[group] <= other < frontier.starts[group + 1]:
            return as_index(frontier.order[other])
    return NONE


@inline
def _any_partner(hidden: Hidden, sampling: Sampling, cell: int) -> int:
    for _ in range(len(sampling.allowed)):
        other = sampling.allowed[below(sampling.stream, len(sampling.allowed))]
        if hidden.layout[other] != hidden.layout[cell] and hidden.roles[other] == CLOSED:
            return as_index(other)
    return NONE
