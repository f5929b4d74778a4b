"""`count` and `pair` where a clue has a diagram: the cells on which all patterns left agree."""

from nogcp.kernels.compiled import Record, inline, kernel
from nogcp.kernels.diagrams import LANES, PLAIN
from nogcp.kernels.visible import Visible, is_idle, prove
from nogcp.kernels.walk import NONE_COUNTED, walk
from nogcp.model.cells import MINE, NONE, SAFE
from nogcp.tiers.squeeze import contradict, prove_outside


@kernel
def read_alone(visible: Visible, index: int) -> bool:
    """Return whether it rules out any pattern, and so may say more with another clue."""
    clue = visible.clues[index]
    if is_idle(clue) or not _prove_forced(visible, index, NONE, NONE, NONE_COUNTED):
        return False
    if not visible.tally.rules_out:
        clue.idle_below = clue.free + 1
    return bool(visible.tally.rules_out)


@inline
def leaves_the_other_alone(visible: Visible, clue: Record, shared: int) -> bool:
    """Whether a clue adds nothing to one with which it shares so many cells, given that neither
    forces a cell by itself. A clause with a cell of its own can always be met by that cell."""
    is_clause = PLAIN < clue.root < visible.tally.after_clauses
    return bool(shared == 1 or (is_clause and clue.free > shared))


@inline
def read_together(visible: Visible, index: int, other: int, shared: int) -> None:
    """Two clues that share so many undecided cells, if either has a diagram."""
    one, two = visible.clues[index], visible.clues[other]
    if (one.root != PLAIN or two.root != PLAIN) and not (is_idle(one) or is_idle(two)):
        _read_both(visible, index, other, shared)


@kernel
def _read_both(visible: Visible, index: int, other: int, shared: int) -> None:
    first, second = (other, index) if visible.clues[index].root == PLAIN else (index, other)
    if visible.clues[second].root == PLAIN:
        _read_with_a_count(visible, first, second, shared)
    else:
        _prove_forced(visible, first, second, NONE, NONE_COUNTED)


@inline
def _read_with_a_count(visible: Visible, diagram: int, index: int, shared: int) -> None:
    """The count's own cells are alike, so only the number of shared cells with its rarer value
    matters. If it has more of those than there are shared cells, any number will do."""
    count = visible.clues[index]
    rarer = MINE if 2 * count.need <= count.free else SAFE
    most = min(count.need, count.free - count.need)
    if not 0 <= most <= min(shared, LANES - 1):
        return
    fewest = most - (count.free - shared)
    goal = (1 << most) | ((1 << most) - (1 << max(fewest, 0)))
    reached = _prove_forced(visible, diagram, index, rarer, goal)
    if reached == 1 << most:
        prove_outside(visible, index, diagram, 1 - rarer, diagram, index)
    elif fewest >= 0 and reached == 1 << fewest:
        prove_outside(visible, index, diagram, rarer, diagram, index)


@inline
def _prove_forced(visible: Visible, first: int, second: int, counted: int, goal: int) -> int:
    """The arguments and the result are those of `walk`."""
    reached = walk(visible, first, second, counted, goal)
    if not reached:
        contradict(visible, first, second)
        return reached
    for found in visible.states[: visible.tally.forced]:
        prove(visible, found.forced_cell, found.forced_value, first, second)
    return reached
