"""`review`: a verdict on each move of a game. A lucky tap is no proof."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from nogcp.model.board import Board, Move, check_board
from nogcp.model.errors import InputError
from nogcp.model.grid import Cell, neighbours
from nogcp.model.limits import DEFAULT_BUDGET, Budget
from nogcp.model.line import EXACT, ONE_WHATIF, UNKNOWN, Line, parse_line
from nogcp.model.screen import Screen
from nogcp.model.visible import MINE, SAFE
from nogcp.play.forced import close
from nogcp.play.game import Game
from nogcp.play.hidden import BLANK, CLOSED, FLAGGED, SHOWN
from nogcp.play.setup import set_up
from nogcp.proofs.provable import Reach, freely, without_uncaught_mines

PROVED, MISTAKE, NEEDLESS, FORCED = "proved", "mistake", "needless_guess", "forced_guess"


class Judgement(NamedTuple):
    move: Move
    #: `proved`, `mistake`, `needless_guess`, `forced_guess`, `unknown`, or None for no claim.
    verdict: str | None
    #: The cheapest line that proves the move, its opposite, or the other move that was there.
    rule: str | None


@dataclass(frozen=True, kw_only=True)
class Review:
    id: str
    #: Whether the moves finish the board, by luck or not.
    finished: bool
    #: Whether they finish it with every claim proved.
    logic_clear: bool
    moves: tuple[Judgement, ...]


def review(
    board: Board,
    line: str | None = None,
    *,
    no_total: bool = False,
    budget: Budget = DEFAULT_BUDGET,
) -> Review:
    """Judge a board's `moves`. The line is by default `exact` for a classic board; for a static one
    it is the record's, or else `whatif:1`."""
    no_total = check_board(board).no_total or no_total
    default = EXACT.name if board.start else board.line or ONE_WHATIF.name
    try:
        chosen = parse_line(default if line is None else line)
    except InputError as error:
        raise error.at(board.place if line is None else "") from None
    game, solvable = set_up(board, no_total=no_total, budget=budget)
    player = (_ClassicPlayer if board.start else _PuzzlePlayer)(board, game, solvable)
    judged = []
    for move in board.moves:
        claims = {
            game.index(cell): MINE if move[0] == "flag" else SAFE for cell in player.claims(move)
        }
        verdict: tuple[str | None, str | None] = UNKNOWN if claims else None, None
        if claims and solvable:
            game.begin(no_total)
            game.set_opening(False)
            verdict = _verdict(claims, player.reach(chosen), game.is_classic)
        player.make(move)
        judged.append(Judgement(move, *verdict))
    clean = all(judgement.verdict in (PROVED, None) for judgement in judged)
    finished = player.finished
    return Review(
        id=board.id, finished=finished, logic_clear=finished and clean, moves=tuple(judged)
    )


def _verdict(
    claims: dict[int, int], reach: Iterator[Reach], classic: bool
) -> tuple[str, str | None]:
    other_move, spent = None, False
    for rule, proved, complete in reach:
        spent = not complete  # The deepest line has the last word, as it includes the others.
        if any(proved.get(cell) == 1 - value for cell, value in claims.items()):
            return MISTAKE, rule.name
        if claims.items() <= proved.items():
            return PROVED, rule.name
        # In a classic game a flag shows nothing new, so only a safe cell spares a guess.
        if not other_move and (SAFE in proved.values() if classic else proved):
            other_move = rule.name
    if spent:
        return UNKNOWN, None
    return NEEDLESS if other_move else FORCED, other_move


class _ClassicPlayer:
    """The player knows the open cells. Flags are opinions, and tell nothing."""

    def __init__(self, board: Board, game: Game, solvable: bool) -> None:
        self.game, self.screen = game, Screen(board)

    @property
    def finished(self) -> bool:
        return self.screen.won

    def claims(self, move: Move) -> list[Cell]:
        action, cell, screen = move[0], move[1:], self.screen
        if screen.over or action == "unflag":
            return []
        if action == "chord":
            return screen.chorded(cell)
        return (
            [] if cell in screen.numbers or (action == "flag" and cell in screen.flags) else [cell]
        )

    def reach(self, line: Line) -> Iterator[Reach]:
        return freely(self.game, line)

    def make(self, move: Move) -> None:
        cells = self.claims(move)
        if move[0] == "flag":
            self.screen.flags.update(cells)
        elif move[0] == "unflag":
            self.screen.flags.discard(move[1:])
        else:
            self.screen.open(cells)
            for cell in self.screen.numbers.keys() & cells:  # The game floods from these itself.
                self.game.hidden.roles[self.game.index(cell)] = SHOWN


class _PuzzlePlayer:
    """The puzzle confirms a right move, lucky or not, and the player then knows that cell."""

    def __init__(self, board: Board, game: Game, solvable: bool) -> None:
        self.board, self.game = board, game
        self.numbers = {(row, col): number for row, col, number in board.clues}
        self.flags, self.opened = set(board.flags), set(self.numbers)
        if board.mines is not None:
            self.answer = dict(enumerate(game.hidden.layout.tolist()))
        else:  # Without a stored answer, only the forced cells can be confirmed.
            self.answer = dict(game.since(0)) if solvable and close(game, EXACT) else {}

    @property
    def finished(self) -> bool:
        """With just the mines flagged, or just the other cells opened."""
        game, cells = self.game, self.board.width * self.board.height
        safe, mines = game.split(self.answer.items())
        return len(self.answer) == cells and (self.flags == set(mines) or self.opened == set(safe))

    def claims(self, move: Move) -> list[Cell]:
        action, cell = move[0], move[1:]
        if action == "chord":
            around = set(neighbours(cell, self.board.width, self.board.height))
            is_met = self.numbers.get(cell) == len(around & self.flags)
            return sorted(around - self.flags - self.opened) if is_met else []
        is_confirmed = self.game.hidden.roles[self.game.index(cell)] != CLOSED
        return [] if action == "unflag" or is_confirmed else [cell]

    def reach(self, line: Line) -> Iterator[Reach]:
        return without_uncaught_mines(self.game, line)

    def make(self, move: Move) -> None:
        value = MINE if move[0] == "flag" else SAFE
        for cell in self.claims(move):
            if self.answer.get(self.game.index(cell)) == value:
                self.game.hidden.roles[self.game.index(cell)] = FLAGGED if value else BLANK
                self.opened |= set() if value else {cell}
        if move[0] == "flag" and move[1:] not in self.opened:
            self.flags.add(move[1:])
        elif move[0] == "unflag":
            self.flags.discard(move[1:])
