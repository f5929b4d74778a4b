"""The way onto the bit path from Python."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from nogcp.bitboards.forms import Form
from nogcp.bitboards.program import Manner, program_for
from nogcp.bitboards.witness import SETS_PER_CELL, Stack
from nogcp.formats.bitmaps import layouts_of
from nogcp.kernels.compiled import Array, direct
from nogcp.model.board import Board, shown_total
from nogcp.model.board_checks import CLASSIC, Counts
from nogcp.model.cells import Cell
from nogcp.model.limits import MAX_INTEGER, Budget
from nogcp.model.random_boards import RandomBoards
from nogcp.model.shape import rectangle
from nogcp.play.bits.dealing import deal_each, new_dealer
from nogcp.play.bits.fit import takes_the_boards, takes_the_work
from nogcp.play.bits.game import BOARD, LAYOUT, NUMBERED, SAFE, SETS_PER_DEAL, Score, Table
from nogcp.play.bits.grading import Grading, play_each
from nogcp.play.bits.packing import Packing, packing_for
from nogcp.play.hidden import SHOWN
from nogcp.play.outcome import Outcomes, new_outcomes
from nogcp.rules.lines import EXACT, ORACLE, Line, has_oracle, parse_line
from nogcp.rules.status import require_sound

_COUNT, _SUBSET, _PAIR = parse_line("pair")
#: Here the search for witnesses is the oracle, and is quicker than a what-if.
_QUICKEST_ORACLE: Line = (_COUNT, _PAIR, ORACLE)


class Setting(NamedTuple):
    """What boards must have in common to be played in one call."""

    width: int
    height: int
    #: The rows and the columns that show a count.
    rows: tuple[int, ...]
    columns: tuple[int, ...]
    is_classic: bool
    shows_total: bool

    @property
    def packing(self) -> Packing:
        return packing_for(self.width, self.height, bool(self.rows or self.columns))


def setting_of(boards: Board | RandomBoards) -> Setting:
    is_classic, size = boards.kind == CLASSIC, (boards.width, boards.height)
    if isinstance(boards, Board):
        rows, columns = _shown(boards.row_counts), _shown(boards.col_counts)
        shows_total = shown_total(boards) is not None
    else:
        shape, shown = boards.shape, boards.shown_counts
        rows = tuple(row for row, clue in enumerate(shape.row_clues) if clue in shown)
        columns = tuple(col for col, clue in enumerate(shape.col_clues) if clue in shown)
        shows_total = boards.shows_total
    return Setting(*size, rows, columns, is_classic, shows_total)


def _shown(counts: Counts | None) -> tuple[int, ...]:
    if counts is None:
        return ()
    return tuple(place for place, count in enumerate(counts) if count is not None)


@lru_cache(maxsize=64)
def table_for(setting: Setting) -> Table:
    packing, cells = setting.packing, rectangle(setting.width, setting.height).cells
    in_rows = [cell for cell in cells if cell[0] in setting.rows]
    in_columns = [cell for cell in cells if cell[1] in setting.columns]
    return Table(packing.form, packing.packed(cells, in_rows, in_columns), setting.shows_total)


def manner_for(
    setting: Setting, line: Line, in_rounds: bool, gives_up: bool = False, least_rung: int = 0
) -> Manner:
    form = setting.packing.form
    sets = np.empty((SETS_PER_CELL * form.cells, setting.packing.bytes_per_set), np.uint8)
    gives_up = gives_up and not setting.is_classic
    return Manner(
        program_for(line),
        in_rounds,
        setting.is_classic,
        gives_up,
        least_rung,
        Stack(form, sets, np.zeros(1, np.int64)),
    )


def quickest_on_bits(line: Line) -> Line:
    """A line that ends in the same position."""
    if has_oracle(line):
        return _QUICKEST_ORACLE
    return tuple(rule for rule in line if rule is not _SUBSET) if _PAIR in line[:3] else line


def dealt(
    boards: Sequence[Board], line: Line, budget: Budget, shortcuts: bool
) -> Iterator[tuple[Setting, list[int], Array]]:
    """For each setting among the boards that qualify: their places, and their deals."""
    if not takes_the_work(line, budget, shortcuts):
        return
    places = defaultdict(list)
    for place, board in enumerate(boards):
        if takes_the_boards(board):
            places[setting_of(board)].append(place)
    for setting, own in places.items():
        yield setting, own, deals_of([boards[place] for place in own], setting)


def deals_of(boards: Sequence[Board], setting: Setting) -> Array:
    packing = setting.packing
    deals = packing.empty_sets(len(boards), SETS_PER_DEAL)
    deals[:, LAYOUT] = packing.from_rows(layouts_of(boards))
    deals[:, SAFE] = packing.packed(*map(_open_cells, boards))
    if setting.is_classic:
        deals[:, NUMBERED] = table_for(setting).cells[BOARD]
    else:
        numbered = ([clue[:2] for clue in each.clues if clue[2] is not None] for each in boards)
        deals[:, NUMBERED] = packing.packed(*numbered)
    return deals


def _open_cells(board: Board) -> set[Cell]:
    cells = {board.start} if board.start else set()
    for row, col, _ in board.clues:
        cells.add((row, col))
    return cells


def rows_of_deals(setting: Setting, deals: Array) -> tuple[Array, Array]:
    """The layouts and the roles of random boards that have not been played, with a byte a cell."""
    layouts = setting.packing.to_rows(deals[:, LAYOUT])
    given = deals[:1] if setting.is_classic else deals  # There it is always the first click.
    return layouts, np.broadcast_to(setting.packing.to_rows(given[:, SAFE]) * SHOWN, layouts.shape)


def random_deals(boards: RandomBoards, setting: Setting, seed: int, indices: Array) -> Array:
    deals = setting.packing.empty_sets(len(indices), SETS_PER_DEAL)
    deal_each(new_dealer(boards, setting.packing, seed), indices, deals)
    return deals


#: It plays an array of deals.
Player = Callable[[Array], Outcomes]


def grading(setting: Setting, line: Line) -> Player:
    """It gives the whole outcome of each."""
    return _grading(setting, line, threading.get_ident())


@lru_cache(maxsize=32)
def _grading(setting: Setting, line: Line, thread: int) -> Player:
    """Making one takes longer than a board does. It has scratch, so no two threads share it."""
    return _player(setting, line, manner_for(setting, line, in_rounds=True), MAX_INTEGER, True)


def exhausting(setting: Setting, line: Line, gives_up: bool = False) -> Player:
    """It takes each as far as a line gets. Only the status and the cells decided mean anything."""
    manner = manner_for(setting, quickest_on_bits(line), False, gives_up)
    return _player(setting, line, manner, MAX_INTEGER, False)


def stepping(setting: Setting, line: Line, rounds: int) -> Player:
    """It takes each so many rounds further. The status is PAUSED if it had that many to play."""
    return _player(setting, line, manner_for(setting, line, in_rounds=True), rounds, False)


def _player(setting: Setting, line: Line, manner: Manner, most_rounds: int, grades: bool) -> Player:
    table, spare, run = table_for(setting), new_outcomes(1, EXACT), _play_each(manner.stack.form)
    task = Grading(grades, *_programs(line), Score(spare.facts[0], spare.rounds[0], MAX_INTEGER))

    def play(deals: Array) -> Outcomes:
        outcomes = new_outcomes(len(deals), line)
        require_sound(run(table, deals, manner, most_rounds, task, outcomes))
        return outcomes

    return play


@lru_cache(maxsize=64)
def _programs(line: Line) -> tuple[Array, Array, Array]:
    quickest = quickest_on_bits(line)
    local = tuple(takewhile(lambda rule: not rule.family.searches, quickest))
    return program_for(local), program_for(quickest), program_for(_QUICKEST_ORACLE)


@cache
def _play_each(form: Form) -> Callable[..., int]:
    return direct(play_each)
