"""RAWVF replays: a header, a layout, and mouse events, which are turned into moves."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice, takewhile

from nogcp.formats.source import Entry, LineError, Source, to_int
from nogcp.model.board import Board, player_view
from nogcp.model.board_checks import Move
from nogcp.model.cells import Cell
from nogcp.model.checks import check_size
from nogcp.model.errors import InputError, NogcpWarning, quote
from nogcp.model.limits import whole_number

_USUAL_PITCH = "16"
_NUMBER = r"(-?[0-9]{1,9})"
_BUTTON = re.compile(r"\S+\s+([lrm][cr]|sc)(?:\s+(.*)|$)")
_PIXELS = re.compile(rf"\(\s*{_NUMBER}\s+{_NUMBER}\s*\)")
_COLUMN_AND_ROW = re.compile(rf"{_NUMBER}\s+{_NUMBER}(?:\s|$)")
_ROW = re.compile(r"[*0-8\s]+")

Lines = Iterator[tuple[int, str]]


def recognise(source: Source) -> bool:
    lines = [line.lower() for line in source.head_lines]
    return "board:" in lines or any(line.startswith("rawvf_version") for line in lines[:5])


def read(source: Source) -> Iterator[Entry]:
    yield 1, partial(_parse, source)


def _parse(source: Source) -> Board:
    stripped = ((number, line.strip().lower()) for number, line in source.plain_lines())
    lines: Lines = (entry for entry in stripped if entry[1])
    header, lines = _header(lines)
    mouse = _Mouse(_layout(header, lines), header)
    pitch = whole_number(
        to_int(header.get("squaresize", _USUAL_PITCH), "SquareSize"), "SquareSize", low=1
    )
    for number, line in lines:
        if button := _BUTTON.fullmatch(line):
            mouse.handle(button[1], _cell(number, button[2] or "", pitch))
        elif _ROW.fullmatch(line) and len("".join(line.split())) == mouse.board.width:
            raise LineError(number, f"the board has more than its {mouse.board.height} rows")
    if (status := header.get("status")) in ("won", "lost") and mouse.won != (status == "won"):
        replayed = "a win" if mouse.won else "no win"
        message = f"the replay says that the game was {status}, but its clicks make {replayed}"
        warnings.warn(message, NogcpWarning, stacklevel=2)
    return replace(mouse.board, moves=tuple(mouse.moves))


def _header(lines: Lines) -> tuple[dict[str, str], Lines]:
    """The keys and values, and the lines from the board's first row on. `Board:` may be missing."""
    header: dict[str, str] = {}
    for number, line in lines:
        if line == "board:":
            break
        if _ROW.fullmatch(line) and "height" in header:
            return header, chain([(number, line)], lines)
        key, _, value = line.partition(":")
        header[key.strip()] = value.strip()
    return header, lines


def _layout(header: dict[str, str], lines: Lines) -> Board:
    width, height = check_size(*(to_int(header.get(key, ""), key) for key in ("width", "height")))
    mines, rows = [], 0
    for number, line in takewhile(lambda entry: entry[1] != "events:", islice(lines, height)):
        row = "".join(line.split())
        if len(row) != width or not _ROW.fullmatch(row):
            raise LineError(number, f"the board is {height} rows of {width} stars and zeros")
        mines += [(rows, col) for col, mark in enumerate(row) if mark == "*"]
        rows += 1
    if rows < height:
        raise InputError(f"the header promises {height} rows after Board:, but {rows} follow")
    if "mines" in header and to_int(header["mines"], "mines") != len(mines):
        raise InputError(f"the header says {header['mines']} mines, but the board has {len(mines)}")
    return Board(width, height, tuple(mines))


def _cell(number: int, text: str, pitch: int) -> Cell:
    """Programs count columns and rows from 1 or from 0, and mislabel those off the board, so the
    pixels decide wherever they are given."""
    if pixels := _PIXELS.search(text):
        return int(pixels[2]) // pitch, int(pixels[1]) // pitch
    if place := _COLUMN_AND_ROW.match(text):
        return int(place[2]) - 1, int(place[1]) - 1
    raise LineError(number, f"a click is followed by COLUMN ROW or (X Y), not {quote(text)}")


class _Mouse:
    """Follows the game, since what a click does depends on it. Idle clicks are dropped."""

    def __init__(self, board: Board, header: dict[str, str]) -> None:
        self.board, self.marks = board, header.get("marks") == "on"
        #: Whether a left click on an open number chords.
        self.super_click = header.get("superclick") == "on"
        self.view = player_view(board)
        self.moves: list[Move] = []
        self.question_marks: set[Cell] = set()
        self.left = self.right = self.shift = False
        #: After a chord, the release of the button that is still down does nothing.
        self.chorded = False

    @property
    def won(self) -> bool:
        return self.board.start is not None and self.view.won

    def handle(self, event: str, cell: Cell) -> None:
        both = self.left and (self.right or self.shift)
        if event in ("lc", "sc"):
            self.left, self.shift, self.chorded = True, event == "sc", False
        elif event == "rc":
            self.right = True
            if not self.left:
                self._act("mark", cell)
        elif event == "mr" or (both and event in ("lr", "rr")):
            self._act("chord", cell)
            self.chorded = both
        elif event == "lr" and not self.chorded:
            self._act("chord" if self.super_click and cell in self.view.numbers else "open", cell)
        if event == "lr":
            self.left = self.chorded = False
        elif event == "rr":
            self.right = False
        if event == "lr" and self.board.start is None:
            self._act("open", cell)

    def _act(self, action: str, cell: Cell) -> None:
        board, view = self.board, self.view
        started = board.start is not None
        if not (0 <= cell[0] < board.height and 0 <= cell[1] < board.width) or (
            started and view.over
        ):
            return
        if action == "mark":
            self._mark(cell)
        elif action == "open" and not started:
            # Flags from before the first click were no moves of the game: they begin as marks.
            self.board = replace(board, start=cell, flags=tuple(view.flags - {cell}))
            self.view, self.moves = player_view(self.board), []
        elif cells := view.chorded(cell) if action == "chord" else self._clickable(cell):
            self.moves.append((action, *cell))
            view.open(cells)

    def _clickable(self, cell: Cell) -> list[Cell]:
        return [] if cell in self.view.numbers or cell in self.view.flags else [cell]

    def _mark(self, cell: Cell) -> None:
        flags = self.view.flags
        if cell in self.question_marks:
            self.question_marks.remove(cell)
        elif cell not in self.view.numbers:
            if self.board.start is not None:
                self.moves.append(("unflag" if cell in flags else "flag", *cell))
            if cell in flags and self.marks:
                self.question_marks.add(cell)
            flags ^= {cell}
