"""From a file, standard input, a code or a URL to boards."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from nogcp.formats.source import Entry, LineError, Source
from nogcp.formats.table import READERS, Reader, format_name
from nogcp.model.board import Board
from nogcp.model.errors import InputError, quote

OnBad = Callable[[InputError], None]

DOT_MEANINGS = ("undecided", "safe", "zero")


def read(
    source: str | os.PathLike[str],
    *,
    format: str | None = None,
    dots: str | None = None,
    on_bad: OnBad | None = None,
) -> Iterator[Board]:
    """The boards of a file, of standard input (`-`), or of a code or URL, one at a time.

    The format is recognised by content unless it is named. `dots` says what `.` means in a grid
    where that is ambiguous. A bad record raises `InputError`, or is passed to `on_bad` and skipped.
    """
    for item in scan(source, format, dots):
        if isinstance(item, Board):
            yield item
        elif on_bad is None:
            raise item
        else:
            on_bad(item)


def scan(
    source: str | os.PathLike[str], format: str | None = None, dots: str | None = None
) -> Iterator[Board | InputError]:
    """Each record's board, or its error. Only a bad option or an unreadable file raises."""
    _check_options(format, dots)
    place, name, opened = _open(os.fspath(source))
    try:
        with opened as stream:
            yield from _records(Source(stream, dots), place, name, format)
    except OSError as error:
        raise InputError(f"cannot read {place}: {error.strerror}") from None


def parse(text: str | bytes, *, format: str | None = None, dots: str | None = None) -> Board:
    """The one board that a piece of text holds, in any format that `read` knows."""
    _check_options(format, dots)
    source = Source(io.BytesIO(_to_bytes(text)), dots)
    boards = []
    for item in _records(source, "text", "text", format):
        if isinstance(item, InputError):
            raise item
        boards.append(item)
    if len(boards) != 1:
        raise InputError(f"the text holds {len(boards)} boards, not one")
    return boards[0]


def _check_options(format: str | None, dots: str | None) -> None:
    if format is not None and format_name(format) not in READERS:
        raise InputError(f"unknown format {quote(format)}; use {', '.join(READERS)}")
    if dots is not None and dots not in DOT_MEANINGS:
        raise InputError(f"--dots must be one of {', '.join(DOT_MEANINGS)}, not {quote(dots)}")


def _to_bytes(text: str | bytes) -> bytes:
    return text if isinstance(text, bytes) else text.encode(errors="replace")


def _open(source: str) -> tuple[str, str, AbstractContextManager[BinaryIO]]:
    """The source's name in messages, its name in ids, and its bytes."""
    if source == "-":
        return "standard input", "stdin", nullcontext(sys.stdin.buffer)
    try:
        return source, _to_bytes(Path(source).name).decode(), Path(source).open("rb")
    except (OSError, ValueError) as error:  # ValueError: a NUL, which no path holds.
        cause = getattr(error, "strerror", None) or "not a file name"
    code = _to_bytes(source)
    if _recognise(Source(io.BytesIO(code)), as_argument=True):
        return quote(source), "code", io.BytesIO(code)
    raise InputError(f"cannot read {source[:200]}: {cause}")


def _recognise(source: Source, as_argument: bool = False) -> Reader | None:
    readers = (reader for reader in READERS.values() if reader.inline or not as_argument)
    return next((reader for reader in readers if reader.recognise(source)), None)


def _records(
    source: Source, place: str, name: str, format: str | None
) -> Iterator[Board | InputError]:
    def where(line: int, id: str) -> str:
        return place + (f", line {line}" if line else "") + (f" (id {quote(id)})" if id else "")

    def located(error: InputError, line: int) -> InputError:
        return error.at(where(error.line if isinstance(error, LineError) else line, error.id))

    try:
        for number, (line, build) in enumerate(_entries(source, format), 1):
            try:
                board = build()
            except InputError as error:
                yield located(error, line)
                continue
            vars(board).update(source=where(line, board.id), id=board.id or f"{name}:{number}")
            yield board
    except InputError as error:  # The rest of the file cannot be cut into records.
        yield located(error, 0)


def _entries(source: Source, format: str | None) -> Iterator[Entry]:
    reader = READERS[format_name(format)] if format else _recognise(source)
    if reader is None:
        cause = "its content is in no format that nogcp recognises; name one to see why it fails"
        raise InputError(cause if source.head_lines else "there is no board in it")
    entries = reader.read(source)
    first = next(entries, None)
    if first is None and format and source.head_lines and reader is not _recognise(source):
        raise InputError(f"there is no board in it in the format {format}")
    yield from chain([first] if first else [], entries)
