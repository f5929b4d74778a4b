"""JSMinesweeper's `.mine` position, and its Java dialect."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from nogcp.formats.headers import refuse_declarations
from nogcp.formats.source import Entry, LineError, Source, to_int
from nogcp.game.moves import shown_clues
from nogcp.model.board import Board
from nogcp.model.cells import Cell
from nogcp.model.checks import check_size
from nogcp.model.errors import InputError, quote
from nogcp.model.shape import rectangle
from nogcp.model.text import counted

_HEADER = re.compile(r"([0-9]+)\s*x\s*([0-9]+)\s*x\s*([0-9]+)[\s,;]*", re.IGNORECASE)
_MARKS = set("012345678HhFf?IiOomM")
_FLAGS, _JAVA_MINES = "Ff?IiOoM", "mM"
_ROW_OF_A_GRID = re.compile(r"[-0-9hfxoim.?*_#]+")
#: A title may stand above the header.
_LINES_TO_HEADER = 5


def recognise(source: Source) -> bool:
    lines = source.head_lines
    for place, line in enumerate(lines[:_LINES_TO_HEADER]):
        if header := _HEADER.fullmatch(line):
            return not _is_a_row(header, lines[:place], lines[place + 1 :], "x" in source.symbols)
    return False


def _is_a_row(header: re.Match[str], above: list[str], below: list[str], names_x: bool) -> bool:
    """Whether a line such as `2 x 4 x 3` is one of a grid's rows. `names_x` says that the user has
    given `x` a role."""
    width = len(_marks(header[0]))
    if _rows_among(above, width):
        return True
    if header[1] == str(width):  # So large a number cannot stand in a grid's corner.
        return False
    marks = set("".join(_rows_among(below, width)))
    return bool(marks) and (names_x or not marks <= _MARKS)


def _rows_among(lines: list[str], width: int) -> list[str]:
    rows = (_marks(line).lower() for line in lines)
    return [row for row in rows if len(row) == width and _ROW_OF_A_GRID.fullmatch(row)]


def _marks(line: str) -> str:
    return re.sub(r"[\s,;]", "", line)


def read(source: Source) -> Iterator[Entry]:
    lines = ((number, line.strip()) for number, line in source.plain_lines() if line.strip())
    for number, line in lines:
        if header := _HEADER.fullmatch(line):
            yield number, partial(_parse, header, lines)
            return
        refuse_declarations(number, line)
    raise InputError("a .mine file begins with WIDTHxHEIGHTxMINES")


def _parse(header: re.Match[str], lines: Iterator[tuple[int, str]]) -> Board:
    width, height, total = (to_int(part, "each part of the header") for part in header.groups())
    check_size(width, height)
    rows = [_row(number, line, width) for number, line in islice(lines, height)]
    if len(rows) < height:
        raise InputError(f"the header promises {counted(height, 'row')}, but has {len(rows)}")
    marks = dict(zip(rectangle(width, height).cells, "".join(rows), strict=True))

    def marked(letters: str) -> list[Cell]:
        return [cell for cell, mark in marks.items() if mark in letters]

    clues = [(*cell, int(marks[cell])) for cell in marked("012345678")]
    board = Board(width, height, clues=tuple(clues), flags=tuple(marked(_FLAGS)), total=total)
    mines = marked(_JAVA_MINES)
    if not mines or len(mines) != total:
        return board
    # With nothing open, the answer is a layout that has yet to be played.
    return replace(board, mines=tuple(mines), total=total if clues else None)


def _row(number: int, line: str, width: int) -> str:
    row = _marks(line)
    if strange := sorted(set(row) - _MARKS):
        raise LineError(number, f"{quote(strange[0])} is not a cell of a .mine file")
    if len(row) != width:
        raise LineError(
            number, f"the row has {counted(len(row), 'cell')}, but the header says {width}"
        )
    return row


def write(board: Board) -> bytes:
    total = board.total if board.mines is None else len(board.mines)
    if total is None:
        raise InputError("a .mine file states the mine total, and this board has none")
    rows = [["H"] * board.width for _ in range(board.height)]
    for row, col in board.flags:
        rows[row][col] = "F"
    for row, col, number in shown_clues(board):
        rows[row][col] = "H" if number is None else str(number)
    return "\n".join([f"{board.width}x{board.height}x{total}", *map("".join, rows), ""]).encode()
