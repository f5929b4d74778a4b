"""A board, classic or static. One that exists has passed every check that needs no solver."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from nogcp.model.errors import AnswerError, InputError, quote
from nogcp.model.grid import Cell, neighbours
from nogcp.model.limits import MAX_SIDE, whole_number

#: An open cell: row, column and its number, or None for a safe cell that shows none.
OpenCell = tuple[int, int, int | None]
#: A player's move: action, row, column.
Move = tuple[str, int, int]
Counts = tuple[int | None, ...]

ACTIONS = ("open", "flag", "unflag", "chord")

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
        width, height = check_size(self.width, self.height)
        vars(self).update(width=width, height=height)
        vars(self).update(_clean_grid(self), **_clean_labels(self))
        _check_clues(self)
        if self.mines is not None:
            _check_answer(self, set(self.mines))
        elif self.start is not None:
            raise InputError("a board with a start needs its mines")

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
        from nogcp.model.drawing import svg

        return svg(self, answer=True)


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


def check_size(width: object, height: object) -> tuple[int, int]:
    return whole_number(width, "width", 1, MAX_SIDE), whole_number(height, "height", 1, MAX_SIDE)


def check_cell(value: object, name: str, width: int, height: int) -> Cell:
    row, col = _items(value, name, "[row, column]", length=2)
    if type(row) is not int or type(col) is not int:
        row, col = (whole_number(x, f"a row or column of {name}") for x in (row, col))
    if not (0 <= row < height and 0 <= col < width):
        raise InputError(f"{name} {quote((row, col))} is off the {width}x{height} board")
    return row, col


def _items(value: object, name: str, shape: str = "a list", length: int | None = None) -> list[Any]:
    is_list = type(value) in (list, tuple) or (
        isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
    )
    items = list(value) if is_list else None  # type: ignore[call-overload]
    if items is None or length not in (None, len(items)):
        raise InputError(f"{name} must be {shape}, not {quote(value)}")
    return items  # type: ignore[no-any-return]


def _clean_grid(board: Board) -> dict[str, Any]:
    size = board.width, board.height
    clean: dict[str, Any] = {
        "flags": _distinct(
            [check_cell(c, "flag", *size) for c in _items(board.flags, "flags")], "flag"
        ),
        "clues": _distinct([_clue(c, *size) for c in _items(board.clues, "clues")], "clue"),
        "moves": tuple(_move(move, *size) for move in _items(board.moves, "moves")),
        "row_counts": _counts(board.row_counts, "row_counts", board.height, board.width),
        "col_counts": _counts(board.col_counts, "col_counts", board.width, board.height),
    }
    if board.mines is not None:
        mines = [check_cell(cell, "mine", *size) for cell in _items(board.mines, "mines")]
        clean["mines"] = _distinct(mines, "mine")
    if board.start is not None:
        clean["start"] = check_cell(board.start, "start", *size)
    if board.total is not None:
        clean["total"] = whole_number(board.total, "total")
    return clean


def _clean_labels(board: Board) -> dict[str, Any]:
    for name in ("id", "line", "grade"):
        value = getattr(board, name)
        if not isinstance(value, str) and (value is not None or name == "id"):
            raise InputError(f"{name} must be text, not {quote(value)}")
    if not isinstance(board.no_total, bool):
        raise InputError(f"no_total must be true or false, not {quote(board.no_total)}")
    numbers = {"seed": board.seed, "index": board.index}
    return {name: whole_number(x, name) for name, x in numbers.items() if x is not None}


def _distinct(entries: list[Any], name: str) -> tuple[Any, ...]:
    """The entries in row-major order, no cell twice."""
    seen = Counter(entry[:2] for entry in entries)
    if len(seen) < len(entries):
        raise InputError(f"{name} {seen.most_common(1)[0][0]} is listed twice")
    return tuple(sorted(entries))


def _clue(value: object, width: int, height: int) -> OpenCell:
    *place, number = _items(value, "a clue", "[row, column, number]", length=3)
    cell = check_cell(place, "clue", width, height)
    if number is not None:
        around = len(neighbours(cell, width, height))
        number = whole_number(number, f"the number at {cell}", 0, around)
    return (*cell, number)


def _move(value: object, width: int, height: int) -> Move:
    action, *place = _items(value, "a move", "[action, row, column]", length=3)
    if action not in ACTIONS:
        raise InputError(f"unknown action {quote(action)}; use {', '.join(ACTIONS)}")
    return (action, *check_cell(place, "move", width, height))


def _counts(value: object, name: str, length: int, most: int) -> Counts | None:
    if value is None:
        return None
    counts = _items(value, name, f"a list of {length} counts", length)
    return tuple(
        None if count is None else whole_number(count, f"{name}[{place}]", 0, most)
        for place, count in enumerate(counts)
    )


def _check_clues(board: Board) -> None:
    room = board.width * board.height - len(board.clues)
    if board.total is not None and board.total > room:
        raise InputError(f"{board.total} mines do not fit in {room} closed cells")
    rows, cols = (counts or (None,) for counts in (board.row_counts, board.col_counts))
    by_row, by_col = (sum(count or 0 for count in counts) for counts in (rows, cols))
    if board.mines is None and None not in rows + cols and by_row != by_col:
        raise InputError(f"the row counts add up to {by_row}, but the column counts to {by_col}")
    opened = {clue[:2] for clue in board.clues} if board.flags else set()
    for flag in opened.intersection(board.flags):
        raise InputError(f"flag {flag} is on an open cell")


def _check_answer(board: Board, mines: set[Cell]) -> None:
    def compare(name: str, shown: int | None, actual: int) -> None:
        if shown not in (None, actual):
            cause = f"{name} reads {shown}, but the stored mines make it {actual}"
            raise AnswerError(cause, board.id)

    if board.start in mines:
        raise InputError(f"start {board.start} is on a mine")
    for row, col, number in board.clues:
        if (row, col) in mines:
            raise AnswerError(f"clue {row, col} is on a mine", board.id)
        around = neighbours((row, col), board.width, board.height)
        compare(f"clue {row, col}", number, len(mines.intersection(around)))
    for axis, (name, counts) in enumerate([("row", board.row_counts), ("col", board.col_counts)]):
        actual = Counter(mine[axis] for mine in mines) if counts else Counter()
        for place, count in enumerate(counts or ()):
            compare(f"the count of {name} {place}", count, actual[place])
    compare("the total", board.total, len(mines))
