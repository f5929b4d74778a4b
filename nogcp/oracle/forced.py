"""The oracle's questions about one position: what is forced, and which layouts fit.

One constraint over every undecided cell would make SAT slow, so the total is never encoded. Each
group is solved without it first. Only if the solutions found do not settle the matter is each
group asked which mine counts it allows, and those are added up with the far cells as one count.
"""

from collections import defaultdict
from collections.abc import Iterable, Set
from contextlib import suppress
from dataclasses import dataclass, field

from nogcp.model.cells import Literal
from nogcp.model.clue_system import ClueSystem
from nogcp.oracle.backend import BudgetSpentError
from nogcp.oracle.solutions import Solutions, runs
from nogcp.oracle.solver import DEFAULT_SOLVER, Solver
from nogcp.oracle.total import choose_counts, fitting_counts


@dataclass
class Answer:
    """The suspect values that are impossible, and those on which a budget ran out."""

    impossible: list[Literal] = field(default_factory=list)
    unknown: list[Literal] = field(default_factory=list)


class Oracle:
    def __init__(self, position: ClueSystem, budget: int, solver: Solver = DEFAULT_SOLVER) -> None:
        self._total = position.total
        self._undecided = position.undecided
        self._far = position.far_cells()
        groups = sorted(position.groups(), key=lambda group: len(group.cells))
        self._groups = [Solutions(group, solver, budget) for group in groups]
        self._place = {cell: place for place, group in enumerate(groups) for cell in group.cells}
        #: Whether every useful count has been found; None before the attempt.
        self._counts_complete: bool | None = None
        self._fitting: list[list[int]] | None = None

    @property
    def calls(self) -> int:
        return sum(group.calls for group in self._groups)

    @property
    def conflicts(self) -> int:
        return sum(group.conflicts for group in self._groups)

    def judge(self, suspects: Iterable[Literal] | None = None) -> Answer:
        """Decide each suspect value; by default, both values of every cell."""
        if suspects is None:
            suspects = [(cell, value) for cell in self._undecided for value in (0, 1)]
        # Far cells are interchangeable, so the first answers for all.
        asked = {(c, v): (c if c in self._place else self._far[0], v) for c, v in suspects}
        questions = dict.fromkeys(asked.values())
        possible: dict[Literal, bool] = {}
        with suppress(BudgetSpentError):
            # Solutions without the total are cheap, and many of them will fit it anyway.
            for place, values in self._by_group(questions).items():
                self._groups[place].settle(values)
        for literal in questions:
            with suppress(BudgetSpentError):
                possible[literal] = self.allows(literal)
        return Answer(
            [literal for literal, proxy in asked.items() if possible.get(proxy) is False],
            [literal for literal, proxy in asked.items() if proxy not in possible],
        )

    def _by_group(self, values: Iterable[Literal]) -> dict[int, list[Literal]]:
        found = defaultdict(list)
        for value in values:
            if value[0] in self._place:
                found[self._place[value[0]]].append(value)
        return found

    def allows(self, assumed: Literal) -> bool:
        """Whether a layout has this value, given that some layout fits. May spend the budget."""
        if assumed[0] not in self._place:
            return self._total is None or self._counts(assumed, {}) is not None
        if not self._groups[self._place[assumed[0]]].allows(assumed):
            return False
        return self._total is None or self._solve_near(assumed) is not None

    def layout(
        self, assumed: Literal | None = None, wanted: Set[int] = frozenset()
    ) -> set[int] | None:
        """The undecided mines of a layout that fits, or None. May spend the budget.

        Where there is a choice, the mines go to the `wanted` cells.
        """
        fixed = {}
        if assumed and assumed[0] in self._place:
            own = self._solve_near(assumed)
            if own is None:
                return None
            fixed = {self._place[assumed[0]]: own}
            assumed = None
        counts = self._counts(assumed, fixed)
        if counts is None:
            return None
        mines: set[int] = set()
        for place, (group, count) in enumerate(zip(self._groups, counts, strict=True)):
            best = max(group.by_count[count], key=lambda solution: len(solution & wanted))
            mines |= fixed.get(place, best)
        far = sorted(self._far, key=wanted.__contains__, reverse=True)
        if assumed:
            far = [cell for cell in far if cell != assumed[0]]
            mines.update([assumed[0]] if assumed[1] else [])
        if self._total is None:
            return mines.union(cell for cell in far if cell in wanted)
        return mines.union(far[: self._total - len(mines)])

    def _solve_near(self, assumed: Literal) -> frozenset[int] | None:
        """A solution of the assumed cell's group that the rest of the board can complete."""
        place = self._place[assumed[0]]
        group = self._groups[place]
        mines = group.any_count(assumed)
        if mines is None or self._total is None:
            return mines
        if (mines := group.known(assumed, self._fitting_counts()[place])) is not None:
            return mines
        complete = self._find_all_counts()
        fitting = self._fitting_counts()[place]
        if (mines := group.known(assumed, fitting)) is not None:
            return mines
        for low, high in runs(fitting):
            if (mines := group.within(assumed, low, high)) is not None:
                return mines
        if not complete:
            raise BudgetSpentError
        return None

    def _counts(
        self, far_assumed: Literal | None, fixed: dict[int, frozenset[int]]
    ) -> list[int] | None:
        """A mine count for each group that fits the total."""
        if not self._solve_each_group():
            return None
        low, high = self._bounds()
        if far_assumed and self._total is not None:
            low, high = (low, high - 1) if far_assumed[1] else (low + 1, high)

        def choose() -> list[int] | None:
            counts = [
                [len(fixed[place])] if place in fixed else list(group.by_count)
                for place, group in enumerate(self._groups)
            ]
            return choose_counts(counts, low, high)

        if (chosen := choose()) is None:
            complete = self._find_all_counts()
            if (chosen := choose()) is None and not complete:
                raise BudgetSpentError
        return chosen

    def _bounds(self) -> tuple[int, int]:
        """The fewest and most mines that the groups may hold between them."""
        if self._total is None:
            return 0, len(self._place)
        return self._total - len(self._far), self._total

    def _solve_each_group(self) -> bool:
        return all(group.any_count(None) is not None for group in self._groups)

    def _fitting_counts(self) -> list[list[int]]:
        if self._fitting is None:
            self._solve_each_group()
            counts = [group.by_count for group in self._groups]
            self._fitting = fitting_counts(counts, *self._bounds())
        return self._fitting

    def _find_all_counts(self) -> bool:
        """Find each count that could be part of a layout. False if a budget ran out.

        Small groups go first, so that the large ones, whose extremes are hard, get narrow bounds.
        """
        if self._counts_complete is None:
            self._counts_complete, self._fitting = False, None
            low, high = self._bounds()
            fewest = sum(group.fewest for group in self._groups)
            most = sum(group.most for group in self._groups)
            with suppress(BudgetSpentError):
                for group in self._groups:
                    fewest, most = fewest - group.fewest, most - group.most
                    group.find_counts(low - most, high - fewest)
                    fewest += min(group.by_count, default=0)
                    most += max(group.by_count, default=0)
                self._counts_complete = True
        return self._counts_complete
