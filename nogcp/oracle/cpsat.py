"""The OR-Tools CP-SAT back end: each clue is one linear equation."""

from collections.abc import Sequence

from ortools.sat.python import cp_model

from nogcp.model.cells import Literal
from nogcp.model.clue_system import Group
from nogcp.oracle.backend import Backend, BudgetSpentError


class CpSatBackend(Backend):
    def __init__(self, group: Group, counted: Sequence[int], budget: int, encoding: str) -> None:
        self._model = cp_model.CpModel()
        self._mine = {cell: self._model.new_bool_var(f"cell{cell}") for cell in group.cells}
        self._counted = counted
        for clue in group.clues:
            self._model.add(self._sum(clue.cells) == clue.need)
        self._solver = cp_model.CpSolver()
        self._solver.parameters.num_workers = 1  # More would make the answers' order vary.
        self._solver.parameters.max_number_of_conflicts = budget
        self._solver.parameters.catch_sigint_signal = False  # Or a later Ctrl-C kills Python.
        # Each question is small and is solved afresh, so these cost more than they save.
        self._solver.parameters.cp_model_presolve = False
        self._solver.parameters.linearization_level = 0
        self._solver.parameters.symmetry_level = 0
        self._solver.parameters.cp_model_probing_level = 0

    def _sum(self, cells: Sequence[int]) -> cp_model.LinearExpr:
        return cp_model.LinearExpr.sum([self._mine[cell] for cell in cells])

    def solve(
        self, assumed: Literal | None, bounds: tuple[int, int] | None
    ) -> frozenset[int] | None:
        model = self._model.clone()
        if assumed:
            cell, value = assumed
            model.add_assumption(self._mine[cell] if value else ~self._mine[cell])
        if bounds:
            model.add_linear_constraint(self._sum(self._counted), *bounds)
        status = self._solver.solve(model)
        self.conflicts += self._solver.num_conflicts
        if status == cp_model.INFEASIBLE:
            return None
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            raise BudgetSpentError
        return frozenset(cell for cell, x in self._mine.items() if self._solver.boolean_value(x))
