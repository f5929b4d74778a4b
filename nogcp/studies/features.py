"""The columns that `--features` and `--split` add to a table."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace

from nogcp.analysis.measures import chain_length, clues_at_once
from nogcp.generation.symmetry import fingerprint
from nogcp.model.board import Board
from nogcp.model.cells import MINE
from nogcp.play.outcome import Grade
from nogcp.play.rounds import RESTART
from nogcp.play.session import Session
from nogcp.rules.lines import GUESS, QUICK_ORACLE, Line, parse_line
from nogcp.rules.status import FINISHED

FEATURES = ["min_clues", "min_chain", "difficulty"]
#: One is chosen by a hash, so their odds are 8:1:1.
SPLITS = 8 * ["train"] + ["validation", "test"]
_PAIR = parse_line("pair")


#: `min_clues` and `min_chain`.
Measures = tuple[int | None, int | None]
#: It gives a session that holds the board, if its clues are known to have a solution.
GetSession = Callable[[], Session | None]


def known_features(result: Grade, line: Line) -> Measures | None:
    """Where they follow from the grade, which spares playing the board again."""
    if result.grade == GUESS:
        return None, None
    for rung, rule in enumerate(_PAIR):
        if result.grade == rule.name and line[: rung + 1] == rule.ladder:
            return (2 if rung else 1), 0
    return None


@dataclass(frozen=True)
class Extras:
    """The columns that follow a dataset's usual ones."""

    features: bool = False
    split: bool = False

    @property
    def columns(self) -> list[str]:
        names = [*FEATURES] if self.features else []
        if self.features or self.split:
            names.append("layout_key")
        return [*names, "split"] if self.split else names

    def cells(
        self, board: Board, result: Grade, known: Measures | None, get_session: GetSession
    ) -> tuple[object, ...]:
        cells: tuple[object, ...] = ()
        if self.features:
            cells = *(known or _measures(result, get_session())), result.difficulty
        if self.features or self.split:
            key = layout_key(board, get_session)
            cells += (key, split_of(key)) if self.split else (key,)
        return cells


def _measures(result: Grade, session: Session | None) -> Measures:
    if session is None:
        return None, None
    min_clues = clues_at_once().to_finish(session) if result.finished else None
    return min_clues, None if result.grade == GUESS else chain_length().to_finish(session)


def split_of(key: str | None) -> str | None:
    """It depends on the key alone, so a layout and its mirror images are never apart."""
    if key is None:
        return None
    return SPLITS[int(hashlib.sha256(key.encode()).hexdigest(), 16) % len(SPLITS)]


def layout_key(board: Board, get_session: GetSession) -> str | None:
    """None for a board that stores no answer and has no single one."""
    if board.mines is None:
        session = get_session()
        if session is None or session.play(QUICK_ORACLE, start=RESTART, give_up=True) != FINISHED:
            return None
        mines = (cell for cell, value in session.since(0) if value == MINE)
        board = replace(board, mines=session.shape.cells_at(mines))
    return "k" + fingerprint(board).hex()  # With a letter, no spreadsheet takes it for a number.
