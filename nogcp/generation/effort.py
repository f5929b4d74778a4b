"""What a generated board cost."""

from dataclasses import dataclass
from operator import sub

from nogcp.kernels.compiled import Record, entry
from nogcp.model.limits import (
    PRICE_OF_ASSUMPTION,
    PRICE_OF_CELL,
    PRICE_OF_CONFLICT,
    PRICE_OF_DECISION,
    PRICE_OF_DIAGRAM_NODE,
    PRICE_OF_PLAY,
    PRICE_OF_PYTHON_CALL,
    PRICE_OF_SAT_CALL,
    PRICE_OF_SEARCH_STEP,
)
from nogcp.play.session import Session
from nogcp.rules.lines import Line
from nogcp.rules.status import FINISHED, SPENT, require_sound


@dataclass(frozen=True, kw_only=True)
class Effort:
    """The work behind one board."""

    index: int
    #: Layouts drawn, the kept one included.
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


@entry
def price_of_play(cells: int, decided: int, assumptions: int, search_steps: int) -> int:
    """The effort of the compiled part of one play."""
    return (
        PRICE_OF_PLAY
        + PRICE_OF_CELL * cells
        + PRICE_OF_DECISION * decided
        + PRICE_OF_ASSUMPTION * assumptions
        + PRICE_OF_SEARCH_STEP * search_steps
    )


def play_and_charge(
    session: Session, line: Line, start: int, ledger: Record, give_up: bool = True
) -> int:
    """Play from Python, and charge for it. A finished board of uncertain grade is SPENT."""
    before = _work_done(session)
    status = require_sound(session.play(line, start=start, give_up=give_up))
    assumptions, steps, states, calls, conflicts = map(sub, _work_done(session), before)
    ledger["effort"] += (
        price_of_play(session.shape.size, session.decided, assumptions, steps)
        + PRICE_OF_PYTHON_CALL
        + PRICE_OF_DIAGRAM_NODE * states
        + PRICE_OF_SAT_CALL * calls
        + PRICE_OF_CONFLICT * conflicts
    )
    return SPENT if status == FINISHED and session.deepest_rung is None else status


def _work_done(session: Session) -> tuple[int, ...]:
    compiled = session.assumptions, session.search_steps, session.states_walked
    return *compiled, session.solver_calls, session.conflicts
