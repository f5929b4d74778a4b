"""From a file, standard input, a code or a URL to boards."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from nogcp.formats.encoding import UTF_8, check_encoding
from nogcp.formats.folders import files_to_read, is_folder
from nogcp.formats.foreign import refuse_foreign
from nogcp.formats.grid.build import DOTS
from nogcp.formats.grid.settings import GivenSymbols, parse_symbols
from nogcp.formats.grid.unwrap import as_text
from nogcp.formats.native.runs import lacks_hidden_totals, with_its_total_hidden
from nogcp.formats.repeats import noting_repeated_ids
from nogcp.formats.source import Entry, LineError, Source
from nogcp.formats.table import READERS, Reader, format_name
from nogcp.model.board import Board, relabelled
from nogcp.model.board_checks import CLASSIC
from nogcp.model.errors import InputError, quote
from nogcp.model.limits import whole_number
from nogcp.model.text import counted
from nogcp.model.wording import option

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

OnBad = Callable[[InputError], None]


def read(
    source: str | os.PathLike[str],
    *,
    format: str | None = None,
    dots: str | None = None,
    symbols: GivenSymbols | None = None,
    total: int | None = None,
    text_encoding: str | None = None,
    on_bad: OnBad | None = None,
) -> Iterator[Board]:
    """The boards of a file, of standard input (`-`), or of a code or URL, one at a time.
    A folder stands for the Parquet files below it, or else the replays.

    The format is recognised by content unless it is named. `symbols` says what a grid's marks
    mean, as `"closed=x,flag=*"` or `{"closed": "x", "flag": "*"}`; `dots` does so for `.` alone.
    `total` is the mine total of a board that has none. `text_encoding` names the file's encoding,
    which is otherwise detected. A bad record raises `InputError`, or is passed to `on_bad` and
    skipped.
    """
    options = Options(format, dots, symbols, total, text_encoding)
    for item in noting_repeated_ids(scan(source, options)):
        if isinstance(item, Board):
            yield item
        elif on_bad is None:
            raise item
        else:
            on_bad(item)


def parse(
    text: "str | bytes | ArrayLike",
    *,
    format: str | None = None,
    dots: str | None = None,
    symbols: GivenSymbols | None = None,
    total: int | None = None,
    text_encoding: str | None = None,
) -> Board:
    """The one board that a piece of text holds, in any format that `read` knows. A NumPy array or a
    list of rows is read as a grid. `text_encoding` is that of `bytes`."""
    options = Options(format, dots, symbols, total, text_encoding)
    if isinstance(text, bytes):
        source = Source(io.BytesIO(text), "text", text_encoding)
    else:
        source = _text_source(text if isinstance(text, str) else as_text(text), "text")
    boards = []
    for item in _records(source, "text", options):
        if isinstance(item, InputError):
            raise item
        boards.append(item)
    if len(boards) != 1:
        raise InputError(f"the text holds {counted(len(boards), 'board')}, not one")
    return boards[0]


@dataclass
class Options:
    """What the user has said of how to read."""

    format: str | None = None
    dots: str | None = None
    symbols: GivenSymbols | None = None
    total: int | None = None
    text_encoding: str | None = None
    #: Set once a plain grid has been read, for which alone `dots` and `symbols` matter.
    has_met_a_grid: bool = False

    def __post_init__(self) -> None:
        if self.format is not None and format_name(self.format) not in READERS:
            raise InputError(f"unknown format {quote(self.format)}; use {', '.join(READERS)}")
        if self.dots not in (None, *DOTS):
            meanings = ", ".join(DOTS)
            raise InputError(f"{option('dots')} must be one of {meanings}, not {quote(self.dots)}")
        if self.text_encoding is not None:
            check_encoding(self.text_encoding)
        self.total = None if self.total is None else whole_number(self.total, option("total"))
        self.roles = {} if self.symbols is None else parse_symbols(self.symbols)


def scan(
    source: str | os.PathLike[str], options: Options | None = None
) -> Iterator[Board | InputError]:
    """Each record's board, or its error. Only an unreadable file raises."""
    options, path = options or Options(), os.fspath(source)
    if path != "-" and is_folder(path):
        for part in _parts(path):  # Parts in different folders often have one name.
            yield from _scan_file(str(part), options, part.relative_to(path).as_posix())
    else:
        yield from _scan_file(path, options, Path(path).name)


def _parts(folder: str) -> list[Path]:
    try:
        parts = files_to_read(folder)
    except OSError as error:
        raise InputError(f"cannot read {error.filename}: {error.strerror}") from None
    if not parts:
        raise InputError(f"the folder {folder} holds no Parquet file or replay; name the files")
    return parts


def _scan_file(path: str, options: Options, name: str) -> Iterator[Board | InputError]:
    opened, name = _open(path, name, options.text_encoding)
    try:
        with nullcontext() if path == "-" else opened.stream:
            records = _records(opened, name, options)
            if lacks_hidden_totals(Path(path)):
                records = (with_its_total_hidden(r) if isinstance(r, Board) else r for r in records)
            yield from records
    except OSError as error:
        raise InputError(f"cannot read {opened.name}: {error.strerror}") from None


def _with_total(board: Board, total: int | None) -> Board:
    own = board.total if board.mines is None else len(board.mines)
    if own is not None and total not in (None, own):
        cause = f"{option('total')} is {total}, but the board has {counted(own, 'mine')}"
        raise InputError(cause, board.id)
    if total is None or board.kind == CLASSIC or board.is_bare:
        return board
    return replace(board, total=total)


def _text_source(text: str, place: str) -> Source:
    return Source(io.BytesIO(text.encode(errors="replace")), place, UTF_8)


def _open(source: str, name: str, text_encoding: str | None) -> tuple[Source, str]:
    """The source, and its name in ids."""
    if source == "-":
        return Source(sys.stdin.buffer, "standard input", text_encoding), "stdin"
    try:
        name = name.encode(errors="replace").decode()
        return Source(Path(source).open("rb"), source, text_encoding), name
    except (OSError, ValueError) as error:  # ValueError: a NUL, which no path holds.
        cause = getattr(error, "strerror", None) or "not a file name"
    code = _text_source(source, quote(source))
    if _recognise(code, as_argument=True):
        return code, "code"
    raise InputError(f"cannot read {source[:200]}: {cause}")


def _recognise(source: Source, as_argument: bool = False) -> Reader | None:
    readers = (reader for reader in READERS.values() if reader.inline or not as_argument)
    return next((reader for reader in readers if _takes(reader, source)), None)


def _takes(reader: Reader, source: Source) -> bool:
    return (reader.binary or not source.is_binary) and reader.recognise(source)


def _records(source: Source, name: str, options: Options) -> Iterator[Board | InputError]:
    place = source.name

    def where(line: int, id: str) -> str:
        return place + (f", line {line}" if line else "") + (f" (id {quote(id)})" if id else "")

    def located(error: InputError, line: int) -> InputError:
        return error.at(where(error.line if isinstance(error, LineError) else line, error.id))

    source.dots, source.symbols, source.total = options.dots, options.roles, options.total
    try:
        for number, (line, build) in enumerate(_entries(source, options.format), 1):
            try:
                board = _with_total(build(), options.total)
            except InputError as error:
                yield located(error, line)
                continue
            yield relabelled(board, source=where(line, board.id), id=board.id or f"{name}:{number}")
    except InputError as error:  # The rest of the file cannot be cut into records.
        yield located(error, 0)
    options.has_met_a_grid |= source.is_a_grid


def _reader_by_content(source: Source) -> Reader:
    refuse_foreign(source)
    if reader := _recognise(source):
        return reader
    cause = "its content is in no format that nogcp recognises"
    if source.is_binary:  # A few characters of UTF-16 are too few to be detected.
        raise InputError(f"{cause}; if it is text, give {option('text_encoding')}")
    if source.head_lines:
        raise InputError(f"{cause}; name one to see why it fails")
    raise InputError("there is no board in it")


def _entries(source: Source, format: str | None) -> Iterator[Entry]:
    reader = READERS[format_name(format)] if format else _reader_by_content(source)
    entries = reader.read(source)
    first = next(entries, None)
    if first is None and format and source.head_lines and reader is not _recognise(source):
        raise InputError(f"there is no board in it in the format {format}")
    yield from chain([first] if first else [], entries)
