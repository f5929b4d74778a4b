"""What a generated board cost."""

from dataclasses import dataclass

from nogcp.model import limits
from nogcp.model.compiled import Record
from nogcp.model.line import UNKNOWN
from nogcp.play.game import Game, Ladder
from nogcp.play.grade import finished_grade
from nogcp.play.rounds import CONFLICT, FINISHED, SPENT


@dataclass(frozen=True, kw_only=True)
class Effort:
    """The work behind one board."""

    index: int
    #: Layouts dealt, the kept one included.
    attempts: int
    #: Changes that repair made, in all those attempts.
    repair_rounds: int
    #: The changes behind the kept board.
    mines_moved: int
    cells_opened: int
    #: The kept board's stalls that took 1, 2, 3, 4, and 5 or more changes to yield a safe cell.
    stalls: tuple[int, ...]


def effort_of(ledger: Record, opens: bool) -> Effort:
    changes = int(ledger["changes"])
    return Effort(
        index=int(ledger["index"]),
        attempts=int(ledger["attempts"]),
        repair_rounds=int(ledger["rounds"]),
        mines_moved=0 if opens else changes,
        cells_opened=changes if opens else 0,
        stalls=tuple(ledger["stalls"].tolist()),
    )


def price_of_play(game: Game) -> int:
    return limits.PRICE_OF_PLAY + limits.PRICE_OF_CELL * game.width * game.height


def play_and_charge(
    game: Game, ladder: Ladder, start: int, ledger: Record, give_up: bool = True
) -> int:
    """Play from Python, and charge for it. A finished board of uncertain grade is SPENT."""
    before = _work_done(game)
    status = game.play(ladder, start=start, give_up=give_up)
    assert status != CONFLICT, "a rule disagreed with the answer"
    fixed = limits.PRICE_OF_PYTHON_CALL + price_of_play(game)
    ledger["effort"] += fixed + limits.PRICE_OF_DECISION * game.decided + _work_done(game) - before
    return SPENT if status == FINISHED and finished_grade(game) == UNKNOWN else status


def _work_done(game: Game) -> int:
    return (
        limits.PRICE_OF_ASSUMPTION * game.assumptions
        + limits.PRICE_OF_SEARCH_STEP * int(game.table.search.tally["steps"])
        + limits.PRICE_OF_SAT_CALL * game.solver_calls
        + limits.PRICE_OF_CONFLICT * game.conflicts
    )
