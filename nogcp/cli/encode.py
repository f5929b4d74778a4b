"""`nogcp encode`."""

from functools import partial
from itertools import islice
from typing import Annotated

import typer

from nogcp.cli import options as o
from nogcp.cli.inputs import Inputs
from nogcp.cli.output import destination
from nogcp.model.errors import InputError

EXAMPLE = "nogcp encode position.json --to dimacs --encoding totalizer --out position.cnf"

_ENCODINGS = "For dimacs: auto, seqcounter, sortnetwrk, cardnetwrk, totalizer or kmtotalizer."


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="One board: a file, - or a code.")],
    to: Annotated[str, o.option(None, "--to", "dimacs, opb or cpsat.", "FORMAT")],
    encoding: Annotated[str, o.option(None, "--encoding", _ENCODINGS, "NAME")] = "auto",
    refute: Annotated[
        str | None, o.option(None, "--refute", "Add the opposite of this forced cell.", "R,C")
    ] = None,
    out: o.Out = None,
    no_total: o.NoTotal = False,
    trust_flags: o.TrustFlags = False,
    after: o.AfterMoves = None,
    *,
    inputs: Inputs,
) -> None:
    """Write a position's model for other solvers."""
    inputs.files = [file]
    from nogcp.analysis.encode import encode

    cell = None if refute is None else o.parse_cell(refute, "--refute")
    task = partial(encode, to=to, encoding=encoding, refute=cell, **inputs.position)
    with destination(out, to) as stream:
        models = list(islice(inputs.each(task), 2))
        if len(models) != 1:
            raise InputError(
                f"{file} must hold exactly one board, as a model describes one position"
            )
        stream.write(models[0].encode())
