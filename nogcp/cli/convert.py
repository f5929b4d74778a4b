"""`nogcp convert`."""

from typing import Annotated

from nogcp.cli import options as o
from nogcp.cli.groups import Logic, ReadingMany
from nogcp.cli.inputs import Inputs
from nogcp.cli.output import destination, on_terminal
from nogcp.model.errors import InputError

EXAMPLE = "nogcp convert replay.rawvf --to json --out game.json"

_FORMATS = (
    "json, csv, code, grid, mbf, mine, tatham, puzzlink, tametsi, or html for a sheet to print."
)


def command(
    files: o.Files,
    to: Annotated[str, o.option(None, "--to", _FORMATS, "FORMAT")],
    out: o.Out = None,
    line: o.Line = "exact",
    *,
    logic: Logic,
    reading: ReadingMany,
) -> None:
    """Write boards in another format. --line and --no-total guide --start best."""
    inputs = Inputs(files, reading, line, logic.no_total)
    from nogcp.formats.table import format_name
    from nogcp.model.board import check_board
    from nogcp.render.convert import converted

    if format_name(to) == "mbf" and on_terminal(out):
        raise InputError("MBF is binary; give --out FILE")
    parts = converted(inputs.each(check_board, show_progress=not on_terminal(out)), to)
    with destination(out, files) as stream:
        stream.writelines(parts)
