"""What the auditor has confirmed: the clues that are still open, reduced by the decided cells."""

from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass, field

from nogcp.auditor.choices import Choice, Count, agreeing
from nogcp.auditor.whole import Whole, possible_under
from nogcp.model.cells import Cell

Clue = Count | Choice | Whole
#: Cells, each with whether it is a mine.
Verdicts = dict[Cell, bool]

TOTAL = "total"


class ContradictionError(Exception):
    """The clues cannot all be met."""


class OutOfBudgetError(Exception):
    """The audit of this board is `unknown`."""


@dataclass
class Allowance:
    """The budget of one position."""

    #: The assumptions that may still be made.
    left: int
    #: The most conflicts in one call of CP-SAT.
    conflicts: int

    def spend(self) -> None:
        self.left -= 1
        if self.left < 0:
            raise OutOfBudgetError


@dataclass
class Known:
    undecided: set[Cell]
    clues: dict[str, Clue] = field(default_factory=dict)
    #: The names of the clues that have held each cell.
    holders: defaultdict[Cell, list[str]] = field(default_factory=lambda: defaultdict(list))

    def copy(self) -> "Known":
        """For an assumption. No clue is added inside one, so `holders` can be shared."""
        return Known(set(self.undecided), dict(self.clues), self.holders)

    def add_clue(self, name: str, clue: Clue, mines: Set[Cell]) -> None:
        """`mines` are those among the decided cells."""
        for cell in clue.cells & self.undecided:
            self.holders[cell].append(name)
        self._store(name, clue, {cell: cell in mines for cell in clue.cells - self.undecided})

    def decide(self, verdicts: Verdicts) -> set[str]:
        """Apply the verdicts, and return the clues that they changed."""
        self.undecided.difference_update(verdicts)
        changed = {name for cell in verdicts for name in self.holders[cell] if name in self.clues}
        for name in changed:
            self._store(name, self.clues[name], verdicts)
        return changed

    def _store(self, name: str, clue: Clue, verdicts: Verdicts) -> None:
        gone = verdicts.keys() & clue.cells
        if isinstance(clue, Count):
            clue = Count(clue.cells - gone, clue.mines - sum(verdicts[cell] for cell in gone))
            can_be_met = 0 <= clue.mines <= len(clue.cells)
        elif isinstance(clue, Whole):
            mines = clue.mines.union(cell for cell in gone if verdicts[cell])
            clue = clue._replace(cells=clue.cells - gone, mines=mines)
            can_be_met = possible_under(clue, None) is not None
        else:
            for cell in sorted(gone):
                clue = agreeing(clue, cell, verdicts[cell])
            can_be_met = bool(clue.cases)
        if not can_be_met:
            raise ContradictionError
        if clue.cells:
            self.clues[name] = clue
        else:
            self.clues.pop(name, None)

    def overlapping(self, name: str) -> set[str]:
        if name == TOTAL:
            return self.clues.keys() - {name}
        others = {other for cell in self.clues[name].cells for other in self.holders[cell]}
        return (others & self.clues.keys()) - {name}

    @property
    def has_a_whole_law(self) -> bool:
        return any(isinstance(clue, Whole) for clue in self.clues.values())

    def lookalikes(self) -> list[list[Cell]]:
        """The undecided cells, gathered by the clues that hold them. No rule tells those apart,
        unless one of the clues is no count."""
        alike = defaultdict(list)
        in_choices = {
            c for own in self.clues.values() if not isinstance(own, Count) for c in own.cells
        }
        for cell in sorted(self.undecided):
            alike[cell if cell in in_choices else tuple(self.holders[cell])].append(cell)
        return list(alike.values())
