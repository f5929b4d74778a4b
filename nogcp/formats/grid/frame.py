"""From rows of tokens to a rectangle of cells, and the size, counts or labels around it."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from nogcp.formats.grid.split import Sheet, TypedRow
from nogcp.formats.grid.table import (
    COUNTED,
    DIGITS,
    FLAG,
    LABELLED,
    SIZED,
    TOTALLED,
    UNDECIDED,
    UNSIZED,
    USUAL,
)
from nogcp.formats.grid.unwrap import EMPTY
from nogcp.formats.source import LineError, as_typed, to_int
from nogcp.model.board_checks import Counts
from nogcp.model.cells import Cell
from nogcp.model.checks import check_size
from nogcp.model.errors import InputError
from nogcp.model.text import counted

_WIDTH_BY_HEIGHT = re.compile(r"([1-9][0-9]{0,17})x([1-9][0-9]{0,17})")
_NUMBER = re.compile(r"[0-9]{1,18}")
_TOTAL = re.compile(r"0|[1-9][0-9]{0,17}")
_FLAGS = [mark for mark, role in USUAL.items() if role == FLAG]
#: A height, a width and a total.
_MOST_NUMBERS = 3
_RULE = re.compile(r"[-=+|\s]*[-=+][-=+|\s]*")

#: The width and the height, if they stand above the grid.
StatedSize = tuple[int, int] | None


class RowLengthError(LineError):
    """A row has more or fewer cells than the others."""


class Frame(NamedTuple):
    """A grid's cells, in lower case, and the numbers around them."""

    lines: list[int]
    rows: list[list[str]]
    #: The board's fields `row_counts`, `col_counts` and `total`, where the grid shows them.
    counts: dict[str, Any]
    #: The line of a row of empty cells that nothing confirms to be part of the grid.
    doubtful_line: int | None
    #: Whether its size is stated, by a line of numbers or by labels.
    is_sized: bool

    @property
    def marks(self) -> set[str]:
        return set().union(*self.rows)

    def cells_marked(self, mark: str) -> set[Cell]:
        rows = enumerate(self.rows)
        return {(row, col) for row, marks in rows for col, own in enumerate(marks) if own == mark}

    def showing(self, **counts: Any) -> "Frame":
        return self._replace(counts=self.counts | counts)


def framers(sheet: Sheet, framing: str | None) -> Iterator[tuple[bool, Callable[[], Frame]]]:
    """Each way to find the grid, with whether it takes the first rows for the size."""
    if framing in (None, SIZED):
        for used, numbers in stated_sizes(sheet.rows):
            yield True, partial(_sized, sheet, sheet.rows[used:], *numbers)
    if framing != SIZED:
        framer = {UNSIZED: _frame_of, TOTALLED: _totalled, COUNTED: _counted, LABELLED: _labelled}
        yield False, partial(framer[framing or UNSIZED], sheet, sheet.rows)


def stated_sizes(rows: list[TypedRow]) -> Iterator[tuple[int, list[int]]]:
    """Each count of first rows that can be a height, a width and perhaps a total, with those."""
    if rows and (size := _WIDTH_BY_HEIGHT.fullmatch(rows[0].joined)):
        yield 1, [int(size[2]), int(size[1])]
        return
    numbers: list[str] = []
    for used, row in enumerate(rows, 1):
        tokens = " ".join(row.tokens).split()
        numbers += tokens
        is_a_size = len(numbers) <= _MOST_NUMBERS and all(map(_NUMBER.fullmatch, tokens))
        if row.margin is not None or not is_a_size:
            return
        if tokens and len(numbers) > 1:
            yield used, list(map(int, numbers))


def _sized(
    sheet: Sheet, rows: list[TypedRow], height: int, width: int, total: int | None = None
) -> Frame:
    return _frame_of(sheet, rows, check_size(width, height)).showing(total=total)


def _totalled(sheet: Sheet, rows: list[TypedRow]) -> Frame:
    """The grid below a line that holds only the mine total."""
    total = as_typed(" ".join(rows[0].filled)) if rows else ""
    if not _TOTAL.fullmatch(total):
        raise InputError("no total stands alone above the grid")
    return _frame_of(sheet, rows[1:]).showing(total=int(total))


def _counted(sheet: Sheet, rows: list[TypedRow]) -> Frame:
    """A grid whose last column is counts, and perhaps its last row, with no `|` or rule."""
    rows = _spread(sheet, rows)
    width = _length(rows[0]) - 1
    below, corner = rows[-1].tokens[:width], "".join(rows[-1].tokens[width:])
    footer = rows.pop() if all(map(str.isdigit, below)) else None
    counts = [row.tokens[width:] for row in rows]
    if not all(own and own[0].isdigit() and not any(own[1:]) for own in counts):
        raise InputError("the last column is not all counts")
    rows = [row._replace(tokens=row.tokens[:width], margin=row.tokens[width]) for row in rows]
    frame = _frame_of(sheet, rows)
    if footer is None:
        return frame
    return frame.showing(
        col_counts=_column_counts(footer._replace(tokens=below), width, separated=True),
        total=_to_count(corner.replace(EMPTY, ""), footer.line),
    )


def _labelled(sheet: Sheet, rows: list[TypedRow]) -> Frame:
    """A grid under its columns' numbers or letters, or beside those of its rows, or both."""
    rows = _spread(sheet, rows)
    head = [token for token in rows[0].filled if token != EMPTY]
    if has_head := _are_labels(head):
        rows = rows[1:]
    has_room = _length(rows[0]) > len(head) if has_head else len(rows) > 2
    if has_room and _are_labels([row.tokens[0].rstrip(":") for row in rows]):
        rows = [row._replace(tokens=row.tokens[1:]) for row in rows]
    elif not has_head:
        raise InputError("neither the first row nor the first column is a run of labels")
    return _frame_of(sheet, rows, check_size(len(head), len(rows)) if has_head else None)


def _spread(sheet: Sheet, rows: list[TypedRow]) -> list[TypedRow]:
    """At least two rows, each with a token a cell."""
    rows = [row._replace(tokens=sheet.cells(row)) for row in rows if not row.is_blank]
    if len(rows) < 2 or _has_margins(rows):
        raise InputError("the grid needs at least two rows, and no |")
    return rows


def _length(row: TypedRow) -> int:
    """Its cells up to the last that is filled."""
    return max(place for place, token in enumerate(row.tokens, 1) if token)


def _are_labels(tokens: list[str]) -> bool:
    places = range(len(tokens))
    runs = [[str(first + n) for n in places] for first in (0, 1)]
    runs += [[label[-1] for label in run] for run in runs]  # Only the last digit of each.
    runs.append([chr(ord("a") + n) for n in places])
    return len(tokens) > 1 and tokens in runs


def _frame_of(sheet: Sheet, rows: list[TypedRow], size: StatedSize = None) -> Frame:
    rows, footer = _cut_footer(sheet, rows)
    rows = _without_gaps(sheet, rows, size)
    cells = _rectangle(sheet, rows, size)
    counts = {}
    if _has_margins(rows):
        counts["row_counts"] = tuple(_to_count(row.margin or "", row.line) for row in rows)
    if footer:
        counts["col_counts"] = _column_counts(footer, len(cells[0]), bool(sheet.separator))
    doubtful_line = None if size else next((row.line for row in rows if row.is_blank), None)
    return Frame([row.line for row in rows], cells, counts, doubtful_line, size is not None)


def _has_margins(rows: list[TypedRow]) -> bool:
    return any(row.margin is not None for row in rows)


def _to_count(text: str, line: int) -> int | None:
    try:
        return None if text in UNDECIDED else to_int(as_typed(text), "a row or column count")
    except InputError as error:
        raise LineError(line, str(error)) from None


def _column_counts(footer: TypedRow, width: int, separated: bool) -> Counts:
    tokens = footer.filled
    if len(tokens) == 1 and len(tokens[0]) == width:
        tokens = list(tokens[0])
    elif separated and len(tokens) != width:
        tokens = _padded(footer.tokens, width)
    if len(tokens) != width or footer.margin:
        raise LineError(footer.line, f"expected {counted(width, 'column count')} under the rule")
    return tuple(_to_count(token, footer.line) for token in tokens)


def _cut_footer(sheet: Sheet, rows: list[TypedRow]) -> tuple[list[TypedRow], TypedRow | None]:
    """Take off a rule of dashes and the column counts under it."""
    filled = [row for row in rows if not row.is_blank]
    if not filled[:-2] or not _RULE.fullmatch(filled[-2].text):
        return rows, None
    *above, rule, last = filled
    if _dashes_are_cells(sheet, above, rule, last):
        return rows, None
    return rows[: rows.index(rule)], last


def _dashes_are_cells(sheet: Sheet, above: list[TypedRow], rule: TypedRow, last: TypedRow) -> bool:
    lengths = list(map(len, rule.tokens))
    lines_up = lengths == list(map(len, above[0].tokens))
    if set(rule.joined) != {"-"} or "+" in rule.text:
        return False
    if not (lines_up or (sheet.separator and max(lengths) == 1)):
        return False
    if "-" in sheet.symbols or last.margin or (rule.margin or "").isdigit():
        return True
    marks = _characters(above)
    if above[0].margin is not None or ("-" not in marks and marks & {*UNDECIDED, "*"}):
        return False
    if last.joined.isdigit():
        raise LineError(
            rule.line,
            "these dashes may be undecided cells, or a rule above column counts; "
            "write the cells as . or the rule as =",
        )
    return True


def _without_gaps(sheet: Sheet, rows: list[TypedRow], size: StatedSize) -> list[TypedRow]:
    """A blank row is a gap, unless an empty cell means undecided and the row may be the grid's."""
    filled = [row for row in rows if not row.is_blank]
    if len(filled) == len(rows) or _has_margins(filled) or (size and len(filled) == size[1]):
        return filled
    is_layout = any("*" in row.tokens for row in filled) and not _has_empty_cells(filled)
    if _marks_undecided(filled) or (is_layout and not size):
        return filled
    advice = "delete it, or put a . in the grid's empty rows"
    if size and len(rows) > size[1]:
        cause = f"there are {counted(len(rows), 'row')} under a height of {size[1]}"
        raise InputError(f"{cause}, and any empty one could be the extra; {advice}")
    if not size and sheet.is_titled and rows[0].is_blank:
        cause = "this empty row may be a gap under the title or part of the grid"
        raise LineError(rows[0].line, f"{cause}; {advice}")
    return rows


def _rectangle(sheet: Sheet, rows: list[TypedRow], size: StatedSize) -> list[list[str]]:
    if not rows:
        raise InputError("there is no grid in it")
    cells = _spreadsheet_cells(rows, size) if sheet.separator else _typed_cells(sheet, rows, size)
    width, height = size or (len(cells[0]), len(cells))
    source = "the size above the grid (height, then width)" if size else "the first row"
    for row, own in zip(rows, cells, strict=True):
        if len(own) != width:
            cause = f"the row has {counted(len(own), 'cell')}, but {source} has {width}"
            raise RowLengthError(row.line, cause)
    if len(rows) != height:
        cause = f"the grid has {counted(len(rows), 'row')}, but the height above it is {height}"
        raise InputError(cause)
    check_size(width, height)
    return [["" if mark == EMPTY else mark for mark in row] for row in cells]


def _typed_cells(sheet: Sheet, rows: list[TypedRow], size: StatedSize) -> list[list[str]]:
    """Digits with spaces above rows without them are a size, however wrong, and not a row."""
    spaced = [len(row.tokens) > 1 for row in rows]
    if not size and spaced[0] and not all(spaced) and rows[0].joined.isdigit():
        cause = "these digits fit neither as the size nor as a row; counts go below the grid"
        raise LineError(rows[0].line, cause)
    return list(map(sheet.cells, rows))


def _spreadsheet_cells(rows: list[TypedRow], size: StatedSize) -> list[list[str]]:
    if all(len(row.filled) == 1 for row in rows) and any(len(row.joined) > 1 for row in rows):
        return [list(row.joined) for row in rows]  # A row of characters in each cell.
    if _marks_undecided(rows) or (not size and _end_in_a_separator(rows)):
        return [row.filled for row in rows]
    width = size[0] if size else max(len(row.tokens) for row in rows)
    return [_padded(row.tokens, width) for row in rows]


def _end_in_a_separator(rows: list[TypedRow]) -> bool:
    """Whether only the rows' ends are empty, in a grid with another mark for what is not open."""
    marks = {token for row in rows for token in row.filled}
    are_full = all(any(row.tokens[:1]) for row in rows) and not _has_empty_cells(rows)
    return are_full and not marks <= {*DIGITS, *_FLAGS}


def _padded(tokens: list[str], width: int) -> list[str]:
    """A spreadsheet adds and drops empty cells at the ends of rows."""
    return tokens if any(tokens[width:]) else (tokens + [""] * width)[:width]


def _characters(rows: list[TypedRow]) -> set[str]:
    return set().union(*(row.joined for row in rows))


def _marks_undecided(rows: list[TypedRow]) -> bool:
    """Whether the grid spells out its undecided cells, and leaves none of them empty."""
    return bool(_characters(rows) & UNDECIDED) and not _has_empty_cells(rows)


def _has_empty_cells(rows: list[TypedRow]) -> bool:
    """Whether some column is empty in one row and filled in another, or lies between two filled."""
    filled = {tuple(place for place, token in enumerate(row.tokens) if token) for row in rows}
    return len(filled) > 1 or any(p and p[-1] - p[0] + 1 != len(p) for p in filled)
