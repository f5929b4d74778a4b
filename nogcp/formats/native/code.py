"""nogcp's board code: a whole board in one word, as in the dataset's `board` column.

It begins with a letter, ignores case and has no separator of CSV, so spreadsheets leave it alone.
"""

import hashlib
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import Any

from nogcp.formats import bitmaps
from nogcp.formats.native import shape_code, variant_code
from nogcp.formats.source import to_int
from nogcp.model.board import Board, format_of, relabelled, trusted_board
from nogcp.model.board_checks import Counts
from nogcp.model.errors import InputError, quote
from nogcp.model.random_boards import parse_size
from nogcp.model.version import HIDDEN_TOTAL_FORMAT, PLAIN_FORMAT, check_format_version

_PATTERN = re.compile(r"ng([0-9]{1,9})/([0-9]+x[0-9]+)((?:/[^/\s]*)*+)", re.IGNORECASE)
_SIDE = "([1-9]|[12][0-9]|3[0-2])"
_USUAL = re.compile(
    rf"ng{PLAIN_FORMAT}/{_SIDE}x{_SIDE}/s([0-9]{{1,2}})\.([0-9]{{1,2}})/m([0-9a-f]+)/e"
)


def to_code(board: Board) -> str:
    size = board.width, board.height
    shape = shape_code.parts_of(board) + variant_code.parts_of(board)
    version = format_of(board) if shape else PLAIN_FORMAT
    parts = [f"ng{HIDDEN_TOTAL_FORMAT if board.no_total else version}/{size[0]}x{size[1]}", *shape]
    if board.no_total:
        parts.append("i")
    if board.start is not None:
        parts.append(f"s{board.start[0]}.{board.start[1]}")
    if board.mines is not None:
        parts.append("m" + bitmaps.mines_in_hex(board))
    if board.clues:
        parts.append("n" + bitmaps.to_skips(variant_code.spelt_clues(board), board.width))
    if board.flags:
        parts.append("f" + bitmaps.to_hex(board.flags, *size))
    for letter, counts in ("r", board.row_counts), ("c", board.col_counts):
        if counts is not None:
            parts.append(letter + ".".join("_" if n is None else str(n) for n in counts))
    if board.total is not None:
        parts.append(f"t{board.total}")
    # The last part marks the end, or a code that was cut short could pass for another board.
    return "/".join([*parts, "e"])


def content_key(board: Board) -> str:
    """The same for two records of one puzzle, whatever their ids, moves and flags. Browsers store
    a player's progress under it, so it never changes."""
    mines = board.mines if board.kind == "classic" else None
    text = to_code(relabelled(board, flags=(), mines=mines, no_total=False))
    if board.no_total:
        text += "/hidden total"
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def write(board: Board) -> bytes:
    return f"{to_code(board)}\n".encode()


def looks_like(text: str) -> bool:
    return re.match(r"ng[0-9]+/", text, re.IGNORECASE) is not None


def parse(text: str) -> Board:
    return _if_usual(text) or parse_in_full(text)


def _if_usual(text: str) -> Board | None:
    """A shortcut for a small classic board with no fault, of which datasets are made."""
    if not (found := _USUAL.fullmatch(text)):
        return None
    width, height, row, col = map(int, found.groups()[:-1])
    mines = bitmaps.from_hex(found[5], width, height)
    is_on_a_mine = bisect_left(mines, (row, col)) < bisect_right(mines, (row, col))
    if row >= height or col >= width or is_on_a_mine:
        return None
    fields = bitmaps.with_bitmap(mines, found[5])
    fields.update(width=width, height=height, start=(row, col))
    return trusted_board(fields)


def parse_in_full(text: str) -> Board:
    match = _PATTERN.fullmatch(text.lower())
    if not match:
        raise InputError(f"{quote(text)} is not a board code, such as ng1/3x1/s0.0/m2/e")
    check_format_version(int(match[1]), "the board code")
    width, height = parse_size(match[2])
    *parts, end = match[3].split("/")
    if end != "e":
        raise InputError("the board code does not end in /e; is it cut short?")
    values: dict[str, Any] = {}
    for part in parts[1:]:
        key, decode = _PARTS.get(part[:1], ("", None))
        if decode is None or key in values:
            raise InputError(f"the board code has an unknown or repeated part {quote(part)}")
        values[key] = decode(part[1:], width, height)
    variant_code.read_numbers(values)
    return Board(width, height, **values)


def _numbers(text: str, width: int, height: int) -> Counts:
    parts = text.split(".", width + height)
    return tuple(None if part == "_" else to_int(part, "a number in the code") for part in parts)


_PARTS: dict[str, tuple[str, Callable[[str, int, int], object]]] = {
    "s": ("start", _numbers),
    "m": ("mines", bitmaps.from_hex),
    "n": ("clues", bitmaps.from_skips),
    "f": ("flags", bitmaps.from_hex),
    "r": ("row_counts", _numbers),
    "c": ("col_counts", _numbers),
    "t": ("total", lambda text, width, height: to_int(text, "the total")),
    "i": ("no_total", lambda text, *_: text or True),
    **shape_code.PARTS,
    **variant_code.PARTS,
}
