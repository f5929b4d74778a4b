"""The one deduction behind `count`, `subset` and `pair`.

Take a heavy clue and a light one. If the heavy clue needs as many mines more than the light one
as it has cells of its own, those cells are all mines and the light clue's own cells are all safe.
If it needs more than that, the two cannot be met together.

`count` is the case with one of the two missing, and `subset` the case where one has no cells of
its own. Once `count` has had its turn, two clues can force nothing else.
"""

from nogcp.kernels.compiled import inline, kernel
from nogcp.kernels.visible import Visible, linked, prove
from nogcp.model.cells import MINE, NONE, SAFE, UNDECIDED


@kernel
def squeeze(visible: Visible, heavy: int, light: int) -> None:
    prove_outside(visible, heavy, light, MINE, heavy, light)
    prove_outside(visible, light, heavy, SAFE, heavy, light)


@inline
def contradict(visible: Visible, heavy: int, light: int) -> None:
    tally = visible.tally
    if not tally.conflict:
        tally.conflict, tally.conflict_heavy, tally.conflict_light = True, heavy, light


@inline
def prove_outside(
    visible: Visible, clue: int, other: int, value: int, heavy: int, light: int
) -> None:
    """Prove `value` for the cells of `clue` that are not in `other`."""
    if other == visible.tally.total or clue == NONE:
        return
    for cell in linked(visible, visible.clues[clue]):
        if visible.cells[cell].proved == UNDECIDED and not _holds(visible, other, cell):
            prove(visible, cell, value, heavy, light)


@inline
def _holds(visible: Visible, clue: int, cell: int) -> bool:
    found = False
    for holder in linked(visible, visible.cells[cell]):
        found |= holder == clue
    return found
