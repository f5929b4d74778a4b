"""Bytes to lines of text, however an editor or a spreadsheet saved them."""

import codecs
import io
import re
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, BinaryIO

from nogcp.formats.encoding import HEAD_BYTES, WIDE, WINDOWS_1252, detect, encoding_advice
from nogcp.model.board import Board
from nogcp.model.errors import InputError, NogcpWarning, quote
from nogcp.model.limits import MAX_RECORD_BYTES

#: A record's first line, and a function that parses it. The split lets a reader go on past a bad
#: record.
Entry = tuple[int, Callable[[], Board]]
NumberedLines = list[tuple[int, str]]

CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x19]")
#: A binary format has a small number among so many of its first bytes.
_FIRST_BYTES = 8
#: Text copied from a chat or a wiki keeps its Markdown fence.
_FENCE = "```"
_BYTE_ORDER_MARK = "\ufeff"
#: What the error handler `surrogateescape` makes of a byte that it cannot decode.
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
_DECIMAL = re.compile(r"-?[0-9]{1,18}(?:[.,][0-9]{1,30})?(?:[eE][-+]?[0-9]{1,3})?")
_EXACT_FLOATS = 2**53
_WIDE_TO_ASCII = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_PLAIN = {
    **_WIDE_TO_ASCII,
    **dict.fromkeys(map(ord, "\u00a0\u2009\u202f\u3000"), ord(" ")),
    **dict.fromkeys(map(ord, "\u2010\u2011\u2013\u2014\u2212"), ord("-")),
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x1a")),
    ord("\u00d7"): ord("x"),
}


class LineError(InputError):
    """Bad input on a known line, which may not be the first of its record."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


def plain(text: str) -> str:
    """Full-width characters, typographic dashes and odd spaces, as the ASCII they stand for."""
    return text if text.isascii() and "\x1a" not in text else text.translate(_PLAIN)


def as_typed(text: str) -> str:
    """A whole number without what a spreadsheet or NumPy adds, as in `2.0` or `2e+00`."""
    if not _DECIMAL.fullmatch(text) or text.isdigit():
        return text
    number = float(text.replace(",", "."))
    return str(int(number)) if number.is_integer() and abs(number) < _EXACT_FLOATS else text


def to_int(text: str, name: str) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", text.strip()):
        raise InputError(f"{name} must be a whole number, not {quote(text)}")
    return int(text.strip())


def warn(message: str) -> None:
    warnings.warn(message, NogcpWarning, stacklevel=2)


def failing(cause: str) -> Callable[[], Board]:
    """The parser of a record that is already known to be bad."""

    def fail() -> Board:
        raise InputError(cause)

    return fail


@dataclass
class Source:
    """A stream that can be looked into before it is read once, a line at a time."""

    stream: BinaryIO
    #: What a warning calls it.
    name: str
    #: Its encoding, if that is known and need not be detected.
    text_encoding: str | None = None
    #: What `.` stands for in a grid, if the user has said.
    dots: str | None = None
    #: The roles that the user has given to a grid's symbols, by symbol.
    symbols: dict[str, str] = field(default_factory=dict)
    #: The mine total, if the user has given one.
    total: int | None = None
    #: Set by the reader of grids.
    is_a_grid: bool = False

    @cached_property
    def head(self) -> bytes:
        return self.stream.read(HEAD_BYTES)

    @cached_property
    def encoding(self) -> str:
        return self.text_encoding or detect(self.head)

    @cached_property
    def head_lines(self) -> list[str]:
        """The first lines that are not blank, plain and stripped, for recognising a format."""
        text = plain(self.head.decode(self.encoding, "replace"))
        lines = map(str.strip, re.split(r"[\r\n]", text))
        return [line for line in lines if line and not line.startswith(_FENCE)]

    @property
    def is_wide(self) -> bool:
        """Whether it is text in UTF-16 or UTF-32. A binary file can pass for that, but has NULs."""
        is_named_so = codecs.lookup(self.encoding).name in WIDE
        return is_named_so and not any("\0" in line for line in self.head_lines)

    @property
    def is_binary(self) -> bool:
        return CONTROL_BYTE.search(self.head[:_FIRST_BYTES]) is not None and not self.is_wide

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number, and without its ending."""
        is_doubtful = self.text_encoding is None and self.encoding == WINDOWS_1252
        for number, line in enumerate(self._decoded_lines(), 1):
            check_length(len(line), number)
            if not line.isascii():
                if _UNDECODED_BYTE.search(line):
                    raise LineError(number, self._not_decodable())
                if is_doubtful:
                    advice = encoding_advice()
                    warn(f"{self.name} was read as Windows-1252; if that is wrong, {advice}")
                    is_doubtful = False
            if number == 1:
                line = line.removeprefix(_BYTE_ORDER_MARK)
            yield number, "" if line.startswith(_FENCE) else line.removesuffix("\n")

    def _decoded_lines(self) -> Iterator[str]:
        """A bad byte is kept if it can be, so that its line is known and those above are read."""
        stream = io.BufferedReader(_Rejoined(self.head, self.stream))
        text = io.TextIOWrapper(stream, self.encoding, "surrogateescape")
        try:
            yield from iter(lambda: text.readline(MAX_RECORD_BYTES + 1), "")
        except UnicodeError:
            raise InputError(self._not_decodable()) from None

    def _not_decodable(self) -> str:
        cause = f"the text is not valid {self.encoding}, so the rest was not read"
        return f"{cause}; {encoding_advice()}"

    def plain_lines(self) -> Iterator[tuple[int, str]]:
        return ((number, plain(line)) for number, line in self.record_lines())

    def record_lines(self) -> Iterator[tuple[int, str]]:
        """The lines of a file that is one record."""
        length = 0
        for number, line in self.lines():
            length += len(line) + 1
            check_length(length, number)
            yield number, line


def check_length(length: int, line: int) -> None:
    if length > MAX_RECORD_BYTES:
        raise LineError(line, f"the record is longer than the limit of {MAX_RECORD_BYTES >> 20} MB")


class _Rejoined(io.RawIOBase):
    """The head that was looked at, and then the rest: standard input cannot be rewound."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
