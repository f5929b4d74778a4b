"""The OR-Tools CP-SAT back end: a count is one linear equation, and other clues are clauses."""

from collections.abc import Mapping, Sequence

from ortools.sat.python import cp_model

from nogcp.model.cells import Literal
from nogcp.model.clue_system import Clue, Group
from nogcp.oracle.backend import Backend, BudgetSpentError
from nogcp.oracle.clauses import one_of


def add_clue(model: cp_model.CpModel, clue: Clue, mine: Mapping[int, cp_model.IntVar]) -> None:
    variables = [mine[cell] for cell in clue.cells]
    if clue.allowed is None:
        model.add(cp_model.LinearExpr.sum(variables) == clue.need)
        return
    numbers = {cell: number for number, cell in enumerate(clue.cells, 1)}
    clauses, top = one_of(clue.allowed, numbers, len(numbers))
    variables += [model.new_bool_var("") for _ in range(top - len(numbers))]
    for clause in clauses:
        model.add_bool_or([variables[x - 1] if x > 0 else ~variables[-x - 1] for x in clause])


class CpSatBackend(Backend):
    worthwhile_gain = 1  # Each call starts afresh, so few are best.

    def __init__(self, group: Group, counted: Sequence[int], budget: int, encoding: str) -> None:
        self._model = cp_model.CpModel()
        self._mine = {cell: self._model.new_bool_var(f"cell{cell}") for cell in group.cells}
        self._counted = counted
        for clue in group.clues:
            add_clue(self._model, clue, self._mine)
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
        self, any_of: Sequence[Literal], bounds: tuple[int, int] | None
    ) -> frozenset[int] | None:
        model = self._model.clone()
        if any_of:
            model.add_bool_or([self._mine[c] if value else ~self._mine[c] for c, value in any_of])
        for cell, value in dict(any_of).items():  # So that one solution may show many of them.
            model.add_hint(self._mine[cell], value)
        if bounds:
            model.add_linear_constraint(self._sum(self._counted), *bounds)
        status = self._solver.solve(model)
        self.conflicts += self._solver.num_conflicts
        if status == cp_model.INFEASIBLE:
            return None
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            raise BudgetSpentError
        return frozenset(cell for cell, x in self._mine.items() if self._solver.boolean_value(x))
