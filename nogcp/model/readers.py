"""The two ways to define a clue at a cell: as an automaton, or as a plain function.

Either gives the values that the clue shows on a layout, and its cells with their diagram.
"""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Protocol

from nogcp.model.cells import Cell
from nogcp.model.diagrams import Diagram, Shown, in_any_order

#: Which places an automaton reads. In a ring or along the lines of sight, None stands for a gap.
NEIGHBOURS, RING, LINES = "neighbours", "ring", "lines"


class Ground(Protocol):
    """What a reader may know of a board's shape."""

    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...
    @property
    def present(self) -> tuple[Cell, ...]: ...
    def has(self, cell: Cell) -> bool: ...
    def places(self, cell: Cell, reads: str) -> Sequence[Cell | None]: ...


class Definition(Protocol):
    def shows(self, ground: Ground, cell: Cell, mines: Container[Cell]) -> Shown: ...

    def cells(self, ground: Ground, cell: Cell) -> list[Cell]:
        """In row-major order."""

    def diagram(self, ground: Ground, cell: Cell) -> Diagram: ...


def is_dark(cell: Cell) -> bool:
    return sum(cell) % 2 == 1


@dataclass(frozen=True, eq=False)
class Automaton:
    """It reads some places in order, from a starting state."""

    reads: str
    start: Any
    #: From a state, whether the place is dark or None for a gap, and 1 for a mine, to the next.
    step: Callable[[Any, bool | None, int], Any]
    #: From the last state to the values that may be shown.
    last: Callable[[Any], Shown]
    sees_colour: bool = False

    def shows(self, ground: Ground, cell: Cell, mines: Container[Cell]) -> Shown:
        state = self.start
        for place in ground.places(cell, self.reads):
            state = self.step(state, self._colour(place), place in mines)
        return self.last(state)

    def cells(self, ground: Ground, cell: Cell) -> list[Cell]:
        return sorted(filter(None, ground.places(cell, self.reads)))

    def diagram(self, ground: Ground, cell: Cell) -> Diagram:
        return self.along(ground.places(cell, self.reads))

    def along(self, places: Sequence[Cell | None]) -> Diagram:
        rank = {place: at for at, place in enumerate(sorted(filter(None, places)))}
        ranks = tuple([None if place is None else rank[place] for place in places])
        return _diagram(self, ranks, tuple(map(self._colour, places)))

    def _colour(self, place: Cell | None) -> bool | None:
        return None if place is None else self.sees_colour and is_dark(place)


@lru_cache(maxsize=2**12)
def _diagram(
    automaton: Automaton, ranks: tuple[int | None, ...], colours: tuple[bool | None, ...]
) -> Diagram:
    def step(state: Any, read: int, value: int) -> Any:
        return automaton.step(state, colours[read], value)

    return in_any_order(ranks, automaton.start, step, automaton.last)
