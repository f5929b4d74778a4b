"""`audit`: does each board keep the promise that its record makes?"""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from nogcp.auditor.geometry import Geometry, likeness
from nogcp.auditor.knowledge import ContradictionError, OutOfBudgetError
from nogcp.auditor.replay import Replay, WrongAnswerError
from nogcp.auditor.variants import true_number
from nogcp.batch.ordered import Workers
from nogcp.formats.given import Boards, as_boards
from nogcp.formats.reading import scan
from nogcp.model.board import Board, hiding_total, refuse_bare_layout
from nogcp.model.errors import AnswerError, InputError, quote
from nogcp.model.limits import DEFAULT_BUDGET, Budget, check_budget, whole_number
from nogcp.model.text import counted
from nogcp.rules.lines import BEYOND, EXACT, GUESS, UNKNOWN, Line, line_name, parse_line, parse_rule
from nogcp.rules.registry import UsersRule, registered

#: What `geometry.likeness` gives.
LayoutKey = bytes


class Finding(NamedTuple):
    """One board's audit. It passed if there are no reasons."""

    id: str
    reasons: tuple[str, ...]
    #: Whether a budget ran out. Such a board does not pass.
    unknown: bool = False


@dataclass(frozen=True)
class Audit:
    checked: int
    #: The boards that failed or are `unknown`.
    failures: tuple[Finding, ...]

    @property
    def passed(self) -> bool:
        return not self.failures

    def __bool__(self) -> bool:
        """So that `assert audit(...)` can fail."""
        return self.passed


def audit(
    boards: Boards,
    line: str | None = None,
    *,
    no_total: bool = False,
    max_zeros: int | None = None,
    unique: bool = False,
    budget: Budget = DEFAULT_BUDGET,
    workers: int = 1,
) -> Audit:
    """Replay boards, or a file of them, on `line`, else each record's line, else `exact`.

    A stored grade is checked from both sides: that line finishes, and the one below stalls.
    """
    checker = Checker(line, max_zeros, unique, budget)
    records = scan(boards) if isinstance(boards, str | os.PathLike) else as_boards(boards)
    records = (hiding_total(r, no_total) if isinstance(r, Board) else r for r in records)
    checked, failures = 0, []
    for finding in note_repeats(Workers(workers).map_each(checker, records)):
        checked += 1
        failures += [finding] if finding.reasons else []
    return Audit(checked, tuple(failures))


@dataclass(frozen=True)
class Checker:
    """The checks that need only one board. It can be sent to a worker."""

    line: str | None
    max_zeros: int | None
    unique: bool
    budget: Budget
    #: A record's line may name any of these, and a worker learns of them by being sent them.
    users_rules: tuple[UsersRule, ...] = field(default_factory=lambda: (*registered().values(),))

    def __post_init__(self) -> None:
        parse_line("exact" if self.line is None else self.line)
        check_budget(self.budget)
        whole_number(self.max_zeros or 0, "max_zeros")

    def __call__(self, board: Board | InputError) -> tuple[Finding, LayoutKey | None]:
        if isinstance(board, AnswerError):
            return Finding(board.id, (f"the stored answer is wrong: {board}",)), None
        if isinstance(board, InputError):
            raise board
        try:
            return self._check(board)
        except ContradictionError:
            raise InputError("the clues contradict each other").at(board.place) from None
        except InputError as error:
            raise error.at(board.place) from None

    def _check(self, board: Board) -> tuple[Finding, LayoutKey | None]:
        refuse_bare_layout(board)
        reasons: list[str] = []
        mines, unknown = board.mines, False
        try:
            replay = Replay(board, self.budget)
            reasons += self._check_logic(board, replay)
            if mines is None and replay.finished:
                mines = tuple(replay.caught)
        except WrongAnswerError as error:
            reasons.append(f"the stored answer is wrong: {error}")
        except OutOfBudgetError:
            reasons, unknown = [*reasons, "unknown: the budget ran out"], True
        if self.max_zeros is not None and (zeros := _zeros(board)) > self.max_zeros:
            reasons.append(
                f"it has {counted(zeros, 'number')} reading 0, more than {self.max_zeros}"
            )
        layout = None
        if self.unique and mines is not None:
            layout = likeness(Geometry.of(board), mines)
        return Finding(board.id, tuple(reasons), unknown), layout

    def _check_logic(self, board: Board, replay: Replay) -> Iterator[str]:
        line = parse_line(self.line or board.line or "exact")
        if board.grade in (GUESS, BEYOND, UNKNOWN):
            yield f"the stored grade {board.grade} is not that of a no-guess board"
        elif board.grade is not None:
            ladder = _ladder_up_to(board.grade, board.line, line)
            grade, below = ladder[-1], ladder[:-1]
            if below and replay.play(below):
                yield f"the stored grade {grade.name} is too high: {line_name(below)} finishes it"
            elif not replay.play(ladder):
                yield f"the stored grade {grade.name} is too low: that line stalls"
            if line[: len(ladder)] != ladder:  # What it has proved may be more than the line can.
                replay = Replay(board, self.budget)
        if not replay.play(line):
            left = len(replay.known.undecided)
            cause = "it needs deeper logic" if replay.play(EXACT) else "it needs a guess"
            yield f"{cause}: {line_name(line)} stalls with {counted(left, 'cell')} undecided"


def _ladder_up_to(grade: str, stored_line: str | None, chosen: Line) -> Line:
    """A grade is a place on the ladder of the record's own line."""
    rule, own = parse_rule(grade), chosen
    with suppress(
        InputError
    ):  # With `--line`, the record's line need not be one that is known here.
        own = parse_line(stored_line)
    return own[: own.index(rule) + 1] if rule in own else rule.ladder


def note_repeats(results: Iterable[tuple[Finding, LayoutKey | None]]) -> Iterator[Finding]:
    first_with: dict[LayoutKey, str] = {}
    for finding, layout in results:
        if layout in first_with:
            reason = f"its layout repeats {quote(first_with[layout])}, up to rotation or reflection"
            finding = finding._replace(reasons=(*finding.reasons, reason))
        elif layout is not None:
            first_with[layout] = finding.id
        yield finding


def _zeros(board: Board) -> int:
    if board.kind == "static":
        return sum(number in (0, ()) for _, _, number in board.clues)
    geometry, mines = Geometry.of(board), set(board.mines or ())
    numbered = set(geometry.cells()) - mines - set(board.blanks)
    numbers = (true_number(geometry, cell, mines, cell in board.too_high) for cell in numbered)
    return sum(number in (0, ()) for number in numbers)
