"""Plain grids, typed or saved from a spreadsheet: what their marks mean."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from nogcp.formats.grid_frame import UNDECIDED, Frame, Sheet
from nogcp.formats.source import Entry, LineError, Source
from nogcp.model.board import Board
from nogcp.model.board_checks import Counts
from nogcp.model.cells import Cell, OpenCell
from nogcp.model.errors import AnswerError, InputError, NogcpWarning, quote
from nogcp.model.shape import rectangle

_DIGITS, _STAR, _FLAG, _NO_NUMBER = tuple("012345678"), "*", "f", ("x", "o")
_KNOWN = {*_DIGITS, _STAR, _FLAG, *_NO_NUMBER, *UNDECIDED}
#: Marks that a layout does not use, so that stars beside them are a player's flags.
_OF_A_POSITION = {"?", "h", _FLAG, *_NO_NUMBER}
# Comments that the writer leaves, so that its own files are never ambiguous.
_SIZE_COMMENT = "size line: yes"
_DOTS_COMMENT = re.compile(r"dots:\s*(undecided|safe|zero)")
_TOTAL_IN_WORDS = re.compile(r"[0-9]\s*mines\b|\b(?:mines|total)\W{1,3}[0-9]")
_WHICH_DOTS = "say what . stands for with --dots undecided, --dots safe or --dots zero"


def recognise(source: Source) -> bool:
    """The last resort: any text with a line of nothing but cells."""
    cells = re.compile(r"[-0-9.?_*#hfxo|\s,;\"']+", re.IGNORECASE)
    return any(map(cells.fullmatch, source.head_lines))


def read(source: Source, sized: bool | None = None) -> Iterator[Entry]:
    """`sized` says whether the size stands above the grid, where the file alone does not."""
    sheet = Sheet(source.plain_lines())
    comments = "\n".join(sheet.comments)
    noted = _DOTS_COMMENT.search(comments)
    sized = True if sized is None and _SIZE_COMMENT in comments else sized
    dots = source.dots or (noted[1] if noted else None)
    yield sheet.rows[0].line if sheet.rows else 0, partial(_only_reading, sheet, dots, sized)


def _only_reading(sheet: Sheet, dots: str | None, sized: bool | None) -> Board:
    """Digits at the top may be a size or the first row. Mostly just one of the two makes sense."""
    ways: list[tuple[int, list[int] | None]] = []
    ways += [] if sized is False else sheet.stated_sizes()
    ways += [] if sized else [(0, None)]
    readings: list[tuple[Board, Frame]] = []
    errors: list[tuple[int, InputError]] = [(-1, InputError("no size stands above the grid"))]
    for skip, stated in ways:
        frame = None
        try:
            frame = sheet.frame(skip, stated)
            readings.append((_board(frame, dots), frame))
        except InputError as error:
            # Report the reading that got furthest: one whose rows line up, else the likelier.
            errors.append((2 * (frame is not None) + (bool(stated) == sheet.looks_sized), error))
    if len(readings) > 1:
        raise InputError(
            "the digits at the top may be the grid's size or its first row; say which with "
            "--format sized-grid or --format unsized-grid"
        )
    if not readings:
        raise max(errors, key=lambda error: error[0])[1]
    board, frame = readings[0]
    for doubt in _doubts(sheet, frame, board):
        warnings.warn(doubt, NogcpWarning, stacklevel=2)
    return board


def _doubts(sheet: Sheet, frame: Frame, board: Board) -> Iterator[str]:
    """Where the rules of the format may not be what the writer meant."""
    size = f"{board.width}x{board.height}"
    if frame.doubtful_line:
        yield (
            f"the empty row on line {frame.doubtful_line} was read as undecided cells, for a "
            f"{size} grid; put the height and width above the grid to be sure"
        )
    for comment in sheet.comments:
        marks = re.sub(r"[\s,;]", "", comment)
        if len(marks) == board.width > 1 and set(marks) <= {"#", *_KNOWN}:
            yield f"{quote(comment)} was read as a comment; if it is a row, type . in place of #"
        if board.mines is None and board.total is None and _TOTAL_IN_WORDS.search(comment):
            yield (
                f"{quote(comment)} was not read as the mine total; to show one, put the line "
                f"'{board.height} {board.width} TOTAL' above the grid"
            )


def _board(frame: Frame, dots: str | None) -> Board:
    for line, row in zip(frame.lines, frame.rows, strict=True):
        if strange := sorted(set(row) - _KNOWN):
            raise LineError(line, f"{quote(strange[0])} is not a cell: use 0 to 8, *, ., F or x")
    width, height = len(frame.rows[0]), len(frame.rows)
    marks = dict(
        zip(rectangle(width, height).cells, (m for row in frame.rows for m in row), strict=True)
    )
    empty = Board(
        width, height, row_counts=frame.row_counts, col_counts=frame.col_counts, total=frame.total
    )
    used = set(marks.values())
    if dots == "zero":
        return _position(empty, {cell: "0" if m == "." else m for cell, m in marks.items()})
    if dots == "safe" and not used & _OF_A_POSITION:
        return _layout(empty, marks)
    if dots == "safe":
        return _position(empty, {cell: "x" if m == "." else m for cell, m in marks.items()})
    if dots == "undecided" or used & _OF_A_POSITION:
        return _position(empty, marks)
    if _STAR in used:
        return _starred(empty, marks, used)
    if not (used & set(_DIGITS) or empty.has_line_counts or empty.total is not None):
        raise InputError(f"the grid has neither digits nor stars; {_WHICH_DOTS}")
    return _position(empty, marks)


def _starred(empty: Board, marks: dict[Cell, str], used: set[str]) -> Board:
    if used == {_STAR, "0"}:  # As in a replay, where 0 only means safe.
        return _layout(empty, {cell: "." if m == "0" else m for cell, m in marks.items()})
    try:
        return _layout(empty, marks)
    except AnswerError as error:
        if used & set(UNDECIDED):
            raise InputError(f"the stars are not a whole layout ({error}); {_WHICH_DOTS}") from None
        raise


def _clues(marks: dict[Cell, str]) -> tuple[OpenCell, ...]:
    opened = {*_DIGITS, *_NO_NUMBER}
    return tuple(
        (*cell, int(m) if m.isdigit() else None) for cell, m in marks.items() if m in opened
    )


def _position(empty: Board, marks: dict[Cell, str]) -> Board:
    flags = tuple(cell for cell, mark in marks.items() if mark in (_STAR, _FLAG))
    return replace(empty, clues=_clues(marks), flags=flags)


def _layout(empty: Board, marks: dict[Cell, str]) -> Board:
    """With row or column counts it is a puzzle with its answer, and the digits are its clues."""
    mines = tuple(cell for cell, mark in marks.items() if mark == _STAR)
    board = replace(empty, mines=mines, clues=_clues(marks))
    return board if board.has_line_counts else replace(board, clues=(), total=None)


def write(board: Board) -> bytes:
    """A layout for a classic or bare board; otherwise the puzzle as a player gets it."""
    is_layout = board.is_bare or board.start is not None
    lines = _lines(board, is_layout, spaced=not is_layout and board.has_line_counts)
    total = "" if is_layout or board.total is None else f" {board.total}"
    head = [
        f"# {_SIZE_COMMENT}; dots: {'safe' if is_layout else 'undecided'}",
        f"{board.height} {board.width}{total}",
    ]
    return "\n".join([*head, *lines, ""]).encode()


def _lines(board: Board, is_layout: bool, spaced: bool) -> list[str]:
    rows = [["."] * board.width for _ in range(board.height)]
    for row, col in (board.mines or ()) if is_layout else board.flags:
        rows[row][col] = _STAR if is_layout else "F"
    for row, col, number in () if is_layout else board.clues:
        rows[row][col] = "x" if number is None else str(number)
    if not spaced:
        return ["".join(row) for row in rows]
    return _with_counts(
        rows, *((None, None) if is_layout else (board.row_counts, board.col_counts))
    )


def drawn(position: Board) -> list[str]:
    """A static board for a message, with its stored layout on the right if it has one."""
    lines = _lines(position, is_layout=False, spaced=True)
    if position.mines is not None:
        pairs = zip_longest(lines, _lines(position, is_layout=True, spaced=True), fillvalue="")
        width = max(map(len, lines))
        lines = [f"{left.ljust(width)}      {right}".rstrip() for left, right in pairs]
    lines += [] if position.total is None else [f"Mines in all: {position.total}"]
    return [*(f"    {line}" for line in lines), "(. undecided, x safe, F known mine, * mine)"]


def _with_counts(rows: list[list[str]], right: Counts | None, below: Counts | None) -> list[str]:
    footer = ["." if count is None else str(count) for count in below or ()]
    pitch = max(map(len, footer), default=1)
    lines = [" ".join(mark.rjust(pitch) for mark in row) for row in rows]
    rule = "-" * len(lines[0]) + "-+"
    if right is not None:
        lines = [
            f"{line} | {'.' if n is None else n}" for line, n in zip(lines, right, strict=True)
        ]
    return [*lines, rule, " ".join(count.rjust(pitch) for count in footer)] if footer else lines
