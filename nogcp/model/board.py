"""A board, classic or static. One that exists has passed every check that needs no solver."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from nogcp.model.board_checks import Counts, Move, checked_fields
from nogcp.model.cells import Cell, OpenCell
from nogcp.model.drawing import Picture
from nogcp.model.errors import InputError, quote
from nogcp.model.player_view import PlayerView
from nogcp.model.shape import Shape, rectangle

BARE_LAYOUT = "a bare layout needs a first click: give --start R,C or --start best"


@dataclass(frozen=True)
class Board:
    """One board. The fields are the keys of the JSON record; lists are accepted for tuples.

    A `start` makes the board classic. `mines` is the answer, and no solver is ever given it.
    """

    width: int
    height: int
    mines: tuple[Cell, ...] | None = None
    start: Cell | None = None
    clues: tuple[OpenCell, ...] = ()
    flags: tuple[Cell, ...] = ()
    row_counts: Counts | None = None
    col_counts: Counts | None = None
    total: int | None = None
    moves: tuple[Move, ...] = ()
    id: str = ""
    line: str | None = None
    no_total: bool = False
    grade: str | None = None
    seed: int | None = None
    index: int | None = None
    #: The file and record that the board came from, for error messages.
    source: str = field(default="", compare=False, repr=False)

    def __post_init__(self) -> None:
        vars(self).update(checked_fields(vars(self)))

    @property
    def kind(self) -> str:
        return "static" if self.start is None else "classic"

    @property
    def has_line_counts(self) -> bool:
        return self.row_counts is not None or self.col_counts is not None

    @property
    def is_bare(self) -> bool:
        """Whether this is only a layout, which needs a first click before it can be played."""
        shows_something = self.clues or self.has_line_counts or self.total is not None
        return self.mines is not None and self.start is None and not shows_something

    @property
    def place(self) -> str:
        """How an error message points to this board."""
        return self.source or (f"board {quote(self.id)}" if self.id else "")

    def _repr_svg_(self) -> str:
        """A notebook draws the board, with its mines if it stores them."""
        return picture(self, answer=True).svg()


def shape_of(board: Board) -> Shape:
    return rectangle(board.width, board.height)


def player_view(board: Board) -> PlayerView:
    """A classic game with the board's flags placed and its first click made."""
    blanks = [(row, col) for row, col, number in board.clues if number is None]
    view = PlayerView(shape_of(board), board.mines or (), blanks)
    view.flags.update(board.flags)
    view.open([*(clue[:2] for clue in board.clues), *([board.start] if board.start else [])])
    return view


def shown_clues(board: Board) -> Iterable[OpenCell]:
    """A static board's open cells, or a classic board's after its first click."""
    return board.clues if board.start is None else sorted(player_view(board).clues())


def picture(board: Board, answer: bool) -> Picture:
    """What a player sees at the start. `answer` adds the mines, and a classic board's numbers."""
    shape = shape_of(board)
    opened = {(row, col): number for row, col, number in shown_clues(board)}
    mines = set(board.mines or ()) if answer else set()
    numbers = dict(opened)
    if answer and board.start:
        for cell in set(shape.cells) - mines - opened.keys():
            numbers[cell] = len(mines.intersection(shape.neighbours(cell)))
    return Picture(
        shape,
        opened=opened.keys(),
        numbers={c: n for c, n in numbers.items() if n is not None and (n or not board.start)},
        mines=mines,
        flags=set(board.flags) - mines - numbers.keys(),
        start=board.start,
        row_counts=board.row_counts,
        col_counts=board.col_counts,
    )


def trusted_board(fields: dict[str, Any]) -> Board:
    """A board from fields that nogcp made itself, without the checks, which cost more than
    generating a small board does."""
    board = object.__new__(Board)
    vars(board).update(fields)
    return board


def check_board(value: object) -> Board:
    if not isinstance(value, Board):
        raise InputError(
            f"expected a Board, not {quote(value)}; nogcp.parse gives the board of a text or code, "
            "and nogcp.read yields those of a file"
        )
    return value


def as_boards(boards: Board | Iterable[Board]) -> Iterator[Board]:
    """Let one board stand for a list of one."""
    many = isinstance(boards, Iterable) and not isinstance(boards, str | bytes | Mapping)
    return map(check_board, boards if many else [boards])  # type: ignore[arg-type]


def stored_mines(board: Board) -> tuple[Cell, ...]:
    if board.mines is None:
        raise InputError("this needs the layout, and the board stores no mines")
    return board.mines
