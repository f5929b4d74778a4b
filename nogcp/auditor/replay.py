"""Replaying a board, taking only what is provable from what is confirmed."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from nogcp.auditor.choices import Count, count_of
from nogcp.auditor.exact import Model
from nogcp.auditor.geometry import Geometry
from nogcp.auditor.knowledge import TOTAL, Allowance, Clue, Known, Verdicts
from nogcp.auditor.twins import TWINS
from nogcp.auditor.variants import (
    FLOODING,
    law_clues,
    marked_line,
    meets,
    number_clue,
    require_known,
    true_number,
)
from nogcp.auditor.whole import OBEYS
from nogcp.game.position import position_of_board
from nogcp.model.board import Board, shape_of
from nogcp.model.cells import Cell, Number
from nogcp.model.limits import Budget
from nogcp.rules.lines import Line, grows
from nogcp.rules.registry import UsersRule
from nogcp.rules.rule import Rule
from nogcp.rules.users.answers import ask, refuse


class WrongAnswerError(Exception):
    """The stored mines disagree with a clue or with a proved cell."""


class Replay:
    """The rules are given `known` alone. The stored mines serve to open cells and to be checked."""

    def __init__(self, board: Board, budget: Budget) -> None:
        self.board, self.budget = board, budget
        self.classic, self.blanks = board.kind == "classic", set(board.blanks)
        total = len(board.mines or ()) if self.classic else board.total
        self.total = None if board.no_total else total
        self.answer = None if board.mines is None else set(board.mines)
        self.geometry = geometry = Geometry.of(board)
        require_known(geometry)
        self.cells, self._around = geometry.cells(), geometry.neighbours
        for law in OBEYS.keys() & board.laws:
            if self.answer is not None and not OBEYS[law](self.answer, set(self.cells)):
                raise WrongAnswerError(f"it breaks the law {law}")
        self.known = Known(set(self.cells))
        self.caught: set[Cell] = set()
        self._marks = {(row, col): mark for row, col, mark in board.marks}
        #: The cells that are known to be safe, and the numbers that they show; and those on mines.
        self.opened = {(row, col): number for row, col, number in board.clues}
        self._on_mines: dict[Cell, Count] = {}
        for cell, number in self.opened.items():
            self._show_number(cell, number)
        for name, clue in _counts_and_laws(board, geometry, self.total):
            self._show(name, clue)
        self._confirm(dict.fromkeys([*self.opened, *([board.start] if board.start else [])], False))

    def _show_number(self, cell: Cell, number: Number | None) -> None:
        if number is not None:
            self._show(str(cell), number_clue(self.geometry, cell, number, self._marks.get(cell)))

    def _show(self, name: str, clue: Clue) -> None:
        if self.answer is not None and not meets(self.answer, clue):
            raise WrongAnswerError(f"it does not fit the clue {name}")
        self.known.add_clue(name, clue, self.caught)

    def _confirm(self, verdicts: Verdicts) -> None:
        floods = self.classic and self.board.numbers in FLOODING
        while verdicts:
            self._decide(verdicts)
            zeros = [cell for cell in verdicts if floods and self.opened.get(cell) in (0, ())]
            flooded = self.known.undecided.intersection(n for z in zeros for n in self._around(z))
            verdicts = dict.fromkeys(flooded, False)

    def _decide(self, verdicts: Verdicts) -> None:
        for cell, mine in verdicts.items():
            if self.answer is not None and (cell in self.answer) != mine:
                raise WrongAnswerError(f"{cell} is provably {'a mine' if mine else 'safe'}")
        self.known.decide(verdicts)
        self.caught.update(cell for cell, mine in verdicts.items() if mine)
        for cell in sorted(verdicts.keys() - self.caught - self.opened.keys()):
            self.opened[cell] = None
            if self.classic and self.answer is not None and cell not in self.blanks:
                is_too_high = cell in self.board.too_high
                self.opened[cell] = true_number(self.geometry, cell, self.answer, is_too_high)
                self._show_number(cell, self.opened[cell])
        for cell in sorted(verdicts.keys() & self.board.mine_numbers):
            cells = frozenset(self.geometry.two_steps_from(cell))
            self._on_mines[cell] = Count(cells, len(cells.intersection(self.answer or ())))
            self._show(str(cell), self._on_mines[cell])

    @property
    def finished(self) -> bool:
        if self.classic and self.answer is not None:
            return self.known.undecided <= self.answer
        return not self.known.undecided

    def play(self, line: Line) -> bool:
        """Go on as far as the line gets. Return whether the board is finished."""
        while not self.finished and (verdicts := self._deduce(line)):
            self._confirm(verdicts)
        return self.finished

    def _deduce(self, line: Line) -> Verdicts:
        """Where the order of play matters, a whole round. Elsewhere any one deduction will do."""
        allowance = Allowance(self.budget.assumptions, self.budget.conflicts)
        for rule, whole_round in _schedule(line):
            if isinstance(rule, UsersRule):
                parts = filter(None, [self._ask(rule)])
            else:
                parts = filter(None, TWINS[rule.family.name](self.known, rule.size, allowance))
            verdicts = next(parts, {})
            for more in parts if whole_round else ():
                verdicts |= more
            if verdicts:
                return verdicts
        return {}

    def _ask(self, rule: UsersRule) -> Verdicts:
        """A user's rule has no twin, so it is asked itself, and held to the auditor's oracle."""
        opened = [(*cell, number) for cell, number in self.opened.items()]
        shown: dict[str, Any] = {"clues": opened, "flags": self.caught, "total": self.total}
        position = replace(self.board, **shown | self._variant_shown(), **_HIDDEN_FROM_A_RULE)
        where = self.board.place or "a board"
        answer = ask(rule, shape_of(position), position_of_board(position), where)
        if _layout_against(self.budget, position, answer) is not None:
            refuse(rule, position, answer, partial(_layout_against, self.budget), where)
        return {cell: mine for cell, mine in answer.items() if cell in self.known.undecided}

    def _variant_shown(self) -> dict[str, Any]:
        """What a static record needs in order to show the marks, mine numbers and laws."""
        board = self.board
        on_mines = (
            {"name": f"mine {c}", "cells": n.cells, "count": n.mines}
            for c, n in self._on_mines.items()
        )
        shown: dict[str, Any] = {"regions": [*board.regions, *(r for r in on_mines if r["cells"])]}
        shown["marks"] = [mark for mark in board.marks if mark[:2] in self.opened]
        if "balance" in board.laws and self.total is None:
            mines = _total_of(board)
            shown["laws"] = [law for law in board.laws if law != "balance"]
            shown["row_counts"] = [mines // board.height] * board.height
            shown["col_counts"] = [mines // board.width] * board.width
        return shown


def _total_of(board: Board) -> int:
    return len(board.mines or ()) if board.total is None else board.total


def _counts_and_laws(
    board: Board, geometry: Geometry, total: int | None
) -> Iterator[tuple[str, Clue]]:
    """The clues other than numbers, which show from the start."""
    for row, count in enumerate(board.row_counts or ()):
        if count is not None:
            yield f"row {row}", count_of(geometry.cells(rows=[row]), count)
    for col, count in enumerate(board.col_counts or ()):
        if count is not None:
            yield f"col {col}", count_of(geometry.cells(cols=[col]), count)
    for region in board.regions:
        name, mark = f"region {region.name}", getattr(region, "mark", None)
        if region.count is not None and mark:
            yield name, marked_line(region.cells, region.count, mark)
        elif region.count is not None:
            yield name, count_of(region.cells, region.count)
    for law in board.laws:
        yield from law_clues(geometry, law, _total_of(board))
    if total is not None:
        yield TOTAL, count_of(geometry.cells(), total)


_HIDDEN_FROM_A_RULE: dict[str, Any] = dict.fromkeys(
    [
        "mines",
        "start",
        "seed",
        "index",
        "line",
        "grade",
        "difficulty",
        "teaches",
        "player",
        "attempt",
        "hints",
        "times",
        "fingerprint",
    ]
) | {
    "kind": "static",
    "blanks": (),
    "too_high": (),
    "mine_numbers": (),
    "moves": (),
    "id": "",
    "source": "",
    "no_total": False,
}


def _layout_against(budget: Budget, position: Board, answer: Verdicts) -> frozenset[Cell] | None:
    known = Replay(position, budget).known
    known.decide(dict.fromkeys(position.flags, True))
    new = {cell: not mine for cell, mine in answer.items() if cell in known.undecided}
    is_denied = any(answer[cell] != (cell in position.flags) for cell in answer.keys() - new.keys())
    if not (new or is_denied):
        return None
    model = Model(known, budget.conflicts)
    if not is_denied:
        model.require_one_of(new)
    mines = model.solve()
    return None if mines is None else frozenset([*mines, *position.flags])


@lru_cache(maxsize=64)
def _schedule(line: Line) -> list[tuple[Rule, bool]]:
    """The rules worth trying, each with whether its whole round is needed.

    A rule that searches proves all that the searches on its own ladder do, so on a line that only
    gains from knowledge those are skipped.
    """
    lower = {below for rule in line for below in rule.ladder[:-1] if below.family.searches}
    return [
        (rule, not grows(line[: rung + 1]))
        for rung, rule in enumerate(line)
        if not (grows(line) and rule in lower)
    ]
