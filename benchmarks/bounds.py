"""Figures that have a bound and no peer's speed: start-up, scaling, memory and dense boards."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import peers
from race import require, timed

import nogcp
from nogcp import RandomBoards

Row = tuple[str, str, str]

# A child's peak memory starts from its parent's, so a small process of its own does the measuring.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def command(*arguments: object, **environment: str) -> tuple[float, float]:
    """The wall seconds and peak megabytes of a whole process."""
    line = [sys.executable, "-c", _MEASURE, sys.executable, "-m", "nogcp", *map(str, arguments)]
    seconds, megabytes = subprocess.check_output(line, env={**os.environ, **environment}).split()
    return float(seconds), float(megabytes)


def row(what: str, value: float, unit: str, bound: float, least: bool = False) -> Row:
    met = value >= bound if least else value < bound
    limit = f"{'at least' if least else 'under'} {bound:g}{unit}"
    return (
        what,
        (f"{value:.3g}" if value < 999 else f"{value:,.0f}") + unit,
        limit + ("" if met else ", **missed**"),
    )


def start_up_rows(folder: Path, repeats: int) -> Iterator[Row]:
    file = folder / "position.json"
    file.write_bytes(nogcp.convert(nogcp.sample("expert", 1, seed=1)))
    cold = str(folder / "cache")
    turns = [
        [command(*each, NUMBA_CACHE_DIR=cold)[0] for each in (["--help"], ["forced", file])]
        for _ in range(3 * repeats)
    ]
    listing, answer = map(statistics.median, zip(*turns, strict=True))
    yield row("`nogcp --help`", listing, " s", 0.5)
    what = f"time for `forced` on one expert position with an empty cache ({answer:.2f} s)"
    yield row(f"{what} over `--help`", answer / listing, "x", 2.5)
    study = ["study", "--preset", "expert", "-n", 1000, "--out", folder / "cold"]
    yield row(
        "the first `study`, with compilation", command(*study, NUMBA_CACHE_DIR=cold)[0], " s", 45
    )
    pack = "--kind static --size 7x7 --mines 10 --numbers 12 --max-zeros 3 --unique"
    mix = ["--mix", "count=969,subset+pair=738,whatif:1=293"]
    seconds, _ = command("generate", *pack.split(), *mix, NUMBA_CACHE_DIR=cold + "2")
    yield row("the 2,000-puzzle pack, with compilation", seconds, " s", 45)


def scaling_rows(folder: Path, repeats: int) -> Iterator[Row]:
    """316x316 has ten times the cells of 100x100."""
    nogcp.grade(nogcp.sample(RandomBoards(40, 20, 165), 300))  # This loads the solvers.
    for density in (0.1, 0.2):
        seconds = []
        for side in (100, 316):
            boards = list(
                nogcp.sample(RandomBoards(side, side, int(density * side**2)), 6 * repeats)
            )
            seconds.append(timed(lambda boards=boards: [nogcp.grade_board(b) for b in boards]))
        what = f"time to grade 316x316 over 100x100 (10 times the cells), {density:.0%} mines"
        yield row(what, seconds[1] / seconds[0], "x", 20)
    peaks = []
    for side in (4, 100, 316, 1000):
        (folder / "big.json").write_bytes(
            nogcp.convert(nogcp.sample(RandomBoards(side, side, side**2 // 10), 1))
        )
        peaks.append(command("grade", folder / "big.json"))
    growth = [megabytes - peaks[0][1] for _, megabytes in peaks]
    yield row("the same for memory above start-up, 10% mines", growth[2] / growth[1], "x", 20)
    yield row(
        f"memory to grade 1000x1000/100000 (in {peaks[3][0]:.1f} s)", peaks[3][1], " MB", 2000
    )
    small, large = (
        command("study", "--preset", "beginner", "-n", n, "--out", folder / str(n))[1]
        for n in (100_000, 1_000_000)
    )
    yield row(
        f"memory for 1,000,000 beginner boards over 100,000 ({small:.0f} MB)",
        large / small,
        "x",
        1.5,
    )


def dense_row(maker: str, boards: list[nogcp.Board], seconds: float) -> Row:
    width, height = boards[0].width, boards[0].height
    on_rim = sum(r in (0, height - 1) or c in (0, width - 1) for b in boards for r, c in b.mines)
    share = on_rim / len(boards) / (2 * (width + height - 2))
    facts = f"{seconds / len(boards):.2f} s, 3BV {nogcp.grade(boards).bbbv.mean():.0f}"
    return (
        f"30x16/240 by {maker}, means of {len(boards)}",
        f"{facts}, {share:.0%} of the rim mined",
        "",
    )


def dense_rows(folder: Path, repeats: int) -> Iterator[Row]:
    dense = RandomBoards(30, 16, 170)
    ours = nogcp.grade(nogcp.generate(dense, 500, method="repair")).bbbv.mean()
    theirs = nogcp.grade(map(nogcp.parse, peers.tatham_generate(dense, 200, 1)[1])).bbbv.mean()
    what = f"mean 3BV by repair at 30x16/170 ({ours:.0f}) over Tatham's ({theirs:.0f})"
    yield row(what, ours / theirs, "x", 0.9, least=True)
    half = RandomBoards(30, 16, 240)
    made: list[nogcp.Board] = []
    seconds = timed(lambda: made.extend(nogcp.generate(half, 40, method="repair")))
    require(nogcp.audit(made).passed, "the audit fails")
    yield dense_row("repair", made, seconds)
    seconds, ids = peers.tatham_generate(half, 20, 1)
    yield dense_row("Tatham's Mines", [*map(nogcp.parse, ids)], seconds)
    start = time.perf_counter()
    try:
        list(nogcp.generate(RandomBoards(30, 16, 300)))
    except nogcp.GenerationError:
        yield row("giving up on 30x16/300 by rejection", time.perf_counter() - start, " s", 20)
