"""`nogcp study`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from nogcp.cli import options as o
from nogcp.cli.entrants import HowMany, files_or_sweep, say_what_is_kept
from nogcp.cli.groups import Backends, Logic, LongWork, Random
from nogcp.cli.inputs import Inputs
from nogcp.cli.output import no_effect, print_stored_table, progress_bar, say
from nogcp.model.text import counted

EXAMPLE = "nogcp study --preset expert -n 10000 --seed 1 --out runs/expert"


def command(
    out: Annotated[Path, o.option(None, "--out", "The run's folder; a rerun resumes it.", "DIR")],
    files: o.OptionalFiles = None,
    n: HowMany = None,
    line: o.LineName = "exact",
    cell_boards: Annotated[
        int, o.option(o.WORK, "--cell-boards", "Finished boards to use for cell coverage.", "N")
    ] = 100,
    features: o.Features = False,
    split: o.Split = False,
    trust_flags: o.TrustFlags = False,
    skip_bad: o.SkipBad = False,
    plain: o.Plain = False,
    *,
    logic: Logic,
    inputs: Inputs,
    random: Random,
    work: LongWork,
    backends: Backends,
) -> None:
    """Grade random boards or your own, and measure each line's coverage against the oracle."""
    budget = work.budget()

    from nogcp.play.loading import checked
    from nogcp.studies.study import COVERAGE, study

    check = partial(checked, trust_flags=trust_flags, budget=budget)
    boards = files_or_sweep(inputs, random, logic, check)
    if files:
        no_effect({"--seed": random.seed}, "given boards")
    with progress_bar("boards") as progress:
        result = study(
            boards,
            n,
            seed=0 if files else random.seed,
            out=out,
            line=line,
            trust_flags=trust_flags and bool(files),
            cell_boards=cell_boards,
            features=features,
            split=split,
            budget=budget,
            shortcuts=not plain,
            progress=progress,
            **backends.keywords,
            **work.team,
        )
    print_stored_table(out / COVERAGE)
    for label, summary in result.manifest["settings"].items():
        guess, unknown = (summary["grades"].get(name, 0) for name in ("guess", "unknown"))
        count = sum(summary["grades"].values())
        finished = count - guess - unknown
        say(
            f"{label}: the oracle finishes {finished:,} of {counted(count, 'board')} "
            f"({finished / count:.1%}); {guess:,} guess, {unknown:,} unknown"
        )
    say_what_is_kept(out, result)
