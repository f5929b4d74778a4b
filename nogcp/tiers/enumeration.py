"""`enum:K`: the cells that are equal in every solution of a small group.

Listing every solution would say no more than this does: for each value that no solution has shown
yet, search for one solution that has it. The frontier must be surveyed.
"""

from nogcp.kernels.compiled import Array, as_index, entry, inline
from nogcp.kernels.frontier import Frontier, group_cells
from nogcp.kernels.visible import Visible, prove
from nogcp.model.cells import MINE, NONE, SAFE, UNDECIDED
from nogcp.model.limits import ANY_NUMBER_OF_WAVES
from nogcp.tiers.assume import (
    Assumptions,
    assume,
    is_spent,
    new_epoch,
    prove_found,
    retract,
)
from nogcp.tiers.propagation import SETTLED, propagate


@entry
def apply_enum(visible: Visible, frontier: Frontier, stack: Assumptions, most_cells: int) -> None:
    total = visible.clues[visible.tally.total]
    undecided = frontier.order[: frontier.sizes.undecided]
    total_shown = total.shown
    whole_board = total_shown and len(undecided) <= most_cells
    total.shown = whole_board
    for group in range(1 if whole_board else frontier.sizes.groups):
        cells = undecided if whole_board else group_cells(frontier, group)
        if len(cells) <= most_cells:
            _find_constants(visible, frontier, stack, cells)
    total.shown = total_shown
    if is_spent(visible):  # For this rule the order matters, so half a round is worth nothing.
        stack.found[:] = UNDECIDED
    prove_found(visible, stack, undecided)


@inline
def _find_constants(visible: Visible, frontier: Frontier, stack: Assumptions, cells: Array) -> None:
    epoch = new_epoch(stack)
    for cell in cells:
        for value in (MINE, SAFE):
            is_suspect = frontier.suspects[cell] >> value & 1
            if not is_suspect or stack.survived[0, cell, value] == epoch or is_spent(visible):
                continue
            assume(visible, stack.frames[0], cell, value)
            if _complete(visible, stack, cells):
                for other in cells:
                    stack.survived[0, other, visible.cells[other].state] = epoch
            elif not is_spent(visible):
                stack.found[cell] = 1 - value
            retract(visible, stack.frames[0])


@inline
def _complete(visible: Visible, stack: Assumptions, cells: Array) -> bool:
    """Extend the first frame's assumption to all of `cells`, by backtracking."""
    level = 0
    while not is_spent(visible):
        if propagate(visible, ANY_NUMBER_OF_WAVES, False) == SETTLED:
            cell = _first_undecided(visible, cells)
            if cell == NONE:
                return True
            level += 1
            assume(visible, stack.frames[level], cell, SAFE)
        elif level == 0:
            break
        else:
            retract(visible, stack.frames[level])
            prove(visible, stack.frames[level].cell, MINE, NONE, NONE)
            level -= 1
    return False


@inline
def _first_undecided(visible: Visible, cells: Array) -> int:
    for cell in cells:
        if visible.cells[cell].state == UNDECIDED:
            return as_index(cell)
    return NONE
