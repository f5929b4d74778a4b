"""What a file or a command line says is obeyed or refused, and never passed over."""

from dataclasses import replace

import pytest
from helpers import ROOT

import nogcp
from nogcp import Board, InputError, parse

pytestmark = pytest.mark.filterwarnings("error")
INPUTS = ROOT / "tests" / "formats" / "inputs"
GRID = ".1.\n...\n"
POSITION = {"width": 3, "height": 2, "clues": [[0, 1, 1]]}


def fields(board, names):
    return {name: getattr(board, name) for name in names}


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("# numbers: liar", {"numbers": "liar"}),
        ("Shows = Groups", {"numbers": "groups"}),
        ("# laws: quad, no_triplet", {"laws": ("no_triplet", "quad")}),
        ("# law: quad\n% law: no_triplet,,", {"laws": ("no_triplet", "quad")}),
        ("# grid: hex, wrap: yes; total: 2", {"grid": "hex", "wrap": True, "total": 2}),
        ("Mines: 2", {"total": 2}),
        ("# total: 2\n# no-total: yes", {"total": 2, "no_total": True}),
        ("# width: 3, height: 2, kind: static", {"width": 3}),
        ("# variant: standard, laws: none, difficulty: hard", {"laws": ()}),
        ("# My grid: help", {"grid": "square"}),
    ],
)
def test_a_header_is_obeyed(header, expected):
    assert fields(parse(f"{header}\n{GRID}"), expected) == expected


def test_a_layout_takes_its_first_click_and_its_lies_from_the_file():
    board = parse("# numbers: liar; start: 0,2\n*21\n001\n")
    assert (board.start, board.too_high) == ((0, 2), ((0, 1),))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"# numbers: lies\n{GRID}", "unknown kind of number"),
        (f"# laws: knots\n{GRID}", "unknown law"),
        (f"# variant: Q\n{GRID}", "may mean numbers"),
        (f"# holes: [[0, 0]]\n{GRID}", "cannot be obeyed"),
        (f"# width: 4\n{GRID}", "says 4"),
        (f"# grid: hex\n# grid: cross\n{GRID}", "different values"),
        (f"# total: 2\n2 3 1\n{GRID}", "two totals"),
        ("Mines: 2\nF1.\n...\n", "not yet flagged"),
        ("# laws: quad\n3x1x1\nH1H\n", "line 1: the header 'laws: quad'"),
        ("# numbers: liar\nhttps://puzz.link/p?mines/2/1/1g", "line 1: the header"),
        ("numbers: liar\npzprv3\nmines\n1\n2\n1 .\n", "line 1: the header"),
        ("https://puzz.link/p?mines/v:/3/2/1.g2", "altered rules"),
        ('{"width":3,"height":1,"total":1,"Total":2}', "total is given twice"),
        ('{"width":3,"height":1,"numbers":"liar","numbers":"count"}', "numbers is given twice"),
    ],
)
def test_what_cannot_be_obeyed_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)


@pytest.mark.parametrize(
    ("keys", "meant"),
    [
        ({"shows": "liar"}, "numbers"),
        ({"law": "quad"}, "laws"),
        ({"topology": "hex"}, "grid"),
        ({"torus": True}, "wrap"),
        ({"neighbors": [[], []]}, "neighbours"),
        ({"hole": [[0, 0]]}, "holes"),
        ({"num_mines": 2}, "total"),
        ({"no-total": True}, "no_total"),
        ({"row_count": [1, 1]}, "row_counts"),
    ],
)
def test_a_key_that_may_mean_one_of_ours_is_refused(keys, meant):
    with pytest.raises(InputError, match=f"write {meant} if"):
        nogcp.from_record(POSITION | keys)


def test_a_key_that_changes_nothing_is_passed_over():
    game = {"width": 3, "height": 2, "mines": [[0, 0]], "start": [1, 2]}
    own = {"shape": [2, 3], "torus": False, "num_mines": 1, "numbers": [[9, 1, 0], [1, 1, 0]]}
    assert nogcp.from_record(game | own | {"author": "Ada"}) == Board(**game)


@pytest.mark.parametrize(
    "command",
    [
        "generate --preset beginner --shows liar --shows walls",
        "generate --size 5x5 --size 6x6 --mines 3",
        "study --preset beginner -n 1 -n 2 --out s",
        "compare --preset beginner --lines pair --lines count",
        "forced ng1/3x1/ng1/e --symbols closed=x --symbols=flag=*",
    ],
)
def test_an_option_that_takes_one_value_is_not_given_two(cli, command):
    assert " is given " in cli(*command.split(), status=2).stderr


def read(name, **options):
    (board,) = nogcp.read(INPUTS / name, **options)
    return board


def names(cells):
    return " ".join(f"r{row}c{col}" for row, col in cells)


FRAMED = {"total": 4, "symbols": "closed=.,zero=/", "format": "labelled-grid"}


@pytest.mark.parametrize(
    ("name", "options", "size", "safe", "mines"),
    [
        ("declared_liar.txt", {}, (3, 2), "", ""),
        (
            "trailing-comma.txt",
            {"symbols": "closed=X"},
            (4, 3),
            "r1c1 r2c2 r2c3",
            "r0c1 r0c2 r1c0 r1c3",
        ),
        ("file_url.txt", {}, (2, 1), "", "r0c1"),
        ("query_url.txt", {}, (2, 1), "", "r0c1"),
        ("pzprv3-one-line.txt", {}, (4, 3), "r0c0 r0c1 r1c1 r2c0", "r0c3 r1c3 r2c1"),
        ("framed-labels.txt", FRAMED, (5, 4), "r0c1 r0c3 r0c4 r1c4", "r0c0 r0c2 r1c3"),
        ("list-blank-rows.txt", {}, (4, 4), "r2c2 r2c3 r3c2", "r2c0"),
    ],
)
def test_positions_are_read_rightly(name, options, size, safe, mines):
    board = read(name, **options)
    result = nogcp.forced(board)
    assert ((board.width, board.height), names(result.safe), names(result.mines)) == (
        size,
        safe,
        mines,
    )


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("shows_key.json", "write numbers"),
        ("trailing-comma.txt", "closed=x"),
        ("dot_line.hexcells", r"line 9: '\|\.' at place 6"),
        ("hexcells-dump.txt", r"line 34: '\?\?'"),
        ("variant.pzprv3.txt", "altered rules"),
        ("other-puzzle-url.txt", "'Mosaic', not of Mines"),
    ],
)
def test_a_refusal_names_the_cause(name, cause):
    with pytest.raises(InputError, match=cause):
        read(name)


def test_the_games_levels_are_read_rightly():
    usual = read("preamble.hexcells")
    assert (len(usual.mines), len(usual.clues)) == (1, 1)
    assert read("wide.hexcells") == usual
    assert read("title.hexcells") == replace(usual, id="Hexcells level variety")
    assert read("xc.hexcells") == replace(usual, mine_numbers=usual.mines)
    assert read("stale_mark.hexcells") == replace(usual, marks=[(*usual.clues[0][:2], "together")])
    assert len(read("tall.hexcells").mines) == 2
    assert nogcp.grade_board(read("odd_line.hexcells")).grade == "count"
    assert nogcp.grade_board(read("total.puz")).grade == "subset"
    flagged = read("flag.14mv")
    assert (flagged.mines, nogcp.forced(flagged).mines) == (((0, 0), (1, 2)), ((0, 0),))
