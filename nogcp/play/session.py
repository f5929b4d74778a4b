"""One board in play. It holds the layout, and the rules get only its `Reasoner`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, TypeVar

import numpy as np

from nogcp.kernels.compiled import INTERPRETED, Array, direct, record
from nogcp.kernels.diagrams import IMPOSSIBLE, PLAIN, diagrams_of, law_codes
from nogcp.kernels.frontier import survey
from nogcp.kernels.view import View
from nogcp.kernels.visible import Visible, rewind
from nogcp.model.board import Board
from nogcp.model.cells import MINE, SAFE, UNDECIDED, Cell, Literal, Number, OpenCell
from nogcp.model.limits import DEFAULT_BUDGET, Budget, check_budget
from nogcp.model.shape import Shape
from nogcp.model.snapshots import snapshot
from nogcp.model.trace import Deduction
from nogcp.oracle.solver import DEFAULT_SOLVER, Solver
from nogcp.play.hidden import (
    BARE,
    BLANK,
    CLOSED,
    FLAGGED,
    HOLE,
    SHOWN,
    TOO_HIGH,
    count_bbbv,
    decide_each,
    empty,
    lay_mines,
    new_hidden,
    open_from_the_start,
    reveal_each,
    show_mine_numbers,
)
from nogcp.play.rounds import RESUME, SCORE, Engine, advance, note_round, restart
from nogcp.rules.applying import code_of, finish_round
from nogcp.rules.lines import ONE_WHATIF, QUICK_ORACLE, Line, grows, is_trusted, quickest
from nogcp.rules.reasoner import Reasoner, flat, opposites
from nogcp.rules.rule import Rule
from nogcp.rules.status import CONFLICT, FINISHED, PAUSED, SPENT, STALLED, STUCK, require_sound

Result = TypeVar("Result")

_advance, _decide_each, _reveal_each = direct(advance), direct(decide_each), direct(reveal_each)
_note_round, _restart = direct(note_round), direct(restart)
#: By role.
_BEGINS_CLOSED = np.isin(np.arange(2 * BLANK) & ~BLANK, (CLOSED, FLAGGED))
_VALUE_THEN_CELL = itemgetter(1, 0)


class Session(View):
    """Cells are indices here. Each method does work in proportion to what it changes, apart from
    those that restart, and the rules that search."""

    def __init__(
        self,
        shape: Shape,
        line_counts: bool,
        budget: Budget = DEFAULT_BUDGET,
        *,
        shortcuts: bool = True,
        solver: Solver = DEFAULT_SOLVER,
    ) -> None:
        self.budget, self.shortcuts, self.solver = check_budget(budget), shortcuts, solver
        self._reasoner = Reasoner(shape, line_counts, budget, shortcuts, solver)
        work = self._reasoner.work
        super().__init__(shape, work.visible)
        self._hidden = new_hidden(shape)
        #: The numbers that a board states though no layout could show them.
        self._impossible: dict[int, Number] = {}
        self._number_rows = _rows_of(self._hidden.numbers, shape)
        self._role_rows = _rows_of(self._hidden.roles, shape)
        self._set_holes()
        self._engine = Engine(work, self._hidden, _weights(()).copy(), _weights(()), record(SCORE))
        self._in_use: tuple[Line, bool, bool] = (), False, False
        self._may_seek_witnesses = shortcuts and solver.is_default
        self.seek_witnesses(True)
        #: Whether a cheaper rule ran out of budget before the last round that Python played.
        self.doubtful = False

    # Setting a board out. These take effect at the next restart.

    def forget_board(self) -> None:
        """Be as a session that has held none."""
        empty(self._hidden, self.shape)
        self._impossible.clear()
        self._set_holes()
        self._reasoner.solver_calls = self._reasoner.conflicts = 0

    def _set_holes(self) -> None:
        if self.shape.holes:
            self.set_role([*map(self.shape.index, self.shape.holes)], HOLE)

    def set_variant(
        self, marked: Iterable[int], too_high: Iterable[int], numbered_mines: Iterable[int]
    ) -> None:
        """The cells with marks, with the higher of two numbers, and with a number on a mine. Call
        this first."""
        hidden, shape, marked = self._hidden, self.shape, list(marked)
        hidden.roots[marked] = diagrams_of(shape).marked_roots[marked]
        hidden.too_high[list(too_high)] = True
        self.set_role([shape.mine_clues[mine] for mine in numbered_mines], FLAGGED)

    def set_layout(self, mines: Sequence[int], classic: bool) -> None:
        """Put the mines into arrays that have held none."""
        lay_mines(self._visible, self._hidden, np.array(mines, np.int64))
        self._hidden.facts["classic"] = classic

    def set_no_layout(self) -> None:
        self._hidden.layout[:] = UNDECIDED

    def set_clues(self, cells: Iterable[OpenCell], counts: Mapping[int, int]) -> None:
        """The cells that begin open, and by clue the other counts that are shown."""
        numbers, roles = memoryview(self._hidden.numbers), memoryview(self._hidden.roles)
        number_rows, role_rows = self._number_rows, self._role_rows
        for row, col, number in cells:
            if number is None:
                role_rows[row][col] = BARE
            else:
                number_rows[row][col] = number
                role_rows[row][col] = SHOWN
        for clue, count in counts.items():
            numbers[clue], roles[clue] = count, SHOWN

    def set_patterned_clues(self, stated: Mapping[int, Number | None]) -> None:
        """The same for clues of any kind. None is an open cell that shows no number."""
        hidden, code_of_number = self._hidden, diagrams_of(self.shape).code_of
        numbers, roles = memoryview(hidden.numbers), memoryview(hidden.roles)
        roots = hidden.roots.tolist()
        for clue, number in stated.items():
            roles[clue] = BARE if number is None else SHOWN
            if number is not None and roots[clue] == PLAIN:
                numbers[clue] = number
            elif number is not None:
                numbers[clue] = code_of_number(roots[clue], number)
                if numbers[clue] == IMPOSSIBLE:
                    self._impossible[clue] = number

    def set_laws(self, total: int | None) -> None:
        """Show every piece of the laws."""
        pieces = slice(self.shape.law_clues.start, self.shape.law_clues.stop)
        self._hidden.roles[pieces], self._hidden.numbers[pieces] = (
            SHOWN,
            law_codes(self.shape, total),
        )

    def set_flags(self, cells: Iterable[Cell]) -> None:
        """The cells that begin as decided mines."""
        role_rows = self._role_rows
        for row, col in cells:
            role_rows[row][col] = FLAGGED

    def set_name(self, name: str) -> None:
        """How a message about a user's rule names the board."""
        self._reasoner.board_name = name

    def keep_from_flooding(self) -> None:
        """Say that the cells which begin open are all that do, though some may be zeros."""
        self._hidden.facts["floods_first"] = False

    def set_role(self, clues: int | list[int], role: int) -> None:
        """Say how clues begin, with one of the roles in `hidden`."""
        self._hidden.roles[clues] = role

    @property
    def visible(self) -> Visible:
        """What the player sees, and all that a policy may be given."""
        return self._visible

    # What only the layout tells. No rule is given these.

    @property
    def is_classic(self) -> bool:
        return bool(self._hidden.facts["classic"])

    def number_of(self, clue: int) -> Number:
        if clue in self._impossible:
            return self._impossible[clue]
        root, code = int(self._hidden.roots[clue]), int(self._hidden.numbers[clue])
        return code if root == PLAIN else diagrams_of(self.shape).number_of(root, code)

    def position(self) -> Board:
        """What the player sees, as a static board whose flags are the decided mines."""
        return snapshot(self.shape, self.since(0), self.shown_numbers())

    def begins_closed(self) -> Array:
        """By cell: whether it is closed before the first flood, and is no hole."""
        return _BEGINS_CLOSED.take(self._hidden.roles[: self.shape.size])

    def frontier_size(self) -> int:
        frontier = self._engine.work.frontier
        survey(self._visible, frontier)
        return int(frontier.sizes["near"])

    def layout_and_roles(self) -> tuple[Array, Array]:
        """As `copy_board` saves them."""
        hidden, cells = self._hidden, slice(self.shape.size)
        return hidden.layout.copy(), hidden.roles[cells] + TOO_HIGH * hidden.too_high[cells]

    def bbbv(self) -> int:
        scratch = self._engine.work.frontier  # It is surveyed again before a rule reads it.
        return count_bbbv(self._visible, self._hidden, scratch.suspects, scratch.order)

    # Single moves.

    def restart(self) -> None:
        """Go to the position before the first round."""
        _restart(self._engine)
        self.doubtful = False

    def forget_spent_budgets(self) -> None:
        """So that `rounds_are_exact` speaks only of the rounds from now on."""
        self._engine.score["cut_short"] = False

    def reveal(self, cells: Sequence[int]) -> None:
        """Take in safe cells that a player has opened, those of a flood among them."""
        places = np.array(cells, np.int64)
        if np.any(self._hidden.layout[places] == MINE):
            raise ValueError("a mine has no number to show")
        _reveal_each(self._visible, self._hidden, places)

    def guess(self, cell: int) -> bool:
        """Open a cell that need not be proved, and return whether it was safe."""
        if self._hidden.layout[cell] == MINE:
            return False
        self.prove([(cell, SAFE)])
        return True

    def prove(self, literals: Iterable[Literal], *, opens: bool = True) -> tuple[int, bool]:
        """Decide cells as a round would. Return the new `decided`, and whether the board is
        finished."""
        return _decide_each(self._visible, self._hidden, flat(literals), opens)

    def give(self, cell: int) -> None:
        """Change the board so that a safe cell begins open, and show it in the position in hand."""
        open_from_the_start(self._visible, self._hidden, cell)
        self.prove([])

    def catch(self, mines: Iterable[int]) -> None:
        """Take in mines that the board has confirmed to a player."""
        caught = np.fromiter(mines, np.int64)
        self.prove([(cell, MINE) for cell in caught], opens=False)
        show_mine_numbers(self._visible, self._hidden, caught)

    def rewind(self, mark: int) -> None:
        """Forget the cells proved since `decided` was `mark`. None may have been opened since."""
        rewind(self._visible, mark)
        self._hidden.facts["seen"] = mark

    # Playing a line.

    def play(
        self,
        line: Line,
        *,
        start: int = RESUME,
        opens: bool = True,
        pause: bool = False,
        give_up: bool = False,
        records: bool = False,
    ) -> int:
        """Play rounds, and return one of the reasons in `rules.status` for stopping.

        Without `opens`, a classic board stands for its present position, and proved cells stay
        closed. `pause` stops in each round, with its cells proved and not yet decided. `give_up`
        allows a stop as soon as a static board is known to have two solutions. `records` has the
        rules keep what `deductions` will need.
        """
        self.use(line, give_up=give_up, records=records)
        engine = self._engine
        while True:
            status, self.doubtful = _advance(engine, start, pause, opens), False
            if status not in (STALLED, SPENT, STUCK) or not self.needs_python:
                return status
            status, self.doubtful = finish_round(self._reasoner, status)
            if not self.has_proved or (status == SPENT and not grows(line)):
                return status
            _note_round(engine, self.doubtful, status == SPENT)
            if pause:
                return PAUSED
            start = RESUME

    def use(self, line: Line, *, give_up: bool = False, records: bool = False) -> None:
        """Choose the line that `play` and `run` apply."""
        give_up = give_up and not self.is_classic
        if (line, give_up, records) == self._in_use:
            return
        self._in_use = line, give_up, records
        self._reasoner.use(line, records)
        work = self._reasoner.work
        if work is not self._engine.work:
            rounds = np.zeros(len(line), np.int64)
            self._engine = Engine(work, self._hidden, rounds, _weights(line), self._engine.score)
        work.plan["gives_up"] = give_up and is_trusted(line)

    def seek_witnesses(self, wanted: bool) -> None:
        """Turn that one shortcut off, where it costs more than it saves."""
        self._engine.work.plan["seeks_witnesses"] = wanted and self._may_seek_witnesses

    def run(self, loop: Callable[..., Result], *arguments: Any) -> Result:
        """Call a compiled loop over many boards, with the session's `Engine` as its first
        argument."""
        return loop(self._engine, *arguments)

    # Questions about the position as it stands. None of them opens a cell.

    def exhaust(self, line: Line) -> bool:
        """Decide all that a line proves. Return whether it kept to the budget."""
        if quickest(line) == QUICK_ORACLE:
            return require_sound(self.decide_forced()) != SPENT
        return self.play(quickest(line), opens=False) != SPENT

    def decide_forced(self, checks: bool = False) -> int:
        """Decide every forced cell. The oracle's one answer leaves nothing for another round.

        With `checks`, the clues may have no solution. The result is then CONFLICT, or it is
        `BudgetSpentError` if that could not be settled.
        """
        is_quick = self.shortcuts and not INTERPRETED
        status = self._play_unwitnessed(ONE_WHATIF if is_quick else ())
        if status == CONFLICT or (checks and self.unmeetable_clues()):
            return CONFLICT
        if status == FINISHED:
            return status
        answer = self._reasoner.judge_all(is_quick and self._may_seek_witnesses, checks)
        if answer is None:
            return CONFLICT
        _, is_finished = self.prove(opposites(answer.impossible), opens=False)
        if self._visible.tally["conflict"]:
            return CONFLICT
        if answer.unknown:
            return SPENT
        return FINISHED if is_finished else STUCK

    def _play_unwitnessed(self, line: Line) -> int:
        """Witnesses would be sought again in every round, and for values that are about to fall."""
        self.seek_witnesses(False)
        try:
            return self.play(line, opens=False)
        finally:
            self.seek_witnesses(True)

    def try_line(self, line: Line) -> tuple[list[Literal], bool]:
        """All that one use of any of a line's rules proves here, and whether they kept to the
        budget. The position stays as it is."""
        included = {lower for rule in line if rule.family.nests for lower in rule.ladder[:-1]}
        tried = [self._try_rule(rule) for rule in line if rule not in included]
        return [each for literals, _ in tried for each in literals], all(ok for _, ok in tried)

    def _try_rule(self, rule: Rule) -> tuple[list[Literal], bool]:
        """The same for one rule."""
        mark = self.decided
        self._reasoner.start_afresh(mark)
        within_budget = self._use_with_ladder(rule) if rule.family.nests else self._use_alone(rule)
        literals = self.since(mark)
        self.rewind(mark)
        self._reasoner.start_afresh(mark)
        return literals, within_budget

    def _use_alone(self, rule: Rule) -> bool:
        self.use(rule.ladder)
        self._reasoner.allow(self.budget.assumptions)
        return code_of(rule).apply(self._reasoner, rule)

    def _use_with_ladder(self, rule: Rule) -> bool:
        """One use of a rule that nests begins by repeating the line below it."""
        line = quickest(rule.ladder)
        self.exhaust(line[:-1])
        self.forget_spent_budgets()  # The rule itself proves whatever those had no budget for.
        return self.play(line, opens=False, pause=True) != SPENT and self.rounds_are_exact

    def first_to_prove(self, line: Line) -> int | None:
        """The rung of the first rule that proves anything here. None if none does, or if a cheaper
        one ran out of budget. The position stays as it is."""
        mark = self.decided
        self.play(line, opens=False, pause=True)
        rung = self.rung if self.has_proved and not self.doubtful else None
        self.rewind(mark)
        return rung

    def needs_total(self, rule: Rule) -> bool | None:
        """Whether a rule proves nothing here once the total is hidden. None if a budget ran out."""
        total = self._visible.clues[self.shape.total_clue]
        if not total["shown"]:
            return False
        total["shown"] = 0
        try:
            literals, complete = self._try_rule(rule)
        finally:
            total["shown"] = 1
        return not literals if literals or complete else None

    def deductions(self, rule: Rule) -> Iterator[Deduction]:
        """Take back a round that paused on this rule, and yield its deductions, those of safe cells
        first. The caller proves each before it asks for the next."""
        reasoner, mark = self._reasoner, self.decided
        proved = sorted(self.since(mark), key=_VALUE_THEN_CELL)
        reasoner.start_afresh(mark)
        return code_of(rule).deductions(reasoner, rule, proved)

    # How the play went.

    @property
    def needs_python(self) -> bool:
        """Whether the line has rules that the compiled loop cannot apply."""
        return self._reasoner.needs_python

    @property
    def rung(self) -> int:
        """The place on the line of the rule that the last round used."""
        return int(self._engine.work.plan["rung"])

    def rounds(self) -> list[int]:
        """The rounds played with each rule of the line."""
        return list(self._engine.rounds.tolist())

    @property
    def rounds_are_exact(self) -> bool:
        """Whether every round since the restart was played in full, within its budget."""
        return not self._engine.score["cut_short"]

    @property
    def deepest_rung(self) -> int | None:
        """The last rung that any round used. None if only a spent budget may have led to its
        use."""
        deepest, needed, *_ = self._engine.score.item()
        return int(deepest) if deepest == needed else None

    @property
    def difficulty(self) -> int:
        """That of the rounds since the restart, in `DIFFICULTY_PARTS`."""
        return int(self._engine.score["difficulty"])

    @property
    def search_steps(self) -> int:
        return int(self._engine.work.search.tally["steps"])

    @property
    def states_walked(self) -> int:
        return int(self._visible.tally["walked"])

    @property
    def solver_calls(self) -> int:
        return self._reasoner.solver_calls

    @property
    def conflicts(self) -> int:
        return self._reasoner.conflicts


def _rows_of(by_clue: Array, shape: Shape) -> list[memoryview]:
    """The cells' part of an array, in the form to which Python writes fastest."""
    view, width = memoryview(by_clue), shape.width
    return [view[first : first + width] for first in range(0, shape.size, width)]


@lru_cache(maxsize=64)
def _weights(line: Line) -> Array:
    return np.array([rule.weight for rule in line], np.int64)
