"""`nogcp rate`."""

from pathlib import Path
from typing import Annotated

from nogcp.cli import options as o
from nogcp.cli.groups import Logic, ReadingMany, Work
from nogcp.cli.inputs import Inputs
from nogcp.cli.output import check_output, say, write_table

EXAMPLE = "nogcp rate logs/*.jsonl --out ratings"


def command(
    files: o.Files,
    out: Annotated[
        Path | None, o.option(None, "--out", "Keep the tables and a plot here.", "DIR")
    ] = None,
    as_json: o.JsonRows = False,
    line: o.ReviewLine = None,
    *,
    logic: Logic,
    reading: ReadingMany,
    work: Work,
) -> None:
    """Rate players by their first attempts that were cleared by logic alone."""
    budget = work.budget()
    inputs = Inputs(files, reading, line or "exact", logic.no_total, budget)
    from nogcp.studies.rate import FILES, PLAYER_COLUMNS, Judge, rated

    for path in (out / name for name in FILES) if out else ():
        check_output(path, files, path.suffix[1:])
    players, _ = rated(inputs.each(Judge(line, logic.no_total, budget), work.workers), out)
    write_table(None, files, PLAYER_COLUMNS, players, as_json)
    if out is not None:
        say(f"{out} holds {', '.join(FILES)}")
