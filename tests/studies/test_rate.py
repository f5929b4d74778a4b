"""The Logic Rating."""

import json
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import nogcp
from nogcp import Budget, InputError, NogcpWarning, RandomBoards
from nogcp.studies.rasch import PUZZLE_SPREAD, SKILL_SPREAD, fit

PUZZLES = RandomBoards(7, 7, 10, kind="static", numbers=12)


@pytest.fixture(scope="module")
def pack():
    return list(nogcp.generate(PUZZLES, mix={"count": 8, "subset+pair": 8, "whatif:1": 8}))


def attempt(board, line, rng, **labels):
    """The player follows a line as far as it goes, and then guesses. With none, they cheat."""
    steps = nogcp.explain(board, line).steps if line else ()
    mines = [cell for step in steps for cell in step.mines]
    rest = [cell for cell in rng.sample(board.mines, len(board.mines)) if cell not in mines]
    wrong = list(nogcp.forced(board).safe[:1]) if line and rest else []
    moves = [(action, *cell) for cell in wrong for action in ("flag", "unflag")]
    moves = [*(("flag", *cell) for cell in mines), *moves, *(("flag", *cell) for cell in rest)]
    return replace(
        board, moves=moves, times=range(len(moves)), **{"player": line or "cheat", **labels}
    )


def test_players_are_rated_by_the_logic_that_they_know(pack, tmp_path):
    rng = random.Random(1)
    log = [attempt(b, line, rng) for line in ("count", None, "whatif:1", "pair") for b in pack]
    result = nogcp.rate(log, out=tmp_path, workers=2)
    order = list(result.players.player)
    assert [name for name in order if name != "cheat"] == ["whatif:1", "pair", "count"]
    assert result.players.set_index("player").high["cheat"] < result.players.low[0]
    assert (list(result.players.played), result.players.logic_clears[0]) == ([24] * 4, 24)
    assert result.puzzles.rating.corr(result.puzzles.difficulty) > 0.7
    assert result.puzzles.median_seconds.between(9, 11).all()
    stored = pd.read_csv(tmp_path / "puzzles.csv", dtype=result.puzzles.dtypes.to_dict())
    pd.testing.assert_frame_equal(stored, result.puzzles)
    assert (tmp_path / "ratings.png").read_bytes().startswith(b"\x89PNG")


def test_only_first_attempts_with_no_hint_earn_anything_and_content_names_a_puzzle(pack):
    rng, board = random.Random(1), pack[0]
    clear = attempt(board, "count", rng)
    missed = replace(clear, moves=[("flag", *nogcp.forced(board).safe[0])])
    begun = replace(clear, moves=clear.moves[:3])
    for log, clears in [
        ([clear], 1),
        ([replace(clear, hints=1)], 0),
        ([replace(clear, attempt=2), missed], 0),
        ([missed, replace(clear, id="renamed", mines=None)], 0),
        ([begun, clear, begun], 1),
    ]:
        (row,) = nogcp.rate(log).players.itertuples()
        assert (row.played, row.logic_clears) == (1, clears)
        assert -10 < row.low < row.rating < row.high < 10
    assert (
        len(nogcp.rate([clear, replace(attempt(pack[1], "count", rng), id=clear.id)]).puzzles) == 2
    )


def test_a_spent_budget_is_no_miss(pack):
    log = [attempt(board, "whatif:1", random.Random(1)) for board in (pack[0], *pack[-8:])]
    with pytest.warns(NogcpWarning, match="leaves out"):
        players = nogcp.rate(log, budget=Budget(assumptions=1)).players
    assert 0 < players.played[0] == players.logic_clears[0] < 9


@pytest.mark.parametrize(
    ("players", "puzzles", "turns"), [(1, 12, 300), (8, 30, 75), (40, 10, 100)]
)
def test_the_intervals_hold_the_truth_about_95_times_in_100(players, puzzles, turns):
    rng, held = np.random.default_rng(1), [[], []]
    player, puzzle = np.indices((players, puzzles)).reshape(2, -1)
    for _ in range(turns):
        prior = rng.uniform(-2, 2, puzzles)
        truths = rng.normal(0, SKILL_SPREAD, players), rng.normal(prior, PUZZLE_SPREAD)
        success = rng.random(len(player)) < expit(truths[0][player] - truths[1][puzzle])
        for own, truth, found in zip(
            held, truths, fit(player, puzzle, success, prior), strict=True
        ):
            own.extend(abs(found.values - truth) < 1.96 * found.errors)
    assert all(0.93 < np.mean(own) < 0.97 for own in held)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"moves": [["flag", 9, 9]], "times": [1]}, "move (9, 9) is off the 7x7 board"),
        ({"times": [1]}, "1 time for 10 moves"),
        ({"times": ["soon"] * 10}, "times must be seconds"),
        ({"attempt": 0}, "attempt must be at least 1"),
        ({"hints": "two"}, "hints must be a whole number"),
    ],
)
def test_a_damaged_log_gets_a_clear_message(cli, pack, change, cause):
    record = nogcp.to_record(attempt(pack[0], "count", random.Random(1))) | change
    assert cause in cli("rate", "-", input=json.dumps(record), status=2).stderr


def test_names_stay_text_and_nothing_else_is_overwritten(cli, pack):
    log = nogcp.convert(
        attempt(replace(pack[0], id="=A1"), "count", random.Random(1), player="=$x^$\x1b")
    )
    assert cli("rate", "-", "--out", "r", input=log).stdout == Path("r/players.csv").read_text()
    assert "\n'=$x^$\\u001b," in Path("r/players.csv").read_text()
    assert "\n'=A1," in Path("r/puzzles.csv").read_text()
    Path("r/puzzles.csv").write_text("my notes")
    assert "not from a rating" in cli("rate", "-", "--out", "r", input=log, status=2).stderr
    with pytest.raises(InputError, match="no first attempt"):
        nogcp.rate(pack[:2])


def test_two_people_of_one_name_get_a_warning_and_review_names_them(cli, pack):
    one = replace(pack[0], player="Ada", moves=[("flag", *pack[0].mines[0])])
    log = nogcp.convert([one, replace(one, moves=[("flag", *pack[0].mines[1])])])
    assert "'Ada' has two first attempts" in cli("rate", "-", input=log).stderr
    reviewed = cli("review", "-", input=log)
    assert reviewed.stdout.endswith(",Ada,\n")
    assert ", Ada: not cleared" in reviewed.stderr
