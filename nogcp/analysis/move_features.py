"""The features that `review` can give of the position before a move."""

from collections.abc import Callable
from typing import NamedTuple

from nogcp.analysis.probability import probability
from nogcp.analysis.provable import Provable
from nogcp.game.following import FollowedGame
from nogcp.model.cells import Cell
from nogcp.model.limits import Budget
from nogcp.rules.lines import UNKNOWN, Line

MoveTest = Callable[[Provable], bool]
_DECIMALS = 6


class MoveFeatures(NamedTuple):
    gap: float | None = None
    easiest: str | None = None
    risk: float | None = None
    least_risk: float | None = None


def gap_between(earlier: float, seconds: float | None) -> float | None:
    return None if seconds is None else round(seconds - earlier, _DECIMALS)


def easiest_offer(
    line: Line, provable: Callable[[Line], Provable], has_a_move: MoveTest
) -> tuple[str | None, bool]:
    """The first line on the ladder that proves a move, and whether it proves a cell safe."""
    spent = False
    for rung, rule in enumerate(line):
        known = provable(line[: rung + 1])
        if known.offers(has_a_move):
            return UNKNOWN if spent else rule.name, bool(known.safe)
        spent = not known.complete
    return UNKNOWN if spent else None, False


def counted_risks(
    game: FollowedGame, cell: Cell | None, budget: Budget
) -> tuple[float | None, float | None]:
    """The chance of a mine on the cell, and the least on any closed one. None if a budget ran
    out."""
    rows = probability(game.known, trust_flags=True, budget=budget).rows
    if rows is None:
        return None, None
    least = min(chance for row in rows for chance in row if chance is not None)
    return None if cell is None else rows[cell[0]][cell[1]], least
