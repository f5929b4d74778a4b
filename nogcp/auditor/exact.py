"""The auditor's own oracle: a small CP-SAT model of all the clues at once."""

from collections import defaultdict
from collections.abc import Collection
from itertools import product
from typing import Any

from nogcp.auditor.choices import Count
from nogcp.auditor.knowledge import ContradictionError, Known, OutOfBudgetError, Verdicts
from nogcp.auditor.whole import Whole
from nogcp.model.cells import Cell


class Model:
    def __init__(self, known: Known, conflicts: int, optional: Collection[str] = ()) -> None:
        """A solution meets as many of the `optional` clues as it can, and all the others."""
        from ortools.sat.python import cp_model

        self.model, self.solver = cp_model.CpModel(), cp_model.CpSolver()
        self.mine = {cell: self.model.new_bool_var("") for cell in sorted(known.undecided)}
        met = {name: self.model.new_bool_var("") for name in sorted(optional)}
        for name, clue in known.clues.items():
            switches = [met[name]] if name in met else []
            if isinstance(clue, Count):
                self._add(clue, switches)
                continue
            if isinstance(clue, Whole):
                self._add_whole(clue, switches)
                continue
            cases = {case: self.model.new_bool_var("") for case in clue.cases}
            self.model.add_bool_or(list(cases.values())).only_enforce_if(switches)
            for case, is_chosen in cases.items():
                for count in case:
                    self._add(count, [is_chosen])
        if met:
            self.model.maximize(sum(met.values()))
        self.solver.parameters.num_workers = 1
        self.solver.parameters.max_number_of_conflicts = conflicts
        self.solver.parameters.catch_sigint_signal = False

    def _add(self, count: Count, switches: list[Any]) -> None:
        mines = sum(self.mine[cell] for cell in sorted(count.cells))
        self.model.add(mines == count.mines).only_enforce_if(switches)

    def _add_whole(self, law: Whole, switches: list[Any]) -> None:
        """Each node that the layout's path can meet gets a variable, which says that it does."""
        model = self.model
        nodes = {0: model.new_bool_var("")}
        model.add_bool_or([nodes[0]]).only_enforce_if(switches)
        for cell, layer in zip(law.order, law.diagram.layers, strict=True):
            before, nodes = nodes, defaultdict(lambda: model.new_bool_var(""))
            for (node, is_met), mine in product(before.items(), law.values_of(cell)):
                unless = (
                    [~self.mine[cell] if mine else self.mine[cell]] if cell in law.cells else []
                )
                model.add_bool_or([~is_met, *unless, nodes[layer[node][mine]]])
        model.add_bool_and([~is_met for end, is_met in nodes.items() if not law.diagram.ends[end]])

    def require_one_of(self, values: Verdicts) -> None:
        self.model.add_bool_or([self.mine[c] if v else ~self.mine[c] for c, v in values.items()])

    def solve(self) -> set[Cell] | None:
        """The undecided mines of a solution, or None if there is none."""
        from ortools.sat.python import cp_model

        status = self.solver.solve(self.model)
        if status == cp_model.INFEASIBLE:
            return None
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            raise OutOfBudgetError
        return {cell for cell, mine in self.mine.items() if self.solver.boolean_value(mine)}


def by_oracle(known: Known, conflicts: int) -> Verdicts:
    """Take one solution. Drop each cell on which another disagrees, until no other does."""
    model = Model(known, conflicts)
    if (mines := model.solve()) is None:
        raise ContradictionError
    # Cells that look alike can trade places, so they are forced all together or not at all.
    agreed = [(alike, alike[0] in mines) for alike in known.lookalikes()]
    while agreed:
        model.require_one_of({cell: not value for alike, value in agreed for cell in alike})
        if (mines := model.solve()) is None:
            break
        agreed = [
            (alike, value)
            for alike, value in agreed
            if all((cell in mines) == value for cell in alike)
        ]
    return {cell: value for alike, value in agreed for cell in alike}
