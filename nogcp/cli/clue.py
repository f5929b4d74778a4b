"""`nogcp clue`."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from nogcp.cli import options as o
from nogcp.cli.inputs import Solving
from nogcp.cli.output import destination, say
from nogcp.model.cells import cell_name
from nogcp.model.text import counted

if TYPE_CHECKING:
    from nogcp.model.board import Board

EXAMPLE = "nogcp clue heart.txt --line pair --out heart.json"


def command(
    line: o.LineName = "whatif:1",
    no_line_counts: Annotated[
        bool, o.option(None, "--no-line-counts", "Give a bare layout no row and column counts.")
    ] = False,
    seed: Annotated[int, o.option(None, "--seed", "Another seed shows other numbers.", "S")] = 0,
    *,
    inputs: Solving,
) -> None:
    """Show numbers on a board that stores its answer, until a line finishes it."""
    from nogcp.formats.native.record import write

    task = partial(
        _clued, line=line, line_counts=not no_line_counts, seed=seed, budget=inputs.budget()
    )
    with destination(inputs.out, "json") as stream:
        for puzzle, report in inputs.each(task):
            stream.write(write(puzzle))
            say(report)


def _clued(board: "Board", **options: Any) -> tuple["Board", str]:
    from nogcp.generation.clue import clue

    puzzle = clue(board, **options)
    cells = [cell_name(each[:2]) for each in sorted(set(puzzle.clues) - set(board.clues))]
    added = counted(len(cells), "number")
    if puzzle.has_line_counts and not board.has_line_counts:
        added = f"the row and column counts and {added}"
    if cells:
        added += f" ({' '.join(cells)})"
    return puzzle, f"{board.id}: added {added}; its grade is {puzzle.grade}"
