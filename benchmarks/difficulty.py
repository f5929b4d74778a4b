"""What `difficulty` and `steps` cost."""

import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bounds import Row, row
from race import require, timed

import nogcp

PUZZLES = nogcp.RandomBoards(7, 7, 10, kind="static", numbers=12)
MIX = {"count": 969, "subset+pair": 738, "whatif:1": 293}


def rows(folder: Path, repeats: int) -> Iterator[Row]:
    """A grade adds up its difficulty as it plays, so that has no cost of its own to time. A
    campaign is the dearest use of it, with a layout key and a stored copy of every board."""
    pack = list(nogcp.generate(PUZZLES, mix=MIX, max_zeros=3, unique=True))
    nogcp.steps(pack[::100])
    ratios = [
        timed(partial(nogcp.campaign, pack, 60)) / timed(partial(nogcp.grade, pack))
        for _ in range(repeats)
    ]
    yield row(
        "time to order the pack by `difficulty` over `grade`", statistics.median(ratios), "x", 4
    )
    yield row("`steps` on the pack", steps_rate(pack[::2], repeats)[0], " rows/s", 500, least=True)
    rate, empty = steps_rate(list(nogcp.sample("expert", 150)), repeats)
    what = f"`steps` on random expert boards ({empty:.2%} of `min_clues` empty)"
    yield what, f"{rate:,.0f} rows/s", ""


def steps_rate(boards: list[nogcp.Board], repeats: int) -> tuple[float, float]:
    tables = []
    seconds = [timed(lambda: tables.append(nogcp.steps(boards))) for _ in range(repeats)]
    require(tables[0].equals(tables[-1]), "steps differ")
    return len(tables[0]) / statistics.median(seconds), tables[0].min_clues.isna().mean()
