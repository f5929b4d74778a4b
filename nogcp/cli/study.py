"""`nogcp study`."""

from pathlib import Path
from typing import Annotated

from nogcp.cli import options as o
from nogcp.cli.output import print_stored_table, progress_bar, say
from nogcp.model.limits import Budget

EXAMPLE = "nogcp study --preset expert -n 10000 --seed 1 --out runs/expert"


def command(
    out: Annotated[Path, o.option(None, "--out", "The run's folder; a rerun resumes it.", "DIR")],
    preset: o.Preset = None,
    size: Annotated[
        list[str] | None, o.option(o.RANDOM, "--size", "Width by height; may repeat.", "WxH")
    ] = None,
    mines: Annotated[
        str | None, o.option(o.RANDOM, "--mines", "A number, or a sweep FROM:TO:STEP.", "M")
    ] = None,
    start: o.Centre = None,
    first_click: o.FirstClick = "zero",
    kind: o.Kind = "classic",
    numbers: o.Numbers = None,
    no_line_counts: o.NoLineCounts = False,
    n: o.Count = 1000,
    seed: o.Seed = 0,
    line: o.Line = "exact",
    no_total: o.NoTotal = False,
    cell_boards: Annotated[
        int, o.option(o.WORK, "--cell-boards", "Finished boards to use for cell coverage.", "N")
    ] = 100,
    workers: o.Workers = 1,
    scheduler: o.Scheduler = None,
    max_conflicts: o.Conflicts = o.CONFLICTS,
    max_assumptions: o.Assumptions = o.ASSUMPTIONS,
    plain: o.Plain = False,
) -> None:
    """Grade random boards, and measure each line's coverage against the oracle."""
    settings = o.random_boards(
        preset, size or [], mines, start, first_click, kind, numbers, no_line_counts, sweep=True
    )
    from nogcp.studies.study import COVERAGE, study

    with progress_bar("boards") as progress:
        result = study(
            settings,
            n,
            seed=seed,
            out=out,
            line=line,
            no_total=no_total,
            cell_boards=cell_boards,
            budget=Budget(conflicts=max_conflicts, assumptions=max_assumptions),
            shortcuts=not plain,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
        )
    print_stored_table(out / COVERAGE)
    for label, summary in result.manifest["settings"].items():
        guess, unknown = (summary["grades"].get(name, 0) for name in ("guess", "unknown"))
        finished = n - guess - unknown
        say(
            f"{label}: the oracle finishes {finished:,} of {n:,} boards ({finished / n:.1%}); "
            f"{guess:,} guess, {unknown:,} unknown"
        )
    say(f"{out} holds {', '.join(result.manifest['files'])} and manifest.json")
