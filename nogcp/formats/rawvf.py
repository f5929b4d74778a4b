"""RAWVF replays: a header, a layout, and mouse events, which are turned into moves."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile

from nogcp.formats.source import Entry, LineError, Source, to_int
from nogcp.model.board import Board, player_view
from nogcp.model.board_checks import Move
from nogcp.model.cells import Cell
from nogcp.model.checks import check_size
from nogcp.model.errors import InputError, quote

PIXELS_PER_CELL = 16
_NUMBER = r"(-?[0-9]{1,9})"
_BUTTON = re.compile(r"\S+\s+([lrm][cr]|sc)(?:\s+(.*)|$)")
_PLACE = re.compile(rf"{_NUMBER}\s+{_NUMBER}(?:\s|$)|\(\s*{_NUMBER}\s+{_NUMBER}\s*\)")

Lines = Iterator[tuple[int, str]]


def recognise(source: Source) -> bool:
    lines = [line.lower() for line in source.head_lines]
    return "board:" in lines or any(line.startswith("rawvf_version") for line in lines[:5])


def read(source: Source) -> Iterator[Entry]:
    yield 1, partial(_parse, source)


def _parse(source: Source) -> Board:
    stripped = ((number, line.strip().lower()) for number, line in source.plain_lines())
    lines = (entry for entry in stripped if entry[1])
    pairs = (line.partition(":") for _, line in takewhile(lambda e: e[1] != "board:", lines))
    header = {key.strip(): value.strip() for key, _, value in pairs}
    mouse = _Mouse(_layout(header, lines), marks=header.get("marks") == "on")
    for number, line in lines:
        if button := _BUTTON.fullmatch(line):
            mouse.handle(button[1], _cell(number, button[2] or ""))
    return replace(mouse.board, moves=tuple(mouse.moves))


def _layout(header: dict[str, str], lines: Lines) -> Board:
    width, height = check_size(*(to_int(header.get(key, ""), key) for key in ("width", "height")))
    mines, rows = [], 0
    for number, line in takewhile(lambda entry: entry[1] != "events:", lines):
        row = "".join(line.split())
        if len(row) != width or set(row) - set("*012345678") or rows == height:
            raise LineError(number, f"the board is {height} rows of {width} stars and zeros")
        mines += [(rows, col) for col, mark in enumerate(row) if mark == "*"]
        rows += 1
    if rows < height:
        raise InputError(f"the header promises {height} rows after Board:, but {rows} follow")
    if "mines" in header and to_int(header["mines"], "mines") != len(mines):
        raise InputError(f"the header says {header['mines']} mines, but the board has {len(mines)}")
    return Board(width, height, tuple(mines))


def _cell(number: int, text: str) -> Cell:
    place = _PLACE.match(text)
    if not place:
        raise LineError(number, f"a click is followed by COLUMN ROW or (X Y), not {quote(text)}")
    if place[1] is not None:
        return int(place[2]) - 1, int(place[1]) - 1
    return int(place[4]) // PIXELS_PER_CELL, int(place[3]) // PIXELS_PER_CELL


class _Mouse:
    """Follows the game, since what a click does depends on it. Idle clicks are dropped."""

    def __init__(self, board: Board, marks: bool) -> None:
        self.board, self.marks = board, marks
        self.view = player_view(board)
        self.moves: list[Move] = []
        self.question_marks: set[Cell] = set()
        self.left = self.right = self.shift = False
        #: After a chord, the release of the button that is still down does nothing.
        self.chorded = False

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
            self._act("open", cell)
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
