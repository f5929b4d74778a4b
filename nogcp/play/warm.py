"""Loading the solver before workers start, so that they do not each compile it."""

from nogcp.model.board import Board
from nogcp.model.random_boards import RandomBoards
from nogcp.play.bulk import grade_in_bulk
from nogcp.play.grade import grade_board
from nogcp.play.sampler import Sampler
from nogcp.rules.lines import EXACT


def warm_up() -> None:
    """For work on given boards. The second board is a coin flip, which takes every rule to see."""
    grade_board(Board(3, 1, mines=((0, 0),), start=(0, 1)))
    grade_board(Board(3, 1, clues=((0, 1, 1),)), shortcuts=False)


def warm_up_for_random_boards() -> None:
    warm_up()
    sampler = Sampler(RandomBoards.preset("beginner"), seed=0)
    list(grade_in_bulk(sampler, [0], EXACT, no_total=False))
    session = sampler.draw(0)
    session.restart()
    session.prove([])
    session.rewind(session.decided)
