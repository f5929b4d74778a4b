"""A position as plain Python data: what is still undecided, and what the clues say of it."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from nogcp.model.patterns import NO_PATTERN, Patterns, any_agrees, given, holds


class Clue(NamedTuple):
    """Exactly `need` of `cells` are mines, unless it lists the patterns that it has `allowed`.
    Cells are row-major indices."""

    id: int
    cells: tuple[int, ...]
    need: int
    allowed: Patterns | None = None
    #: The law of which it is a piece, if its pieces count as one clue.
    law: str = ""

    def reduced(self, decided: Mapping[int, int]) -> "Clue":
        """What it says of its other cells."""
        cells = tuple([cell for cell in self.cells if cell not in decided])
        if self.allowed is None:
            return Clue(
                self.id, cells, self.need - sum(decided.get(cell, 0) for cell in self.cells)
            )
        return Clue(self.id, cells, self.need, given(self.allowed, decided), self.law)

    @property
    def can_be_met(self) -> bool:
        if self.allowed is None:
            return 0 <= self.need <= len(self.cells)
        return self.allowed is not NO_PATTERN

    def allows(self, decided: Mapping[int, int]) -> bool:
        """Whether it can be met with these values."""
        if self.allowed is None:
            return self.reduced(decided).can_be_met
        return any_agrees(self.allowed, decided)

    def is_met_by(self, mines: Container[int]) -> bool:
        if self.allowed is None:
            return sum(cell in mines for cell in self.cells) == self.need
        return holds(self.allowed, mines)


class Group(NamedTuple):
    """Undecided cells that clues other than the total tie together, and those clues."""

    cells: tuple[int, ...]
    clues: tuple[Clue, ...]


@dataclass(frozen=True)
class ClueSystem:
    """The visible clues, reduced by the decided cells. It holds nothing of the layout."""

    undecided: Sequence[int]
    #: Every clue but the total that still holds an undecided cell.
    clues: Sequence[Clue]
    #: The mines left, where the total is shown.
    total: int | None

    def groups(self) -> list[Group]:
        """The groups, each with its cells in breadth-first order."""
        clues_of = defaultdict(list)
        for clue in self.clues:
            for cell in clue.cells:
                clues_of[cell].append(clue)
        groups = []
        placed: set[int] = set()
        for first in clues_of:
            if first not in placed:
                groups.append(_grow_group(first, clues_of, placed))
        return groups

    def plain_part(self) -> "ClueSystem":
        """The same with only its plain counts."""
        return ClueSystem(self.undecided, [c for c in self.clues if c.allowed is None], self.total)

    def far_cells(self) -> list[int]:
        """The undecided cells that no clue but the total holds."""
        frontier = {cell for clue in self.clues for cell in clue.cells}
        return [cell for cell in self.undecided if cell not in frontier]


def _grow_group(first: int, clues_of: dict[int, list[Clue]], placed: set[int]) -> Group:
    cells = [first]
    placed.add(first)
    clues: dict[int, Clue] = {}
    for cell in cells:  # The list grows as it is walked.
        for clue in clues_of[cell]:
            if clue.id not in clues:
                clues[clue.id] = clue
                cells.extend(other for other in clue.cells if other not in placed)
                placed.update(clue.cells)
    return Group(tuple(cells), tuple(clues.values()))
