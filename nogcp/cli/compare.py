"""`nogcp compare`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

from nogcp.cli import options as o
from nogcp.cli.inputs import Inputs
from nogcp.cli.output import print_stored_table, progress_bar, say
from nogcp.model.errors import InputError
from nogcp.model.limits import Budget

EXAMPLE = "nogcp compare --preset expert -n 2000 --lines pair,whatif:1,whatif:2,enum:16"


def command(
    lines: Annotated[str, o.option(o.LOGIC, "--lines", f"Any of {o.LINES}.", "L1,L2,...")],
    files: o.OptionalFiles = None,
    out: Annotated[
        Path | None, o.option(None, "--out", "Keep the run, with the differing boards.", "DIR")
    ] = None,
    as_json: Annotated[bool, o.option(None, "--json", "Print one JSON object a line.")] = False,
    preset: o.Preset = None,
    size: o.Size = None,
    mines: o.Mines = None,
    start: Annotated[
        str | None, o.option(o.RANDOM, "--start", "The first click; for files also best.", "R,C")
    ] = None,
    first_click: o.FirstClick = "zero",
    kind: o.Kind = "classic",
    numbers: o.Numbers = None,
    no_line_counts: o.NoLineCounts = False,
    n: Annotated[int | None, o.option(o.RANDOM, "-n", "How many; 1000 by default.", "N")] = None,
    seed: o.Seed = 0,
    no_total: o.NoTotal = False,
    trust_flags: o.TrustFlags = False,
    format: o.Format = None,
    dots: o.Dots = None,
    skip_bad: o.SkipBad = False,
    workers: o.Workers = 1,
    scheduler: o.Scheduler = None,
    max_conflicts: o.Conflicts = o.CONFLICTS,
    max_assumptions: o.Assumptions = o.ASSUMPTIONS,
) -> None:
    """Play several lines on the same boards: what each finishes, and at what cost."""
    budget = Budget(conflicts=max_conflicts, assumptions=max_assumptions)
    random = (
        [preset, size, mines, numbers],
        [no_line_counts, kind != "classic", first_click != "zero"],
    )
    if bool(files) == (any(value is not None for value in random[0]) or any(random[1])):
        raise InputError("give either files, or random boards (--preset, or --size and --mines)")
    from nogcp.play.setup import checked
    from nogcp.studies.compare import LINES, compare

    logic: dict[str, Any] = {"no_total": no_total, "trust_flags": trust_flags, "budget": budget}
    boards: Any
    if files:
        inputs = Inputs(files, format, dots, start, skip_bad, "exact", no_total, budget)
        boards = inputs.each(partial(checked, **logic), show_progress=False)
    else:
        sizes = [] if size is None else [size]
        (boards,) = o.random_boards(
            preset, sizes, mines, start, first_click, kind, numbers, no_line_counts
        )
    with progress_bar("boards") as progress:
        work: dict[str, Any] = {"workers": workers, "scheduler": scheduler, "progress": progress}
        result = compare(boards, lines.split(","), n, seed=seed, out=out, **logic, **work)
    print_stored_table(result.folder / LINES, as_json)
    say(
        "the oracle: " + ", ".join(f"{n:,} {name}" for name, n in result.manifest["oracle"].items())
    )
    if out is not None:
        say(f"{out} holds {', '.join(result.manifest['files'])} and manifest.json")
