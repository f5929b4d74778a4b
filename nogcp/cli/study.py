"""`nogcp study`."""

from pathlib import Path
from typing import Annotated

from nogcp.cli import options as o
from nogcp.cli.groups import Logic, LongWork, Random
from nogcp.cli.output import print_stored_table, progress_bar, say
from nogcp.model.text import counted

EXAMPLE = "nogcp study --preset expert -n 10000 --seed 1 --out runs/expert"


def command(
    out: Annotated[Path, o.option(None, "--out", "The run's folder; a rerun resumes it.", "DIR")],
    n: Annotated[int, o.option(o.RANDOM, "-n", "How many boards.", "N")] = 1000,
    line: o.LineName = "exact",
    cell_boards: Annotated[
        int, o.option(o.WORK, "--cell-boards", "Finished boards to use for cell coverage.", "N")
    ] = 100,
    features: o.Features = False,
    split: o.Split = False,
    plain: o.Plain = False,
    *,
    logic: Logic,
    random: Random,
    work: LongWork,
) -> None:
    """Grade random boards, and measure each line's coverage against the oracle."""
    settings = random.sweep(logic)
    from nogcp.studies.study import COVERAGE, study

    with progress_bar("boards") as progress:
        result = study(
            settings,
            n,
            seed=random.seed,
            out=out,
            line=line,
            cell_boards=cell_boards,
            features=features,
            split=split,
            budget=work.budget(),
            shortcuts=not plain,
            progress=progress,
            **work.team,
        )
    print_stored_table(out / COVERAGE)
    for label, summary in result.manifest["settings"].items():
        guess, unknown = (summary["grades"].get(name, 0) for name in ("guess", "unknown"))
        finished = n - guess - unknown
        say(
            f"{label}: the oracle finishes {finished:,} of {counted(n, 'board')} "
            f"({finished / n:.1%}); {guess:,} guess, {unknown:,} unknown"
        )
    say(f"{out} holds {', '.join(result.manifest['files'])} and manifest.json")
