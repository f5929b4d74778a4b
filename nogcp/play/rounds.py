"""The compiled loop of rounds. It plays for as long as a line's compiled rules prove something."""

import math
from typing import NamedTuple

import numpy as np

from nogcp.kernels.compiled import Array, Record, always_inline, entry, fields
from nogcp.kernels.visible import has_proved
from nogcp.model.cells import NONE
from nogcp.model.limits import DIFFICULTY_PARTS
from nogcp.play.hidden import Hidden, begin, is_finished, settle
from nogcp.rules.program import Workspace, run_program
from nogcp.rules.status import CONFLICT, FINISHED, PAUSED, SPENT

#: How to begin: go on from the position as it is, or start again as the board is, or do so with
#: its total hidden.
RESUME, RESTART, WITHOUT_TOTAL = range(3)

SCORE = fields(
    deepest=np.int64,  # the last rung that any round used
    deepest_needed=np.int64,  # the same, of the rounds in which each cheaper rule had its full turn
    cut_short=np.bool_,  # whether a budget ran out in any round
    difficulty=np.int64,  # so far, in DIFFICULTY_PARTS
)


class Engine(NamedTuple):
    """All the arrays of one session."""

    work: Workspace
    hidden: Hidden
    #: By rung, which is a rule's place on the line: the rounds played.
    rounds: Array
    #: By rung: the rule's weight.
    weights: Array
    score: Record


@entry
def advance(engine: Engine, start: int, pauses: bool, opens: bool) -> int:
    """Play rounds, and return the reason for stopping. With `pauses`, stop in each round. Without
    `opens`, proved cells stay closed."""
    visible, hidden, plan = engine.work.visible, engine.hidden, engine.work.plan
    if start != RESUME:
        _restart(engine, start == RESTART)
    while True:
        settle(visible, hidden, opens)
        if visible.tally.conflict:
            return CONFLICT
        if is_finished(visible, hidden, opens):
            return FINISHED
        status = run_program(engine.work)
        if visible.tally.conflict:
            return CONFLICT
        if not has_proved(visible) or (status == SPENT and plan.order_matters):
            return status
        _note_round(engine, False, status == SPENT)
        if pauses:
            return PAUSED


@entry
def restart(engine: Engine) -> None:
    """The same as `_restart`, for Python."""
    _restart(engine, True)


@always_inline
def _restart(engine: Engine, with_total: bool) -> None:
    begin(engine.work.visible, engine.hidden, with_total)
    engine.work.plan.surveyed, engine.work.plan.rung = False, NONE
    engine.rounds[:] = 0
    engine.score.deepest = engine.score.deepest_needed = engine.score.difficulty = 0
    engine.score.cut_short = False


@entry
def note_round(engine: Engine, doubtful: bool, partial: bool) -> None:
    """The same as `_note_round`, for Python."""
    _note_round(engine, doubtful, partial)


@always_inline
def _note_round(engine: Engine, doubtful: bool, partial: bool) -> None:
    """A round is `doubtful` if a cheaper rule ran out of budget, and `partial` if its own did."""
    visible, score, rung = engine.work.visible, engine.score, engine.work.plan.rung
    engine.rounds[rung] += 1
    # A round is the harder, the more cells a player must look through for each move on offer.
    undecided = len(visible.cells) - visible.tally.decided
    scarcity = math.sqrt(undecided / (visible.tally.proved - visible.tally.decided))
    score.difficulty += round(DIFFICULTY_PARTS * engine.weights[rung] * scarcity)
    score.deepest = max(score.deepest, rung)
    score.deepest_needed = max(score.deepest_needed, 0 if doubtful else rung)
    score.cut_short |= doubtful or partial
