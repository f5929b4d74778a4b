"""`convert`: boards in another format."""

from collections.abc import Iterable, Iterator

from nogcp.formats.table import WRITERS, format_name
from nogcp.formats.writing import encoded
from nogcp.model.board import Board, as_boards
from nogcp.model.errors import InputError, quote


def convert(boards: Board | Iterable[Board], to: str = "json") -> bytes:
    """The file that holds these boards in the format `to`.

    What the format cannot hold is dropped with a `NogcpWarning`.
    """
    return b"".join(converted(as_boards(boards), to))


def converted(boards: Iterable[Board], to: str) -> Iterator[bytes]:
    name = format_name(to)
    if name == "html":
        from nogcp.render.pages import sheet

        return sheet(boards)
    if name not in WRITERS:
        raise InputError(f"cannot write {quote(to)}; use {', '.join(WRITERS)} or html")
    return encoded(boards, name)
