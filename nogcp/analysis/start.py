"""Giving a bare layout its first click."""

from dataclasses import replace

from nogcp.model.board import Board, hiding_total, shape_of
from nogcp.model.cells import SAFE, Cell
from nogcp.model.errors import InputError, found_in, quote
from nogcp.model.limits import DEFAULT_BUDGET, Budget
from nogcp.play.grade import grade_session
from nogcp.play.hidden import BLANK, CLOSED, opened_role
from nogcp.play.loading import set_up
from nogcp.play.rounds import RESTART
from nogcp.play.session import Session
from nogcp.rules.lines import BEYOND, GUESS, UNKNOWN, Line, grows, parse_line


def with_start(
    board: Board,
    start: Cell | str,
    line: str = "exact",
    *,
    no_total: bool = False,
    budget: Budget = DEFAULT_BUDGET,
) -> Board:
    """A bare layout as a classic board. Any other board keeps its own start.

    `start` is a cell, or `best`: the safe cell with the easiest grade on `line`, `guess` last,
    ties in row-major order.
    """
    if isinstance(start, str) and start != "best":
        raise InputError(f"a start is a cell or 'best', not {quote(start)}")
    board = hiding_total(board, no_total)
    if not board.is_bare:
        return board
    with found_in(board.place):
        cell = _best(board, parse_line(line), budget) if isinstance(start, str) else start
        return replace(board, start=cell)


def _best(board: Board, line: Line, budget: Budget) -> Cell:
    mines = set(board.mines or ())
    safe = [cell for cell in shape_of(board).present if cell not in mines]
    if not safe:
        raise InputError("every cell is a mine, so there is nowhere to start")
    session, _ = set_up(replace(board, start=safe[0], flags=()), budget=budget)
    closed_role = dict.fromkeys(safe, CLOSED) | dict.fromkeys(board.blanks, BLANK)
    session.set_role(session.shape.index(safe[0]), closed_role[safe[0]])
    order = [*(rule.name for rule in line), BEYOND, UNKNOWN, GUESS]
    best, best_rank = safe[0], len(order)
    no_better: set[int] = set()
    for cell in safe:
        if (index := session.shape.index(cell)) not in no_better:
            session.set_role(index, opened_role(closed_role[cell]))
            rank = order.index(_grade_from_here(session, line, no_better))
            session.set_role(index, closed_role[cell])
            if rank < best_rank:
                best, best_rank = cell, rank
            if best_rank == 0:
                break
    return best


def _grade_from_here(session: Session, line: Line, no_better: set[int]) -> str:
    """The grade from one start. A cell that play from here opens shows no more than this start
    does, so starting there can be no easier than the rules that it took to get there."""
    grade = grade_session(session, line).grade
    if grade != GUESS:
        session.play(line[:1], start=RESTART)
    if grade == GUESS or grows(line):
        no_better.update(cell for cell, value in session.since(0) if value == SAFE)
    return grade
