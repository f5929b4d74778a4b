"""However a grid is written, it is read rightly, or a message names the option that does so."""

import random
import re
import shlex
import warnings
from dataclasses import replace

import numpy as np
import pytest
from helpers import cells_of, picture

import nogcp
from nogcp import Board, InputError, NogcpWarning, RandomBoards
from nogcp.game.moves import shown_clues
from nogcp.model.wording import speaking_flags

CORNER = picture("...", "12.", "01.")
KEYCAP = "\ufe0f\u20e3"
OPTIONS = re.compile(r"--symbols ('[^']*'|\S+)( --format \S+-grid)?|--format \S+-grid")


@pytest.fixture(autouse=True)
def _as_on_the_command_line():
    with speaking_flags():
        yield


def parse(text, **options):
    return replace(nogcp.parse(text, **options), id="")


def parse_with(text, message):
    """With each set of options that a message offers."""
    for found in OPTIONS.finditer(message):
        words = shlex.split(found[0])
        yield parse(
            text, **{key[2:]: value for key, value in zip(words[::2], words[1::2], strict=True)}
        )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("|?|?|?|\n|-|-|-|\n|1|2|?|\n|0|1|?|\n", CORNER),
        ("| | | |\n|:-:|---|--:|\n| . | . | . |\n| 1 | 2 | . |\n| 0 | 1 | . |\n", CORNER),
        ('"..."\n"12."\n"01."\n', CORNER),
        ("['...', '12.', '01.']", CORNER),
        ('board = [\n  "...",\n  "12.",\n  "01.",\n]\n', CORNER),
        ("[['?', '?', '?'], ['1', '2', '?'], ['0', '1', '?']]", CORNER),
        (",,,|,1.0\n1e+00,2.0,,|,1e+00\n0,1,,|,\n", replace(CORNER, row_counts=[1, 1, None])),
        (
            "||:one:||||:bomb:||\n||:one:||:one:\n||:zero:||||:zero:||\n",
            Board(2, 3, mines=[(0, 1)]),
        ),
        ("# symbols: hole=#\n#1.\n...\n", picture(".1.", "...", holes=[(0, 0)])),
        (["...", "12.", "01."], CORNER),
        ("[?][?][?]\n[1] [2] [?]\n[0][1][?]\n", CORNER),
        ("[ ][ ][ ]\n[1][2][ ]\n[0][1][ ]\n", CORNER),
        ("| | | |\n|---|---|---|\n|**1**|2| |\n|0|1| |\n", CORNER),
        ("? | ? | ?\n--|--|--\n1 | 2 | ?\n0 | 1 | ?\n", CORNER),
        ("+---+\n|...|\n|12.|\n|01.|\n+---+\n", CORNER),
        ("┌─┬─┬─┐\n│.│.│.│\n├─┼─┼─┤\n│1│2│.│\n├─┼─┼─┤\n│0│1│.│\n└─┴─┴─┘\n", CORNER),
        ("> ...\n> 12.\n> 01.\n", CORNER),
        ("# grid: hex\n. . .\n . 0 .\n", picture("...", ".0.", grid="hex")),
        ("# grid = hex, wrap: true\n...\n.0.\n", picture("...", ".0.", grid="hex", wrap=True)),
        ("# My grid: help. wrap: no\n...\n12.\n01.\n", CORNER),
        ("array([[nan, nan, nan],\n  [ 1.,  2., nan],\n  [ 0.,  1., nan]])", CORNER),
        (np.array([[False, True], [False, False]]), Board(2, 2, mines=[(0, 1)])),
    ],
)
@pytest.mark.filterwarnings("error")
def test_wrappings_come_off_in_silence(text, expected):
    assert parse(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[10, 10, 10],\n [1, 2, 10],\n [0, 1, 10]]\n", CORNER),
        ("[[10 10 10]\n [ 1  2 10]\n [ 0  1 10]]", CORNER),
        ("1.000e+01 1.000e+01\n1.000e+00 1.000e+01\n", picture("..", "1.")),
        (np.array([[10.0, 10, 10], [1, 2, 10], [0, 1, 10]]), CORNER),
        (np.array([[1, -1], [1, 1]]), Board(2, 2, mines=[(0, 1)])),
        (f"⬜⬜⬜\n1{KEYCAP}2{KEYCAP}⬜\n0{KEYCAP}1{KEYCAP}⬜\n", CORNER),
        ("3\n? ? ? ?\n1 2 ? ?\n0 1 ? ?\n", picture("....", "12..", "01..", total=3)),
    ],
)
def test_the_one_reading_that_fits_is_taken_with_a_notice(text, expected):
    with pytest.warns(NogcpWarning, match="was read as with --") as caught:
        assert parse(text) == expected
    assert list(parse_with(text, str(caught[0].message))) == [expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("? ? ?\n1 2 ?\n. 1 ?\n", CORNER),
        ("xxxx\n1*xx\n11xx\n", picture("....", "1...", "11..", flags=[(1, 1)])),
        ("#####\n1F2F1\n", picture(".....", "1.2.1", flags=[(1, 1), (1, 3)])),
        ("0 0 1 x\n1 1 2 1\n1 x 1 0\n", Board(4, 3, mines=[(0, 3), (2, 1)])),
        ("0 0 0\n0 1 0\n0 0 1\n", Board(3, 3, mines=[(1, 1), (2, 2)])),
        ("3 3 1\n# 1 -\n- - 1\n0 - -\n", picture(".1.", "..1", "0..", total=1, holes=[(0, 0)])),
        (
            ",2,,,2\n,,,1,0\n1,,,,1\n1,1,1,0,\n",
            picture(".2..", "...1", "1...", row_counts=[2, 0, 1], col_counts=[1, 1, 1, 0]),
        ),
        ("| |1|?|\n|-|-|-|\n| |1|?|\n| |1|?|\n", picture("01.", "01.", "01.")),
        ("0: ? ? ?\n1: 1 2 ?\n2: 0 1 ?\n", CORNER),
        (
            ". 2 . . 2\n. . . 1 0\n0 . . . 1\n",
            picture(".2..", "...1", "0...", row_counts=[2, 0, 1]),
        ),
        ("| |a|b|c|\n|-|-|-|-|\n|1|?|?|?|\n|2|1|2|?|\n|3|0|1|?|\n", CORNER),
    ],
)
def test_a_refusal_offers_the_right_option_first(text, expected):
    with pytest.raises(InputError) as refusal:
        parse(text)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert next(parse_with(text, str(refusal.value))) == expected


def test_a_notice_names_the_reading_and_its_rival():
    with pytest.warns(NogcpWarning, match="open=x; if that is wrong, give .*flag=x"):
        assert parse("2x.\n...\n") == picture("2x.", "...")


def test_a_row_of_unknown_letters_is_not_dropped_as_a_title_in_silence():
    with pytest.raises(InputError, match="may be a row"):
        parse("UUU\n12.\n01.\n")
    assert parse("UUU\n12.\n01.\n", symbols="closed=u,closed=.") == CORNER


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("? 1   1 ?\n? 1   1 ?\n", "wider gaps"),
        ("???\n111\n   \n111\n???\n", "line 3: this blank line"),
        ("1 ? ?\n? 2 ?\n\n\n? ? 1\n? 2 ?\n", "line 3: this blank line"),
        (". . .\n . 0 .\n. . .\n", "grid: hex"),
        ("# grid: hex\n . . .\n. 0 .\n . . .\n", "write each row backwards"),
        ("# grid: hexagonal\n...\n12.\n01.\n", "takes square or .* not 'hexagonal'"),
        ("# wrap: around\n...\n12.\n01.\n", "takes yes or no, not 'around'"),
        ("1..1\n..2.\nAny ideas?\n", "from line 3 on"),
        ("1 ? ? ? ?\n2 ? 2 1 ?\n3 ? ? ? ?\n4 ? ? ? ?\n", "labelled-grid"),
    ],
)
def test_what_is_passed_over_is_said(text, warning):
    with pytest.raises((NogcpWarning, InputError), match=warning), warnings.catch_warnings():
        warnings.simplefilter("error")
        parse(text)


def test_spaces_are_cells_if_that_is_said():
    for text, rows in [
        ("? 1   1 ?\n? 1   1 ?\n", [".101.", ".101."]),
        ("???\n111\n   \n", ["...", "111", "000"]),
        ("  1??\n111??\n?????\n", ["001..", "111..", "....."]),
    ]:
        assert parse(text, symbols="zero= ") == picture(*rows)
    with pytest.raises(InputError, match="--symbols zero="):
        parse("  1??\n111??\n?????\n")
    assert parse("1 2 1\n- - -\n1 2 1\n", symbols="closed=-") == picture("121", "...", "121")


def test_symbols_may_repeat_be_long_or_be_digits():
    symbols = {"closed": ["[]", "U"], "flag": 7, "zero": "_"}
    assert parse("UU[]\n27U\n_1U", symbols=symbols) == picture("...", "2..", "01.", flags=[(1, 1)])
    for bad, cause in ("shut=x", "unknown role"), ("x", "ROLE=SYMBOL"), ("mine=x,flag=X", "two"):
        with pytest.raises(InputError, match=cause):
            parse("x1", symbols=bad)


def test_total_fills_a_gap_and_overrules_nothing():
    assert parse("https://puzz.link/p?mines/3/1/g1", total=1) == picture(".1.", total=1)
    with pytest.raises(InputError, match="--total is 2, but the board has 1"):
        parse("3x1x1\nH1H", total=2)


def game_in_progress(seed):
    rng = random.Random(seed)
    setting = RandomBoards(rng.randint(4, 9), rng.randint(4, 9), rng.randint(3, 7))
    (game,) = nogcp.sample(setting, 1, seed=seed)
    flags = rng.sample(game.mines, rng.choice([0, 1, 2]))
    return Board(game.width, game.height, clues=shown_clues(game), flags=flags)


WRAPPINGS = [
    lambda rows: "\n".join(map(" ".join, rows)),
    lambda rows: "\n".join(map(",".join, rows)),
    lambda rows: "\n".join(f'"{"".join(row)}"' for row in rows),
    lambda rows: "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * 3, *rows[1:]]),
    str,
]


@pytest.mark.parametrize(
    "marks",
    [
        ". F 0",
        "? F .",
        "x * .",
        "x F 0",
        "# F 0",
        "# * .",
        "H F _",
        "* F 0",
        "o F .",
        "⬜ 🚩 ⬛",
        "10 11 0",
    ],
)
@pytest.mark.sampled
def test_a_random_position_is_never_read_as_another(marks):
    closed, flag, zero = marks.split()
    outcomes = set()
    for seed in range(150):
        board = game_in_progress(seed)
        shown = {(r, c): str(n or zero) for r, c, n in board.clues} | dict.fromkeys(
            board.flags, flag
        )
        rows = [
            [shown.get((r, c), closed) for c in range(board.width)] for r in range(board.height)
        ]
        text = WRAPPINGS[seed % (2 if len(closed) > 1 else len(WRAPPINGS))](rows)
        closed_cells = set(cells_of(board)) - {clue[:2] for clue in board.clues}
        as_a_layout = Board(board.width, board.height, mines=closed_cells)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            try:
                found = parse(text)
            except InputError as refusal:
                offered = list(parse_with(text, str(refusal)))
                found = board if board in offered else offered
        # A game whose every closed cell is a mine is written just as its layout is.
        assert found == board or (closed == "*" and found == as_a_layout), text
        outcomes.add(found == board)
    assert True in outcomes
