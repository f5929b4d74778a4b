"""Evidence that a guess is needed: whole layouts that anyone can check against the clues."""

from nogcp.model.visible import MINE, SAFE
from nogcp.oracle.backend import BudgetSpentError
from nogcp.oracle.forced import Oracle
from nogcp.play.game import Game
from nogcp.proofs.steps import Layout


def covering_layouts(game: Game) -> list[Layout]:
    """Layouts that between them put a mine on every undecided cell, or none if a cell is forced.

    Raises `BudgetSpentError`.
    """
    position = game.position()
    oracle = Oracle(position, game.budget.conflicts)
    answer = oracle.judge()
    if answer.impossible:
        return []
    if answer.unknown:
        raise BudgetSpentError
    uncovered, layouts = set(position.undecided), []
    while uncovered:
        mines = oracle.layout((min(uncovered), MINE), wanted=uncovered)
        assert mines is not None
        uncovered -= mines
        layouts.append(_whole(game, mines))
    return layouts


def disagreeing_layouts(game: Game, cell: int) -> list[Layout]:
    """A layout with a mine on the cell and one without, or none if it is forced.

    Raises `BudgetSpentError`.
    """
    oracle = Oracle(game.position(), game.budget.conflicts)
    both = [oracle.layout((cell, value)) for value in (MINE, SAFE)]
    return [] if None in both else [_whole(game, mines or set()) for mines in both]


def _whole(game: Game, undecided_mines: set[int]) -> Layout:
    return game.cells_at(undecided_mines.union(c for c, value in game.since(0) if value == MINE))
