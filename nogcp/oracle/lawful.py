"""A random layout that obeys laws. Drawing until one does is hopeless on a dense board."""

from collections.abc import Sequence
from random import Random

from pysat.solvers import Minicard

from nogcp.model.clue_system import Clue
from nogcp.oracle.backend import BudgetSpentError
from nogcp.oracle.clauses import one_of
from nogcp.oracle.sat import solve_within

#: A short try has so many conflicts, whatever the budget, so that a seed always gives one layout.
#: It frees one in so many of the drawn cells.
_SHORT_TRY, _FREED_ONE_IN = 2_000, 10


def lawful_layout(
    pieces: Sequence[Clue], cells: Sequence[int], mines: int, chance: Random, conflicts: int
) -> list[int] | None:
    """So many of the cells, or None if there is no such layout. Raises `BudgetSpentError`.

    A uniform layout is drawn first. Cells of it that take part in a conflict are then set free, one
    at a time, until the solver can fill in the rest. The answers spread widely, but not uniformly.
    """
    order = sorted(cells, key=lambda _: chance.random())
    variable, top = {cell: number for number, cell in enumerate(order, 1)}, len(order)
    kept = [x if x <= mines else -x for x in variable.values()]
    kept.sort(key=lambda _: chance.random())
    with Minicard() as solver:
        for clue in (Clue(0, tuple(cells), mines), *pieces):
            if not clue.can_be_met:
                return None
            if clue.allowed is None:
                own = [variable[cell] for cell in clue.cells]
                solver.add_atmost(own, clue.need)
                solver.add_atmost([-x for x in own], len(own) - clue.need)
            else:
                clauses, top = one_of(clue.allowed, variable, top)
                solver.append_formula(clauses)
        if not _solve_by_freeing(solver, kept, chance, conflicts):
            return None
        return sorted(cell for cell, x in zip(order, solver.get_model(), strict=False) if x > 0)


def _solve_by_freeing(solver: Minicard, kept: list[int], chance: Random, conflicts: int) -> bool:
    """A conflict that lies in the count of mines is slow to prove. So where a short try settles
    nothing, some cells are set free unproved, and only the laws alone get the whole budget."""
    while kept:
        try:
            if solve_within(solver, kept, _SHORT_TRY):
                return True
        except BudgetSpentError:
            del kept[: len(kept) // _FREED_ONE_IN + 1]
            continue
        core = sorted(solver.get_core() or ())
        if not core:
            return False
        kept.remove(core[int(chance.random() * len(core))])
    return solve_within(solver, [], conflicts)
