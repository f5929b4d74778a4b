import json
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import json_lines

from nogcp.cli.main import COMMANDS

GOOD = {"width": 4, "height": 1, "mines": [[0, 2]], "start": [0, 0]}


def save(*records):
    Path("in.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    return "in.jsonl"


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_an_example(cli, command):
    assert f"Example: nogcp {command}" in cli(command, "--help").stdout


@pytest.mark.parametrize("command", [[], ["grade"], ["separate"]])
def test_help_shows_no_python_types(cli, command):
    assert "<" not in cli(*command, "--help").stdout


@pytest.mark.parametrize(
    ("command", "ending"),
    [
        ("convert --to csv", "says; give --to json for that"),
        ("grade", "says; give --json for that"),
        ("audit", "says; give --json for that"),
        ("encode --to opb", "says"),
    ],
)
def test_a_misnamed_output_gets_only_advice_that_the_command_can_take(cli, command, ending):
    result = cli(*command.split(), save(GOOD), "--out", "q.jsonl")
    assert result.stderr.splitlines()[0].endswith(ending)


def test_help_imports_nothing_heavy():
    code = "import sys, nogcp.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "numba", "pandas", "pysat", "ortools", "networkx"}.intersection(loaded)


def test_grade_writes_csv_or_json(cli):
    file = save(GOOD, {**GOOD, "id": "named", "unknown key": 1})
    header, first, _ = cli("grade", file).stdout.splitlines()
    assert first == "in.jsonl:1,classic,4,1,1,count,1.0,2,0,0,0,0,0,True,2,,ng1/4x1/s0.0/m2/e"
    rows = json_lines(cli("grade", file, "--json", "--no-total").stdout)
    assert list(rows[1]) == header.split(",")
    assert (rows[1]["id"], rows[1]["grade"], rows[1]["rounds_count"]) == ("named", "guess", None)


def test_forced_reads_standard_input(cli):
    result = cli("forced", "-", "--json", "--backend", "cpsat", input=json.dumps(GOOD))
    assert json.loads(result.stdout) == {
        "id": "stdin:1",
        "safe": [[0, 3]],
        "mines": [[0, 2]],
        "complete": True,
        "verdict": "safe_move",
        "solver_calls": 0,
        "conflicts": 0,
    }


def test_grade_points_to_forced_when_a_guess_position_has_a_safe_move(cli):
    assert (
        "nogcp forced" in cli("grade", save({"width": 4, "height": 1, "clues": [[0, 0, 0]]})).stderr
    )
    assert not cli("grade", save({"width": 3, "height": 1, "clues": [[0, 1, 1]]})).stderr


def test_workers_keep_the_input_order(cli):
    file = save(*({**GOOD, "width": 4 + i % 7} for i in range(150)))
    assert cli("grade", file, "--workers", 2).stdout == cli("grade", file).stdout


@pytest.mark.parametrize("command", ["grade", "forced"])
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"mines": [[0, 4]]}, "mine (0, 4) is off the 4x1 board"),
        ({"mines": [[-1, 0]]}, "off the 4x1 board"),
        ({"mines": [[0, 2], [0, 2]]}, "listed twice"),
        ({"mines": [[0, 1.5]]}, "whole number"),
        ({"mines": [[0, True]]}, "whole number"),
        ({"mines": "02"}, "must be a list"),
        ({"start": [0, 2]}, "start (0, 2) is on a mine"),
        ({"start": None}, "--start"),
        ({"mines": None}, "needs its mines"),
        ({"width": 0}, "width must be 1 to 1,000"),
        ({"height": None}, "no height"),
        ({"version": 5}, "version 5"),
        ({"total": 2}, "the total reads 2"),
        ({"clues": [[0, 1, 0]]}, "clue (0, 1) reads 0"),
        ({"clues": [[0, 2, 0]]}, "on a mine"),
        ({"clues": [[0, 1, 9]]}, "must be 0 to 2"),
        ({"row_counts": [1, 1]}, "list of 1 count,"),
        ({"col_counts": [1, None, 1, 0]}, "col 0 reads 1"),
        ({"moves": [["dig", 0, 0]]}, "unknown action"),
        ({"start": None, "mines": None, "total": 5}, "no room for 5 mines"),
        ({"start": None, "mines": None, "clues": [[0, 0, 1], [0, 2, 0]]}, "contradict"),
    ],
)
def test_a_bad_record_gets_one_sentence_and_exit_2(cli, command, change, cause):
    result = cli(command, save(GOOD, {**GOOD, **change}), "--line", "count", status=2)
    (message,) = result.stderr.splitlines()
    assert message.startswith("nogcp: in.jsonl, line 2: ")
    assert cause in message


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("generate --seed 2026-12-26", "nogcp: invalid value for '--seed'"),
        ("grade", "nogcp: missing argument"),
        ("grade in.jsonl --jsn", "nogcp: no such option: --jsn"),
        ("grade in.jsonl --out", "nogcp: option '--out' requires"),
        ("study --preset expert", "nogcp: missing option '--out'"),
        ("grad", "nogcp: no such command 'grad'"),
        ("--verbose", "nogcp: no such option"),
        ("grade missing.json", "cannot read missing.json"),
        ("grade .", "the folder . holds no Parquet file"),
        ("grade in.jsonl --line magic", "unknown line 'magic'"),
        ("grade in.jsonl --line whatif:0", "must be 1 to 20"),
        ("grade in.jsonl --line enum:1001", "must be 1 to 1,000"),
        ("grade in.jsonl --workers 0", "workers must be"),
        ("grade in.jsonl --max-conflicts 0", "at least 1"),
        ("forced in.jsonl --backend z3", "unknown back end"),
        ("study --out r", "--preset"),
        ("study --out r --preset huge", "unknown preset"),
        ("study --out r --preset expert --mines 9", "either"),
        ("study --out r --size 9x9 --mines 73", "no room for 73 mines"),
        ("study --out r --size 9by9 --mines 7", "WIDTHxHEIGHT"),
        ("study --out r --size 9x9 --mines 9:3:1", "FROM:TO:STEP"),
        ("study --out r --preset beginner --start 9,0", "off the 9x9 board"),
        ("study --out r --preset beginner --kind static", "--numbers"),
        ("study --out r --preset beginner --numbers 3", "--kind static"),
        ("study --out r --preset beginner --seed -1", "seed must be"),
        ("study --out r --preset beginner -n 0", "n must be"),
        ("study --out in.jsonl --preset beginner", "needs a folder"),
    ],
)
def test_a_bad_option_gets_one_sentence_and_exit_2(cli, arguments, cause):
    save(GOOD)
    result = cli(*arguments.split(), status=2)
    (message,) = result.stderr.splitlines()
    assert cause in message
    assert not result.stdout
    assert not Path("r").exists()
