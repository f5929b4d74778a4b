"""`nogcp forced`."""

from functools import partial

from nogcp.cli import options as o
from nogcp.cli.groups import Backends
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
    plain: o.Plain = False,
    *,
    inputs: Solving,
    backends: Backends,
) -> None:
    """List the cells that a line proves in a position, with nothing opened."""
    from nogcp.rules.lines import QUICK_ORACLE, parse_line, quickest

    inputs.hurry_if_alone(by_oracle=quickest(parse_line(line)) == QUICK_ORACLE)
    from nogcp.analysis.forced import forced

    task = partial(
        forced,
        line=line,
        **backends.keywords,
        budget=inputs.budget(),
        **inputs.position,
        shortcuts=not plain,
    )
    results = inputs.each(task, prints_each=True)
    if as_json:
        write_objects(inputs.out, map(vars, results))
        return
    rows = (
        [r.id, *(" ".join(map(cell_name, c)) for c in (r.safe, r.mines)), r.complete, r.verdict]
        for r in results
    )
    write_table(inputs.out, _KEYS, rows)
