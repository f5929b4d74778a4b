"""Users' own numbers and laws."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest
from variant_boards import SQUARE_RING, runs_of

import nogcp
from nogcp import Board, InputError, NogcpError, RandomBoards
from nogcp.certificates.check import checked
from nogcp.model.laws import LAWS

RULES = """
import nogcp

@nogcp.number("tilt")
def tilt(cell):
    "<b>Sides</b> less corners."
    steps = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
    return sum(cell.mine(down, right) * (-1 if down and right else 1) for down, right in steps)

@nogcp.law("lonely")
def lonely(cell):
    return not (cell.mine(0, 0) and (cell.mine(0, 1) or cell.mine(1, 0)))
"""
OWN = ["--rules", "own.py"]
FAMILY = ["--size", "5x5", "--mines", 6, "--shows", "tilt", "--law", "lonely", *OWN]


def my_walls(cell):
    ring = [cell.mine(*step) for step in SQUARE_RING]
    runs = runs_of(ring)
    if len(runs) > 1 and ring[0] and ring[-1]:
        runs[0] += runs.pop()
    return tuple(sorted(runs))


def my_quad(cell):
    return not cell.exists(1, 1) or any(cell.mine(r, c) for r in (0, 1) for c in (0, 1))


@pytest.mark.parametrize("key", ["numbers", "laws"])
def test_a_built_in_variant_that_is_written_again_gives_the_same_grades(key):
    nogcp.number("my_walls")(my_walls)
    nogcp.law("my_quad")(my_quad)
    variant, own = (
        ({"shows": "walls"}, "my_walls") if key == "numbers" else ({"laws": ["quad"]}, ["my_quad"])
    )
    boards = list(nogcp.generate(RandomBoards(7, 7, 20, **variant), 200, method="repair"))
    grades = nogcp.grade([replace(board, **{key: own}) for board in boards]).grade
    assert list(grades) == [board.grade for board in boards] and grades.nunique() > 2


def test_the_function_is_not_called_for_each_board():
    calls = []
    nogcp.number("left")(lambda cell: calls.append(0) or int(cell.mine(0, -1)) + cell.mine(1, 0))
    family = RandomBoards(5, 5, 6, shows="left")
    list(nogcp.generate(family, 1, method="repair"))
    before = len(calls)
    nogcp.study(replace(family, open=15), 50)
    assert len(calls) == before > 0


def test_every_command_takes_them(cli):
    Path("own.py").write_text(RULES)
    cli("generate", *FAMILY, "--method", "repair", "-n", 4, "--workers", 2, "--out", "b.jsonl")
    assert "4 checked, 0 failed" in cli("audit", "b.jsonl", *OWN).stdout
    for command in "forced", "probability --best", "explain", "steps", "clue", "campaign -n 2":
        assert cli(*command.split(), "b.jsonl", *OWN).stdout
    cli("encode", "b.jsonl", *OWN, "--to", "dimacs", "--out", "formulas")
    cli("grade", "b.jsonl", *OWN, "--certificates", "proofs", "--out", "grades.csv")
    assert checked(json.loads(Path("proofs/1.json").read_text())).startswith("p cnf")
    codes = cli("convert", "grades.csv", *OWN, "--to", "code").stdout
    assert (
        codes.count("ng4/") == 4 and codes == cli("convert", "b.jsonl", *OWN, "--to", "code").stdout
    )
    cli("autoplay", *FAMILY, "-n", 3)
    cli("study", *FAMILY, "--open", 6, "-n", 30, "--out", "run")
    assert "<b>" not in cli("convert", "b.jsonl", *OWN, "--to", "play").stdout


def test_a_worker_that_starts_afresh_is_sent_them(monkeypatch):
    from nogcp.batch import ordered

    pool = ordered.process_pool
    monkeypatch.setattr(ordered, "process_pool", lambda count: pool(1, afresh=True))
    nogcp.law("my_quad")(lambda cell: cell.row > 0 or not cell.mine(0, 0))
    family = RandomBoards(4, 4, 3, laws=["my_quad"], first_click="safe")
    here, there = (list(nogcp.generate(family, 3, method="repair", workers=n)) for n in (1, 2))
    assert here == there


def test_a_board_needs_a_function_that_behaves_as_its_own_did(cli):
    Path("own.py").write_text(RULES)
    record = cli("generate", *FAMILY, "--method", "repair").stdout
    assert json.loads(record)["version"] == 4
    Path("own.py").write_text(RULES.replace("Sides", "Edges") + "# A comment.\n")
    cli("grade", "-", *OWN, input=record)
    Path("own.py").write_text(RULES.replace("-1 if", "-2 if"))
    assert "--rules" in cli("grade", "-", *OWN, input=record, status=2).stderr
    del LAWS["lonely"]
    assert "--rules" in cli("grade", "-", input=record, status=2).stderr


def test_a_function_that_is_defined_again_is_obeyed_at_once():
    for side in -1, 1:
        nogcp.number("look")(lambda cell, side=side: int(cell.mine(0, side)))
        board = Board(3, 1, numbers="look", clues=[(0, 1, 1)])
        assert nogcp.forced(board).mines == ((0, 1 + side),)


def test_a_run_resumes_only_with_the_same_behaviour(tmp_path):
    def study(side):
        nogcp.number("look")(lambda cell: int(cell.mine(0, side)))
        nogcp.study(RandomBoards(4, 4, 2, shows="look"), 5, out=tmp_path)

    study(1)
    study(1)
    with pytest.raises(InputError):
        study(-1)


@pytest.mark.parametrize(
    ("function", "complaint"),
    [
        (
            lambda cell: sum(cell.mine(r, c) for r in range(5) for c in range(5)),
            "r0c0 .* 65,536 paths",
        ),
        (lambda cell: 1 // (1 - cell.mine(0, 1)), "only mines are r0c1:\n(.|\n)*ZeroDivisionError"),
        (
            lambda cell: "two" if cell.mine(1, 0) else 0,
            "returns 'two' where the only mines are r1c0",
        ),
        (lambda cell: random.getrandbits(20), "does not always do the same"),
    ],
)
def test_a_bad_function_is_refused_by_name(function, complaint):
    nogcp.number("bad")(function)
    with pytest.raises(NogcpError, match=f"the number bad at .*{complaint}"):
        nogcp.forced(Board(5, 5, numbers="bad", clues=[(0, 0, 1)]))


@pytest.mark.parametrize("name", ["liar", "Quad", "snake", "two words"])
def test_a_name_that_is_taken_or_malformed_is_refused(name):
    for decorator in nogcp.number, nogcp.law:
        with pytest.raises(InputError, match="name"):
            decorator(name)


def test_the_auditor_refuses_a_built_in_law_that_it_has_no_twin_of(monkeypatch):
    monkeypatch.setitem(LAWS, "novel", LAWS["quad"])
    with pytest.raises(NogcpError, match="no definition of its own for novel"):
        nogcp.audit([Board(2, 2, mines=[(0, 0)], start=(1, 1), laws=["novel"])])
