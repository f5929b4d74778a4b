"""The position that a record's moves lead to."""

import warnings
from dataclasses import replace

from nogcp.analysis.players import ClassicPlayer, PuzzlePlayer, confirmable
from nogcp.model.board import Board, check_board
from nogcp.model.board_checks import CLASSIC, Move
from nogcp.model.errors import InputError, NogcpWarning, quote
from nogcp.model.limits import Budget, whole_number
from nogcp.model.text import counted
from nogcp.play.loading import set_up

#: A number of moves, or `last`. None is none, with a warning if there are some.
After = int | str | None


def after_moves(
    board: Board, after: After, trust_flags: bool, budget: Budget
) -> tuple[Board, bool]:
    """The board as it stands after so many of its moves, and whether its flags are now trusted."""
    moves = check_board(board).moves
    if after is None:
        if moves:
            _warn("the record's moves are ignored; give --after last for the position after them")
        return board, trust_flags
    if isinstance(after, str) and after != "last":
        raise InputError(f"--after takes a number of moves or last, not {quote(after)}")
    count = len(moves) if after == "last" else whole_number(after, "--after")
    if count > len(moves):
        cause = f"--after is {count:,}, but the record has {counted(len(moves), 'move')}"
        raise InputError(cause).at(board.place)
    made = moves[:count]
    if not made:
        return board, trust_flags
    if board.kind == CLASSIC:
        return _game_after(board, made), trust_flags
    return _puzzle_after(board, made, trust_flags, budget), True


def _game_after(board: Board, moves: tuple[Move, ...]) -> Board:
    player, mines = ClassicPlayer(board), set(board.mines or ())
    for number, move in enumerate(moves, 1):
        claimed = player.claims(move)
        if move[0] != "flag" and not mines.isdisjoint(claimed):
            _warn(f"move {number} opens a mine, so the position before it is taken")
            break
        player.make(move, claimed)
    view = player.view
    return replace(board, clues=tuple(view.clues()), flags=tuple(view.flags), moves=())


def _puzzle_after(
    board: Board, moves: tuple[Move, ...], trust_flags: bool, budget: Budget
) -> Board:
    """A puzzle confirms each right move, so the mines that were caught are known."""
    session, solvable = set_up(board, no_total=board.no_total, budget=budget)
    player = PuzzlePlayer(board, confirmable(board, session) if solvable else {})
    for move in moves:
        player.make(move, player.claims(move))
    flags = (player.flags - player.opened if trust_flags else set()) | player.caught
    clues = [(*cell, player.numbers.get(cell)) for cell in player.opened]
    return replace(board, clues=tuple(clues), flags=tuple(flags), moves=())


def _warn(message: str) -> None:
    warnings.warn(message, NogcpWarning, stacklevel=4)
