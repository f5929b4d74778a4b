"""The rules of play, and the compiled loops held against them."""

from dataclasses import replace

import pytest
from helpers import random_shaped_board

import nogcp
from nogcp import Board, Game, InputError, RandomBoards
from nogcp.play.bits.path import deals_of, grading, setting_of
from nogcp.play.loading import set_up
from nogcp.play.tracing import recorded_rounds
from nogcp.rules.lines import EXACT

# 1 * 1 0 0 0 1 *
STRIP = Board(8, 1, mines=[(0, 1), (0, 7)], start=(0, 0))
PUZZLE = Board(3, 1, mines=[(0, 0)], clues=[(0, 1, 1)], total=1)


def closed(game):
    return sorted(col for _, col in game.position.undecided)


def test_the_first_click_is_made_and_the_position_has_only_what_is_seen():
    position = Game(STRIP).position
    assert [(clue.name, len(clue.cells), clue.need) for clue in position.clues] == [
        ("r0c0", 1, 1),
        ("total", 7, 2),
    ]
    assert position.board == Board(8, 1, clues=[(0, 0, 1)], total=2)
    assert Game(replace(STRIP, no_total=True)).position.board.total is None


def test_a_game_is_won_or_lost_and_then_takes_no_move():
    for cell, status in ((0, 4), "won"), ((0, 1), "lost"):
        game = Game(STRIP)
        assert game.status == "playing"
        game.open(cell)
        assert game.status == status
        with pytest.raises(InputError, match=f"the game is {status}"):
            game.flag((0, 7))
        assert game.record().moves == (("open", *cell),)


@pytest.mark.parametrize("move", ["open", "flag", "unflag", "chord"])
@pytest.mark.parametrize("cell", [(1, 0), (0, -1), (0, 8), "r0c1", (0,), (0.5, 1), None])
def test_a_move_off_the_board_is_refused(move, cell):
    game = Game(STRIP)
    with pytest.raises(InputError):
        getattr(game, move)(cell)
    assert game.record().moves == ()


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (replace(PUZZLE, mines=None), "stores no mines"),
        (replace(STRIP, start=None), "first click"),
        ("a", "a Board"),
    ],
)
def test_a_board_that_cannot_be_played_is_refused(board, cause):
    with pytest.raises(InputError, match=cause):
        Game(board)


def test_a_flood_leaves_a_flagged_cell_closed_until_a_chord_opens_it():
    game = Game(STRIP)
    before = game.position
    game.flag((0, 5))
    assert (game.position, game.flags) == (before, {(0, 5)})
    game.open((0, 3))
    game.unflag((0, 5))
    assert closed(game) == [1, 5, 6, 7]
    after = nogcp.forced(game.record(), "count", after="last")
    assert after.safe == ((0, 5),)
    assert (0, 5) in nogcp.probability(game.record(), after="last").exact
    game.chord((0, 4))
    assert game.status == "won"
    verdicts = [move.verdict for move in nogcp.review(game.record()).moves]
    assert verdicts == ["forced_guess", "forced_guess", None, "proved"]


def test_a_flag_from_before_the_first_click_stops_its_flood_too():
    board = replace(STRIP, start=(0, 3), flags=[(0, 5)])
    assert closed(Game(board)) == [0, 1, 5, 6, 7]
    assert nogcp.forced(board, "count").safe == ((0, 5),)
    assert nogcp.grade_board(board).finished


def test_a_chord_needs_just_its_flags_and_may_lose():
    game = Game(Board(3, 1, mines=[(0, 0)], start=(0, 1)))
    game.chord((0, 1))
    assert closed(game) == [0, 2]
    game.flag((0, 2))
    game.chord((0, 1))
    assert game.status == "lost"


@pytest.mark.parametrize(
    ("move", "col", "status"),
    [("flag", 0, "won"), ("open", 2, "won"), ("open", 0, "lost"), ("flag", 2, "playing")],
)
def test_how_a_puzzle_ends(move, col, status):
    game = Game(PUZZLE)
    getattr(game, move)((0, col))
    assert game.status == status
    assert all(number is None for _, col, number in game.position.board.clues if col != 1)


def test_the_compiled_loops_open_what_a_game_does_and_end_when_it_does():
    plain = list(nogcp.sample(RandomBoards(9, 7, 9), 40))
    endings = set()
    for board in [*plain, *(random_shaped_board(seed, True, 6) for seed in range(150))]:
        game, (session, _) = Game(board), set_up(board)
        for played in recorded_rounds(session, EXACT):
            assert game.status == "playing"
            assert game.position.board == replace(session.position(), flags=())
            for index, is_mine in played.proved:
                if not is_mine and game.status == "playing":
                    game.open(session.shape.cell(index))
        assert (game.status == "won") == nogcp.grade_board(board).finished
        endings.add(game.status)
        if board in plain:
            setting = setting_of(board)
            (outcome,) = grading(setting, EXACT)(deals_of([board], setting)).each()
            assert outcome.decided == len(game.position.board.clues) + session.mines_decided
    assert endings == {"won", "playing"}


def test_a_user_can_build_a_position_whose_clues_give_their_cells():
    board = Board(4, 1, [(0, 0), (0, 3)], clues=[(0, 1, 1)], flags=[(0, 0)], row_counts=[2], id="a")
    position = nogcp.Position.of(board)
    assert position.undecided == {(0, 2), (0, 3)}
    assert [(clue.cell, *clue) for clue in position.clues] == [
        ((0, 1), "r0c1", {(0, 2)}, 0),
        (None, "row 0", {(0, 2), (0, 3)}, 1),
    ]
    assert position.board == replace(board, mines=None, id="")
    with pytest.raises(InputError, match="Game"):
        nogcp.Position.of(STRIP)
