"""An id that nogcp gives names one board."""

from dataclasses import replace

import nogcp
from nogcp import Board, Budget, RandomBoards

SMALL = RandomBoards(5, 5, 3)
FAMILIES = [
    SMALL,
    replace(SMALL, first_click="safe"),
    replace(SMALL, start=(0, 0)),
    replace(SMALL, no_total=True),
    RandomBoards(5, 5, 3, kind="static", numbers=4),
    RandomBoards(5, 5, 3, kind="static", numbers=5),
    RandomBoards(5, 5, 3, kind="static", numbers=15, line_counts=False),
]
ORDERS = [
    {},
    {"needs": "count"},
    {"line": "pair"},
    {"unique": True},
    {"method": "repair"},
    {"method": "repair", "repair": "open"},
    {"max_zeros": 12},
    {"difficulty": (1, 99)},
]


def assert_ids_name_one_board(boards):
    assert len({(b.id, nogcp.convert(b, "code")) for b in boards}) == len({b.id for b in boards})


def test_across_commands_and_settings():
    boards = [b for f in FAMILIES for order in ORDERS for b in nogcp.generate(f, 25, **order)]
    boards += [b for family in FAMILIES for b in nogcp.sample(family, 25)]
    hidden = nogcp.grade(boards[::9], no_total=True)
    boards += [replace(nogcp.parse(row.board), id=row.id) for row in hidden.itertuples()]
    assert_ids_name_one_board(boards)


def test_a_study_keeps_its_ids_and_generate_shares_none():
    studied = [board.id for board in nogcp.sample("beginner", 300)]
    assert studied[1] == "9x9m10-s0-1"
    assert {board.id for board in nogcp.generate("beginner", 300)}.isdisjoint(studied)


def test_clue_and_separate_name_what_they_make():
    layout = Board(5, 5, id="dots", mines=[(0, 0), (1, 3), (3, 1), (4, 4)])
    puzzles = [nogcp.clue(layout, line_counts=False, seed=seed) for seed in range(4)]
    apart = [nogcp.separate("pair", "count", seed=seed) for seed in range(3)]
    assert len({nogcp.convert(each, "code") for each in puzzles}) > 1
    assert_ids_name_one_board([layout, *puzzles, *apart])


def test_a_budget_does_not_change_the_board_of_an_id():
    family = RandomBoards(7, 7, 16, laws=["quad"], kind="static", numbers=5)
    usual, lower = (
        nogcp.study(family, 5, cell_boards=0, budget=budget).boards
        for budget in (Budget(), Budget(conflicts=50))
    )
    assert list(usual.board) == list(lower.board)
