import gc
import os
import signal
import subprocess
import sys
from functools import cache

import pytest
import typer.testing
from typer.testing import CliRunner

from nogcp.cli.main import app
from nogcp.model.laws import LAWS
from nogcp.model.meanings import MEANINGS

# Building the commands takes longer than most of them run, and idle BLAS threads spin.
typer.testing._get_command = cache(typer.testing._get_command)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

#: Each half takes a core, and compiles code that the other does not.
WARM_UPS = [
    """
import nogcp
board = next(nogcp.generate("intermediate", needs="whatif:2", shortcuts=False))
nogcp.explain(board)
nogcp.grade_board(board, "enum:8", shortcuts=False)
list(nogcp.generate("expert", method="repair"))
list(nogcp.generate(nogcp.RandomBoards(20, 20, 60), method="repair"))
""",
    """
import nogcp
from nogcp import RandomBoards
puzzles = [RandomBoards(side, side, 5, kind="static", numbers=20) for side in (7, 9)]
for boards in "beginner", RandomBoards(20, 20, 9), *puzzles:
    nogcp.grade_board(next(nogcp.generate(boards)))
nogcp.autoplay("beginner", ["local", "lookahead"], 1)
""",
]


def pytest_sessionstart(session):
    """Compile once, before the test workers start."""
    if not hasattr(session.config, "workerinput") and session.config.getoption("numprocesses", 0):
        processes = [subprocess.Popen([sys.executable, "-c", code]) for code in WARM_UPS]
        assert [process.wait() for process in processes] == [0, 0]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    sampled = set()
    for item in items:
        if item.get_closest_marker("sampled"):
            if item.function in sampled:
                item.add_marker("thorough")
            sampled.add(item.function)
        if "browser" in item.fixturenames:
            item.add_marker("outside")


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def no_study_plot(request, monkeypatch):
    """It takes most of a small study's time, so only the tests of studies and pages draw it."""
    if request.path.parent.name not in ("studies", "render"):
        monkeypatch.setattr("nogcp.render.plots.draw_study", lambda *_: None)


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command in this process, in an empty folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0, input=None):
        result = CliRunner().invoke(app, list(map(str, arguments)), input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture(autouse=True)
def no_users_rules(monkeypatch):
    """A rule, a number or a law that one test defines is unknown to the next."""
    monkeypatch.setattr("nogcp.rules.registry._REGISTERED", {})
    yield
    for table in MEANINGS, LAWS:
        for name in [name for name, row in table.items() if row.own]:
            del table[name]
