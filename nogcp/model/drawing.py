"""A board as SVG. It lives beside the model so that a board can draw itself in a notebook."""

from collections.abc import Iterator

from nogcp.model.board import Board
from nogcp.model.grid import all_cells, neighbours
from nogcp.model.screen import shown_clues

#: The colours of the numbers 0 to 8, dark enough to print.
NUMBER_COLOURS = (
    "#888",
    "#0b57d0",
    "#14712c",
    "#c5221f",
    "#4a148c",
    "#7b3f00",
    "#00696f",
    "#111",
    "#555",
)
_SIDE = 26


def svg(board: Board, answer: bool) -> str:
    """What a player sees at the start. `answer` adds the mines, and a classic board's numbers."""
    margin = int(board.has_line_counts)
    width, height = board.width + margin, board.height + margin
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * _SIDE}" '
        f'height="{height * _SIDE}" '
        f'viewBox="-.05 -.05 {width + 0.1} {height + 0.1}" '
        'font-family="sans-serif" font-size=".62" '
        'font-weight="bold" text-anchor="middle">',
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        *_cells(board, answer),
        f'<path d="{_grid_lines(board)}" stroke="#777" stroke-width=".04"/>',
    ]
    for row, count in enumerate(board.row_counts or ()):
        parts += [] if count is None else [_text(row, board.width, count, "#111")]
    for col, count in enumerate(board.col_counts or ()):
        parts += [] if count is None else [_text(board.height, col, count, "#111")]
    if board.start:
        row, col = board.start
        parts.append(_square(row, col, 'fill="none" stroke="#e69f00" stroke-width=".12"'))
    return "".join([*parts, "</svg>"])


def _cells(board: Board, answer: bool) -> Iterator[str]:
    opened = {(row, col): number for row, col, number in shown_clues(board)}
    mines = set(board.mines or ()) if answer else set()
    for row, col in opened:
        yield _square(row, col, 'fill="#e4e7eb"')
    if answer and board.start:
        for cell in set(all_cells(board.width, board.height)) - mines - opened.keys():
            opened[cell] = len(mines.intersection(neighbours(cell, board.width, board.height)))
    for (row, col), number in sorted(opened.items()):
        if number or (number == 0 and not board.start):
            yield _text(row, col, number, NUMBER_COLOURS[number])
    for row, col in sorted(mines):
        yield f'<circle cx="{col + 0.5}" cy="{row + 0.5}" r=".28" fill="#222"/>'
    for row, col in set(board.flags) - mines - opened.keys():
        yield _text(row, col, "F", "#c5221f")


def _grid_lines(board: Board) -> str:
    across = (f"M0 {row}H{board.width}" for row in range(board.height + 1))
    down = (f"M{col} 0V{board.height}" for col in range(board.width + 1))
    return "".join([*across, *down])


def _square(row: int, col: int, style: str) -> str:
    return f'<rect x="{col}" y="{row}" width="1" height="1" {style}/>'


def _text(row: int, col: int, text: int | str, colour: str) -> str:
    return f'<text x="{col + 0.5}" y="{row + 0.72}" fill="{colour}">{text}</text>'
