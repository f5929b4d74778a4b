"""`nogcp explain`."""

from functools import partial
from typing import Annotated

from nogcp.cli import options as o
from nogcp.cli.inputs import Solving
from nogcp.cli.output import destination, with_page, write_text
from nogcp.model.errors import InputError

EXAMPLE = "nogcp explain board.json --html proof.html"


def command(
    hint: Annotated[
        bool, o.option(None, "--next", "A hint: one safe cell, and the steps that it rests on.")
    ] = False,
    cell: Annotated[
        str | None, o.option(None, "--cell", "Only the steps that this cell rests on.", "R,C")
    ] = None,
    html: o.Html = None,
    as_json: o.Json = False,
    line: o.LineName = "exact",
    trust_flags: o.TrustFlags = False,
    after: o.AfterMoves = None,
    *,
    inputs: Solving,
) -> None:
    """Show a board's proof step by step, or layouts that show why it needs a guess."""
    if hint and cell is not None:
        raise InputError("give --next or --cell, not both")
    if hint:
        inputs.hurry_if_alone()
    from nogcp.analysis.explain import explain
    from nogcp.analysis.explanation import as_record
    from nogcp.formats.native.record import json_line
    from nogcp.render.terminal import explanation_text

    task = partial(
        explain,
        line=line,
        hint=hint,
        cell=None if cell is None else o.parse_cell(cell, "--cell"),
        budget=inputs.budget(),
        **inputs.position,
    )
    results = inputs.each(task, prints_each=True)
    with destination(inputs.out, "json" if as_json else "text", "--json") as stream:
        for result in with_page(results, html):
            if as_json:
                stream.write(json_line(as_record(result)))
            else:
                write_text(stream, explanation_text(result, hint or cell is not None), inputs.out)
