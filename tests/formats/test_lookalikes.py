"""Files that look like another format are read rightly, or refused with their real cause."""

import bz2
import gzip
import json
import lzma
import re

import pytest
from helpers import ROOT

import nogcp
from nogcp import InputError

INPUTS = ROOT / "tests/formats/inputs"


def data_of(name):
    return (INPUTS / name).read_bytes()


def refusal(data, **options):
    with pytest.raises(InputError) as caught:
        nogcp.parse(data, **options)
    return str(caught.value)


def test_a_row_like_the_header_of_a_mine_file():
    data = data_of("row_like_header.txt")
    result = nogcp.forced(nogcp.parse(data, symbols="closed=X"))
    assert (result.mines, len(result.safe)) == (((0, 1), (0, 3), (1, 1), (1, 3), (1, 4)), 12)
    assert 'symbols="closed=x"' in refusal(data)


@pytest.mark.parametrize("gap", ["", " ", "\t"])
@pytest.mark.parametrize("place", range(5))
def test_it_may_be_any_of_the_first_rows(place, gap):
    rows = ["XXXXX"] * 4
    rows.insert(place, "2X4X3")
    board = nogcp.parse("\n".join(map(gap.join, rows)), symbols="closed=X")
    assert (board.height, board.clues[1]) == (5, (place, 2, 4))


def test_a_real_header_as_wide_as_its_rows_stays_one():
    assert nogcp.parse("5x2x1\n01HHH\n01HHH\n", symbols="closed=x").total == 1
    assert "promises 3 rows" in refusal("5x3x1\n01HHH\n01HHH\n")


@pytest.mark.parametrize(
    "text",
    [data_of("grid_in_prompt.txt"), "Solve this.\n1 X X\nX X 1\n[(1, 0)]\n", "1 X\nX 1\nAnswer:\n"],
)
def test_text_around_a_grid_is_named_as_the_cause(text):
    assert re.search("text around the grid.*grid alone", refusal(text, symbols="closed=X"))


def test_the_key_that_holds_a_task_is_named():
    assert re.search("key 'prompt' .* grid; save each", refusal(data_of("tasks.jsonl")))
    task = {"answer": [[0, 1], [1, 1]], "question": "Solve:\n1  X  X\nX  X  1\n"}
    assert "key 'question'" in refusal(json.dumps(task))


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("hidden_mines.txt", ((0, 2), (1, 2), (2, 3), (2, 4))),
        ("hidden_mines_2.txt", ((1, 1), (1, 3))),
    ],
)
@pytest.mark.filterwarnings("error::nogcp.NogcpWarning")
def test_hidden_mines_are_never_played_as_open_cells(name, safe):
    symbols = re.search('hidden mine.*?symbols="(.*?)"', refusal(data_of(name)))[1]
    result = nogcp.forced(nogcp.parse(data_of(name), symbols=symbols))
    assert (result.safe, result.mines) == (safe, ())


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (data_of("photo.jpg"), "JPEG image"),
        (data_of("capture.png"), "PNG image"),
        (b"GIF89a\1\0\1\0\0\0\0;", "GIF image"),
        (b"RIFF\x1a\0\0\0WEBPVP8L" + bytes(20), "WEBP image"),
        (b"\0\0\0\x18ftypheic" + bytes(60), "HEIC image"),
        (data_of("levels.zip"), "ZIP archive"),
        (gzip.compress(b"1.\n..\n", mtime=0), "GZIP archive"),
        (bz2.compress(b"1.\n..\n"), "BZIP2 archive"),
        (lzma.compress(b"1.\n..\n"), "XZ archive"),
        (b"%PDF-1.4\n\1\2\3", "application/pdf"),
        (b"\x93NUMPY\1\0v\0" + bytes(range(99)), "no format"),
        (b"\x80\x04\x95\x17" + bytes(range(99)), "no format"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_not_called_mbf(data, words):
    assert words in refusal(data) and "MBF" not in refusal(data)


def test_a_plausible_mbf_is_still_one():
    assert "MBF file of 2 mines has 8 bytes" in refusal(bytes([4, 3, 0, 2, 2, 0]))
    assert nogcp.parse(b"MZ\0\1\0\0").width == ord("M")


def test_an_unknown_key_of_a_region_is_named():
    with pytest.raises(InputError, match="unknown key 'at_least'"):
        nogcp.parse(data_of("region_key.json"))


def test_a_comment_above_pretty_json_is_named():
    assert "not '// today'" in refusal('// today\n{\n"width": 1,\n"height": 1\n}')
