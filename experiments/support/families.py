"""The families of boards on which the deeper rules are compared."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import nogcp
from nogcp import Board, RandomBoards

FAMILIES = {
    "classic 30x16/99": (RandomBoards.preset("expert"), "rejection"),
    "random 9x9/20, 14 numbers": (RandomBoards(9, 9, 20, kind="static", numbers=14), "rejection"),
    "thinned 9x9/30": (RandomBoards(9, 9, 30, kind="static"), "thin"),
}
ABOUT = (
    "Each row has the boards that get that grade with the total shown, or with it hidden. Static "
    "puzzles show their row and column counts, which imply the total; showing it makes it one clue."
)
#: Puzzles with too few numbers for one answer. Few of their cells are forced, some of them deeply.
SPARSE = {
    "random 6x6/16, 6 numbers": RandomBoards(6, 6, 16, kind="static", numbers=6),
    "random 8x8/32, 9 numbers": RandomBoards(8, 8, 32, kind="static", numbers=9),
    "knight 6x6/16, 6 numbers": RandomBoards(6, 6, 16, kind="static", numbers=6, grid="knight"),
}


class Sample(NamedTuple):
    boards: list[Board]
    no_total: bool
    #: The columns that name it in a table.
    names: dict[str, object]


def samples(experiment, n: int, needs: str, families=FAMILIES) -> Iterator[Sample]:
    """Boards with one of these grades on the default ladder, with the total and without it."""
    for name, (family, method) in families.items():
        order = {"needs": needs, "method": method}
        hidden = experiment.generate(family, n, no_total=family.kind == "classic", **order)
        if family.kind == "classic":
            shown = experiment.generate(family, n, **order)
        else:
            shown = [replace(board, total=family.mines) for board in hidden]
            grades = experiment.grade(shown).grade
            shown = [b for b, grade in zip(shown, grades, strict=True) if grade in needs.split("+")]
        yield Sample(shown, False, {"boards": name, "total": True})
        yield Sample(hidden, True, {"boards": name, "total": False})


def boards_of(table) -> list[Board]:
    """The boards of a dataset, with their ids."""
    return [replace(nogcp.parse(row.board), id=row.id) for row in table.itertuples()]


def short_of_the_oracle(experiment, family: RandomBoards, n: int, line: str) -> list[Board]:
    """Those of `n` random puzzles in which a line stalls before it has proved every forced cell."""
    table = experiment.study(family, n).boards
    boards = boards_of(table)
    by_line = experiment.grade(boards, line)
    is_short = (by_line.decided < table.decided) & (by_line.grade != "unknown")
    return [board for board, short in zip(boards, is_short, strict=True) if short]
