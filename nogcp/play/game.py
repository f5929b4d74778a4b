"""One game's arrays behind a Python face: playing the board that they hold, on a ladder."""

import numpy as np

from nogcp.model.limits import DEFAULT_BUDGET, Budget, check_budget
from nogcp.model.line import EXACT, ONE_WHATIF, Line
from nogcp.model.visible import MINE, SAFE, prove_cells, rewind
from nogcp.oracle.backend import DEFAULT_SOLVER, Literal, Solver
from nogcp.oracle.forced import Answer, Oracle
from nogcp.play.hidden import count_bbbv
from nogcp.play.rounds import (
    AMBIGUOUS,
    ASSUMING_RUNG,
    PAUSED,
    RESUME,
    SPENT,
    STALLED,
    STUCK,
    WITH_TOTAL,
    WITHOUT_TOTAL,
    advance,
    new_table,
)
from nogcp.play.view import View
from nogcp.tiers.assume import new_assumptions
from nogcp.tiers.whatif import apply_whatif

Ladder = tuple[Line, ...]

#: The quickest way to all that the oracle proves.
ORACLE_LADDER: Ladder = (*ONE_WHATIF.ladder, EXACT)


class Game(View):
    """With `shortcuts`, the oracle is asked first and what-ifs are tried only on the cells that it
    leaves. A sound rule proves only forced cells, so that changes the cost and not the rounds."""

    def __init__(
        self,
        width: int,
        height: int,
        line_counts: bool,
        budget: Budget = DEFAULT_BUDGET,
        *,
        shortcuts: bool = True,
        solver: Solver = DEFAULT_SOLVER,
    ) -> None:
        self.budget, self.shortcuts, self.solver = check_budget(budget), shortcuts, solver
        self.table = new_table(width, height, line_counts)
        super().__init__(width, height, self.table.visible)
        self.hidden = self.table.hidden
        self.table.plan["assumptions"], self.table.plan["screens"] = budget.assumptions, shortcuts
        self.table.plan["top"] = -1
        self.ladder: Ladder = ()
        #: Rounds that fell to `exact` only because a what-if ran out of budget.
        self.doubtful_rounds = 0
        self.solver_calls = self.conflicts = 0

    def bbbv(self) -> int:
        frontier = self.table.frontier  # Between rounds its arrays are free to use as scratch.
        return count_bbbv(self.visible, self.hidden, frontier.suspects, frontier.order)

    @property
    def is_classic(self) -> bool:
        return bool(self.hidden.facts["classic"])

    @property
    def assumptions(self) -> int:
        return int(self.visible.tally["assumptions"])

    @property
    def is_spent(self) -> bool:
        """Whether the assumptions for the last position ran out."""
        tally = self.visible.tally
        return bool(tally["assumptions"] - tally["assumptions_before"] > tally["allowance"])

    def renew_allowance(self) -> None:
        tally = self.visible.tally
        tally["assumptions_before"], tally["allowance"] = self.assumptions, self.budget.assumptions

    def prove(self, literals: list[Literal]) -> None:
        """Note cells as proved. The next call of `play` decides and opens them."""
        cells, values = np.array(literals, np.int64).reshape(-1, 2).T.copy()
        prove_cells(self.visible, cells, values)

    def rewind(self, mark: int) -> None:
        """Forget the cells proved since `mark`. None of them may have been opened."""
        rewind(self.visible, mark)
        self.hidden.facts["seen"] = mark

    def set_opening(self, opens: bool) -> None:
        """With False, a classic board stands for its present position: nothing more is opened."""
        self.hidden.facts["opens"] = opens and self.is_classic

    def begin(self, no_total: bool = False) -> int:
        """Go to the position before the first round."""
        return self.play((), start=starting(no_total))

    def play(
        self, ladder: Ladder, *, start: int = RESUME, pause: bool = False, give_up: bool = False
    ) -> int:
        """Play rounds, and return one of the reasons in `rounds` for stopping.

        `give_up` allows a stop as soon as a static board is known to have two solutions.
        """
        self.use(ladder, pause=pause, give_up=give_up)
        if start != RESUME:
            self.doubtful_rounds = 0
        while True:
            status = advance(self.table, start)
            if status not in (STALLED, SPENT) or len(ladder) <= ASSUMING_RUNG + 1:
                return status
            status = self._deep_round(spent=status == SPENT)
            if status != PAUSED or pause:
                return status
            start = RESUME

    def use(self, ladder: Ladder, *, pause: bool = False, give_up: bool = False) -> None:
        """Tell the compiled loop which rules to play."""
        plan = self.table.plan
        plan["pauses"], plan["gives_up"] = pause, give_up and not self.is_classic
        if ladder is self.ladder:
            return
        self.ladder = ladder
        sizes = {rule.family: rule.size for rule in ladder}
        depth, enum_cells = sizes.get("whatif", 0), sizes.get("enum", 0)
        plan["top"], plan["enum_cells"] = min(len(ladder) - 1, ASSUMING_RUNG), enum_cells
        stack = self.table.stack
        if depth > len(stack.survived) or enum_cells >= len(stack.frames):
            stack = new_assumptions(self.visible, max(depth, len(stack.survived)), enum_cells)
            self.table = self.table._replace(stack=stack)

    def rounds(self) -> list[int]:
        """The rounds played with each rule of the present ladder."""
        return list(self.table.rounds[: len(self.ladder)].tolist())

    def ask_oracle(self, suspects: list[Literal] | None = None) -> Answer:
        oracle = Oracle(self.position(), self.budget.conflicts, self.solver)
        answer = oracle.judge(suspects)
        self.solver_calls += oracle.calls
        self.conflicts += oracle.conflicts
        return answer

    def _deep_round(self, spent: bool) -> int:
        """A round with the rules above `whatif:1`. PAUSED means that it proved something."""
        table, tally = self.table, self.visible.tally
        answer = self._narrow_suspects() if self.shortcuts else None
        if answer is not None:
            suspected = {cell for cell, _ in answer.impossible + answer.unknown}
            if not suspected:
                return STUCK
            if table.plan["gives_up"] and len(suspected) < table.frontier.sizes["undecided"]:
                return AMBIGUOUS
        for rung, rule in list(enumerate(self.ladder))[ASSUMING_RUNG + 1 :]:
            if rule == EXACT:
                answer = answer or self.ask_oracle()
                if not answer.impossible:
                    return SPENT if answer.unknown else STUCK
                self.prove([(cell, 1 - value) for cell, value in answer.impossible])
                self.doubtful_rounds += spent
            else:
                apply_whatif(self.visible, table.frontier, table.stack, rule.size)
                spent = self.is_spent
            if tally["proved"] > tally["decided"]:
                table.plan["rung"] = rung
                table.rounds[rung] += 1
                return PAUSED
        return SPENT if spent else STALLED

    def _narrow_suspects(self) -> Answer:
        """Have SAT judge the values that the screen found no witness for."""
        suspects = self.table.frontier.suspects
        answer = self.ask_oracle(
            [
                (cell, value)
                for value in (SAFE, MINE)
                for cell in (suspects & (1 << value)).nonzero()[0].tolist()
            ]
        )
        suspects[:] = 0
        for cell, value in answer.impossible + answer.unknown:
            suspects[cell] |= 1 << value
        return answer


def quickest(ladder: Ladder) -> Ladder:
    """A ladder that proves the same, for when it does not matter which rule did."""
    return ORACLE_LADDER if ladder[-1] == EXACT else ladder


def starting(no_total: bool) -> int:
    return WITHOUT_TOTAL if no_total else WITH_TOTAL
