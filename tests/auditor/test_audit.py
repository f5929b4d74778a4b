import json
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest
from helpers import LADDER, needs_shared, random_position, shared_cases, transformed

import nogcp
from nogcp import Board, Budget, RandomBoards
from nogcp.model.board import trusted_board

STATIC = RandomBoards(7, 7, 10, kind="static", numbers=12)


@pytest.fixture(scope="module")
def puzzle():
    return next(nogcp.generate(STATIC, needs="pair"))


def reasons(boards, *line, **options):
    return " | ".join(" ".join(f.reasons) for f in nogcp.audit(boards, *line, **options).failures)


def test_it_catches_a_board_that_needs_a_guess():
    assert "needs a guess" in reasons(Board(4, 2, mines=[(0, 3)], start=(0, 0)))


def test_it_catches_a_unique_puzzle_that_needs_nested_whatifs():
    (deep,) = nogcp.generate(RandomBoards(9, 9, 30, kind="static"), method="thin", needs="whatif:2")
    claimed = replace(deep, grade=None, line="whatif:1")
    assert "deeper logic: whatif:1 stalls" in reasons(claimed)
    assert nogcp.audit(claimed, "exact").passed


def test_it_catches_a_wrong_stored_answer(cli, puzzle):
    wrong = {**nogcp.to_record(puzzle), "id": "wrong", "mines": puzzle.mines[1:]}
    Path("p").write_text(f"{json.dumps(wrong)}\n{json.dumps(nogcp.to_record(puzzle))}\n")
    finding, summary = cli("audit", "p", status=1).stdout.splitlines()
    assert finding.startswith("wrong: the stored answer is wrong")
    assert summary == "2 checked, 1 failed, 0 unknown"
    assert "stored answer is wrong" in reasons("p")


def test_it_does_not_rely_on_the_models_own_check_of_the_answer(puzzle):
    unchecked = trusted_board({**vars(puzzle), "mines": puzzle.mines[1:]})
    assert "stored answer is wrong" in reasons(unchecked)


def test_it_catches_a_grade_stored_too_high_or_too_low(puzzle):
    assert nogcp.audit(puzzle).passed
    assert "too high" in reasons(replace(puzzle, grade="whatif:1"))
    assert "too low" in reasons(replace(puzzle, grade="subset"))
    assert "not that of a no-guess board" in reasons(replace(puzzle, grade="guess"))


def test_a_true_grade_does_not_excuse_a_shorter_line(puzzle):
    assert "subset stalls" in reasons(puzzle, "subset")


def test_it_catches_a_mirrored_duplicate(puzzle):
    pack = [puzzle, transformed(puzzle, False, False, True)]
    assert nogcp.audit(pack).passed
    assert f"repeats '{puzzle.id}'" in reasons(pack, unique=True)


def test_it_counts_zeros():
    board = Board(4, 1, mines=[(0, 3)], clues=[(0, 0, 0), (0, 1, 0), (0, 2, 1)])
    assert nogcp.audit(board, max_zeros=2).passed
    assert "2 numbers reading 0" in reasons(board, max_zeros=1)


def test_it_honours_a_records_hidden_total():
    board = Board(4, 1, mines=[(0, 2)], start=(0, 0))
    assert nogcp.audit(board).passed
    assert not nogcp.audit(replace(board, no_total=True))


def test_unknown_does_not_pass():
    (board,) = nogcp.generate(STATIC, needs="whatif:1")
    (finding,) = nogcp.audit(board, budget=Budget(assumptions=1)).failures
    assert finding.unknown


def test_contradictory_clues_are_bad_input_on_every_line():
    board = Board(3, 2, clues=[(1, 0, 1), (1, 1, 0), (1, 2, 1)])
    for line in ("count", "exact"):
        with pytest.raises(nogcp.InputError, match="contradict"):
            nogcp.audit(board, line)


@pytest.mark.parametrize("line", [*LADDER, "enum:5"])
@pytest.mark.sampled
def test_it_agrees_with_the_solver(line):
    boards = [b for seed in range(150) if not (b := random_position(seed)).is_bare]
    boards += nogcp.sample(RandomBoards(7, 7, 10), 60)
    finished = [nogcp.grade_board(board, line).finished for board in boards]
    assert [nogcp.audit(board, line).passed for board in boards] == finished
    assert 20 < sum(finished) < 190


@needs_shared
@pytest.mark.parametrize("name", ["classic", "static"])
def test_it_confirms_the_reference_grades(name):
    for board, record in shared_cases(name):
        expected = record["expect"]
        graded = board if expected["grade"] == "guess" else replace(board, grade=expected["grade"])
        assert nogcp.audit(graded).passed == (expected["grade"] != "guess"), board.id
        assert nogcp.audit(board, "enum:8").passed == expected["enum:8"], board.id


def test_it_hides_the_total_when_it_is_asked_to(cli):
    board = Board(4, 1, mines=[(0, 2)], start=(0, 0))
    assert "needs a guess" in reasons(board, no_total=True)
    cli("audit", "-", "--no-total", input=nogcp.convert(board), status=1)


@pytest.mark.parametrize("symmetry", list(product([False, True], repeat=3)))
def test_unique_sees_all_eight_symmetries_and_no_more(symmetry):
    board, other = nogcp.generate(RandomBoards(7, 5, 6), 2)
    assert "repeats" in reasons([board, transformed(board, *symmetry)], unique=True)
    assert nogcp.audit([board, transformed(other, *symmetry)], unique=True).passed
