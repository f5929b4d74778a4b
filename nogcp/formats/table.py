"""Every format. Content is tested against the readers in this order."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from nogcp.formats import (
    code,
    codes,
    dataset,
    grid,
    mbf,
    mine,
    pttacg,
    puzzlink,
    rawvf,
    record,
    tatham,
    tatham_save,
)
from nogcp.formats.source import Entry, Source
from nogcp.model.board import Board


@dataclass(frozen=True)
class Reader:
    recognise: Callable[[Source], bool]
    read: Callable[[Source], Iterator[Entry]]
    #: Whether the text itself may stand in place of a file name.
    inline: bool = False


@dataclass(frozen=True)
class Writer:
    write: Callable[[Board], bytes]
    #: Whether a file holds more than one board.
    many: bool = True
    #: Whether it holds every part of a board, so that there is nothing to warn of.
    whole: bool = False
    header: bytes = b""


def _only_by_name(source: Source) -> bool:
    return False


_CODES = {
    name: codes.Code(module.looks_like, module.parse)
    for name, module in {
        "code": code,
        "tatham": tatham,
        "puzzlink": puzzlink,
        "pttacg": pttacg,
    }.items()
}

READERS = {
    "mbf": Reader(mbf.recognise, mbf.read, inline=True),
    "json": Reader(record.recognise, record.read, inline=True),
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
    "sized-grid": Reader(_only_by_name, partial(grid.read, sized=True)),
    "unsized-grid": Reader(_only_by_name, partial(grid.read, sized=False)),
}

WRITERS = {
    "json": Writer(record.write, whole=True),
    "csv": Writer(dataset.write, header=dataset.HEADER),
    "code": Writer(code.write),
    "grid": Writer(grid.write, many=False),
    "mbf": Writer(mbf.write, many=False),
    "mine": Writer(mine.write, many=False),
    "tatham": Writer(tatham.write),
    "puzzlink": Writer(puzzlink.write),
}

_OTHER_NAMES = {"abf": "mbf", "jsonl": "json", "puzz.link": "puzzlink", ".mine": "mine"}


def format_name(name: str) -> str:
    return _OTHER_NAMES.get(name.lower(), name.lower())
