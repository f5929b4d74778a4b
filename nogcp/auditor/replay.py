"""Replaying a board, taking only what is provable from what is confirmed."""

from nogcp.auditor.geometry import cells_of, neighbours
from nogcp.auditor.knowledge import TOTAL, Knowledge, Verdicts
from nogcp.auditor.rules import TWINS, Allowance
from nogcp.model.board import Board
from nogcp.model.cells import Cell
from nogcp.model.limits import Budget
from nogcp.rules.lines import Line


class WrongAnswerError(Exception):
    """The stored mines disagree with a clue or with a proved cell."""


class Replay:
    """The rules are given `known` alone. The stored mines serve to open cells and to be checked."""

    def __init__(self, board: Board, no_total: bool, budget: Budget) -> None:
        self.board, self.budget = board, budget
        self.answer = None if board.mines is None else set(board.mines)
        self.cells = cells_of(board)
        self.known = Knowledge(set(self.cells))
        self.caught: set[Cell] = set()
        self.given = {(row, col): number for row, col, number in board.clues}
        for cell, number in self.given.items():
            self._show(str(cell), self._around(cell), number)
        for row, count in enumerate(board.row_counts or ()):
            self._show(f"row {row}", self.cells[row * board.width :][: board.width], count)
        for col, count in enumerate(board.col_counts or ()):
            self._show(f"col {col}", self.cells[col :: board.width], count)
        if not no_total:
            self._show(TOTAL, self.cells, len(board.mines or ()) if board.start else board.total)
        self._confirm(dict.fromkeys([*self.given, *([board.start] if board.start else [])], False))

    def _around(self, cell: Cell) -> list[Cell]:
        return neighbours(self.board, cell)

    def _show(self, name: str, cells: list[Cell], mines: int | None) -> None:
        if mines is None:
            return
        if self.answer is not None and len(self.answer.intersection(cells)) != mines:
            raise WrongAnswerError(f"it does not fit the clue {name}")
        self.known.add_clue(name, cells, mines - len(self.caught.intersection(cells)))

    def _confirm(self, verdicts: Verdicts) -> None:
        for cell, mine in verdicts.items():
            if self.answer is not None and (cell in self.answer) != mine:
                raise WrongAnswerError(f"{cell} is provably {'a mine' if mine else 'safe'}")
        self.known.decide(verdicts)
        self.caught.update(cell for cell, mine in verdicts.items() if mine)
        if self.board.start and self.answer is not None:
            for cell in sorted(verdicts.keys() - self.caught):
                if cell not in self.given:  # A zero needs no flood: `count` clears around it.
                    around = self._around(cell)
                    self._show(str(cell), around, len(self.answer.intersection(around)))

    @property
    def finished(self) -> bool:
        if self.board.start and self.answer is not None:
            return self.known.undecided <= self.answer
        return not self.known.undecided

    def play(self, line: Line) -> bool:
        """Go on as far as the line gets. Return whether the board is finished."""
        rules = _worth_trying(line)
        while not self.finished and (verdicts := self._deduce(rules)):
            self._confirm(verdicts)
        return self.finished

    def _deduce(self, rules: Line) -> Verdicts:
        allowance = Allowance(self.budget.assumptions, self.budget.conflicts)
        found = (TWINS[rule.family.name](self.known, rule.size, allowance) for rule in rules)
        return next(filter(None, found), {})


def _worth_trying(line: Line) -> Line:
    """A rule that searches proves all that the searches on its own ladder do, so skip those."""
    lower = {below for rule in line for below in rule.ladder[:-1] if below.family.searches}
    return tuple(rule for rule in line if rule not in lower)
