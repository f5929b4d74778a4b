"""A position as a user's rule sees it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from nogcp.model.board import Board
from nogcp.model.cells import Cell


class Clue(NamedTuple):
    """Exactly `need` of `cells` are mines."""

    #: As `explain` writes it: `r3c4`, `row 2`, `col 5`, `region red` or `total`.
    name: str
    #: Its undecided cells.
    cells: frozenset[Cell]
    need: int


@dataclass(frozen=True)
class Position:
    """The visible clues, reduced by the decided cells. Nothing here leads to the layout."""

    undecided: frozenset[Cell]
    #: Each visible clue that still has an undecided cell. The total, if it is shown, comes last.
    clues: tuple[Clue, ...]
    _make_board: Callable[[], Board] = field(repr=False, compare=False)

    @cached_property
    def board(self) -> Board:
        """The same position as a static board with no answer. Its flags are the decided mines."""
        return self._make_board()
