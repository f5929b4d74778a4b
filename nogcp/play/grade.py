"""A board's grade: the first line on the ladder that finishes it."""

from collections.abc import Sequence

from nogcp.model.board import Board, hiding_total
from nogcp.model.cells import SAFE
from nogcp.model.limits import DEFAULT_BUDGET, Budget, check_budget
from nogcp.model.shape import rectangle
from nogcp.oracle.solver import Solver
from nogcp.play.bits.path import dealt, grading
from nogcp.play.loading import set_up
from nogcp.play.outcome import Grade, Outcome, grade_of
from nogcp.play.rounds import RESTART, WITHOUT_TOTAL
from nogcp.play.session import Session
from nogcp.rules.lines import (
    GUESS,
    QUICK_ORACLE,
    UNKNOWN,
    Line,
    has_oracle,
    parse_line,
    quickest,
)
from nogcp.rules.status import AMBIGUOUS, FINISHED, SPENT, STALLED, STUCK, require_sound


def grade_board(
    board: Board,
    line: str = "exact",
    *,
    no_total: bool = False,
    trust_flags: bool = False,
    budget: Budget = DEFAULT_BUDGET,
    shortcuts: bool = True,
    backend: str = "sat",
    encoding: str = "auto",
) -> Grade:
    """Grade one board. `shortcuts=False` gives the same result by the plain, slower path."""
    chosen, solver = parse_line(line), Solver(backend, encoding)
    board = hiding_total(board, no_total)
    (quick,) = grades_on_bits(
        [board], chosen, check_budget(budget), shortcuts and solver.is_default
    )
    if quick is not None:
        return quick
    session, solvable = set_up(
        board, trust_flags=trust_flags, budget=budget, shortcuts=shortcuts, solver=solver
    )
    given = session.decided
    if not solvable:
        return Grade(grade=UNKNOWN, decided=session.shape.share_decided(given), mines=board.total)
    result = grade_session(session, chosen)
    if board.mines is None:
        result.mines = result.mines if result.finished else board.total
    if result.grade == GUESS and not session.is_classic:
        if not has_oracle(chosen):  # Or it has already had its last word.
            session.play(QUICK_ORACLE)
        result.safe_move = any(value == SAFE for _, value in session.since(given))
    return result


def grades_on_bits(
    boards: Sequence[Board], line: Line, budget: Budget, shortcuts: bool
) -> list[Grade | None]:
    """None for each board that the bit path leaves to the general engine."""
    grades: list[Grade | None] = [None] * len(boards)
    for setting, places, deals in dealt(boards, line, budget, shortcuts):
        shape = rectangle(setting.width, setting.height)
        for place, outcome in zip(places, grading(setting, line)(deals).each(), strict=True):
            if outcome.status != SPENT:
                grades[place] = grade_of(outcome, line, shape, setting.is_classic)
    return grades


def grade_session(session: Session, line: Line) -> Grade:
    return grade_of(outcome_of(session, line), line, session.shape, session.is_classic)


def outcome_of(session: Session, line: Line) -> Outcome:
    """Play the board that a session holds, from its first round."""
    status = require_sound(session.play(line, start=RESTART, give_up=True))
    bbbv = session.bbbv() if session.is_classic else 0
    if status == FINISHED:
        return _finished(session, line, bbbv)
    if status == AMBIGUOUS:  # The grade is settled, but not yet how far the line gets.
        session.exhaust(line)
    decided, mines = session.decided, session.number_of(session.shape.total_clue)
    return Outcome(_whose_fault(session, status), decided, mines, bbbv)


def _finished(session: Session, line: Line, bbbv: int) -> Outcome:
    total = session.shape.total_clue
    mines = session.number_of(total) if session.is_classic else session.mines_decided
    outcome = Outcome(FINISHED, session.shape.size, mines, bbbv)
    if session.deepest_rung is None:
        return outcome
    outcome = outcome._replace(rung=session.deepest_rung)
    if session.rounds_are_exact:
        outcome = outcome._replace(difficulty=session.difficulty, rounds=session.rounds())
    if session.is_shown(total):
        status = session.play(quickest(line), start=WITHOUT_TOTAL, give_up=True)
        outcome = outcome._replace(without_total=require_sound(status))
    return outcome


def _whose_fault(session: Session, status: int) -> int:
    """Let the oracle play on from where the line stopped."""
    if status in (STUCK, AMBIGUOUS):
        return STUCK
    by_oracle = require_sound(session.play(QUICK_ORACLE, give_up=True))
    if by_oracle in (STUCK, AMBIGUOUS):
        return STUCK
    return SPENT if SPENT in (status, by_oracle) else STALLED
