"""What the rules that make assumptions share: a stack of them, and their budget."""

from typing import NamedTuple

import numpy as np

from nogcp.kernels.compiled import (
    BYTE,
    Array,
    Record,
    fields,
    inline,
    kernel,
    record,
)
from nogcp.kernels.visible import Visible, prove, undo
from nogcp.model.cells import NONE, UNDECIDED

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
