"""Every format, in the order in which content is tested against them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from nogcp.formats import record
from nogcp.formats.source import Entry, Source


@dataclass(frozen=True)
class Reader:
    recognise: Callable[[Source], bool]
    read: Callable[[Source], Iterator[Entry]]
    #: Whether the text itself may stand in place of a file name.
    inline: bool = False


READERS = {
    "json": Reader(record.recognise, record.read, inline=True),
}
