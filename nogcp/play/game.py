"""One game's arrays behind a Python face: load or deal a board, then play it on a ladder."""

from collections.abc import Iterable

import numpy as np

from nogcp.model.board import BARE_LAYOUT, Board
from nogcp.model.errors import InputError
from nogcp.model.grid import Cell
from nogcp.model.limits import DEFAULT_BUDGET, Budget
from nogcp.model.line import EXACT, ONE_WHATIF, Line
from nogcp.model.position import Clue, Position
from nogcp.model.visible import MINE, SAFE, UNDECIDED, position_of, prove_cells, rewind
from nogcp.oracle.backend import DEFAULT_SOLVER, Literal, Solver
from nogcp.oracle.forced import Answer, Oracle
from nogcp.play.hidden import BLANK, FLAGGED, SHOWN, count_bbbv, lay_mines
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
from nogcp.tiers.assume import new_assumptions
from nogcp.tiers.whatif import apply_whatif

Ladder = tuple[Line, ...]

#: The quickest way to all that the oracle proves, for when it does not matter which rule did.
ORACLE_LADDER: Ladder = (*ONE_WHATIF.ladder, EXACT)


class Game:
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
        self.width, self.height = width, height
        self.budget, self.shortcuts, self.solver = budget, shortcuts, solver
        self.table = new_table(width, height, line_counts)
        self.visible, self.hidden = self.table.visible, self.table.hidden
        self.table.plan["assumptions"], self.table.plan["screens"] = budget.assumptions, shortcuts
        self.table.plan["top"] = -1
        self.ladder: Ladder = ()
        #: Rounds that fell to `exact` only because a what-if ran out of budget.
        self.doubtful_rounds = 0
        self.solver_calls = self.conflicts = 0

    # The board

    def load(self, board: Board, trust_flags: bool = False) -> None:
        """Put a board into arrays that have held none."""
        hidden, cells = self.hidden, self.width * self.height
        if board.is_bare:
            raise InputError(BARE_LAYOUT)
        shown = {self.index(clue[:2]): clue[2] for clue in board.clues}
        for first, counts in (cells, board.row_counts), (cells + self.height, board.col_counts):
            shown.update((i, n) for i, n in enumerate(counts or (), first) if n is not None)
        if board.total is not None:
            shown[len(hidden.roles) - 1] = board.total
        if board.mines is None:
            hidden.layout[:] = UNDECIDED
            hidden.numbers[list(shown)] = [number or 0 for number in shown.values()]
        else:
            lay_mines(self.visible, hidden, self._indices(board.mines))
        if board.start is not None:
            hidden.facts["classic"] = True
            hidden.roles[[self.index(board.start), -1]] = SHOWN
        hidden.roles[list(shown)] = [BLANK if n is None else SHOWN for n in shown.values()]
        for flag in board.flags if trust_flags else ():
            if hidden.layout[self.index(flag)] == SAFE:
                raise InputError(f"the trusted flag {flag} is on a safe cell")
            hidden.roles[self.index(flag)] = FLAGGED

    def index(self, cell: Cell) -> int:
        return cell[0] * self.width + cell[1]

    def _indices(self, cells: Iterable[Cell]) -> np.ndarray:
        return np.array([row * self.width + col for row, col in cells], np.int64)

    def cells_at(self, indices: Iterable[int]) -> tuple[Cell, ...]:
        return tuple(divmod(index, self.width) for index in sorted(indices))

    def split(self, literals: Iterable[Literal]) -> tuple[tuple[Cell, ...], tuple[Cell, ...]]:
        """The safe cells and the mines, each in row-major order."""
        by_value: tuple[list[int], list[int]] = [], []
        for cell, value in literals:
            by_value[value].append(cell)
        return self.cells_at(by_value[SAFE]), self.cells_at(by_value[MINE])

    def bbbv(self) -> int:
        frontier = self.table.frontier  # Between rounds its arrays are free to use as scratch.
        return count_bbbv(self.visible, self.hidden, frontier.suspects, frontier.order)

    # The position

    @property
    def is_classic(self) -> bool:
        return bool(self.hidden.facts["classic"])

    @property
    def decided(self) -> int:
        """How many cells are decided. It is also a mark for `since` and `rewind`."""
        return int(self.visible.tally["decided"])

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

    @property
    def total_clue(self) -> int:
        return len(self.visible.clues) - 1

    def is_decided(self, cell: int) -> bool:
        return bool(self.visible.cells[cell]["state"] != UNDECIDED)

    def is_shown(self, clue: int) -> bool:
        return bool(self.visible.clues[clue]["shown"])

    def is_far(self, cell: int) -> bool:
        """Whether no shown clue but the total holds a cell."""
        first, last, *_ = self.visible.cells[cell].item()
        return not self.visible.clues["shown"][self.visible.links[first:last]].any()

    def cells_of(self, clue: int) -> list[int]:
        first, last, *_ = self.visible.clues[clue].item()
        return list(self.visible.links[first:last].tolist())

    def number_of(self, shown_clue: int) -> int:
        assert self.is_shown(shown_clue)
        return int(self.hidden.numbers[shown_clue])

    def clue(self, shown_clue: int) -> Clue:
        """A clue, reduced by the decided cells."""
        cells = np.array(self.cells_of(shown_clue), np.int64)
        left = cells[self.visible.cells["state"][cells] == UNDECIDED]
        return Clue(shown_clue, tuple(left.tolist()), int(self.visible.clues[shown_clue]["need"]))

    def position(self) -> Position:
        return position_of(self.visible)

    def since(self, mark: int) -> list[Literal]:
        """The cells proved since `mark`, with their values, in order."""
        cells = self.visible.trail[mark : self.visible.tally["proved"]]
        return list(zip(cells.tolist(), self.visible.cells["proved"][cells].tolist(), strict=True))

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

    # Play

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


def starting(no_total: bool) -> int:
    return WITHOUT_TOTAL if no_total else WITH_TOTAL
