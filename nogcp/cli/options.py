"""The single options that commands share. `groups` has those that come in sets."""

import re
from pathlib import Path
from typing import Annotated, Any

import typer

from nogcp.model.cells import Cell
from nogcp.model.errors import InputError, quote
from nogcp.rules.table import LINE_NAMES


def option(panel: str | None, flag: str, text: str, metavar: str | None = None) -> Any:
    return typer.Option(flag, help=text, metavar=metavar, rich_help_panel=panel)


LOGIC, INPUT, RANDOM, PACK, WORK = "Logic", "Input", "Random boards", "The pack", "Work"

_FILES = "Files of boards, - for standard input, or codes and URLs."
Files = Annotated[list[str], typer.Argument(metavar="FILE...", help=_FILES, show_default=False)]
OptionalFiles = Annotated[list[str] | None, typer.Argument(metavar="FILE...", help=_FILES)]
Out = Annotated[Path | None, option(None, "--out", "Write here, not to standard output.", "FILE")]
Html = Annotated[Path | None, option(None, "--html", "Also write one self-contained page.", "FILE")]
Json = Annotated[bool, option(None, "--json", "Print one JSON object a board.")]
JsonRows = Annotated[bool, option(None, "--json", "Print one JSON object a row.")]
Features = Annotated[
    bool, option(None, "--features", "Add min_clues, min_chain, difficulty and layout_key.")
]

Split = Annotated[
    bool, option(None, "--split", "Add layout_key, and split: train, validation or test.")
]
LineName = Annotated[str, option(LOGIC, "--line", f"Which logic counts: {LINE_NAMES}.", "LINE")]
_REVIEW_LINE = "By default exact; for a static puzzle the record's line, else whatif:1."
ReviewLine = Annotated[str | None, option(LOGIC, "--line", _REVIEW_LINE, "LINE")]
NoTotal = Annotated[bool, option(LOGIC, "--no-total", "Hide the mine total.")]
TrustFlags = Annotated[bool, option(LOGIC, "--trust-flags", "Take flags as decided mines.")]
AfterMoves = Annotated[
    str | None, option(INPUT, "--after", "Make so many of the record's moves first.", "N|last")
]

SkipBad = Annotated[bool, option(INPUT, "--skip-bad", "Go on past bad records, and count them.")]
MaxZeros = Annotated[
    int | None, option(PACK, "--max-zeros", "At most so many number cells read 0.", "Z")
]
Unique = Annotated[
    bool, option(PACK, "--unique", "No two layouts equal under rotation or reflection.")
]

MaxStates = Annotated[
    int, option(WORK, "--max-states", "The counting budget of one position.", "N")
]
Plain = Annotated[bool, option(WORK, "--plain", "The general engine, with no shortcuts: slower.")]


def parse_cell(text: str, flag: str) -> Cell:
    """`4,7`, or `r4c7` as proofs write it."""
    match = re.fullmatch(r"\s*r?(-?[0-9]{1,18})\s*[,c]\s*(-?[0-9]{1,18})\s*", text.lower())
    if not match:
        raise InputError(f"{flag} takes ROW,COLUMN counted from 0, such as 4,7, not {quote(text)}")
    return int(match[1]), int(match[2])


def parse_after(text: str | None) -> int | str | None:
    if text is not None and not re.fullmatch(r"last|[0-9]{1,18}", text):
        raise InputError(f"--after takes a number of moves or last, not {quote(text)}")
    return int(text) if text and text.isdigit() else text
