"""The boards on which lines or policies are compared: random ones, or the very ones given."""

import hashlib
import pickle
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO, TypeGuard, TypeVar, cast

from nogcp.formats.given import Boards, as_boards
from nogcp.formats.native.record import write
from nogcp.model.board import Board, check_board
from nogcp.model.errors import InputError
from nogcp.model.limits import whole_number
from nogcp.model.random_boards import PRESETS, RandomBoards, as_random_boards, described
from nogcp.studies.selection import Selection

USUAL_COUNT = 1_000

Indices = TypeVar("Indices", bound=Sequence[int])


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
    #: The width, the height and the mines. Each is None where the boards differ in it.
    size_and_mines: tuple[int | None, ...]

    @property
    def family(self) -> RandomBoards | None:
        return self.source if isinstance(self.source, RandomBoards) else None

    @property
    def label(self) -> str:
        return self.family.label if self.family else "the input"

    def parts(
        self, runs: Iterable[Indices]
    ) -> Iterator[tuple[RandomBoards | list[Board], Indices]]:
        """The boards of each run of indices. The indices must rise from each run to the next."""
        source = self.source
        if isinstance(source, RandomBoards):
            yield from ((source, indices) for indices in runs)
            return
        source.seek(0)
        boards, read = (pickle.load(source) for _ in range(self.count)), 0
        for indices in runs:
            wanted = set(indices)
            passing = islice(boards, indices[-1] + 1 - read)
            yield [board for at, board in enumerate(passing, read) if at in wanted], indices
            read = indices[-1] + 1


@contextmanager
def entrants_of(
    boards: RandomBoards | Boards,
    n: int | None,
    no_total: bool,
    check: Callable[[Board], Board] = check_board,
) -> Iterator[Entrants]:
    """A stream can be read only once, but a run must know all its boards before it claims a folder.
    So given boards wait in a temporary file."""
    if is_a_family(boards):
        family = as_random_boards(boards, no_total)
        count = USUAL_COUNT if n is None else whole_number(n, "n", low=1)
        family.require_numbers()
        size = family.width, family.height, family.mines
        yield Entrants(count, described(family), family, family.no_total, Selection(), size)
        return
    if n is not None:
        raise InputError("-n is for random boards; the boards given are all played")
    with tempfile.TemporaryFile() as spool:
        digest, count, hidden, selection = hashlib.sha256(), 0, False, Selection()
        sizes = set()
        for board in map(check, as_boards(cast(Boards, boards), no_total)):
            digest.update(write(board))
            pickle.dump(board, spool)
            count += 1
            selection.add(board)
            sizes.add(
                (
                    board.width,
                    board.height,
                    board.total if board.mines is None else len(board.mines),
                )
            )
            hidden = hidden or board.no_total
        shared = tuple(own[0] if len(set(own)) == 1 else None for own in zip(*sizes, strict=True))
        yield Entrants(count, f"sha256:{digest.hexdigest()}", spool, hidden, selection, shared)


def is_a_family(boards: object) -> TypeGuard[RandomBoards | str]:
    """A plain word that names no file is taken for a preset, or a slip for one."""
    if isinstance(boards, str):
        return boards in PRESETS or (boards.isalpha() and not Path(boards).exists())
    return isinstance(boards, RandomBoards)


def runs_of(indices: Indices, size: int) -> Iterator[Indices]:
    return (cast(Indices, indices[first : first + size]) for first in range(0, len(indices), size))
