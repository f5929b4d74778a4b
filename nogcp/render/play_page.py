"""A self-contained page on which people play boards, and download the log of their attempts."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from nogcp.analysis.explain import explain
from nogcp.drawing.placement import has_grid_places
from nogcp.formats.games.hexcells import GIVEN
from nogcp.formats.games.tametsi import SHOWN_MINE
from nogcp.formats.native.code import content_key
from nogcp.formats.native.record import json_line, to_record
from nogcp.game.moves import shown_clues
from nogcp.model.board import Board, numbering_of, refuse_bare_layout, shape_of, stored_mines
from nogcp.model.board_checks import CLASSIC
from nogcp.model.cells import Cell
from nogcp.model.errors import InputError
from nogcp.model.ids import before_clues, is_random
from nogcp.model.meanings import COUNT
from nogcp.model.text import counted
from nogcp.render.page_diagrams import PageDiagrams
from nogcp.render.page_parts import Data, PageData, indices, numbered, template
from nogcp.render.sheet import with_answer
from nogcp.rules.lines import ONE_WHATIF

_OF_ONE_ATTEMPT = ("moves", "flags", "player", "attempt", "times", "hints")
#: That of a record's place in its file, or a whole line of 14MV.
_MADE_UP_ID = re.compile(r".+:[0-9]+|\[.+\][0-9]+x[0-9]+\S*")


def play_page(boards: Iterable[Board]) -> Iterator[bytes]:
    page, diagrams, levels = PageData(), PageDiagrams(), []
    for rule in ONE_WHATIF:  # The page finds hints by these itself.
        page.add_rule(rule.name)
    for board in boards:
        try:
            levels.append(_level(page, diagrams, board))
        except InputError as error:
            raise (error if str(error).startswith(board.place) else error.at(board.place)) from None
        shape, drawn = shape_of(board), page.shapes[levels[-1]["shape"]]
        if "near" not in drawn:
            drawn["near"] = [list(shape.clue_cells(clue)) for clue in range(shape.total_clue)]
    if not levels:
        raise InputError("there is no board to put on the page")
    name = hashlib.sha256(" ".join(level["key"] for level in levels).encode()).hexdigest()[:16]
    data = page.with_boards(levels) | {"name": name, "diagrams": diagrams.listed()}
    yield template("play.html").render(data=data, title="Minesweeper").encode(errors="replace")


def _level(page: PageData, diagrams: PageDiagrams, given: Board) -> Data:
    """Deeper hints are the steps of the board's proof, on its own line and with its own total."""
    refuse_bare_layout(given)
    board = with_answer(replace(given, flags=(), moves=()) if given.flags or given.moves else given)
    if board is None:
        raise InputError("it stores no answer and has no single one, so it cannot be played")
    is_classic, mines = board.kind == CLASSIC, stored_mines(board)
    proof = explain(board, board.line or "exact")
    record = {key: value for key, value in to_record(given).items() if key not in _OF_ONE_ATTEMPT}
    blanks = [*board.blanks, *(clue[:2] for clue in board.clues if clue[2] is None)]
    return (
        page.board(board)
        | _variant(board, diagrams)
        | {
            "key": content_key(board),
            "name": _name(board, proof.position.total),
            # As text, because a script would round a large seed.
            "record": json_line(record).decode().strip(),
            "classic": is_classic,
            "start": indices(board, filter(None, [board.start])),
            "mines": indices(board, mines),
            "given": indices(board, _given_mines(board) if is_classic else ()),
            "blanks": indices(board, blanks),
            "clues": numbered(board, shown_clues(proof.position)),
            "total": proof.position.total,
            "teaches": board.teaches,
            "steps": page.steps(board, proof.steps),
        }
    )


def _given_mines(board: Board) -> list[Cell]:
    """Those that Hexcells and Tametsi show from the start, which their readers make regions."""
    shown = (each for each in board.regions if each.name.startswith((GIVEN, SHOWN_MINE)))
    return sorted({cell for each in shown if each.count == len(each.cells) for cell in each.cells})


def _name(board: Board, total: int | None) -> str:
    """Its own title if it has one, and otherwise what a player will see."""
    title = before_clues(board.id)
    if title and not is_random(title) and not _MADE_UP_ID.fullmatch(title):
        return title
    shape = shape_of(board)
    size = f"{shape.width}\u00d7{shape.height}"
    if not has_grid_places(shape):
        size = counted(shape.area, "cell")
    return size if total is None else f"{size}, {counted(total, 'mine')}"


def _variant(board: Board, diagrams: PageDiagrams) -> Data:
    """The script works out only plain counts, so it is given any other numbers."""
    shape, mines = shape_of(board), stored_mines(board)
    if not shape.is_patterned:
        return {}
    numbering = numbering_of(board, mines)
    safe = (cell for cell in shape.present if cell not in numbering.mines)
    return {
        "shows": numbered(board, ((*cell, numbering.at(cell)) for cell in safe)),
        "mineNumbers": numbered(board, ((*c, numbering.on_mine(c)) for c in board.mine_numbers)),
        "floods": shape.meaning.floods,
        "chords": shape.numbers == COUNT,
        **diagrams.level(board),
    }
