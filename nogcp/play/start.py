"""Giving a bare layout its first click."""

from dataclasses import replace

from nogcp.model.board import Board, check_board
from nogcp.model.errors import InputError, quote
from nogcp.model.grid import Cell, all_cells
from nogcp.model.limits import DEFAULT_BUDGET, Budget
from nogcp.model.line import BEYOND, GUESS, UNKNOWN, Line, parse_line
from nogcp.model.visible import SAFE
from nogcp.play.game import Game, starting
from nogcp.play.grade import grade_game
from nogcp.play.hidden import CLOSED, SHOWN
from nogcp.play.setup import set_up


def with_start(
    board: Board,
    start: Cell | str,
    line: str = "exact",
    *,
    no_total: bool = False,
    budget: Budget = DEFAULT_BUDGET,
) -> Board:
    """A bare layout as a classic board. Any other board is returned as it is.

    `start` is a cell, or `best`: the safe cell with the easiest grade on `line`, `guess` last,
    ties in row-major order.
    """
    if isinstance(start, str) and start != "best":
        raise InputError(f"a start is a cell or 'best', not {quote(start)}")
    if not check_board(board).is_bare:
        return board
    try:
        cell = _best(board, parse_line(line), no_total, budget) if isinstance(start, str) else start
        return replace(board, start=cell)
    except InputError as error:
        raise error.at(board.place) from None


def _best(board: Board, line: Line, no_total: bool, budget: Budget) -> Cell:
    mines = set(board.mines or ())
    safe = [cell for cell in all_cells(board.width, board.height) if cell not in mines]
    if not safe:
        raise InputError("every cell is a mine, so there is nowhere to start")
    game, _ = set_up(replace(board, start=safe[0]), budget=budget)
    game.hidden.roles[game.index(safe[0])] = CLOSED
    order = [*(rule.name for rule in line.ladder), BEYOND, UNKNOWN, GUESS]
    best, best_rank = safe[0], len(order)
    no_better: set[int] = set()
    for cell in safe:
        if game.index(cell) not in no_better:
            rank = order.index(_try_start(game, game.index(cell), line, no_total, no_better))
            if rank < best_rank:
                best, best_rank = cell, rank
            if best_rank == 0:
                break
    return best


def _try_start(game: Game, start: int, line: Line, no_total: bool, no_better: set[int]) -> str:
    """The grade from one start. A cell that play from here opens shows no more than this start
    does, so starting there can be no easier than the rules that it took to get there."""
    game.hidden.roles[start] = SHOWN
    grade = grade_game(game, line, no_total).grade
    if grade != GUESS:
        game.play(line.ladder[:1], start=starting(no_total))
    if grade == GUESS or line.family != "enum":  # For `enum`, knowing more can hurt.
        no_better.update(cell for cell, value in game.since(0) if value == SAFE)
    game.hidden.roles[start] = CLOSED
    return grade
