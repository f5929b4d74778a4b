"""Format version 3, and the files of Hexcells and of 14 Minesweeper Variants."""

from dataclasses import replace

import pytest
from variant_boards import random_variant

import nogcp
from nogcp import Board, InputError

GAME = {"width": 3, "height": 3, "mines": [[0, 0], [0, 2]], "start": [1, 1]}
PUZZLE = {"width": 3, "height": 3, "clues": [[1, 1, 2]]}
GRAPH = {"neighbours": [[] for _ in range(9)]}


def line(cells, count, mark):
    return {"regions": [{"name": "a", "cells": cells, "count": count, "mark": mark}]}


def test_records_and_codes_keep_everything():
    for seed in range(120):
        board = random_variant(seed, classic=bool(seed % 2))
        for to in "json", "code":
            assert replace(nogcp.parse(nogcp.convert([board], to)), id="") == board


@pytest.mark.parametrize(
    ("record", "complaint"),
    [
        (GAME | {"numbers": "wall"}, "unknown kind of number"),
        (GAME | {"version": 3, "numbers": 3}, "unknown kind of number"),
        (GAME | {"laws": "quad"}, "a list of names"),
        (GAME | {"laws": ["knots"]}, "unknown law"),
        (GAME | {"numbers": "walls", "grid": "knight"}, "need the grid square or hex"),
        (GAME | {"numbers": "sight", "grid": "hex"}, "need the grid square, not hex"),
        (GAME | {"laws": ["dual"], "grid": "hex"}, "laws need the grid"),
        (GAME | {"mine_numbers": [[0, 0]], "grid": "cross"}, "mine numbers need the grid"),
        (GAME | {"marks": [[1, 1, "apart"]], "wrap": True}, "marks do not go with wrap"),
        (GAME | GRAPH | {"laws": ["no_triplet"]}, "laws do not go with neighbours"),
        (GAME | {"marks": [[0, 0, "apart"]]}, "where no number will show"),
        (GAME | {"marks": [[2, 2, "together"]], "blanks": [[2, 2]]}, "where no number will show"),
        (PUZZLE | {"marks": [[2, 2, "together"]]}, "where no number will show"),
        (GAME | {"marks": [[1, 1, "near"]]}, "unknown mark"),
        (GAME | {"marks": [[1, 1, "apart"]], "numbers": "liar"}, "marks go on numbers that count"),
        (GAME | {"marks": [[1, 1, "together"]]}, "break the mark together of 'r1c1'"),
        (GAME | line([[0, 0], [0, 2], [0, 1]], 2, "apart"), "break the mark apart of 'region a'"),
        (GAME | line([[0, 0]], None, "apart"), "has a mark, but shows no count"),
        (GAME | {"mine_numbers": [[2, 2]]}, "is on a safe cell"),
        (PUZZLE | {"mine_numbers": [[0, 0]]}, "on a static one, write a region"),
        (GAME | {"start": None, "total": 2, "mine_numbers": [[0, 0]]}, "on a static one, write"),
        (GAME | {"too_high": [[1, 1]]}, "goes with"),
        (GAME | {"numbers": "liar", "too_high": [[0, 0]]}, "is on a mine"),
        (
            GAME | {"numbers": "liar", "clues": [[1, 1, 3]]},
            "reads 3, but the stored mines make it 1",
        ),
        (GAME | {"laws": ["quad"]}, "break the law 'quad r1c0'"),
        (GAME | {"laws": ["balance"]}, "cannot share 2 mines evenly"),
        (PUZZLE | {"laws": ["balance"]}, "needs the board's total"),
        (PUZZLE | {"numbers": "walls"}, "a list of the lengths"),
        (PUZZLE | {"numbers": "walls", "clues": [[1, 1, [4, 4]]]}, "no ring has the runs"),
        (PUZZLE | {"clues": [[1, 1, [2]]]}, "must be a whole number"),
        ({"width": 101, "height": 100, "laws": ["quad"]}, "may have 10,000 places"),
        ({"width": 40, "height": 40, "numbers": "sight"}, "may read 64 cells"),
    ],
)
def test_bad_input(record, complaint):
    with pytest.raises(InputError, match=complaint):
        nogcp.from_record(record)


def test_a_key_is_obeyed_whatever_version_the_record_states():
    assert nogcp.from_record(GAME | {"version": 1, "numbers": "liar"}).numbers == "liar"
    board = nogcp.from_record(GAME | {"version": 2} | line([[0, 0]], 1, "together"))
    assert nogcp.to_record(board)["version"] == 3


def test_a_long_marked_line_is_no_trouble():
    cells = [(0, col) for col in range(60)]
    board = Board(60, 1, **line(cells, 35, "together"))
    assert nogcp.forced(board, "count").mines == tuple(cells[25:35])
    assert nogcp.forced(replace(board, **line(cells, 30, "apart"))).verdict == "must_guess"


def hexcells(places, title="Tiny"):
    rows = ["".join(places.get((x, y), "..") for x in range(33)) for y in range(33)]
    return "\n".join(["Hexcells level v1", title, "Nobody", "", "Some words", *rows, ""])


FLOWER = {(5, 5): "Oc", (5, 3): "x+", (6, 4): "X.", (6, 6): "o.", (5, 7): "o+", (4, 6): "on"}


def test_a_hexcells_level():
    places = FLOWER | {(4, 6): "o+", (5, 1): "|c", (20, 21): "O.", (21, 22): "x.", (2, 2): "/+"}
    board = nogcp.parse(hexcells(places))
    centre, top, given = (1, 1), (1, 0), (2, 1)
    assert (board.id, board.kind, board.grid) == ("Tiny", "classic", "hex")
    assert board.clues == ((*centre, 2), (6, 0, None))
    assert (board.marks, board.mine_numbers) == (((*centre, "together"),), (top,))
    assert (board.mines, board.blanks) == ((top, given, (7, 0)), ((2, 2), (6, 0)))
    assert nogcp.to_record(board)["regions"] == [
        {"name": "r1c0-r1c2", "cells": (top, centre, (1, 2)), "count": 1, "mark": "together"},
        {"name": "given", "cells": (given,), "count": 1},
    ]
    assert nogcp.grade_board(board).finished


def test_a_pack_of_levels_and_damaged_ones(tmp_path):
    level = hexcells(FLOWER | {(4, 6): "o+"})
    (tmp_path / "pack").write_text(level + "\n" + level.replace("Tiny", "Second"))
    assert [board.id for board in nogcp.read(tmp_path / "pack")] == ["Tiny", "Second"]
    rows = level.splitlines()
    for text, complaint in [
        (hexcells({}), "has no cell"),
        (level.replace("v1", "v2"), "only version 1"),
        ("\n".join(rows[:-1]), "is it cut short"),
        (level.replace("Oc", "Oc.."), "line 11: expected 33 two-character places"),
        ("\n".join(rows[:20]), "is it cut short"),
        (level.replace("Oc", "Qc"), "line 11: 'Qc' is no cell"),
    ]:
        with pytest.raises(InputError, match=complaint):
            nogcp.parse(text)


def test_a_line_of_14_minesweeper_variants():
    board = nogcp.parse("[Q]3x2-2-7  fOqoQf   V;2x1,-1x1")
    assert (board.id, board.kind, board.laws) == ("[Q]3x2-2-7", "classic", ("quad",))
    assert (board.mines, board.blanks) == (((0, 0), (1, 2)), ((0, 2), (1, 1)))
    assert board.clues == ((0, 1, 2), (1, 1, None))
    for text, complaint in [
        ("[R]3x2-2-7 fOqoQf", "the variant 'R' cannot be read"),
        ("[T']3x2-2-7 fOqoQf", "break the law 'in_triplet r0c0'"),
        ("[C]3x2-2-7 fOqoQf", "break the law 'connected'"),
        ("[V]3x2-3-7 fOqoQf", "the id says 3 mines"),
        ("[V]3x2-2-7 fOqoQ", "has 6 letters"),
        ("[D]3x2-2-7 fOqoQf", "break the law"),
    ]:
        with pytest.raises(InputError, match=complaint):
            nogcp.parse(text)
