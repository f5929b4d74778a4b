"""Grading a run of random boards in one compiled call.

A call from Python costs a quarter of what an expert board does. Nearly every board is finished by
the line's compiled rules, or shown by witnesses to be stuck. The rest are graded one by one.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from nogcp.kernels.compiled import BYTE, Array, entry, fields
from nogcp.model.board import Board
from nogcp.play.grade import Grade, Outcome, assemble, grade_session
from nogcp.play.hidden import copy_board, count_bbbv
from nogcp.play.random_layout import Sampling, draw_layout
from nogcp.play.rounds import WITHOUT_TOTAL, Game, advance
from nogcp.play.sampler import Sampler
from nogcp.play.session import starting
from nogcp.rules.lines import Line
from nogcp.rules.status import FINISHED, SPENT, STUCK

PLAYED = fields(
    index=np.int64,
    status=np.int64,
    without_total=np.int64,
    decided=np.int64,
    bbbv=np.int64,
    rung=np.int64,
    difficulty=np.int64,
)


def grade_in_bulk(
    sampler: Sampler, indices: Sequence[int], line: Line, no_total: bool
) -> Iterator[tuple[Board, Grade]]:
    session, family = sampler.session, sampler.boards
    played, rounds = np.zeros(len(indices), PLAYED), np.zeros((len(indices), len(line)), np.int64)
    played["index"] = indices
    layouts, roles = np.zeros((2, len(indices), family.shape.size), BYTE)
    session.use(line if session.shortcuts else ())
    session.run(_play_each, sampler.sampling, starting(no_total), played, rounds, layouts, roles)

    shape, classic = session.shape, session.is_classic
    boards = sampler.boards_of(indices, layouts, roles)
    for board, facts, counts in zip(boards, played.tolist(), rounds.tolist(), strict=True):
        index, status, without_total, decided, bbbv, rung, difficulty = facts
        if status in (FINISHED, STUCK) and without_total in (FINISHED, STUCK):
            outcome = Outcome(
                status, decided, family.mines, bbbv, rung, counts, without_total, difficulty
            )
            yield board, assemble(outcome, line, shape, classic)
        else:
            yield board, grade_session(sampler.draw(index), line, no_total)


@entry
def _play_each(
    game: Game,
    sampling: Sampling,
    start: int,
    played: Array,
    rounds: Array,
    layouts: Array,
    roles: Array,
) -> None:
    visible, hidden, scratch = game.work.visible, game.hidden, game.work.frontier
    for place, facts in enumerate(played):
        draw_layout(visible, hidden, sampling, facts.index, 0)
        copy_board(hidden, layouts[place], roles[place])
        facts.bbbv = count_bbbv(visible, hidden, scratch.suspects, scratch.order)
        status = advance(game, start, False)
        facts.status = facts.without_total = SPENT if game.score.cut_short else status
        facts.decided, facts.rung = visible.tally.decided, game.score.deepest
        facts.difficulty = game.score.difficulty
        for rung in range(len(game.rounds)):
            rounds[place, rung] = game.rounds[rung]
        if status == FINISHED and visible.clues[visible.tally.total].shown:
            facts.without_total = advance(game, WITHOUT_TOTAL, False)
