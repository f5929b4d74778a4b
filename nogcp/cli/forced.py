"""`nogcp forced`."""

from functools import partial
from typing import Annotated

from nogcp.cli import options as o
from nogcp.cli.inputs import Solving
from nogcp.cli.output import write_objects, write_table
from nogcp.model.cells import cell_name

EXAMPLE = "nogcp forced position.json --line pair --json"

_KEYS = ("id", "safe", "mines", "complete", "verdict")


def command(
    as_json: o.Json = False,
    line: o.LineName = "exact",
    trust_flags: o.TrustFlags = False,
    after: o.AfterMoves = None,
    backend: Annotated[
        str, o.option(o.WORK, "--backend", "The oracle's solver: sat or cpsat.", "NAME")
    ] = "sat",
    plain: o.Plain = False,
    *,
    inputs: Solving,
) -> None:
    """List the cells that a line proves in a position, with nothing opened."""
    inputs.hurry_if_alone()
    from nogcp.analysis.forced import forced
    from nogcp.oracle.solver import Solver

    task = partial(
        forced,
        line=line,
        backend=Solver(backend).backend,
        budget=inputs.budget(),
        **inputs.position,
        shortcuts=not plain,
    )
    results = inputs.each(task, prints_each=True)
    if as_json:
        write_objects(inputs.out, ({key: getattr(r, key) for key in _KEYS} for r in results))
        return
    rows = (
        [r.id, *(" ".join(map(cell_name, c)) for c in (r.safe, r.mines)), r.complete, r.verdict]
        for r in results
    )
    write_table(inputs.out, _KEYS, rows)
