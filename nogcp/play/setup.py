"""From a user's board to a game whose clues are known to have a solution."""

import numpy as np

from nogcp.model.board import BARE_LAYOUT, Board, check_board
from nogcp.model.errors import InputError
from nogcp.model.limits import DEFAULT_BUDGET, Budget
from nogcp.model.line import ONE_WHATIF
from nogcp.model.position import clue_name
from nogcp.model.visible import NONE, SAFE, UNDECIDED
from nogcp.oracle.backend import DEFAULT_SOLVER, BudgetSpentError, Solver
from nogcp.oracle.forced import Oracle
from nogcp.play.game import Game, starting
from nogcp.play.hidden import BLANK, FLAGGED, SHOWN, lay_mines
from nogcp.play.rounds import CONFLICT, FINISHED, STUCK


def set_up(
    board: Board,
    *,
    no_total: bool = False,
    trust_flags: bool = False,
    budget: Budget = DEFAULT_BUDGET,
    shortcuts: bool = True,
    solver: Solver = DEFAULT_SOLVER,
) -> tuple[Game, bool]:
    """The game before its first round, and whether its clues are known to have a solution.

    Clues that have none are an `InputError`. False means that the budget ran out: every deduction
    assumes a solution, so the caller must then answer `unknown`.
    """
    check_board(board)
    size = board.width, board.height
    game = Game(*size, board.has_line_counts, budget, shortcuts=shortcuts, solver=solver)
    try:
        _load(game, board, trust_flags)
        solvable = board.mines is not None or _has_solution(game, no_total)
    except InputError as error:
        raise error.at(board.place) from None
    game.begin(no_total)
    return game, solvable


def checked(board: Board, *, no_total: bool, trust_flags: bool, budget: Budget) -> Board:
    """The board itself, if `set_up` accepts it."""
    set_up(board, no_total=no_total, trust_flags=trust_flags, budget=budget)
    return board


def _load(game: Game, board: Board, trust_flags: bool) -> None:
    """Put a board into arrays that have held none."""
    hidden, cells = game.hidden, game.width * game.height
    if board.is_bare:
        raise InputError(BARE_LAYOUT)
    shown = {game.index(clue[:2]): clue[2] for clue in board.clues}
    for first, counts in (cells, board.row_counts), (cells + game.height, board.col_counts):
        shown.update((i, n) for i, n in enumerate(counts or (), first) if n is not None)
    if board.total is not None:
        shown[game.total_clue] = board.total
    if board.mines is None:
        hidden.layout[:] = UNDECIDED
        hidden.numbers[list(shown)] = [number or 0 for number in shown.values()]
    else:
        lay_mines(game.visible, hidden, np.array([*map(game.index, board.mines)], np.int64))
    if board.start is not None:
        hidden.facts["classic"] = True
        hidden.roles[[game.index(board.start), -1]] = SHOWN
    hidden.roles[list(shown)] = [BLANK if n is None else SHOWN for n in shown.values()]
    for flag in board.flags if trust_flags else ():
        if hidden.layout[game.index(flag)] == SAFE:
            raise InputError(f"the trusted flag {flag} is on a safe cell")
        hidden.roles[game.index(flag)] = FLAGGED


def _has_solution(game: Game, no_total: bool) -> bool:
    ladder = ONE_WHATIF.ladder if game.shortcuts else ()
    status = game.play(ladder, start=starting(no_total))
    if status == CONFLICT:
        clues = (int(game.visible.tally[f"conflict_{side}"]) for side in ("heavy", "light"))
        names = [clue_name(clue, game.width, game.height) for clue in clues if clue != NONE]
        raise _contradiction(game, f" (at {' and '.join(names)})")
    if ladder and status in (FINISHED, STUCK) and _clues_are_met(game):
        return True
    try:
        layout = Oracle(game.position(), game.budget.conflicts, game.solver).layout()
    except BudgetSpentError:
        return False
    if layout is None or not _clues_are_met(game):
        raise _contradiction(game, "")
    return True


def _clues_are_met(game: Game) -> bool:
    """Whether the clues with no undecided cell left, which the oracle never sees, are right."""
    clues = game.visible.clues
    return not clues["need"][(clues["shown"] == 1) & (clues["free"] == 0)].any()


def _contradiction(game: Game, where: str) -> InputError:
    what = "the clues and trusted flags" if (game.hidden.roles == FLAGGED).any() else "the clues"
    return InputError(f"{what} contradict each other{where}, so no layout fits")
