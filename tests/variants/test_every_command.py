"""The commands that play, choose and certify, on variants."""

import json
from dataclasses import replace
from fractions import Fraction
from functools import cache

import dratify
import pytest
from helpers import closed_cells
from variant_boards import KINDS, LAWS, NEW_LAWS, fitting_layouts, may_show, random_variant

import nogcp
from nogcp import Board, Position, RandomBoards
from nogcp.certificates.check import InvalidError, checked

BOARDS = [random_variant(seed, bool(seed % 4), most_closed=12) for seed in range(120)]


def test_a_certificate_checks_and_agrees_with_the_grade(tmp_path):
    boards = [*BOARDS, next(nogcp.generate(RandomBoards(5, 5, 5, grid="plus")))]
    table = nogcp.grade(boards, certificates=tmp_path)
    for place, grade in enumerate(table.grade, 1):
        said = checked(json.loads((tmp_path / f"{place}.json").read_text()))
        assert (said == "guess") == (grade == "guess")
        if said != "guess":
            proof = (tmp_path / f"{place}.drat").read_text()
            assert dratify.check_proof(dratify.parse_dimacs(said), proof).ok
    assert 20 < (table.grade == "guess").sum() < 100
    assert {name for b in boards for name in (b.numbers, *b.laws)} == {*KINDS, *LAWS, *NEW_LAWS}


def test_the_checker_allows_just_the_witnesses_that_fit():
    verdicts = set()
    for board in (
        each for each in BOARDS if each.kind == "static" and len(closed_cells(each)) < 10
    ):
        if {"connected", "outside", "snake"} & set(board.laws):  # A certificate states those.
            continue
        fitting, record = fitting_layouts(board), json.loads(json.dumps(nogcp.to_record(board)))
        for mines in fitting_layouts(
            Board(
                board.width,
                board.height,
                holes=board.holes,
                total=board.total,
                clues=[(r, c, None) for r, c, _ in board.clues],
            )
        ):
            record["certificate"] = {"verdict": "guess", "witnesses": [sorted(mines)]}
            try:
                passes = checked(record) == "guess"
            except InvalidError:
                passes = False
            assert passes == (mines in fitting and mines != set(board.mines)), board
            verdicts.add(passes)
    assert verdicts == {False, True}


def perfect_wins(board, layouts):
    @cache
    def wins(left, closed):
        best = 1
        for cell in closed:
            parts = {}
            for mines in (each for each in left if cell not in each):
                parts.setdefault(may_show(board, cell, mines)[0], []).append(mines)
            if len(parts) > 1:
                best = max(best, sum(wins(frozenset(p), closed - {cell}) for p in parts.values()))
        return best

    return wins(frozenset(map(frozenset, layouts)), frozenset(closed_cells(board)))


def test_the_chance_of_a_win_is_that_of_perfect_play():
    compared = 0
    for seed in range(150):
        board = replace(random_variant(seed, classic=False, most_closed=8), mines=None)
        if board.total is None or board.marks or board.regions or board.numbers == "liar":
            continue
        layouts, result = fitting_layouts(board), nogcp.probability(board, best=True)
        if len(layouts) > 1:
            assert result.win == Fraction(perfect_wins(board, layouts), len(layouts)), board
            compared += 1
    assert compared > 10


@pytest.mark.parametrize(
    "variant", [{"shows": "liar"}, {"shows": "walls"}, {"laws": ["snake"]}], ids=str
)
@pytest.mark.sampled
def test_every_policy_plays_and_the_games_replay(variant):
    family, names = (
        RandomBoards(5, 5, 6, first_click="safe", **variant),
        ["random", "local", "safest", "lookahead"],
    )
    result = nogcp.autoplay(family, names, 12)
    games = list(nogcp.read(result.folder / "games.jsonl"))
    reviews = list(map(nogcp.review, games))
    assert sum(each.finished for each in reviews) == result.policies.won.sum() > 0
    assert not any(move.verdict == "needless_guess" for each in reviews for move in each.moves)


def test_the_safest_cell_is_the_one_with_the_least_chance():
    for board in (replace(each, mines=None) for each in BOARDS[::4]):
        if safest := nogcp.probability(board).safest:
            assert nogcp.choose(Position.of(board), "safest") == safest[0]


def test_a_campaign_begins_by_teaching_each_variant():
    plain, both = (
        RandomBoards(5, 5, 8, shows="walls"),
        RandomBoards(5, 5, 8, shows="walls", laws=["quad"]),
    )
    boards = [board for each in (both, plain) for board in nogcp.generate(each, 8, method="repair")]
    first, second, *rest = nogcp.campaign(boards, 8)
    assert [(b.teaches, b.laws) for b in (first, second)] == [("walls", ()), ("quad", ("quad",))]
    assert len(rest) == 6 and rest[0].teaches == rest[0].grade


def test_one_level_teaches_the_variants_that_always_come_together():
    boards = nogcp.generate(RandomBoards(5, 5, 8, shows="walls", laws=["quad"]), 5, method="repair")
    first, second = nogcp.campaign(boards, 2)
    assert (first.teaches, second.teaches) == ("walls+quad", second.grade)
