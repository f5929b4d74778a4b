"""`steps`: a row for each round of a board's play."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING

from nogcp.analysis.measures import chain_length, clues_at_once
from nogcp.analysis.narration import split
from nogcp.batch.ordered import Progress, Workers, reporting
from nogcp.formats.given import Boards, as_boards
from nogcp.formats.native.code import to_code
from nogcp.model.board import Board
from nogcp.model.cells import Cell, cell_name
from nogcp.model.limits import DEFAULT_BUDGET, Budget
from nogcp.model.trace import Round
from nogcp.play.loading import set_up
from nogcp.play.session import Session
from nogcp.play.tracing import recorded_rounds
from nogcp.play.warm import warm_up
from nogcp.rules.lines import EXACT, GUESS, QUICK_ORACLE, UNKNOWN, Line, parse_line
from nogcp.rules.status import FINISHED, SPENT, require_sound
from nogcp.studies.dataset import Row, to_frame
from nogcp.studies.features import Extras, layout_key, split_of

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ["id", "round", "rule", "proved", "undecided", "frontier"]
COLUMNS += ["uses_total", "min_clues", "min_chain", "position"]
KEY_COLUMNS = ["safe", "mines"]


def named(cells: Iterable[Cell]) -> str:
    return " ".join(map(cell_name, cells))


@dataclass(frozen=True)
class Stepper:
    """Turns a board into its rows. It can be sent to a worker."""

    line: Line
    trust_flags: bool
    budget: Budget
    #: How to write the cells of an answer key, or None for no keys.
    write_key: Callable[[Iterable[Cell]], object] | None = None
    split: bool = False

    @property
    def columns(self) -> list[str]:
        keys = [] if self.write_key is None else KEY_COLUMNS
        return [*COLUMNS, *keys, *Extras(split=self.split).columns]

    def __call__(self, board: Board) -> list[Row]:
        session, solvable = set_up(board, trust_flags=self.trust_flags, budget=self.budget)
        rows, last = list(self._rows(session, solvable)), Row()
        if self.split:
            key = layout_key(board, lambda: session if solvable else None)
            last = key, split_of(key)
        return [(board.id, number, *row, *last) for number, row in enumerate(rows, 1)]

    def _rows(self, session: Session, solvable: bool) -> Iterator[Row]:
        for played in recorded_rounds(session, self.line) if solvable else [Round(None, ())]:
            yield *self._cells(session, played), *self._key(session, solvable)
            if played.rung is None:
                return
        if self.write_key is not None:
            yield from self._guess_row(session, self.write_key(()))

    def _key(self, session: Session, solvable: bool) -> Row:
        if self.write_key is None:
            return ()
        mark = session.decided
        is_whole = solvable and session.exhaust(EXACT)
        forced = split(session.shape.cells, session.since(mark))
        session.rewind(mark)
        return tuple(self.write_key(cells) if is_whole else UNKNOWN for cells in forced)

    def _guess_row(self, session: Session, nothing: object) -> Iterator[Row]:
        """Where the oracle stalls, which may be further on than the line did."""
        status = require_sound(session.play(QUICK_ORACLE))
        if status == FINISHED:
            return
        _, _, *others = self._cells(session, Round(None, ()))
        if status == SPENT:
            yield UNKNOWN, None, *others, UNKNOWN, UNKNOWN
        else:
            yield GUESS, 0, *others, nothing, nothing

    def _cells(self, session: Session, played: Round) -> Row:
        """The session stands just before the round."""
        sizes = session.shape.size - session.decided, session.frontier_size()
        position = to_code(session.position())
        if played.rung is None:
            return UNKNOWN, None, *sizes, None, None, None, position
        rule = self.line[played.rung]
        least = clues_at_once().to_prove_a_cell(session), chain_length().to_prove_a_cell(session)
        return rule.name, len(played.proved), *sizes, session.needs_total(rule), *least, position


def steps(
    boards: Boards,
    line: str = "exact",
    *,
    no_total: bool = False,
    trust_flags: bool = False,
    budget: Budget = DEFAULT_BUDGET,
    workers: int = 1,
    progress: Progress | None = None,
    keys: bool = False,
    split: bool = False,
) -> "pd.DataFrame":
    """A row for each round of each board, as far as the line gets. Where a budget runs out, a last
    row has the rule `unknown`. `keys` adds all the cells that the oracle forces in each position,
    and a last row with the rule `guess` for a board that needs one. `split` adds
    `layout_key` and `split`, as in `grade`."""
    stepper = Stepper(parse_line(line), trust_flags, budget, named if keys else None, split)
    tables = Workers(workers).map_each(stepper, as_boards(boards, no_total), warm_up)
    return to_frame(list(chain.from_iterable(reporting(tables, progress))), stepper.columns)
