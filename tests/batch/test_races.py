"""Runs that race for one output, and generation that is killed. Nothing is mixed or lost."""

import multiprocessing
import os
import random
import signal
import time
from pathlib import Path

import pytest
from typer.testing import CliRunner

import nogcp
from nogcp.batch.journal import Journal
from nogcp.cli.main import app
from nogcp.generation.generator import Generator

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
RACES = {
    "compare": (["--lines", "count,pair", "-n", 150], "out/differences.csv"),
    "generate": (["-n", 1500], "out"),
    "study": (["-n", 300, "--cell-boards", 0], "out/boards.csv"),
}


def forked(*arguments, gate=None):
    """The solver is loaded already, so this starts at once."""

    def run():
        if gate:
            gate.wait()
        os._exit(CliRunner().invoke(app, list(map(str, arguments))).exit_code)

    process = multiprocessing.get_context("fork").Process(target=run)
    process.start()
    return process


@pytest.mark.parametrize(("name", "times"), [("compare", 12), ("study", 4), ("generate", 4)])
@pytest.mark.sampled
def test_of_two_runs_for_one_output_one_wins_whole(cli, tmp_path, monkeypatch, name, times):
    monkeypatch.setattr("nogcp.batch.locks.SECONDS_TO_WAIT", 0)
    options, table = RACES[name]
    commands = [[name, "--preset", "beginner", *options, "--seed", s, "--out", "out"] for s in "12"]

    def move_to(folder):
        (tmp_path / folder).mkdir()
        os.chdir(tmp_path / folder)

    alone, refused = [], 0
    for place, command in enumerate(commands):
        move_to(f"alone-{place}")
        cli(*command)
        alone.append(Path(table).read_bytes())
    for race in range(times):
        move_to(f"race-{race}")
        gate = multiprocessing.get_context("fork").Barrier(2)
        runners = [forked(*command, gate=gate) for command in commands]
        statuses = [runner.join() or runner.exitcode for runner in runners]
        # A second `generate` that starts only after the first has ended may replace its file.
        assert sorted(statuses) == [0, 2] or (name, statuses) == ("generate", [0, 0])
        assert statuses[alone.index(Path(table).read_bytes())] == 0
        assert not list(Path().rglob("*.lock"))
        refused += 2 in statuses
    assert refused


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.sampled
def test_a_stopped_generate_goes_on_to_the_same_bytes(cli, monkeypatch, blow):
    order = ["generate", "--size", "6x6", "--mines", 4, "--unique", "--mix", "count=600,subset=300"]
    whole, rng = cli(*order).stdout_bytes, random.Random(blow)
    add = Journal.add
    monkeypatch.setattr(Journal, "add", lambda *a: time.sleep(0.001) or add(*a))

    def stored():
        return sum(file.stat().st_size for file in Path().glob("*.resume"))

    for _ in range(3):
        enough = stored() + rng.uniform(0.01, 0.25) * len(whole)
        process = forked(*order, "--out", "pack")
        while stored() < enough:
            assert process.is_alive()
            time.sleep(0.001)
        os.kill(process.pid, blow)
        process.join()
        assert process.exitcode == (130 if blow == signal.SIGINT else -blow)
    assert "going on from" in cli(*order, "--out", "pack").stderr
    assert Path("pack").read_bytes() == whole
    assert [file.name for file in Path().iterdir()] == ["pack"]


def interrupt(cli, monkeypatch, *order):
    """Stop a command as soon as it has stored some more boards."""
    add = Journal.add

    def add_and_stop(journal, block):
        patch.undo()
        add(journal, block)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Journal, "add", add_and_stop)
        cli(*order, status=130)
    return {file.name: file.read_text() for file in Path().iterdir() if file.suffix != ".resume"}


def test_interruptions_keep_one_copy_and_touch_no_file_of_the_users(cli, monkeypatch):
    order = ["generate", "--preset", "beginner", "--mix", "count=2,subset=2,pair=2,whatif:1=2"]
    whole = cli(*order).stdout
    order += ["--out", "pack"]
    first = interrupt(cli, monkeypatch, *order)["pack"]
    (second,) = interrupt(cli, monkeypatch, *order).values()
    assert len(first) < len(second)
    assert whole.startswith(second)
    users = {"pack": "edited", "pack.partial1": first}
    for name, text in users.items():
        Path(name).write_text(text)
    files = interrupt(cli, monkeypatch, *order)
    assert whole.startswith(files.pop("pack.partial2"))
    assert files == users
    cli(*order)
    assert {file.name: file.read_text() for file in Path().iterdir()} == users | {"pack": whole}


def test_a_journal_is_trusted_only_while_whole_and_only_for_its_own_order(cli, monkeypatch):
    order = ["generate", "--preset", "beginner", "-n", 9, "--out", "pack"]
    with monkeypatch.context() as patch:
        patch.setattr("nogcp.cli.resuming._copy", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            cli(*order)
    (journal,) = Path().glob("*.resume")
    journal.write_bytes(journal.read_bytes().replace(b'"index":5', b'"index":7'))
    assert "from other options" in cli(*order, "--seed", 1).stderr
    assert list(nogcp.read("pack")) == list(nogcp.generate("beginner", 9, seed=1))
    made = []
    make = Generator.make
    monkeypatch.setattr(
        "nogcp.generation.generator.Generator.make", lambda *a: made.extend(a[1]) or make(*a)
    )
    cli(*order)
    assert 0 < made[0] <= 5  # The block that holds the edit is made again, and all after it.
    assert made == [*range(made[0], 9)]
    assert list(nogcp.read("pack")) == list(nogcp.generate("beginner", 9))


def test_a_killed_commands_draft_is_removed_by_the_next(cli):
    dead = forked("--version")
    dead.join()
    for pid in dead.pid, os.getppid():
        Path(f".out.csv.{pid}.unfinished").touch()
    cli("grade", "ng1/4x1/s0.0/m2/e", "--out", "out.csv")
    assert [file.name for file in Path().glob(".*")] == [f".out.csv.{os.getppid()}.unfinished"]
