"""The compiled count against its plain twin."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import picture, random_position, random_shaped_board

import nogcp
from nogcp import InputError, RandomBoards
from nogcp.analysis.chances import Chances, compiled_shares, plain_shares
from nogcp.counting.weights import UNSCALED_CELLS
from nogcp.play.loading import set_up
from nogcp.policies.seat import Seat
from nogcp.rules.lines import parse_line


def at_a_stall(board, line):
    session, _ = set_up(board)
    session.play(parse_line(line))
    return session.position()


def positions():
    for seed in range(200):
        yield random_position(seed, most_side=7, most_closed=22)
        yield random_shaped_board(seed, classic=bool(seed % 2), most_side=6)
    for board in nogcp.sample("expert", 30):
        yield at_a_stall(board, "count")
    for board in nogcp.sample(RandomBoards(60, 60, 700), 6):
        yield at_a_stall(board, "pair")
    sparse = RandomBoards(40, 40, 400, kind="static", numbers=60, line_counts=False)
    for board in nogcp.sample(sparse, 2):
        yield from (board, replace(board, total=400))


def test_floats_and_fractions_agree_with_the_plain_count_and_are_certain_only_where_it_is():
    in_fractions = scaled = 0
    for board in positions():
        everywhere = np.ones((board.height, board.width), bool)
        plain = Chances(plain_shares(set_up(board)[0]), everywhere)
        expected = plain.exact().values()
        session, _ = set_up(board)
        seat = Seat(session.shape, session.visible, session.budget)
        assert seat.count()
        scaled += seat.trellis.extent["cells"] > UNSCALED_CELLS
        for cell, (chance, exact) in enumerate(zip(seat.chances, expected, strict=True)):
            if not seat.is_decided(cell):
                assert abs(chance - float(exact)) < 1e-10 and (chance in (0, 1)) == (
                    exact in (0, 1)
                )
        if shares := compiled_shares(session):
            found = Chances(shares, everywhere)
            assert (found.exact(), found.rows()) == (plain.exact(), plain.rows())
            in_fractions += 1
    assert in_fractions > 420 and scaled > 2


@pytest.mark.parametrize(
    "board",
    [
        picture("1.0"),
        picture(".1.", total=2),
        picture(".1.1.1.", total=3),
        picture(".1.", "1x1", "x.x", total=3),
    ],
)
def test_clues_that_no_layout_fits_are_refused(board):
    with pytest.raises(InputError):
        nogcp.probability(board)
