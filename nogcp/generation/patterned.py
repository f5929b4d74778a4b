"""Rejection, and repair by opening cells, for boards whose clues are not all counts. It is the loop
of `attempts`, in Python."""

from dataclasses import dataclass
from random import Random

from nogcp.generation.attempts import STALL_BINS, fits_difficulty
from nogcp.generation.effort import play_and_charge
from nogcp.generation.request import Request
from nogcp.kernels.compiled import Array, Record
from nogcp.model.board import Board
from nogcp.model.cells import SAFE
from nogcp.model.meanings import reads_zero
from nogcp.play.hidden import BLANK, SHOWN
from nogcp.play.rounds import RESTART, RESUME
from nogcp.play.sampler import Sampler
from nogcp.play.session import Session
from nogcp.rules.lines import Line
from nogcp.rules.status import FINISHED


@dataclass
class PatternMaker:
    request: Request
    sampler: Sampler
    line: Line
    #: As `attempts.Job` has them.
    settings: Record
    wanted: Array

    def fill(self, ledgers: Array) -> list[Board]:
        boards = []
        for ledger in ledgers:
            if not self._find(ledger):
                break
            boards.append(self.sampler.board(int(ledger["index"])))
        return boards

    def _find(self, ledger: Record) -> bool:
        settings = self.settings
        while ledger["effort"] < settings["max_effort"]:
            if ledger["attempts"] >= settings["max_attempts"]:
                break
            key = int(ledger["index"]), int(ledger["attempts"])
            session = self.sampler.draw(*key)
            ledger["attempts"] += 1
            if self._finishes(session, ledger, Random(repr((self.request.seed, *key)))):
                ledger["rung"], ledger["difficulty"] = session.deepest_rung, session.difficulty
                if self._is_wanted(session, ledger):
                    return True
        return False

    def _finishes(self, session: Session, ledger: Record, chance: Random) -> bool:
        """A repaired board is played again from its start, which is where its grade comes from."""
        repairs = self.request.method == "repair"
        ledger["changes"], ledger["stalls"][:] = 0, 0
        status = play_and_charge(session, self.line, RESTART, ledger, give_up=not repairs)
        changes_here = 0
        while repairs and status != FINISHED and self._open_a_cell(session, chance):
            ledger["changes"] += 1
            ledger["rounds"] += 1
            changes_here, mark = changes_here + 1, session.decided
            status = play_and_charge(session, self.line, RESUME, ledger, give_up=False)
            if status == FINISHED or any(value == SAFE for _, value in session.since(mark)):
                ledger["stalls"][min(changes_here, STALL_BINS) - 1] += 1
                changes_here = 0
        if status == FINISHED and ledger["changes"]:
            status = play_and_charge(session, self.line, RESTART, ledger)
        return status == FINISHED

    def _open_a_cell(self, session: Session, chance: Random) -> bool:
        """A random safe one, on the frontier if one is there. Return whether there was any."""
        (layout, _), system = session.layout_and_roles(), session.clue_system()
        safe = [cell for cell in system.undecided if layout[cell] == SAFE]
        cells = sorted(set(safe).difference(system.far_cells())) or safe
        if not cells:
            return False
        cell = cells[int(chance.random() * len(cells))]
        session.give(cell)
        return True

    def _is_wanted(self, session: Session, ledger: Record) -> bool:
        layout, roles = session.layout_and_roles()
        shows = (layout == SAFE) & (roles < BLANK) if session.is_classic else roles == SHOWN
        zeros = sum(reads_zero(session.number_of(cell)) for cell in shows.nonzero()[0].tolist())
        fits = fits_difficulty(self.settings, ledger["difficulty"], session.rounds_are_exact)
        return bool(self.wanted[ledger["rung"]] and fits and zeros <= self.settings["max_zeros"])
