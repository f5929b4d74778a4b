"""nogcp against its peers: one core, in turns, medians of repeats, results checked afterwards."""

import shutil
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from itertools import islice, product
from pathlib import Path
from unittest import mock

import pandas as pd
import peers

import nogcp
from nogcp import RandomBoards
from nogcp.cli.main import app

#: Boards, method, the target, and how many nogcp, Tatham's Mines and ms_toollib make in a turn.
GENERATION = [
    ((9, 9, 10), "rejection", 20, (400_000, 3_000, 6_000)),
    ((16, 16, 40), "rejection", 50, (200_000, 700, 1_000)),
    ((30, 16, 99), "rejection", 100, (50_000, 300, 150)),
    ((30, 16, 130), "repair", 15, (5_000, 150, 0)),
    ((30, 16, 170), "repair", 5, (400, 30, 0)),
    ((100, 100, 2000), "repair", 5, (300, 10, 0)),
]
STUDY_BOARDS, PEER_CHECKS = 1_000_000, 2_000
AUDITED = 100_000  # cells of each turn's boards

Row = tuple[str, str, str, str, str]


def timed(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    start = clock()
    work()
    return clock() - start


def general_engine() -> AbstractContextManager[object]:
    """While this lasts, no board fits the bit path."""
    return mock.patch("nogcp.play.bits.fit.MAX_BITBOARD_SIDE", 0)


def require(condition: bool, what: str) -> None:
    if not condition:
        raise SystemExit(f"a result is wrong: {what}")


def row(work: str, ours: list[float], theirs: dict[str, list[float]], target: float | None) -> Row:
    """Rates in boards a second, against the fastest peer."""
    rates = {name: statistics.median(rates) for name, rates in theirs.items()}
    ratio = statistics.median(ours) / max(rates.values())
    others = ", ".join(f"{name} {rate:,.{int(rate < 100)}f}" for name, rate in rates.items())
    verdict = "" if target is None else f"{target}x" + ("" if ratio >= target else ", **missed**")
    turns = [
        own / other for own, other in zip(ours, theirs[max(rates, key=rates.get)], strict=True)
    ]
    spread = f"{ratio:.3g}x ({min(turns):.3g} to {max(turns):.3g})"
    return work, f"{statistics.median(ours):,.0f}", others, spread, verdict


def study_rows(folder: Path, repeats: int) -> Iterator[Row]:
    nogcp.study("expert", 2_000, workers=2)
    nogcp.study("expert", 50_000)
    ours, theirs, one, two = [], [], [], []
    for seed in range(repeats):
        outs = [folder / f"study-{seed}-{workers}" for workers in (1, 2)]
        cpu = time.process_time()
        for workers, out, rates in zip((1, 2), outs, (one, two), strict=True):
            wall = time.perf_counter()
            nogcp.study("expert", STUDY_BOARDS, seed=seed, out=out, workers=workers)
            rates.append(STUDY_BOARDS / (time.perf_counter() - wall))
            ours += [STUDY_BOARDS / (time.process_time() - cpu)] if workers == 1 else []
        boards = list(nogcp.sample("expert", PEER_CHECKS, seed=seed))
        seconds, answers = peers.toollib_check(boards)
        theirs.append(PEER_CHECKS / seconds)
        table = pd.read_csv(outs[0] / "boards.csv", nrows=PEER_CHECKS)
        require(list(table.needs_total.eq(False).fillna(False)) == answers, "is_solvable disagrees")
        require(len({(out / "boards.csv").read_bytes() for out in outs}) == 1, "workers differ")
        for out in outs:
            shutil.rmtree(out)
    yield row("expert study", ours, {"`is_solvable`": theirs}, 30)
    yield row("the same on two workers, wall time", two, {"one worker": one}, 1.7)


def generation_rate(file: Path, boards: RandomBoards, n: int, options: str) -> float:
    order = (
        f"generate --size {boards.width}x{boards.height} --mines {boards.mines} -n {n} {options}"
    )
    seconds = timed(lambda: app([*order.split(), "--out", str(file)], standalone_mode=False))
    sample = list(islice(nogcp.read(file), AUDITED // boards.cells))
    require(file.read_bytes().count(b"\n") == n and nogcp.audit(sample).passed, "the audit fails")
    return n / seconds


def generation_rows(folder: Path, repeats: int) -> Iterator[Row]:
    for method, shortcuts in product(("rejection", "repair"), (True, False)):
        list(nogcp.generate("expert", 100, method=method, shortcuts=shortcuts))
    list(nogcp.generate("expert", 100, line="exact", shortcuts=False))
    file = folder / "boards.jsonl"
    for size, method, target, (n, for_tatham, for_toollib) in GENERATION:
        boards, ours, same_logic, theirs = RandomBoards(*size), [], [], {}
        for seed in range(repeats):
            ours.append(generation_rate(file, boards, n, f"--seed {seed} --method {method}"))
            seconds, _ = peers.tatham_generate(boards, for_tatham, seed)
            theirs.setdefault("Tatham", []).append(for_tatham / seconds)
            if for_toollib:
                rate = for_toollib / peers.toollib_generate(boards, for_toollib)
                theirs.setdefault("ms_toollib", []).append(rate)
                options = f"--seed {seed} --line exact --no-total"
                same_logic.append(generation_rate(file, boards, n // 2, options))
        yield row(f"{method}, {boards.label}", ours, theirs, target)
        if same_logic:
            peer = {"ms_toollib": theirs["ms_toollib"]}
            yield row("the same on `exact --no-total`", same_logic, peer, None)
