"""A level has the counts that the game shows, whether it is read or written."""

from dataclasses import replace

import pytest
from helpers import ROOT

import nogcp
from nogcp import Board, NogcpWarning

pytestmark = pytest.mark.filterwarnings("error::nogcp.NogcpWarning")

INPUTS = ROOT / "tests/formats/inputs"
COLOURED = (INPUTS / "colour_hint.puz").read_text()
HINT = "<HINT><IDS>0,2,6</IDS><COLOR>GREEN</COLOR><IS_DARK>true</IS_DARK></HINT>"
BENT_LINE = "<COLUMN_HINT_LIST><COLUMN_HINT><IDS>1,3,8</IDS></COLUMN_HINT></COLUMN_HINT_LIST>"
LIGHT_GREEN = "<HINT><IDS>1,3,4,5,7,8</IDS><COLOR>GREEN</COLOR></HINT>"


def written(board):
    return nogcp.convert(board, "tametsi").decode()


def test_colours_bring_the_count_of_the_other_cells_beside_the_total():
    board = nogcp.parse(COLOURED)
    assert [(r.name, r.count) for r in board.regions] == [("dark green", 1), ("uncoloured", 2)]
    assert not board.no_total
    result = nogcp.grade_board(board)
    assert (result.grade, sum(result.rounds.values())) == ("count", 4)


@pytest.mark.parametrize(
    ("text", "colours"),
    [
        (COLOURED, 1),
        (COLOURED.replace("0,2,6", "0,1,2"), 1),
        (COLOURED.replace("0,2,6", "0,1,2,3,4,5"), 1),
        (COLOURED.replace(HINT, HINT + LIGHT_GREEN), 2),
        (COLOURED.replace("<COLUMN_HINT_LIST/>", BENT_LINE), 1),
        (COLOURED.replace("<COLUMN_HINT_LIST/>", BENT_LINE).replace(HINT, ""), 0),
    ],
    ids=["scattered", "in a row", "rest in a row", "no rest", "and a line", "only a line"],
)
def test_a_level_that_is_written_again_has_the_same_counts(text, colours):
    board = nogcp.parse(text)
    level = written(board)
    assert (level.count("<HINT>"), level.count("<IS_DARK>true")) == (colours, min(colours, 1))
    again = nogcp.parse(level)
    assert again.regions == board.regions


def test_a_count_that_the_game_adds_gets_a_warning():
    board = Board(3, 3, mines=[(0, 0)], start=(2, 2))
    red = {"name": "red", "cells": [(0, 0), (1, 2)], "count": 1}
    with pytest.warns(NogcpWarning, match="count of the uncoloured cells"):
        written(replace(board, regions=[red]))
    with pytest.raises(nogcp.InputError, match="cannot hold a hidden total"):
        written(replace(board, no_total=True))


@pytest.mark.parametrize(("grid", "flag"), [("square", "true"), ("hex", "false")])
def test_the_last_tag_says_whether_corners_count(grid, flag):
    level = written(Board(3, 3, mines=[(0, 0)], start=(2, 2), grid=grid))
    assert level.split()[-2] == f"<CORNER_FLAG>{flag}</CORNER_FLAG>"


def test_a_cell_with_no_neighbours_has_a_closing_tag():
    assert "<EDGES></EDGES>" in written(next(nogcp.read(INPUTS / "lone_cell.json")))
