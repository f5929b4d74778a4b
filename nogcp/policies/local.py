"""`local`: the cell with the lowest rough risk, as a person estimates it."""

import math

from nogcp.counting.layouts import probabilities
from nogcp.kernels.compiled import Record, direct, entry, inline
from nogcp.kernels.visible import Visible, linked
from nogcp.model.cells import NONE, UNDECIDED
from nogcp.model.clue_system import ClueSystem
from nogcp.model.limits import MAX_INTEGER
from nogcp.policies.seat import Seat

#: The risk of a cell that lies in no clue, where the total is hidden.
_EVEN_ODDS = 0.5


def choose(seat: Seat) -> int:
    return _by_patterns(seat.clue_system()) if seat.shows_diagrams else _least_risky(seat.visible)


def _by_patterns(system: ClueSystem) -> int:
    """The same for clues of any kind: a clue's share is that of its patterns with a mine there."""
    risks: dict[int, float] = {}
    for clue in system.clues:
        for cell, share in probabilities(ClueSystem(clue.cells, [clue], None), MAX_INTEGER).items():
            risks[cell] = max(risks.get(cell, 0), float(share))
    elsewhere = _EVEN_ODDS if system.total is None else system.total / len(system.undecided)
    return min(system.undecided, key=lambda cell: risks.get(cell, elsewhere))


@entry
def least_risky(visible: Visible) -> int:
    chosen, least = NONE, math.inf
    for index, cell in enumerate(visible.cells):
        if cell.state == UNDECIDED:
            risk = _rough_risk(visible, cell)
            if risk < least:
                chosen, least = index, risk
    return chosen


_least_risky = direct(least_risky)


@inline
def _rough_risk(visible: Visible, cell: Record) -> float:
    """The largest share of mines among a cell's clues, or else the total's."""
    risk = -math.inf
    for index in linked(visible, cell):
        clue = visible.clues[index]
        if clue.shown:
            risk = max(risk, clue.need / clue.free)
    if risk >= 0:
        return risk
    total = visible.clues[visible.tally.total]
    return float(total.need / total.free) if total.shown else _EVEN_ODDS
