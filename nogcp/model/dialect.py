"""Messages name options as the command line has them. In Python they are reworded as keywords."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

_speaks_flags = False

#: The flags that are not simply a keyword with dashes.
_PHRASES = {
    "--start R,C or --start best": "it one with nogcp.with_start",
    "--max-attempts": "Budget(attempts)",
    "--max-states": "Budget(states)",
    "--no-total": "no_total=True",
    "--like": "RandomBoards.like",
    "--rules": "@nogcp.rule",
    "--mines M": "mines",
    "--numbers K": "numbers",
    " -n ": " n ",
}
_KEYWORDS = "symbols|format|dots|total|start|numbers|method|after|to|scheduler|repair|out|max-zeros"
_KEYWORDS += "|line|kind|wrap|workers|seed|needs|mix|grid|first-click|difficulty"
_VALUES = r"'[^']*'|\w+=[^\s;]*|\w+-grid|undecided|safe|zero|static|repair|thin|open|last|opb|cpsat"
_FLAG = re.compile(rf"(?<![\w'-])--({_KEYWORDS})(?![\w-])(?: ({_VALUES})(?![\w-]))?( (?=--))?")


@contextmanager
def speaking_flags() -> Iterator[None]:
    global _speaks_flags
    before, _speaks_flags = _speaks_flags, True
    try:
        yield
    finally:
        _speaks_flags = before


def worded(message: str) -> str:
    if _speaks_flags or " -" not in f" {message}":
        return message
    for flag, phrase in _PHRASES.items():
        message = message.replace(flag, phrase)
    return _FLAG.sub(_as_keyword, message)


def _as_keyword(found: re.Match[str]) -> str:
    name, value, another_follows = found.groups()
    value = '="' + value.strip("'") + '"' if value else ""
    return name.replace("-", "_") + value + (", " if another_follows else "")
