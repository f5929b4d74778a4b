"""Headers such as `# laws: quad`, in the comments and titles of files of text."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

from nogcp.formats.keys import BOARD_KEYS, TRIES, key_meant, says_the_usual
from nogcp.formats.source import LineError
from nogcp.model.errors import InputError, quote
from nogcp.model.grids import GRIDS

_NAMES = "|".join(name.replace("_", "[-_ ]?") for name in (*BOARD_KEYS, *TRIES))
#: Most names count only at the start of a clause, since many a title is like "My grid: help".
_HEADER = re.compile(
    rf'(?:(?:^|[#%,;"(])[ \t]*({_NAMES})|\b(wrap|laws?|shows|no_total))[ \t"]*[:=]', re.IGNORECASE
)
_VALUE_ENDS = re.compile(r";|,\s*\w+\s*[:=]")
_PADDING = ' \t,."'
_YES_OR_NO = dict.fromkeys(["yes", "true", "on"], True) | dict.fromkeys(
    ["no", "false", "off"], False
)
#: The names of options, which a header may use in place of the record's keys.
_OPTIONS = {"shows": "numbers", "law": "laws"}
_CHANGE_THE_GAME = ("numbers", "laws", "grid", "wrap", "no_total")


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _grid(text: str) -> str:
    return {name: name for name in GRIDS}[_words(text)[0]]


def _yes_or_no(text: str) -> bool:
    return _YES_OR_NO[_words(text)[0]]


def _number(text: str) -> int:
    (digits,) = _words(text.removesuffix("mines"))
    return int(digits)


def _cell(text: str) -> tuple[int, int]:
    row, col = map(int, re.findall("[0-9]+", text))
    return row, col


#: For each key that a header can give: how its value is read, and an example of one.
_READERS: dict[str, tuple[Callable[[str], object], str]] = {
    "grid": (_grid, " or ".join(GRIDS)),
    "wrap": (_yes_or_no, "yes or no"),
    "no_total": (_yes_or_no, "yes or no"),
    "numbers": (lambda text: _words(text)[0], "a kind of number"),
    "kind": (lambda text: _words(text)[0], "classic or static"),
    "laws": (lambda text: () if says_the_usual(text) else tuple(_words(text)), "names of laws"),
    "start": (_cell, "ROW,COLUMN"),
    **dict.fromkeys(["total", "mines", "width", "height"], (_number, "a whole number")),
}


def declared(lines: list[str]) -> dict[str, Any]:
    """What the headers in these lines say, by the record's keys. One that would change the board
    and cannot be obeyed is an `InputError`."""
    values: dict[str, Any] = {}
    for name, text in (header for line in lines for header in _headers(line)):
        key = _OPTIONS.get(name, name) if name in TRIES else key_meant(name)
        if key not in _READERS:
            if says_the_usual(text):
                continue
            raise InputError(
                f"{_not_obeyed(name, text)}; state that in a JSON record, or delete it"
            )
        value = _value(key, text)
        if key == "laws":
            values[key] = (*values.get(key, ()), *value)
        elif values.setdefault(key, value) != value:
            raise InputError(f"two headers give different values for {key}")
    return values


def refuse_declarations(number: int, line: str) -> None:
    """For a title or a comment in a format that has no headers. Most say only what the board itself
    does, but these would make it another puzzle."""
    for name, text in _headers(line):
        if key_meant(name) in _CHANGE_THE_GAME and not says_the_usual(text):
            advice = "this format cannot state that, so use a typed grid or a JSON record"
            raise LineError(number, f"{_not_obeyed(name, text)}; {advice}")


def _headers(line: str) -> Iterator[tuple[str, str]]:
    found = [*_HEADER.finditer(line), None]
    for header, following in pairwise(found):
        assert header is not None
        text = line[header.end() : following.start() if following else None]
        if text := _VALUE_ENDS.split(text)[0].strip(_PADDING):
            yield re.sub("[- ]", "_", (header[1] or header[2]).lower()), text


def _value(key: str, text: str) -> Any:
    read, example = _READERS[key]
    with suppress(LookupError, ValueError):
        return read(text)
    raise InputError(f"the header {key} takes {example}, not {quote(text)}")


def _not_obeyed(name: str, text: str) -> str:
    meant = f", which may mean {TRIES[name]}," if name in TRIES else ""
    return f"the header {quote(f'{name}: {text}')}{meant} cannot be obeyed"
