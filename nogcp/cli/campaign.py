"""`nogcp campaign`."""

from pathlib import Path
from typing import Annotated

from nogcp.cli import options as o
from nogcp.cli.inputs import Solving
from nogcp.cli.output import check_output, destination, say

EXAMPLE = "nogcp campaign pack.jsonl -n 60 --out levels.jsonl --plot curve.png"


def command(
    n: Annotated[int, o.option(None, "-n", "How many levels.", "N")],
    hints: Annotated[bool, o.option(None, "--hints", "Add each board's explanation.")] = False,
    plot: Annotated[
        Path | None, o.option(None, "--plot", "Also draw the difficulty curve.", "FILE.png")
    ] = None,
    line: o.LineName = "exact",
    *,
    inputs: Solving,
) -> None:
    """Pick boards and put them in playing order, from the easiest to the hardest."""
    from nogcp.analysis.explain import explain
    from nogcp.analysis.explanation import as_record
    from nogcp.formats.native.record import json_line, to_record
    from nogcp.rules.lines import parse_line
    from nogcp.studies.campaign import Appraiser, arrange

    if plot is not None:
        check_output(plot, "pdf" if plot.suffix == ".pdf" else "png")
    with destination(inputs.out, "json") as stream:
        appraiser = Appraiser(parse_line(line), inputs.budget())
        levels = arrange(inputs.each(appraiser), n, plot)
        for board in levels:
            record = to_record(board)
            if hints:
                proof = explain(board, line, budget=inputs.budget(), after=0)
                record["explanation"] = as_record(proof)
            stream.write(json_line(record))
    taught = (f"{b.teaches} at level {place}" for place, b in enumerate(levels, 1) if b.teaches)
    low, high = (end(board.difficulty or 0 for board in levels) for end in (min, max))
    say(f"difficulty rises from {low:g} to {high:g}; it teaches {', '.join(taught)}")
