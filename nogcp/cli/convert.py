"""`nogcp convert`."""

from typing import Annotated

from nogcp.cli import options as o
from nogcp.cli.groups import Logic
from nogcp.cli.inputs import Inputs
from nogcp.cli.output import destination, no_effect, on_terminal
from nogcp.model.errors import InputError

EXAMPLE = "nogcp convert replay.rawvf --to json --out game.json"

_FORMATS = "json, csv, parquet, code, grid, mbf, mine, tatham, puzzlink, tametsi; "
_FORMATS += "html for a sheet to print, or play for a page to play on."


def command(
    files: o.Files,
    to: Annotated[str, o.option(None, "--to", _FORMATS, "FORMAT")],
    out: o.Out = None,
    line: o.LineName = "exact",
    skip_bad: o.SkipBad = False,
    *,
    logic: Logic,
    inputs: Inputs,
) -> None:
    """Write boards in another format. --line guides --start best."""
    if inputs.start != "best":
        no_effect({"--line": line != "exact"}, "a conversion without --start best")

    from nogcp.formats.table import format_name
    from nogcp.model.board import check_board
    from nogcp.render.convert import converted

    if format_name(to) == "csv" and out is not None and out.suffix.lower() == ".parquet":
        to = "parquet"
    if format_name(to) in ("mbf", "parquet") and on_terminal(out):
        raise InputError(f"{to} is binary; give --out FILE")
    parts = converted(inputs.each(check_board, prints_each=True), to)
    with destination(out, "html" if to == "play" else format_name(to), "--to json") as stream:
        stream.writelines(parts)
