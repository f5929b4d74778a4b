"""The position that a record's moves lead to."""

import warnings
from dataclasses import replace

from nogcp.game.following import FollowedGame, FollowedPuzzle
from nogcp.model.board import Board, check_board, shape_of, stored_mines
from nogcp.model.board_checks import CLASSIC, Move
from nogcp.model.cells import MINE, SAFE
from nogcp.model.errors import InputError, NogcpWarning, quote
from nogcp.model.limits import Budget, whole_number
from nogcp.model.meanings import floods
from nogcp.model.snapshots import split_marks
from nogcp.model.text import counted
from nogcp.model.wording import option
from nogcp.play.loading import set_up
from nogcp.play.session import Session
from nogcp.rules.lines import EXACT

#: A number of moves, or `last`. None is none, with a warning if there are some.
After = int | str | None


def after_moves(
    board: Board, after: After, trust_flags: bool, budget: Budget
) -> tuple[Board, bool]:
    """The board as it stands after so many of its moves, and whether its flags are now trusted."""
    moves = check_board(board).moves
    if after is None:
        if moves:
            _warn(
                "the record's moves are ignored; "
                f"give {option('after', 'last')} for the position after them"
            )
        return board, trust_flags
    if isinstance(after, str) and after != "last":
        raise InputError(f"{option('after')} takes a number of moves or last, not {quote(after)}")
    count = len(moves) if after == "last" else whole_number(after, option("after"))
    if count > len(moves):
        cause = f"{option('after')} is {count:,}, but the record has {counted(len(moves), 'move')}"
        raise InputError(cause).at(board.place)
    made = moves[:count]
    if not made:
        return board, trust_flags
    if board.kind == CLASSIC:
        return _game_after(board, made, trust_flags), trust_flags
    return _puzzle_after(board, made, trust_flags, budget), True


def _game_after(board: Board, moves: tuple[Move, ...], trust_flags: bool) -> Board:
    game, mines, shape = FollowedGame(board), set(stored_mines(board)), shape_of(board)
    for number, move in enumerate(moves, 1):
        if move[0] != "flag" and not mines.isdisjoint(game.claims(move)):
            _warn(f"move {number} opens a mine, so the position before it is taken")
            break
        game.make(move)
    flags = set(game.flags)
    if not trust_flags:  # A cell that a flag kept out of a flood stays closed once the flag is off.
        zeros = (cell for cell, number in game.numbers.items() if floods(shape.numbers, number))
        flags |= {near for zero in zeros for near in shape.neighbours(zero)} - game.numbers.keys()
    clues = split_marks([(*cell, number) for cell, number in game.numbers.items()])["clues"]
    return replace(board, clues=clues, flags=tuple(flags), moves=())


def _puzzle_after(
    board: Board, moves: tuple[Move, ...], trust_flags: bool, budget: Budget
) -> Board:
    """A puzzle confirms each right move, so the mines that were caught are known."""
    puzzle, _ = followed_puzzle(board, *set_up(board, budget=budget))
    for move in moves:
        puzzle.make(move)
    flags = puzzle.caught | puzzle.flags if trust_flags else puzzle.caught
    clues = split_marks([(*cell, number) for cell, number in puzzle.numbers.items()])["clues"]
    return replace(board, clues=clues, flags=tuple(flags), moves=())


def followed_puzzle(board: Board, session: Session, solvable: bool) -> tuple[FollowedPuzzle, bool]:
    """If the puzzle stores no answer, only its forced cells can be confirmed. With it comes whether
    the budget sufficed for those."""
    shape, answer, complete = session.shape, {}, solvable
    if board.mines is not None:
        answer = dict.fromkeys(shape.present, SAFE) | dict.fromkeys(board.mines, MINE)
    elif solvable:
        complete = session.exhaust(EXACT)
        decided = ((shape.cell(index), value) for index, value in session.since(0))
        answer = {cell: value for cell, value in decided if shape.has(cell)}
    return FollowedPuzzle(board, answer), complete


def _warn(message: str) -> None:
    warnings.warn(message, NogcpWarning, stacklevel=4)
