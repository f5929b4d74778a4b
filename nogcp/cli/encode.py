"""`nogcp encode`."""

import os
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

from nogcp.batch.numbered import NumberedFolder
from nogcp.cli import options as o
from nogcp.cli.groups import OwnCode
from nogcp.cli.inputs import Inputs
from nogcp.cli.output import destination
from nogcp.model.errors import InputError
from nogcp.oracle.export import ENDINGS

EXAMPLE = "nogcp encode position.json --to dimacs --encoding totalizer --out position.cnf"

_OUT = "A file for one board, or a folder with K.cnf, K.opb or K.pbtxt for the Kth."
_ENCODINGS = "For dimacs: auto, seqcounter, sortnetwrk, cardnetwrk, totalizer or kmtotalizer."


def command(
    files: o.Files,
    to: Annotated[str, o.option(None, "--to", "dimacs, opb or cpsat.", "FORMAT")],
    encoding: Annotated[str, o.option(None, "--encoding", _ENCODINGS, "NAME")] = "auto",
    refute: Annotated[
        str | None, o.option(None, "--refute", "Add the opposite of this forced cell.", "R,C")
    ] = None,
    target: Annotated[str | None, o.option(None, "--out", _OUT, "FILE|DIR")] = None,
    no_total: o.NoTotal = False,
    trust_flags: o.TrustFlags = False,
    after: o.AfterMoves = None,
    *,
    own_code: OwnCode,
    inputs: Inputs,
) -> None:
    """Write each position's model for other solvers."""
    from nogcp.analysis.encode import encode

    cell = None if refute is None else o.parse_cell(refute, "--refute")
    task = partial(encode, to=to, encoding=encoding, refute=cell, **inputs.position)
    results = inputs.each(task, prints_each=True)
    first = list(islice(results, 2))
    if not first:
        raise InputError("there is no board to encode")
    out = None if target in (None, "-") else Path(str(target))
    if out is not None and (len(first) > 1 or out.is_dir() or str(target).endswith(("/", os.sep))):
        folder = NumberedFolder(out, "--out", (ENDINGS[to],))
        for model in chain(first, results):
            folder.add({ENDINGS[to]: model.encode()})
        folder.close()
    elif len(first) > 1:
        raise InputError("a model describes one board; for several, give --out DIR")
    else:
        with destination(out, to) as stream:
            stream.write(first[0].encode())
