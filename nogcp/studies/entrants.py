"""The boards on which lines or policies are compared: random ones, or the very ones given."""

import hashlib
import pickle
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from nogcp.formats.given import Boards, as_boards
from nogcp.formats.native.record import write
from nogcp.model.board import Board, check_board
from nogcp.model.errors import InputError
from nogcp.model.limits import whole_number
from nogcp.model.random_boards import PRESETS, RandomBoards, as_random_boards, described
from nogcp.studies.selection import Selection

USUAL_COUNT = 1_000


@dataclass(frozen=True)
class Entrants:
    count: int
    #: What a run's manifest says of them.
    identity: object
    #: A family of random boards, or a file in which the given ones wait.
    source: RandomBoards | IO[bytes]
    #: Whether any of them hides its total.
    no_total: bool
    selection: Selection

    @property
    def family(self) -> RandomBoards | None:
        return self.source if isinstance(self.source, RandomBoards) else None

    def parts(self, ranges: Iterable[range]) -> Iterator[tuple[RandomBoards | list[Board], range]]:
        """The boards of each range. Together the ranges must run from 0 to `count`."""
        source = self.source
        if isinstance(source, RandomBoards):
            return ((source, indices) for indices in ranges)
        source.seek(0)
        return (([pickle.load(source) for _ in indices], indices) for indices in ranges)


@contextmanager
def entrants_of(
    boards: RandomBoards | Boards,
    n: int | None,
    no_total: bool,
    check: Callable[[Board], Board] = check_board,
) -> Iterator[Entrants]:
    """A stream can be read only once, but a run must know all its boards before it claims a folder.
    So given boards wait in a temporary file."""
    if isinstance(boards, RandomBoards) or (isinstance(boards, str) and _is_a_preset(boards)):
        family = as_random_boards(boards, no_total)
        count = USUAL_COUNT if n is None else whole_number(n, "n", low=1)
        family.require_numbers()
        yield Entrants(count, described(family), family, family.no_total, Selection())
        return
    if n is not None:
        raise InputError("-n is for random boards; the boards given are all compared")
    with tempfile.TemporaryFile() as spool:
        digest, count, hidden, selection = hashlib.sha256(), 0, False, Selection()
        for board in map(check, as_boards(boards, no_total)):
            digest.update(write(board))
            pickle.dump(board, spool)
            count += 1
            selection.add(board)
            hidden = hidden or board.no_total
        yield Entrants(count, f"sha256:{digest.hexdigest()}", spool, hidden, selection)


def _is_a_preset(name: str) -> bool:
    """Or a slip for one: a plain word that names no file."""
    return name in PRESETS or (name.isalpha() and not Path(name).exists())


def split(indices: range, size: int) -> Iterator[range]:
    return (indices[first : first + size] for first in range(0, len(indices), size))
