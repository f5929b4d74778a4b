"""Rejection, repair and thinning with their plays on the bit path. They keep the very boards that
the general engine does."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from nogcp.bitboards.numbers import spread
from nogcp.bitboards.program import Manner
from nogcp.bitboards.sets import from_bytes, has_any, load, none_of, size_of, store
from nogcp.bitboards.vectors import Bits, formula
from nogcp.generation.attempts import (
    NO_BOARD,
    STATE,
    STOP,
    Job,
    fits_difficulty,
    goes_on,
    next_start,
)
from nogcp.generation.effort import price_of_play
from nogcp.generation.request import Request
from nogcp.kernels.compiled import Array, Record, entry, inline, record
from nogcp.kernels.visible import prove
from nogcp.model.cells import NONE
from nogcp.model.limits import MAX_INTEGER, PRICE_OF_BIT_STEP, PRICE_OF_PYTHON_CALL
from nogcp.play.bits.dealing import BOARD, FIRST_CLICK, Dealer, deal_one, new_dealer
from nogcp.play.bits.game import (
    MINES,
    SETS_PER_DEAL,
    Deal,
    Score,
    Table,
    play,
    store_deal,
    total_of,
)
from nogcp.play.bits.path import (
    Setting,
    exhausting,
    grading,
    manner_for,
    rows_of_deals,
    setting_of,
    table_for,
)
from nogcp.play.hidden import begin, settle
from nogcp.play.outcome import Outcome, new_outcomes
from nogcp.play.random_layout import Sampling
from nogcp.play.rounds import RESUME, Engine
from nogcp.play.sampler import Sampler
from nogcp.play.session import Session
from nogcp.rules.lines import EXACT, ONE_WHATIF, Line
from nogcp.rules.status import CONFLICT, FINISHED, SPENT, require_sound

_BITS_PER_BYTE = 8
#: The places of two sets in scratch.
_DECIDED, _DECIDED_MINES = range(2)


class _Rig(NamedTuple):
    """All that a compiled loop needs to play a family's boards."""

    table: Table
    dealer: Dealer
    manner: Manner
    score: Score
    #: Room for the boards that are kept.
    deals: Array


def fill_on_bits(
    request: Request, sampler: Sampler, line: Line, job: Job, hand_over: Callable[[Job], None]
) -> bool:
    """Make a job's boards, or return False if it is not one for this path. `hand_over` makes a
    board on the general engine.

    A line with a rule that is not written for bitboards would hand over most of its boards. Repair
    cannot hand over in the middle of a board, so it takes only lines that never do.
    """
    boards, repairs = sampler.boards, request.method == "repair"
    if not set(line) <= set(ONE_WHATIF if repairs else EXACT) or not sampler.qualifies(line):
        return False
    if repairs and (request.repair == "open" or boards.start is None):
        return False
    setting, spare = setting_of(boards), new_outcomes(1, line)
    least = max(int(job.wanted.argmax()) - 1, 0)  # A board below the wanted grades is of no use.
    rig = _Rig(
        table_for(setting),
        new_dealer(boards, setting.packing, sampler.seed),
        manner_for(setting, line, request.difficulty is not None, gives_up=True, least_rung=least),
        Score(spare.facts[0], spare.rounds[0], MAX_INTEGER),
        setting.packing.empty_sets(len(job.ledgers), SETS_PER_DEAL),
    )
    if repairs:
        while goes_on(job):
            require_sound(sampler.session.run(_run_repairs, sampler.sampling, job, rig))
    else:
        _reject(rig, job, hand_over)
        layouts, roles = rows_of_deals(setting, rig.deals)
        job.layouts[:] |= layouts
        job.roles[:] |= sampler.sampling.roles[: boards.shape.size] if setting.is_classic else roles
    return True


def _reject(rig: _Rig, job: Job, hand_over: Callable[[Job], None]) -> None:
    state = job.state
    while goes_on(job):
        if require_sound(_run_attempts(rig, job)) == SPENT:
            one = slice(state["kept"], state["kept"] + 1)
            own = Job(*job[:2], record(STATE), job.ledgers[one], job.layouts[one], job.roles[one])
            hand_over(own)
            state["kept"] += own.state["kept"]
            state["gave_up"] = own.state["gave_up"]


@entry
def _run_attempts(rig: _Rig, job: Job) -> int:
    """Keep boards until a pause or the end. Return SPENT if the next attempt is one for the general
    engine.

    An attempt is charged less than it is there, as it takes less time.
    """
    state, settings, facts, cells = job.state, job.settings, rig.score.facts, len(rig.dealer.cells)
    while state.kept < len(job.ledgers):
        ledger = job.ledgers[state.kept]
        state.gave_up = (
            ledger.attempts >= settings.max_attempts or ledger.effort >= settings.max_effort
        )
        if state.gave_up or ledger.effort >= state.pause_at:
            break
        deal = deal_one(rig.dealer, ledger.index, ledger.attempts)
        if not _is_lost_already(deal, settings):
            status = _play_and_charge(rig, deal, 0, ledger)[0]
            if status in (SPENT, CONFLICT):
                return status
            is_wanted = job.wanted[facts.rung] and fits_difficulty(settings, facts.difficulty, True)
            if status == FINISHED and is_wanted:
                ledger.rung, ledger.difficulty = facts.rung, facts.difficulty
                store_deal(rig.deals, state.kept, deal)
                state.kept += 1
        ledger.attempts += 1
        ledger.effort += price_of_play(cells, 0, 0, 0)
    return NO_BOARD


@inline
def _play_and_charge(rig: _Rig, deal: Deal, decided: int, ledger: Record) -> tuple[int, Deal]:
    """`decided` cells have been paid for."""
    work = rig.manner.stack.work
    work[0] = 0
    status, end = play(rig.table, deal, total_of(rig.table, deal), rig.manner, rig.score)
    ledger.effort += price_of_play(len(rig.dealer.cells), rig.score.facts.decided - decided, 0, 0)
    ledger.effort += PRICE_OF_BIT_STEP * work[0]
    return status, end


@inline
def _is_lost_already(deal: Deal, settings: Record) -> bool:
    if settings.spots_coin_flips and has_any(coin_flips(deal.layout, deal.numbered, deal.safe)):
        return True
    return bool(size_of(deal.numbered - spread(deal.layout)) > settings.max_zeros)


@formula
def coin_flips(layout: Bits, board: Bits, first_click: Bits) -> Bits:
    """The top left cell of each pattern that `coin_flip` describes."""
    safe, free = board - layout, board - first_click
    across = (layout ^ layout.at(0, 1)) & free & free.at(0, 1)
    down = (layout ^ layout.at(1, 0)) & free & free.at(1, 0)
    beside, above_or_below = safe.at(0, -1) | safe.at(0, 2), safe.at(-1, 0) | safe.at(2, 0)
    side_by_side = across - (beside | beside.at(-1, 0) | beside.at(1, 0))
    stacked = down - (above_or_below | above_or_below.at(0, -1) | above_or_below.at(0, 1))
    square = (across & down & down.at(0, 1)) - (beside.at(-1, 0) | beside.at(2, 0))
    return side_by_side | stacked | square


@entry
def _run_repairs(engine: Engine, sampling: Sampling, job: Job, rig: _Rig) -> int:
    """Keep boards until a pause or the end. The general engine is told how each stall stands, and
    chooses the change."""
    form, facts, status = rig.table.form, rig.score.facts, NO_BOARD
    board = load(form, rig.dealer.sets, BOARD)
    first_click = load(form, rig.dealer.sets, FIRST_CLICK)
    safe, mines = first_click, none_of(board)
    while True:
        start = next_start(engine, sampling, job, status)
        if start == STOP:
            return NO_BOARD
        if start != RESUME:
            safe, mines, facts.decided = first_click, none_of(board), 0
        deal = Deal(_as_bits(rig.dealer, engine.hidden.layout), board, safe, mines)
        status, end = _play_and_charge(rig, deal, facts.decided, job.ledgers[job.state.kept])
        if status == CONFLICT:
            return CONFLICT
        safe, mines = end.safe, end.mines
        engine.score.deepest, engine.score.difficulty = facts.rung, facts.difficulty
        if status != FINISHED:
            if start != RESUME:
                begin(engine.work.visible, engine.hidden, rig.table.shows_total)
            _catch_up(engine, rig, end)


@inline
def _as_bits(dealer: Dealer, layout: Array) -> Bits:
    for cell in range(len(layout)):
        dealer.marks[dealer.cells[cell]] = layout[cell]
    return from_bytes(dealer.form, dealer.marks)


@inline
def _catch_up(engine: Engine, rig: _Rig, deal: Deal) -> None:
    visible, sets = engine.work.visible, rig.deals[0]
    store(sets, _DECIDED, deal.safe | deal.mines)
    store(sets, _DECIDED_MINES, deal.mines)
    for cell in range(len(visible.cells)):
        byte, bit = (
            rig.dealer.cells[cell] // _BITS_PER_BYTE,
            rig.dealer.cells[cell] % _BITS_PER_BYTE,
        )
        if sets[_DECIDED, byte] >> bit & 1:
            prove(visible, cell, sets[_DECIDED_MINES, byte] >> bit & 1, NONE, NONE)
    settle(visible, engine.hidden, True)


class PuzzlesOnBits:
    """Plays of the static puzzle that a session holds. SPENT leaves one to that session."""

    def __init__(self, session: Session, setting: Setting, line: Line) -> None:
        self._session, self._packing = session, setting.packing
        self._exhaust, self._grade = (
            exhausting(setting, line, gives_up=True),
            grading(setting, line),
        )

    def status(self, ledger: Record) -> int:
        status, decided, *_ = self._exhaust(self._deals()).facts[0].item()
        ledger["effort"] += (
            price_of_play(len(self._packing.bits), decided, 0, 0) + PRICE_OF_PYTHON_CALL
        )
        return int(status)

    def outcome(self) -> Outcome:
        return next(self._grade(self._deals()).each())

    def _deals(self) -> Array:
        layout, is_shown = self._session.layout_and_roles()
        rows = np.zeros((1, SETS_PER_DEAL, len(layout)), np.uint8)
        rows[0, :MINES] = layout, is_shown, is_shown
        return self._packing.from_rows(rows)
