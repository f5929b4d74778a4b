"""Each format read as its own program writes it, and written so that it reads back."""

import json
import random
import shutil
import subprocess
import warnings
from dataclasses import replace

import pytest
from helpers import ROOT, SHARED, json_lines, needs_shared, picture, random_position, shared_cases

import nogcp
from nogcp import Board, InputError, NogcpWarning, RandomBoards
from nogcp.formats.games.tatham import scramble
from nogcp.formats.table import WRITERS

SAMPLES = ROOT / "tests" / "samples"
TATHAM = shutil.which("sgt-mines") or shutil.which("/usr/games/sgt-mines")

LAYOUT = Board(4, 3, mines=[(0, 2), (2, 0)])
CLASSIC = replace(LAYOUT, start=(2, 3))
PUZZLE = picture(".2..", "...1", "1...", row_counts=[2, 0, 1], col_counts=[1, 1, 1, 0])
PAPER = picture(".2...", "....1", "3....", "..13.")
MOVES = [("flag", 0, 2), ("unflag", 0, 2), ("flag", 0, 2), ("chord", 1, 2), ("open", 1, 0)]
EXPECTED = {
    "codes.txt": [
        picture(".2...", "....1", "3....", "..13.", "0...."),
        CLASSIC,
        Board(4, 3, mines=[(0, 2), (1, 2)]),
        Board(4, 1, mines=[(0, 2)], start=(0, 0)),
    ],
    "dataset.csv": [CLASSIC, picture(".1.", total=1)],
    "dotted.csv": [PAPER],
    "game.rawvf": [replace(CLASSIC, moves=[*MOVES, ("open", 0, 0)])],
    "game.sav": [replace(CLASSIC, moves=MOVES)],
    "layout.hex": [LAYOUT],
    "layout.mbf": [LAYOUT],
    "layout.txt": [LAYOUT],
    "position.mine": [picture("01...", "01...", "012..", flags=[(1, 2)], total=3)],
    "puzzle.csv": [PUZZLE],
    "puzzle.md": [picture("...", "12.", "01.")],
    "puzzle.pzprv": [picture("1x.", "2..")],
    "puzzle.txt": [PUZZLE],
    "records.jsonl": [CLASSIC, picture(".1.", total=1)],
    "sized.txt": [PAPER],
}


def unnamed(boards):
    return [replace(board, id="") for board in boards]


def parse(text, **options):
    return replace(nogcp.parse(text, **options), id="")


WIDE = {ord(digit): ord(digit) + 0xFEE0 for digit in "0123456789"}
SAVED_AS = {
    "as it is": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "upper case": lambda text: text.upper().encode(),
    "stray spaces": lambda text: "".join(f"  {line} \n" for line in text.splitlines()).encode(),
    "blank rows": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "no last newline": lambda text: text.rstrip("\n").encode(),
    "full-width digits": lambda text: text.translate(WIDE).encode(),
    "fenced": lambda text: f"```text\n{text}```\n".encode(),
}


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - {"layout.mbf"}))
def test_ordinary_files_read_like_clean_ones(tmp_path, name, saved):
    (tmp_path / "file").write_bytes(SAVED_AS[saved]((SAMPLES / name).read_text(encoding="utf-8")))
    assert unnamed(nogcp.read(tmp_path / "file")) == EXPECTED[name]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("title", ["", "My puzzles, week 12\n", "Week 12,,,\n"])
@pytest.mark.parametrize("name", ["dataset.csv", "dotted.csv", "puzzle.csv"])
def test_tables_take_any_separator_and_a_title(tmp_path, name, separator, title):
    text = title + (SAMPLES / name).read_text(encoding="utf-8")
    (tmp_path / "file").write_text(text.replace(",", separator), encoding="utf-8")
    assert unnamed(nogcp.read(tmp_path / "file")) == EXPECTED[name]


@pytest.mark.parametrize("name", ["codes.txt", "layout.txt", "position.mine", "sized.txt"])
def test_text_files_take_a_title(tmp_path, name):
    (tmp_path / "file").write_text("Puzzle 3 - hard\n\n" + (SAMPLES / name).read_text())
    assert unnamed(nogcp.read(tmp_path / "file")) == EXPECTED[name]


def test_binary_mbf():
    assert unnamed(nogcp.read(SAMPLES / "layout.mbf")) == [LAYOUT]


@pytest.mark.parametrize("indent", [None, 0, 2])
def test_json_may_be_pretty_printed_or_an_array(tmp_path, indent):
    records = [{**nogcp.to_record(b), "note": {"a": "}{"}} for b in (CLASSIC, PUZZLE)]
    for text in (
        json.dumps(records, indent=indent),
        "\n".join(json.dumps(r, indent=indent) for r in records),
    ):
        (tmp_path / "file").write_text(text)
        assert unnamed(nogcp.read(tmp_path / "file")) == [CLASSIC, PUZZLE]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 . ?\n- _ H\n", picture("1..", "...")),
        ("2 3 2\n.2.\n...\n", picture(".2.", "...", total=2)),
        ("2,6,,,,\n,2,,,,\n,,,,,\n", picture(".2....", "......")),
        ("1\t\t\n\t2\t\n", picture("1..", ".2.")),
        ("1,,\n,2.0\n", picture("1..", ".2.")),
        ("1,.,\n,,\n.,2,\n", picture("1.", ".2")),
        ("5x2\n.2...\n...2.\n", picture(".2...", "...2.")),
        ("1*\n11\n", Board(2, 2, mines=[(0, 1)])),
        ("0*\n00\n", Board(2, 2, mines=[(0, 1)])),
        ("1F\nx?\n", picture("1.", "x.", flags=[(0, 1)])),
        ("1--\n---\n--1\n", picture("1..", "...", "..1")),
        ("1..\n...\n---\n010\n", picture("1..", "...", col_counts=[0, 1, 0])),
        ("1* | 1\n.. | ?\n", picture("1.", "..", mines=[(0, 1)], row_counts=[1, None])),
        ("2x2x1\n1m\nhh\n", picture("1.", "..", mines=[(0, 1)], total=1)),
        ("2x2x2\n1M\nhh\nnotes", picture("1.", "..", flags=[(0, 1)], total=2)),
        ("3x2x3\n2IO\nF3H\n", picture("2..", ".3.", flags=[(0, 1), (0, 2), (1, 0)], total=3)),
        ("https://example.org/?analysis=afadaaadcUc2TclT", EXPECTED["position.mine"][0]),
        ("analysis=adacaaac2bSb9S", picture(".1.", "1..", flags=[(0, 0), (1, 1)], total=2)),
        ("https://puzz.link/p?type=editor&mines/3/2/1.g2", picture("1x.", "2..")),
        ("4:2,1,u8001", Board(4, 4, mines=[(0, 0), (3, 3)], start=(1, 2))),
        ("sgtpuzzles:mines:4x3p12.5t0:3,2,u208+5", CLASSIC),
        ("https://example.org/mines.html#4x3n2:3%2C2%2Cu208", CLASSIC),
        ("4x3:208", LAYOUT),
        ("http://pzv.jp/p.html?mines/3/2/1.g2/", picture("1x.", "2..")),
        ("?m=g0000000000000000&b=1", Board(9, 9, mines=[(0, 0)])),
        ("?b=3008&m=" + "0" * 47 + "1", Board(30, 8, mines=[(7, 29)])),
    ],
)
def test_dialects(text, expected):
    assert parse(text) == expected


@pytest.mark.parametrize(
    ("text", "option", "settled", "expected"),
    [
        ("2*\n..\n", "--dots", {"dots": "undecided"}, picture("2.", "..", flags=[(0, 1)])),
        ("3x2\n1..\n...\n", "--format", {"format": "sized-grid"}, picture("1..", "...")),
        ("..\n..\n", "--dots", {"dots": "safe"}, Board(2, 2, mines=[])),
        ("..\n..\n", "--dots", {"dots": "zero"}, picture("00", "00")),
        ("2 2\n. .\n1 .\n", "--format", {"format": "sized-grid"}, picture("..", "1.")),
        ("2 2\n. .\n1 .\n", "--format", {"format": "unsized-grid"}, picture("22", "..", "1.")),
    ],
)
def test_an_ambiguous_grid_names_the_option_that_settles_it(text, option, settled, expected):
    with pytest.raises(InputError, match=f"{option[2:]}="):
        parse(text)
    assert parse(text, **settled) == expected


def test_an_empty_spreadsheet_row_is_never_taken_silently():
    with pytest.warns(NogcpWarning, match="line 2"):
        assert parse("1,,\n,,\n,,1\n") == picture("1..", "...", "..1")
    with pytest.warns(NogcpWarning, match="3x3"):
        assert parse("1,,\n,,\n,,\n") == picture("1..", "...", "...")
    with pytest.raises(InputError, match="gap under the title"):
        parse("Title,,\n,,\n1,,\n,,1\n")


@pytest.mark.parametrize(("line", "cause"), [("4 mines", "# total: N"), ("###", "may be a row")])
def test_a_skipped_line_that_may_have_been_meant_is_refused(line, cause):
    with pytest.raises(InputError, match=cause):
        parse(f"{line}\n1..\n...\n")
    assert parse(f"{line}\n2 3\n1..\n...\n", total=4) == replace(picture("1..", "..."), total=4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9x9n10#123456", "holds no layout"),
        ("9x9:r10,u,abcdef", "no layout yet"),
        ("4x3:3,2,u20", "3 hex digits"),
        ("4x3n5:u208", "says 5 mines"),
        ("https://puzz.link/p?sudoku/9/9/", "not of the form"),
        ("https://puzz.link/p?mines/2/2/11111", "past the end"),
        ("?b=1&m=00", "17 characters"),
        ("ng1/4x1/s0.0/m2", "cut short"),
        ("ng5/4x1/e", "version 5"),
        ("3x3x1\nHHH\n", "promises 3 rows"),
        ("04 03 00 02 02 00", "has 8 bytes"),
        ("3\n3\n1..\n...\n", "height above it is 3"),
        ("1..\n..\n", "line 2: the row has 2 cells"),
        ("1 -7\n2 -7\n", "'-7' is not a cell"),
        ("nan,1,.\n.,.,1\n", "line 1"),
        ("..ab.\n..1..\n", "line 1"),
        ('[{"width": 1, "height": 1}', "never closed"),
        ("###\n11#\n01#\n", "'#' is not a cell"),
        (".. | 1\n.. | 1\n==\n1 0\n", "add up to 2, but the column counts to 1"),
        ("hello", "no format"),
        ("Hexcells level v1\nA title\n..o+..\n", "has 33 rows"),
        ("9x9n10t2:0,0,m00", "another grid"),
        ("?analysis=afadaaadcUc2", "cut short"),
        ("?analysis=afadaaadT999999999999999999999", "more than its 15 cells"),
        ("?analysis=9999aaadT", "1 to 1,000"),
        ("pzprv3\nmines\n1000000\n1000000\n", "1 to 1,000"),
        ("pzprv3\nsudoku\n2\n2\n", "of Minesweeper"),
        ("PAR1\0\0", "damaged"),
        ("", "no board"),
        ("1000000 1000000\n.\n", "1 to 1,000"),
        ("1000000x1000000x1\nH", "1 to 1,000"),
        ("1000000x1000000:m0", "1 to 1,000"),
        ("?b=10000001000000&m=0", "1 to 1,000"),
        ("https://puzz.link/p?mines/1000000/1000000/", "1 to 1,000"),
        ("Width: 1000000\nHeight: 1000000\nBoard:\n", "1 to 1,000"),
        ('{"width": 1000000, "height": 1000000}', "1 to 1,000"),
        ('{"width": 1, "height": 1, "x": ' + "[" * 40 + "]" * 40 + "}", "nested deeper"),
        pytest.param('{"x": ' + "[" * 10**5 + "]" * 10**5 + "}", "nested deeper", id="very deep"),
        pytest.param('{"id": "' + "a" * 2**25 + '"}', "limit of 32 MB", id="very long"),
    ],
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)


def test_a_board_that_tatham_refuses_gets_a_warning():
    with pytest.warns(NogcpWarning, match="fewer than 9 safe cells"):
        nogcp.convert(Board(3, 3, mines=[(0, 0)]), "tatham")


def test_a_newer_save_sets_flags_and_question_marks():
    moves = "MOVE    :23:PF2,0;PF2,0;PQ2,0;PQ0,0"
    text = f"SAVEFILE:1:x\nCPARAMS :3:4n2\nDESC    :9:3,3,u2080\nSTATEPOS:1:2\n{moves}\n"
    assert parse(text).moves == (("flag", 0, 2), ("unflag", 0, 2))


def test_tathams_published_masking_example():
    assert scramble(bytes.fromhex("12345670"), 28).hex() == "07fa6500"


def random_boards():
    for seed in range(150):
        rng = random.Random(seed)
        size = rng.randint(1, 14), rng.randint(1, 14)
        (classic,) = nogcp.sample(
            RandomBoards(*size, rng.randrange(size[0] * size[1]), first_click="safe"), 1, seed=seed
        )
        static = random_position(seed, most_side=12, most_closed=100)
        yield from (replace(classic, id=""), replace(classic, id="", start=None), static)
        yield replace(static, mines=None, flags=static.mines[::2])


HOLDS = {
    "json": lambda board: board,
    "csv": lambda board: board,
    "code": lambda board: board,
    "mbf": lambda b: b.mines is not None and Board(b.width, b.height, b.mines),
    "tatham": lambda b: b.mines is not None and Board(b.width, b.height, b.mines, b.start),
    "puzzlink": lambda b: not b.start and Board(b.width, b.height, clues=b.clues),
    "grid": lambda b: replace(b, start=None) if b.start or b.is_bare else replace(b, mines=None),
    "mine": lambda b: (
        b.total is not None
        and Board(
            b.width,
            b.height,
            None,
            None,
            [c for c in b.clues if c[2] is not None],
            b.flags,
            total=b.total,
        )
    ),
}


@pytest.mark.parametrize("name", sorted(WRITERS.keys() - {"tametsi"}))
@pytest.mark.sampled
def test_round_trips_keep_what_the_format_holds_and_warn_of_the_rest(name):
    checked = 0
    for board in random_boards():
        if expected := HOLDS[name](board):
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always")
                data = nogcp.convert(board, name)
            assert parse(data) == expected
            losses = [each for each in caught if "refuses" not in str(each.message)]
            assert bool(losses) == (expected != board)
            checked += 1
    assert checked > 100


def test_a_classic_board_is_written_as_its_position_after_the_first_click():
    with pytest.warns(NogcpWarning, match="drops the mines and drops the first click"):
        assert nogcp.convert(CLASSIC, "mine") == b"4x3x2\nHHHH\nH211\nH100\n"


@needs_shared
def test_the_outside_files_get_their_grades():
    rows = [line.split(",") for line in (SHARED / "outside/expected.csv").read_text().split()[1:]]
    found = [[file, *nogcp.grade(nogcp.read(SHARED / "outside" / file)).grade] for file, _ in rows]
    assert found == rows != []


@needs_shared
def test_the_reference_game_ids_decode_and_encode():
    for board, record in shared_cases("tatham"):
        assert parse(record["game_id"]) == replace(board, id="")
        assert nogcp.convert(board, "tatham").decode().strip() == record["game_id"]


@pytest.mark.skipif(not TATHAM, reason="Tatham's Mines (sgt-puzzles) is not installed")
@pytest.mark.parametrize("game", ["9x9n10", "7x5n12", "30x16n99"])
def test_fresh_boards_from_tathams_mines_need_no_guess(cli, game):
    ids = subprocess.check_output([TATHAM, "--generate", "40", game], text=True)
    grades = [row["grade"] for row in json_lines(cli("grade", "-", "--json", input=ids).stdout)]
    assert len(grades) == 40
    assert not {"guess", "unknown"}.intersection(grades), ids
