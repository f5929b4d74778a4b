import subprocess
import sys

import pytest
from typer.testing import CliRunner

from nogcp.cli.main import app

WARM_UP = """
import nogcp
nogcp.study("expert", 300)
board = next(nogcp.generate("intermediate", needs="whatif:2"))
nogcp.explain(board)
nogcp.grade_board(board, "enum:8")
"""


def pytest_sessionstart(session):
    """Compile once, before the test workers start."""
    if not hasattr(session.config, "workerinput"):
        subprocess.run([sys.executable, "-c", WARM_UP], check=True)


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
    """A rule that one test defines is unknown to the next."""
    monkeypatch.setattr("nogcp.rules.registry._REGISTERED", {})
