"""Files of one code or URL a line. The kinds may be mixed."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from nogcp.formats.headers import refuse_declarations
from nogcp.formats.source import Entry, Source, plain
from nogcp.model.board import Board

#: How far down the first code may stand, under a title and comments.
_LINES_TO_FIRST = 20
#: A line above the first code is a title unless it has the marks of a code that went wrong.
_BROKEN_CODE = re.compile(r"[0-9]x[0-9]+\S*[:/]|://|[?&][bm]=", re.IGNORECASE)
_PADDING = " \t,;\"'<>"


class Code(NamedTuple):
    looks_like: Callable[[str], bool]
    parse: Callable[[str], Board]


def _bare(line: str) -> str:
    """The code without what a spreadsheet or a message puts around it. A comment is empty."""
    text = plain(line).strip(_PADDING)
    return "" if re.match(r"%|#(?![0-9]+x)", text) else text


def recognise(code: Code, source: Source) -> bool:
    return any(code.looks_like(_bare(line)) for line in source.head_lines[:_LINES_TO_FIRST])


def read(code: Code, others: Sequence[Code], source: Source) -> Iterator[Entry]:
    begun = False
    for number, line in source.lines():
        if text := _bare(line):
            kind = next((kind for kind in (code, *others) if kind.looks_like(text)), None)
            begun = begun or bool(kind or _BROKEN_CODE.search(text))
            if begun:
                yield number, partial((kind or code).parse, text)
                continue
        refuse_declarations(number, plain(line))
