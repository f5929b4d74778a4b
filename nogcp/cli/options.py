"""The options that commands share."""

import re
from pathlib import Path
from typing import Annotated, Any

import typer

from nogcp.model.errors import InputError, quote
from nogcp.model.grid import Cell
from nogcp.model.limits import DEFAULT_BUDGET, MAX_SETTINGS
from nogcp.model.random_boards import RandomBoards, parse_size


def option(panel: str | None, flag: str, text: str, metavar: str | None = None) -> Any:
    return typer.Option(flag, help=text, metavar=metavar, rich_help_panel=panel)


LOGIC, INPUT, RANDOM, PACK, WORK = "Logic", "Input", "Random boards", "The pack", "Work"
LINES = "count, subset, pair, enum:K, whatif:D or exact"
CONFLICTS, ASSUMPTIONS = DEFAULT_BUDGET.conflicts, DEFAULT_BUDGET.assumptions

_FILES = "Files of boards, - for standard input, or codes and URLs."
Files = Annotated[list[str], typer.Argument(metavar="FILE...", help=_FILES, show_default=False)]
OptionalFiles = Annotated[list[str] | None, typer.Argument(metavar="FILE...", help=_FILES)]
Out = Annotated[Path | None, option(None, "--out", "Write here, not to standard output.", "FILE")]
Html = Annotated[Path | None, option(None, "--html", "Also write one self-contained page.", "FILE")]
Json = Annotated[bool, option(None, "--json", "Print one JSON object a board.")]

Line = Annotated[str, option(LOGIC, "--line", f"Which logic counts: {LINES}.", "LINE")]
NoTotal = Annotated[bool, option(LOGIC, "--no-total", "Hide the mine total.")]
TrustFlags = Annotated[bool, option(LOGIC, "--trust-flags", "Take flags as decided mines.")]

Format = Annotated[
    str | None, option(INPUT, "--format", "The input's format, if not recognised.", "NAME")
]
Dots = Annotated[
    str | None, option(INPUT, "--dots", "What . is in a grid: undecided, safe or zero.", "WORD")
]
Start = Annotated[
    str | None, option(INPUT, "--start", "The first click of a bare layout.", "R,C|best")
]
SkipBad = Annotated[bool, option(INPUT, "--skip-bad", "Go on past bad records, and count them.")]

Preset = Annotated[
    str | None, option(RANDOM, "--preset", "beginner, intermediate or expert.", "NAME")
]
Size = Annotated[str | None, option(RANDOM, "--size", "Width by height.", "WxH")]
Mines = Annotated[str | None, option(RANDOM, "--mines", "The number of mines.", "M")]
Centre = Annotated[
    str | None, option(RANDOM, "--start", "The first click; by default the centre.", "R,C")
]
FirstClick = Annotated[
    str, option(RANDOM, "--first-click", "zero clears its neighbours too; safe does not.", "RULE")
]
Kind = Annotated[str, option(RANDOM, "--kind", "classic or static.", "KIND")]
Numbers = Annotated[
    int | None, option(RANDOM, "--numbers", "Static: the cells that show a number.", "K")
]
NoLineCounts = Annotated[
    bool, option(RANDOM, "--no-line-counts", "Static: hide the row and column counts.")
]
Count = Annotated[int, option(RANDOM, "-n", "How many boards.", "N")]
Seed = Annotated[int, option(RANDOM, "--seed", "The same seed gives the same boards.", "S")]

MaxZeros = Annotated[
    int | None, option(PACK, "--max-zeros", "At most so many number cells read 0.", "Z")
]
Unique = Annotated[
    bool, option(PACK, "--unique", "No two layouts equal under rotation or reflection.")
]

Workers = Annotated[int, option(WORK, "--workers", "Processes to use; results are the same.", "W")]
Scheduler = Annotated[
    str | None, option(WORK, "--scheduler", "Run on this Dask scheduler.", "ADDRESS")
]
Conflicts = Annotated[int, option(WORK, "--max-conflicts", "The budget of one SAT call.", "N")]
Assumptions = Annotated[
    int, option(WORK, "--max-assumptions", "The what-if and enum budget of one position.", "N")
]
Plain = Annotated[
    bool, option(WORK, "--plain", "No shortcuts between the rules and the oracle: slower.")
]


def parse_cell(text: str, flag: str) -> Cell:
    """`4,7`, or `r4c7` as proofs write it."""
    match = re.fullmatch(r"\s*r?(-?[0-9]{1,18})\s*[,c]\s*(-?[0-9]{1,18})\s*", text.lower())
    if not match:
        raise InputError(f"{flag} takes ROW,COLUMN counted from 0, such as 4,7, not {quote(text)}")
    return int(match[1]), int(match[2])


def random_boards(
    preset: str | None,
    sizes: list[str],
    mines: str | None,
    start: str | None,
    first_click: str,
    kind: str,
    numbers: int | None,
    no_line_counts: bool,
    sweep: bool = False,
) -> list[RandomBoards]:
    """The settings that the options for random boards name: one, unless a sweep is allowed."""
    if no_line_counts and kind == "classic":
        raise InputError("--no-line-counts is for static boards; add --kind static")
    shared: dict[str, Any] = {
        "kind": kind,
        "start": None if start is None else parse_cell(start, "--start"),
        "first_click": first_click,
        "numbers": numbers,
        "line_counts": not no_line_counts,
    }
    if preset is not None and not sizes and mines is None:
        return [RandomBoards.preset(preset, **shared)]
    if preset is not None or not sizes or mines is None:
        raise InputError("give either --preset NAME, or both --size WxH and --mines M")
    counts = _mine_counts(mines, sweep)
    return [RandomBoards(*parse_size(size), count, **shared) for size in sizes for count in counts]


def _mine_counts(text: str, sweep: bool) -> range:
    if re.fullmatch(r"[0-9]{1,18}(:[0-9]{1,18}){0,2}", text) and (sweep or ":" not in text):
        first, *rest = map(int, text.split(":"))
        last, step = rest[0] if rest else first, rest[1] if len(rest) > 1 else 1
        if step and 0 <= (last - first) // step < MAX_SETTINGS:
            return range(first, last + 1, step)
    ranges = f", or FROM:TO:STEP rising through at most {MAX_SETTINGS:,} values" if sweep else ""
    raise InputError(f"--mines takes a whole number{ranges}, not {quote(text)}")
