"""Whatever a Python function is given as its boards."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from nogcp.formats.native.rows import columns_to_read, row_id
from nogcp.formats.reading import read
from nogcp.model.board import Board, check_board, hiding_total, relabelled

#: A board, a file's name or a code, or several of those, such as a table or a column of codes.
Boards = Board | str | os.PathLike[str] | Iterable[Board | str | os.PathLike[str]]


def as_boards(boards: Boards, no_total: bool = False) -> Iterator[Board]:
    """`no_total` hides the total of each."""
    return (hiding_total(board, no_total) for board in _as_given(boards))


def _as_given(boards: Boards) -> Iterator[Board]:
    if hasattr(boards, "columns"):  # A DataFrame would yield its columns' names.
        return _rows(boards)
    is_many = isinstance(boards, Iterable) and not isinstance(boards, str | bytes | Mapping)
    if not is_many and not isinstance(boards, str | os.PathLike):
        return iter([check_board(boards)])
    return _each(boards if is_many else [boards])  # type: ignore[arg-type]


def _rows(table: Any) -> Iterator[Board]:
    names = columns_to_read(table.columns)
    for number, cells in enumerate(zip(*(table[name] for name in names), strict=True), 1):
        id = row_id(dict(zip(names, cells, strict=True)), names[0])
        for board in _boards_of(cells[0], number):
            yield relabelled(board, id=id or board.id)


def _each(items: Iterable[object]) -> Iterator[Board]:
    for number, item in enumerate(items, 1):
        yield from _boards_of(item, number)


def _boards_of(item: object, number: int) -> Iterator[Board]:
    if not isinstance(item, str | os.PathLike):
        yield check_board(item)
        return
    for board in read(item):
        if board.id == "code:1":  # Each code would have that id.
            yield relabelled(board, id=f"code:{number}")
        else:
            yield board
