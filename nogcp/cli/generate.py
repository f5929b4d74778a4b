"""`nogcp generate`."""

import re
from itertools import chain
from typing import Annotated

from nogcp.cli import options as o
from nogcp.cli.groups import Logic, LongWork, Random
from nogcp.cli.output import destination, on_terminal, progress_bar, say
from nogcp.model.errors import InputError, quote
from nogcp.rules.table import LINE_NAMES

EXAMPLE = "nogcp generate --preset expert -n 100 --needs pair --seed 1 --out pack.jsonl"


def command(
    out: o.Out = None,
    n: Annotated[
        int | None, o.option(o.RANDOM, "-n", "How many boards; 1 by default.", "N")
    ] = None,
    line: Annotated[
        str | None, o.option(o.LOGIC, "--line", f"{LINE_NAMES}; by default whatif:1.", "LINE")
    ] = None,
    method: Annotated[
        str, o.option(o.PACK, "--method", "rejection (uniform), repair (dense) or thin.", "NAME")
    ] = "rejection",
    repair: Annotated[
        str | None, o.option(o.PACK, "--repair", "move a mine (default), or open a cell.", "HOW")
    ] = None,
    needs: Annotated[str | None, o.option(o.PACK, "--needs", "Exactly this grade.", "RULE")] = None,
    mix: Annotated[
        str | None, o.option(o.PACK, "--mix", "Such as count=9,subset+pair=7,whatif:1=3.", "MIX")
    ] = None,
    max_zeros: o.MaxZeros = None,
    unique: o.Unique = False,
    exclude: Annotated[
        list[str] | None, o.option(o.PACK, "--exclude", "No layout from here; may repeat.", "FILE")
    ] = None,
    as_json: Annotated[
        bool, o.option(None, "--json", "Accepted; records are JSON anyway.")
    ] = False,
    max_attempts: Annotated[
        int | None, o.option(o.WORK, "--max-attempts", "Layouts to try for each board.", "N")
    ] = None,
    plain: o.Plain = False,
    *,
    logic: Logic,
    random: Random,
    work: LongWork,
) -> None:
    """Write records of boards that are proved no-guess on a line."""
    setting = random.setting()
    counts = None if mix is None else _parse_mix(mix)
    from nogcp.formats.reading import read
    from nogcp.formats.record import write
    from nogcp.generation.generate import generate

    boards = generate(
        setting,
        n,
        seed=random.seed,
        line=line,
        no_total=logic.no_total,
        method=method,
        repair=repair,
        needs=needs,
        mix=counts,
        max_zeros=max_zeros,
        unique=unique,
        exclude=chain.from_iterable(map(read, exclude or [])),
        budget=work.budget(attempts=max_attempts),
        shortcuts=not plain,
        **work.team,
    )
    if out is not None and out.suffix.lower() == ".csv":
        say(f"{out} will hold JSON records; `nogcp grade` makes a CSV dataset of them")
    total = sum(counts.values()) if counts else n
    with (
        destination(
            out, [*(exclude or []), *filter(None, [random.like])], keep_partial=True
        ) as stream,
        progress_bar("boards", not on_terminal(out)) as report,
    ):
        for made, board in enumerate(boards, 1):
            stream.write(write(board))
            report(made, total)


def _parse_mix(text: str) -> dict[str, int]:
    counts: dict[str, int] = {}
    for part in text.split(","):
        match = re.fullmatch(r"\s*([^=]+?)\s*=\s*([0-9]{1,18})\s*", part)
        if not match or match[1] in counts:
            raise InputError(
                f"--mix takes each grade once, as in count=9,subset+pair=7, not {quote(part)}"
            )
        counts[match[1]] = int(match[2])
    return counts
