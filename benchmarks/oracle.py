"""`forced` against plain scripts: the race of the oracle's experiment, held to its targets."""

import sys
from collections.abc import Iterator
from pathlib import Path

import bounds

sys.path.append(str(Path(__file__).parents[1] / "experiments"))

from support import positions, racing


def rows(folder: Path, repeats: int) -> Iterator[bounds.Row]:
    table = racing.races(positions.FAMILIES, repeats)
    for each in table.dropna(subset="ratio").itertuples():
        what = f"{each.family}, {'with' if each.total else 'without'} the total"
        yield bounds.row(f"`forced` over the best peer, {what}", each.ratio, "x", 1, least=True)
    yield bounds.row("the geometric mean of those", racing.mean_ratio(table), "x", 3, least=True)
