"""Working out an assumption with `count` and `pair`: to the end, or for a few waves.

A wave decides, at once, all that those rules prove from the position as it stood.
"""

from nogcp.kernels.compiled import entry, inline
from nogcp.kernels.visible import Visible, commit, has_proved
from nogcp.model.limits import ANY_NUMBER_OF_WAVES
from nogcp.tiers.count import apply_count
from nogcp.tiers.pair import apply_pair

#: How it ends: in a contradiction, with nothing more to prove, or with the waves used up.
REFUTED, SETTLED, CUT_OFF = range(3)


@entry
def propagate(visible: Visible, waves: int, with_pair: bool) -> int:
    """Decide the proved cells and then so many waves, looking for a contradiction after each.

    Where waves are not counted, `pair` waits until `count` is done, which is quicker.
    """
    in_step = with_pair and waves != ANY_NUMBER_OF_WAVES
    while True:
        commit(visible)
        if in_step:
            _hand_all_to_pair(visible)
        apply_count(visible)
        if with_pair and (in_step or not has_proved(visible)) and not visible.tally.conflict:
            apply_pair(visible, False)
        if visible.tally.conflict:
            return REFUTED
        if not has_proved(visible):
            return SETTLED
        if waves == 0:
            return CUT_OFF
        waves -= 1


@inline
def _hand_all_to_pair(visible: Visible) -> None:
    """`count` hands on only the clues that it cannot settle. In a wave both rules read one
    position, so a clue that `count` settles may still prove more together with a neighbour."""
    tally = visible.tally
    for index in visible.touched[: tally.touched]:
        visible.changed[tally.changed] = index
        tally.changed += 1 - visible.clues[index].listed
        visible.clues[index].listed = 1
