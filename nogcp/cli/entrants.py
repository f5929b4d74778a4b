"""The boards of a command that takes either files or random boards, and leaves a folder."""

from collections.abc import Callable, Iterator
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from nogcp.cli import options as o
from nogcp.cli.groups import Logic, Random, Reading
from nogcp.cli.inputs import Inputs
from nogcp.cli.output import no_effect, say
from nogcp.model.errors import InputError
from nogcp.model.wording import option

if TYPE_CHECKING:
    from nogcp.model.board import Board
    from nogcp.model.random_boards import RandomBoards
    from nogcp.studies.folder import FinishedRun

HowMany = Annotated[int | None, o.option(o.RANDOM, "-n", "How many; 1000 by default.", "N")]


Check = Callable[["Board"], "Board"]


def files_or_random(
    inputs: Inputs, random: Random, logic: Logic, check: Check
) -> "RandomBoards | Iterator[Board]":
    """`check` returns a good board, and raises `InputError` for a bad one."""
    return _given(inputs, random, check) or random.setting(logic)


def files_or_sweep(
    inputs: Inputs, random: Random, logic: Logic, check: Check
) -> "list[RandomBoards] | Iterator[Board]":
    return _given(inputs, random, check) or random.sweep(logic)


def _given(inputs: Inputs, random: Random, check: Check) -> "Iterator[Board] | None":
    if bool(inputs.files) == random.is_given:
        raise InputError(
            "give either files, or random boards (--preset NAME, or --size WxH and --mines M)"
        )
    if inputs.files:
        inputs.workers = 1  # They are for the run itself, which draws the bar too.
        return inputs.each(check, has_a_bar=False)
    for_files = [*(each.name for each in fields(Reading)), "skip_bad", "trust_flags"]
    given = {option(key): getattr(inputs, key) for key in for_files if key != "start"}
    no_effect(given, "random boards")
    return None


def say_what_is_kept(out: Path | None, run: "FinishedRun") -> None:
    if out is not None:
        say(f"{out} holds {', '.join(run.manifest['files'])} and manifest.json")
