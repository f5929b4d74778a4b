"""The parts of a board code for clues that are not counts."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from nogcp.formats import bitmaps
from nogcp.model.board import Board
from nogcp.model.cells import Number, OpenCell
from nogcp.model.errors import InputError, quote
from nogcp.model.meanings import COUNT, MARKS, MEANINGS

_OWN_NUMBERS = "own numbers"


def parts_of(board: Board) -> list[str]:
    """A board of counts has none."""
    size, parts = (board.width, board.height), []
    if board.numbers != COUNT:
        parts.append(f"y{board.numbers}")
    if board.laws:
        parts.append("l" + ".".join(board.laws))
    if board.too_high:
        parts.append("x" + bitmaps.to_hex(board.too_high, *size))
    if board.marks:
        marks = [(row, col, MARKS.index(mark)) for row, col, mark in board.marks]
        parts.append("q" + bitmaps.to_skips(marks, board.width))
    if board.mine_numbers:
        parts.append("u" + bitmaps.to_hex(board.mine_numbers, *size))
    if board.fingerprint:
        parts.append(f"p{board.fingerprint}")
        own = [_own_text(number) for *_, number in board.clues if number is not None]
        if own and MEANINGS[board.numbers].own:
            parts.append("v" + ".".join(own))
    return parts


def spelt_clues(board: Board) -> Sequence[OpenCell]:
    """A list of runs is written as its place among all such lists. A user's own number is written
    as 0, and has its value in another part."""
    meaning = MEANINGS[board.numbers]
    if not (meaning.lists or meaning.own):
        return board.clues
    spell: Callable[[Number], int] = meaning.lists.index if meaning.lists else lambda _: 0
    return [(row, col, None if own is None else spell(own)) for row, col, own in board.clues]


def _own_text(number: Number) -> str:
    """A tuple has `_` after each of its parts, and is `_` alone if it has none."""
    if isinstance(number, tuple):
        return "".join(f"{part}_" for part in number) or "_"
    return str(number)


def _own_number(text: str) -> Number:
    if not re.fullmatch(r"_|-?[0-9]{1,18}|(-?[0-9]{1,18}_)+", text):
        raise InputError(f"the board code has {quote(text)} in place of a number")
    return tuple(int(part) for part in text.split("_") if part) if "_" in text else int(text)


def read_numbers(values: dict[str, Any]) -> None:
    """The reverse of `spelt_clues`."""
    meaning, clues = MEANINGS.get(values.get("numbers", COUNT)), values.get("clues", ())
    if meaning and meaning.lists:
        values["clues"] = _looked_up(clues, meaning.lists)
    own = values.pop(_OWN_NUMBERS, [])
    numbered = [clue[:2] for clue in clues if clue[2] is not None]
    if meaning and len(own) != (len(numbered) if meaning.own else 0):
        raise InputError("the board code's part v does not have a value for each number")
    if own:
        value_at = dict(zip(numbered, own, strict=False))
        values["clues"] = [(row, col, value_at.get((row, col))) for row, col, _ in clues]


def _looked_up(cells: Sequence[OpenCell], table: Sequence[object]) -> list[OpenCell]:
    if any(place is not None and place >= len(table) for *_, place in cells):
        raise InputError("the board code has a mark or a list of walls that does not exist")
    return [(row, col, None if place is None else table[place]) for row, col, place in cells]


#: As in `shape_code`.
PARTS: dict[str, tuple[str, Callable[[str, int, int], object]]] = {
    "y": ("numbers", lambda text, *_: text),
    "l": ("laws", lambda text, *_: text.split(".")),
    "x": ("too_high", bitmaps.from_hex),
    "q": ("marks", lambda *part: _looked_up(bitmaps.from_skips(*part), MARKS)),
    "p": ("fingerprint", lambda text, *_: text),
    "v": (_OWN_NUMBERS, lambda text, *_: list(map(_own_number, text.split(".")))),
    "u": ("mine_numbers", bitmaps.from_hex),
}
