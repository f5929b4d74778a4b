"""URLs of Minesweeper puzzles on puzz.link and pzv.jp."""

import re
from urllib.parse import unquote

from nogcp.formats import bitmaps
from nogcp.formats.source import to_int
from nogcp.model.board import Board, shown_clues
from nogcp.model.checks import check_size
from nogcp.model.errors import InputError, quote

_URL = re.compile(
    r"(?:\S*\?)?mines(?:_edit|_play)?/([0-9]+)/([0-9]+)(?:/([^/]*)/?)?", re.IGNORECASE
)
_ANY_PUZZLE = re.compile(r"puzz\.link/|pzv\.jp/|(?:^|\?)mines/", re.IGNORECASE)


def looks_like(text: str) -> bool:
    return bool(_ANY_PUZZLE.search(text) or _URL.fullmatch(text))


def parse(text: str) -> Board:
    url = _URL.fullmatch(unquote(text))
    if not url:
        raise InputError(
            f"{quote(text)} is not of the form https://puzz.link/p?mines/COLS/ROWS/BODY"
        )
    size = check_size(to_int(url[1], "the width"), to_int(url[2], "the height"))
    return Board(*size, clues=bitmaps.from_skips(url[3] or "", *size))


def write(board: Board) -> bytes:
    body = bitmaps.to_skips(shown_clues(board), board.width, board.width * board.height)
    return f"https://puzz.link/p?mines/{board.width}/{board.height}/{body}\n".encode()
