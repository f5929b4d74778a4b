"""Comparing variants on equal terms: each starts with so many cells open that about half of its
boards need no guess. Depth follows from how little a start tells, so that is held equal."""

from bisect import bisect_left
from dataclasses import replace

from nogcp import RandomBoards
from support.common import LADDER
from support.figures import share

#: Every law can be met with these, and the laws over the whole board are quick at this size.
SIDE, MINES = 7, 14
#: The pilots use a seed of their own.
_PILOT_SEED = 10**6


def family_of(**variant) -> RandomBoards:
    return RandomBoards(SIDE, SIDE, MINES, first_click="safe", **variant)


def matched(experiment, family: RandomBoards, pilot: int) -> RandomBoards:
    """With the fewest open cells at which half of a pilot's boards need no guess."""

    def finishes_half(opened: int) -> bool:
        seed = _PILOT_SEED + experiment.seed
        grades = experiment.grades(replace(family, open=opened), pilot, seed)
        return grades.isin(LADDER).mean() >= 1 / 2

    return replace(
        family, open=bisect_left(range(family.cells - MINES - 1), True, key=finishes_half)
    )


def measures(grades) -> list[dict]:
    """The share that needs no guess, each line's coverage of those, and the share it misses."""
    counts = grades.value_counts().reindex([*LADDER, "unknown"], fill_value=0)
    finished = counts[LADDER].cumsum()
    solved = finished.iloc[-1]
    shares = {"no_guess": (solved, len(grades)), "unknown": (counts.unknown, len(grades))}
    shares |= {line: (hits, solved) for line, hits in finished.items()}
    shares |= {f"beyond {line}": (solved - finished[line], solved) for line in ("pair", "whatif:1")}
    return [{"measure": name} | share(*of) for name, of in shares.items()]
