"""The compiled loop of rounds, from `count` up to `whatif:1` or `enum:K`.

Deeper what-ifs and SAT are rare and slow, so `game` drives those from Python.
"""

from typing import NamedTuple

import numpy as np

from nogcp.model.compiled import Array, Record, entry, fields, paste, record
from nogcp.model.frontier import Frontier, has_free_cell, new_frontier, survey
from nogcp.model.limits import MAX_WHATIF_DEPTH
from nogcp.model.line import DEFAULT_DEPTH
from nogcp.model.visible import Visible, has_proved, new_visible
from nogcp.oracle.search import Search, new_search
from nogcp.oracle.witness import screen
from nogcp.play.hidden import Hidden, begin, is_finished, new_hidden, settle
from nogcp.tiers.assume import Assumptions, is_spent, new_assumptions
from nogcp.tiers.count import apply_count
from nogcp.tiers.enumeration import apply_enum
from nogcp.tiers.pair import apply_pair
from nogcp.tiers.whatif import apply_whatif

#: Places on a ladder. The fourth holds `whatif:1` or `enum:K`.
COUNT_RUNG, SUBSET_RUNG, PAIR_RUNG, ASSUMING_RUNG = 0, 1, 2, 3

#: Why the loop stopped.
(
    FINISHED,
    STALLED,  # the rules prove nothing; deeper ones might
    STUCK,  # witnesses show that no rule could prove anything
    AMBIGUOUS,  # a static board has two solutions, so no rule can finish it
    SPENT,  # the budget of assumptions ran out
    CONFLICT,  # the clues contradict each other or the answer
    PAUSED,  # a round's cells are proved, and wait for the next call
) = range(7)

#: How to begin: go on from the position as it is, or start again with or without the total.
RESUME, WITH_TOTAL, WITHOUT_TOTAL = range(3)

PLAN = fields(
    top=np.int64,  # the highest rung to use
    enum_cells=np.int64,  # K, or 0 for `whatif:1`
    assumptions=np.int64,  # the budget for one position
    screens=np.bool_,  # whether the oracle's witnesses narrow the what-ifs
    gives_up=np.bool_,  # whether to stop as soon as they show two solutions of a static board
    pauses=np.bool_,  # whether to stop in each round
    rung=np.int64,  # set by the loop: the rung of the last round
)


class Table(NamedTuple):
    """All the arrays of one game."""

    visible: Visible
    hidden: Hidden
    frontier: Frontier
    stack: Assumptions
    search: Search
    #: By rung: the rounds played.
    rounds: Array
    plan: Record


def new_table(width: int, height: int, line_counts: bool) -> Table:
    visible = new_visible(width, height, line_counts)
    return Table(
        visible,
        new_hidden(visible),
        new_frontier(visible),
        new_assumptions(visible, DEFAULT_DEPTH, 0),
        new_search(visible),
        np.zeros(ASSUMING_RUNG + MAX_WHATIF_DEPTH, np.int64),
        record(PLAN),
    )


@entry
def advance(table: Table, start: int) -> int:
    """Play rounds until the board is finished or the plan's rules can do no more."""
    visible, hidden = table.visible, table.hidden
    if start != RESUME:
        begin(visible, hidden, start == WITH_TOTAL)
        table.rounds[:] = 0
    while True:
        settle(visible, hidden)
        if visible.tally.conflict:
            return CONFLICT
        if is_finished(visible, hidden):
            return FINISHED
        status = _cheapest_rule(table)
        if visible.tally.conflict:
            return CONFLICT
        if not has_proved(visible):
            return status
        table.rounds[table.plan.rung] += 1
        if table.plan.pauses:
            return PAUSED


@paste
def _cheapest_rule(table: Table) -> int:
    """Climb until a rule proves something. The result says why, if none does."""
    visible, plan = table.visible, table.plan
    status = STALLED
    for rung in range(plan.top + 1):
        plan.rung = rung
        if rung == COUNT_RUNG:
            apply_count(visible)
        elif rung <= PAIR_RUNG:
            apply_pair(visible, rung == SUBSET_RUNG)
        else:
            status = _apply_assuming_rule(table)
        if has_proved(visible) or visible.tally.conflict:
            break
    return status


@paste
def _apply_assuming_rule(table: Table) -> int:
    visible, frontier, plan = table.visible, table.frontier, table.plan
    visible.tally.assumptions_before = visible.tally.assumptions
    visible.tally.allowance = plan.assumptions
    survey(visible, frontier)
    if plan.enum_cells:
        apply_enum(visible, frontier, table.stack, plan.enum_cells)
    elif plan.screens and not screen(visible, frontier, table.search):
        return STUCK
    elif plan.gives_up and has_free_cell(frontier):
        return AMBIGUOUS
    else:
        apply_whatif(visible, frontier, table.stack, 1)
    return SPENT if is_spent(visible) else STALLED
