"""Boards that were chosen because a line finishes them say nothing of how often it does so."""

import warnings
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from nogcp.model.board import Board
from nogcp.model.board_checks import CLASSIC
from nogcp.model.errors import InputError, NogcpWarning
from nogcp.model.ids import is_generated
from nogcp.model.random_boards import RandomBoards
from nogcp.model.text import counted
from nogcp.model.wording import option
from nogcp.rules.lines import Line, has_oracle, parse_line

#: In place of the line of a generated board whose record has lost its notes.
_SOME_LINE = "some line"
#: In a smaller run, that may be mere chance.
_FEWEST_TO_WARN_OF = 20


@dataclass
class Selection:
    #: By line: the boards that were made for it.
    made_for: Counter[str] = field(default_factory=Counter)

    def add(self, board: Board) -> None:
        if board.line and board.grade:
            self.made_for[board.line] += 1
        elif is_generated(board.id):
            self.made_for[_SOME_LINE] += 1

    def fixes(self, line: Line, misses_none: bool) -> bool:
        """Whether a line's share follows from the choice of the boards, and so has no interval. A
        record does not say which grades were ordered, so that may hold for any line that misses
        none of them."""
        if not self.made_for:
            return False
        return (
            misses_none or has_oracle(line) or any(_includes(line, name) for name in self.made_for)
        )

    def warn(self, fixed: list[str]) -> None:
        """`fixed` names the shares that have no interval."""
        if not self.made_for:
            return
        boards, lines = counted(self.made_for.total(), "board"), " or ".join(self.made_for)
        message = f"no share here estimates that of random boards, as the input has {boards} "
        message += f"made for {lines} to finish"
        if fixed:
            message += (
                f"; the share of {', '.join(fixed)} holds by construction, and has no interval"
            )
        warnings.warn(message, NogcpWarning, stacklevel=3)


def warn_of_none(family: RandomBoards | None, count: int) -> None:
    """For a run in which every board needs a guess, whose tables then say nothing."""
    if family is None or count < _FEWEST_TO_WARN_OF:
        return
    way_on = f"start each with more cells open ({option('open')})"
    if family.kind != CLASSIC:
        way_on = f"show more of their numbers ({option('numbers')})"
    message = (
        f"none of the {count:,} boards of {family.label} can be finished without a guess; {way_on}"
    )
    warnings.warn(message, NogcpWarning, stacklevel=3)


def _includes(line: Line, name: str) -> bool:
    with suppress(InputError):  # It may name a rule that is not loaded.
        return set(parse_line(name)) <= set(line)
    return False
