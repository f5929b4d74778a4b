"""What a policy opens in one position."""

from fractions import Fraction

from nogcp.game.position import Position
from nogcp.model.cells import Cell
from nogcp.model.errors import InputError, quote
from nogcp.model.limits import DEFAULT_BUDGET, Budget, whole_number
from nogcp.play.loading import set_up
from nogcp.play.session import Session
from nogcp.policies.lookahead.choosing import perfect_play
from nogcp.policies.seat import Seat
from nogcp.policies.table import POLICIES, parse_policy


def choose(
    position: Position, policy: str = "lookahead", *, seed: int = 0, budget: Budget = DEFAULT_BUDGET
) -> Cell:
    """The undecided cell that a policy opens. Only `random` uses the seed."""
    chosen = parse_policy(policy)
    if not isinstance(position, Position):
        raise InputError(
            "expected a Position, such as game.position or nogcp.Position.of(board), "
            f"not {quote(position)}"
        )
    if not position.undecided:
        raise InputError("the position has no undecided cell to open")
    session, _ = set_up(position.board, trust_flags=True, budget=budget)
    seat = Seat(session.shape, session.visible, budget, whole_number(seed, "seed"))
    return session.shape.cell(chosen.ask(seat)[0])


def advise(session: Session) -> tuple[Cell, Fraction | None]:
    """The cell that `lookahead` opens, and the chance of a win if perfect play is within reach."""
    seat = Seat(session.shape, session.visible, session.budget)
    with seat.knowing_the_forced_mines():
        perfect = perfect_play(seat) if seat.count() else None
    cell = session.shape.cell(POLICIES["lookahead"].ask(seat)[0])
    return cell, None if perfect is None else Fraction(perfect.wins, perfect.layouts)
