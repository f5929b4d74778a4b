"""The compiled part of a round: a line's leading rules, as an array of opcodes."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nogcp.kernels.compiled import Array, Record, always_inline, entry, fields, record
from nogcp.kernels.frontier import Frontier, has_free_cell, new_frontier, survey
from nogcp.kernels.visible import Visible, has_proved
from nogcp.model.cells import NONE
from nogcp.oracle.search import Search, new_search
from nogcp.oracle.witness import find_witnesses
from nogcp.rules.lines import Line
from nogcp.rules.opcodes import COUNT, ENUM, PAIR, RETURN, SUBSET
from nogcp.rules.status import AMBIGUOUS, SPENT, STALLED, STUCK
from nogcp.tiers.assume import Assumptions, is_spent, new_assumptions
from nogcp.tiers.count import apply_count
from nogcp.tiers.enumeration import apply_enum
from nogcp.tiers.pair import apply_pair
from nogcp.tiers.whatif import apply_whatif

OPERATION = fields(
    opcode=np.int64, searches=np.bool_, depth=np.int64, waves=np.int64, with_pair=np.bool_
)
PLAN = fields(
    assumptions=np.int64,  # the budget for one position
    seeks_witnesses=np.bool_,  # whether to narrow the suspects before a rule searches
    gives_up=np.bool_,  # whether to stop as soon as witnesses show two solutions of a static board
    asks_all=np.bool_,  # whether every rule must have its turn, even where nothing is forced
    order_matters=np.bool_,  # whether a round that was cut short would spoil the result
    surveyed=np.bool_,  # set in each round: whether the frontier is that of this position
    rung=np.int64,  # set in each round: the place on the line of the last rule tried, or NONE
)


class Workspace(NamedTuple):
    """All the arrays that the rules work in. Nothing here leads to the layout."""

    visible: Visible
    frontier: Frontier
    stack: Assumptions
    search: Search
    program: Array
    plan: Record


def new_workspace(visible: Visible) -> Workspace:
    frontier, stack = new_frontier(visible), new_assumptions(visible, 1, 1)
    program = program_for((), False)
    return Workspace(visible, frontier, stack, new_search(visible), program, record(PLAN))


@lru_cache(maxsize=64)
def program_for(line: Line, local_only: bool) -> Array:
    """The line's rules up to the first that has no opcode, or with `local_only` that searches.

    That one comes last, as RETURN, so that witnesses can settle most stalls without Python.
    """
    program = []
    for rule in line:
        is_compiled = rule.opcode is not None and not (local_only and rule.family.searches)
        program.append((rule.opcode if is_compiled else RETURN, rule.family.searches, *rule.reach))
        if not is_compiled:
            break
    return np.array(program, OPERATION)


@always_inline
def run_program(work: Workspace) -> int:
    """Apply the rules in order until one proves something. The result says why, if none does."""
    visible, plan = work.visible, work.plan
    plan.surveyed, plan.rung = False, NONE
    for operation in work.program:
        if operation.searches and not plan.surveyed:
            status = _prepare_search(work)
            if status != STALLED:
                return status
        if operation.opcode == RETURN:
            break
        plan.rung += 1
        _apply(work, operation)
        if plan.surveyed and is_spent(visible):
            return SPENT
        if has_proved(visible) or visible.tally.conflict:
            break
    return STALLED


@always_inline
def _apply(work: Workspace, operation: Record) -> None:
    visible, opcode = work.visible, operation.opcode
    if opcode == COUNT:
        apply_count(visible)
    elif opcode in (SUBSET, PAIR):
        apply_pair(visible, opcode == SUBSET)
    elif opcode == ENUM:  # It may assume every cell of a group, so its depth is their number.
        apply_enum(visible, work.frontier, work.stack, operation.depth)
    else:
        depth, waves = operation.depth, operation.waves
        apply_whatif(visible, work.frontier, work.stack, depth, waves, operation.with_pair)


@always_inline
def _prepare_search(work: Workspace) -> int:
    """Renew the budget, survey the frontier, and see whether searching is of any use."""
    visible, frontier, plan = work.visible, work.frontier, work.plan
    visible.tally.assumptions_before = visible.tally.assumptions
    visible.tally.allowance = plan.assumptions
    survey(visible, frontier)
    plan.surveyed = True
    if plan.seeks_witnesses and not find_witnesses(visible, frontier, work.search):
        return STALLED if plan.asks_all else STUCK
    return AMBIGUOUS if plan.gives_up and has_free_cell(frontier) else STALLED


@entry
def prepare_search(work: Workspace) -> int:
    """The same for Python. `count` must have nothing left to prove."""
    return _prepare_search(work)
