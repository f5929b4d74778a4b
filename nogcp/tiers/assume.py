"""What the rules that make assumptions share: assuming a value, propagating it, and the budget."""

from typing import NamedTuple

import numpy as np

from nogcp.kernels.compiled import (
    BYTE,
    Array,
    Record,
    always_inline,
    entry,
    fields,
    inline,
    kernel,
    record,
)
from nogcp.kernels.frontier import Frontier, far_cells
from nogcp.kernels.visible import Visible, commit, has_proved, prove, undo
from nogcp.model.cells import NONE, UNDECIDED
from nogcp.tiers.count import apply_count
from nogcp.tiers.pair import apply_pair

#: One open assumption. `mark` is the length of the trail before it; only `whatif` uses the rest.
FRAME = fields(
    cell=np.int64,
    value=np.int64,
    mark=np.int64,
    depth=np.int64,  # how deep this assumption may nest, itself included
    inner_depth=np.int64,  # the depth of the what-ifs now being tried inside it
    cursor=np.int64,  # the last of those
    untried=np.int64,  # how many are left before a whole sweep has found nothing
    epoch=np.int64,  # names the position inside the assumption, for `survived`
)
CLOCK = fields(epoch=np.int64)


class Assumptions(NamedTuple):
    #: A stack, in place of recursion.
    frames: Array
    #: By level of nesting, cell and value: the epoch in which assuming it led to no contradiction.
    survived: Array
    #: By cell: the value that the running round has found, or UNDECIDED.
    found: Array
    clock: Record


def new_assumptions(visible: Visible, depth: int, frames: int) -> Assumptions:
    """Room for what-ifs that nest `depth` deep, and for so many open assumptions."""
    cells = len(visible.cells)
    return Assumptions(
        np.zeros(max(depth, frames) + 1, FRAME),
        np.zeros((max(depth, 1), cells, 2), np.int64),
        np.full(cells, UNDECIDED, BYTE),
        record(CLOCK),
    )


@inline
def is_spent(visible: Visible) -> bool:
    tally = visible.tally
    return bool(tally.assumptions - tally.assumptions_before > tally.allowance)


@inline
def assume(visible: Visible, frame: Record, cell: int, value: int) -> None:
    frame.cell, frame.value, frame.mark = cell, value, visible.tally.decided
    visible.tally.assumptions += 1
    prove(visible, cell, value, NONE, NONE)


@entry
def propagate(visible: Visible, with_pair: bool) -> bool:
    """Commit, and apply `count` and perhaps `pair` until nothing changes. False: contradiction."""
    while True:
        commit(visible)
        apply_count(visible)
        if with_pair and not has_proved(visible) and not visible.tally.conflict:
            apply_pair(visible, False)
        if visible.tally.conflict or not has_proved(visible):
            return not visible.tally.conflict


@kernel
def retract(visible: Visible, frame: Record) -> None:
    undo(visible, frame.mark)


@kernel
def prove_found(visible: Visible, assumptions: Assumptions, cells: Array) -> None:
    """End a round. Until now its findings stayed off the trail, which the assumptions use."""
    for cell in cells:
        if assumptions.found[cell] != UNDECIDED:
            prove(visible, cell, assumptions.found[cell], NONE, NONE)
            assumptions.found[cell] = UNDECIDED


@inline
def new_epoch(stack: Assumptions) -> int:
    """A number that no earlier position has had, so that `survived` never needs clearing."""
    stack.clock.epoch += 1
    return int(stack.clock.epoch)


@inline
def begin_round(visible: Visible, stack: Assumptions, keeps_queue: bool) -> int:
    """Return the epoch of this position. A rule that leaves `pair` out `keeps_queue`, because
    `pair` may come later on the line and must then find its clues still waiting."""
    visible.tally.waiting = visible.tally.changed if keeps_queue else 0
    return new_epoch(stack)


@always_inline
def trial_cells(frontier: Frontier) -> Array:
    """Far cells are interchangeable, so the first stands for all."""
    return frontier.order[: min(frontier.sizes.near + 1, frontier.sizes.undecided)]


@inline
def is_worth_assuming(
    visible: Visible, frontier: Frontier, stack: Assumptions, cell: int, value: int, epoch: int
) -> bool:
    is_open = frontier.suspects[cell] >> value & 1 and stack.found[cell] == UNDECIDED
    return bool(is_open and stack.survived[0, cell, value] != epoch and not is_spent(visible))


@inline
def note_survivors(visible: Visible, stack: Assumptions, level: int, epoch: int) -> None:
    """An assumption has led to no contradiction. Nor would any value that it led to, because
    assuming that value alone can only lead to less."""
    for cell in visible.trail[stack.frames[level].mark : visible.tally.decided]:
        stack.survived[level, cell, visible.cells[cell].state] = epoch


@kernel
def end_round(visible: Visible, frontier: Frontier, stack: Assumptions) -> None:
    visible.tally.waiting = 0
    for cell in far_cells(frontier):
        stack.found[cell] = stack.found[frontier.order[frontier.sizes.near]]
    prove_found(visible, stack, frontier.order[: frontier.sizes.undecided])
