"""One suite for every back end and encoding."""

import random
from dataclasses import replace

import pytest
from helpers import all_layouts, closed_cells, picture, proved, random_position

import nogcp
from nogcp import Budget, InputError, RandomBoards
from nogcp.oracle.backend import ENCODINGS
from nogcp.oracle.solver import BACKENDS

SOLVERS = [(name, "auto") for name in BACKENDS] + [("sat", name) for name in ENCODINGS[1:]]


def by_brute_force(board):
    layouts = all_layouts(board)
    values = {cell: {cell in layout for layout in layouts} for cell in closed_cells(board)}
    return {(cell, int(*seen)) for cell, seen in values.items() if len(seen) == 1}


@pytest.mark.parametrize(("backend", "encoding"), SOLVERS)
def test_the_back_end_alone_equals_brute_force(backend, encoding):
    for seed in range(150):
        board = replace(random_position(seed, most_side=6, most_closed=11), mines=None)
        result = nogcp.forced(board, backend=backend, encoding=encoding, shortcuts=False)
        assert proved(result) == by_brute_force(board), seed


@pytest.mark.parametrize("shortcuts", [True, False])
@pytest.mark.sampled
def test_the_oracle_equals_brute_force(shortcuts):
    for seed in range(1000, 2000):
        board = random_position(seed, most_side=7, most_closed=12)
        assert proved(nogcp.forced(board, shortcuts=shortcuts)) == by_brute_force(board), seed


@pytest.mark.parametrize("shortcuts", [True, False])
@pytest.mark.parametrize("line", ["count", "exact"])
@pytest.mark.sampled
def test_contradictions_are_bad_input_exactly_when_no_layout_fits(line, shortcuts):
    refused = 0
    for seed in range(400):
        board = random_position(seed, most_closed=10)
        total = random.Random(seed).randint(0, len(closed_cells(board)))
        board = replace(board, mines=None, total=total)
        if all_layouts(board):
            assert nogcp.forced(board, line, shortcuts=shortcuts).complete
        else:
            refused += 1
            with pytest.raises(InputError, match="contradict"):
                nogcp.forced(board, line, shortcuts=shortcuts)
    assert refused > 100


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_spent_budget_is_incomplete(backend):
    (board,) = nogcp.sample(RandomBoards(14, 14, 80, kind="static", numbers=35), 1)
    board = replace(board, mines=None)
    result = nogcp.forced(board, backend=backend, shortcuts=False, budget=Budget(conflicts=1))
    assert not result.complete


def test_the_constraint_graph_gives_groups():
    board = picture(".1.1.x.1.x0.")
    graph = nogcp.constraint_graph(board)
    assert [len(group) for group in nogcp.groups(graph)] == [3, 2, 1]
    assert graph.nodes["r0c1"] == {"kind": "clue", "need": 1}
    assert set(graph["r0c1"]) == {(0, 0), (0, 2)}
    assert len(nogcp.groups(nogcp.constraint_graph(board, after="count"))) == 2


def answers(board, budget):
    try:
        chances = nogcp.probability(board, budget=budget)
        return nogcp.forced(board, budget=budget), chances.exact, chances.complete
    except InputError as error:
        return str(error)


@pytest.mark.parametrize("budget", [Budget(), Budget(conflicts=1, assumptions=3)])
@pytest.mark.parametrize(
    "variant", [{}, {"grid": "hex"}, {"shows": "liar"}, {"laws": ["quad"]}], ids=str
)
def test_a_session_that_is_used_again_keeps_nothing_of_the_last_board(variant, budget, monkeypatch):
    puzzles = RandomBoards(6, 6, 14, kind="static", numbers=9, line_counts=False, **variant)
    games = RandomBoards(6, 6, 14, first_click="safe", **variant)
    boards = []
    for puzzle, game in zip(nogcp.sample(puzzles, 6), nogcp.sample(games, 6), strict=True):
        boards += [puzzle, game, *(replace(puzzle, mines=None, total=n) for n in (None, 14, 10))]
    in_one_session = [answers(board, budget) for board in boards]
    monkeypatch.setattr("nogcp.play.loading._SPARE", {})
    monkeypatch.setattr("nogcp.play.loading._MOST_CELLS_KEPT", 0)
    assert in_one_session == [answers(board, budget) for board in boards]
