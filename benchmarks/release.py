"""nogcp against its last release, which is taken from the repository's history. This guards against
losing speed, and is not among the tables of docs/speed.md: python benchmarks/release.py [WORD]"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from oracle import positions
from variants import FAMILIES as VARIANTS

import nogcp

RELEASE, ROOT, TURNS = "da63c49", Path(__file__).parents[1], 5
#: A version that has taken so long over a job gets no further turn.
ENOUGH_SECONDS = 6
#: The work is done once with a small `n`, which loads the code. It prints the CPU seconds of the
#: second time, those of any processes that it starts included.
_TIMING = """
import resource, subprocess, sys, nogcp
from nogcp import RandomBoards
from nogcp.cli.main import app
def used(): return sum(sum(resource.getrusage(who)[:2]) for who in (0, -1))
def command(text): app([*text.split(), "--out", f"{sys.argv[3]}-{n}"], standalone_mode=False)
for n in 1, int(sys.argv[2]):
    start = used()
    eval(sys.argv[1])
print(used() - start)
"""


def jobs(folder: Path) -> Iterator[tuple[str, str, int, float]]:
    """A name, the work, its `n`, and how many times as fast it must be."""
    for options, n in [
        ("study --preset expert --cell-boards 0", 150_000),
        ("generate --preset expert", 50_000),
        ("study --preset expert --grid hex --cell-boards 0", 15_000),
        ("generate --preset expert --grid hex", 3_000),
    ]:
        yield options, f"command(f'{options} -n {{n}}')", n, 0.95
    for name, options in VARIANTS.items():
        if name not in ("plus", "in_triplet", "connected", "outside", "snake"):
            family = f"RandomBoards(8, 8, **{options})"
            work = f"list(nogcp.generate({family}, n, method='repair', repair='open'))"
            yield f"8x8 {name} puzzles", work, 40, 20
    for side in 14, 18:
        file = _stored(folder, f"thinned {side}x{side}")
        work = f"[nogcp.forced(b, backend='cpsat') for b in list(nogcp.read('{file}'))[:n]]"
        yield f"cpsat on thinned {side}x{side}", work, 2, 5
    file = _stored(folder, "rows and columns 25x25", 1)
    work = f"subprocess.check_output([sys.executable, '-m', 'nogcp', 'forced', '{file}'])"
    yield "`nogcp forced` on a 25x25 puzzle, as a process", work, 1, 2


def _stored(folder: Path, family: str, most: int | None = None) -> Path:
    file = folder / f"{family}.jsonl"
    file.write_bytes(
        nogcp.convert(positions.as_positions(positions.FAMILIES[family](), False)[:most])
    )
    return file


def checked_out(folder: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", RELEASE, "nogcp"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def cpu_seconds(code: Path, work: str, n: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        line = [sys.executable, "-c", _TIMING, work, str(n), f"{folder}/out"]
        return float(subprocess.check_output(line, cwd=code, stderr=subprocess.DEVNULL).split()[-1])


def race(release: Path, work: str, n: int) -> tuple[float, float]:
    """The best of some turns each, since whatever else runs on the machine only adds time."""
    turns: tuple[list[float], list[float]] = [], []
    for _ in range(TURNS):
        for code, own in zip((ROOT, release), turns, strict=True):
            if sum(own[1:]) < ENOUGH_SECONDS:  # The first turn may compile.
                own.append(cpu_seconds(code, work, n))
    return min(turns[0]), min(turns[1])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        release = checked_out(Path(name))
        for job, work, n, target in jobs(Path(name)):
            if all(word in job for word in sys.argv[1:]):
                ours, theirs = race(release, work, n)
                missed = "" if theirs >= target * ours else ", missed"
                ratio = f"{theirs / ours:.2f}x of {target}x{missed}"
                print(f"{job}: {ours:.3f} s against {theirs:.3f} s, {ratio}", flush=True)
