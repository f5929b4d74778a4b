"""`explain`: a board's proof, step by step, or the evidence that there is none."""

from collections import deque
from collections.abc import Collection
from dataclasses import replace

from nogcp.analysis.after import After, after_moves
from nogcp.analysis.explanation import SOLVED, Explanation, Layout, Step
from nogcp.analysis.narration import Narrator
from nogcp.analysis.witnesses import covering_layouts, disagreeing_layouts
from nogcp.model.board import (
    Board,
    check_board,
    hiding_total,
    numbering_of,
    relabelled,
    shape_of,
    stored_mines,
)
from nogcp.model.board_checks import STATIC
from nogcp.model.cells import SAFE, Cell, Literal, cell_name
from nogcp.model.checks import check_cell
from nogcp.model.errors import InputError, found_in
from nogcp.model.limits import DEFAULT_BUDGET, Budget
from nogcp.model.text import counted
from nogcp.oracle.backend import BudgetSpentError
from nogcp.play.loading import set_up
from nogcp.play.rounds import RESTART
from nogcp.play.session import Session
from nogcp.play.tracing import Recorder
from nogcp.rules.lines import UNKNOWN, Line, line_name, parse_line
from nogcp.rules.status import FINISHED, SPENT

OUT_OF_BUDGET = "A budget ran out, so it is unknown whether more can be proved."
_ALL_FLAGGED = "Nothing is left to do: every closed cell is a mine, and has its flag."
_KEPT_AS_GIVEN = ("id", "row_counts", "col_counts")
_OUTCOME_UNKNOWN = " A budget ran out later, so it is unknown whether the board can be solved."
_RULE_UNKNOWN = " A budget ran out, so the cheapest rule for some steps is unknown."


def explain(
    board: Board,
    line: str = "exact",
    *,
    hint: bool = False,
    cell: Cell | None = None,
    no_total: bool = False,
    trust_flags: bool = False,
    budget: Budget = DEFAULT_BUDGET,
    after: After = None,
) -> Explanation:
    """Every step of the line's play; with `cell`, those that it rests on. With `hint` they are
    those of one safe cell, or the first step of a puzzle that stores its answer.

    Where the oracle is stuck there are witnesses, which put a mine on every undecided cell. For a
    `cell` that is never forced they are two layouts that disagree on it. `after` says how many
    of the board's moves to make first, or `last`.
    """
    chosen, shape = parse_line(line), shape_of(check_board(board))
    if hint and cell is not None:
        raise InputError("ask for the next step or for one cell, not both")
    with found_in(board.place):
        cell = None if cell is None else check_cell(cell, "the cell", shape)
    board, trust_flags = after_moves(hiding_total(board, no_total), after, trust_flags, budget)
    session, solvable = set_up(board, trust_flags=trust_flags, budget=budget)
    result = Explanation(
        id=board.id,
        solved=False,
        complete=False,
        steps=(),
        witnesses=(),
        summary=OUT_OF_BUDGET,
        position=_position(board, session),
        cell=cell,
        hint=hint,
        trusted=board.flags if trust_flags else (),
    )
    if solvable:
        explainer = _Explainer(session, chosen, result)
        if cell is not None:
            result = explainer.one_cell(cell)
        elif not hint:
            result = explainer.whole()
        elif board.kind == STATIC and board.mines is not None:
            result = explainer.first_step()
        else:
            result = explainer.next_move(set(board.flags))
    if board.mine_numbers:
        result = replace(result, mine_numbers=_mine_numbers(board, result))
    if any(step.rule == UNKNOWN for step in result.steps):
        return replace(result, complete=False, summary=result.summary + _RULE_UNKNOWN)
    return result


def _mine_numbers(board: Board, result: Explanation) -> tuple[tuple[int, int, int], ...]:
    decided = {*result.position.flags, *(mine for step in result.steps for mine in step.mines)}
    numbering = numbering_of(board, stored_mines(board))
    return tuple((*cell, numbering.on_mine(cell)) for cell in board.mine_numbers if cell in decided)


def _position(board: Board, session: Session) -> Board:
    kept = {key: getattr(board, key) for key in _KEPT_AS_GIVEN if getattr(board, key) is not None}
    return relabelled(session.position(), **kept)


class _Explainer:
    def __init__(self, session: Session, line: Line, nothing: Explanation) -> None:
        """`nothing` is the explanation that claims nothing, to which each result adds."""
        self.session, self.line, self.nothing = session, line, nothing
        self.recorder = Recorder(session, line)

    def _steps(self) -> tuple[Step, ...]:
        return Narrator(self.session.shape, self.line, self.recorder.trace()).steps()

    def whole(self) -> Explanation:
        deque(self.recorder.play(), maxlen=0)
        steps = self._steps()
        if self.recorder.status != FINISHED:
            return self._at_a_stall(None, replace(self.nothing, steps=steps))
        summary = f"{SOLVED} in {counted(len(steps), 'step')}, with no guess."
        summary = summary if steps else f"{SOLVED} from the start."
        return replace(self.nothing, steps=steps, solved=True, complete=True, summary=summary)

    def first_step(self) -> Explanation:
        """The hint for a puzzle, in which a mine is as good a move as a safe cell."""
        if next(self.recorder.play(), None) is None:
            return self.whole()
        return self._with_outcome(self._steps(), "That is the next step.")

    def next_move(self, flags: Collection[Cell]) -> Explanation:
        """The hint for a game or a typed position: a safe cell. Where there is none, a typed
        position may still have a mine to flag."""
        session = self.session
        for entry in self.recorder.play():
            if safe := [cell for cell, value in entry.deduction.literals if value == SAFE]:
                return self._proof_of((min(safe), SAFE))
        proved = self.recorder.trace().decided_by
        if not proved:
            return self.whole()
        to_flag = [each for each in proved if session.shape.cell(each[0]) not in flags]
        if to_flag and not session.is_classic:
            return self._proof_of(to_flag[0])
        result = replace(self.nothing, position=_position(self.nothing.position, session))
        if self.recorder.status != FINISHED:
            return self._at_a_stall(None, result)
        return replace(result, solved=True, complete=True, summary=_ALL_FLAGGED)

    def one_cell(self, cell: Cell) -> Explanation:
        session, index, name = self.session, self.session.shape.index(cell), cell_name(cell)
        if session.is_decided(index):
            return self._with_outcome((), f"{name} is given from the start.")
        decided = any(session.is_decided(index) for _ in self.recorder.play())
        won = not decided and self.recorder.status == FINISHED
        if won:  # A classic game ends before its last mines are decided.
            decided = any(session.is_decided(index) for _ in self.recorder.play(opens=False))
        if not decided:
            stuck = _position(self.nothing.position, session)
            return self._at_a_stall(index, replace(self.nothing, solved=won, position=stuck))
        return self._proof_of((index, session.state(index)))

    def _proof_of(self, proved: Literal) -> Explanation:
        """Just the recorded steps that a cell rests on."""
        steps = _resting_on(self._steps(), self.recorder.trace().decided_by[proved])
        name, value = self.session.shape.clue_name(proved[0]), "a mine" if proved[1] else "safe"
        return self._with_outcome(steps, f"{name} is {value}, by {counted(len(steps), 'step')}.")

    def _with_outcome(self, steps: tuple[Step, ...], summary: str) -> Explanation:
        """Play without recording, to learn whether the board is solved."""
        status = self.session.play(self.line, start=RESTART, give_up=True)
        return replace(
            self.nothing,
            steps=steps,
            solved=status == FINISHED,
            complete=status != SPENT,
            summary=summary + (_OUTCOME_UNKNOWN if status == SPENT else ""),
        )

    def _at_a_stall(self, cell: int | None, result: Explanation) -> Explanation:
        session = self.session
        try:
            layouts = (
                covering_layouts(session) if cell is None else disagreeing_layouts(session, cell)
            )
        except BudgetSpentError:
            return result
        # Witnesses for every cell settle the matter, whatever the rules had left to try.
        if self.recorder.status == SPENT and not (layouts and cell is None):
            return result
        summary = self._stall_in_words(cell, layouts)
        return replace(result, complete=True, witnesses=tuple(layouts), summary=summary)

    def _stall_in_words(self, cell: int | None, layouts: list[Layout]) -> str:
        shape = self.session.shape
        if not layouts:
            return f"The rules up to {line_name(self.line)} prove no more, but deeper logic does."
        if cell is not None:
            name = cell_name(shape.cell(cell))
            return f"{name} is not forced: two layouts fit every visible clue and disagree on it."
        left = counted(shape.size - self.session.decided, "undecided cell")
        verdict = "It cannot be finished without a guess: nothing more is forced."
        if len(layouts) == 1:
            return f"{verdict} A layout with a mine on every undecided cell fits every clue."
        return (
            f"{verdict} Here are "
            f"{len(layouts)} examples of layouts that fit every visible clue. Between them, they "
            f"put a mine on each of the {left}."
        )


def _resting_on(steps: tuple[Step, ...], last: int) -> tuple[Step, ...]:
    needed = {last}
    for each in range(last, 0, -1):  # A step rests only on earlier ones.
        if each in needed:
            needed.update(steps[each].rests_on)
    kept = sorted(needed)
    place = {old: new for new, old in enumerate(kept)}
    return tuple(
        replace(steps[old], rests_on=tuple(place[x] for x in steps[old].rests_on)) for old in kept
    )


def most_clues(board: Board, line: Line, trust_flags: bool, budget: Budget) -> int | None:
    """The largest number of clues in any one step of a board's proof. None if a budget ran out."""
    session, _ = set_up(board, trust_flags=trust_flags, budget=budget)
    reasons = (entry.deduction.reason for entry in Recorder(session, line).play())
    most = max((len(reason.clues) for reason in reasons), default=0)
    return most if session.rounds_are_exact else None
