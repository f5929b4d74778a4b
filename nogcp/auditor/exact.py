"""The auditor's own oracle: a small CP-SAT model of all the clues at once."""

from nogcp.auditor.knowledge import ContradictionError, Knowledge, OutOfBudgetError, Verdicts


def by_oracle(known: Knowledge, conflicts: int) -> Verdicts:
    """Take one solution. Drop each cell on which another disagrees, until no other does."""
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    mine = {cell: model.new_bool_var("") for cell in sorted(known.undecided)}
    for cells, mines in known.clues.values():
        model.add(sum(mine[cell] for cell in sorted(cells)) == mines)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_number_of_conflicts = conflicts
    solver.parameters.catch_sigint_signal = False

    def has_solution() -> bool:
        status = solver.solve(model)
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE, cp_model.INFEASIBLE):
            raise OutOfBudgetError
        return status != cp_model.INFEASIBLE

    if not has_solution():
        raise ContradictionError
    # Cells that look alike can trade places, so they are forced all together or not at all.
    agreed = [(alike, solver.boolean_value(mine[alike[0]])) for alike in known.lookalikes()]
    while agreed:
        model.add_bool_or(
            [~mine[c] if value else mine[c] for alike, value in agreed for c in alike]
        )
        if not has_solution():
            break
        agreed = [
            (alike, value)
            for alike, value in agreed
            if all(solver.boolean_value(mine[cell]) == value for cell in alike)
        ]
    return {cell: value for alike, value in agreed for cell in alike}
