"""`whatif:D`: assume a value, and prove the opposite if that leads to a contradiction.

Inside an assumption `count` and `pair` run until nothing changes, and then the what-ifs of depth
1 to D-1, shallowest first. `whatif:D/count` is the same without `pair`.

The rules used inside must have nothing left to prove, and the frontier must be surveyed.
"""

from nogcp.kernels.compiled import Record, always_inline, as_index, entry, inline, kernel
from nogcp.kernels.frontier import Frontier, far_cells
from nogcp.kernels.visible import Visible, prove
from nogcp.model.cells import MINE, NONE, SAFE, UNDECIDED
from nogcp.tiers.assume import (
    Assumptions,
    assume,
    begin_round,
    end_round,
    is_spent,
    is_worth_assuming,
    new_epoch,
    note_survivors,
    propagate,
    retract,
    trial_cells,
)


@entry
def apply_whatif(
    visible: Visible, frontier: Frontier, stack: Assumptions, depth: int, with_pair: bool
) -> None:
    """Try each suspect value, as far as the budget goes."""
    epoch = begin_round(visible, stack, not with_pair)
    for cell in trial_cells(frontier):
        for value in (MINE, SAFE):
            if is_worth_assuming(visible, frontier, stack, cell, value, epoch):
                assume(visible, stack.frames[0], cell, value)
                if _is_refuted(visible, frontier, stack, depth, with_pair, epoch):
                    stack.found[cell] = 1 - value
    end_round(visible, frontier, stack)


@always_inline
def _is_refuted(
    visible: Visible,
    frontier: Frontier,
    stack: Assumptions,
    depth: int,
    with_pair: bool,
    epoch: int,
) -> bool:
    """Work out the assumption in the first frame, with all those nested in it, and retract it."""
    level = 0
    _begin_frame(frontier, stack, stack.frames[0], depth)
    holds = propagate(visible, with_pair)
    while not is_spent(visible):
        frame = stack.frames[level]
        if holds and _assume_next(visible, frontier, stack, level):
            level += 1
            _begin_frame(frontier, stack, stack.frames[level], frame.inner_depth)
            holds = propagate(visible, with_pair)
            continue
        if holds:
            outer_epoch = stack.frames[level - 1].epoch if level else epoch
            note_survivors(visible, stack, level, outer_epoch)
        retract(visible, frame)
        if level == 0:
            return not holds
        level -= 1
        if not holds:
            _prove_opposite(visible, frontier, frame)
            _begin_sweep(frontier, stack, stack.frames[level], 1)
            holds = propagate(visible, with_pair)
    retract(visible, stack.frames[0])
    return False


@inline
def _begin_frame(frontier: Frontier, stack: Assumptions, frame: Record, depth: int) -> None:
    frame.depth, frame.cursor = depth, 0
    _begin_sweep(frontier, stack, frame, 1)


@inline
def _begin_sweep(frontier: Frontier, stack: Assumptions, frame: Record, inner_depth: int) -> None:
    frame.inner_depth, frame.untried = inner_depth, _sweep_length(frontier)
    frame.epoch = new_epoch(stack)


@inline
def _sweep_length(frontier: Frontier) -> int:
    """Both values of each near cell, and of one far cell."""
    return int(2 * (frontier.sizes.near + 1))


@kernel
def _assume_next(visible: Visible, frontier: Frontier, stack: Assumptions, level: int) -> bool:
    """Open the next assumption inside the one at `level`, if one is left to try."""
    frame = stack.frames[level]
    while frame.inner_depth < frame.depth:
        if frame.untried == 0:
            _begin_sweep(frontier, stack, frame, frame.inner_depth + 1)
            continue
        frame.untried -= 1
        frame.cursor = frame.cursor + 1 if frame.cursor + 1 < _sweep_length(frontier) else 0
        cell, value = _undecided_at(visible, frontier, frame.cursor // 2), frame.cursor % 2
        if cell != NONE and stack.survived[level + 1, cell, value] != frame.epoch:
            assume(visible, stack.frames[level + 1], cell, value)
            return True
    return False


@inline
def _undecided_at(visible: Visible, frontier: Frontier, place: int) -> int:
    """The cell at this place of a sweep, where the last place stands for any far cell."""
    end = place + 1 if place < frontier.sizes.near else frontier.sizes.undecided
    for cell in frontier.order[place:end]:
        if visible.cells[cell].state == UNDECIDED:
            return as_index(cell)
    return NONE


@kernel
def _prove_opposite(visible: Visible, frontier: Frontier, refuted: Record) -> None:
    prove(visible, refuted.cell, 1 - refuted.value, NONE, NONE)
    far = far_cells(frontier)
    is_far = False
    for cell in far:
        is_far |= cell == refuted.cell
    if is_far:
        for cell in far:
            prove(visible, cell, 1 - refuted.value, NONE, NONE)
