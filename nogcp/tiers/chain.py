"""`chain:N`: a what-if that may run for only N waves.

A wave decides, at once, all that `count` and `pair` prove from the position as it stood, or all
that `count` does. The frontier must be surveyed.
"""

from nogcp.kernels.compiled import entry, inline
from nogcp.kernels.frontier import Frontier
from nogcp.kernels.visible import Visible, commit, has_proved, start_afresh
from nogcp.model.cells import MINE, SAFE
from nogcp.tiers.assume import (
    Assumptions,
    assume,
    begin_round,
    end_round,
    is_worth_assuming,
    note_survivors,
    retract,
    trial_cells,
)
from nogcp.tiers.count import apply_count
from nogcp.tiers.pair import apply_pair

#: How the waves end: in a contradiction, with nothing more to prove, or with more left to do.
REFUTED, SETTLED, CUT_OFF = range(3)


@entry
def apply_chain(
    visible: Visible, frontier: Frontier, stack: Assumptions, waves: int, with_pair: bool
) -> None:
    """If the cheaper rules have clues still to read, each assumption's first wave reads them
    all."""
    unread, frame = visible.tally.touched > 0, stack.frames[0]
    epoch = begin_round(visible, stack, not (with_pair or unread))
    for cell in trial_cells(frontier):
        for value in (MINE, SAFE):
            if not is_worth_assuming(visible, frontier, stack, cell, value, epoch):
                continue
            assume(visible, frame, cell, value)
            ending = play_waves(visible, waves, with_pair)
            if ending == REFUTED:
                stack.found[cell] = 1 - value
            elif ending == SETTLED:  # No number of waves would refute any of these values.
                note_survivors(visible, stack, 0, epoch)
            retract(visible, frame)
            if unread:
                start_afresh(visible, frame.mark)
    end_round(visible, frontier, stack)


@entry
def play_waves(visible: Visible, waves: int, with_pair: bool) -> int:
    """Decide the assumed cell and then so many waves, looking for a contradiction after each."""
    for _ in range(waves + 1):
        commit(visible)
        if with_pair:
            _hand_all_to_pair(visible)
        apply_count(visible)
        if with_pair and not visible.tally.conflict:
            apply_pair(visible, False)
        if visible.tally.conflict:
            return REFUTED
        if not has_proved(visible):
            return SETTLED
    return CUT_OFF


@inline
def _hand_all_to_pair(visible: Visible) -> None:
    """`count` hands on only the clues that it cannot settle. Here both rules read one position, so
    a clue that `count` settles may still prove more together with a neighbour."""
    tally = visible.tally
    for index in visible.touched[: tally.touched]:
        visible.changed[tally.changed] = index
        tally.changed += 1 - visible.clues[index].listed
        visible.clues[index].listed = 1
