"""`clue`: from a board's answer to a puzzle that a line finishes."""

import random
import warnings
from collections import Counter
from dataclasses import replace

from nogcp.formats.native.code import to_code
from nogcp.model.board import Board, hiding_total, shape_of, stored_mines
from nogcp.model.board_checks import CLASSIC
from nogcp.model.cells import cell_name
from nogcp.model.errors import GenerationError, InputError, NogcpWarning, found_in
from nogcp.model.ids import clued_id
from nogcp.model.laws import shares_the_total
from nogcp.model.limits import DEFAULT_BUDGET, Budget, whole_number
from nogcp.model.snapshots import split_marks
from nogcp.play.grade import grade_session
from nogcp.play.hidden import BARE, BLANK, CLOSED, SHOWN
from nogcp.play.loading import set_up
from nogcp.play.rounds import RESTART
from nogcp.play.session import Session
from nogcp.rules.lines import Line, grows, line_name, parse_line, quickest
from nogcp.rules.status import FINISHED, SPENT

MOST_CELLS_NAMED = 200


def clue(
    board: Board,
    line: str = "whatif:1",
    *,
    line_counts: bool = True,
    no_total: bool = False,
    seed: int = 0,
    budget: Budget = DEFAULT_BUDGET,
) -> Board:
    """The board with more numbers shown, so that the line finishes it and none of them can be left
    out. Another `seed` chooses others.

    A bare layout becomes a static puzzle, with row and column counts if `line_counts`. If even
    every number is not enough, it raises `GenerationError`.
    """
    chosen, board = parse_line(line), hiding_total(board, no_total)
    with found_in(board.place):
        stored_mines(board)
    if board.is_bare and (board.marks or board.mine_numbers):
        cause = "marks and mine numbers appear in play, so a bare layout with them needs a start"
        raise InputError(cause).at(board.place)
    puzzle = board
    if board.is_bare and shares_the_total(board.laws):
        puzzle = replace(board, total=len(stored_mines(board)))
    elif board.is_bare and line_counts:
        puzzle = _with_line_counts(board)
    # Hidden counts keep a layout that shows nothing yet from being taken for a bare one.
    playable = replace(puzzle, row_counts=(None,) * board.height) if puzzle.is_bare else puzzle
    session, _ = set_up(replace(playable, flags=()), budget=budget)
    cluer = _Cluer(session, chosen, _closed_roles(puzzle))
    if not cluer.finishes():
        cluer.show_all(board.place)
        cluer.thin(random.Random(whole_number(seed, "seed")))
    result = grade_session(session, chosen)
    if not result.finished:
        raise GenerationError("a budget ran out before the puzzle's grade was known")
    clues = {clue[:2]: clue[2] for clue in puzzle.clues}
    for index in cluer.added:
        is_blank = cluer.roles[index] & BLANK
        clues[session.shape.cell(index)] = None if is_blank else session.number_of(index)
    shown = split_marks([(*cell, number) for cell, number in clues.items()])["clues"]
    labels = {"line": line_name(chosen), "grade": result.grade}
    flags = tuple(flag for flag in puzzle.flags if flag not in clues)
    stale = dict.fromkeys(["seed", "index", "difficulty", "teaches"])
    made = replace(puzzle, clues=shown, flags=flags, moves=(), **labels, **stale)  # type: ignore[arg-type]
    if not board.id or to_code(made) == to_code(board):
        return made
    return replace(made, id=clued_id(board.id, to_code(made)))


def _with_line_counts(layout: Board) -> Board:
    """On a graph of one row, the columns' counts would give every cell away."""
    if layout.neighbours and layout.height == 1:
        return layout
    rows, cols = (Counter(mine[axis] for mine in stored_mines(layout)) for axis in (0, 1))
    return replace(
        layout,
        row_counts=tuple(rows[row] for row in range(layout.height)),
        col_counts=tuple(cols[col] for col in range(layout.width)),
    )


def _closed_roles(board: Board) -> dict[int, int]:
    """Each safe cell that could show more than it does, with its present role."""
    shape, is_classic = shape_of(board), board.kind == CLASSIC
    roles = dict.fromkeys(shape.present, CLOSED)
    roles |= dict.fromkeys(board.blanks if is_classic else (), BLANK)
    roles |= {
        clue[:2]: BARE if clue[2] is None and not is_classic else SHOWN for clue in board.clues
    }
    settled = {*stored_mines(board), board.start}
    return {shape.index(c): role for c, role in roles.items() if role != SHOWN and c not in settled}


class _Cluer:
    def __init__(self, session: Session, line: Line, roles: dict[int, int]) -> None:
        self.session, self.line, self.roles = session, line, roles
        self.added: list[int] = []
        self.is_spent = False

    def finishes(self, give_up: bool = True) -> bool:
        status = self.session.play(quickest(self.line), start=RESTART, give_up=give_up)
        self.is_spent = status == SPENT
        return status == FINISHED

    def _set(self, cells: list[int], shown: bool) -> None:
        for cell in cells:
            opened = BARE | BLANK if self.roles[cell] & BLANK else SHOWN
            self.session.set_role(cell, opened if shown else self.roles[cell])

    def show_all(self, place: str) -> None:
        session, self.added = self.session, list(self.roles)
        self._set(self.added, shown=True)
        if self.finishes(give_up=False):
            return
        left = session.shape.cells_at(session.clue_system().undecided)
        names = ", ".join(map(cell_name, left[:MOST_CELLS_NAMED]))
        if len(left) > MOST_CELLS_NAMED:
            names += f" and {len(left) - MOST_CELLS_NAMED:,} more"
        cause = "a budget runs out" if self.is_spent else f"{line_name(self.line)} stalls"
        raise GenerationError(
            f"{place or 'the board'}: even with every number shown, {cause} with these cells "
            f"undecided: {names}"
        )

    def thin(self, chance: random.Random) -> None:
        """Hide the numbers in random order: by halves, by quarters and at last one by one. Where
        knowing less may help the line, that last pass is repeated until it drops nothing."""
        self.added.sort(key=lambda _: chance.random())
        size = len(self.added)
        while True:
            size, before = max(size // 2, 1), len(self.added)
            was_spent = self._drop_runs(size)
            if size == 1 and (grows(self.line) or len(self.added) == before):
                break
        if was_spent:
            message = "a budget ran out, so some of the added numbers may not be needed"
            warnings.warn(message, NogcpWarning, stacklevel=3)

    def _drop_runs(self, size: int) -> bool:
        """Return whether a run was kept only because a budget ran out."""
        kept, was_spent = [], False
        for first in range(0, len(self.added), size):
            run = self.added[first : first + size]
            self._set(run, shown=False)
            if not self.finishes():
                self._set(run, shown=True)
                kept += run
                was_spent |= self.is_spent
        self.added = kept
        return was_spent
