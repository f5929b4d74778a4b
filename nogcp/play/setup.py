"""From a user's board to a game whose clues are known to have a solution."""

from nogcp.model.board import Board, check_board
from nogcp.model.errors import InputError
from nogcp.model.limits import DEFAULT_BUDGET, Budget
from nogcp.model.line import ONE_WHATIF
from nogcp.model.position import clue_name
from nogcp.model.visible import NONE
from nogcp.oracle.backend import DEFAULT_SOLVER, BudgetSpentError, Solver
from nogcp.oracle.forced import Oracle
from nogcp.play.game import Game, starting
from nogcp.play.hidden import FLAGGED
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
        game.load(board, trust_flags)
        solvable = board.mines is not None or _has_solution(game, no_total)
    except InputError as error:
        raise error.at(board.place) from None
    game.begin(no_total)
    return game, solvable


def checked(board: Board, *, no_total: bool, trust_flags: bool, budget: Budget) -> Board:
    """The board itself, if `set_up` accepts it."""
    set_up(board, no_total=no_total, trust_flags=trust_flags, budget=budget)
    return board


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
