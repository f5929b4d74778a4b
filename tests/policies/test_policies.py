"""Each policy against its definition, and perfect play against a plain search."""

import random
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest
from helpers import (
    all_layouts,
    around,
    closed_cells,
    needs_shared,
    picture,
    random_position,
    random_shaped_board,
    shared_cases,
)

import nogcp
from nogcp import Board, Budget, InputError, Position, RandomBoards
from nogcp.policies.table import POLICIES
from nogcp.rules.registry import POLICY_NAMES


def wins_by_first_cell(board):
    """For each closed cell, the layouts that are won by opening it and then playing perfectly."""
    near = {cell: around(board, cell) for cell in closed_cells(board)}

    def parts(layouts, cell):
        by_number = defaultdict(list)
        for layout in layouts:
            if cell not in layout:
                by_number[len(layout & near[cell])].append(layout)
        return list(map(frozenset, by_number.values()))

    def is_over(layout, opened):
        return len(layout) + len(opened) == len(near)

    def after(layouts, opened, cell):
        return sum(worth(part, opened | {cell}) for part in parts(layouts, cell))

    @cache
    def worth(layouts, opened):
        playing = frozenset(layout for layout in layouts if not is_over(layout, opened))
        moves = near.keys() - opened if playing else ()
        return len(layouts - playing) + max((after(playing, opened, c) for c in moves), default=0)

    layouts = frozenset(map(frozenset, all_layouts(board)))
    over = sum(is_over(layout, ()) for layout in layouts)
    return {cell: over + after(layouts, frozenset(), cell) for cell in near}, len(layouts)


def small_positions():
    for seed in range(150):
        yield replace(random_position(seed, most_side=4, most_closed=7), mines=None)
        yield replace(random_shaped_board(seed, classic=False, most_side=3), mines=None)


def stalls(boards, n):
    """The position at each board's first guess, with its decided mines flagged."""
    for board in nogcp.sample(boards, n, seed=4):
        proof = nogcp.explain(board)
        if proof.witnesses:
            yield board, proof, proof.position_after(len(proof.steps))


def test_perfect_play_equals_a_plain_search():
    guessed = 0
    for board in small_positions():
        if len(all_layouts(board)) > 70:
            continue
        wins, layouts = wins_by_first_cell(board)
        result = nogcp.probability(board, best=True)
        if not result.safest:
            assert (result.best, result.win) == (None, 1)
            continue
        assert result.win == Fraction(max(wins.values()), layouts), board
        assert wins[result.best] == max(wins.values()), board
        assert result.best == nogcp.choose(Position.of(board))
        guessed += result.win < 1
    assert guessed > 60


def test_perfect_play_wins_961_of_the_1820_layouts_of_four_mines_in_4x4():
    assert nogcp.probability(Board(4, 4, total=4), best=True).win == Fraction(961, 1820)


@needs_shared
def test_the_reference_wins():
    for board, record in shared_cases("wins"):
        result, expected = nogcp.probability(board, best=True), record["expect"]
        assert result.win == Fraction(expected["win"]), board.id
        assert list(result.best) in expected["best"], board.id
        assert list(map(list, result.safest)) == expected["safest"], board.id


def test_a_win_is_not_given_with_many_layouts_or_where_a_cell_may_show_no_number():
    result = nogcp.probability(Board(9, 9, total=10), best=True)
    assert result.win is None and result.best in {(0, 0), (0, 8), (8, 0), (8, 8)}
    board = Board(5, 1, mines=[(0, 0)], start=(0, 1))
    assert nogcp.probability(board, best=True).win == 1
    assert nogcp.probability(replace(board, blanks=[(0, 3)]), best=True).win is None


def test_local_and_safest_are_as_defined():
    def rough_risk(position, cell):
        risks = {c.name: c.need / len(c.cells) for c in position.clues if cell in c.cells}
        by_total = risks.pop("total", 0.5)
        return max(risks.values(), default=by_total)

    for board in small_positions():
        position, chances = Position.of(board), nogcp.probability(board).exact
        cells = sorted(position.undecided)
        assert nogcp.choose(position, "safest") == min(cells, key=chances.get), board
        assert nogcp.choose(position, "local") == min(cells, key=lambda c: rough_risk(position, c))


def test_random_depends_on_the_seed_and_reaches_every_cell():
    position = Position.of(picture("...", ".1.", "..."))
    cells = [nogcp.choose(position, "random", seed=seed) for seed in range(60)]
    assert set(cells) == position.undecided
    uneven = Position.of(picture(".1...", total=1))
    assert {nogcp.choose(uneven, "safest_random", seed=n) for n in range(20)} == {(0, 3), (0, 4)}
    assert cells[:5] == [nogcp.choose(position, "random", seed=seed) for seed in range(5)]


def test_lookahead_takes_a_coin_flip_that_cannot_be_avoided_before_safer_cells():
    rows = "..xxxxxxxxxx", "11xxxxxxxxxx", "xxxxxxxxxxxx", *["............"] * 4
    position = Position.of(picture(*rows, total=7))
    assert nogcp.choose(position, "safest") == (3, 0)
    assert nogcp.choose(position, "lookahead") == (0, 0)


@pytest.mark.parametrize("line", ["exact", "count", "none"])
@pytest.mark.sampled
def test_each_policy_opens_the_same_cell_on_two_layouts_with_one_visible_position(line):
    """Two games must go alike until a cell shows that their layouts differ."""
    pairs = []
    for board, proof, _ in stalls(RandomBoards(10, 9, 22), 25):
        other = next(mines for mines in proof.witnesses if mines != board.mines)
        pairs.append((board, replace(board, mines=other)))
    runs = (nogcp.autoplay(boards, POLICY_NAMES, line=line) for boards in zip(*pairs, strict=True))
    alike = 0
    for ours, theirs in zip(*(run.games for run in runs), strict=True):
        games = nogcp.Game(ours), nogcp.Game(theirs)
        for move, other_move in zip(ours.moves, theirs.moves, strict=False):
            assert move == other_move
            alike += 1
            for game in games:
                game.open(move[1:])
            if len({(game.status, game.position.board.clues) for game in games}) > 1:
                break
    assert alike > 4 * len(pairs)


def test_a_choice_does_not_depend_on_whether_the_forced_mines_are_decided():
    for _, _, stall in stalls(RandomBoards(12, 12, 35), 20):
        bare = replace(stall, flags=())
        assert nogcp.choose(Position.of(stall)) == nogcp.choose(Position.of(bare))


def test_a_spent_budget_falls_back_on_a_cheaper_policy():
    _, _, stall = next(stalls(RandomBoards(12, 12, 35), 20))
    position = Position.of(stall)
    assert nogcp.choose(position, budget=Budget(states=1)) == nogcp.choose(position, "local")


def test_a_large_board_does_not_overflow():
    rng, side = random.Random(1), 200
    cells = [(row, col) for row in range(side) for col in range(side)]
    board = Board(side, side, mines=rng.sample([c for c in cells if c[0] % 4 or c[1] % 4], 9000))
    mines = set(board.mines)
    numbers = [(*c, len(around(board, c) & mines)) for c in cells[: 24 * side : 4] if c[0] % 4 == 0]
    position = Board(side, side, clues=[clue for clue in numbers if clue[2]], total=len(mines))
    exact = nogcp.probability(position).exact
    assert nogcp.choose(Position.of(position), "safest") == min(exact, key=exact.get)


def test_bad_arguments():
    assert tuple(POLICIES) == POLICY_NAMES
    with pytest.raises(InputError, match="unknown policy 'best'; use random, local"):
        nogcp.choose(Position.of(picture(".1.")), "best")
    with pytest.raises(InputError, match="expected a Position"):
        nogcp.choose(picture(".1."))
    with pytest.raises(InputError, match="no undecided cell"):
        nogcp.choose(Position.of(picture("00")))
    with pytest.raises(InputError, match="uses the name Safest itself"):
        nogcp.policy("Safest")
