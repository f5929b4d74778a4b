"""Finding the grid in a typed or spreadsheet-saved file: its rows, its size line and its counts."""

import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from nogcp.formats.source import LineError, to_int
from nogcp.model.board_checks import Counts
from nogcp.model.checks import check_size
from nogcp.model.errors import InputError, quote
from nogcp.model.limits import MAX_SIDE

#: The marks of an undecided cell. The last is an empty spreadsheet cell.
UNDECIDED = (".", "-", "?", "_", "h", "")
#: Room for a title, a size, a rule, counts and blank rows.
_MOST_LINES = 3 * MAX_SIDE
_LONGEST_LINE = 20 * MAX_SIDE
#: A word that cannot be a run of cells.
_WORD = re.compile(r"(?=[^\W\d_]{2})[hfxo]*[^\W\d_hfxo]")
_CELL_IN_ROW = re.compile(
    r"(?:^|[,;\t])[0-8.*?_|](?:[,;\t]|$)|^\s*[0-8.*?_-]*[.*?_][0-8.*?_-]+\S*\s*$"
)
_RULE = re.compile(r"[-=+|\s]*[-=+][-=+|\s]*")
#: What a spreadsheet or pandas adds to a cell: a leading apostrophe, or decimals to a digit.
_AS_TYPED = re.compile(r"^'|(?<=[0-9])[.,]0+$")
_WIDTH_BY_HEIGHT = re.compile(r"([1-9][0-9]{0,17})x([1-9][0-9]{0,17})")
_STATED_SIZE = re.compile(r"[0-9]{1,18}")


class Row(NamedTuple):
    line: int
    #: The line split at its separators or spaces, up to any `|`.
    tokens: list[str]
    #: What follows the `|`.
    margin: str | None
    text: str

    @property
    def is_blank(self) -> bool:
        return self.margin is None and not any(self.tokens)


@dataclass
class Frame:
    """A grid's cells, in lower case, and the numbers around them."""

    lines: list[int] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    row_counts: Counts | None = None
    col_counts: Counts | None = None
    total: int | None = None
    #: The line of a row of empty cells that nothing confirms to be part of the grid.
    doubtful_line: int | None = None


class Sheet:
    """The lines of a file that may belong to its grid."""

    def __init__(self, lines: Iterable[tuple[int, str]]) -> None:
        self.comments: list[str] = []
        self.titled = False
        kept: list[tuple[int, str]] = []
        for number, line in lines:
            text = line.lower()
            is_comment = text.lstrip(' \t",;').startswith(("#", "%"))
            if is_comment or (_is_title(text) and not any(_has_cells(t) for _, t in kept)):
                self.comments += [text] if len(self.comments) < _MOST_LINES else []
                if not any(_has_cells(earlier) for _, earlier in kept):
                    self.titled, kept = True, []
            elif text.strip(" "):
                kept.append((number, text))
            if len(kept) > _MOST_LINES or (kept and len(kept[-1][1]) > _LONGEST_LINE):
                raise LineError(number, f"a grid has at most {MAX_SIDE:,} rows and columns")
        self.separator = _separator([text for _, text in kept])
        self.rows = [self._split(*line) for line in kept if self.separator or line[1].strip()]

    def _split(self, number: int, text: str) -> Row:
        if self.separator:
            try:
                cells = next(csv.reader([text], delimiter=self.separator, skipinitialspace=True))
            except csv.Error as error:
                raise LineError(number, f"the row is not valid CSV ({error})") from None
            cells = [_AS_TYPED.sub("", cell.strip()) for cell in cells]
            bar = next((place for place, cell in enumerate(cells) if "|" in cell), len(cells))
            before, found, after = " ".join(cells[bar:]).partition("|")
            tokens = [*cells[:bar], *before.split()]
            return Row(number, tokens, after.strip() if found else None, " ".join(cells))
        before, found, after = text.partition("|")
        return Row(number, before.split(), after.strip() if found else None, text)

    def stated_sizes(self) -> list[tuple[int, list[int]]]:
        """Each way to read the first rows as a height, a width and perhaps a total."""
        if self.rows and (size := _WIDTH_BY_HEIGHT.fullmatch("".join(self.rows[0].tokens))):
            return [(1, [int(size[2]), int(size[1])])]
        sizes = []
        numbers: list[int] = []
        for used, row in enumerate(self.rows, 1):
            tokens = " ".join(row.tokens).split()
            if row.margin is not None or not all(map(_STATED_SIZE.fullmatch, tokens)):
                break
            numbers += map(int, tokens)
            if len(numbers) > 3:
                break
            if tokens and len(numbers) > 1:
                sizes.append((used, list(numbers)))
        return sizes

    @property
    def looks_sized(self) -> bool:
        """Whether the first row is not as long as the last, which suggests that it is a size."""
        lengths = [len("".join(row.tokens)) for row in self.rows if not row.is_blank]
        return bool(lengths) and lengths[0] != lengths[-1]

    def frame(self, skip: int = 0, stated: list[int] | None = None) -> Frame:
        """The grid below the first `skip` rows, which state this size."""
        size = check_size(stated[1], stated[0]) if stated else None
        rows, footer = _cut_footer(self.rows[skip:], bool(self.separator))
        frame = Frame(total=stated[2] if stated and stated[2:] else None)
        rows = self._without_blank_rows(rows, size, frame)
        if not rows:
            raise InputError("there is no grid in it")
        frame.lines = [row.line for row in rows]
        frame.rows = _padded(rows, size) if self.separator else list(map(_cells, rows))
        if not self.separator and len({len(row.tokens) > 1 for row in rows}) > 1 and not stated:
            _refuse_mixed_spacing(rows)
        _check_rectangle(frame, size)
        if any(row.margin is not None for row in rows):
            frame.row_counts = tuple(_count(row.margin or "", row.line) for row in rows)
        if footer:
            frame.col_counts = _column_counts(footer, len(frame.rows[0]), bool(self.separator))
        return frame

    def _without_blank_rows(
        self, rows: list[Row], size: tuple[int, int] | None, frame: Frame
    ) -> list[Row]:
        """Where an empty cell means undecided, a row of them may be part of the grid."""
        filled = [row for row in rows if not row.is_blank]
        counted = any(row.margin is not None for row in filled)
        if len(filled) == len(rows) or counted or (size and len(filled) == size[1]):
            return filled
        is_layout = any("*" in row.tokens for row in filled) and not _has_gaps(filled)
        if _marks_undecided(filled) or (is_layout and not size):
            return filled
        if size and len(rows) > size[1]:
            raise InputError(
                f"{len(rows)} rows stand under a height of {size[1]}, and any "
                "empty one could be the "
                "extra; delete it, or put a . in the grid's empty rows"
            )
        if not size and self.titled and rows[0].is_blank:
            raise LineError(
                rows[0].line,
                "this empty row may be a gap under the title or part of the "
                "grid; delete it, or put "
                "a . in the grid's empty rows",
            )
        if not size:
            frame.doubtful_line = next(row.line for row in rows if row.is_blank)
        return rows


def _is_title(text: str) -> bool:
    """Words, and not a first row with a slip in it, which must not vanish without a message."""
    words = text.split()
    spaced_cells = sum(len(word) == 1 and not word.isalpha() for word in words)
    like_a_row = _CELL_IN_ROW.search(text) or spaced_cells > len(words) / 2
    return bool(_WORD.search(text)) and not like_a_row


def _has_cells(text: str) -> bool:
    return bool(text.strip(' \t,;"'))


def _separator(lines: list[str]) -> str | None:
    """A tab, comma or semicolon that stands between cells, and not only at the ends of lines."""
    inner = [line.strip(" \t") for line in lines]
    best = max(",;", key=lambda mark: sum(mark in line for line in inner))
    if any(best in line for line in inner):
        return best
    marked = any(set(line) & set(".?_h") for line in inner)
    compact = any(re.search(r"[^\s|=+0-9-]\S|\S[^\s|=+0-9-]", line) for line in inner)
    return "\t" if any("\t" in line for line in lines) and not (marked or compact) else None


def _marks_undecided(rows: list[Row]) -> bool:
    """Whether the grid spells out its undecided cells, and leaves none of them empty."""
    return any(set("".join(row.tokens)) & set(UNDECIDED) for row in rows) and not _has_gaps(rows)


def _has_gaps(rows: list[Row]) -> bool:
    """Whether some column is empty in one row and filled in another, or lies between two filled."""
    filled = {tuple(place for place, token in enumerate(row.tokens) if token) for row in rows}
    return len(filled) > 1 or any(p and p[-1] - p[0] + 1 != len(p) for p in filled)


def _cut_footer(rows: list[Row], separated: bool) -> tuple[list[Row], Row | None]:
    """Take off a rule of dashes and the column counts under it."""
    places = [place for place, row in enumerate(rows) if not row.is_blank]
    if len(places) < 3 or not _RULE.fullmatch(rows[places[-2]].text):
        return rows, None
    grid, rule, last = rows[: places[-2]], rows[places[-2]], rows[places[-1]]
    marks = set("".join(token for row in grid for token in row.tokens))
    first = rows[places[0]]
    like_a_row = set("".join(rule.tokens)) == {"-"} and (
        list(map(len, rule.tokens)) == list(map(len, first.tokens))
        or (separated and all(len(token) <= 1 for token in rule.tokens))
    )
    if like_a_row and "+" not in rule.text:
        if last.margin or (rule.margin and rule.margin.isdigit()):
            return rows, None
        if first.margin is None and ("-" in marks or not marks & {*UNDECIDED, "*"}):
            if not "".join(last.tokens).isdigit():
                return rows, None
            raise LineError(
                rule.line,
                "these dashes may be undecided cells, or a rule above column "
                "counts; write the cells "
                "as . or the rule as =",
            )
    return grid, last


def _cells(row: Row) -> list[str]:
    if len(row.tokens) > 1 and (long := [token for token in row.tokens if len(token) > 1]):
        raise LineError(row.line, f"{quote(long[0])} is not one cell")
    return list("".join(row.tokens))


def _refuse_mixed_spacing(rows: list[Row]) -> None:
    """Digits with spaces above rows without them are a size, however wrong, and not a row."""
    if len(rows[0].tokens) > 1 and "".join(rows[0].tokens).isdigit():
        raise LineError(
            rows[0].line,
            "these digits fit neither as the size nor as a row; counts go below the grid",
        )


def _padded(rows: list[Row], size: tuple[int, int] | None) -> list[list[str]]:
    """A spreadsheet adds and drops empty cells at the ends of rows."""
    filled = [[token for token in row.tokens if token] for row in rows]
    if all(len(tokens) == 1 for tokens in filled) and any(len(t[0]) > 1 for t in filled):
        return [list(tokens[0]) for tokens in filled]  # A row of characters in each cell.
    if _marks_undecided(rows):
        return filled
    width = size[0] if size else max(len(row.tokens) for row in rows)
    return [
        row.tokens if any(row.tokens[width:]) else (row.tokens + [""] * width)[:width]
        for row in rows
    ]


def _check_rectangle(frame: Frame, size: tuple[int, int] | None) -> None:
    width = size[0] if size else len(frame.rows[0])
    for line, row in zip(frame.lines, frame.rows, strict=True):
        if len(row) != width:
            source = "the size above the grid (height, then width)" if size else "the first row"
            raise LineError(line, f"the row has {len(row)} cells, but {source} has {width}")
    if size and len(frame.rows) != size[1]:
        raise InputError(
            f"the grid has {len(frame.rows)} rows, but the height above it is {size[1]}"
        )
    check_size(width, len(frame.rows))


def _count(text: str, line: int) -> int | None:
    try:
        return None if text in UNDECIDED else to_int(text, "a row or column count")
    except InputError as error:
        raise LineError(line, str(error)) from None


def _column_counts(footer: Row, width: int, separated: bool) -> Counts:
    tokens = [token for token in footer.tokens if token]
    if len(tokens) == 1 and len(tokens[0]) == width:
        tokens = list(tokens[0])
    elif separated and len(tokens) != width and not any(footer.tokens[width:]):
        tokens = (footer.tokens + [""] * width)[:width]
    if len(tokens) != width or footer.margin:
        raise LineError(footer.line, f"expected {width} column counts under the rule")
    return tuple(_count(token, footer.line) for token in tokens)
