"""What is known of one group's solutions, and the questions that add to it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from nogcp.model.cells import MINE, SAFE, Literal
from nogcp.model.clue_system import Group
from nogcp.oracle.backend import Backend, BudgetSpentError
from nogcp.oracle.solver import Solver


class Solutions:
    """Every solution that the solver returns is kept, so that no question is asked twice."""

    def __init__(self, group: Group, solver: Solver, budget: int) -> None:
        self.group = group
        self.calls = 0
        #: The solutions found, by their number of mines.
        self.by_count: dict[int, list[frozenset[int]]] = {}
        self._solver, self._budget = solver, budget
        self._impossible: set[Literal] = set()
        #: By value: the cells that have it in no solution found.
        self._unseen = set(group.cells), set(group.cells)
        # Clues that share no cell hold a known number of mines between them. Leaving their cells
        # out of a count spares the solver from having to discover that sum.
        self._uncounted: set[int] = set()
        self.fewest = 0
        for clue in sorted(group.clues, key=lambda clue: -len(clue.cells)):
            if clue.allowed is None and self._uncounted.isdisjoint(clue.cells):
                self._uncounted.update(clue.cells)
                self.fewest += clue.need
        self.most = self.fewest + len(group.cells) - len(self._uncounted)

    @cached_property
    def _backend(self) -> Backend:
        counted = [cell for cell in self.group.cells if cell not in self._uncounted]
        return self._solver.start(self.group, counted, self._budget)

    @property
    def conflicts(self) -> int:
        return self._backend.conflicts if self.calls else 0

    def known(self, assumed: Literal | None, counts: Iterable[int]) -> frozenset[int] | None:
        """A solution already found that has the assumed value and one of these counts."""
        for count in counts:
            for mines in self.by_count[count]:
                if assumed is None or (assumed[0] in mines) == assumed[1]:
                    return mines
        return None

    def settle(self, values: list[Literal]) -> None:
        """Find out which of these values some solution has, the total left out."""
        self.any_count(None)
        values = self._open(values)
        with suppress(BudgetSpentError):  # One value at a time may be easier.
            while len(values) > 1:
                if self._ask(values, None) is None:
                    self._impossible.update(values)
                asked, values = len(values), self._open(values)
                if asked - len(values) < self._backend.worthwhile_gain:
                    break
        for value in values:
            self.allows(value)

    def _open(self, values: list[Literal]) -> list[Literal]:
        unseen, impossible = self._unseen, self._impossible
        return [each for each in values if each[0] in unseen[each[1]] and each not in impossible]

    def allows(self, assumed: Literal) -> bool:
        """Whether some solution has this value, the total left out."""
        if assumed[0] not in self._unseen[assumed[1]]:
            return True
        if assumed not in self._impossible and self._ask([assumed], None) is None:
            self._impossible.add(assumed)
        return assumed not in self._impossible

    def any_count(self, assumed: Literal | None) -> frozenset[int] | None:
        """A solution with the assumed value, the total left out."""
        if assumed is None:
            return self.known(None, self.by_count) if self.by_count else self._ask([], None)
        return self.known(assumed, self.by_count) if self.allows(assumed) else None

    def within(self, assumed: Literal | None, low: int, high: int) -> frozenset[int] | None:
        """A new solution with the assumed value and `low` to `high` mines."""
        low, high = max(low, self.fewest), min(high, self.most)
        if low > high:
            return None
        return self._ask([assumed] if assumed else [], (low - self.fewest, high - self.fewest))

    def find_counts(self, low: int, high: int) -> None:
        """Find a solution for every possible count from `low` to `high`."""
        unknown = set(range(max(low, self.fewest), min(high, self.most) + 1)) - self.by_count.keys()
        gaps = list(runs(unknown))
        while gaps:
            low, high = gaps.pop()
            if (mines := self.within(None, low, high)) is not None:
                gaps += [(low, len(mines) - 1), (len(mines) + 1, high)]

    def _ask(self, any_of: list[Literal], bounds: tuple[int, int] | None) -> frozenset[int] | None:
        self.calls += 1
        mines = self._backend.solve(any_of, bounds)
        if mines is not None:
            self.by_count.setdefault(len(mines), []).append(mines)
            self._unseen[MINE].difference_update(mines)
            self._unseen[SAFE].intersection_update(mines)
        return mines


def runs(numbers: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The first and last of each run of consecutive numbers."""
    present = set(numbers)
    firsts = sorted(number for number in present if number - 1 not in present)
    lasts = sorted(number for number in present if number + 1 not in present)
    return zip(firsts, lasts, strict=True)
