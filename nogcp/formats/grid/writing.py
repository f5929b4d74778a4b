"""Boards as plain grids, for files and for messages."""

from itertools import zip_longest

from nogcp.drawing.labels import shape_in_words
from nogcp.formats.grid.settings import SIZE_COMMENT
from nogcp.model.board import Board
from nogcp.model.board_checks import Counts

#: No reader gives it a meaning unless the file's comment does.
_HOLE = "~"


def write(board: Board) -> bytes:
    """A layout for a classic or bare board; otherwise the puzzle as a player gets it."""
    is_layout = board.is_bare or board.start is not None
    lines = _lines(board, is_layout, spaced=not is_layout and board.has_line_counts)
    total = "" if is_layout or board.total is None else f" {board.total}"
    head = [
        f"# {SIZE_COMMENT}; dots: {'safe' if is_layout else 'undecided'}",
        *([f"# symbols: hole={_HOLE}"] if board.holes else []),
        *(["# no_total: yes"] if board.no_total else []),
        f"{board.height} {board.width}{total}",
    ]
    return "\n".join([*head, *lines, ""]).encode()


def _lines(board: Board, is_layout: bool, spaced: bool) -> list[str]:
    rows = [["."] * board.width for _ in range(board.height)]
    for row, col in (board.mines or ()) if is_layout else board.flags:
        rows[row][col] = "*" if is_layout else "F"
    for row, col, number in () if is_layout else board.clues:
        rows[row][col] = "x" if number is None else str(number)
    for row, col in board.holes:
        rows[row][col] = _HOLE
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
    lines += shape_in_words(position)
    legend = ". undecided, x safe, F known mine, * mine"
    if position.holes:
        legend += f", {_HOLE} hole"
    return [*(f"    {line}" for line in lines), f"({legend})"]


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
