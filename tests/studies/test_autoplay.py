import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import json_lines, random_shaped_board

import nogcp
from nogcp import Budget, InputError, RandomBoards
from nogcp.play.guessing import play_to_the_end
from nogcp.play.loading import set_up
from nogcp.policies.seat import Seat
from nogcp.policies.table import POLICIES
from nogcp.rules.lines import EXACT

DENSE = RandomBoards(8, 7, 13, first_click="safe", start=(0, 0))
EVERY = ["random", "local", "safest", "lookahead"]


def without_times(run):
    return run.policies.drop(columns="cpu_seconds").to_dict(), run.pairs.to_dict(), run.games


def ending_of(record):
    game = nogcp.Game(record)
    for _, *cell in record.moves:
        game.open(cell)
    return game.status


def test_the_table_says_what_the_recorded_games_show():
    run = nogcp.autoplay(DENSE, EVERY, 60, seed=3)
    boards = list(nogcp.sample(DENSE, 60, seed=3))
    wins = {}
    for row in run.policies.itertuples():
        games = [game for game in run.games if game.player == row.policy]
        assert [replace(game, moves=(), player=None) for game in games] == boards
        endings = [ending_of(game) for game in games]
        wins[row.policy] = {place for place, ending in enumerate(endings) if ending == "won"}
        assert (row.won, row.of, row.fallbacks) == (len(wins[row.policy]), 60, 0)
        assert set(endings) == {"won", "lost"}
        verdicts = [move.verdict for game in games for move in nogcp.review(game).moves]
        assert set(verdicts) == {"proved", "forced_guess"}
        assert verdicts.count("forced_guess") == round(60 * row.guesses)
    for row in run.pairs.itertuples():
        assert row.only_first == len(wins[row.first] - wins[row.second])
        assert row.only_second == len(wins[row.second] - wins[row.first])
    no_guess = {place for place, board in enumerate(boards) if nogcp.grade_board(board).finished}
    assert all(no_guess <= own for own in wins.values())


@pytest.mark.thorough
def test_lookahead_beats_safest_which_beats_random():
    pairs = nogcp.autoplay(DENSE, ["random", "safest", "lookahead"], 3000, keep=0).pairs
    assert (pairs.low > 0).all()


@pytest.mark.parametrize("no_total", [False, True])
def test_counting_in_place_of_the_oracle_changes_no_game(no_total):
    shaped = [random_shaped_board(seed, classic=True, most_side=6) for seed in range(60)]
    for board in [*nogcp.sample(DENSE, 30), *shaped]:
        for policy in POLICIES.values():
            endings = []
            for shortcuts in (True, False):
                session, _ = set_up(replace(board, no_total=no_total), shortcuts=shortcuts)
                seat = Seat(session.shape, session.visible, session.budget)
                ending = play_to_the_end(session, seat, EXACT, policy)
                endings.append((ending, ending.blast is None or sorted(session.since(0))))
            assert endings[0] == endings[1], (board, policy.name)


def test_with_no_line_the_policy_makes_every_move():
    run = nogcp.autoplay(DENSE, ["safest", "lookahead"], 40, line="none")
    assert round(40 * run.policies.guesses.sum()) == sum(len(game.moves) for game in run.games)
    assert list(run.policies.won) == list(nogcp.autoplay(DENSE, EVERY[2:], 40).policies.won)


@pytest.mark.thorough
def test_results_depend_on_neither_the_workers_nor_how_the_boards_are_given():
    nogcp.policy("last")(lambda position: np.array(max(position.undecided)))
    order = {"policies": [*EVERY, "last"], "seed": 2, "keep": 130}
    alone = without_times(nogcp.autoplay(DENSE, n=230, **order))
    assert len(alone[2]) == 5 * 130
    assert without_times(nogcp.autoplay(DENSE, n=230, workers=2, **order)) == alone
    assert without_times(nogcp.autoplay(nogcp.sample(DENSE, 230, seed=2), **order)) == alone


def test_a_spent_budget_is_counted_and_the_game_goes_on():
    table = nogcp.autoplay(DENSE, EVERY[1:], 50, budget=Budget(states=1)).policies
    assert table.fallbacks[0] == 0 and (table.fallbacks[1:] > 50).all()


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        (lambda position: 1 / 0, "raised ZeroDivisionError"),
        (lambda position: (0, 0), r"returned \(0, 0\), which is open already"),
        (lambda position: (7, 0), r"not a \(row, column\) on the board"),
        (lambda position: "r1c1", r"not a \(row, column\) on the board"),
        (lambda position: None, "returned None"),
        (lambda position: min(position.board.flags or position.undecided), "known to be a mine"),
    ],
)
def test_a_bad_answer_is_reported_with_its_position(answer, complaint):
    nogcp.policy("bad")(answer)
    with pytest.raises(InputError, match=f"the policy bad .*{complaint}.*position ng1/8x7/"):
        nogcp.autoplay(DENSE, ["bad"], 50)


def test_a_run_that_a_policy_stopped_keeps_its_chunks_and_resumes(tmp_path):
    asked, limit = [], [400]

    @nogcp.policy("tiring")
    def tiring(position):
        asked.append(position)
        assert len(asked) < limit[0]
        return nogcp.choose(position, "local")

    with pytest.raises(InputError, match="raised AssertionError"):
        nogcp.autoplay(DENSE, ["tiring", "local"], 300, keep=0, out=tmp_path)
    assert list((tmp_path / "chunks").iterdir())
    asked[:], limit[0] = [], 10**6
    table = nogcp.autoplay(DENSE, ["tiring", "local"], 300, keep=0, out=tmp_path).policies
    assert 0 < len(asked) < 300 * table.guesses[0] - 100
    assert (table.won[0], table.guesses[0]) == (table.won[1], table.guesses[1])


def test_the_command(cli):
    code = "import nogcp\nnogcp.policy('first')(lambda position: list(min(position.undecided)))\n"
    Path("own.py").write_text(code)
    order = "autoplay --preset beginner -n 20 --rules own.py --policies first,safest --out run"
    rows = json_lines(cli(*order.split(), "--keep", 3, "--json").stdout)
    assert " ".join(rows[0]) == "policy won of share low high guesses cpu_seconds fallbacks"
    assert Path("run/plot.png").read_bytes().startswith(b"\x89PNG")
    assert [game.player for game in nogcp.Autoplay("run").games] == 3 * ["first"] + 3 * ["safest"]
    assert cli("review", "run/games.jsonl").stdout.count("proved") > 20
    assert "run holds" in cli(*order.split(), "--keep", 3).stderr
    Path("own.py").write_text(code + "# Edited.\n")
    assert "policy first differs" in cli(*order.split(), "--keep", 3, status=2).stderr


def test_puzzles_and_bare_layouts_are_refused_or_skipped(cli):
    classic = {"width": 4, "height": 1, "mines": [[0, 3]], "start": [0, 0]}
    records = classic, {"width": 3, "height": 1, "clues": [[0, 1, 1]]}, classic | {"start": None}
    Path("boards").write_text("\n".join(map(json.dumps, records)))
    assert "line 2: autoplay plays classic" in cli("autoplay", "boards", status=2).stderr
    result = cli("autoplay", "boards", "--skip-bad")
    assert "skipped 2" in result.stderr and "lookahead,1,1," in result.stdout
    order = "autoplay --kind static --size 5x5 --mines 5 --numbers 5"
    assert "plays classic" in cli(*order.split(), status=2).stderr
