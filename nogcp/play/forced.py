"""All that a line proves in one position, with nothing opened."""

from dataclasses import dataclass

from nogcp.model.board import Board
from nogcp.model.grid import Cell
from nogcp.model.limits import DEFAULT_BUDGET, Budget
from nogcp.model.line import EXACT, UNKNOWN, Line, parse_line
from nogcp.oracle.backend import Solver
from nogcp.play.game import Game, quickest
from nogcp.play.rounds import SPENT
from nogcp.play.setup import set_up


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
) -> Forced:
    """Repeat a line's rules until nothing changes. A classic board stands for its position after
    the first click.

    With `shortcuts=False` the rules and the oracle give each other no help: `exact` is the back
    end alone, and any other line is the hand-written rules alone.
    """
    chosen, solver = parse_line(line), Solver(backend, encoding)
    game, solvable = set_up(
        board,
        no_total=no_total,
        trust_flags=trust_flags,
        budget=budget,
        shortcuts=shortcuts,
        solver=solver,
    )
    given = game.decided
    game.set_opening(False)
    complete = solvable and close(game, chosen)
    safe, mines = game.split(game.since(given))
    if safe:
        verdict = "safe_move"
    elif not complete:
        verdict = UNKNOWN
    elif game.decided == board.width * board.height:
        verdict = "done"
    else:
        verdict = "must_guess" if chosen == EXACT else "stalled"
    return Forced(
        id=board.id,
        safe=safe,
        mines=mines,
        complete=complete,
        verdict=verdict,
        solver_calls=game.solver_calls,
        conflicts=game.conflicts,
    )


def close(game: Game, line: Line) -> bool:
    """Decide all that `line` proves, in a game that opens nothing. False if a budget ran out."""
    if line != EXACT or game.shortcuts:
        return game.play(quickest(line.ladder)) != SPENT
    answer = game.ask_oracle()
    game.prove([(cell, 1 - value) for cell, value in answer.impossible])
    game.play(())
    return not answer.unknown
