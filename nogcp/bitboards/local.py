"""`count`, `subset` and `pair` with the mine total, and propagation by them."""

from nogcp.bitboards.numbers import Numbers, differ, filled, is_less, spread
from nogcp.bitboards.sight import (
    Clues,
    Findings,
    Knowledge,
    by_nested_clues,
    by_one_clue,
    by_two_clues,
    cells_to_spare,
    decide,
    mines_needed,
)
from nogcp.bitboards.vectors import Bits, first_of, has_any, none_of, size_of
from nogcp.kernels.compiled import inline, kernel

#: In place of the mine total.
HIDDEN = -1
#: The most mines that one clue can need, and the most cells that it can spare.
LONGEST_CLUE = 8


@inline
def count_round(clues: Clues, known: Knowledge, total: int) -> Findings:
    safe, mines, broken = by_one_clue(clues, known)
    if total != HIDDEN:
        left, room = total - size_of(known.mines), size_of(known.undecided)
        if left < 0 or left > room:
            broken = clues.cells
        elif left == 0:
            safe, broken = known.undecided, broken | mines
        elif left == room:
            mines, broken = known.undecided, broken | safe
    return Findings(safe, mines, broken)


@kernel
def pair_round(clues: Clues, known: Knowledge, total: int, nested_only: bool) -> Findings:
    """Every clue lies inside the total, so that counts for `subset` too."""
    found = by_nested_clues(clues, known) if nested_only else by_two_clues(clues, known)
    if total == HIDDEN:
        return found
    mines_left = total - size_of(known.mines)
    safe_left = size_of(known.undecided) - mines_left
    safe, mines, broken = found
    if mines_left <= LONGEST_CLUE:
        outside, over = _taking_all(clues, known, mines_needed(clues, known), mines_left)
        safe, broken = safe | outside, broken | over
    if safe_left <= LONGEST_CLUE:
        outside, over = _taking_all(clues, known, cells_to_spare(clues, known), safe_left)
        mines, broken = mines | outside, broken | over
    return Findings(safe, mines, broken | safe & mines)


@inline
def _taking_all(clues: Clues, known: Knowledge, takes: Numbers, left: int) -> tuple[Bits, Bits]:
    """The undecided cells outside any clue that takes all that is left, and the clues that would
    take more."""
    there_is = filled(clues.cells, left)
    takers, outside = clues.cells - differ(takes, there_is), none_of(clues.cells)
    while has_any(takers):
        clue = first_of(takers)
        takers, outside = takers - clue, outside | known.undecided - spread(clue)
    return outside, clues.cells & is_less(there_is, takes)


@inline
def propagate(clues: Clues, known: Knowledge, total: int) -> tuple[bool, Knowledge]:
    """Apply `count` and `pair` until nothing changes. Return whether that is a contradiction."""
    while True:
        found = count_round(clues, known, total)
        if not has_any(found.safe | found.mines | found.broken):
            found = pair_round(clues, known, total, False)
        if has_any(found.broken):
            return True, known
        if not has_any(found.safe | found.mines):
            return False, known
        known = decide(known, found.safe, found.mines)
