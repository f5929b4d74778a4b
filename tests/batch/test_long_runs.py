"""Runs that are stopped, starved or spread out must end with the same bytes."""

import errno
import json
import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import pytest
from helpers import NOGCP, run_process
from typer.testing import CliRunner

import nogcp
from nogcp.batch.cluster import _installed, dask_pool
from nogcp.cli.main import app

STUDY = ["study", "--size", "30x16", "--mines", "90:99:9", "-n", "50000", "--cell-boards", "15"]


def tables(folder):
    return [(folder / name).read_bytes() for name in ("boards.csv", "coverage.csv", "outcomes.csv")]


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    folder = tmp_path_factory.mktemp("one-worker")
    assert CliRunner().invoke(app, [*STUDY, "--out", str(folder)]).exit_code == 0
    return tables(folder)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.005)


@contextmanager
def started(command):
    process = subprocess.Popen(
        list(map(str, command)),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    with process:
        try:
            yield process
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def study_under_way(folder, *options):
    with started([*NOGCP, *STUDY, "--out", folder, *options]) as process:
        wait_until(lambda: len(list(folder.glob("chunks/boards-*"))) >= 2)
        yield process


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("blow", ["ctrl-c", "kill", "kill a worker"])
@pytest.mark.sampled
def test_a_stopped_run_resumes(cli, tmp_path, expected, blow):
    with study_under_way(tmp_path, "--workers", 2) as process:
        workers = psutil.Process(process.pid).children()
        if blow == "ctrl-c":
            os.killpg(process.pid, signal.SIGINT)
        else:
            (process if blow == "kill" else workers[0]).kill()
        _, message = process.communicate(timeout=60)
    wait_until(lambda: all(map(is_gone, workers)))
    assert process.returncode == {"ctrl-c": 130, "kill": -9, "kill a worker": 1}[blow]
    assert "Traceback" not in message
    assert ("a worker died" in message) == (blow == "kill a worker")
    assert not json.loads((tmp_path / "manifest.json").read_text())["complete"]
    cli(*STUDY, "--out", tmp_path, "--workers", 2)
    assert tables(tmp_path) == expected
    assert len(list(tmp_path.iterdir())) == 5


@pytest.mark.thorough
def test_a_run_that_cannot_write_says_so_and_resumes(cli, tmp_path, expected):
    def limit():  # Room for each chunk, but not for the dataset.
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))

    result = run_process(*STUDY, "--out", tmp_path, preexec_fn=limit)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert os.strerror(errno.EFBIG) in result.stderr
    assert not (tmp_path / "boards.csv").exists()
    cli(*STUDY, "--out", tmp_path)
    assert tables(tmp_path) == expected


def test_resuming_computes_only_missing_and_damaged_chunks(tmp_path, monkeypatch):
    from nogcp.studies.chunks import StudyChunk

    def stop(done, total):
        if done >= 6000:
            raise KeyboardInterrupt

    monkeypatch.setattr("nogcp.studies.study.QUICKER_ON_BITS", 1)
    with pytest.raises(KeyboardInterrupt):
        nogcp.study("beginner", 8000, out=tmp_path, cell_boards=0, progress=stop)
    damaged = tmp_path / "chunks/boards-0-2000-3999"
    damaged.write_bytes(damaged.read_bytes().replace(b"count", b"guess", 1))
    computed, compute = [], StudyChunk.compute
    monkeypatch.setattr(
        StudyChunk, "compute", lambda self: computed.append(self.name) or compute(self)
    )
    resumed = nogcp.study("beginner", 8000, out=tmp_path, cell_boards=0)
    assert computed == ["boards-0-2000-3999", "boards-0-6000-7999"]
    assert resumed.boards.equals(nogcp.study("beginner", 8000, cell_boards=0).boards)


def test_a_folder_that_holds_something_else_is_never_overwritten(cli):
    command = ["study", "--preset", "beginner", "-n", 20, "--out"]
    cli(*command, "run")
    before = {path: path.read_bytes() for path in Path("run").iterdir()}
    cli(*command, "run")
    assert "seed differs" in cli(*command, "run", "--seed", 1, status=2).stderr
    assert (
        "command differs" in cli("compare", *command[1:], "run", "--lines", "pair", status=2).stderr
    )
    assert {path: path.read_bytes() for path in Path("run").iterdir()} == before
    Path("run/boards.csv").write_text("my notes")
    assert "changed since" in cli(*command, "run", status=2).stderr
    Path("run/manifest.json").unlink()
    assert "not from this run" in cli(*command, "run", status=2).stderr
    assert Path("run/boards.csv").read_text() == "my notes"


def test_a_sweep_has_every_setting(cli):
    cli("study", "--size", "6x6", "--size", "8x5", "--mines", "4:10:3", "-n", 40, "--out", "run")
    sizes = nogcp.Study("run").boards.groupby(["width", "height", "mines"]).size()
    assert sizes.to_dict() == {(*size, m): 40 for size in ((6, 6), (8, 5)) for m in (4, 7, 10)}


@contextmanager
def cluster(folder):
    """A real scheduler and two worker processes, on loopback."""
    distributed = pytest.importorskip("distributed")
    dask, file = Path(sys.executable).with_name("dask"), folder / "scheduler.json"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    local += ["--scheduler-file", file]
    with ExitStack() as stack:
        stack.enter_context(started([dask, "scheduler", "--port", 0, *local]))
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        worker = [
            dask,
            "worker",
            "--nthreads",
            1,
            "--no-nanny",
            "--local-directory",
            folder,
            *local,
        ]
        workers = [stack.enter_context(started(worker)) for _ in range(2)]
        with distributed.Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, workers


def check_futures_and_versions(address):
    with dask_pool(address) as (executor, _):
        slow, waiting = executor.submit(time.sleep, 1), executor.submit(time.sleep, 0)
        with pytest.raises(TimeoutError):
            slow.result(0.05)
        assert (slow.done(), waiting.cancel(), waiting.cancelled()) == (False, True, True)
        assert (slow.result(), slow.done()) == (None, True)
        executor.client.run(lambda: setattr(sys.modules["nogcp"], "__version__", "0.1"))
        with pytest.raises(nogcp.NogcpError, match=r"a Dask worker has nogcp 0\.1"):
            executor.submit(int).result()
        executor.client.run(lambda: sys.modules.update(kept=sys.modules["nogcp"], nogcp=None))
        with pytest.raises(nogcp.NogcpError, match="a Dask worker has no nogcp"):
            executor.submit(int).result()
        version = nogcp.__version__
        executor.client.run(lambda: setattr(sys.modules["kept"], "__version__", version))
        executor.client.run(lambda: sys.modules.update(nogcp=sys.modules["kept"]))


@pytest.mark.outside
def test_a_lost_scheduler_gets_one_sentence(tmp_path):
    with (
        cluster(tmp_path) as (address, _),
        study_under_way(tmp_path / "run", "--scheduler", address) as process,
    ):
        (scheduler,) = (p for p in psutil.Process().children() if "scheduler" in p.cmdline())
        scheduler.kill()
        _, message = process.communicate(timeout=120)
    assert (process.returncode, len(message.splitlines())) == (1, 1), message


@pytest.mark.outside
def test_dask_gives_the_same_bytes_even_when_it_loses_a_worker(
    cli, tmp_path, expected, monkeypatch
):
    with cluster(tmp_path) as (address, workers):
        cli(*STUDY, "--out", tmp_path / "whole", "--scheduler", address)
        assert tables(tmp_path / "whole") == expected
        assert list(nogcp.generate("expert", 40, scheduler=address)) == list(
            nogcp.generate("expert", 40)
        )
        remote, local = (
            nogcp.compare("expert", ["count", "pair"], 500, scheduler=s) for s in (address, None)
        )
        assert remote.differences.equals(local.differences)
        nogcp.law("lonely")(lambda cell: not (cell.mine(0, 0) and cell.mine(0, 1)))
        family = nogcp.RandomBoards(5, 5, 5, laws=["lonely"])
        remote, local = (list(nogcp.generate(family, 3, scheduler=s)) for s in (address, None))
        assert remote == local
        nogcp.rule("zeros")(lambda p: {c: False for k in p.clues if not k.need for c in k.cells})
        remote, local = (
            nogcp.study("beginner", 30, line="zeros+pair", cell_boards=0, scheduler=s)
            for s in (address, None)
        )
        assert remote.boards.equals(local.boards)
        assert remote.boards.rounds_zeros.sum()
        nogcp.policy("first")(lambda position: min(position.undecided))
        remote, local = (
            nogcp.autoplay("beginner", ["first", "lookahead"], 150, scheduler=s)
            for s in (address, None)
        )
        assert remote.games == local.games and remote.pairs.equals(local.pairs)

        with study_under_way(tmp_path / "lost", "--scheduler", address) as process:
            workers[0].kill()
            assert process.poll() is None
            _, message = process.communicate(timeout=200)
        assert process.returncode == 0, message
        assert tables(tmp_path / "lost") == expected

        check_futures_and_versions(address)
        monkeypatch.setattr("nogcp.batch.cluster.SECONDS_WITHOUT_WORKERS", 1)
        with pytest.raises(nogcp.NogcpError, match="no worker"):
            nogcp.study("expert", 10**6, scheduler=address, progress=lambda *_: workers[1].kill())


def test_a_run_that_fails_before_it_stores_anything_leaves_the_folder_free(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    command = ["study", "--preset", "beginner", "--out", "run", "-n"]
    assert "pip install" in cli(*command, 10, "--scheduler", "nowhere", status=2).stderr
    cli(*command, 20)


def test_a_workers_version_is_known_before_anything_has_asked_for_it(monkeypatch):
    version = nogcp.__version__
    monkeypatch.delitem(vars(nogcp), "__version__", raising=False)
    assert _installed().startswith(f"nogcp {version} ")
