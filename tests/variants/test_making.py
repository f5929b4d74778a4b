"""Random boards, and the commands that take them, with clues that are not counts."""

from dataclasses import replace
from pathlib import Path

import pytest
from variant_boards import KINDS, LAWS, NEW_LAWS, obeys, random_variant

import nogcp
from nogcp import Board, InputError, RandomBoards

VARIANTS = [{"shows": kind} for kind in KINDS[1:]] + [{"laws": [law]} for law in LAWS]
VARIANTS += [{"laws": [law]} for law in NEW_LAWS] + [{"grid": "plus"}]


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_generated_boards_pass_the_audit_and_come_back_from_their_files(variant):
    classic = RandomBoards(
        5, 5, 10 if variant != {"laws": ["dual"]} else 8, first_click="safe", **variant
    )
    static = RandomBoards(5, 5, classic.mines, kind="static", numbers=7, **variant)
    boards = [*nogcp.generate(classic, 2, method="repair", repair="open", unique=True)]
    boards += nogcp.generate(replace(classic, open=5), 1, method="repair", repair="move")
    boards += [*nogcp.generate(static, 1), *nogcp.generate(static, 1, method="thin")]
    assert nogcp.audit(boards).passed
    assert list(nogcp.grade(boards, "whatif:1").grade) == [board.grade for board in boards]
    for board in boards:
        assert all(obeys(board, law, set(board.mines), classic.mines) for law in board.laws)
        assert nogcp.to_record(board)["version"] == 3
        assert nogcp.parse(nogcp.convert([board])) == board


def test_a_study_and_a_comparison_grade_the_boards_that_sample_gives(cli):
    options = ["--size", "5x4", "--mines", 6, "--shows", "liar", "--law", "no_triplet", "-n", 20]
    cli("study", *options, "--features", "--cell-boards", 3, "--out", "run", "--workers", 2)
    study = nogcp.Study("run")
    boards = list(nogcp.sample(RandomBoards(5, 4, 6, shows="liar", laws=["no_triplet"]), 20))
    assert study.boards.equals(nogcp.grade(boards, features=True))
    assert study.manifest["version"] == 3 and len({board.mines for board in boards}) > 15
    finished = (study.boards.grade != "guess").sum()
    assert (
        f"exact,{finished},{finished}," in cli("compare", *options, "--lines", "pair,exact").stdout
    )


def test_like_takes_the_numbers_and_laws_of_its_board():
    template = next(nogcp.sample(RandomBoards(5, 5, 9, shows="walls", laws=["quad"]), 1))
    made = next(nogcp.generate(RandomBoards.like(template), method="repair", seed=1))
    assert (made.numbers, made.laws, len(made.mines)) == ("walls", ("quad",), 9)


def test_clue_adds_numbers_of_the_right_kind():
    added = 0
    for seed in range(20):
        board = random_variant(seed, classic=True, most_closed=20)
        puzzle = nogcp.clue(board)
        assert nogcp.audit([puzzle]).passed
        added += len(puzzle.clues) - len(board.clues)
    assert added > 10


def test_every_draw_of_a_dense_law_gives_a_layout():
    boards = nogcp.sample(RandomBoards(8, 8, 24, laws=["dual"], first_click="safe"), 60, seed=1)
    assert len({replace(board).mines for board in boards}) == 60  # `replace` checks the law.


def test_a_turn_that_swaps_the_colours_makes_another_checkered_board():
    def keys(numbers):
        boards = [Board(4, 1, mines=[(0, col)], total=1, numbers=numbers) for col in (0, 3)]
        are_unique = len(nogcp.audit(boards, unique=True).failures[1].reasons) == 1
        return nogcp.grade(boards, features=True).layout_key.nunique(), are_unique

    assert (keys("checkered"), keys("liar")) == ((2, True), (1, False))


@pytest.mark.parametrize(
    ("order", "complaint"),
    [
        ("generate --size 6x6 --mines 2 --law quad", "this board has at least 9"),
        ("generate --size 6x6 --mines 25 --law no_triplet", "this board has at most 24"),
        ("study --size 8x8 --mines 21 --law dual --out s", "the total is a multiple of 2"),
        ("generate --size 3x3 --mines 8 --law dual --first-click safe", "no layout"),
        ("generate --size 6x6 --mines 7 --law balance", "cannot share 7 mines evenly"),
        ("generate --size 6x6 --mines 7 --law knots", "unknown law 'knots'"),
        ("generate --size 6x6 --mines 7 --shows lies", "unknown kind of number 'lies'"),
        ("generate --size 6x6 --mines 7 --shows sight --grid hex", "need the grid square"),
        *(
            (f"convert liar --to {to}", "cannot hold liar numbers")
            for to in ("grid", "tametsi", "mbf")
        ),
    ],
)
def test_what_cannot_be_done_is_refused_in_one_sentence(cli, order, complaint):
    Path("liar").write_text("ng3/3x1/yliar/s0.0/m2/e")
    said = cli(*order.split(), status=2).stderr
    assert complaint in said and said.count("\n") == 1


def test_a_graph_has_no_place_for_them():
    with pytest.raises(InputError, match="no place for laws"):
        nogcp.to_graph(Board(3, 1, numbers="groups", clues=[(0, 1, 1)]))
