"""`forced` against plain scripts, on positions of every kind."""

import multiprocessing
import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import compress, product

import pandas as pd

import nogcp
from nogcp import Board
from nogcp.model.snapshots import clue_system_of
from nogcp.oracle.solver import BACKENDS
from support.plain_loops import PEERS, Model
from support.positions import FAMILIES, as_positions

OURS, CPSAT = "`forced`", "`forced` on CP-SAT"
HEADER = ("positions", "total", *(f"{name}, ms" for name in (OURS, CPSAT, *PEERS)), "ratio")
#: A peer or CP-SAT that takes longer over a family is stopped.
PATIENCE_SECONDS = 5
#: No further turn begins after so long.
ENOUGH_SECONDS = 2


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
    while len(turns) < repeats and sum(turns) < ENOUGH_SECONDS:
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


forced = partial(nogcp.forced, trust_flags=True)


def as_literals(result: nogcp.Forced, position: Board, cells: list[int]) -> set[int]:
    variable = {divmod(cell, position.width): number for number, cell in enumerate(cells, 1)}
    return {variable[cell] for cell in result.mines} | {-variable[cell] for cell in result.safe}


def race(positions: list[Board], repeats: int) -> dict[str, float | None]:
    """Each entrant's seconds for a position, unless it was stopped."""
    models, cells = zip(*map(model_of, positions), strict=True)
    forced(positions[0])
    ours, results = timed_each(forced, positions, repeats)
    if not all(result.complete for result in results):
        raise RuntimeError("a budget ran out")
    expected, seconds = list(map(as_literals, results, positions, cells)), {OURS: ours}
    on_cpsat = with_patience(partial(forced, backend="cpsat"), positions, repeats)
    seconds[CPSAT], results = on_cpsat or (None, results)
    answers = {CPSAT: list(map(as_literals, results, positions, cells))}
    for name, peer in PEERS.items():
        seconds[name], answers[name] = with_patience(peer, [*models], repeats) or (None, expected)
    for name, own in answers.items():
        if own != expected:
            raise RuntimeError(f"{name} finds other cells")
    return seconds


def races(families: Iterable[str], repeats: int) -> pd.DataFrame:
    """A row for each family, with its total hidden and shown. The ratio is to the best peer."""
    BACKENDS["cpsat"]()  # Imported before the clock starts.
    rows = []
    for name in families:
        boards = list(FAMILIES[name]())
        for total in False, True:
            seconds = race(as_positions(boards, total), repeats)
            rows.append({"family": name, "total": total, "positions": len(boards)} | seconds)
    table = pd.DataFrame(rows).astype(dict.fromkeys(seconds, float))
    return table.assign(ratio=table[list(PEERS)].min(axis=1) / table[OURS])


def mean_ratio(table: pd.DataFrame) -> float:
    """The geometric mean, over the rows on which some peer finished."""
    return statistics.geometric_mean(table.ratio.dropna())


def in_words(table: pd.DataFrame) -> Iterator[tuple[str, ...]]:
    """The rows under `HEADER`."""
    for _, row in table.iterrows():
        times = (_milliseconds(row[name]) for name in (OURS, CPSAT, *PEERS))
        ratio = "" if pd.isna(row.ratio) else f"{row.ratio:.3g}x"
        yield row.family, "shown" if row.total else "none", *times, ratio


def _milliseconds(seconds: float) -> str:
    return "stopped" if pd.isna(seconds) else f"{float(f'{1000 * seconds:.3g}'):,g}"
