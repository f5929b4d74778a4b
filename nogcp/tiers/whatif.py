"""What-ifs: assume a value, and prove the opposite if that leads to a contradiction.

In `whatif:D`, `count` and `pair` run inside the assumption until nothing changes, and then the
what-ifs of depth 1 to D-1, shallowest first. `chain:N` has depth 1 and stops after N waves. The
`/count` rules are the same without `pair`. Two facts spare most assumptions:

- Far cells are interchangeable, so one stands for all.
- If an assumption is worked out to its end and survives, so would each value that it led to,
  because assuming that value alone can only lead to less.

The frontier must be surveyed.
"""

from nogcp.kernels.compiled import Record, always_inline, as_index, entry, inline, kernel
from nogcp.kernels.frontier import Frontier, far_cells
from nogcp.kernels.visible import Visible, has_proved, prove, start_afresh
from nogcp.model.cells import MINE, NONE, SAFE, UNDECIDED
from nogcp.tiers.assume import Assumptions, assume, is_spent, new_epoch, prove_found, retract
from nogcp.tiers.propagation import REFUTED, SETTLED, propagate


@entry
def apply_whatif(
    visible: Visible,
    frontier: Frontier,
    stack: Assumptions,
    depth: int,
    waves: int,
    with_pair: bool,
) -> None:
    """Try each suspect value, as far as the budget goes."""
    tally, epoch = visible.tally, new_epoch(stack)
    near, undecided = frontier.sizes.near, frontier.sizes.undecided
    # If the cheaper rules have not had their turn, every assumption must begin by reading all
    # clues.
    unread = tally.touched > 0
    # Without `pair` inside, `pair` may come later on the line, and its clues must wait for it.
    tally.waiting = 0 if with_pair or unread else tally.changed
    for cell in frontier.order[: min(near + 1, undecided)]:
        for value in (MINE, SAFE):
            wanted = frontier.suspects[cell] >> value & 1 and stack.found[cell] == UNDECIDED
            if wanted and stack.survived[0, cell, value] != epoch and not is_spent(visible):
                assume(visible, stack.frames[0], cell, value)
                _begin_frame(frontier, stack, stack.frames[0], depth)
                if _is_refuted(visible, frontier, stack, waves, with_pair, epoch):
                    stack.found[cell] = 1 - value
                if unread:
                    start_afresh(visible, tally.decided)
    tally.waiting = 0
    for cell in far_cells(frontier):
        stack.found[cell] = stack.found[frontier.order[near]]
    prove_found(visible, stack, frontier.order[:undecided])


@always_inline
def _is_refuted(
    visible: Visible,
    frontier: Frontier,
    stack: Assumptions,
    waves: int,
    with_pair: bool,
    epoch: int,
) -> bool:
    """Work out the assumption in the first frame, with all those nested in it, and retract it."""
    level, ending = 0, SETTLED
    while not is_spent(visible):
        frame = stack.frames[level]
        if has_proved(visible):
            ending = propagate(visible, waves, with_pair)
        if ending == SETTLED and _assume_next(visible, frontier, stack, level):
            level += 1
            _begin_frame(frontier, stack, stack.frames[level], frame.inner_depth)
            continue
        if ending == SETTLED:
            _note_survivors(
                visible, stack, level, stack.frames[level - 1].epoch if level else epoch
            )
        retract(visible, frame)
        if level == 0:
            return ending == REFUTED
        level -= 1
        if ending == REFUTED:
            _prove_opposite(visible, frontier, frame)
            _begin_sweep(frontier, stack, stack.frames[level], 1)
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


@inline
def _note_survivors(visible: Visible, stack: Assumptions, level: int, epoch: int) -> None:
    for cell in visible.trail[stack.frames[level].mark : visible.tally.decided]:
        stack.survived[level, cell, visible.cells[cell].state] = epoch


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
