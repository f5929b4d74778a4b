"""URLs and text files of Minesweeper puzzles on puzz.link and pzv.jp."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import dropwhile, islice
from urllib.parse import unquote

from nogcp.formats import bitmaps
from nogcp.formats.headers import refuse_declarations
from nogcp.formats.source import Entry, LineError, Source, to_int
from nogcp.game.moves import shown_clues
from nogcp.model.board import Board
from nogcp.model.checks import check_size
from nogcp.model.errors import InputError, quote
from nogcp.model.text import counted

_PUZZLE = re.compile(
    r"mines(?:_edit|_play)?(/v:[^/]*)?/([0-9]+)/([0-9]+)(?:/([^/]*)/?)?", re.IGNORECASE
)
_FILE = "pzprv3"
_BEGINS = re.compile(rf"(?:v:[^/]*/)?{_FILE}", re.IGNORECASE)
_ALTERED = "v: marks this puzzle as having altered rules, which nogcp cannot know"
_HEADER_LINES, _LINES_TO_HEADER = 4, 5
_ANY_PUZZLE = re.compile(r"puzz\.link/|pzv\.jp/|(?:^|[?&])mines/", re.IGNORECASE)


def looks_like(text: str) -> bool:
    return bool(_ANY_PUZZLE.search(text) or _PUZZLE.fullmatch(text))


def parse(text: str) -> Board:
    """The query holds a puzzle or a whole file, perhaps between other parameters."""
    query = text.split("?", 1)[-1]
    for part in map(unquote, query.split("&")):
        if _FILE in part.lower():
            return _parse_file([(0, part)])
        if puzzle := _PUZZLE.fullmatch(part):
            altered, width, height, body = puzzle.groups()
            if altered:
                raise InputError(_ALTERED)
            size = check_size(to_int(width, "the width"), to_int(height, "the height"))
            return Board(*size, clues=bitmaps.from_skips(body or "", *size))
    raise InputError(f"{quote(text)} is not of the form https://puzz.link/p?mines/COLS/ROWS/BODY")


def recognise_file(source: Source) -> bool:
    return any(_BEGINS.match(line) for line in source.head_lines[:_LINES_TO_HEADER])


def read_file(source: Source) -> Iterator[Entry]:
    yield 1, partial(_parse_file, source.plain_lines())


def _parse_file(numbered: Iterable[tuple[int, str]]) -> Board:
    """A `/` ends a line too. The player's answer, which follows the clues, is not read."""
    parts = ((n, part.lower().split()) for n, line in numbered for part in line.split("/"))
    lines = dropwhile(_is_a_title, (entry for entry in parts if entry[1]))
    head = [" ".join(words) for _, words in islice(lines, _HEADER_LINES)]
    if len(head) < _HEADER_LINES or head[1] != "mines":
        raise InputError("a puzz.link file of Minesweeper begins pzprv3, mines, height and width")
    width, height = check_size(to_int(head[3], "the width"), to_int(head[2], "the height"))
    rows = list(islice(lines, height))
    if len(rows) < height:
        raise InputError(f"the header promises {counted(height, 'row')}, but has {len(rows)}")
    clues = []
    for row, (number, marks) in enumerate(rows):
        if len(marks) != width or not set(marks) <= set(".-012345678"):
            raise LineError(
                number, f"a row is {counted(width, 'mark')} with spaces between: 0 to 8, . or -"
            )
        clues += [(row, c, None if m == "-" else int(m)) for c, m in enumerate(marks) if m != "."]
    return Board(width, height, clues=tuple(clues))


def _is_a_title(entry: tuple[int, list[str]]) -> bool:
    number, words = entry
    if words[0].startswith("v:"):
        raise LineError(number, _ALTERED)
    refuse_declarations(number, " ".join(words))
    return not words[0].startswith(_FILE)


def write(board: Board) -> bytes:
    body = bitmaps.to_skips(shown_clues(board), board.width, board.width * board.height)
    return f"https://puzz.link/p?mines/{board.width}/{board.height}/{body}\n".encode()
