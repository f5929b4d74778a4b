"""What a researcher would write in place of nogcp's oracle, with python-sat.

Each peer is handed the clues ready-made, and returns the literals that hold in every solution.
"""

from functools import partial
from typing import NamedTuple

from pysat.card import CardEnc
from pysat.examples.bbscan import BBScan
from pysat.formula import CNF
from pysat.solvers import Glucose4, Minicard


class Model(NamedTuple):
    """Variables 1 to `cells` are the undecided cells."""

    cells: int
    #: Each says that so many of its variables are true.
    counts: list[tuple[list[int], int]]
    #: Each has some variables, and the patterns that they may not have.
    tables: list[tuple[list[int], list[tuple[int, ...]]]]


def _blocking(model: Model) -> list[list[int]]:
    return [
        [-x if mine else x for x, mine in zip(variables, pattern, strict=True)]
        for variables, patterns in model.tables
        for pattern in patterns
    ]


def _as_clauses(model: Model) -> list[list[int]]:
    clauses, top = _blocking(model), model.cells
    for variables, need in model.counts:
        formula = CardEnc.equals(variables, need, top_id=top)
        clauses += formula.clauses
        top = max(top, formula.nv)
    return clauses


def _loop(solver, cells: int) -> set[int]:
    """Assume the opposite of each value in turn, and let each model strike out what it flips."""
    solver.add_clause([cells, -cells])  # So that a cell in no clue has a value too.
    solver.solve()
    candidates = set(solver.get_model()[:cells])
    for literal in sorted(candidates, key=abs):
        if literal not in candidates:
            continue
        if solver.solve([-literal]):
            candidates.intersection_update(solver.get_model()[:cells])
        else:
            solver.add_clause([literal])
    return candidates


def on_minicard(model: Model) -> set[int]:
    with Minicard(bootstrap_with=_blocking(model)) as solver:
        for variables, need in model.counts:
            solver.add_atmost(variables, need)
            solver.add_atmost([-x for x in variables], len(variables) - need)
        return _loop(solver, model.cells)


def on_glucose(model: Model) -> set[int]:
    with Glucose4(bootstrap_with=_as_clauses(model)) as solver:
        return _loop(solver, model.cells)


def by_bbscan(algorithm: str, model: Model) -> set[int]:
    with BBScan(CNF(from_clauses=_as_clauses(model), by_ref=True), solver="g4") as scan:
        return set(scan.compute(algorithm, focus_on=list(range(-model.cells, model.cells + 1))))


PEERS = {
    "Minicard": on_minicard,
    "Glucose": on_glucose,
    "`bbscan` iter": partial(by_bbscan, "iter"),
    "`bbscan` compl": partial(by_bbscan, "compl"),
}
