"""The oracle on long clues, and what a SAT researcher asks of it."""

import json
from dataclasses import replace
from itertools import product
from pathlib import Path

import pandas as pd
import pytest
from pysat.formula import CNF
from pysat.solvers import Minisat22

import nogcp
from nogcp import Budget, RandomBoards
from nogcp.oracle import cpsat

PUZZLES = RandomBoards(7, 7, 16, kind="static", numbers=9)


@pytest.mark.parametrize("total", [False, True])
def test_every_way_agrees_on_puzzles_with_line_counts(total):
    families = [
        RandomBoards(side, side, side**2 // 3, kind="static", numbers=n)
        for side, n in [(6, 6), (13, 30), (14, 55)]
    ]
    for board in (board for family in families for board in nogcp.sample(family, 3)):
        position = replace(board, mines=None, total=len(board.mines) if total else None)
        ways = [{}, {"shortcuts": False}, {"backend": "cpsat"}, {"encoding": "totalizer"}]
        results = [nogcp.forced(position, **way) for way in ways]
        assert all(result.complete for result in results)
        assert len({(result.safe, result.mines) for result in results}) == 1
        assert set(results[0].mines) <= set(board.mines)


def test_a_spent_budget_on_a_hard_puzzle_is_no_verdict():
    family = RandomBoards(25, 25, 220, kind="static", numbers=160)
    position = replace(next(nogcp.sample(family, 1, seed=1)), mines=None)
    whole, part = nogcp.forced(position), nogcp.forced(position, budget=Budget(conflicts=1))
    assert whole.complete and not part.complete and set(part.safe) <= set(whole.safe)


@pytest.mark.parametrize("command", ["study", "grade", "compare"])
def test_cpsat_answers_when_it_is_asked_to_and_changes_no_grade(command, monkeypatch):
    calls, solve = [], cpsat.CpSatBackend.solve
    monkeypatch.setattr(cpsat.CpSatBackend, "solve", lambda *own: calls.append(0) or solve(*own))
    run = {
        "study": lambda **way: list(nogcp.study(PUZZLES, 12, **way).boards.grade),
        "grade": lambda **way: list(nogcp.grade(nogcp.sample(PUZZLES, 12), **way).grade),
        "compare": lambda **way: list(nogcp.compare(PUZZLES, ["pair"], 12, **way).lines.of),
    }[command]
    usual = run()
    assert not calls and run(backend="cpsat") == usual and calls


def test_forced_reports_what_the_solver_did(cli):
    board = replace(next(nogcp.sample(PUZZLES, 1)), mines=None)
    said = json.loads(cli("forced", "-", "--json", "--plain", input=nogcp.convert([board])).stdout)
    result = nogcp.forced(board, shortcuts=False)
    assert (said["solver_calls"], said["conflicts"]) == (result.solver_calls, result.conflicts)
    assert result.solver_calls > 0


def test_encode_writes_a_formula_for_each_board(cli):
    boards = list(nogcp.sample(PUZZLES, 3))
    for to in "dimacs", "opb":
        cli("encode", "-", "--to", to, "--out", to, input=nogcp.convert(boards))
    assert sorted(path.name for path in Path("opb").iterdir()) == ["1.opb", "2.opb", "3.opb"]
    for (place, formula), board in product(enumerate(sorted(Path("dimacs").iterdir())), boards):
        answer = [x if divmod(x - 1, 7) in board.mines else -x for x in range(1, 50)]
        with Minisat22(bootstrap_with=CNF(from_file=formula).clauses) as solver:
            assert solver.solve(answer) == (board is boards[place])


def test_a_study_of_files_has_the_tables_of_the_same_boards_drawn_at_random(cli):
    boards = list(nogcp.sample("beginner", 60))
    Path("a.jsonl").write_bytes(nogcp.convert(boards[:20]))
    Path("b.txt").write_bytes(nogcp.convert(boards[20:]))
    for _ in range(2):  # The second finds the run finished.
        cli("study", "a.jsonl", "b.txt", "--out", "given")
    given, drawn = nogcp.Study("given"), nogcp.study("beginner", 60)
    for name in "boards", "coverage", "outcomes":
        pd.testing.assert_frame_equal(getattr(given, name), getattr(drawn, name))
    cli("study", "a.jsonl", "--out", "given", status=2)


@pytest.mark.parametrize("n", [2, 1000])
def test_a_study_of_given_boards_refuses_a_number_of_boards(n):
    with pytest.raises(nogcp.InputError, match="is for random boards"):
        nogcp.study(list(nogcp.sample("beginner", 3)), n)


def test_a_study_of_random_boards_has_a_thousand_unless_told_otherwise():
    assert len(nogcp.study("beginner", cell_boards=0).boards) == 1000
