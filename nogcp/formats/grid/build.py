"""From cells and their roles to a board: a position, a layout, or a puzzle with its answer."""

from dataclasses import replace
from typing import Any

from nogcp.formats.grid import table
from nogcp.formats.grid.frame import Frame
from nogcp.formats.grid.settings import GridSettings
from nogcp.formats.grid.table import CLOSED, COMMENT, FLAG, HOLE, MINE, OPEN, SAFE, ZERO, Symbols
from nogcp.formats.source import LineError
from nogcp.model.board import Board, numbering_of
from nogcp.model.board_checks import Fields
from nogcp.model.cells import Cell
from nogcp.model.errors import AnswerError, InputError, quote
from nogcp.model.shape import rectangle
from nogcp.model.wording import option

#: The role of `.` for each value of `--dots`.
DOTS = {"undecided": CLOSED, "safe": SAFE, "zero": ZERO}
_NUMBERS = {ZERO: 0} | {digit: int(digit) for digit in table.DIGITS}
_FIELDS = {role.name: role.field for role in table.TABLE} | dict.fromkeys(table.DIGITS, "clues")

#: Each cell's role. A number or a blank that has none keeps its mark.
CellRoles = dict[Cell, str]


#: The headers that say what the marks are, and so count as the board is built.
_BEFORE_CELLS = ("grid", "wrap", "numbers", "laws", "no_total")


def board_of(frame: Frame, settings: GridSettings, guessed: Symbols) -> Board:
    """Marks that neither the settings nor `guessed` speak of have their usual role."""
    dots, symbols = settings.dots, settings.symbols | guessed
    roles = _roles(frame, ({".": DOTS[dots]} if dots else {}) | symbols)
    used = set(roles.values())
    around = _around(frame, settings.declared)
    empty = {"width": len(frame.rows[0]), "height": len(frame.rows), **around}
    empty["holes"] = _cells(roles, "holes")
    names_mines = MINE in symbols.values() and MINE in used
    if used & {CLOSED, FLAG, OPEN} or (dots in ("undecided", "zero") and not names_mines):
        return _position(empty, roles)
    if dots == "safe" or SAFE in used:
        return _layout(empty, roles)
    if MINE in used:
        return _starred(empty, roles, used)
    if not (used & {*_NUMBERS, HOLE} or _has_counts(empty)):
        raise InputError(f"the grid has neither digits nor stars; {_ask_for_dots()}")
    return _position(empty, roles)


def _around(frame: Frame, declared: dict[str, Any]) -> dict[str, Any]:
    """The fields that stand around the cells, or in the headers."""
    around = frame.counts | {key: declared[key] for key in _BEFORE_CELLS if key in declared}
    for total in (declared[key] for key in ("total", "mines") if key in declared):
        if around.get("total") not in (None, total):
            raise InputError(f"the file gives two totals, {around['total']} and {total}")
        around["total"] = total
    return around


def as_declared(board: Board, declared: dict[str, Any]) -> Board:
    """The board with the rest of its headers obeyed, or checked against it."""
    if "mines" in declared and "total" not in declared and board.flags:
        raise InputError(
            "the header mines may be all the mines, or those not yet flagged; "
            "write the number of all of them as # total: N"
        )
    for key in ("width", "height"):
        if declared.get(key) not in (None, own := getattr(board, key)):
            raise InputError(f"the header {key} says {declared[key]}, but the grid's is {own}")
    played = {key: declared[key] for key in ("start", "kind") if key in declared}
    return replace(board, **played) if played else board


def _roles(frame: Frame, symbols: Symbols) -> CellRoles:
    given = {mark: role for mark, role in symbols.items() if role != COMMENT}
    for line, row in zip(frame.lines, frame.rows, strict=True):
        if strange := set(row) - table.KNOWN - given.keys():
            advice = f"use 0 to 8, *, ., F or x, or give it a role with {option('symbols')}"
            raise LineError(line, f"{quote(min(strange))} is not a cell: {advice}")
    cells, roles = rectangle(len(frame.rows[0]), len(frame.rows)).cells, table.USUAL | given
    return dict(zip(cells, (roles.get(m, m) for row in frame.rows for m in row), strict=True))


def _has_counts(fields: Fields) -> bool:
    return any(fields.get(key) is not None for key in ("row_counts", "col_counts", "total"))


def _cells(roles: CellRoles, field: str) -> tuple[Cell, ...]:
    return tuple(cell for cell, role in roles.items() if _FIELDS.get(role) == field)


def _recast(roles: CellRoles, old: str, new: str) -> CellRoles:
    return {cell: new if role == old else role for cell, role in roles.items()}


def _filled(empty: Fields, roles: CellRoles, is_layout: bool) -> Board:
    clues = tuple((*cell, _NUMBERS.get(roles[cell])) for cell in _cells(roles, "clues"))
    mines = _cells(roles, "mines")
    answer = mines if mines or is_layout else None
    return Board(**empty, clues=clues, flags=_cells(roles, "flags"), mines=answer)


def _position(empty: Fields, roles: CellRoles) -> Board:
    """The mines that a position shows are a player's flags."""
    return _filled(empty, _recast(roles, MINE, FLAG), is_layout=False)


def _layout(empty: Fields, roles: CellRoles) -> Board:
    """With row or column counts it is a puzzle with its answer, and the digits are its clues."""
    board = _filled(empty, _recast(roles, SAFE, CLOSED), is_layout=True)
    if board.has_line_counts:
        return board
    numbering = numbering_of(board, board.mines or ())
    too_high = [(r, c) for r, c, n in board.clues if n not in (None, numbering.at((r, c)))]
    return replace(board, clues=(), total=None, too_high=tuple(too_high))


def _starred(empty: Fields, roles: CellRoles, used: set[str]) -> Board:
    if used == {MINE, ZERO}:  # As in a replay, where 0 only means safe.
        return _layout(empty, _recast(roles, ZERO, SAFE))
    try:
        return _layout(empty, roles)
    except AnswerError as error:
        if used.isdisjoint(table.BLANKS):
            raise
        raise InputError(f"the stars are not a whole layout ({error}); {_ask_for_dots()}") from None


def _ask_for_dots() -> str:
    *others, last = (option("dots", meaning) for meaning in DOTS)
    return f"say what . stands for with {', '.join(others)} or {last}"
