"""`nogcp grade`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from nogcp.cli import options as o
from nogcp.cli.groups import Backends
from nogcp.cli.inputs import Solving
from nogcp.cli.output import say, write_table
from nogcp.model.text import counted

EXAMPLE = "nogcp grade boards.jsonl --out grades.csv"

#: The columns that fit a terminal.
_SHORT: tuple[str, ...] = (
    "id",
    "kind",
    "width",
    "height",
    "mines",
    "grade",
    "decided",
    "bbbv",
    "max_clues",
)
_SHORT += ("min_clues", "min_chain", "difficulty", "split")


def command(
    as_json: o.Json = False,
    max_clues: Annotated[
        bool, o.option(None, "--max-clues", "Add a column: the most clues that one step needed.")
    ] = False,
    features: o.Features = False,
    split: o.Split = False,
    certificates: Annotated[
        Path | None,
        o.option(
            None, "--certificates", "Write evidence for each verdict, and its checker.", "DIR"
        ),
    ] = None,
    line: o.LineName = "exact",
    trust_flags: o.TrustFlags = False,
    plain: o.Plain = False,
    *,
    inputs: Solving,
    backends: Backends,
) -> None:
    """Grade boards by the deepest rule that they need, and write the dataset."""
    from nogcp.rules.lines import parse_line
    from nogcp.studies.dataset import Grader
    from nogcp.studies.features import Extras

    if certificates and inputs.out:
        from nogcp.certificates.folder import CertificateFolder

        CertificateFolder(certificates).refuse_as_output(inputs.out)
    grader = Grader(
        parse_line(line),
        trust_flags,
        inputs.budget(),
        max_clues,
        Extras(features, split),
        not plain,
        certificates,
        backends.solver,
    )
    safe_moves = 0

    def rows() -> Iterator[Sequence[object]]:
        nonlocal safe_moves
        results = inputs.each(grader, prints_each=True, at_once=grader.at_once)
        for graded in grader.storing_certificates(results):
            safe_moves += graded.result.safe_move and graded.may_be_a_game
            yield graded.row

    write_table(inputs.out, grader.columns, rows(), as_json, on_screen=_SHORT)
    if safe_moves:
        say(
            f"some cells are provably safe in {counted(safe_moves, 'position')} graded guess, "
            "which may be from a game in progress; `nogcp forced` lists them"
        )
