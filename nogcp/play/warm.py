"""Loading the solver before workers start, so that they do not each compile it."""

from collections.abc import Iterable

import numpy as np

from nogcp.model.board import Board
from nogcp.model.random_boards import RandomBoards
from nogcp.oracle.solver import Solver
from nogcp.play.bulk import play_in_bulk
from nogcp.play.grade import grade_board, grade_session
from nogcp.play.loading import set_up
from nogcp.play.sampler import Sampler
from nogcp.rules.lines import EXACT, Line, is_trusted

#: It takes every rule of a line to find that nothing here can be proved.
_COIN_FLIP = Board(3, 1, clues=((0, 1, 1),))
_ONE_CLICK, _TINY = Board(3, 1, mines=((0, 0),), start=(0, 1)), RandomBoards(4, 4, 1)


def warm_up() -> None:
    """For work on given boards."""
    grade_board(_ONE_CLICK)
    _warm_up_the_general_engine()


def _warm_up_the_general_engine() -> None:
    for board in (_ONE_CLICK, _COIN_FLIP):
        grade_board(board, shortcuts=False)


def warm_up_lines(lines: Iterable[Line], solver: Solver) -> None:
    """Load what these lines' own rules need, by trying each on a coin flip."""
    _warm_up_the_general_engine()
    for line in filter(is_trusted, lines):
        grade_session(set_up(_COIN_FLIP, shortcuts=False, solver=solver)[0], line)


def warm_up_for(samplers: Iterable[Sampler], line: Line) -> None:
    """For work on random boards. Each form of the bit path is loaded only if it is needed."""
    for sampler in samplers:
        if sampler.qualifies(line):
            play_in_bulk(sampler, np.arange(0), line)
        else:
            _warm_up_the_general_engine()
            play_in_bulk(Sampler(_TINY, 0, shortcuts=False), np.arange(1), EXACT)
