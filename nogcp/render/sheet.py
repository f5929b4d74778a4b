"""A sheet of puzzles to print, with their answers on later pages."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

from nogcp.analysis.forced import forced
from nogcp.drawing.board import draw, extent
from nogcp.drawing.labels import labels_of
from nogcp.model.board import Board, shape_of, shown_total
from nogcp.model.board_checks import CLASSIC
from nogcp.model.text import counted
from nogcp.render.page_parts import Data, template
from nogcp.rules.lines import parse_rule

#: In millimetres: what an A4 page has under the heading, the gap between boards,
#: and the height of a caption.
_PAGE_WIDTH, _PAGE_HEIGHT, _GAP, _CAPTION = 184, 246, 6, 11
#: The cells of a puzzle, which a pencil must mark, and those of an answer.
_SMALLEST_CELL, _LARGEST_CELL, _ANSWER_CELL = 5.5, 12.0, 3.8
_WELL_FILLED = 0.85
_COLUMNS, _ROWS = range(1, 5), range(1, 9)


def sheet(boards: Iterable[Board]) -> Iterator[bytes]:
    entries = list(map(_entry, boards))
    uses = {use for entry in entries for use in entry["uses"]}
    page = template("sheet.html").render(entries=entries, uses=uses, title="Puzzles")
    yield page.encode(errors="replace")


def with_answer(board: Board) -> Board | None:
    """None if it stores no answer, and has no single one."""
    if board.mines is not None:
        return board
    proved = forced(board, after=0)
    is_whole = len(board.clues) + len(proved.safe) + len(proved.mines) == shape_of(board).area
    return replace(board, mines=proved.mines) if is_whole else None


def _entry(board: Board) -> Data:
    (labels, key), answer, shape = labels_of(board), with_answer(board), shape_of(board)
    total = shown_total(board)
    across, down = extent(board)
    cell = _printed_cell(across, down)
    uses = {
        "rows": any(label.aim is None for label in labels),
        "dashes": any(label.aim for label in labels),
        "letters": key,
        "corners": shape.meaning.has_dark_cells,
        "dots": not shape.is_mutual,
        "classic": board.kind == CLASSIC,
    }
    return {
        "id": board.id,
        "notes": [
            *_grade(board),
            *([] if total is None else [counted(total, "mine")]),
        ],
        "across": round(across, 2),
        "puzzle_width": round(across * cell, 1),
        "answer_width": round(across * min(cell, _ANSWER_CELL), 1),
        "uses": [use for use, is_used in uses.items() if is_used],
        "puzzle": draw(board, answer=False, for_print=True),
        "answer": answer and draw(answer, answer=True, for_print=True),
    }


def _printed_cell(across: float, down: float) -> float:
    """The size that puts the most such boards on a page and fills it, or else fills it best."""

    def fitting(columns: int, rows: int) -> float:
        width, height = (_PAGE_WIDTH + _GAP) / columns - _GAP, _PAGE_HEIGHT / rows - _CAPTION
        return min(width / across, height / down, _LARGEST_CELL)

    def fullness(columns: int, rows: int) -> float:
        filled = rows * (fitting(columns, rows) * down + _CAPTION) / _PAGE_HEIGHT
        return min(filled, _WELL_FILLED)

    grids = [grid for grid in product(_COLUMNS, _ROWS) if fitting(*grid) >= _SMALLEST_CELL]
    best = max(grids, key=lambda grid: (fullness(*grid), grid[0] * grid[1]), default=(1, 1))
    return fitting(*best)


def _grade(board: Board) -> list[str]:
    try:
        return [] if board.grade is None else [parse_rule(board.grade).title]
    except ValueError:  # It is `guess`, or a user's rule that is not loaded.
        return [str(board.grade)]
