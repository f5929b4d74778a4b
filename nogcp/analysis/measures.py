"""Exact measures of how much logic a position or a whole board needs."""

from functools import cache

from nogcp.model.limits import MAX_CHAIN_WAVES, MAX_CLUES_AT_ONCE
from nogcp.play.rounds import RESTART
from nogcp.play.session import Session
from nogcp.rules.lines import ONE_WHATIF, Line, parse_line
from nogcp.rules.status import FINISHED


class Scale:
    """Lines that differ in one number, of which each holds those below it."""

    def __init__(self, pattern: str, sizes: range, limit: Line | None = None) -> None:
        """`limit` is a line that proves all that any of them does, and is quicker to rule out."""
        self._limit, lines = limit, {size: parse_line(pattern.format(size)) for size in sizes}
        self._ladder = lines[sizes[-1]]
        #: By rung: the least size whose line has that rule.
        self._sizes = [
            next(size for size, line in lines.items() if len(line) > rung)
            for rung in range(len(self._ladder))
        ]

    def to_prove_a_cell(self, session: Session) -> int | None:
        """The least size that proves anything here. None if none does, or if a budget ran out."""
        if self._limit and session.first_to_prove(self._limit) is None:
            return None
        rung = session.first_to_prove(self._ladder)
        return None if rung is None else self._sizes[rung]

    def to_finish(self, session: Session) -> int | None:
        """The least size that finishes the board. None if none does, or if a budget ran out."""
        for line in filter(None, [self._limit, self._ladder]):
            if session.play(line, start=RESTART, give_up=True) != FINISHED:
                return None
        return None if session.deepest_rung is None else self._sizes[session.deepest_rung]


@cache
def clues_at_once() -> Scale:
    return Scale("clues:{}", range(1, MAX_CLUES_AT_ONCE + 1))


@cache
def chain_length() -> Scale:
    return Scale("chain:{}", range(MAX_CHAIN_WAVES + 1), limit=ONE_WHATIF)
