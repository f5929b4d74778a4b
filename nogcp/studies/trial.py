"""The pieces of a comparison that workers compute: the lines on the boards of a chunk."""

import time
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from nogcp.formats.native.cells import csv_text
from nogcp.formats.native.code import to_code
from nogcp.kernels.compiled import Array
from nogcp.model.board import Board
from nogcp.model.limits import Budget
from nogcp.model.random_boards import RandomBoards
from nogcp.oracle.solver import Solver
from nogcp.play.bits.fit import qualifies
from nogcp.play.bits.path import dealt, exhausting, random_deals, setting_of
from nogcp.play.loading import set_up
from nogcp.play.rounds import RESTART
from nogcp.play.sampler import Sampler
from nogcp.play.session import Session
from nogcp.play.warm import warm_up_lines
from nogcp.rules.lines import EXACT, GUESS, UNKNOWN, Line, quickest
from nogcp.rules.status import FINISHED, SPENT, require_sound

FINISHES, STALLS = "finished", "stalled"
_OUTCOMES = {FINISHED: FINISHES, SPENT: UNKNOWN}


@dataclass(frozen=True)
class Trial:
    #: A family of random boards, or the very boards.
    boards: RandomBoards | list[Board]
    indices: range
    seed: int
    lines: tuple[Line, ...]
    trust_flags: bool
    budget: Budget
    solver: Solver
    #: Whether each line plays every board unaided, and its costs are measured.
    is_unaided: bool

    @property
    def name(self) -> str:
        job = "lines" if self.is_unaided else "finishes"
        return f"{job}-{self.indices[0]}-{self.indices[-1]}"

    def compute(self) -> dict[str, Any]:
        """The boards counted by the lines' outcomes, each line's costs, and the boards on which the
        lines differ."""
        costs = [[0, 0, 0] for _ in self.lines]
        by_oracle = self._outcomes(EXACT, list(range(len(self.indices))))
        no_guess = [place for place, outcome in enumerate(by_oracle) if outcome == FINISHES]
        if self.is_unaided:
            every = self._unaided(by_oracle, costs)
            by_board = [every[place] for place in no_guess]
        else:
            by_board = list(
                zip(*(self._outcomes(line, no_guess) for line in self.lines), strict=True)
            )
        patterns = Counter("oracle " + " ".join(outcomes) for outcomes in by_board)
        patterns.update(
            GUESS if each == STALLS else UNKNOWN for each in by_oracle if each != FINISHES
        )
        rows = []
        for place, outcomes in zip(no_guess, by_board, strict=True):
            if len(set(outcomes)) > 1:
                board = self._board(place)
                rows.append([board.id, *outcomes, to_code(board)])
        return {"patterns": dict(patterns), "costs": costs, "rows": csv_text(rows)}

    def _outcomes(self, line: Line, places: list[int]) -> list[str]:
        """By the quickest sound way."""
        statuses = self._on_bits(line, places)
        for at in np.flatnonzero(statuses == SPENT).tolist():
            session, solvable = self._session(places[at], shortcuts=True)
            statuses[at] = self._play(session, line) if solvable else SPENT
        return [_OUTCOMES.get(status, STALLS) for status in statuses.tolist()]

    def _on_bits(self, line: Line, places: list[int]) -> Array:
        statuses = np.full(len(places), SPENT)
        if not self.solver.is_default:
            return statuses
        if isinstance(self.boards, list):
            boards = [self.boards[place] for place in places]
            for setting, own, deals in dealt(boards, line, self.budget, True):
                statuses[own] = exhausting(setting, line, gives_up=True)(deals).facts["status"]
        elif qualifies(self.boards, line, self.budget, shortcuts=True):
            setting, indices = setting_of(self.boards), np.array(places, np.int64)
            deals = random_deals(self.boards, setting, self.seed, indices + self.indices.start)
            statuses[:] = exhausting(setting, line, gives_up=True)(deals).facts["status"]
        return statuses

    def _unaided(self, by_oracle: list[str], costs: list[list[int]]) -> list[tuple[str, ...]]:
        """Each line's outcome on each board. What it took is added to `costs`."""
        warm_up_lines(
            self.lines, self.solver
        )  # Or the first line to need a solver would pay for loading it.
        every = []
        for place, oracle in enumerate(by_oracle):
            session, _ = self._session(place, shortcuts=False)
            every.append(
                tuple(self._timed(session, *each) for each in zip(self.lines, costs, strict=True))
            )
            assert oracle != STALLS or FINISHES not in every[-1], "a line beat the oracle"
        return every

    @cached_property
    def _samplers(self) -> dict[bool, Sampler]:
        """By whether they take shortcuts."""
        assert isinstance(self.boards, RandomBoards)
        return {
            on: Sampler(self.boards, self.seed, self.budget, on, solver=self.solver)
            for on in (True, False)
        }

    def _session(self, place: int, shortcuts: bool) -> tuple[Session, bool]:
        """With whether its clues are known to have a solution."""
        if isinstance(self.boards, RandomBoards):
            return self._samplers[shortcuts].draw(self.indices[place]), True
        return set_up(
            self.boards[place],
            trust_flags=self.trust_flags,
            budget=self.budget,
            shortcuts=shortcuts,
            solver=self.solver,
        )

    def _board(self, place: int) -> Board:
        if isinstance(self.boards, list):
            return self.boards[place]
        self._session(place, shortcuts=True)
        return self._samplers[True].board(self.indices[place])

    def _play(self, session: Session, line: Line) -> int:
        return require_sound(session.play(quickest(line), start=RESTART, give_up=session.shortcuts))

    def _timed(self, session: Session, line: Line, cost: list[int]) -> str:
        before = time.thread_time_ns(), session.assumptions, session.solver_calls
        status = self._play(session, line)
        after = time.thread_time_ns(), session.assumptions, session.solver_calls
        for place, (start, end) in enumerate(zip(before, after, strict=True)):
            cost[place] += end - start
        return _OUTCOMES.get(status, STALLS)
