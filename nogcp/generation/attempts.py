"""The compiled loop of rejection and repair: draw a board, play it, and keep, repair or drop it.

Rejection is repair with no rounds allowed. Each attempt is an independent, uniform draw that is
kept whole or dropped whole, so what rejection keeps is uniform over the boards that qualify.
"""

from typing import NamedTuple

import numpy as np

from nogcp.generation.coin_flip import has_coin_flip
from nogcp.generation.effort import price_of_play
from nogcp.generation.repair import GO_ON, NO_CHANGE, move_mine, open_cell
from nogcp.kernels.compiled import Array, Record, always_inline, entry, fields, inline
from nogcp.kernels.frontier import survey
from nogcp.model.cells import SAFE
from nogcp.model.limits import PRICE_OF_DIAGRAM_NODE, PRICE_OF_LAWFUL_STEP
from nogcp.play.hidden import CLOSED, Hidden, copy_board, is_zero
from nogcp.play.random_layout import Sampling, draw_layout
from nogcp.play.rounds import RESTART, RESUME, Engine, advance
from nogcp.rules.status import CONFLICT, FINISHED, SPENT, STALLED

#: The status of the last play when there was none, because no board has been drawn yet.
NO_BOARD = -1
#: What `next_start` gives when nothing more is to be played for now.
STOP = -1
ANY_DIFFICULTY = -1

#: Stalls are counted by the changes that they took: 1, 2, and so on, the last with all above it.
STALL_BINS = 5
#: The effort between returns to Python: a fraction of a second.
PAUSE_EFFORT = 20_000_000

SETTINGS = fields(
    max_zeros=np.int64,
    least_difficulty=np.int64,  # in its parts, or ANY_DIFFICULTY
    most_difficulty=np.int64,
    max_rounds=np.int64,  # of repair, before a new layout
    even_attempts=np.int64,  # the layouts that repair tries before it sweeps
    opens=np.bool_,  # whether repair opens cells or moves mines
    hands_over=np.bool_,  # whether Python has deeper rules to try at a stall
    spots_coin_flips=np.bool_,
    width=np.int64,
    first_click=np.int64,
    max_attempts=np.int64,
    max_effort=np.int64,
)
STATE = fields(
    kept=np.int64,  # the boards finished so far; the next is the one in hand
    pause_at=np.int64,  # the effort at which to return, so that Python can notice Ctrl-C
    gave_up=np.bool_,
    unbroken=np.bool_,  # whether this play ran from the start with no change
    rounds=np.int64,  # of repair, in this attempt
    stall_safe=np.int64,  # the safe cells decided at the last stall
    stall_changes=np.int64,  # the changes made at it
)
#: What one board took.
LEDGER = fields(
    index=np.int64,
    rung=np.int64,
    difficulty=np.int64,
    attempts=np.int64,
    rounds=np.int64,
    changes=np.int64,
    effort=np.int64,
    stalls=(np.int64, STALL_BINS),
)


class Job(NamedTuple):
    """A run of boards to be made."""

    settings: Record
    #: By rung: whether it may be the grade.
    wanted: Array
    state: Record
    #: By board: a ledger, and copies of the hidden arrays.
    ledgers: Array
    layouts: Array
    roles: Array


def goes_on(job: Job) -> bool:
    """Whether there is more to make. If so, the next pause is set."""
    state = job.state
    if state["kept"] == len(job.ledgers) or state["gave_up"]:
        return False
    state["pause_at"] = job.ledgers[state["kept"]]["effort"] + PAUSE_EFFORT
    return True


@entry
def run_attempts(engine: Engine, sampling: Sampling, job: Job, status: int) -> int:
    """Go on from a play that ended with `status`. Return NO_BOARD for a pause or the end, or the
    status of a stall at which Python must try the line's other rules."""
    tally, settings = engine.work.visible.tally, job.settings
    while True:
        start = next_start(engine, sampling, job, status)
        if start == STOP:
            return NO_BOARD
        assumptions, steps = tally.assumptions, engine.work.search.tally.steps
        decided, walked = tally.decided if start == RESUME else 0, tally.walked
        status = advance(engine, start, False, True)
        ledger = job.ledgers[job.state.kept]
        ledger.effort += PRICE_OF_DIAGRAM_NODE * (tally.walked - walked)
        ledger.effort += price_of_play(
            len(engine.hidden.layout),
            tally.decided - decided,
            tally.assumptions - assumptions,
            engine.work.search.tally.steps - steps,
        )
        if status == CONFLICT or (settings.hands_over and status in (STALLED, SPENT)):
            return status


@always_inline
def next_start(engine: Engine, sampling: Sampling, job: Job, status: int) -> int:
    state = job.state
    if status == FINISHED:
        if not state.unbroken:
            state.unbroken = True
            return RESTART
        _keep_if_wanted(engine, job)
    elif status != NO_BOARD and state.rounds < job.settings.max_rounds and _has_budget(job):
        change = _repair(engine, sampling, job)
        if change != NO_CHANGE:
            state.unbroken = change != GO_ON
            return RESUME if change == GO_ON else RESTART
    return _draw_next(engine, sampling, job)


@always_inline
def _draw_next(engine: Engine, sampling: Sampling, job: Job) -> int:
    state, settings = job.state, job.settings
    while state.kept < len(job.ledgers):
        ledger = job.ledgers[state.kept]
        state.gave_up = ledger.attempts >= settings.max_attempts or not _has_budget(job)
        if state.gave_up or ledger.effort >= state.pause_at:
            break
        steps = sampling.lawful.method.steps
        draw_layout(engine.work.visible, engine.hidden, sampling, ledger.index, ledger.attempts)
        ledger.attempts += 1
        ledger.effort += PRICE_OF_LAWFUL_STEP * (sampling.lawful.method.steps - steps)
        ledger.effort += price_of_play(len(engine.hidden.layout), 0, 0, 0)
        state.unbroken, state.rounds, state.stall_changes = True, 0, 0
        ledger.stalls[:] = 0
        if settings.max_rounds or not _is_lost_already(engine.hidden, settings):
            return RESTART
    return STOP


@inline
def _is_lost_already(hidden: Hidden, settings: Record) -> bool:
    if settings.spots_coin_flips and has_coin_flip(
        hidden.layout, settings.width, settings.first_click
    ):
        return True
    return _has_too_many_zeros(hidden, settings.max_zeros)


@inline
def _has_budget(job: Job) -> bool:
    return bool(job.ledgers[job.state.kept].effort < job.settings.max_effort)


@inline
def _has_too_many_zeros(hidden: Hidden, most: int) -> bool:
    cells, zeros = len(hidden.layout), 0
    for cell in range(cells if most < cells else 0):
        is_number = hidden.facts.classic or hidden.roles[cell] != CLOSED
        zeros += is_number and hidden.layout[cell] == SAFE and is_zero(hidden, cell)
    return zeros > most


@always_inline
def _repair(engine: Engine, sampling: Sampling, job: Job) -> int:
    visible, hidden, state = engine.work.visible, engine.hidden, job.state
    total = visible.clues[visible.tally.total]
    safe = visible.tally.decided - (total.shown * sampling.recipe.mines - total.need)
    if safe != state.stall_safe:
        _close_stall(job)
    state.stall_safe = safe
    state.stall_changes += 1
    state.rounds += 1
    job.ledgers[state.kept].rounds += 1
    survey(visible, engine.work.frontier)
    if job.settings.opens:
        return open_cell(visible, hidden, engine.work.frontier, sampling)
    sweeps = job.ledgers[state.kept].attempts > job.settings.even_attempts
    return move_mine(visible, hidden, engine.work.frontier, sampling, sweeps)


@inline
def _close_stall(job: Job) -> None:
    if job.state.stall_changes:
        job.ledgers[job.state.kept].stalls[min(job.state.stall_changes, STALL_BINS) - 1] += 1
    job.state.stall_changes = 0


@entry
def fits_difficulty(settings: Record, difficulty: int, is_exact: bool) -> bool:
    if settings.least_difficulty == ANY_DIFFICULTY:
        return True
    return bool(is_exact and settings.least_difficulty <= difficulty <= settings.most_difficulty)


@inline
def _keep_if_wanted(engine: Engine, job: Job) -> None:
    hidden, state = engine.hidden, job.state
    ledger = job.ledgers[state.kept]
    ledger.rung, ledger.difficulty = engine.score.deepest, engine.score.difficulty
    fits = fits_difficulty(job.settings, ledger.difficulty, not engine.score.cut_short)
    if job.wanted[ledger.rung] and fits and not _has_too_many_zeros(hidden, job.settings.max_zeros):
        copy_board(hidden, job.layouts[state.kept], job.roles[state.kept])
        _close_stall(job)
        ledger.changes = state.rounds
        state.kept += 1
