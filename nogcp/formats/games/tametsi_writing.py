"""Writing a board as a Tametsi level."""

import hashlib
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from nogcp.drawing.placement import tiles_of
from nogcp.formats.games.tametsi_hints import Hints, hints_of
from nogcp.formats.native.code import to_code
from nogcp.game.moves import shown_clues
from nogcp.model.board import Board, refuse_bare_layout, shape_of, stored_mines
from nogcp.model.board_checks import STATIC
from nogcp.model.cells import Cell
from nogcp.model.errors import InputError
from nogcp.model.grids import Point
from nogcp.model.text import printable

_META = {
    "TILE_TEXT": "NG",
    "UNLOCKED_BY_AMOUNT": "false",
    "REQUIRE_ALL_UNLOCK_PUZZLES": "false",
    "REQUIRE_PERFECT": "false",
    "UNLOCK_AMOUNT": 0,
}
#: The game's units across a typical cell.
_UNITS = 10
_DECIMALS = 3


def write(board: Board) -> bytes:
    shape = shape_of(board)
    if not shape.has_outlines:
        raise InputError("the tametsi format needs outlines, and this board's graph has none")
    refuse_bare_layout(board)
    root = Element("PUZZLE")
    # The game lists levels by ID, and its own come before Y.
    _fill(root, ID="Y" + hashlib.sha256(to_code(board).encode()).hexdigest()[:12])
    _fill(SubElement(root, "META"), **_META)
    _fill(root, TITLE=printable(board.id))
    _add_nodes(SubElement(root, "GRAPH"), board)
    _add_hints(root, board, hints_of(board))
    _fill(root, CORNER_FLAG=str(_counts_corners(board)).lower())
    indent(root)
    # Some programs that load levels cannot read a tag that closes itself.
    return (tostring(root, "unicode", short_empty_elements=False) + "\n").encode()


def changes(board: Board) -> Iterator[str]:
    hints = hints_of(board)
    if hints.adds_a_count:
        yield "shows the count of the uncoloured cells, which the board does not"
    if board.kind == STATIC and board.total is None:
        yield "shows the total, which the board does not"
    yield from (f"drops the {key}" for key in ("flags", "moves") if getattr(board, key))


def _counts_corners(board: Board) -> bool:
    """Whether some cell counts another that meets it at just one corner."""
    shape = shape_of(board)
    corners = {
        cell: {(round(x, _DECIMALS), round(y, _DECIMALS)) for x, y in tile.outline}
        for cell, tile in tiles_of(shape).items()
    }
    pairs = ((cell, near) for cell in corners for near in shape.neighbours(cell))
    return any(len(corners[cell] & corners[near]) == 1 for cell, near in pairs)


def _fill(parent: Element, **texts: object) -> None:
    for tag, text in texts.items():
        SubElement(parent, tag).text = str(text)


def _ids(board: Board, cells: Iterable[Cell]) -> str:
    return ",".join(str(row * board.width + col) for row, col in cells)


def _points(points: Iterable[Point]) -> str:
    return ",".join(
        str(round(_UNITS * number, _DECIMALS) + 0) for point in points for number in point
    )


def _add_nodes(graph: Element, board: Board) -> None:
    """On a static board nothing shows a new number, so each closed safe cell is secret."""
    shape, mines, blanks = shape_of(board), set(stored_mines(board)), set(board.blanks)
    shown = {(row, col): number for row, col, number in shown_clues(board)}
    for cell, tile in tiles_of(shape).items():
        node, (x, y) = SubElement(graph, "NODE"), tile.centre
        _fill(node, ID=_ids(board, [cell]), EDGES=_ids(board, shape.neighbours(cell)))
        _fill(node, POS=_points([tile.centre]))
        _fill(SubElement(node, "POLY"), POINTS=_points((a - x, b - y) for a, b in tile.outline))
        is_secret = shown[cell] is None if cell in shown else board.kind == STATIC or cell in blanks
        marks = {"REVEALED": cell in shown, "HAS_MINE": cell in mines}
        marks["SECRET"] = is_secret and cell not in mines
        _fill(node, **{tag: "true" for tag, is_set in marks.items() if is_set})


def _add_hints(root: Element, board: Board, hints: Hints) -> None:
    colours, lines = SubElement(root, "HINT_LIST"), SubElement(root, "COLUMN_HINT_LIST")
    for (colour, is_dark), count in hints.colours.items():
        hint = _add_hint(colours, "HINT", board, count.name, count.cells)
        _fill(hint, COLOR=colour.upper(), IS_DARK=str(is_dark).lower())
    for name, cells, place in hints.lines:
        hint = _add_hint(lines, "COLUMN_HINT", board, name, cells)
        _fill(hint, TEXT_LOCATION=_points([place]), TEXT_ROTATION=0.0, TEXT_SIZE_FACTOR=1.0)


def _add_hint(parent: Element, tag: str, board: Board, name: str, cells: Iterable[Cell]) -> Element:
    hint = SubElement(parent, tag)
    _fill(hint, IDS=_ids(board, cells), NAME=printable(name.removeprefix("region ")))
    return hint
