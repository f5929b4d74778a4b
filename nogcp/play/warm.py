"""Loading the solver before workers start, so that they do not each compile it."""

from nogcp.model.board import Board
from nogcp.model.line import EXACT
from nogcp.model.random_boards import RandomBoards
from nogcp.play.bulk import grade_in_bulk
from nogcp.play.dealer import Dealer
from nogcp.play.forced import forced
from nogcp.play.grade import grade_board


def warm_up() -> None:
    """For work on given boards."""
    board = Board(3, 1, mines=((0, 0),), start=(0, 1))
    grade_board(board)
    for line in ("whatif:2", "exact"):
        forced(Board(3, 1, clues=((0, 1, 1),)), line, shortcuts=False)


def warm_up_for_random_boards() -> None:
    warm_up()
    dealer = Dealer(RandomBoards.preset("beginner"), seed=0)
    list(grade_in_bulk(dealer, [0], EXACT, no_total=False))
    dealer.deal(0).rewind(0)
