"""`forced` against plain scripts, on positions of every kind."""

import multiprocessing
import statistics
import time
from collections.abc import Callable, Iterator
from itertools import compress, product
from pathlib import Path

from plain_loops import PEERS, Model
from positions import FAMILIES, as_positions
from race import require

import nogcp
from nogcp import Board
from nogcp.model.snapshots import clue_system_of

HEADER = ("positions", "total", "`forced`, ms", *(f"{name}, ms" for name in PEERS), "ratio")
#: A peer that takes longer over a family is stopped.
PATIENCE_SECONDS = 5


def model_of(position: Board) -> tuple[Model, list[int]]:
    """With the index of each variable's cell."""
    system = clue_system_of(position)
    variable = {cell: number for number, cell in enumerate(system.undecided, 1)}
    counts, tables = [], []
    for clue in system.clues:
        if clue.allowed is None:
            counts.append(([variable[cell] for cell in clue.cells], clue.need))
        else:
            patterns = product((0, 1), repeat=len(clue.cells))
            barred = [
                each for each in patterns if not clue.is_met_by({*compress(clue.cells, each)})
            ]
            tables.append(([variable[cell] for cell in clue.cells], barred))
    if system.total is not None:
        counts.append((list(variable.values()), system.total))
    return Model(len(variable), counts, tables), list(system.undecided)


def timed_each(work: Callable, inputs: list, repeats: int) -> tuple[float, list]:
    """The median of the mean seconds for an input, and the answers. A slow turn is not repeated."""
    turns = []
    while len(turns) < repeats and sum(turns) < 1:
        start = time.process_time()
        answers = list(map(work, inputs))
        turns.append(time.process_time() - start)
    return statistics.median(turns) / len(inputs), answers


def with_patience(*arguments) -> tuple[float, list] | None:
    with multiprocessing.get_context("fork").Pool(1) as pool:
        try:
            return pool.apply_async(timed_each, arguments).get(PATIENCE_SECONDS)
        except multiprocessing.TimeoutError:
            return None


def forced(position: Board) -> nogcp.Forced:
    return nogcp.forced(position, trust_flags=True)


def as_literals(result: nogcp.Forced, position: Board, cells: list[int]) -> set[int]:
    variable = {divmod(cell, position.width): number for number, cell in enumerate(cells, 1)}
    return {variable[cell] for cell in result.mines} | {-variable[cell] for cell in result.safe}


def race(positions: list[Board], repeats: int) -> tuple[float, list[float | None]]:
    """Seconds for a position: ours, and each peer's unless it was stopped."""
    models, cells = zip(*map(model_of, positions), strict=True)
    forced(positions[0])
    ours, results = timed_each(forced, positions, repeats)
    require(all(result.complete for result in results), "a budget ran out")
    expected, theirs = list(map(as_literals, results, positions, cells)), []
    for name, peer in PEERS.items():
        seconds, answers = with_patience(peer, list(models), repeats) or (None, expected)
        require(answers == expected, f"{name} finds other cells")
        theirs.append(seconds)
    return ours, theirs


def milliseconds(seconds: float | None) -> str:
    return "stopped" if seconds is None else f"{float(f'{1000 * seconds:.3g}'):,g}"


def rows(folder: Path, repeats: int) -> Iterator[tuple[str, ...]]:
    ratios = []
    for name, make in FAMILIES.items():
        boards = list(make())
        for with_total in (False, True):
            ours, theirs = race(as_positions(boards, with_total), repeats)
            verdict = ""
            if any(theirs):
                ratios.append(min(filter(None, theirs)) / ours)
                verdict = f"{ratios[-1]:.3g}x" + ("" if ratios[-1] >= 1 else ", **missed**")
            total = "shown" if with_total else "none"
            yield name, total, *map(milliseconds, [ours, *theirs]), verdict
    mean = statistics.geometric_mean(ratios)
    verdict = f"{mean:.3g}x" + ("" if mean >= 3 else ", **missed**")
    yield "geometric mean", *[""] * (len(HEADER) - 2), verdict
