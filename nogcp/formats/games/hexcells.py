"""Hexcells levels. The game's columns become the rows of the grid `hex`."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from nogcp.formats.source import Entry, LineError, Source
from nogcp.model.board import Board, shape_of
from nogcp.model.cells import Cell, cell_name
from nogcp.model.errors import InputError, quote
from nogcp.model.meanings import mark_of, runs_around
from nogcp.model.readers import RING

#: A place in the file: across, and down in half cells.
Place = tuple[int, int]
Lines = list[tuple[int, str]]

#: The region of the mines that a level shows from the start.
GIVEN = "given"

_HEADER = re.compile(r"hexcells level v([0-9]\S*)", re.IGNORECASE)
#: A level has at least so many rows and places in a row. Editors write larger ones.
_SIDE = 33
#: The title, the author, and two lines of text.
_LINES_OF_TEXT = 4
_CELLS, _NUMBERS = "oOxX", ".+cn"
#: Either letter says that a number is marked. The layout says with which mark.
_MARKED = "cn"
#: By the head of a line.
_STEPS = {"|": (0, 1), "/": (-1, 1), "\\": (1, 1)}
#: A number on a mine reaches two rows, so parts that lie apart keep so many between them.
_GAP = 2


def recognise(source: Source) -> bool:
    return any(map(_HEADER.fullmatch, source.head_lines))


def read(source: Source) -> Iterator[Entry]:
    """A pack is several levels, one after another. Text before the first is skipped."""
    level: Lines = []
    for number, line in source.plain_lines():
        text = line.strip()
        if _HEADER.fullmatch(text) and not 0 < len(level) <= _LINES_OF_TEXT:
            if level:
                yield level[0][0], partial(_level, level)
            level = [(number, text)]
        elif level:
            level.append((number, text))
    if level:
        yield level[0][0], partial(_level, level)


def _level(lines: Lines) -> Board:
    if not lines[0][1].lower().endswith(" v1"):
        raise InputError(f"only version 1 of Hexcells levels is read, not {quote(lines[0][1])}")
    places = _places(lines)
    cell_at = _cells([place for place, pair in places.items() if pair[0] in _CELLS])

    def cells(firsts: str, seconds: str = _NUMBERS) -> list[Cell]:
        return [c for p, c in cell_at.items() if places[p][0] in firsts and places[p][1] in seconds]

    height, width = (max(cell[axis] for cell in cell_at.values()) + 1 for axis in (0, 1))
    board = Board(
        width,
        height,
        id="" if _is_a_row(lines[1][1]) else lines[1][1],
        kind="classic",
        grid="hex",
        holes=tuple(set(product(range(height), range(width))) - set(cell_at.values())),
        mines=tuple(cells("xX")),
        blanks=tuple(cells("oO", ".")),
        mine_numbers=tuple(cells("xX", "+cn")),
        regions=tuple(_regions(places, cell_at, set(cells("xX")), cells("X"))),
    )
    shape, mines = shape_of(board), set(cells("xX"))
    rings = {c: [near in mines for near in shape.places(c, RING)] for c in cells("oO", "+cn")}
    marks = [(*c, mark_of(len(runs_around(tuple(rings[c]))))) for c in cells("oO", _MARKED)]
    clues = [(*c, sum(rings[c]) if c in rings else None) for c in cells("O")]
    return replace(board, clues=tuple(clues), marks=tuple(marks))


def _places(lines: Lines) -> dict[Place, str]:
    """The two characters of each place that holds something."""
    filled = [entry for entry in lines[1:] if entry[1]]
    found = [at for at, (_, text) in enumerate(filled) if _is_a_row(text)]
    rows = filled[found[0] : found[-1] + 1] if found else []
    places: dict[Place, str] = {}
    for y, (number, text) in enumerate(rows):
        if len(text) != len(rows[0][1]):
            across = len(rows[0][1]) // 2
            raise LineError(number, f"expected {across} two-character places, not {quote(text)}")
        for x, pair in enumerate(_pairs(text)):
            if not _is_a_place(pair):
                raise LineError(number, f"{quote(pair)} is no cell or line of a Hexcells level")
            if pair[0] in _STEPS and pair[1] == ".":
                cause = "is a line that some programs show with a number, and some without"
                raise LineError(number, f"{quote(pair)} at place {x + 1} {cause}; write + or ..")
            if pair[0] != ".":
                places[x, y] = pair
    if len(rows) < _SIDE:
        raise InputError(f"a Hexcells level has {_SIDE} rows of {_SIDE} places; is it cut short?")
    return places


def _pairs(text: str) -> list[str]:
    return [text[at : at + 2] for at in range(0, len(text), 2)]


def _is_a_row(text: str) -> bool:
    """Most of its places are right. A row with a slip in it must not pass for text."""
    return len(text) > _SIDE and sum(map(_is_a_place, _pairs(text))) > len(text) // 4


def _is_a_place(pair: str) -> bool:
    return len(pair) == 2 and pair[0] in {".", *_CELLS, *_STEPS} and pair[1] in _NUMBERS


def _cells(places: list[Place]) -> dict[Place, Cell]:
    """Places whose sums are odd never touch those whose sums are even, so they go further down."""
    if not places:
        raise InputError("the level has no cell")
    cell_at: dict[Place, Cell] = {}
    first_row = 0
    for parity in sorted({sum(place) % 2 for place in places}):
        part = {(x, y): (x, (y + parity) // 2) for x, y in places if (x + y) % 2 == parity}
        top, left = (min(cell[axis] for cell in part.values()) for axis in (0, 1))
        down = first_row - top + (first_row - top) % 2
        cell_at |= {place: (row + down, col - left) for place, (row, col) in part.items()}
        first_row = max(row for row, _ in cell_at.values()) + 1 + _GAP
    return cell_at


def _regions(
    places: dict[Place, str], cell_at: dict[Place, Cell], mines: set[Cell], given: list[Cell]
) -> Iterator[Any]:
    names: Counter[str] = Counter()
    bottom = max(y for _, y in places)
    for (x, y), pair in places.items():
        if pair[0] not in _STEPS:
            continue
        across, down = _STEPS[pair[0]]
        line = ((x + step * across, y + step * down) for step in range(1, bottom - y + 1))
        if cells := [cell_at[place] for place in line if place in cell_at]:
            name, count = f"{cell_name(cells[0])}-{cell_name(cells[-1])}", len(mines & set(cells))
            names[name] += 1
            name += "'" * (names[name] - 1)  # Two heads may have the same cells.
            runs = len(runs_around((0, *(cell in mines for cell in cells))))
            mark = mark_of(runs) if pair[1] in _MARKED else None
            yield {"name": name, "cells": cells, "count": count, "mark": mark}
    if given:
        yield {"name": GIVEN, "cells": given, "count": len(given)}
