"""Playing a run of random boards in one compiled call.

A call from Python costs a quarter of what an expert board does. Nearly every board is finished by
the line's compiled rules, or shown by witnesses to be stuck. The rest are played one by one.
"""

from typing import NamedTuple

import numpy as np

from nogcp.kernels.compiled import BYTE, Array, entry
from nogcp.play.bits.path import grading, random_deals, rows_of_deals, setting_of
from nogcp.play.grade import outcome_of
from nogcp.play.hidden import copy_board, count_bbbv
from nogcp.play.outcome import Outcomes, new_outcomes
from nogcp.play.random_layout import Sampling, draw_layout
from nogcp.play.rounds import RESTART, WITHOUT_TOTAL, Engine, advance
from nogcp.play.sampler import Sampler
from nogcp.rules.lines import Line
from nogcp.rules.status import FINISHED, SPENT, STUCK


class Played(NamedTuple):
    outcomes: Outcomes
    #: The boards, as `Sampler.boards_of` takes them.
    layouts: Array
    roles: Array


def play_in_bulk(sampler: Sampler, indices: Array, line: Line) -> Played:
    family = sampler.boards
    if sampler.qualifies(line):
        setting = setting_of(family)
        deals = random_deals(family, setting, sampler.seed, indices)
        played = Played(grading(setting, line)(deals), *rows_of_deals(setting, deals))
    else:
        layouts, roles = np.zeros((2, len(indices), family.shape.size), BYTE)
        played = Played(new_outcomes(len(indices), line), layouts, roles)
        session = sampler.session
        session.use(line if session.shortcuts else ())
        # A board with laws may take long, and only Python notices Ctrl-C.
        at_once = 1 if family.shape.laws else max(len(indices), 1)
        for first in range(0, len(indices), at_once):
            session.run(_play_each, sampler.sampling, indices, played, first, first + at_once)
    for place in played.outcomes.left():
        session = sampler.draw(int(indices[place]))
        played.outcomes.put(place, outcome_of(session, line))
    return played


@entry
def _play_each(
    engine: Engine, sampling: Sampling, indices: Array, played: Played, first: int, last: int
) -> None:
    visible, hidden, scratch = engine.work.visible, engine.hidden, engine.work.frontier
    for place in range(first, last):
        facts = played.outcomes.facts[place]
        draw_layout(visible, hidden, sampling, indices[place], 0)
        copy_board(hidden, played.layouts[place], played.roles[place])
        facts.mines = sampling.recipe.mines
        facts.bbbv = count_bbbv(visible, hidden, scratch.suspects, scratch.order)
        status = facts.without_total = advance(engine, RESTART, False, True)
        is_settled = status in (FINISHED, STUCK) and not engine.score.cut_short
        facts.decided, facts.rung = visible.tally.decided, engine.score.deepest
        facts.difficulty = engine.score.difficulty
        for rung in range(len(engine.rounds)):
            played.outcomes.rounds[place, rung] = engine.rounds[rung]
        if status == FINISHED and visible.clues[visible.tally.total].shown:
            facts.without_total = advance(engine, WITHOUT_TOTAL, False, True)
        facts.status = status if is_settled and facts.without_total in (FINISHED, STUCK) else SPENT
