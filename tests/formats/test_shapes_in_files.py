"""Records, codes, Tametsi levels and graphs keep a board's shape, and other formats refuse it."""

import json
import warnings
from dataclasses import replace

import networkx as nx
import pytest
from helpers import ROOT, around, cells_of, random_shaped_board

import nogcp
from nogcp import Board, InputError

BOARDS = [random_shaped_board(seed, seed % 2, most_side=6) for seed in range(120)]
LEVEL = (ROOT / "tests/samples/level.puz").read_text()
RED = {"name": "red", "cells": [[0, 0], [0, 1]], "count": 1}


def parse(text, **options):
    return replace(nogcp.parse(text, **options), id="")


@pytest.mark.parametrize("name", ["json", "code", "csv"])
def test_our_own_formats_keep_every_shape(name):
    star = nogcp.from_graph(nx.star_graph(20), range(1, 13), opened=[0], regions={"É,=/\n": [1]})
    for board in [*BOARDS, star]:
        assert parse(nogcp.convert(board, name)) == board
    assert parse(nogcp.convert(star, "code").upper()).clues == ((0, 0, 12),)


def test_a_writer_uses_the_lowest_version():
    spelt_out = Board(2, 1, total=1, grid="square", kind="static", holes=[], regions=[], wrap=False)
    assert nogcp.convert(spelt_out) == b'{"version":1,"width":2,"height":1,"total":1}\n'
    assert nogcp.to_record(replace(spelt_out, wrap=True))["version"] == 2
    assert nogcp.convert(replace(spelt_out, wrap=True), "code") == b"ng2/2x1/w/t1/e\n"


def test_the_kind_follows_the_start_unless_it_was_given():
    layout = Board(2, 1, mines=[(0, 0)])
    classic = replace(layout, start=(0, 1))
    assert [b.kind for b in (layout, classic, replace(classic, start=None))] == [
        *("static", "classic", "static")
    ]
    assert replace(replace(layout, kind="classic"), id="x").kind == "classic"


def test_a_region_may_begin_a_line_of_a_record():
    text = f'{{"width": 2, "height": 1, "regions": [\n{json.dumps(RED)}\n]}}'
    assert parse(text) == Board(2, 1, regions=[RED])


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"grid": "triangle"}, "unknown grid 'triangle'"),
        ({"grid": ["hex"]}, "unknown grid"),
        ({"wrap": "yes"}, "true or false"),
        ({"grid": "hex", "wrap": True}, "even height"),
        ({"holes": [[0, 0]], "mines": [[0, 0]]}, "mine (0, 0) is in a hole"),
        ({"holes": [[0, 0]], "mines": [], "start": [0, 0]}, "start (0, 0) is in a hole"),
        ({"holes": [[0, 0], [0, 1], [0, 2]]}, "every cell is a hole"),
        ({"holes": [[0, 0]], "neighbours": [[], [[0, 0]], []]}, "neighbour (0, 0) is in a hole"),
        ({"neighbours": [[[0, 3]], [], []]}, "neighbour (0, 3) is off"),
        ({"neighbours": [[[0, 0]], [], []]}, "lists itself"),
        ({"neighbours": [[[0, 1], [0, 1]], [], []]}, "listed twice"),
        ({"neighbours": [[]]}, "each of the 3 places"),
        ({"neighbours": [[], [], []], "wrap": True}, "in place of grid and wrap"),
        ({"neighbours": [[[0, 1]] * 256, [], []]}, "0 to 255"),
        ({"regions": [RED], "mines": []}, "region 'red' reads 1"),
        ({"regions": [RED, RED]}, "two regions are called 'red'"),
        ({"regions": [{**RED, "count": 3}]}, "0 to 2"),
        ({"regions": [{"name": "red", "cells": [[0, 0]]}]}, "has no count"),
        ({"regions": [RED] * 2001}, "0 to 2,000"),
        ({"blanks": [[0, 0]], "mines": [[0, 0]], "kind": "classic"}, "blank (0, 0) is on a mine"),
        ({"blanks": [[0, 0]], "clues": [[0, 0, 0]]}, "write null"),
        ({"kind": "classic"}, "needs its mines"),
        ({"kind": "static", "mines": [], "start": [0, 0]}, "no first click"),
        ({"outlines": [[[0, 0], [1, 1]]] * 3}, "3 to 1,000"),
        ({"outlines": [[[0, 0], [1, 1], [0, "a"]]] * 3}, "not a number"),
    ],
)
def test_a_bad_shape_gets_one_sentence(cli, keys, cause):
    record = json.dumps({"width": 3, "height": 1, **keys})
    (message,) = cli("grade", "-", input=record, status=2).stderr.splitlines()
    assert cause in message


@pytest.mark.parametrize("name", ["grid", "mbf", "mine", "tatham", "puzzlink"])
@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"grid": "hex"}, "a hex grid"),
        ({"wrap": True}, "edges that wrap"),
        ({"neighbours": [[], [], []]}, "a graph"),
        ({"blanks": [(0, 2)]}, "blanks"),
        ({"regions": [RED]}, "regions"),
        ({"kind": "classic"}, "a classic board with no first click"),
        ({"holes": [(0, 2)]}, "holes"),
    ],
)
def test_a_format_that_cannot_hold_a_shape_refuses_it(name, keys, words):
    board = Board(3, 1, mines=[(0, 0)], **keys)
    if (name, words) == ("grid", "holes"):
        assert parse(nogcp.convert(board, name)) == board
        return
    with pytest.raises(InputError, match=f"the {name} format cannot hold {words}"):
        nogcp.convert(board, name)


def test_a_level_is_a_classic_board_of_one_row():
    board = nogcp.parse(LEVEL)
    assert (board.id, board.kind, board.start, board.height) == ("A kite", "classic", None, 1)
    assert (board.mines, board.blanks, board.clues) == (((0, 1),), ((0, 2),), ((0, 0, 1),))
    assert board.neighbours[3] == ((0, 1), (0, 2))
    counts = [(r.name, r.count) for r in board.regions]
    assert counts == [("dark red", 0), ("uncoloured", 1), ("line 1", 1)]
    assert board.outlines[0] == ((-5, -5), (5, -5), (5, 5), (-5, 5))
    assert board.outlines[3] == ((5, 5), (15, 5), (5, 15))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("<PUZZLE>", '<!DOCTYPE a [<!ENTITY b "c">]>\n<PUZZLE>', "entities"),
        ("</PUZZLE>", "", "invalid XML"),
        ("<ID>-4</ID>", "<ID>7</ID>", "an ID of its own"),
        ("<EDGES>20,-4</EDGES>", "<EDGES>20,99</EDGES>", "99, which is not a node"),
        ("<SECRET>True", "<SECRET>Yes", "True or False"),
        ("-5,-5,5,-5,-5,5", "-5,-5,5,nan,-5,5", "not a number"),
    ],
)
def test_a_bad_level(old, new, cause):
    assert old in LEVEL
    with pytest.raises(InputError, match=cause):
        nogcp.parse(LEVEL.replace(old, new))


def test_a_written_level_is_the_same_puzzle():
    written = 0
    for board in BOARDS:
        if board.neighbours:
            with pytest.raises(InputError, match="needs outlines"):
                nogcp.convert(board, "tametsi")
            continue
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            level = nogcp.parse(nogcp.convert(board, "tametsi"))
        cells = cells_of(board)
        rest = [[cells[col] for _, col in r.cells] for r in level.regions if r.name == "uncoloured"]
        said = "".join(str(each.message) for each in caught)
        hides_total = board.kind == "static" and board.total is None
        assert ("shows the total" in said) == hides_total
        counted = [list(region.cells) for region in board.regions if region.count is not None]
        assert "uncoloured" in said or all(own in counted for own in rest)
        assert rest or bool(caught) == hides_total
        assert [cells[col] for _, col in level.mines] == list(board.mines)
        assert [{cells[col] for _, col in near} for near in level.neighbours] == [
            around(board, cell) for cell in cells
        ]
        added = [
            {"name": "rest", "cells": own, "count": len(set(own) & set(board.mines))}
            for own in rest
        ]
        with_total = replace(board, total=len(board.mines), regions=[*board.regions, *added])
        assert nogcp.grade_board(level).grade == nogcp.grade_board(with_total).grade
        assert {r.name for r in board.regions} <= {r.name for r in level.regions}
        written += 1
    assert written > 50


def test_a_board_and_its_graph():
    for board in BOARDS:
        graph = nogcp.to_graph(board)
        assert {cell: set(graph[cell]) for cell in graph} == {
            cell: around(board, cell) for cell in cells_of(board)
        }
        again = nogcp.from_graph(graph, [cell for cell, mine in graph.nodes("mine") if mine])
        assert again.mines == board.mines
        assert nx.utils.edges_equal(nogcp.to_graph(again).edges, graph.edges, directed=True)


def test_nodes_of_any_name_become_one_row_and_more_if_there_are_many():
    board = nogcp.from_graph(nx.path_graph("abcd"), ["c"], start="a", regions={"end": ["d"]})
    assert (board.width, board.mines, board.start) == (4, ((0, 2),), (0, 0))
    assert nogcp.grade_board(board).grade == "count"
    long = nogcp.from_graph(nx.path_graph(1500), [1499], start=0)
    assert (long.height, long.mines, nogcp.grade_board(long).grade) == (2, ((1, 499),), "count")
    with pytest.raises(InputError, match="'z', which is not a node"):
        nogcp.from_graph(nx.path_graph("ab"), ["z"])
