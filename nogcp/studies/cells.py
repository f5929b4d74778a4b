"""Cell coverage: what each line proves, with nothing opened, before each round of a board."""

from collections.abc import Iterator, Sequence

import numpy as np

from nogcp.kernels.compiled import Array
from nogcp.play.bits.game import MINES, NUMBERED, SAFE
from nogcp.play.bits.path import Setting, exhausting, random_deals, setting_of, stepping
from nogcp.play.sampler import Sampler
from nogcp.play.session import Session
from nogcp.rules.lines import EXACT, Line, quickest
from nogcp.rules.status import FINISHED, PAUSED, SPENT, STALLED, STUCK


def cell_lines(line: Line) -> list[Line]:
    """Those whose cell coverage a study measures: each of the default ladder, and then its own."""
    return list(dict.fromkeys([*(rule.ladder for rule in EXACT), line]))


def cells_proved(
    sampler: Sampler, indices: Sequence[int], line: Line
) -> Iterator[list[int] | None]:
    """For each of some no-guess boards: the cells that each of the `cell_lines` proves, added up
    over its positions. None for a board on which a budget runs out."""
    lines = cell_lines(line)
    quick: list[list[int] | None] = [None] * len(indices)
    if sampler.qualifies(EXACT) and len(lines) == len(EXACT):
        quick = _on_bits(sampler, indices)
    for index, counts in zip(indices, quick, strict=True):
        yield counts or in_a_session(sampler.draw(index), lines)


def _on_bits(sampler: Sampler, indices: Sequence[int]) -> list[list[int] | None]:
    """None for each board that is left to the general engine."""
    setting = setting_of(sampler.boards)
    deals = random_deals(sampler.boards, setting, sampler.seed, np.fromiter(indices, np.int64))
    owners, positions, is_left = _positions(setting, deals)
    positions[:, NUMBERED] &= positions[:, SAFE]
    given = np.bitwise_count(positions[:, SAFE] | positions[:, MINES]).sum(axis=1, dtype=np.int64)
    proved = np.zeros((len(indices), len(EXACT)), np.int64)
    for rung, rule in enumerate(EXACT):  # Each line goes on from where the one below stopped.
        facts = exhausting(setting._replace(is_classic=False), rule.ladder)(positions).facts
        is_left[owners[facts["status"] == SPENT]] = True
        np.add.at(proved[:, rung], owners, facts["decided"] - given)
    return [None if left else counts for left, counts in zip(is_left, proved.tolist(), strict=True)]


def _positions(setting: Setting, deals: Array) -> tuple[Array, Array, Array]:
    """The place of each position's board, the positions, and for each board whether it is left."""
    playing, is_left = np.arange(len(deals)), np.zeros(len(deals), bool)
    owners, positions = [], []
    stepping(setting, EXACT, 0)(deals)  # That makes the first click.
    play_a_round = stepping(setting, EXACT, 1)
    while len(playing):
        before = deals.copy()
        status = play_a_round(deals).facts["status"]
        is_left[playing[status == SPENT]] = True
        playing, deals = playing[status == PAUSED], deals[status == PAUSED]
        owners.append(playing)
        positions.append(before[status == PAUSED])
    return np.concatenate(owners), np.concatenate(positions), is_left


def in_a_session(session: Session, lines: list[Line]) -> list[int] | None:
    proved = dict.fromkeys(lines, 0)
    session.restart()
    while (status := session.play(EXACT, pause=True)) == PAUSED:
        mark = session.decided
        this_round = session.since(mark)
        session.rewind(mark)
        if not _add_proved_here(session, proved):
            return None
        session.prove(this_round)
    if status != FINISHED or not session.rounds_are_exact:
        return None
    return list(proved.values())


def _add_proved_here(session: Session, proved: dict[Line, int]) -> bool:
    """Return whether that kept to the budget. The position stays as it is."""
    mark, status = session.decided, STALLED
    for line in proved:
        # A line of the ladder goes on from where the one below stopped, as it proves all of that.
        if line != EXACT[: len(line)]:
            session.rewind(mark)
            status = STALLED
        if status not in (FINISHED, STUCK):
            status = session.play(quickest(line), opens=False)
        if status == SPENT:
            return False
        proved[line] += session.decided - mark
    session.rewind(mark)
    return True
