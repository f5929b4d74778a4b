"""What the chosen reading passes over, though the writer may have meant something by it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from nogcp.formats.grid.frame import Frame
from nogcp.formats.grid.settings import GridSettings
from nogcp.formats.grid.split import Sheet
from nogcp.formats.grid.table import COMMENT, HASH, KNOWN
from nogcp.formats.grid.unwrap import marked_places
from nogcp.formats.source import LineError, NumberedLines
from nogcp.model.board import Board
from nogcp.model.errors import InputError, quote
from nogcp.model.grids import GRIDS
from nogcp.model.wording import option

_TOTAL_IN_WORDS = re.compile(r"[0-9]\s*mines\b|\b(?:mines|total)\W{1,3}[0-9]")
_WORDS = re.compile(r"[^\s,;]+")
_MOST_UNKNOWN_MARKS = 2


def refuse_ambiguity(
    board: Board, frame: Frame, sheet: Sheet, lines: NumberedLines, settings: GridSettings
) -> None:
    """Refuse a file in which what the reading passes over would make another board."""
    for comment in sheet.comments:
        if not frame.is_sized and settings.symbols.get(HASH) != COMMENT:
            _refuse_a_lost_row(comment, board)
        has_total = settings.has_total or board.mines is not None or board.total is not None
        if not has_total and _TOTAL_IN_WORDS.search(comment):
            raise InputError(
                f"{quote(comment)} may give the mine total; if so, add the line # total: N or "
                f"give {option('total')}, and if not, reword it"
            )
    _refuse_staggering(_row_texts(frame, lines), board, "grid" in settings.declared)
    blank = _lone_gap(frame.lines, {number for number, text in lines if not text.strip()})
    if blank and not (frame.is_sized or board.has_line_counts):
        raise LineError(
            blank,
            "this blank line may lie between two grids, and a file holds one; delete it, or put "
            "the height and width above the grid. Counts go under a rule of dashes, and "
            + spaces_advice(),
        )


def doubts(board: Board, frame: Frame, sheet: Sheet, lines: NumberedLines) -> Iterator[str]:
    """What was read by the usual custom, though a few people mean something else by it."""
    if frame.doubtful_line:
        yield (
            f"the empty row on line {frame.doubtful_line} was read as undecided cells, for a "
            f"{board.width}x{board.height} grid; put the height and width above the grid to be sure"
        )
    if sheet.notes_line:
        yield f"the words from line {sheet.notes_line} on were not read as part of the grid"
    rows = _row_texts(frame, lines)
    if not _are_staggered(rows) and _has_telling_spaces(rows):
        yield f"the wider gaps were not read as cells; {spaces_advice()}"


def _row_texts(frame: Frame, lines: NumberedLines) -> list[str]:
    texts = dict(lines)
    return [texts[number] for number in frame.lines]


def could_be_a_row(comment: str, board: Board) -> bool:
    marks = "".join(_WORDS.findall(comment))
    return len(marks) == board.width and set(marks) <= {HASH, *KNOWN}


def may_mean_spaces(sheet: Sheet) -> bool:
    rows = [row.text for row in sheet.rows]
    return len(set(map(_indent, rows))) > 1 or _has_telling_spaces(rows)


def spaces_advice() -> str:
    zero, closed = option("symbols", "zero="), option("symbols", "closed=")
    return f"if spaces stand for cells, give {zero} or {closed}"


def _refuse_a_lost_row(comment: str, board: Board) -> None:
    line, otherwise = quote(comment), "delete it, or put the height and width above the grid"
    if board.width > 1 and could_be_a_row(comment, board):
        as_a_row = option("symbols", "closed=#")
        raise InputError(f"{line} may be a row; if so, give {as_a_row}, and if not, {otherwise}")
    if _repeats_a_word(comment, board.width):
        as_a_row = f"its marks in {option('symbols')}"
        raise InputError(f"{line} may be a row; if so, give {as_a_row}, and if not, {otherwise}")


def _repeats_a_word(line: str, width: int) -> bool:
    """Whether a line has a row's number of marks, and its unknown ones are a few repeated."""
    words = _WORDS.findall(line)
    marks = words if len(words) > 1 else list("".join(words))
    unknown = [mark for mark in marks if mark not in KNOWN]
    kinds = len(set(unknown))
    return len(marks) == width and kinds < len(unknown) and kinds <= _MOST_UNKNOWN_MARKS


def _are_staggered(rows: list[str]) -> bool:
    indents = list(map(_indent, rows))
    return len(set(indents[::2])) == len(set(indents[1::2])) == 1 and len(set(indents)) > 1


def _refuse_staggering(rows: list[str], board: Board, names_its_grid: bool) -> None:
    if not _are_staggered(rows):
        return
    if not names_its_grid:
        raise InputError(
            "the rows are staggered, so the cells may be hexagons; "
            "add the line # grid: hex, or # grid: square"
        )
    if GRIDS[board.grid].stagger and _indent(rows[0]) > _indent(rows[1]):
        raise InputError(
            "on a hex grid the second row sits to the right of the first, and here it sits to "
            "the left; write each row backwards, which mirrors the board"
        )


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip(" "))


def _has_telling_spaces(rows: list[str]) -> bool:
    """Whether some gaps are wider than others, in rows of one character a cell."""
    rows = [text.partition("|")[0].rpartition(":")[2] for text in rows]
    if any(re.search(r"[,;\t]", text) for text in rows):
        return False
    steps = {b - a for text in rows for a, b in pairwise(marked_places(text))}
    has_long_marks = 1 in steps and any(re.search(r"-[0-9]|[0-9]{2}", text) for text in rows)
    is_lattice = len(steps) > 1 and all(step % min(steps) == 0 for step in steps)
    return is_lattice and not (has_long_marks and all(" " in text.strip() for text in rows))


def _lone_gap(row_lines: list[int], blank_lines: set[int]) -> int | None:
    """The first blank line between rows, unless there is one between every two."""
    gaps = [blank_lines.intersection(range(a + 1, b)) for a, b in pairwise(row_lines)]
    return None if all(gaps) else min(set().union(*gaps), default=None)
