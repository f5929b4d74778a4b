"""The rules' side of a game: what is visible, and the part of a round that Python drives."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

import numpy as np

from nogcp.kernels.compiled import direct
from nogcp.kernels.frontier import survey
from nogcp.kernels.view import View
from nogcp.kernels.visible import new_visible, prove_each, start_afresh
from nogcp.model.cells import MINE, SAFE, Literal
from nogcp.model.clue_system import ClueSystem
from nogcp.model.limits import Budget
from nogcp.model.shape import Shape
from nogcp.oracle.backend import BudgetSpentError
from nogcp.oracle.forced import Answer, Oracle
from nogcp.oracle.mending import mend_witnesses, new_mender
from nogcp.oracle.solver import Solver
from nogcp.oracle.witness import find_witnesses
from nogcp.rules.lines import Line, grows, is_trusted
from nogcp.rules.opcodes import RETURN
from nogcp.rules.program import new_workspace, prepare_search, program_for
from nogcp.rules.rule import Rule
from nogcp.rules.status import AMBIGUOUS, STALLED, STUCK
from nogcp.tiers.assume import new_assumptions

_start_afresh, _mend_witnesses = direct(start_afresh), direct(mend_witnesses)
#: On a larger frontier, mending one witness is quicker than searching for each anew.
_MOST_CELLS_TO_SEARCH = 100


class Reasoner(View):
    """All that a rule is given. It has no way to the layout.

    With `shortcuts`, the oracle is asked first, and rules search only among the values that it
    leaves. A sound rule proves only forced cells, so that changes the cost and not the rounds.
    """

    def __init__(
        self, shape: Shape, line_counts: bool, budget: Budget, shortcuts: bool, solver: Solver
    ) -> None:
        super().__init__(shape, new_visible(shape, line_counts))
        self.budget, self.shortcuts, self.solver = budget, shortcuts, solver
        self.work = new_workspace(self._visible)
        self.work.plan["assumptions"] = budget.assumptions
        self.line: Line = ()
        #: Whether the line has rules that the compiled loop cannot apply.
        self.needs_python = False
        self.solver_calls = self.conflicts = 0
        #: How a message names the board in play.
        self.board_name = "a board"
        #: Whether deductions are being recorded.
        self.records = False
        #: What `apply` has learnt of this position, and kept for `deductions`.
        self.notes: dict[Any, Any] = {}
        #: The oracle's answer for this position, once it has been asked.
        self._answer: Answer | None = None

    def use(self, line: Line, records: bool = False) -> None:
        """Make ready to play a line."""
        if line == self.line and records == self.records:
            return
        self.line, self.records = line, records
        stack = self.work.stack
        depth = max((rule.reach.depth for rule in line if rule.family.nests), default=0)
        frames = max((rule.reach.depth for rule in line), default=0)
        if depth > len(stack.survived) or frames >= len(stack.frames):
            stack = new_assumptions(self._visible, max(depth, len(stack.survived)), frames)
        self.work = self.work._replace(stack=stack, program=program_for(line, records))
        self.needs_python = RETURN in self.work.program["opcode"]
        self.work.plan["order_matters"] = not grows(line)
        self.work.plan["asks_all"] = not is_trusted(line)

    def prove(self, literals: Iterable[Literal]) -> None:
        """Note cells as proved, and leave the position as it stands."""
        prove_each(self._visible, flat(literals))

    def start_afresh(self, mark: int) -> None:
        """Forget the cells proved since `mark`, and have the rules read every clue in order."""
        _start_afresh(self._visible, mark)

    def spend(self, assumptions: int) -> bool:
        """Charge for work done in Python. Return whether the position's budget still holds."""
        tally = self._visible.tally
        tally["assumptions"] += assumptions
        return bool(tally["assumptions"] - tally["assumptions_before"] <= tally["allowance"])

    @property
    def within_budget(self) -> bool:
        return self.spend(0)

    def allow(self, assumptions: int) -> None:
        """Survey the position, with a new budget and no help from the oracle."""
        tally = self._visible.tally
        tally["assumptions_before"], tally["allowance"] = self.assumptions, assumptions
        survey(self._visible, self.work.frontier)
        self.forget_position()

    def suspects(self) -> list[Literal]:
        """The values that may yet prove impossible, in a position that has been surveyed."""
        marks = self.work.frontier.suspects
        found = ((value, (marks & (1 << value)).nonzero()[0].tolist()) for value in (SAFE, MINE))
        return [(cell, value) for value, cells in found for cell in cells]

    def ask_oracle(
        self, suspects: list[Literal] | None = None, system: ClueSystem | None = None
    ) -> Answer:
        if suspects == []:
            return Answer()
        with self.oracle(system) as oracle:
            return oracle.judge(suspects)

    def judge_all(self, with_witnesses: bool, checks: bool) -> Answer | None:
        """The oracle's answer, or None if no layout fits. Only with `checks` does it raise
        `BudgetSpentError` if that is not known. Witnesses need `count` to have had its turn."""
        visible, frontier = self._visible, self.work.frontier
        survey(visible, frontier)
        # Mending knows only counts.
        is_small = frontier.sizes["near"] <= _MOST_CELLS_TO_SEARCH or self.shows_diagrams
        if with_witnesses and is_small and not find_witnesses(visible, frontier, self.work.search):
            return Answer()
        with self.oracle() as oracle:
            try:
                layout = oracle.layout()
            except BudgetSpentError:
                if checks:
                    raise
                return oracle.judge(self.suspects())
            if layout is not None and with_witnesses and not is_small:
                _mend_witnesses(visible, frontier, new_mender(visible, list(layout)))
            return None if layout is None else oracle.judge(self.suspects())

    @contextmanager
    def oracle(self, system: ClueSystem | None = None) -> Iterator[Oracle]:
        """One for this position, whose work is counted."""
        oracle = Oracle(system or self.clue_system(), self.budget.conflicts, self.solver)
        try:
            yield oracle
        finally:
            self.solver_calls += oracle.calls
            self.conflicts += oracle.conflicts

    def whole_answer(self) -> Answer:
        """All that the oracle says of this position."""
        self._answer = self._answer or self.ask_oracle()
        return self._answer

    def forget_position(self) -> None:
        """Drop what the oracle and the rules have said of the last one."""
        self._answer, self.notes = None, {}

    def narrow_suspects(self, rule: Rule) -> int:
        """Narrow the suspects for a rule that searches: by witnesses, and for a slow rule by
        SAT."""
        if not self.work.plan["surveyed"] and (status := prepare_search(self.work)) != STALLED:
            return status
        if not self.shortcuts or rule.is_quick or self._answer is not None:
            return STALLED
        frontier = self.work.frontier
        self._answer = answer = self.ask_oracle(self.suspects())
        frontier.suspects[:] = 0
        for cell, value in answer.impossible + answer.unknown:
            frontier.suspects[cell] |= 1 << value
        suspected = np.count_nonzero(frontier.suspects)
        if not suspected:
            return STUCK
        gives_up = self.work.plan["gives_up"] and suspected < frontier.sizes["undecided"]
        return AMBIGUOUS if gives_up else STALLED


def flat(literals: Iterable[Literal]) -> Any:
    """Literals as the one array that compiled code takes."""
    return np.fromiter(chain.from_iterable(literals), np.int64)


def opposites(literals: Iterable[Literal]) -> list[Literal]:
    return [(cell, 1 - value) for cell, value in literals]
