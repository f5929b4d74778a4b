"""The linear relaxation of a position, in which a cell may hold any part of a mine.

OR-Tools' linear solver finds how far a cell can go. It works in floating point, so what it finds is
only a suggestion: its weights for the clues are rounded to integers, and the bound is worked out
again exactly. Any weights at all give a true bound, so rounding can lose a step but never make one.
"""

from collections import Counter

from ortools.linear_solver import pywraplp

from nogcp.model.cells import Literal
from nogcp.model.clue_system import Clue, ClueSystem
from nogcp.oracle.backend import BudgetSpentError

#: A cell this close to a value is taken to reach it.
TOLERANCE = 1e-7
#: The weights are rounded to multiples of one over this.
SCALE = 2**40


class Relaxation:
    def __init__(self, position: ClueSystem, total_id: int) -> None:
        self._clues = list(position.clues)
        far = position.far_cells()
        # The first far cell stands for them all, and the second holds the mines of the rest.
        self._stand_in = dict.fromkeys(far, far[0]) if far else {}
        self._room = {cell: 1 for cell in position.undecided if cell not in self._stand_in}
        self._room |= dict(zip(far, [1, len(far) - 1], strict=False))
        if position.total is not None:
            self._clues.append(Clue(total_id, tuple(self._room), position.total))
        self._solver = pywraplp.Solver.CreateSolver("GLOP")
        # Without preprocessing, each solve starts from the last one's solution.
        self._solver.SetSolverSpecificParametersAsString("use_preprocessing: false")
        self._amounts = {c: self._solver.NumVar(0, room, "") for c, room in self._room.items()}
        self._rows = [self._solver.Constraint(clue.need, clue.need) for clue in self._clues]
        for clue, row in zip(self._clues, self._rows, strict=True):
            for cell in clue.cells:
                row.SetCoefficient(self._amounts[cell], 1)
        self._settled: dict[Literal, list[int] | None] = {}

    @property
    def size(self) -> int:
        """A measure of the work in one solve."""
        return len(self._room) + len(self._rows)

    def is_settled(self, value: Literal) -> bool:
        """Whether `ruling_out` has its answer already."""
        return (self._stand_in.get(value[0], value[0]), value[1]) in self._settled

    def ruling_out(self, value: Literal) -> list[int] | None:
        """The ids of clues that keep a cell from a value, or None if some solution has it."""
        asked = self._stand_in.get(value[0], value[0]), value[1]
        if asked not in self._settled:
            self._push(*asked)
        return self._settled[asked]

    def _push(self, cell: int, value: int) -> None:
        """Move a cell as far towards a value as the clues allow."""
        objective, sign = self._solver.Objective(), 1 if value else -1
        objective.Clear()
        objective.SetCoefficient(self._amounts[cell], sign)
        objective.SetMaximization()
        if self._solver.Solve() != pywraplp.Solver.OPTIMAL:
            raise BudgetSpentError
        for other, variable in self._amounts.items():
            amount = variable.solution_value()
            if abs(amount - round(amount)) < TOLERANCE:
                self._settled.setdefault((other, round(amount)), None)
        if (cell, value) not in self._settled:
            weights = [round(row.dual_value() * SCALE) for row in self._rows]
            weights = [weight if abs(weight) > TOLERANCE * SCALE else 0 for weight in weights]
            if self._bound(cell, sign, weights) >= value * SCALE:
                raise BudgetSpentError  # Too close to tell, which is no verdict either way.
            used = zip(self._clues, weights, strict=True)
            self._settled[cell, value] = [clue.id for clue, weight in used if weight]

    def _bound(self, cell: int, sign: int, weights: list[int]) -> int:
        """An exact upper bound on `sign` times the cell, times SCALE.

        The weighted clues add up to a known number. What they leave over of each cell is at most
        that cell's room if it is positive, and at most 0 if not.
        """
        left, bound = Counter({cell: sign * SCALE}), 0
        for clue, weight in zip(self._clues, weights, strict=True):
            bound += weight * clue.need
            for other in clue.cells if weight else ():
                left[other] -= weight
        return bound + sum(max(part, 0) * self._room[other] for other, part in left.items())
