"""Boards in a format, with a warning for whatever the format cannot hold."""

import warnings
from collections.abc import Iterable, Iterator

from nogcp.formats.encoding import UTF_8
from nogcp.formats.reading import parse
from nogcp.formats.table import WRITERS
from nogcp.model.board import SHAPE_KEYS, Board, has_total, shape_keys, shape_of
from nogcp.model.errors import InputError, NogcpWarning, found_in

_PARTS = {
    "mines": "the mines",
    "start": "the first click",
    "clues": "some open cells",
    "flags": "the flags",
    "row_counts": "the row counts",
    "col_counts": "the column counts",
    "total": "the total",
    "moves": "the moves",
    "outlines": "the outlines",
}
_SHAPES = {
    "grid": "a {board.grid} grid",
    "wrap": "edges that wrap",
    "neighbours": "a graph of neighbours",
    "holes": "holes",
    "blanks": "blanks",
    "regions": "regions",
    "kind": "a classic board with no first click",
    "numbers": "{board.numbers} numbers",
    "laws": "laws",
    "marks": "marks",
    "mine_numbers": "numbers on mines",
    "no_total": "a hidden total",
}


def encoded(boards: Iterable[Board], name: str) -> Iterator[bytes]:
    writer = WRITERS[name]
    if not writer.many:
        boards = _only(iter(boards), name)
    yield writer.header
    warned: set[str] = set()
    for board in boards:
        with found_in(board.place):
            _refuse_other_shapes(board, name)
            data = writer.write(board)
            whole = writer.header + data
            changes = [*writer.changes(board)] if writer.changes else _changes(board, whole, name)
        if new := [change for change in changes if change not in warned]:
            warned.update(new)
            warnings.warn(f"the {name} format {' and '.join(new)}", NogcpWarning, stacklevel=2)
        yield data


def _refuse_other_shapes(board: Board, name: str) -> None:
    """Without its shape, a board would be another puzzle."""
    used = shape_keys(board) + (["marks"] if shape_of(board).has_marks else [])
    if board.no_total and has_total(board):
        used.append("no_total")
    used.sort(key=SHAPE_KEYS.__contains__)  # The rarest lack is the one to name.
    keys = [key for key in used if key in _SHAPES and key not in WRITERS[name].holds]
    if keys:
        what = _SHAPES[keys[0]].format(board=board)
        able = [other for other, writer in WRITERS.items() if all(k in writer.holds for k in keys)]
        raise InputError(f"the {name} format cannot hold {what}; use {', '.join(able)}")


def _only(boards: Iterator[Board], name: str) -> list[Board]:
    first = next(boards, None)
    if first is None or next(boards, None) is not None:
        raise InputError(f"the {name} format holds exactly one board")
    return [first]


def _changes(board: Board, data: bytes, name: str) -> list[str]:
    """Found by reading the output back, so that no writer can forget to mention a loss."""
    kept = parse(data, format=name, text_encoding=UTF_8)
    changes = []
    for key, words in _PARTS.items():
        before, after = getattr(board, key), getattr(kept, key)
        is_list = key in ("clues", "flags", "moves")  # A classic board may gain open cells.
        is_kept = set(before) <= set(after) if is_list else before in (None, after)
        changes += [] if is_kept else [f"drops {words}"]
    if board.kind == "static" and board.total is None and kept.total is not None:
        changes.append("shows the total, which the board does not")
    return changes
