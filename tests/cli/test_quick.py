"""One position is answered with no compiler, and with the same answer."""

import json
import subprocess
import sys

import pytest

import nogcp

RUN = """
import atexit, sys
import nogcp.cli.quick
from nogcp.cli.main import main
nogcp.cli.quick.PATIENCE = float(sys.argv.pop(1))
atexit.register(lambda: print(sorted({"numba", "scipy", "pandas"} & set(sys.modules))))
main()
"""


def run(patience, *arguments, input):
    line = [sys.executable, "-c", RUN, str(patience), *arguments]
    return subprocess.run(line, input=input, capture_output=True, text=True)


@pytest.fixture
def game():
    """An expert game that has come to a what-if."""
    board = next(nogcp.generate("expert", needs="whatif:1", seed=5))
    moves = []
    for step in nogcp.explain(board).steps:
        if step.rule == "whatif:1":
            break
        moves += [["open", *cell] for cell in step.safe]
    return json.dumps(nogcp.to_record(board) | {"moves": moves})


@pytest.mark.parametrize("command", ["forced", "probability", "explain --next"])
def test_nothing_heavy_is_imported_and_the_answer_is_the_same(cli, game, command):
    arguments = [*command.split(), "-", "--json", "--after", "last"]
    result = run(600, *arguments, input=game)
    assert (result.stdout, result.stderr) == (cli(*arguments, input=game).stdout + "[]\n", "")


def test_a_slow_answer_is_left_to_compiled_code_with_its_warnings(cli, game):
    result, usual = run(1e-6, "forced", "-", input=game), cli("forced", "-", input=game)
    assert "--after last" in usual.stderr
    assert (result.stdout, result.stderr) == (usual.stdout + "[]\n", usual.stderr)


def test_and_with_its_errors(cli):
    grid = "1 . 3\n. . .\n0 . 0\n"
    result, usual = run(1e-6, "forced", "-", input=grid), cli("forced", "-", input=grid, status=2)
    assert (result.returncode, result.stderr) == (2, usual.stderr)


def test_several_boards_are_compiled_for(game):
    assert "numba" in run(600, "forced", "-", input=f"{game}\n{game}\n").stdout
