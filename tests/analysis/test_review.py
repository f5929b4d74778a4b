import json
import math
import random
from dataclasses import replace

import pytest
from helpers import ROOT, SHARED, cells_of, needs_shared, picture

import nogcp
from nogcp import Board, Budget, RandomBoards
from nogcp.game.following import FollowedGame
from nogcp.rules.lines import parse_line

# 0 1 * ? ? *   After the first click, r0c2 is a provable mine and nothing is provably safe.
STRIP = Board(6, 1, mines=[(0, 2), (0, 5)], start=(0, 0))
# The first click leaves r0c2 a provable mine, and r0c3 and r0c4 safe by the total.
EASY = Board(5, 1, mines=[(0, 2)], start=(0, 0))


def verdicts(board, *moves, **options):
    return [(m.verdict, m.rule) for m in nogcp.review(replace(board, moves=moves), **options).moves]


def test_each_classic_verdict():
    assert verdicts(EASY, ("open", 0, 4)) == [("proved", "count")]
    assert verdicts(EASY, ("flag", 0, 3), ("open", 0, 2)) == [("mistake", "count")] * 2
    assert verdicts(STRIP, ("flag", 0, 2), ("open", 0, 3)) == [
        ("proved", "count"),
        ("forced_guess", None),
    ]
    assert verdicts(STRIP, ("open", 0, 3), ("flag", 0, 4))[1] == ("mistake", "count")
    wide = Board(9, 1, mines=[(0, 2), (0, 7)], start=(0, 0))
    assert verdicts(wide, ("open", 0, 3), ("open", 0, 8))[1] == ("needless_guess", "count")


def test_moves_that_claim_nothing():
    moves = [("open", 0, 0), ("flag", 0, 1), ("unflag", 0, 3), ("chord", 0, 1)]
    assert verdicts(STRIP, *moves) == [(None, None)] * 4
    assert verdicts(STRIP, ("open", 0, 5), ("open", 0, 3))[1] == (None, None)  # The game is lost.


def test_a_lucky_clear_is_no_logic_clear():
    lucky = nogcp.review(replace(STRIP, moves=[("open", 0, 3), ("open", 0, 4)]))
    assert (lucky.finished, lucky.logic_clear) == (True, False)
    assert not nogcp.review(EASY).logic_clear
    assert nogcp.review(replace(EASY, moves=[("open", 0, 4)])).logic_clear


def test_a_flag_is_no_proof_for_a_chord():
    board = Board(3, 2, mines=[(0, 0)], start=(1, 1))
    assert verdicts(board, ("flag", 0, 0), ("chord", 1, 1)) == [("forced_guess", None)] * 2


def test_on_a_puzzle_a_mine_must_not_rest_on_an_uncaught_one():
    """The left 1 catches r0c1. Only then is r0c3 safe, and r0c5 the other 1's mine."""
    board = picture("1.1.1.", mines=[(0, 1), (0, 5)])
    assert (
        verdicts(board, ("flag", 0, 1), ("flag", 0, 5), line="count") == [("proved", "count")] * 2
    )
    assert verdicts(board, ("flag", 0, 5), line="count") == [("needless_guess", "count")]
    assert verdicts(board, ("flag", 0, 5)) == [("proved", "subset")]
    assert verdicts(replace(board, line="count"), ("flag", 0, 5)) == [("needless_guess", "count")]


def test_a_puzzle_needs_no_stored_answer():
    result = nogcp.review(picture("1.1.1.", moves=[("flag", 0, 1), ("flag", 0, 5)]))
    assert result.logic_clear


@pytest.mark.parametrize("line", ["count", "pair", "enum:12", "whatif:1", "whatif:2", "exact"])
@pytest.mark.parametrize(
    "setting", [RandomBoards(9, 9, 16), RandomBoards(6, 6, 9, kind="static", numbers=8)]
)
def test_playing_the_explanation_is_a_logic_clear(setting, line):
    for board in nogcp.generate(setting, 15, line=line):
        moves = [
            (action, *cell)
            for step in nogcp.explain(board, line).steps
            for action, cells in (("flag", step.mines), ("open", step.safe))
            for cell in cells
        ]
        assert nogcp.review(replace(board, moves=moves), line).logic_clear


def test_a_spent_budget_is_unknown():
    board = picture(".2...", "...2.", total=4)
    assert verdicts(board, ("open", 0, 2), line="whatif:2") == [("proved", "whatif:2")]
    assert verdicts(board, ("open", 0, 2), line="whatif:2", budget=Budget(assumptions=1)) == [
        ("unknown", None)
    ]


def test_the_command_reviews_a_save_file(cli):
    result = json.loads(cli("review", ROOT / "tests/samples/game.sav", "--json").stdout)
    assert result["logic_clear"] is False
    assert result["moves"][1] == {
        "move": ["unflag", 0, 2],
        "verdict": None,
        "rule": None,
        "leap": False,
        "seconds": None,
    }


@needs_shared
def test_the_outside_replays():
    reviews = {
        p.stem: nogcp.review(*nogcp.read(p)) for p in (SHARED / "outside/rawvf").glob("*.rawvf")
    }
    assert len(reviews) == 7
    assert reviews["arbiter_beg"].finished
    assert reviews["arbiter_exp"].finished
    assert not [m for review in reviews.values() for m in review.moves if m.verdict == "unknown"]


def test_a_chord_is_proved_only_if_all_its_cells_are():
    """The 1s make r0c2 safe, but the flag on r0c0 is a guess, and so r0c1 is too."""
    board = Board(4, 2, mines=[(0, 0), (0, 3)], start=(1, 0), clues=[(1, 1, 1), (1, 2, None)])
    assert verdicts(board, ("open", 0, 2)) == [("proved", "subset")]
    assert verdicts(board, ("flag", 0, 0), ("chord", 1, 1))[1] == ("needless_guess", "subset")


@pytest.mark.parametrize("line", ["pair", "enum:9", "exact"])
def test_each_verdict_is_that_of_the_position_taken_by_itself(line):
    """The review keeps what it has proved from move to move, and `forced` starts from nothing."""
    seen = set()
    for board in nogcp.sample(RandomBoards(7, 7, 14), 15):
        view, moves, expected = FollowedGame(board), [], []
        for cell in sorted(cells_of(board), key=lambda c: math.dist(c, board.start)):
            if cell in view.numbers or cell in board.mines:
                continue
            now = replace(board, clues=[(*each, number) for each, number in view.numbers.items()])
            safe = {rule.name: nogcp.forced(now, rule.name).safe for rule in parse_line(line)}
            proving = [("proved", name) for name in safe if cell in safe[name]]
            other = [("needless_guess", name) for name in safe if safe[name]]
            last = "beyond" if nogcp.forced(now).safe else "forced_guess"
            expected.append([*proving, *other, (last, None)][0])
            moves.append(("open", *cell))
            view.make(("open", *cell))
        assert verdicts(board, *moves, line=line) == expected
        seen |= {verdict for verdict, _ in expected}
    assert seen >= {"proved", "needless_guess", "forced_guess"}
    assert ("beyond" in seen) == (line != "exact")


@pytest.mark.thorough
def test_a_leap_is_a_deep_proof_where_pair_always_had_a_mine_on_offer():
    leaps = spared = 0
    puzzles = RandomBoards(7, 7, 10, kind="static", numbers=12)
    for place, board in enumerate(nogcp.generate(puzzles, mix={"count": 15, "whatif:1": 15})):
        moves = [("flag", *cell) for cell in random.Random(place).sample(board.mines, 10)]
        result, always = nogcp.review(replace(board, moves=moves)), True
        for made, judged in enumerate(result.moves):
            by_pair = {
                move: nogcp.review(replace(board, moves=[*moves[:made], move]), "pair")
                .moves[-1]
                .verdict
                for move in moves[made:]
            }
            always = always and "proved" in by_pair.values()
            is_deep = judged.verdict == "proved" and by_pair[judged.move] != "proved"
            assert judged.leap == (is_deep and always)
            leaps, spared = leaps + judged.leap, spared + (is_deep and not always)
        assert not (result.logic_clear and any(judged.leap for judged in result.moves))
    assert min(leaps, spared) > 5


def test_a_replay_has_times(cli):
    (game,) = nogcp.read(ROOT / "tests/samples/game.rawvf")
    judged = nogcp.review(game).moves
    assert [each.seconds for each in judged] == list(game.times) == sorted(game.times)
    assert nogcp.review(replace(game, moves=game.moves[:2])).moves[0].seconds is None
    assert cli("review", ROOT / "tests/samples/game.rawvf").stdout.endswith(
        f",False,{game.times[-1]},,\n"
    )


def test_where_only_the_oracle_proves_a_move_the_verdict_is_beyond():
    board = Board(5, 2, clues=[(0, 1, 2), (1, 3, 2)], total=4, moves=[("open", 0, 2)])
    assert list(nogcp.review(board).moves[0])[1:] == ["beyond", None]
    assert nogcp.review(board, "exact").moves[0].verdict == "proved"
    assert nogcp.review(replace(board, moves=[("open", 0, 0)])).moves[0].verdict == "beyond"
    assert nogcp.review(replace(board, total=3)).moves[0].verdict == "forced_guess"
