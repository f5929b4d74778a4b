"""`nogcp compare`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

from nogcp.cli import options as o
from nogcp.cli.entrants import HowMany, files_or_random, say_what_is_kept
from nogcp.cli.groups import Backends, Logic, LongWork, Random
from nogcp.cli.inputs import Inputs
from nogcp.cli.output import no_effect, print_stored_table, progress_bar, say
from nogcp.model.limits import COST_BOARDS
from nogcp.rules.table import LINE_NAMES

EXAMPLE = "nogcp compare --preset expert -n 2000 --lines pair,whatif:1,whatif:2,enum:16"


def command(
    lines: Annotated[str, o.option(o.LOGIC, "--lines", f"Any of {LINE_NAMES}.", "L1,L2,...")],
    files: o.OptionalFiles = None,
    out: Annotated[
        Path | None, o.option(None, "--out", "Keep the run, with the differing boards.", "DIR")
    ] = None,
    as_json: Annotated[bool, o.option(None, "--json", "Print one JSON object a line.")] = False,
    n: HowMany = None,
    cost_boards: Annotated[
        int, o.option(o.WORK, "--cost-boards", "Boards on which each line's cost is measured.", "N")
    ] = COST_BOARDS,
    trust_flags: o.TrustFlags = False,
    skip_bad: o.SkipBad = False,
    *,
    logic: Logic,
    inputs: Inputs,
    random: Random,
    work: LongWork,
    backends: Backends,
) -> None:
    """Play several lines on the same boards: what each finishes, and at what cost."""
    budget = work.budget()
    from nogcp.play.loading import checked
    from nogcp.studies.compare import LINES, compare

    shared: dict[str, Any] = {"trust_flags": trust_flags, "budget": budget}
    boards = files_or_random(inputs, random, logic, partial(checked, **shared))
    if files:
        no_effect({"--seed": random.seed}, "given boards")
    with progress_bar("boards") as progress:
        result = compare(
            boards,
            lines.split(","),
            n,
            seed=random.seed,
            out=out,
            cost_boards=cost_boards,
            progress=progress,
            **shared,
            **work.team,
            **backends.keywords,
        )
    print_stored_table(result.folder / LINES, as_json)
    say(
        "the oracle: " + ", ".join(f"{n:,} {name}" for name, n in result.manifest["oracle"].items())
    )
    count = result.manifest["parameters"]["n"]
    if (measured := result.manifest.get("cost_boards", count)) < count:
        say(f"the costs were measured on the first {measured:,} boards, and scaled up to {count:,}")
    say_what_is_kept(out, result)
