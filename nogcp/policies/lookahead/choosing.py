"""The order in which `lookahead` tries its methods.

Most of the ideas are those of David Hill's solver (github.com/DavidNHill/Minesweeper).
"""

import math

import numpy as np

from nogcp.counting.listing import list_layouts, new_listing
from nogcp.counting.weights import DECIDED
from nogcp.kernels.compiled import INDEX, Array, direct
from nogcp.model.cells import NONE
from nogcp.model.limits import MAX_INTEGER
from nogcp.policies.lookahead.endgame import Perfect, play_perfectly
from nogcp.policies.lookahead.pockets import next_pocket
from nogcp.policies.lookahead.scoring import best_guess
from nogcp.policies.lookahead.variants import perfect_play_by_search
from nogcp.policies.seat import Seat

#: With up to so many layouts, the search for perfect play has the whole budget.
FEW_LAYOUTS = 400
#: With up to so many, it is tried briefly.
MOST_LAYOUTS = 2_000
#: In looks at a cell of a layout: the brief try, and the whole for each state of the budget.
_BRIEF_EFFORT, _EFFORT_A_STATE = 20_000_000, 1_000

_list_layouts, _next_pocket = direct(list_layouts), direct(next_pocket)


def choose(seat: Seat) -> int | None:
    with seat.knowing_the_forced_mines():
        if not seat.count():
            return None
        safest = int(seat.chances.argmin())
        if seat.chances[safest] == 0:
            return safest
        if seat.chances[safest] == DECIDED:  # Only mines are left, so any cell will do.
            return None
        perfect = perfect_play(seat)
        if seat.shape.is_patterned:  # Pockets and scores rest on what counts would show.
            return perfect.cell if perfect else safest
        perfect = perfect or _in_a_pocket(seat)
        return perfect.cell if perfect else best_guess(seat)


def perfect_play(seat: Seat) -> Perfect | None:
    """That of the whole position, which must have been counted. None if it is out of reach."""
    if seat.shape.is_patterned:
        return perfect_play_by_search(seat, FEW_LAYOUTS, _whole_effort(seat))
    trellis = seat.trellis
    log_layouts = trellis.extent["log_layouts"]
    if log_layouts > math.log(MOST_LAYOUTS + 0.5):
        return None
    far = np.flatnonzero((seat.chances != DECIDED) & (trellis.box_of == NONE)).astype(INDEX)
    cells = np.concatenate([trellis.order[: trellis.extent["cells"]], far])
    boxes, layouts = range(trellis.extent["boxes"]), round(math.exp(log_layouts))
    return _search(seat, boxes, cells, layouts, end_tells=not trellis.extent["has_total"])


def _in_a_pocket(seat: Seat) -> Perfect | None:
    """Nothing elsewhere bears on a pocket, so it may as well be played now."""
    trellis, last = seat.trellis, 0
    while True:
        first, last = _next_pocket(seat.visible, trellis, last)
        if first == NONE:
            return None
        cells = trellis.order[trellis.boxes[first]["first"] : trellis.boxes[last - 1]["last"]]
        if perfect := _search(seat, range(first, last), cells, MOST_LAYOUTS, end_tells=False):
            return perfect


def _search(seat: Seat, boxes: range, cells: Array, most: int, end_tells: bool) -> Perfect | None:
    if len(cells) * most > seat.budget.states:
        return None
    listing = new_listing(cells, most)
    layouts = _list_layouts(seat.trellis, boxes.start, boxes.stop, listing)
    if not layouts:
        return None
    whole = _whole_effort(seat)
    effort = whole if layouts <= FEW_LAYOUTS else min(whole, _BRIEF_EFFORT)
    return play_perfectly(seat.visible, listing, effort, end_tells)


def _whole_effort(seat: Seat) -> int:
    return min(_EFFORT_A_STATE * seat.budget.states, MAX_INTEGER)
