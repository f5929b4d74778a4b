"""The python-sat back end: one incremental solver a group."""

import signal
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import pysolvers
from pysat.card import ITotalizer
from pysat.solvers import Cadical195, Minicard

from nogcp.model.cells import Literal
from nogcp.model.clue_system import Clue, Group
from nogcp.oracle.backend import CLAUSE_ENCODINGS, Backend, BudgetSpentError
from nogcp.oracle.cardinality import LONGEST_DIRECT, LONGEST_TOTALIZER
from nogcp.oracle.clauses import clauses_of

_SOLUTIONS_THAT_DOUBLE_PATIENCE = 8


class SatBackend(Backend):
    """Minicard is quickest where it counts by itself, but a hard group needs clauses with partial
    sums to learn from. The change comes after a fixed number of conflicts, so it is repeatable."""

    worthwhile_gain = 24

    def __init__(self, group: Group, counted: Sequence[int], budget: int, encoding: str) -> None:
        self._group, self._budget, self._encoding = group, budget, encoding
        self._variable = {cell: place + 1 for place, cell in enumerate(group.cells)}
        self._counted = [self._variable[cell] for cell in counted]
        #: Literals that are known to hold, and the conflicts of a solver that has been replaced.
        self._units: list[int] = []
        self._earlier_conflicts = 0
        long_cells = sum(len(clue.cells) for clue in group.clues if _is_long(clue))
        #: The conflicts in one call that bring the change, or 0 for never. With one for each cell
        #: of the long counts, the search has cost about what writing their clauses does.
        self._patience = long_cells if encoding == "auto" else 0
        #: Where solutions are many, Minicard does better without those clauses.
        self._patience_for_a_solution = long_cells // _SOLUTIONS_THAT_DOUBLE_PATIENCE
        self._build(with_sums=False)

    def _build(self, with_sums: bool) -> None:
        by_clauses = self._encoding in CLAUSE_ENCODINGS
        self._solver = solver = Cadical195() if by_clauses else Minicard()
        self._top = len(self._variable)
        self._counters: dict[int, Any] = {}
        solver.append_formula([unit] for unit in self._units)
        for clue in self._group.clues:
            has_sums = with_sums and _is_long(clue)
            if by_clauses or has_sums or clue.allowed is not None or not clue.can_be_met:
                clauses, self._top = clauses_of(clue, self._variable, self._top, self._encoding)
                solver.append_formula(clauses)
            else:
                variables = [self._variable[cell] for cell in clue.cells]
                solver.add_atmost(variables, clue.need)
                solver.add_atmost([-x for x in variables], len(variables) - clue.need)

    @property
    def conflicts(self) -> int:  # type: ignore[override]
        return self._earlier_conflicts + int(self._solver.accum_stats()["conflicts"])

    def solve(
        self, any_of: Sequence[Literal], bounds: tuple[int, int] | None
    ) -> frozenset[int] | None:
        wanted = [
            self._variable[cell] if value else -self._variable[cell] for cell, value in any_of
        ]
        if not 0 < self._patience < self._budget:
            return self._solve(wanted, bounds, self._budget)
        with suppress(BudgetSpentError):
            mines = self._solve(wanted, bounds, self._patience)
            self._patience += 0 if mines is None else self._patience_for_a_solution
            return mines
        left = self._budget - self._patience
        self._patience, self._earlier_conflicts = 0, self.conflicts
        self._build(with_sums=True)
        return self._solve(wanted, bounds, left)

    def _solve(
        self, wanted: list[int], bounds: tuple[int, int] | None, conflicts: int
    ) -> frozenset[int] | None:
        assumptions = [self._switch_for(wanted)] if len(wanted) > 1 else [*wanted]
        if bounds:
            low, high = bounds
            assumptions += self._at_most(high, 1) + self._at_most(len(self._counted) - low, -1)
        if solve_within(self._solver, assumptions, conflicts):
            model = zip(self._group.cells, self._solver.get_model(), strict=False)
            return frozenset([cell for cell, literal in model if literal > 0])
        for literal in () if bounds else wanted:
            self._units.append(-literal)
            self._solver.add_clause([-literal])
        return None

    def _switch_for(self, clause: list[int]) -> int:
        """A literal that asks for one of these. The search leans towards all of them."""
        self._top += 1
        self._solver.add_clause([-self._top, *clause])
        self._solver.set_phases(clause)
        return self._top

    def _at_most(self, bound: int, sign: int) -> list[int]:
        """Assumptions that allow at most `bound` counted mines, or with sign -1 safe cells."""
        if bound >= len(self._counted):
            return []
        counter = self._counters.get(sign)
        if counter is None:
            literals = [sign * x for x in self._counted]
            counter = self._counters[sign] = ITotalizer(literals, bound + 1, self._top)
            self._solver.append_formula(counter.cnf.clauses)
        elif bound >= len(counter.rhs):
            known = len(counter.cnf.clauses)
            counter.increase(bound + 1, self._top)
            self._solver.append_formula(counter.cnf.clauses[known:])
        self._top = max(self._top, counter.top_id)
        return [-counter.rhs[bound]]


def _is_long(clue: Clue) -> bool:
    return clue.allowed is None and LONGEST_DIRECT < len(clue.cells) <= LONGEST_TOTALIZER


#: The solvers take their budget as a C int.
_MOST_CONFLICTS = 2**31 - 1


def solve_within(solver: Any, assumptions: list[int], conflicts: int) -> bool:
    """Whether a python-sat solver's clauses can be met. Raises `BudgetSpentError`."""
    solver.conf_budget(min(conflicts, _MOST_CONFLICTS))  # CaDiCaL forgets it after each call.
    try:
        answer = solver.solve_limited(assumptions)
    except pysolvers.error:
        # This is how python-sat reports Ctrl-C. It leaves the signal blocked, and its own handler.
        signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT))
        if hasattr(signal, "pthread_sigmask"):
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
        raise KeyboardInterrupt from None
    if answer is None:
        raise BudgetSpentError
    return bool(answer)
