"""The cells of the CSV files that nogcp writes. A user's text stays text."""

import csv
import io
import re
from collections.abc import Iterable

#: Begins a cell that is escaped. Spreadsheets take what follows it as text.
GUARD = "'"

_CONTROLS = "\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
_CONTROL = re.compile(f"[{_CONTROLS}]")
_NEEDS_GUARD = re.compile(rf"^[-=+@'\s\uff1d\uff0b\uff0d\uff20]|[{_CONTROLS}]|\s$")
_TO_ESCAPE = re.compile(rf"[\\{_CONTROLS}]|\s$")


def printable(text: str) -> str:
    """Text that cannot act on a terminal."""
    return _CONTROL.sub(_escape, text)


def guard(text: str) -> str:
    """Text that no spreadsheet takes for a formula, and that `unguard` restores."""
    if text[:1].isalnum() and text.isprintable() and text[-1] != " ":  # Nearly always.
        return text
    return GUARD + _TO_ESCAPE.sub(_escape, text) if _NEEDS_GUARD.search(text) else text


def unguard(cell: str) -> str:
    if not cell.startswith(GUARD):
        return cell
    return re.sub(r"\\u([0-9a-f]{4})", lambda match: chr(int(match[1], 16)), cell[1:])


def _escape(match: re.Match[str]) -> str:
    return f"\\u{ord(match[0]):04x}"


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Rows as CSV. None is an empty cell."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [guard(cell) if type(cell) is str else cell for cell in row] for row in rows
    )
    return text.getvalue()
