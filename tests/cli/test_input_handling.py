"""What commands do around a board: codes as arguments, bad records, outputs and users' text."""

import csv
import json
import os
import pty
import resource
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import LADDER, NOGCP, cells_of, json_lines, run_process

import nogcp
from nogcp import Board, RandomBoards

GOOD = '{"width": 4, "height": 1, "mines": [[0, 2]], "start": [0, 0]}\n'
CONTRADICTORY = '{"width": 3, "height": 1, "clues": [[0, 0, 1], [0, 2, 0]]}\n'
IDS = [
    "=1+1",
    "+x",
    "-1",
    "@a",
    "'quoted",
    " padded ",
    'a,b"c',
    "two\nlines",
    "\x1b[2J\x9b",
    "[bold]x",
    "\\u0041",
    "é😀",
]


def test_a_code_stands_for_a_file_even_if_too_long_for_a_path(cli):
    (board,) = nogcp.sample(RandomBoards(200, 200, 100), 1)
    for code in nogcp.convert(board, "tatham").decode().strip(), "https://puzz.link/p?mines/2/1/1g":
        assert json.loads(cli("grade", code, "--json").stdout)["id"] == "code:1"


@pytest.mark.parametrize("workers", [1, 2])
def test_a_bad_record_stops_the_run_or_is_skipped_and_counted(cli, workers):
    Path("in").write_text(GOOD + GOOD[:30] + "\n" + GOOD + CONTRADICTORY + "\n" + GOOD)
    stopped = cli("grade", "in", "--json", "--workers", workers, status=2)
    assert (len(json_lines(stopped.stdout)), "in, line 2" in stopped.stderr) == (1, True)
    result = cli("grade", "in", "--json", "--skip-bad", "--workers", workers)
    assert [row["id"] for row in json_lines(result.stdout)] == ["in:1", "in:3", "in:5"]
    assert all(part in result.stderr for part in ("line 2", "line 4", "skipped 2 bad records"))


@pytest.mark.parametrize("command", [["grade"], ["forced"], ["audit"], ["convert", "--to", "code"]])
def test_out_is_replaced_only_by_a_complete_file_and_never_when_it_is_an_input(cli, command):
    Path("in").write_text(GOOD + "{broken\n")
    Path("out").write_text("precious")
    cli(*command, "in", "--out", "out", status=2)
    Path("in").write_text(GOOD)
    Path("link").symlink_to("in")
    assert "also an input" in cli(*command, "in", "--out", "link", status=2).stderr
    assert {p.name: p.read_text() for p in Path().iterdir()} == {
        "in": GOOD,
        "link": GOOD,
        "out": "precious",
    }
    cli(*command, "in", "--out", "out")
    assert Path("out").read_text() == cli(*command, "in").stdout


def test_a_closed_pipe_ends_quietly():
    command = [*NOGCP, "generate", "--preset", "beginner", "-n", "100000000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def named_boards():
    Path("in").write_bytes(nogcp.convert(replace(nogcp.parse(GOOD), id=id) for id in IDS))


def test_ids_are_no_formulas_and_read_back_unchanged(cli):
    named_boards()
    cli("grade", "in", "--out", "table.csv")
    with Path("table.csv").open(encoding="utf-8", newline="") as table:
        cells = [row["id"] for row in csv.DictReader(table)]
    assert all(cell[0] not in "=+-@ " and cell.isprintable() for cell in cells)
    assert [board.id for board in nogcp.read("table.csv")] == IDS
    cli("grade", "in", "--json", "--out", "rows.jsonl")
    assert list(nogcp.read("rows.jsonl")) == list(nogcp.read("in"))


@pytest.mark.parametrize("command", ["grade", "forced"])
def test_ids_cannot_act_on_a_terminal(cli, command):
    named_boards()
    reader, terminal = pty.openpty()
    with subprocess.Popen(
        [*NOGCP, command, "in"], stdout=terminal, env={**os.environ, "COLUMNS": "150"}
    ):
        os.close(terminal)
        shown = b""
        try:
            while data := os.read(reader, 4096):
                shown += data
        except OSError:  # How Linux reports the end of a terminal's output.
            os.close(reader)
    assert b"[bold]x" in shown
    assert b"\\u001b[2J" in shown
    assert b"\x1b[2J" not in shown


@pytest.mark.parametrize("line", ["exact", "pair", "enum:6"])
def test_start_best_is_the_first_cell_with_the_easiest_grade(line):
    order = [*LADDER, "enum:6", "beyond", "guess"]
    for board in nogcp.sample(RandomBoards(7, 6, 10, first_click="safe"), 40):
        layout = replace(board, start=None)
        safe = [cell for cell in cells_of(board) if cell not in board.mines]
        ranks = [order.index(nogcp.grade_board(replace(board, start=c), line).grade) for c in safe]
        assert nogcp.with_start(layout, "best", line).start == safe[ranks.index(min(ranks))]


def test_start_applies_to_bare_layouts_only(cli):
    result = cli("convert", "4x1:2", "4x1:0,0,2", "--start", "0,3", "--to", "json")
    assert [record["start"] for record in json_lines(result.stdout)] == [[0, 3], [0, 0]]
    assert "is on a mine" in cli("grade", "4x1:2", "--start", "0,2", status=2).stderr


def test_a_wrong_trusted_flag_is_bad_input():
    for board in (
        Board(3, 1, clues=[(0, 0, 0)], flags=[(0, 1)]),
        replace(nogcp.parse(GOOD), flags=[(0, 3)]),
    ):
        nogcp.grade_board(board)
        with pytest.raises(nogcp.InputError, match="trusted flag"):
            nogcp.grade_board(board, trust_flags=True)


@pytest.mark.thorough
def test_the_largest_board_is_graded_in_two_gigabytes(tmp_path):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))

    (tmp_path / "in").write_bytes(nogcp.convert(nogcp.sample(RandomBoards(1000, 1000, 50_000), 1)))
    result = run_process("grade", tmp_path / "in", "--json", preexec_fn=cap)
    assert json.loads(result.stdout)["decided"] > 0.99


@pytest.mark.parametrize("name", ["forced", "grade", "explain", "probability", "review", "audit"])
def test_the_python_functions_refuse_wrong_types_in_words(name):
    with pytest.raises(nogcp.InputError, match="expected a Budget"):
        getattr(nogcp, name)(nogcp.parse(GOOD), budget=100)
    with pytest.raises(nogcp.InputError, match="expected a Board"):
        getattr(nogcp, name)(7)


def test_a_cell_may_be_named_as_in_a_proof(cli):
    assert "r0c3 is safe" in cli("explain", "-", "--cell", "r0c3", input=GOOD).stdout
