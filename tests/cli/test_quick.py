"""One position is answered with no compiler, and with the same answer."""

import json
import re
import subprocess
import sys

import pytest

import nogcp
from nogcp.cli.quick import MOST_CALLS

RUN = """
import atexit, resource, sys
import nogcp.cli.quick
from nogcp.cli.main import main
nogcp.cli.quick.MOST_CALLS = int(sys.argv.pop(1))

@atexit.register
def report():
    heavy = sorted({"numba", "scipy", "pandas"} & set(sys.modules))
    print(heavy, "elsewhere" if resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime else "here")

main()
"""


def run(calls, *arguments, input):
    line = [sys.executable, "-c", RUN, str(calls), *arguments]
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
@pytest.mark.sampled
def test_nothing_heavy_is_imported_and_the_answer_is_the_same(cli, game, command):
    arguments = [*command.split(), "-", "--json", "--after", "last"]
    result = run(MOST_CALLS, *arguments, input=game)
    ours, usual = (
        re.sub(r',"solver_calls":[0-9]+,"conflicts":[0-9]+', "", each)  # Uncompiled, SAT does more.
        for each in (result.stdout, cli(*arguments, input=game).stdout)
    )
    assert (ours, result.stderr) == (usual + "[] here\n", "")


@pytest.mark.parametrize("calls", [0, 500])
@pytest.mark.sampled
def test_a_slow_answer_is_left_to_compiled_code_with_its_warnings(cli, game, calls):
    usual, result = cli("forced", "-", input=game), run(calls, "forced", "-", input=game)
    assert "--after last" in usual.stderr
    assert (result.stdout, result.stderr) == (usual.stdout + "[] elsewhere\n", usual.stderr)


def test_and_with_its_errors(cli):
    grid = "1 . 3\n. . .\n0 . 0\n"
    usual, result = cli("forced", "-", input=grid, status=2), run(0, "forced", "-", input=grid)
    assert (result.returncode, result.stderr) == (2, usual.stderr)
    assert result.stdout == usual.stdout + "[] elsewhere\n"


def test_several_boards_are_compiled_for(game):
    assert "numba" in run(MOST_CALLS, "forced", "-", input=f"{game}\n{game}\n").stdout
