"""Reading a typed grid takes three steps, over the roles in `table`.

1. Split the text into cells: `unwrap` takes off Markdown and the like, `split` cuts the lines, and
   `frame` finds the size and the counts around the cells.
2. Choose a reading: `choose` holds the usual one against its rivals, and `doubts` looks at what
   the chosen one passes over.
3. Build the board: `build` does so for each candidate, since a reading is judged by its board.
"""

import re
from collections.abc import Iterator
from functools import partial

from nogcp.formats.grid.build import as_declared
from nogcp.formats.grid.choose import Candidates, choose
from nogcp.formats.grid.doubts import doubts, refuse_ambiguity
from nogcp.formats.grid.settings import GridSettings, settings_of
from nogcp.formats.grid.split import Sheet, any_of, limited
from nogcp.formats.grid.table import CUSTOMARY
from nogcp.formats.grid.unwrap import EMPTY, unwrapped, with_spaces_as_cells
from nogcp.formats.source import Entry, NumberedLines, Source, warn
from nogcp.model.board import Board
from nogcp.model.errors import InputError


def read(source: Source, framing: str | None = None) -> Iterator[Entry]:
    """`framing` says what stands around the grid, where the file alone does not."""
    source.is_a_grid = True
    lines = unwrapped(limited(source.plain_lines()))
    sheet = Sheet(lines, source.symbols)
    settings = settings_of(source, framing, "\n".join(sheet.comments))
    yield sheet.rows[0].line if sheet.rows else 0, partial(_board, lines, settings)


def _board(lines: NumberedLines, settings: GridSettings) -> Board:
    if "" in settings.symbols:
        lines = with_spaces_as_cells(lines)
    chosen = choose(Candidates(lines, settings))
    refuse_ambiguity(chosen.board, chosen.frame, chosen.sheet, lines, settings)
    for doubt in doubts(chosen.board, chosen.frame, chosen.sheet, lines):
        warn(doubt)
    return as_declared(chosen.board, settings.declared)


def recognise(source: Source) -> bool:
    """The last resort: any text with a line of nothing but cells, or the start of a long list."""
    marks = any_of({*CUSTOMARY, *source.symbols}, rf"[0-9|~:{EMPTY}\s,;\"']", "e[-+]")
    cells = re.compile(f"(?:{marks})++", re.IGNORECASE)
    try:
        lines = unwrapped(list(enumerate(source.head_lines, 1)))
    except InputError:
        return True
    is_a_list = "".join(source.head_lines[:2]).replace(" ", "").startswith("[[")
    return is_a_list or any(cells.fullmatch(line) for _, line in lines)
