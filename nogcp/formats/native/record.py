"""nogcp's own JSON record: one a line, pretty-printed, or in an array."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import fields
from functools import partial
from typing import Any

import orjson

from nogcp.formats.keys import key_meant, says_the_usual
from nogcp.formats.native import code
from nogcp.formats.native.rows import row_id
from nogcp.formats.native.usual_record import if_usual
from nogcp.formats.source import Entry, Source, check_length, failing, plain
from nogcp.model.board import LATER_KEYS, Board, format_of, move_times
from nogcp.model.checks import check_size
from nogcp.model.errors import InputError, quote
from nogcp.model.limits import MAX_JSON_NESTING, whole_number
from nogcp.model.shape_checks import MarkedRegion
from nogcp.model.text import counted
from nogcp.model.version import PLAIN_FORMAT, check_format_version

_DEFAULTS = {field.name: field.default for field in fields(Board) if field.name != "source"}
_DEFAULTS["kind"] = None
_KEYS = ("id", *(key for key in _DEFAULTS if key != "id"))
#: Keys that users also have for their own ends, with the types that make them ours.
_ONLY_IF_OURS = {"difficulty": (int, float), "teaches": (str,)}
#: These are ours only in a record that has moves.
_OF_AN_ATTEMPT = ("player", "attempt", "hints", "times")
#: A region may also say how to draw it.
_REGION_KEYS = {field.name for field in fields(MarkedRegion)} | {"id", "label", "color", "colour"}
#: Nested lists whose rows are longer than a cell's pair, or two lines of nothing but cells.
_GRID_IN_TEXT = re.compile(
    r"\[\s*+\[(?:[^\[\],]++,){2}|(?:^[-0-9xh.?*_# ]{3,}+(?:\n|\Z)){2}", re.IGNORECASE | re.MULTILINE
)
_REGION_BEGINS = re.compile(r'\{"(?:name|cells|count|mark)"(?!.*"width")')
_STRING = r'"(?:[^"\\]|\\.)*+"?'
_STRING_OR_BRACE = re.compile(_STRING + r"|[{}]")
_STRING_OR_OTHER = re.compile(f'({_STRING})|[^"]+')
_TOO_DEEP = f"the JSON is nested deeper than the limit of {MAX_JSON_NESTING}"


def from_record(record: object) -> Board:
    """The board of a parsed JSON record. Null means absent, and an unknown key is ignored
    unless it may be meant to change the board."""
    if not isinstance(record, dict):
        raise InputError(f"a record is a JSON object, not {quote(record)}")
    given = _by_key((key, value) for key, value in record.items() if value is not None)
    version = whole_number(given.get("version", PLAIN_FORMAT), "version", low=1)
    check_format_version(version, "the record")
    if column := _column_of_a_code(given):
        given = {**to_record(code.parse(given[column])), "id": row_id(given, column)}
    given = _without_own_keys(given)
    _check_nesting([value for key, value in given.items() if key not in _DEFAULTS])
    for key in ("width", "height"):
        if key not in given:
            raise InputError(f"the record has no {key}{_about_a_grid(given)}")
    check_size(given["width"], given["height"])
    _refuse_unknown_keys(given)
    given |= {key: str(given[key]) for key in ("id", "player") if type(given.get(key)) is int}
    try:
        board = Board(**{key: value for key, value in given.items() if key in _DEFAULTS})
        if board.times is not None and len(board.times) != len(board.moves):
            times, moves = counted(len(board.times), "time"), counted(len(board.moves), "move")
            raise InputError(f"the record has {times} for {moves}")
        return board
    except InputError as error:
        error.id = given["id"] if isinstance(given.get("id"), str) else ""
        raise


def _column_of_a_code(given: dict[str, Any]) -> str | None:
    """The key that holds the board, if the record is a row of the dataset or of `steps`."""
    if isinstance(given.get("board"), str) and not isinstance(given.get("mines"), list):
        return "board"
    return "position" if isinstance(given.get("position"), str) and "width" not in given else None


def _about_a_grid(given: dict[str, Any]) -> str:
    """A task for a language model keeps a typed grid under a key of its own."""
    for key, value in given.items():
        if key not in _DEFAULTS and _GRID_IN_TEXT.search(str(value)):
            advice = "save each grid alone in a file, or give it to nogcp.parse"
            return f", but its key {quote(key)} seems to hold a grid; {advice}"
    return ""


def _by_key(pairs: Iterable[tuple[object, Any]]) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for name, value in pairs:
        key = str(name).strip().lower()
        if key in given and given[key] != value and (key in _DEFAULTS or key in _REGION_KEYS):
            raise InputError(f"the key {key} is given twice, with different values")
        given[key] = value
    return given


def _without_own_keys(given: dict[str, Any]) -> dict[str, Any]:
    """Less those that have the name of a key of ours, but are plainly the user's own."""
    own = [key for key, kinds in _ONLY_IF_OURS.items() if type(given.get(key)) not in kinds]
    own += [] if "moves" in given else _OF_AN_ATTEMPT
    if "start" in given and _is_a_table(given.get("numbers")):
        own.append("numbers")  # On a classic board they follow from the mines.
    return {key: value for key, value in given.items() if key not in own}


def _is_a_table(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(row, list) for row in value)


def _refuse_unknown_keys(given: dict[str, Any]) -> None:
    """Those that may be meant to change the board."""
    for key in sorted(given.keys() - _DEFAULTS.keys()):
        meant = key_meant(key)
        if meant and meant not in given and not _adds_nothing(meant, given[key], given):
            raise InputError(
                f"unknown key {quote(key)}; write {meant} if you mean that, or else rename it"
            )
    regions = given.get("regions")
    for region in regions if isinstance(regions, list) else ():
        keys = _by_key(region.items()) if isinstance(region, dict) else {}
        for key in sorted(keys.keys() - _REGION_KEYS):
            raise InputError(
                f"a region has the unknown key {quote(key)}; its count is always exact"
            )


def _adds_nothing(meant: str, value: object, given: dict[str, Any]) -> bool:
    if meant == "total":
        return "start" in given or given.get("kind") == "classic"
    size = [given["height"], given["width"]]
    return says_the_usual(value) or (meant == "grid" and value in (size, size[::-1]))


def to_record(board: Board) -> dict[str, Any]:
    """The record of a board, without the keys that it does not use, in the lowest version that
    holds it."""
    values = vars(board)
    record: dict[str, Any] = {"version": PLAIN_FORMAT}
    for key in _KEYS:
        if key in values and values[key] != _DEFAULTS[key]:
            record[key] = values[key]
    if board.times is not None and not move_times(board):
        del record["times"]
    if not record.keys().isdisjoint(_OF_AN_ATTEMPT):
        record["moves"] = board.moves
    if not record.keys().isdisjoint(LATER_KEYS):
        record["version"] = format_of(board)
        if board.regions:
            record["regions"] = [dict(vars(region)) for region in board.regions]
    return record


def json_line(value: object) -> bytes:
    """One line of JSON, in ASCII, so that no text in it can act on a terminal."""
    line = orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE)
    if line.isascii():
        return line
    return json.dumps(value, separators=(",", ":"), default=vars).encode() + b"\n"


def from_json(line: bytes) -> Board:
    """The board of a line that `write` made."""
    return _parse(line.decode())


def write(board: Board) -> bytes:
    return json_line(to_record(board))


def recognise(source: Source) -> bool:
    lines = source.head_lines
    return re.match(r"\[?\s*\{|\[\s*\]$", "".join(lines[:2])) is not None or any(
        line == "{" or line.startswith('{"') for line in lines
    )


def read(source: Source) -> Iterator[Entry]:
    splitter = _Splitter()
    for number, line in source.lines():
        yield from splitter.feed(number, line)
    yield from splitter.finish()


class _Splitter:
    """Cuts the text into top-level objects without parsing them, so that a file of any length
    streams and one bad record spoils no other."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.depth = self.first_line = self.length = 0
        self.array_line = 0

    def feed(self, number: int, line: str) -> Iterator[Entry]:
        line = line.lstrip("\ufeff")
        if self.depth and line.startswith('{"') and not _REGION_BEGINS.match(line):
            yield self._take()  # The last record was cut short.
        bare = line.strip()
        if not self.depth and bare[:1] + bare[-1:] == "{}" and bare.count("{") == 1:
            yield number, partial(_parse, line)
            return
        start = 0
        for token in _STRING_OR_BRACE.finditer(line):
            if token[0] == "{":
                if not self.depth:
                    yield from self._between(number, line[start : token.start()])
                    start, self.first_line = token.start(), number
                self.depth += 1
            elif token[0] == "}" and self.depth:
                self.depth -= 1
                if not self.depth:
                    self.parts.append(line[start : token.end()])
                    start = token.end()
                    yield self._take()
        if self.depth:
            self.parts.append(line[start:])
            self.length += len(line) - start + 1
            check_length(self.length, self.first_line)
        else:
            yield from self._between(number, line[start:])

    def finish(self) -> Iterator[Entry]:
        if self.depth:
            yield self._take()
        elif self.array_line:
            yield self.array_line, failing("the JSON array is never closed; is the file cut short?")

    def _take(self) -> Entry:
        text, self.parts, self.depth, self.length = "\n".join(self.parts), [], 0, 0
        return self.first_line, partial(_parse, text)

    def _between(self, number: int, text: str) -> Iterator[Entry]:
        marks = "".join(plain(text).replace(",", " ").split())
        if marks not in ("", "[", "]", "[]", "]["):
            yield number, failing(f"expected a JSON object, not {quote(text.strip())}")
        elif marks:
            self.array_line = number if marks.endswith("[") else 0


def _parse(text: str) -> Board:
    if board := if_usual(text):
        return board
    if not text.isascii():
        text = _STRING_OR_OTHER.sub(lambda part: part[1] or plain(part[0]), text)
    try:
        record = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        too_deep = "recursion" in error.msg or "depth" in error.msg
        cause = f"invalid JSON ({error.msg}, at character {error.pos + 1} of the record)"
        raise InputError(_TOO_DEEP if too_deep else cause) from None
    if isinstance(record, dict) and any(text.count(f'"{key}"') > 1 for key in record):
        json.loads(text, object_pairs_hook=_by_key)  # orjson keeps a repeated key's last value.
    return from_record(record)


def _check_nesting(values: list[Any]) -> None:
    for _ in range(MAX_JSON_NESTING):
        nested = [value for value in values if isinstance(value, list | dict)]
        if not nested:
            return
        values = [x for v in nested for x in (v.values() if isinstance(v, dict) else v)]
    raise InputError(_TOO_DEEP)
