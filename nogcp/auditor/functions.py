"""Clues that a function defines. The auditor calls it, in every way that it can go."""

from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from nogcp.auditor.choices import Choice, choice_of, count_of
from nogcp.auditor.geometry import Geometry
from nogcp.model.cells import Cell

Function = Callable[[Any], Any]


@dataclass
class _Asked:
    """What the function is given."""

    geometry: Geometry
    row: int
    col: int
    is_mine: Callable[[Cell], bool]

    def exists(self, down: int, right: int) -> bool:
        return self.geometry.has((self.row + down, self.col + right))

    def mine(self, down: int, right: int) -> bool:
        return self.exists(down, right) and self.is_mine((self.row + down, self.col + right))


def result_on(function: Function, geometry: Geometry, cell: Cell, mines: Set[Cell]) -> Any:
    return function(_Asked(geometry, *cell, mines.__contains__))


def giving(
    function: Function, geometry: Geometry, cell: Cell, result: Any, is_safe: bool
) -> Choice:
    """The clue that the function returns this at a cell, which may be known to be safe."""
    runs = _every_run(function, geometry, cell, is_safe)
    cases = [
        (count_of(mines, len(mines)), count_of(safe, 0))
        for mines, safe, own in runs
        if own == result
    ]
    return choice_of((place for mines, safe, _ in runs for place in mines + safe), cases)


@lru_cache(maxsize=1024)
def _every_run(
    function: Function, geometry: Geometry, cell: Cell, is_safe: bool
) -> list[tuple[list[Cell], list[Cell], Any]]:
    """For each: the mines and the safe cells that it asked about, and what it returned."""
    given = {cell: False} if is_safe else {}
    return [
        ([c for c in told if told[c]], [c for c in told if not told[c] and c not in given], result)
        for told, result in _runs(function, geometry, cell, given)
    ]


def _runs(
    function: Function, geometry: Geometry, cell: Cell, given: Mapping[Cell, bool]
) -> Iterator[tuple[dict[Cell, bool], Any]]:
    """A run is told that each new cell is safe. For each of those, another is told otherwise."""
    told = dict(given)
    yield told, function(_Asked(geometry, *cell, lambda place: told.setdefault(place, False)))
    answers = list(told.items())
    for depth in range(len(given), len(answers)):
        yield from _runs(
            function, geometry, cell, dict(answers[:depth]) | {answers[depth][0]: True}
        )
