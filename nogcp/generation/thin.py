"""Thinning: start with every number, and take numbers away while the line still finishes."""

from dataclasses import dataclass
from functools import cached_property

from nogcp.generation.attempts import fits_difficulty
from nogcp.generation.effort import play_and_charge
from nogcp.generation.on_bits import PuzzlesOnBits
from nogcp.generation.request import Request
from nogcp.kernels.compiled import Array, Record
from nogcp.model.board import Board
from nogcp.model.meanings import reads_zero
from nogcp.play.bits.path import setting_of
from nogcp.play.hidden import CLOSED, SHOWN
from nogcp.play.rounds import RESTART
from nogcp.play.sampler import Sampler
from nogcp.rules.lines import EXACT, Line, quickest
from nogcp.rules.status import FINISHED, SPENT


@dataclass
class Thinner:
    request: Request
    #: It draws boards that show every number, listed in random order in its pool.
    sampler: Sampler
    line: Line
    #: As `attempts.Job` has them.
    settings: Record
    wanted: Array

    def fill(self, ledgers: Array) -> list[Board]:
        boards: list[Board] = []
        for ledger in ledgers:
            while self._has_budget(ledger) and ledger["attempts"] < self.settings["max_attempts"]:
                self.sampler.draw(int(ledger["index"]), int(ledger["attempts"]))
                ledger["attempts"] += 1
                if self._thin(ledger):
                    boards.append(self.sampler.board(int(ledger["index"])))
                    break
            else:
                break
        return boards

    def _has_budget(self, ledger: Record) -> bool:
        return bool(ledger["effort"] < self.settings["max_effort"])

    @cached_property
    def _on_bits(self) -> PuzzlesOnBits | None:
        if not self.sampler.qualifies(self.line) or not set(self.line) <= set(EXACT):
            return None
        setting = setting_of(self.sampler.boards)
        return PuzzlesOnBits(self.sampler.session, setting, self.line)

    def _finishes(self, ledger: Record) -> bool:
        status = self._on_bits.status(ledger) if self._on_bits else SPENT
        if status == SPENT:
            status = self._play(quickest(self.line), ledger)
        return status == FINISHED

    def _is_wanted(self, ledger: Record) -> bool:
        """Note the grade and the difficulty of the puzzle as it stands."""
        session, outcome = self.sampler.session, self._on_bits and self._on_bits.outcome()
        if outcome and outcome.status == FINISHED:
            ledger["rung"], ledger["difficulty"], is_exact = outcome.rung, outcome.difficulty, True
        elif self._play(self.line, ledger) == FINISHED:
            ledger["rung"], ledger["difficulty"] = session.deepest_rung, session.difficulty
            is_exact = session.rounds_are_exact
        else:
            return False
        fits = fits_difficulty(self.settings, ledger["difficulty"], is_exact)
        return bool(self.wanted[ledger["rung"]] and fits)

    def _play(self, line: Line, ledger: Record) -> int:
        return play_and_charge(self.sampler.session, line, RESTART, ledger)

    def _thin(self, ledger: Record) -> bool:
        """Remove numbers in random order while the line still finishes; say if the rest is wanted.

        One pass is enough: a number that is needed now is needed all the more with fewer others.
        An attempt that has begun is finished whatever its effort, or no large puzzle would be.
        """
        session, boards = self.sampler.session, self.request.boards

        if not self._finishes(ledger):
            return False
        left = boards.cells - boards.mines
        numbers = self.sampler.sampling.pool[:left].tolist()
        if self.request.max_zeros is not None:
            numbers.sort(key=lambda cell: not reads_zero(session.number_of(cell)))
        zeros = sum(reads_zero(session.number_of(cell)) for cell in numbers)
        for cell in numbers:
            if left == boards.numbers:
                break
            session.set_role(cell, CLOSED)
            if (left > 1 or boards.shown_counts) and self._finishes(ledger):
                left -= 1
                zeros -= reads_zero(session.number_of(cell))
            else:
                session.set_role(cell, SHOWN)
        return bool(zeros <= self.settings["max_zeros"]) and self._is_wanted(ledger)
