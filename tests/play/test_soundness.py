"""No path may see the layout, and every path stops on a deduction that the layout denies."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import nogcp
from nogcp import RandomBoards
from nogcp.play.bits.game import MINES, SAFE
from nogcp.play.bits.path import deals_of, exhausting, setting_of, stepping
from nogcp.play.loading import set_up
from nogcp.play.tracing import recorded_rounds
from nogcp.rules.lines import EXACT, parse_line


@pytest.fixture(scope="module")
def twins():
    """Pairs of layouts that show the same numbers all the way to the same stall."""
    pairs = []
    puzzles = nogcp.sample(RandomBoards(6, 6, 10, kind="static", numbers=6), 15)
    for board in [*nogcp.sample(RandomBoards(9, 8, 15), 50, seed=2), *puzzles]:
        others = [mines for mines in nogcp.explain(board).witnesses if mines != board.mines]
        pairs += [(board, replace(board, mines=mines)) for mines in others[:1]]
    assert len(pairs) > 25
    return pairs


def on_bits(board, in_rounds=True):
    """The decided cells after each round, or at each line's stall."""
    setting = setting_of(board)
    deals, positions = deals_of([board], setting), []
    players = [stepping(setting, EXACT, 1)] * 30
    for play in players if in_rounds else [exhausting(setting, rule.ladder) for rule in EXACT]:
        positions.append((play(deals).facts["status"][0], deals[0, [SAFE, MINES]].tobytes()))
    return positions


def round_by_round(board, line="exact", shortcuts=True):
    session, _ = set_up(board, shortcuts=shortcuts)
    return list(recorded_rounds(session, parse_line(line)))


def by_a_users_rule(board):
    seen = []
    nogcp.rule("watching")(lambda position: seen.append((position, position.board)) or {})
    nogcp.grade_board(board, "watching+exact")
    return seen


PATHS = {
    "bits": on_bits,
    "bits, the quickest way": lambda board: on_bits(board, in_rounds=False),
    "general": round_by_round,
    "plain": lambda board: round_by_round(board, shortcuts=False),
    "finer rules": lambda board: round_by_round(board, "chain:2+enum:8+clues:3+lp+exact"),
    "explained": lambda board: nogcp.explain(board),
    "a user's rule": by_a_users_rule,
    "a game": lambda board: [vars(nogcp.Game(board).position.board)],
}


@pytest.mark.parametrize("path", PATHS)
def test_two_layouts_with_one_visible_position_get_the_same_deductions(twins, path):
    results = [(PATHS[path](board), PATHS[path](twin)) for board, twin in twins]
    assert [ours for ours, _ in results] == [theirs for _, theirs in results]
    assert len({repr(ours) for ours, _ in results}) > len(twins) / 2


@pytest.mark.rebuilds
def test_a_rule_that_guesses_on_the_bit_path_stops_study_and_generate(tmp_path):
    script = Path(__file__).with_name("guessing_rule.py")
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    printed = subprocess.check_output(
        [sys.executable, script], env=environment, cwd=tmp_path, text=True
    )
    stopped = "1 0 nogcp: a rule proved something false, which is a fault in nogcp"
    assert printed.splitlines() == [stopped] * 3
    assert not (tmp_path / "run" / "boards.csv").exists()


@pytest.mark.parametrize("variant", [[], ["--shows", "liar"], ["--law", "no_triplet"]], ids=str)
def test_a_rule_that_guesses_on_the_general_engine_stops_them_too(cli, monkeypatch, variant):
    boards = ["--size", "8x8", "--mines", 20, *variant] if variant else ["--preset", "expert"]

    def open_any_cell(reasoner, rule):
        reasoner.prove([(reasoner.clue_system().undecided[0], 0)])
        return True

    monkeypatch.setattr("nogcp.rules.linear.apply", open_any_cell)
    for command in "study --out run", "generate":
        result = cli(*command.split(), *boards, "--line", "lp", "--plain", status=1)
        assert "a rule proved something false" in result.stderr
