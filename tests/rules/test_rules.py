"""Named patterns, and the properties that every rule must have."""

from dataclasses import replace
from itertools import pairwise, product

import pytest
from helpers import LADDER, all_layouts, picture, proved, random_position, transformed

import nogcp
from nogcp import Board, Budget, RandomBoards


def test_one_two_one_along_an_open_wall_needs_pair():
    board = picture(".....", "x121x")
    assert not proved(nogcp.forced(board, "subset"))
    result = nogcp.forced(board, "pair")
    assert (result.mines, result.safe) == (((0, 1), (0, 3)), ((0, 0), (0, 2), (0, 4)))


def test_one_two_one_between_edges_needs_only_subset():
    board = picture("...", "121")
    assert not proved(nogcp.forced(board, "count"))
    assert nogcp.forced(board, "subset").mines == ((0, 0), (0, 2))


def test_one_two_two_one():
    board = picture("......", "x1221x")
    assert not proved(nogcp.forced(board, "subset"))
    result = nogcp.forced(board, "pair")
    assert (result.mines, result.safe) == (((0, 2), (0, 3)), ((0, 0), (0, 1), (0, 4), (0, 5)))


def test_keepyboo_two_clues_side_by_side():
    """A column needs one; a 2 shares two cells with it and has one other."""
    board = picture(".2.", ".xx", ".xx", ".xx", col_counts=[1, None, None])
    assert not proved(nogcp.forced(board, "subset"))
    result = nogcp.forced(board, "pair")
    assert (result.mines, result.safe) == (((0, 2),), ((2, 0), (3, 0)))


def test_an_ending_decided_by_the_total_alone():
    board = Board(4, 1, mines=[(0, 2)], start=(0, 0))
    with_total = nogcp.grade_board(board)
    assert (with_total.grade, with_total.needs_total) == ("count", True)
    assert nogcp.grade_board(board, no_total=True).grade == "guess"
    assert nogcp.forced(board).safe == ((0, 3),)


def test_a_static_board_never_infers_its_total():
    board = picture("1..", mines=[(0, 1)])
    assert nogcp.grade_board(board).grade == "guess"
    assert nogcp.grade_board(replace(board, total=1)).grade == "count"


def test_enum_leaves_the_total_out_until_few_cells_are_left():
    board = picture(".1.1.", total=1)
    assert nogcp.forced(picture(".1.1."), "enum:3").verdict == "stalled"
    assert nogcp.forced(board, "enum:3").mines == ((0, 2),)


@pytest.mark.parametrize(
    ("board", "line", "verdict"),
    [
        (picture("0."), "count", "safe_move"),
        (picture("1."), "exact", "done"),
        (picture(".1."), "exact", "must_guess"),
        (picture(".1."), "pair", "stalled"),
    ],
)
def test_verdicts(board, line, verdict):
    assert nogcp.forced(board, line).verdict == verdict


def test_flags_count_only_when_trusted():
    board = picture(".1.", flags=[(0, 0)])
    assert nogcp.forced(board).verdict == "must_guess"
    trusted = nogcp.forced(board, trust_flags=True)
    assert (trusted.safe, trusted.mines) == (((0, 2),), ())


def test_a_board_that_needs_no_step_is_count():
    result = nogcp.grade_board(Board(3, 3, mines=[(0, 0)], start=(2, 2)))
    assert (result.grade, sum(result.rounds.values()), result.bbbv) == ("count", 0, 1)


@pytest.mark.thorough
def test_each_line_proves_a_subset_of_the_next():
    chains = [[*LADDER[:-1], "whatif:3", "exact"], ["pair", "enum:4", "enum:12", "exact"]]
    strict = set()
    for seed in range(1500):
        board = random_position(seed, most_side=7, most_closed=28)
        found = {
            line: proved(nogcp.forced(board, line, shortcuts=False))
            for line in {*chains[0], *chains[1]}
        }
        for lower, upper in (step for chain in chains for step in pairwise(chain)):
            assert found[lower] <= found[upper], (seed, lower, upper)
            strict |= {upper} if found[lower] < found[upper] else set()
    assert strict >= {"subset", "pair", "whatif:1", "whatif:2", "enum:12", "exact"}


def test_enough_depth_or_enumeration_equals_the_oracle():
    for seed in range(300):
        board = random_position(seed, most_closed=8)
        exact = proved(nogcp.forced(board, shortcuts=False))
        for line in ("whatif:7", "enum:8"):
            assert proved(nogcp.forced(board, line, shortcuts=False)) == exact, (seed, line)


@pytest.mark.parametrize(
    "boards", [RandomBoards(8, 6, 10), RandomBoards(7, 6, 11, kind="static", numbers=11)]
)
def test_grades_do_not_change_under_rotation_or_reflection(boards):
    grades = set()
    for board in nogcp.sample(boards, 150, seed=3):
        for line in ("exact", "enum:42"):
            expected = nogcp.grade_board(board, line)
            grades.add(expected.grade)
            for symmetry in product([False, True], repeat=3):
                assert nogcp.grade_board(transformed(board, *symmetry), line) == expected
    assert grades >= {"count", "subset", "pair", "whatif:1", "enum:42", "guess"}


def test_two_layouts_with_one_visible_position_give_the_same_deductions():
    pairs = 0
    for seed in range(200):
        board = random_position(seed)
        layouts = all_layouts(board)
        pairs += len(layouts) > 1
        twins = [replace(board, mines=mines) for mines in (layouts[0], layouts[-1], None)]
        for line in (*LADDER, "enum:6"):
            assert len({frozenset(proved(nogcp.forced(twin, line))) for twin in twins}) == 1
    assert pairs > 50


@pytest.mark.parametrize(
    "boards", [RandomBoards(12, 12, 30), RandomBoards(8, 8, 20, kind="static", numbers=14)]
)
@pytest.mark.parametrize("line", ["exact", "whatif:2", "pair"])
def test_shortcuts_change_no_result(boards, line):
    for board in nogcp.sample(boards, 250, seed=5):
        assert nogcp.grade_board(board, line) == nogcp.grade_board(board, line, shortcuts=False)


def test_a_short_line_tells_beyond_from_guess():
    seen = set()
    for board in nogcp.sample(RandomBoards(9, 9, 16), 200):
        grade = nogcp.grade_board(board).grade
        expected = grade if grade in ("count", "subset", "guess") else "beyond"
        assert nogcp.grade_board(board, "subset").grade == expected
        seen.add(expected)
    assert len(seen) == 4


@pytest.mark.parametrize("line", ["exact", "whatif:2", "enum:30"])
def test_a_tiny_budget_gives_unknown_and_never_a_wrong_grade(line):
    tiny, unknown = Budget(conflicts=1, assumptions=1), 0
    for board in nogcp.sample(RandomBoards(8, 8, 22, kind="static", numbers=15), 150):
        grade = nogcp.grade_board(board, line, budget=tiny).grade
        assert grade in ("unknown", nogcp.grade_board(board, line).grade)
        unknown += grade == "unknown"
        partial = nogcp.forced(board, line, budget=tiny)
        full = nogcp.forced(board, line)
        assert (
            proved(partial) == proved(full) if partial.complete else proved(partial) <= proved(full)
        )
        assert partial.complete or partial.verdict in ("unknown", "safe_move")
    assert unknown
