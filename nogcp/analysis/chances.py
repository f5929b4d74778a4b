"""Two ways to the exact chances of a position's cells: compiled, and its plain twin."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from nogcp.counting.exactly import Shares, exact_shares
from nogcp.counting.group import CountTooLargeError
from nogcp.counting.layouts import probabilities, to_float
from nogcp.kernels.compiled import INTERPRETED, Array
from nogcp.model.cells import Cell
from nogcp.model.limits import DEFAULT_BUDGET
from nogcp.play.session import Session
from nogcp.rules.lines import EXACT

Rows = list[list[float | None]]


class Chances(NamedTuple):
    """The chances of a board's closed cells, in a form that is quick to make."""

    shares: Shares
    #: By row and column.
    is_closed: Array

    def exact(self) -> dict[Cell, Fraction]:
        fractions = [Fraction(*pair) for pair in self.shares.fractions]
        cells = zip(*(axis.tolist() for axis in self.is_closed.nonzero()), strict=True)
        places = self.shares.places[self.is_closed.ravel()].tolist()
        return {cell: fractions[place] for cell, place in zip(cells, places, strict=True)}

    def rows(self) -> Rows:
        floats = np.array([None, *(to_float(*pair) for pair in self.shares.fractions)], object)
        places = np.where(self.is_closed, self.shares.places.reshape(self.is_closed.shape) + 1, 0)
        return list(floats.take(places).tolist())


def compiled_shares(session: Session) -> Shares | None:
    """None leaves the position to the plain way: it has no layout, too many for floats, or
    clues that are not counts.

    The two ways spend a budget differently, so one below the default is the plain way's alone.
    """
    if INTERPRETED or session.budget.states < DEFAULT_BUDGET.states:
        return None
    session.restart()
    return None if session.shows_diagrams else exact_shares(session.visible, session.budget.states)


def plain_shares(session: Session) -> Shares | None:
    """None if the budget ran out. The clues must have a solution."""
    session.exhaust(EXACT)  # Every forced cell taken out makes the groups narrower.
    try:
        found = probabilities(session.clue_system(), session.budget.states)
    except CountTooLargeError:
        return None
    pairs = {cell: share.as_integer_ratio() for cell, share in found.items()}
    pairs |= {cell: (value, 1) for cell, value in session.since(0)}
    place_of = {pair: place for place, pair in enumerate(set(pairs.values()))}
    places = [place_of[pairs[cell]] for cell in range(session.shape.size)]
    return Shares(np.array(places), list(place_of))
