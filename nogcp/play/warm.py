"""Loading the solver before workers start, so that they do not each compile it."""

from nogcp.model.board import Board
from nogcp.model.line import EXACT
from nogcp.model.random_boards import RandomBoards
from nogcp.play.dealer import Dealer
from nogcp.play.forced import forced
from nogcp.play.grade import grade_game


def warm_up() -> None:
    game = Dealer(RandomBoards.preset("beginner"), seed=0).deal(0)
    grade_game(game, EXACT, no_total=False)
    game.rewind(game.decided)
    forced(Board(3, 1, mines=((0, 0),), start=(0, 1)), shortcuts=False)
