"""Perfect play where clues are not all counts: the layouts are listed by search."""

import numpy as np

from nogcp.counting.listing import new_listing
from nogcp.kernels.compiled import INDEX, Array
from nogcp.kernels.visible import prove_each, start_afresh
from nogcp.model.cells import MINE, SAFE, UNDECIDED
from nogcp.model.limits import ANY_NUMBER_OF_WAVES
from nogcp.model.meanings import COUNT
from nogcp.model.numbering import values_shown
from nogcp.policies.lookahead.endgame import BLAST, Perfect, play_perfectly
from nogcp.policies.seat import Seat
from nogcp.tiers.propagation import REFUTED, propagate

_STEPS_A_LAYOUT = 50


def perfect_play_by_search(seat: Seat, most: int, effort: int) -> Perfect | None:
    """None with more than `most` layouts, or if the layout alone does not say what will appear."""
    shape = seat.shape
    if not shape.shows_its_layout:
        return None
    layouts = _layouts(seat, most)
    if not layouts:
        return None
    cells = np.flatnonzero(seat.visible.cells["state"] == UNDECIDED).astype(INDEX)
    listing = new_listing(cells, len(layouts))
    listing.values[: len(layouts)] = np.array(layouts)[:, cells]
    listing.count["layouts"] = len(layouts)
    shows = (
        None if shape.numbers == COUNT else [_shows(seat, cell, layouts) for cell in cells.tolist()]
    )
    return play_perfectly(seat.visible, listing, effort, not seat.is_shown(shape.total_clue), shows)


def _layouts(seat: Seat, most: int) -> list[list[int]] | None:
    """Each as the value of every cell."""
    visible, base = seat.visible, seat.decided
    states = visible.cells["state"]
    found: list[list[int]] = []
    branches: list[tuple[int, Array]] = [(base, np.zeros(0, np.int64))]
    for _ in range(_STEPS_A_LAYOUT * most):
        if not branches or len(found) > most:
            break
        mark, literal = branches.pop()
        start_afresh(visible, mark)
        prove_each(visible, literal)
        if propagate(visible, ANY_NUMBER_OF_WAVES, False) == REFUTED:
            continue
        if len(left := np.flatnonzero(states == UNDECIDED)):
            branches += [(seat.decided, np.array([left[0], value])) for value in (SAFE, MINE)]
        else:
            found.append(states.tolist())
    start_afresh(visible, base)
    return None if branches or len(found) > most else found


def _shows(seat: Seat, cell: int, layouts: list[list[int]]) -> list[int]:
    """Equal numbers get equal codes."""
    codes: dict[object, int] = {}
    return [
        BLAST
        if layout[cell] == MINE
        else codes.setdefault(values_shown(seat.shape, cell, layout), len(codes))
        for layout in layouts
    ]
