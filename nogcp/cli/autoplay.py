"""`nogcp autoplay`."""

from pathlib import Path
from typing import Annotated

from nogcp.cli import options as o
from nogcp.cli.entrants import HowMany, files_or_random, say_what_is_kept
from nogcp.cli.groups import Logic, LongWork, Random
from nogcp.cli.inputs import Inputs
from nogcp.cli.output import no_effect, print_stored_table, progress_bar
from nogcp.model.limits import DEFAULT_BUDGET, GAMES_KEPT
from nogcp.rules.table import LINE_NAMES

EXAMPLE = "nogcp autoplay --preset expert -n 2000 --policies local,safest,lookahead"

_POLICIES = "Any of random, local, safest, safest_random, lookahead, and your own."
_LINE = f"What plays between the guesses: none, {LINE_NAMES}."


def command(
    files: o.OptionalFiles = None,
    policies: Annotated[str, o.option(o.LOGIC, "--policies", _POLICIES, "P1,P2,...")] = "lookahead",
    line_or_none: Annotated[str, o.option(o.LOGIC, "--line", _LINE, "LINE")] = "exact",
    out: Annotated[
        Path | None, o.option(None, "--out", "Keep the run, with a plot and the games.", "DIR")
    ] = None,
    keep: Annotated[
        int, o.option(None, "--keep", "The games of each policy that --out records.", "N")
    ] = GAMES_KEPT,
    as_json: Annotated[bool, o.option(None, "--json", "Print one JSON object a policy.")] = False,
    n: HowMany = None,
    max_states: o.MaxStates = DEFAULT_BUDGET.states,
    skip_bad: o.SkipBad = False,
    *,
    logic: Logic,
    inputs: Inputs,
    random: Random,
    work: LongWork,
) -> None:
    """Play classic boards through their guesses, and give each policy's share of wins."""
    budget = work.budget(states=max_states)
    from nogcp.studies.autoplay import POLICIES, autoplay, playable

    boards = files_or_random(inputs, random, logic, playable)
    if out is None:
        no_effect({"--keep": keep != GAMES_KEPT}, "a run with no --out")
    with progress_bar("boards") as progress:
        result = autoplay(
            boards,
            policies.split(","),
            n,
            line=line_or_none,
            seed=random.seed,
            out=out,
            keep=0 if out is None else keep,
            budget=budget,
            progress=progress,
            **work.team,
        )
    print_stored_table(result.folder / POLICIES, as_json)
    say_what_is_kept(out, result)
