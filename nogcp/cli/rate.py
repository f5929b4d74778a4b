"""`nogcp rate`."""

from pathlib import Path
from typing import Annotated

from nogcp.batch.files import refuse_input
from nogcp.cli import options as o
from nogcp.cli.inputs import Solving
from nogcp.cli.output import say, write_table

EXAMPLE = "nogcp rate logs/*.jsonl --out ratings"


def command(
    out: Annotated[
        Path | None, o.option(None, "--out", "Keep the tables and a plot here.", "DIR")
    ] = None,
    as_json: o.JsonRows = False,
    line: o.ReviewLine = None,
    *,
    inputs: Solving,
) -> None:
    """Rate players by their first attempts that were cleared by logic alone."""
    from nogcp.studies.rate import FILES, PLAYER_COLUMNS, Judge, rated

    for path in (out / name for name in FILES) if out else ():
        refuse_input(path)
    players, _ = rated(inputs.each(Judge(line, inputs.budget())), out)
    write_table(None, PLAYER_COLUMNS, players, as_json)
    if out is not None:
        say(f"{out} holds {', '.join(FILES)}")
