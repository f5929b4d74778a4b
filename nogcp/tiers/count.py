"""`count`: one clue needs no more mines, or needs all its undecided cells. For a clue that is no
count, see `tiers.patterns`."""

from nogcp.kernels.compiled import entry, inline
from nogcp.kernels.diagrams import PLAIN
from nogcp.kernels.visible import Visible, linked, prove
from nogcp.model.cells import MINE, NONE, SAFE
from nogcp.tiers.patterns import read_alone
from nogcp.tiers.squeeze import contradict


@inline
def apply_count(visible: Visible) -> None:
    """Read the touched clues and the total. Hand those that stay open on to `pair`."""
    tally = visible.tally
    for index in visible.touched[: tally.touched]:
        clue = visible.clues[index]
        clue.awake = 1
        if read_alone(visible, index) if clue.root != PLAIN else 0 < clue.need < clue.free:
            visible.changed[tally.changed] = index
            tally.changed += 1 - clue.listed
            clue.listed = 1
        elif clue.root == PLAIN and clue.need | clue.free:
            _settle(visible, index)
    tally.touched = 0
    total = visible.clues[tally.total]
    if total.shown and not 0 < total.need < total.free and total.need | total.free:
        _settle(visible, tally.total)


@entry
def count_once(visible: Visible) -> None:
    """The same for Python, which cannot call an inlined kernel."""
    apply_count(visible)


@inline
def _settle(visible: Visible, index: int) -> None:
    clue = visible.clues[index]
    value = MINE if clue.need > 0 else SAFE
    heavy, light = (index, NONE) if value == MINE else (NONE, index)
    if not 0 <= clue.need <= clue.free:
        contradict(visible, heavy, light)
        return
    for cell in linked(visible, clue):
        prove(visible, cell, value, heavy, light)
