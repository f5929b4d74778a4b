"""All that a line proves in one position, with nothing opened."""

from dataclasses import dataclass

from nogcp.analysis.after import After, after_moves
from nogcp.analysis.narration import split
from nogcp.model.board import Board, hiding_total
from nogcp.model.cells import Cell
from nogcp.model.limits import DEFAULT_BUDGET, Budget
from nogcp.oracle.solver import Solver
from nogcp.play.loading import borrowed, decide_forced, restart_if_solvable
from nogcp.play.session import Session
from nogcp.rules.lines import UNKNOWN, Line, has_oracle, is_trusted, parse_line


@dataclass(frozen=True, kw_only=True)
class Forced:
    """The proved cells, in row-major order, without open cells or trusted flags."""

    id: str
    safe: tuple[Cell, ...]
    mines: tuple[Cell, ...]
    #: False if a budget ran out, so that more may be provable.
    complete: bool
    #: `safe_move`, `done`, `must_guess`, `stalled` or `unknown`.
    verdict: str
    #: The SAT or CP-SAT solver's effort.
    solver_calls: int
    conflicts: int


def forced(
    board: Board,
    line: str = "exact",
    *,
    no_total: bool = False,
    trust_flags: bool = False,
    backend: str = "sat",
    encoding: str = "auto",
    budget: Budget = DEFAULT_BUDGET,
    shortcuts: bool = True,
    after: After = None,
) -> Forced:
    """Repeat a line's rules until nothing changes. A classic board stands for its position after
    the first click, and `after` says how many of its moves to make, or `last`.

    With `shortcuts=False` the rules and the oracle give each other no help: `exact` is the back
    end alone, and any other line is the hand-written rules alone.
    """
    chosen, solver = parse_line(line), Solver(backend, encoding)
    board, trust_flags = after_moves(hiding_total(board, no_total), after, trust_flags, budget)
    with borrowed(board, trust_flags, budget, shortcuts, solver) as session:
        return _forced_in(session, board, chosen, trust_flags)


def _forced_in(session: Session, board: Board, chosen: Line, trust_flags: bool) -> Forced:
    session.restart()
    given = session.decided
    if has_oracle(chosen) and is_trusted(chosen):
        complete = decide_forced(session, board, trust_flags)
    else:
        complete = restart_if_solvable(session, board, trust_flags) and session.exhaust(chosen)
    safe, mines = split(session.shape.cells, session.since(given))
    if safe:
        verdict = "safe_move"
    elif not complete:
        verdict = UNKNOWN
    elif session.decided == session.shape.size:
        verdict = "done"
    elif mines and session.shape.has_mine_numbers:
        verdict = "stalled"  # One of those mines may show a number, so a guess may not be needed.
    else:
        verdict = "must_guess" if has_oracle(chosen) else "stalled"
    return Forced(
        id=board.id,
        safe=safe,
        mines=mines,
        complete=complete,
        verdict=verdict,
        solver_calls=session.solver_calls,
        conflicts=session.conflicts,
    )
