"""A classic game played to its end: by a line while that has a move, and else by a policy."""

from typing import NamedTuple

from nogcp.game.following import FollowedGame
from nogcp.model.board import Board
from nogcp.model.cells import SAFE
from nogcp.play.rounds import RESTART, RESUME
from nogcp.play.session import Session
from nogcp.policies.seat import Seat
from nogcp.policies.table import Policy
from nogcp.rules.lines import QUICK_ORACLE, Line, parse_line, quickest
from nogcp.rules.status import FINISHED, SPENT, require_sound

_PAIR = parse_line("pair")


class Ending(NamedTuple):
    #: The mine that was opened, or None if the game was won.
    blast: int | None
    #: How often the policy was asked, and how often a budget ended.
    guesses: int
    fallbacks: int


def play_to_the_end(session: Session, seat: Seat, line: Line, policy: Policy) -> Ending:
    guesses = fallbacks = 0
    start = RESTART
    while (status := _play_the_line(session, seat, line, start)) != FINISHED:
        cell, fell_back = policy.ask(seat)
        guesses += 1
        fallbacks += fell_back or status == SPENT
        if not session.guess(cell):
            return Ending(cell, guesses, fallbacks)
        start = RESUME
    return Ending(None, guesses, fallbacks)


def _play_the_line(session: Session, seat: Seat, line: Line, start: int) -> int:
    """A count of the layouts shows all that is forced, and most policies need it anyway. So it
    stands in for the oracle while it keeps to its budget, and is compiled."""
    line = quickest(line)
    while line == QUICK_ORACLE and session.shortcuts and not session.shape.is_patterned:
        status = require_sound(session.play(_PAIR, start=start))
        start = RESUME
        seat.forget_position()
        if status == FINISHED or (seat.count() and not seat.prove_forced()):
            return status
        if not seat.count():
            break
    seat.forget_position()
    return require_sound(session.play(line, start=start))


def record_of(board: Board, session: Session, ending: Ending) -> Board:
    """The board with the `open` moves of the game that has just ended."""
    game = FollowedGame(board)
    opened = [index for index, value in session.since(0) if value == SAFE]
    if ending.blast is not None:
        opened.append(ending.blast)
    for cell in map(session.shape.cell, opened):
        if cell not in game.numbers and session.shape.has(cell):
            game.open(cell)
    return game.record()
