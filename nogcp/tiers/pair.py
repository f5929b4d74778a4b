"""`subset` and `pair`: what two overlapping clues force together.

Two clues that said nothing before say nothing until one of them changes, so only changed clues
are compared with their neighbours. `count` must have read the touched clues first.
"""

from nogcp.kernels.compiled import as_index, entry, inline, kernel
from nogcp.kernels.diagrams import PLAIN
from nogcp.kernels.visible import Visible, has_diagrams, has_proved, linked
from nogcp.model.cells import UNDECIDED
from nogcp.tiers.patterns import leaves_the_other_alone, read_together
from nogcp.tiers.squeeze import contradict, squeeze


@entry
def apply_pair(visible: Visible, nested_only: bool) -> None:
    """Apply `pair`, or with `nested_only` apply `subset`. A clue in which `subset` passes over a
    deduction stays queued for `pair`."""
    tally = visible.tally
    kept = 0
    if has_diagrams(visible) and not nested_only:
        _pair_the_diagrams(visible)
    for index in visible.changed[: tally.changed]:
        clue = visible.clues[index]
        clue.listed = clue.free > 0 and _compare_with_neighbours(visible, index, nested_only)
        visible.changed[kept] = index
        kept += clue.listed
    tally.changed = kept
    _compare_with_total(visible)


@kernel
def _pair_the_diagrams(visible: Visible) -> None:
    """Read each two clues of which one has changed and one has a diagram."""
    tally = visible.tally
    none_forces_alone = not has_proved(visible)
    for index in visible.changed[: tally.changed]:
        clue = visible.clues[index]
        clue.listed = 0
        for other_index in visible.overlapping[: _find_overlaps(visible, index)]:
            other = visible.clues[other_index]
            shared, other.shared = as_index(other.shared), 0
            has_its_turn = other.listed or other_index == index
            is_futile = none_forces_alone and (
                leaves_the_other_alone(visible, clue, shared)
                or leaves_the_other_alone(visible, other, shared)
            )
            if not (has_its_turn or is_futile or tally.conflict):
                read_together(visible, index, other_index, shared)
    total = visible.clues[tally.total]
    if total.shown and min(total.need, total.free - total.need) <= tally.longest:
        for index in range(tally.total):
            if visible.clues[index].free > 0:
                read_together(visible, index, tally.total, visible.clues[index].free)


@inline
def _compare_with_neighbours(visible: Visible, index: int, nested_only: bool) -> bool:
    """Return whether a deduction was passed over because the clues are not nested counts."""
    clue = visible.clues[index]
    if clue.root != PLAIN:
        return nested_only
    passed_over = False
    for other_index in visible.overlapping[: _find_overlaps(visible, index)]:
        other = visible.clues[other_index]
        shared, other.shared = as_index(other.shared), 0
        if other.root != PLAIN:
            passed_over |= nested_only
            continue
        own, others_own = clue.free - shared, other.free - shared
        excess = clue.need - other.need
        if -others_own < excess < own or own == others_own == excess == 0:
            continue
        if nested_only and own > 0 and others_own > 0:
            passed_over = True
        elif excess >= own:
            _conclude(visible, index, other_index, excess - own)
        else:
            _conclude(visible, other_index, index, -excess - others_own)
    return passed_over


@inline
def _find_overlaps(visible: Visible, index: int) -> int:
    """List the shown clues that share undecided cells with a clue, and count those cells."""
    found = 0
    for cell in linked(visible, visible.clues[index]):
        if visible.cells[cell].state == UNDECIDED:
            for other_index in linked(visible, visible.cells[cell]):
                other = visible.clues[other_index]
                visible.overlapping[found] = other_index
                found += other.shown & (other.shared == 0)
                other.shared += other.shown
    return found


@inline
def _compare_with_total(visible: Visible) -> None:
    """Every clue lies inside the total, but matters only if it can take all the mines left, or
    all the safe cells."""
    tally = visible.tally
    total = visible.clues[tally.total]
    if not total.shown or min(total.need, total.free - total.need) > tally.longest:
        return
    for index in range(tally.total):
        clue = visible.clues[index]
        if clue.shown & (clue.free > 0) & (clue.root == PLAIN):
            mines_outside, cells_outside = total.need - clue.need, total.free - clue.free
            if mines_outside < 0 or mines_outside == 0 < cells_outside:
                _conclude(visible, index, tally.total, -mines_outside)
            elif mines_outside > 0 and mines_outside >= cells_outside:
                _conclude(visible, tally.total, index, mines_outside - cells_outside)


@inline
def _conclude(visible: Visible, heavy: int, light: int, overflow: int) -> None:
    if overflow > 0:
        contradict(visible, heavy, light)
    else:
        squeeze(visible, heavy, light)
