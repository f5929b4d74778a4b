"""The records of plain boards, as `record.write` makes them, straight from arrays."""

from collections.abc import Iterator

from nogcp.formats.native.in_bulk import (
    Column,
    decimal,
    joined,
    json_cells,
    json_clues,
    lines_of,
    shown_numbers,
    words,
)
from nogcp.generation.request import Request
from nogcp.kernels.compiled import Array
from nogcp.model.ids import random_id
from nogcp.model.random_boards import RandomBoards
from nogcp.model.version import PLAIN_FORMAT
from nogcp.rules.lines import line_name


def records_of(request: Request, stem: str, ledgers: Array, layouts: Array, roles: Array) -> bytes:
    boards = request.boards
    if not len(layouts):
        return b""
    indices = decimal(ledgers["index"])
    return lines_of(
        len(layouts),
        f'{{"version":{PLAIN_FORMAT},"id":"{random_id(stem, request.seed, "")}',
        indices,
        f'","width":{boards.width},"height":{boards.height},"mines":[',
        json_cells(layouts, boards.width),
        "],",
        *_shown(boards, layouts, roles),
        f'"line":"{line_name(request.line)}",',
        '"no_total":true,"grade":"' if boards.no_total else '"grade":"',
        words(rule.name for rule in request.line)[ledgers["rung"]],
        f'","seed":{request.seed},"index":',
        indices,
        "}\n",
    )


def _shown(boards: RandomBoards, layouts: Array, roles: Array) -> Iterator[Column]:
    grids = layouts.reshape(-1, boards.height, boards.width)
    if boards.start is not None:
        yield '"start":[{},{}],'.format(*boards.start)
    if boards.numbers:
        yield from (
            '"clues":[',
            json_clues(*shown_numbers(grids, roles, boards.numbers), boards.width),
            "],",
        )
    if boards.line_counts:
        yield from ('"row_counts":[', joined(grids.sum(axis=2), ","), "],")
        yield from ('"col_counts":[', joined(grids.sum(axis=1), ","), "],")
