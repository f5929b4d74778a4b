from dataclasses import replace

import pytest
from helpers import proved

import nogcp
from nogcp import Budget


def separates(board, first, second):
    return bool(proved(nogcp.forced(board, first)) - proved(nogcp.forced(board, second)))


def with_a_clue_dropped(board):
    for clue in board.clues:
        yield replace(board, clues=set(board.clues) - {clue})
    for key in ("row_counts", "col_counts"):
        counts = getattr(board, key) or ()
        for place in (place for place, count in enumerate(counts) if count is not None):
            yield replace(board, **{key: [*counts[:place], None, *counts[place + 1 :]]})
    yield from [] if board.total is None else [replace(board, total=None)]


@pytest.mark.parametrize(
    "lines", [("lp", "whatif:1"), ("pair", "whatif:1/count"), ("chain:2", "chain:1")]
)
def test_it_finds_a_position_from_which_no_clue_can_be_dropped(cli, lines):
    result = cli("separate", *lines)
    board = nogcp.parse(result.stdout)
    assert f"and {lines[1]} does not" in result.stderr
    assert separates(board, *lines)
    assert not [fewer for fewer in with_a_clue_dropped(board) if separates(fewer, *lines)]
    assert board == nogcp.separate(*lines, workers=2)


def test_no_total_leaves_the_total_out():
    assert nogcp.separate("whatif:1", "pair", no_total=True).total is None


def test_it_says_how_many_positions_it_tried(cli):
    result = cli("separate", "pair", "whatif:1", "--max-attempts", 200, status=1)
    assert "tried 200 positions" in result.stderr
    assert not result.stdout


def test_a_line_that_ran_out_of_budget_has_not_missed_a_cell():
    with pytest.raises(nogcp.GenerationError):
        nogcp.separate("exact", "whatif:20", budget=Budget(assumptions=1, attempts=600))
