"""Every format. Content is tested against the readers in this order."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from nogcp.formats import codes
from nogcp.formats.games import (
    fourteen,
    hexcells,
    jsminesweeper,
    mbf,
    mine,
    pttacg,
    puzzlink,
    tametsi,
    tametsi_writing,
    tatham,
    tatham_save,
)
from nogcp.formats.grid import reading as grid
from nogcp.formats.grid import writing as grid_writing
from nogcp.formats.grid.table import FRAMINGS
from nogcp.formats.native import code, dataset, parquet, record
from nogcp.formats.replays import binary, rawvf
from nogcp.formats.source import Entry, Source
from nogcp.model.board import LATER_KEYS, SHAPE_KEYS, Board


@dataclass(frozen=True)
class Reader:
    recognise: Callable[[Source], bool]
    read: Callable[[Source], Iterator[Entry]]
    #: Whether the text itself may stand in place of a file name.
    inline: bool = False
    #: Whether it is tried on a file that is not text.
    binary: bool = False


@dataclass(frozen=True)
class Writer:
    write: Callable[[Board], bytes]
    #: Whether a file holds more than one board.
    many: bool = True
    #: Those that it holds of the keys that make another puzzle. A board that needs more is refused.
    holds: Collection[str] = ()
    #: Says what it changes of a board. By default that is found by reading the output back.
    changes: Callable[[Board], Iterable[str]] | None = None
    header: bytes = b""


def _only_by_name(source: Source) -> bool:
    return False


_CODES = {
    name: codes.Code(module.looks_like, module.parse)
    for name, module in {
        "code": code,
        "tatham": tatham,
        "puzzlink": puzzlink,
        "jsminesweeper": jsminesweeper,
        "pttacg": pttacg,
        "14mv": fourteen,
    }.items()
}

READERS = {
    "parquet": Reader(parquet.recognise, parquet.read, binary=True),
    **{
        kind: Reader(binary.recogniser(kind), partial(binary.read, kind), binary=True)
        for kind in binary.KINDS
    },
    "mbf": Reader(mbf.recognise, mbf.read, inline=True, binary=True),
    "json": Reader(record.recognise, record.read, inline=True),
    "tametsi": Reader(tametsi.recognise, tametsi.read),
    "hexcells": Reader(hexcells.recognise, hexcells.read),
    "pzprv3": Reader(puzzlink.recognise_file, puzzlink.read_file),
    "tatham-save": Reader(tatham_save.recognise, tatham_save.read),
    "csv": Reader(dataset.recognise, dataset.read),
    "rawvf": Reader(rawvf.recognise, rawvf.read),
    "mine": Reader(mine.recognise, mine.read),
    **{
        name: Reader(
            partial(codes.recognise, kind),
            partial(codes.read, kind, [*_CODES.values()]),
            inline=True,
        )
        for name, kind in _CODES.items()
    },
    "grid": Reader(grid.recognise, grid.read),
    **{name: Reader(_only_by_name, partial(grid.read, framing=name)) for name in FRAMINGS},
}

_EVERYTHING = [*LATER_KEYS, "no_total"]

WRITERS = {
    "json": Writer(record.write, holds=_EVERYTHING, changes=lambda _: ()),
    "csv": Writer(dataset.write, holds=_EVERYTHING, header=dataset.HEADER),
    "code": Writer(code.write, holds=_EVERYTHING),
    "grid": Writer(grid_writing.write, many=False, holds=["holes", "no_total"]),
    "mbf": Writer(mbf.write, many=False),
    "mine": Writer(mine.write, many=False),
    "tatham": Writer(tatham.write),
    "puzzlink": Writer(puzzlink.write, holds=["no_total"]),
    "tametsi": Writer(
        tametsi_writing.write, many=False, holds=SHAPE_KEYS, changes=tametsi_writing.changes
    ),
}

_OTHER_NAMES = {
    "abf": "mbf",
    "jsonl": "json",
    "puzz.link": "puzzlink",
    ".mine": "mine",
    "puz": "tametsi",
    ".puz": "tametsi",
}


def format_name(name: str) -> str:
    return _OTHER_NAMES.get(name.lower(), name.lower())
