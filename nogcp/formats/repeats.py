"""Noticing that one id names two boards."""

import warnings
from collections import OrderedDict
from collections.abc import Iterable, Iterator

from nogcp.model.board import Board
from nogcp.model.errors import InputError, NogcpWarning, quote

#: So many of the latest ids are remembered, so that memory does not grow without end.
IDS_REMEMBERED = 100_000


def noting_repeated_ids(records: Iterable[Board | InputError]) -> Iterator[Board | InputError]:
    """The records as they are, with one warning at most. Moves and flags make no other board."""
    records = iter(records)
    seen: OrderedDict[int, int] = OrderedDict()
    for board in records:
        yield board
        if isinstance(board, InputError):
            continue
        shown = board.clues, board.row_counts, board.col_counts, board.total, board.regions
        shape = board.width, board.height, board.grid, board.wrap, board.holes, board.neighbours
        variant = board.numbers, board.laws, board.too_high, board.marks, board.mine_numbers
        hidden = board.mines, board.blanks, board.no_total
        content = hash((hidden, board.start, shown, shape, variant))
        if seen.setdefault(hash(board.id), content) != content:
            message = f"the id {quote(board.id)} names two different boards, so do not join on ids"
            warnings.warn(message, NogcpWarning, stacklevel=2)
            break
        if len(seen) > IDS_REMEMBERED:
            seen.popitem(last=False)
    yield from records
