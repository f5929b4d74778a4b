"""What other lines and grids cost, against the default ones."""

import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bounds import Row, row
from race import require, timed

import nogcp

#: Each line, and how many expert boards a turn studies.
LINES = {"chain:4+exact": 20_000, "pair+two_inside": 4_000, "clues:6": 4_000, "lp": 4_000}
HEX_MINES = 99


@nogcp.rule("two_inside")
def two_inside(position):
    """Two separate clues inside a third take up their mines of it."""
    found = {}
    for outer in position.clues:
        inner = [clue for clue in position.clues if clue.cells < outer.cells]
        for first in inner:
            for second in inner:
                rest = outer.cells - first.cells - second.cells
                need = outer.need - first.need - second.need
                if first.cells.isdisjoint(second.cells) and need in (0, len(rest)):
                    found |= dict.fromkeys(rest, need > 0)
    return found


def rate(line: str, n: int, seed: int, out: Path) -> float:
    """Boards a second. Cell coverage is the same work on every line, so it is left out."""
    return n / timed(lambda: nogcp.study("expert", n, line=line, seed=seed, cell_boards=0, out=out))


def line_rows(folder: Path, repeats: int) -> Iterator[Row]:
    for line, n in LINES.items():
        nogcp.study("expert", 300, line=line, cell_boards=0)
        rates, ratios = [], []
        for seed in range(repeats):
            outs = [folder / f"{name}-{line}-{seed}" for name in ("line", "default")]
            rates.append(rate(line, n, seed, outs[0]))
            ratios.append(rate("exact", n, seed, outs[1]) / rates[-1])
            ours, default = (nogcp.Study(out).boards.grade for out in outs)
            require(ours.eq("guess").equals(default.eq("guess")), f"{line} disagrees on a guess")
        speed, ratio = statistics.median(rates), statistics.median(ratios)
        what = f"time for an expert study on `{line}` ({speed:,.0f} boards/s) over the default line"
        yield row(what, ratio, "x", 2) if line == "chain:4+exact" else (what, f"{ratio:.3g}x", "")
        if line == "pair+two_inside":
            yield row(
                "the same, with its ten-line Python rule", speed, " boards/s", 500, least=True
            )


def hex_rows(folder: Path, repeats: int) -> Iterator[Row]:
    """The mines are chosen so that a like share of the boards need no guess."""
    settings = (
        nogcp.RandomBoards(30, 16, HEX_MINES, grid="hex"),
        nogcp.RandomBoards.preset("expert"),
    )
    rates, shares = ([[] for _ in settings] for _ in range(2))
    for seed in range(repeats + 1):  # The first turn loads the solvers.
        for place, boards in enumerate(settings):
            out, n = folder / f"grid-{place}-{seed}", 20_000 if seed else 500
            seconds = timed(partial(nogcp.study, boards, n, seed=seed, cell_boards=0, out=out))
            rates[place] += [n / seconds] if seed else []
            shares[place] += [nogcp.Study(out).boards.grade.ne("guess").mean()] if seed else []
    (hexagons, squares), (share, usual) = (map(statistics.median, each) for each in (rates, shares))
    what = (
        f"rate of a study on hex 30x16/{HEX_MINES} ({hexagons:,.0f} boards/s, "
        f"{share:.0%} no-guess) over expert ({usual:.0%})"
    )
    yield row(what, hexagons / squares, "x", 0.5, least=True)
