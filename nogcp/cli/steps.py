"""`nogcp steps`."""

from itertools import chain
from typing import Annotated

from nogcp.cli import options as o
from nogcp.cli.inputs import Solving
from nogcp.cli.output import write_table

EXAMPLE = "nogcp steps pack.jsonl --out steps.csv"


def command(
    keys: Annotated[
        bool, o.option(None, "--keys", "Add each position's forced cells, and a row for a guess.")
    ] = False,
    split: o.Split = False,
    as_json: o.JsonRows = False,
    line: o.LineName = "exact",
    trust_flags: o.TrustFlags = False,
    *,
    inputs: Solving,
) -> None:
    """Write a row for each round: its rule, the moves on offer, and the least logic for one."""
    from nogcp.rules.lines import parse_line
    from nogcp.studies.steps import Stepper, named

    write_key = list if as_json else named
    logic = parse_line(line), trust_flags, inputs.budget()
    stepper = Stepper(*logic, write_key if keys else None, split)
    rows = chain.from_iterable(inputs.each(stepper, prints_each=True))
    short = [name for name in stepper.columns if name != "position"]
    write_table(inputs.out, stepper.columns, rows, as_json, on_screen=short)
