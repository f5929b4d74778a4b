"""Grading a run of random boards in one compiled call.

A call from Python costs a quarter of what an expert board does. Nearly every board either finishes
on `whatif:1` or is shown stuck by the screen; the rest are left to `grade_game`.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from nogcp.model.board import Board
from nogcp.model.compiled import Array, entry
from nogcp.model.line import GUESS, ONE_WHATIF, Line
from nogcp.play.deal import Deck, deal
from nogcp.play.dealer import Dealer
from nogcp.play.game import starting
from nogcp.play.grade import Grade, deepest_rule, grade_game
from nogcp.play.hidden import copy_board, count_bbbv
from nogcp.play.rounds import ASSUMING_RUNG, FINISHED, STUCK, WITHOUT_TOTAL, Table, advance

OUTCOME = np.dtype(
    [
        *((name, np.int64) for name in ("index", "status", "without_total", "decided", "bbbv")),
        ("rounds", np.int64, (ASSUMING_RUNG + 1,)),
    ]
)


def grade_in_bulk(
    dealer: Dealer, indices: Sequence[int], line: Line, no_total: bool
) -> Iterator[tuple[Board, Grade]]:
    game, family = dealer.game, dealer.boards
    outcomes = np.zeros(len(indices), OUTCOME)
    outcomes["index"] = indices
    layouts, roles = np.zeros((2, len(indices), family.cells), np.uint8)
    plays = game.shortcuts and ONE_WHATIF in line.ladder
    game.use(ONE_WHATIF.ladder if plays else ())
    _play_each(game.table, dealer.deck, starting(no_total), outcomes, layouts, roles)

    names = [rule.name for rule in line.ladder]
    columns = (outcomes[name].tolist() for name in OUTCOME.names or ())
    for board, index, status, without_total, decided, bbbv, rounds in zip(
        dealer.boards_of(indices, layouts, roles), *columns, strict=True
    ):
        result = Grade(grade=GUESS, decided=decided / family.cells, mines=family.mines)
        result.bbbv = bbbv if family.start else None
        if plays and status == FINISHED and without_total in (FINISHED, STUCK):
            result.grade, result.decided = deepest_rule(line.ladder, rounds).name, 1.0
            result.rounds = dict.fromkeys(names, 0) | dict(zip(names, rounds, strict=False))
            result.needs_total = without_total == STUCK
        elif status != STUCK:
            result = grade_game(dealer.deal(index), line, no_total)
        yield board, result


@entry
def _play_each(
    table: Table, deck: Deck, start: int, outcomes: Array, layouts: Array, roles: Array
) -> None:
    visible, hidden, frontier = table.visible, table.hidden, table.frontier
    for place, outcome in enumerate(outcomes):
        deal(visible, hidden, deck, outcome.index, 0)
        copy_board(hidden, layouts[place], roles[place])
        outcome.bbbv = count_bbbv(visible, hidden, frontier.suspects, frontier.order)
        outcome.status = outcome.without_total = advance(table, start)
        outcome.decided = visible.tally.decided
        for rung in range(len(outcome.rounds)):
            outcome.rounds[rung] = table.rounds[rung]
        if outcome.status == FINISHED and visible.clues[visible.tally.total].shown:
            outcome.without_total = advance(table, WITHOUT_TOTAL)
