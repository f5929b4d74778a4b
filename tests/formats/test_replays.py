"""Binary replays, made up here byte by byte, and real ones where they are at hand."""

import struct

import ms_toollib
import pytest
from helpers import SHARED, needs_shared

import nogcp
from nogcp import NogcpWarning

MINES = ((0, 2), (2, 0))
OPEN, FLAG, CHORD = ("lc", "lr"), ("rc", "rr"), ("l", "cc", "r", "l")
CLICKS = [(OPEN, 2, 3), (FLAG, 0, 2), (CHORD, 1, 2), (OPEN, 1, 0), (OPEN, 0, 0)]
MOVES = (("flag", 0, 2), ("chord", 1, 2), ("open", 1, 0), ("open", 0, 0))


def evf(clicks, pitch=24):
    codes = {"lc": 2, "lr": 3, "rc": 4, "rr": 5, "pf": 8, "cc": 9, "l": 10, "r": 11}
    head = struct.pack(">5BHBHH3s", 3, 0x80, 0, 3, 4, 2, pitch, 0, 5, b"\0\0\1")
    texts = b"made up for a test\0me\0\0\0001\0002\0\0\0"
    events = [
        struct.pack(">B3sHH", codes[event], time.to_bytes(3), col * pitch + 1, row * pitch + 1)
        for time, (kinds, row, col) in enumerate(clicks)
        for event in kinds
    ]
    return head + texts + b"\x20\x80" + b"".join(events) + b"\xff"


def test_an_evf_of_version_3_or_4():
    board = nogcp.parse(evf([(["pf"], 2, 0), *CLICKS]))
    assert (board.mines, board.start, board.flags, board.moves) == (MINES, (2, 3), ((2, 0),), MOVES)
    video = ms_toollib.EvfVideo(raw_data=list(evf([(OPEN, 2, 3), (OPEN, 0, 3)])))
    video.parse()
    video.analyse()
    video.generate_evf_v4_raw_data()
    newer = nogcp.parse(bytes(video.raw_data))
    assert (video.raw_data[0], newer.mines, newer.moves) == (4, MINES, (("open", 0, 3),))


def test_question_marks_are_inferred_from_a_game_that_ends():
    clicks = [*CLICKS[:3], *[(FLAG, 1, 0)] * 3, *CLICKS[3:]]
    assert nogcp.review(nogcp.parse(evf(clicks))).finished


def test_a_win_that_the_clicks_do_not_bring_about_gets_a_warning():
    with pytest.warns(NogcpWarning, match="no win"):
        nogcp.parse(evf(CLICKS[:2]))


@pytest.mark.parametrize(
    "data",
    [
        evf(CLICKS)[:-12],
        evf(CLICKS, pitch=0),
        b"*rmv\0\2" + b"\xff" * 60,
        b"\x11Minesweeper Clone\0\0",
        b"\x34\0\0\0\0\x06\xff\xff\xff\xff[0|",
    ],
)
def test_a_damaged_replay_is_bad_input(cli, data):
    (message,) = cli("review", "-", input=data, status=2).stderr.splitlines()
    assert "replay is damaged" in message


@needs_shared
@pytest.mark.parametrize(
    ("name", "size", "start", "grade"),
    [
        ("beginner.avf", (8, 8, 10), (1, 1), "count"),
        ("beginner.rmv", (8, 8, 10), (3, 3), "count"),
        ("preflags_v2.rmv", (8, 8, 10), (0, 0), "subset"),
        ("beginner_v3.evf", (8, 8, 10), (3, 3), "count"),
        ("expert.mvf", (30, 16, 99), (3, 13), "guess"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_the_reference_replays(name, size, start, grade):
    (board,) = nogcp.read(SHARED / "outside/replays" / name)
    assert (board.width, board.height, len(board.mines), board.start) == (*size, start)
    assert (nogcp.grade_board(board).grade, nogcp.review(board).finished) == (grade, True)
