"""`probability`: each closed cell's exact chance of a mine."""

import math
from dataclasses import dataclass, field
from fractions import Fraction

from nogcp.counting.group import CountTooLargeError
from nogcp.counting.layouts import chances
from nogcp.model.board import Board
from nogcp.model.grid import Cell
from nogcp.model.limits import DEFAULT_BUDGET, Budget
from nogcp.model.screen import shown_clues
from nogcp.play.game import ORACLE_LADDER
from nogcp.play.setup import set_up


@dataclass(frozen=True, kw_only=True)
class Probability:
    board: Board = field(repr=False)
    #: By closed cell. It is empty if a budget ran out.
    exact: dict[Cell, Fraction] = field(repr=False)
    complete: bool

    @property
    def rows(self) -> list[list[float | None]] | None:
        """As floats, with None for an open cell; None altogether if a budget ran out."""
        if not self.complete:
            return None
        rows: list[list[float | None]] = [
            [None] * self.board.width for _ in range(self.board.height)
        ]
        for (row, col), chance in self.exact.items():
            rows[row][col] = _to_float(chance)
        return rows


def probability(
    board: Board,
    *,
    no_total: bool = False,
    trust_flags: bool = False,
    budget: Budget = DEFAULT_BUDGET,
) -> Probability:
    """All layouts that fit the visible clues are equally likely. A classic board stands for its
    position after the first click."""
    game, solvable = set_up(board, no_total=no_total, trust_flags=trust_flags, budget=budget)
    unknown = Probability(board=board, exact={}, complete=False)
    if not solvable:
        return unknown
    game.set_opening(False)
    game.play(ORACLE_LADDER)  # Every forced cell taken out makes the groups narrower.
    try:
        found = chances(game.position(), budget.states)
    except CountTooLargeError:
        return unknown
    found |= {cell: Fraction(value) for cell, value in game.since(0)}
    for clue in shown_clues(board):
        del found[game.index(clue[:2])]
    exact = {divmod(cell, board.width): found[cell] for cell in sorted(found)}
    return Probability(board=board, exact=exact, complete=True)


def _to_float(chance: Fraction) -> float:
    """Rounding never makes a cell look certain."""
    if chance in (0, 1):
        return float(chance)
    return min(max(float(chance), math.nextafter(0, 1)), math.nextafter(1, 0))
