"""A board, classic or static. One that exists has passed every check that needs no solver."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field
from itertools import chain, repeat
from typing import Any

from nogcp.model.board_checks import CLASSIC, STATIC, Counts, Move, checked_fields
from nogcp.model.cells import Cell, OpenCell
from nogcp.model.errors import InputError, quote
from nogcp.model.grids import PLUS, SQUARE, Outline
from nogcp.model.ids import with_hidden_total
from nogcp.model.meanings import COUNT, Marked
from nogcp.model.numbering import Numbering
from nogcp.model.shape import Cells, Shape, definitions_of, make_shape, rectangle
from nogcp.model.shape_checks import MarkedRegion, Region
from nogcp.model.variant_checks import VARIANT_KEYS, check_fingerprint, marked_places
from nogcp.model.version import LATEST_FORMAT, PLAIN_FORMAT, SHAPED_FORMAT, VARIANT_FORMAT
from nogcp.model.wording import speaks_flags

#: The keys that format version 2 added, each with the value that it has on a plain board.
SHAPE_KEYS: dict[str, Any] = {
    "grid": SQUARE,
    "wrap": False,
    "neighbours": None,
    "holes": (),
    "blanks": (),
    "regions": (),
    "kind": None,
    "outlines": None,
}
LATER_KEYS = SHAPE_KEYS | VARIANT_KEYS


class _Implied(str):
    """A kind that follows from `start`. It binds no copy that `replace` gives another start."""


class _KindByStart:
    """The `kind` of a board that stores none."""

    _static, _classic = _Implied(STATIC), _Implied(CLASSIC)

    def __get__(self, board: "Board | None", owner: type) -> str | None:
        if board is None:
            return None
        return self._static if board.start is None else self._classic


@dataclass(frozen=True)
class Board:
    """One board. The fields are the keys of the JSON record; lists are accepted for tuples.

    A `start` makes the board classic, and so does `kind`. `mines` is the answer, and no
    solver is ever given it.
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
    #: Whether the mine total is hidden from the player.
    no_total: bool = False
    grade: str | None = None
    seed: int | None = None
    index: int | None = None
    #: The file and record that the board came from, for error messages.
    source: str = field(default="", compare=False, repr=False)
    _: KW_ONLY
    grid: str = SQUARE
    wrap: bool = False
    neighbours: tuple[Cells, ...] | None = None
    holes: Cells = ()
    blanks: Cells = ()
    #: Each has a `name`, `cells` and a `count`. A mapping with those keys is accepted.
    regions: tuple[Region, ...] = ()
    #: `classic` or `static`.
    kind: str = _KindByStart()  # type: ignore[assignment]
    outlines: tuple[Outline, ...] | None = None
    #: For clues that are not counts. A region may also have a `mark`.
    numbers: str = COUNT
    too_high: Cells = ()
    laws: tuple[str, ...] = ()
    marks: tuple[tuple[int, int, str], ...] = ()
    mine_numbers: Cells = ()
    #: Of what a user's own number and laws do on this board. It is filled in if it is left out.
    fingerprint: str | None = None
    #: What `campaign` notes of a level.
    difficulty: float | None = None
    teaches: str | None = None
    #: Of the attempt that `moves` records: who made it, which try it was, the hints that it took,
    #: and each move's seconds from the start.
    player: str | None = None
    attempt: int | None = None
    hints: int | None = None
    times: tuple[float, ...] | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        stated_kind = None if type(self.kind) is _Implied else self.kind
        checked = checked_fields(vars(self) | {"kind": stated_kind})
        object.__setattr__(self, "__dict__", checked)

    @property
    def has_line_counts(self) -> bool:
        return self.row_counts is not None or self.col_counts is not None

    @property
    def is_bare(self) -> bool:
        """Whether this is only a layout, which needs a first click before it can be played."""
        shows_something = self.clues or self.has_line_counts or self.total is not None
        shows_something = shows_something or any(each.count is not None for each in self.regions)
        return self.mines is not None and self.kind == STATIC and not shows_something

    @property
    def place(self) -> str:
        """How an error message points to this board."""
        return self.source or (f"board {quote(self.id)}" if self.id else "")

    def _repr_svg_(self) -> str:
        """A notebook draws the board, with its mines if it stores them. This is the one import
        that points up, and pyproject.toml declares it to the import check."""
        from nogcp.drawing.board import draw

        return draw(self, answer=True)


def shape_of(board: Board) -> Shape:
    size, graph, outlines = (board.width, board.height), board.neighbours, board.outlines
    is_drawn = board.wrap or graph or board.holes or board.regions or outlines
    is_variant = board.numbers != COUNT or board.laws or board.marks or board.mine_numbers
    if board.grid == SQUARE and not (is_drawn or is_variant):
        return rectangle(*size)
    regions = tuple([(region.name, region.cells) for region in board.regions])
    marked = marked_places(board.regions)
    kinds = board.numbers, board.laws, bool(board.marks or marked), bool(board.mine_numbers)
    variant = *kinds, marked, definitions_of(board.numbers, board.laws)
    shape = make_shape(
        *size, board.grid, board.wrap, graph, board.holes, regions, outlines, *variant
    )
    check_fingerprint(board.fingerprint, shape)  # The function may have been defined again since.
    return shape


def shape_fields(shape: Shape, counts: Iterable[int | None] = ()) -> dict[str, Any]:
    """The fields that give a board this shape. Regions that are given no count show none."""
    fields: dict[str, object] = {"grid": shape.grid, "wrap": shape.wrap, "neighbours": shape.graph}
    counted = zip(shape.regions, chain(counts, repeat(None)), strict=False)
    regions = tuple([_region(*region, count) for region, count in counted])
    fields |= {"holes": shape.holes, "regions": regions, "outlines": shape.outlines}
    fields |= {"numbers": shape.numbers, "laws": shape.laws, "fingerprint": shape.fingerprint}
    used = {key: value for key, value in fields.items() if value != LATER_KEYS[key]}
    return {"width": shape.width, "height": shape.height, **used}


def _region(name: str, cells: Cells, count: int | None) -> Region:
    if isinstance(count, Marked):
        return MarkedRegion(name, cells, int(count), count.mark)
    return Region(name, cells, count)


def numbering_of(board: Board, mines: Iterable[Cell]) -> Numbering:
    marks = {(row, col): mark for row, col, mark in board.marks}
    return Numbering(shape_of(board), frozenset(mines), frozenset(board.too_high), marks)


def format_of(board: Board) -> int:
    """The lowest version that holds it."""
    if board.fingerprint:
        return LATEST_FORMAT
    if board.grid == PLUS or shape_of(board).is_patterned:
        return VARIANT_FORMAT
    return SHAPED_FORMAT if shape_keys(board) else PLAIN_FORMAT


def shape_keys(board: Board) -> list[str]:
    """The keys of the format versions after 1 that a board uses."""
    stored = vars(board)
    return [key for key, plain in LATER_KEYS.items() if stored.get(key, plain) != plain]


def trusted_board(fields: dict[str, Any]) -> Board:
    """A board from fields that nogcp made itself, without the checks, which cost more than
    generating a small board does. The board keeps the dictionary."""
    board = object.__new__(Board)
    object.__setattr__(board, "__dict__", fields)
    return board


def relabelled(board: Board, **fields: Any) -> Board:
    """Like `dataclasses.replace`, for values that are known to pass the checks."""
    return trusted_board(vars(board) | fields)


def check_board(value: object) -> Board:
    if not isinstance(value, Board):
        raise InputError(
            f"expected a Board, not {quote(value)}; nogcp.parse gives the board of a text or code, "
            "and nogcp.read yields those of a file"
        )
    return value


def has_total(board: Board) -> bool:
    """Whether it has a total to show or to hide. A bare layout will have one when it is played."""
    return board.kind == CLASSIC or board.total is not None or board.is_bare


def shown_total(board: Board) -> int | None:
    if board.no_total:
        return None
    return len(stored_mines(board)) if board.kind == CLASSIC else board.total


def hiding_total(board: Board, hides: bool) -> Board:
    """What the option `no_total` makes of a board. What was measured with the total is dropped."""
    if check_board(board).no_total or not hides or not has_total(board):
        return board
    stale = dict.fromkeys(["grade", "difficulty", "teaches"])
    return relabelled(board, no_total=True, id=with_hidden_total(board.id), **stale)


def move_times(board: Board) -> tuple[float, ...] | None:
    """None if it has none, or if it has been given other moves since."""
    return board.times if board.times and len(board.times) == len(board.moves) else None


def refuse_bare_layout(board: Board) -> None:
    if board.is_bare:
        how = "--start R,C or --start best" if speaks_flags() else "it one with nogcp.with_start"
        raise InputError(f"a bare layout needs a first click: give {how}")


def stored_mines(board: Board) -> tuple[Cell, ...]:
    if board.mines is None:
        raise InputError("this needs the layout, and the board stores no mines")
    return board.mines
