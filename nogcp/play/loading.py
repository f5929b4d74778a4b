"""From a user's board to a session whose clues are known to have a solution."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from nogcp.game.moves import shown_clues
from nogcp.model.board import (
    Board,
    check_board,
    refuse_bare_layout,
    shape_of,
    stored_mines,
)
from nogcp.model.board_checks import CLASSIC
from nogcp.model.errors import InputError, found_in
from nogcp.model.limits import DEFAULT_BUDGET, Budget, check_budget
from nogcp.model.snapshots import listed_counts, listed_numbers
from nogcp.oracle.backend import BudgetSpentError
from nogcp.oracle.forced import Oracle
from nogcp.oracle.solver import DEFAULT_SOLVER, Solver
from nogcp.play.contradiction import contradiction
from nogcp.play.hidden import BARE, BLANK, CLOSED, SHOWN
from nogcp.play.rounds import RESTART
from nogcp.play.session import Session
from nogcp.rules.lines import ONE_WHATIF
from nogcp.rules.status import CONFLICT, FINISHED, SPENT, STUCK, require_sound

_MOST_CELLS_KEPT = 4096
#: The last session that was borrowed, by all that it was made with.
_SPARE: dict[Hashable, Session] = {}


def set_up(
    board: Board,
    *,
    trust_flags: bool = False,
    budget: Budget = DEFAULT_BUDGET,
    shortcuts: bool = True,
    solver: Solver = DEFAULT_SOLVER,
) -> tuple[Session, bool]:
    """The session before its first round, and whether its clues are known to have a solution.

    Clues that have none are an `InputError`. False means that the budget ran out: every deduction
    assumes a solution, so the caller must then answer `unknown`.
    """
    session = loaded(board, trust_flags, budget, shortcuts, solver)
    return session, restart_if_solvable(session, board, trust_flags)


def loaded(
    board: Board,
    trust_flags: bool,
    budget: Budget,
    shortcuts: bool = True,
    solver: Solver = DEFAULT_SOLVER,
) -> Session:
    """The first half of `set_up`. The clues may yet prove to have no solution."""
    shape = shape_of(check_board(board))
    session = Session(shape, board.has_line_counts, budget, shortcuts=shortcuts, solver=solver)
    with found_in(board.place):
        load(session, board, trust_flags)
    return session


@contextmanager
def borrowed(
    board: Board,
    trust_flags: bool,
    budget: Budget,
    shortcuts: bool = True,
    solver: Solver = DEFAULT_SOLVER,
) -> Iterator[Session]:
    """`loaded`, for a caller that keeps nothing of the session. Making one costs about as much as
    a small position does, so the last one is used again if it suits."""
    shape = shape_of(check_board(board))
    setting = shape, board.has_line_counts, check_budget(budget), shortcuts, solver
    session = _SPARE.pop(setting, None)  # No other thread can have it now.
    if session is None:
        session = loaded(board, trust_flags, budget, shortcuts, solver)
    else:
        session.forget_board()
        with found_in(board.place):
            load(session, board, trust_flags)
    yield session
    if shortcuts and shape.size <= _MOST_CELLS_KEPT:
        _SPARE.clear()
        _SPARE[setting] = session


def restart_if_solvable(session: Session, board: Board, trust_flags: bool) -> bool:
    """The second half."""
    with found_in(board.place):
        flagged = trust_flags and bool(board.flags)
        solvable = board.mines is not None or _has_solution(session, flagged)
    session.restart()
    return solvable


def decide_forced(session: Session, board: Board, trust_flags: bool) -> bool:
    """The second half and the oracle's answer in one, which share their work. Return whether that
    kept to the budget. If it is unknown whether any layout fits, nothing is decided."""
    try:
        status = session.decide_forced(checks=board.mines is None)
    except BudgetSpentError:
        session.restart()
        return False
    if status == CONFLICT and board.mines is None:
        raise contradiction(session, trust_flags and bool(board.flags)).at(board.place)
    return require_sound(status) != SPENT


def checked(board: Board, *, trust_flags: bool, budget: Budget) -> Board:
    """The board itself, if `set_up` accepts it."""
    if board.mines is None or board.flags or board.is_bare:  # Any other has passed its checks.
        set_up(board, trust_flags=trust_flags, budget=budget)
    return board


def load(session: Session, board: Board, trust_flags: bool) -> None:
    """Put a board into a session that has held none."""
    refuse_bare_layout(board)
    shape, classic = session.shape, board.kind == CLASSIC
    session.set_name(board.place or "a board")
    if board.marks or board.too_high or board.mine_numbers:
        cells = [mark[:2] for mark in board.marks], board.too_high, board.mine_numbers
        session.set_variant(*(map(shape.index, each) for each in cells))
    if board.mines is None:
        session.set_no_layout()
    else:
        session.set_layout([*map(shape.index, board.mines)], classic)
    first_click = [shape.index(board.start)] if board.start else []
    if classic:
        session.set_role([*first_click, shape.total_clue], SHOWN)
    if shape.is_patterned:
        session.set_patterned_clues(listed_numbers(board))
        session.set_laws(board.total if board.mines is None else len(board.mines))
    else:
        session.set_clues(board.clues, listed_counts(board))
    if board.no_total:
        session.set_role(shape.total_clue, CLOSED)
    if classic and board.blanks:
        blanks = set(map(shape.index, board.blanks))
        session.set_role([*blanks], BLANK)
        session.set_role(
            [*blanks.intersection([*listed_numbers(board), *first_click])], BARE | BLANK
        )
    if classic and not set(board.flags) <= set(stored_mines(board)):
        _open_as_the_game_does(session, board)
    if trust_flags:
        for flag in sorted(set(board.flags) - set(board.mines)) if board.mines is not None else ():
            raise InputError(f"the trusted flag {flag} is on a safe cell")
        session.set_flags(board.flags)


def _open_as_the_game_does(session: Session, board: Board) -> None:
    """A flag on a safe cell may stop the first flood, and the session knows nothing of flags."""
    session.keep_from_flooding()
    for row, col, number in shown_clues(board):
        session.set_role(session.shape.index((row, col)), BARE | BLANK if number is None else SHOWN)


def _has_solution(session: Session, flagged: bool) -> bool:
    line = ONE_WHATIF if session.shortcuts else ()
    status = session.play(line, start=RESTART)
    if status != CONFLICT and not session.unmeetable_clues():
        if line and status in (FINISHED, STUCK):
            return True
        try:
            oracle = Oracle(session.clue_system(), session.budget.conflicts, session.solver)
            if oracle.layout() is not None:
                return True
        except BudgetSpentError:
            return False
    raise contradiction(session, flagged)
