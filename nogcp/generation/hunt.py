"""The compiled loop of rejection and repair: deal, play, and keep, repair or drop.

Rejection is repair with no rounds allowed. Each attempt is an independent, uniform deal that is
kept whole or dropped whole, so what rejection keeps is uniform over the boards that qualify.
"""

from typing import NamedTuple

import numpy as np

from nogcp.generation.coin_flip import has_coin_flip
from nogcp.generation.repair import GO_ON, NO_CHANGE, move_mine, open_cell
from nogcp.model.compiled import Array, Record, entry, fields, inline, paste
from nogcp.model.frontier import survey
from nogcp.model.visible import SAFE
from nogcp.play.deal import Deck, deal
from nogcp.play.hidden import CLOSED, Hidden, copy_board
from nogcp.play.rounds import CONFLICT, FINISHED, RESUME, SPENT, STALLED, Table, advance

#: In place of a status: no board is in play. In place of a way to start: return to Python.
NO_BOARD = STOP = -1

#: Stalls are counted by the changes that they took: 1, 2, and so on, the last with all above it.
STALL_BINS = 5

RULES = fields(
    start=np.int64,  # with or without the total
    wanted=np.int64,  # a bit for each rung that may be the grade
    max_zeros=np.int64,
    max_rounds=np.int64,  # of repair, before a new deal
    opens=np.bool_,  # whether repair opens cells or moves mines
    hands_over=np.bool_,  # whether Python has deeper rules to try at a stall
    spots_coin_flips=np.bool_,
    width=np.int64,
    first_click=np.int64,
    max_attempts=np.int64,
    max_effort=np.int64,
    play_price=np.int64,
    decision_price=np.int64,
    assumption_price=np.int64,
    step_price=np.int64,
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
LEDGER = np.dtype(
    [
        *(
            (name, np.int64)
            for name in ("index", "rung", "attempts", "rounds", "changes", "effort")
        ),
        ("stalls", np.int64, (STALL_BINS,)),
    ]
)


class Hunt(NamedTuple):
    rules: Record
    state: Record
    #: By board: a ledger, and copies of the hidden arrays.
    ledgers: Array
    layouts: Array
    roles: Array


@entry
def hunt(table: Table, deck: Deck, job: Hunt, status: int) -> int:
    """Go on from a play that ended with `status`. Return NO_BOARD, or a stall to hand over."""
    tally, rules = table.visible.tally, job.rules
    while True:
        start = _next_start(table, deck, job, status)
        if start == STOP:
            return NO_BOARD
        assumptions, steps = tally.assumptions, table.search.tally.steps
        decided = tally.decided if start == RESUME else 0
        status = advance(table, start)
        job.ledgers[job.state.kept].effort += (
            rules.play_price
            + rules.decision_price * (tally.decided - decided)
            + rules.assumption_price * (tally.assumptions - assumptions)
            + rules.step_price * (table.search.tally.steps - steps)
        )
        if status == CONFLICT or (rules.hands_over and status in (STALLED, SPENT)):
            return status


@paste
def _next_start(table: Table, deck: Deck, job: Hunt, status: int) -> int:
    state = job.state
    if status == FINISHED:
        if not state.unbroken:
            state.unbroken = True
            return int(job.rules.start)
        _keep_if_wanted(table, job)
    elif status != NO_BOARD and state.rounds < job.rules.max_rounds and _has_budget(job):
        change = _repair(table, deck, job)
        if change != NO_CHANGE:
            state.unbroken = change != GO_ON
            return RESUME if change == GO_ON else int(job.rules.start)
    return _deal_next(table, deck, job)


@paste
def _deal_next(table: Table, deck: Deck, job: Hunt) -> int:
    state, rules = job.state, job.rules
    while state.kept < len(job.ledgers):
        ledger = job.ledgers[state.kept]
        state.gave_up = ledger.attempts >= rules.max_attempts or not _has_budget(job)
        if state.gave_up or ledger.effort >= state.pause_at:
            break
        deal(table.visible, table.hidden, deck, ledger.index, ledger.attempts)
        ledger.attempts += 1
        ledger.effort += rules.play_price
        state.unbroken, state.rounds, state.stall_changes = True, 0, 0
        ledger.stalls[:] = 0
        if rules.max_rounds or not _is_lost_already(table.hidden, rules):
            return int(rules.start)
    return STOP


@inline
def _is_lost_already(hidden: Hidden, rules: Record) -> bool:
    if rules.spots_coin_flips and has_coin_flip(hidden.layout, rules.width, rules.first_click):
        return True
    return _has_too_many_zeros(hidden, rules.max_zeros)


@inline
def _has_budget(job: Hunt) -> bool:
    return bool(job.ledgers[job.state.kept].effort < job.rules.max_effort)


@inline
def _has_too_many_zeros(hidden: Hidden, most: int) -> bool:
    cells, zeros = len(hidden.layout), 0
    for cell in range(cells if most < cells else 0):
        is_number = hidden.facts.classic or hidden.roles[cell] != CLOSED
        zeros += is_number and hidden.layout[cell] == SAFE and hidden.numbers[cell] == 0
    return zeros > most


@paste
def _repair(table: Table, deck: Deck, job: Hunt) -> int:
    visible, hidden, state = table.visible, table.hidden, job.state
    total = visible.clues[visible.tally.total]
    safe = visible.tally.decided - (total.shown * deck.recipe.mines - total.need)
    if safe != state.stall_safe:
        _close_stall(job)
    state.stall_safe = safe
    state.stall_changes += 1
    state.rounds += 1
    job.ledgers[state.kept].rounds += 1
    survey(visible, table.frontier)
    if job.rules.opens:
        return open_cell(visible, hidden, table.frontier, deck)
    return move_mine(visible, hidden, table.frontier, deck)


@inline
def _close_stall(job: Hunt) -> None:
    if job.state.stall_changes:
        job.ledgers[job.state.kept].stalls[min(job.state.stall_changes, STALL_BINS) - 1] += 1
    job.state.stall_changes = 0


@inline
def _keep_if_wanted(table: Table, job: Hunt) -> None:
    hidden, state = table.hidden, job.state
    ledger = job.ledgers[state.kept]
    ledger.rung = 0
    for rung in range(len(table.rounds)):
        ledger.rung = rung if table.rounds[rung] else ledger.rung
    if job.rules.wanted >> ledger.rung & 1 and not _has_too_many_zeros(hidden, job.rules.max_zeros):
        copy_board(hidden, job.layouts[state.kept], job.roles[state.kept])
        _close_stall(job)
        ledger.changes = state.rounds
        state.kept += 1
