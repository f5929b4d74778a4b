"""Game IDs of Mines, from Simon Tatham's Portable Puzzle Collection."""

import hashlib
import re
import warnings
from urllib.parse import unquote

from nogcp.formats import bitmaps
from nogcp.formats.source import to_int
from nogcp.model.board import Board, stored_mines
from nogcp.model.errors import InputError, NogcpWarning, quote
from nogcp.model.random_boards import parse_size
from nogcp.model.text import counted

_PARAMETERS = r"([0-9]+)(?:x([0-9]+))?((?:[a-z][0-9]*+(?:\.[0-9]++)?%?)*+)"
_GAME = re.compile(rf"(?:\S*?#|sgtpuzzles:mines:)?{_PARAMETERS}([:#])(.*)", re.IGNORECASE)
_PUZZLE = re.compile(r"(?:puzzles/(?:js|java)/|sgtpuzzles:)(\w+)(?:\.html|:)", re.IGNORECASE)
#: A size of one number is taken for a game only if a layout follows it.
_SQUARE_GAME = re.compile(r"[0-9]+,[0-9]+,\S+|[mu][0-9a-f+]+|r[0-9]+,\S+", re.IGNORECASE)
_LAYOUT = re.compile(r"(?:([0-9]+),([0-9]+),)?([mu]?)(.*?)(?:\+[0-9]+)?", re.IGNORECASE)
#: The game keeps the first click and its neighbours clear.
_CELLS_KEPT_CLEAR = 9
_BITS_PER_BYTE = 8


def looks_like(text: str) -> bool:
    game = _GAME.fullmatch(unquote(text))
    return bool(_PUZZLE.search(text)) or bool(
        game and (game[2] or (game[4] == ":" and _SQUARE_GAME.fullmatch(game[5])))
    )


def size_of(parameters: str) -> tuple[int, int]:
    """From the part of an ID before its colon."""
    found = re.match(_PARAMETERS, parameters, re.IGNORECASE)
    if not found:
        raise InputError(f"a size is WIDTHxHEIGHT, such as 30x16, not {quote(parameters)}")
    if re.search("t0*[1-9]", found[3], re.IGNORECASE):
        raise InputError("this is a game of Tatham's Mines on another grid, which is not read")
    return parse_size(f"{found[1]}x{found[2] or found[1]}")


def parse(text: str) -> Board:
    if (puzzle := _PUZZLE.search(text)) and puzzle[1].lower() != "mines":
        raise InputError(f"this is a game of Tatham's {quote(puzzle[1].title())}, not of Mines")
    game = _GAME.fullmatch(unquote(text))
    if not game:
        raise InputError(f"{quote(text)} is not a Mines game ID, such as 3x3:0,0,u008")
    parameters, separator, description = game.groups()[2:]
    size = size_of(game.string[game.start(1) : game.end(3)])
    if separator == "#":
        raise InputError("this is a random seed, which holds no layout; copy the game ID instead")
    board = from_description(*size, "".join(description.split()))
    stated = re.match(r"n([0-9]+)(?![0-9%])", parameters, re.IGNORECASE)
    if stated and to_int(stated[1], "the mine count") != len(stored_mines(board)):
        raise InputError(
            f"the ID says {counted(int(stated[1]), 'mine')}, but holds {len(stored_mines(board))}"
        )
    return board


def from_description(width: int, height: int, description: str) -> Board:
    """The board of the part of an ID after its colon."""
    if description[:1] in ("r", "R"):
        raise InputError("this game holds no layout yet; make the first click, then copy it again")
    layout = _LAYOUT.fullmatch(description)
    assert layout is not None
    col, row, letter, digits = layout.groups()
    data = bitmaps.hex_to_bytes(digits, width, height)
    if letter.lower() == "m":
        data = scramble(data, width * height, undo=True)
    start = (
        None if col is None else (to_int(row, "the first click"), to_int(col, "the first click"))
    )
    return Board(width, height, bitmaps.from_bytes(data, width, height), start)


def write(board: Board) -> bytes:
    size = board.width, board.height
    data = bitmaps.hex_to_bytes(bitmaps.to_hex(stored_mines(board), *size), *size)
    digits = scramble(data, board.width * board.height).hex()[: bitmaps.hex_length(*size)]
    if len(stored_mines(board)) > board.width * board.height - _CELLS_KEPT_CLEAR:
        message = f"Tatham's Mines refuses a board with fewer than {_CELLS_KEPT_CLEAR} safe cells"
        warnings.warn(message, NogcpWarning, stacklevel=2)
    click = "" if board.start is None else f"{board.start[1]},{board.start[0]},"
    return f"{board.width}x{board.height}:{click}m{digits}\n".encode()


def scramble(data: bytes, bits: int, undo: bool = False) -> bytes:
    """Mines hides a layout from a casual reader by masking each half with a hash of the other."""
    halves = [data[: len(data) // 2], data[len(data) // 2 :]]
    for target in (1, 0) if undo else (0, 1):
        length = len(halves[target])
        masked = int.from_bytes(halves[target]) ^ int.from_bytes(_mask(halves[1 - target], length))
        padding = -bits % _BITS_PER_BYTE if target else 0
        halves[target] = (masked >> padding << padding).to_bytes(length)
    return b"".join(halves)


def _mask(seed: bytes, length: int) -> bytes:
    seeded = hashlib.sha1(seed, usedforsecurity=False)
    blocks = []
    for number in range(length // seeded.digest_size + 1):
        block = seeded.copy()
        block.update(str(number).encode())
        blocks.append(block.digest())
    return b"".join(blocks)[:length]
