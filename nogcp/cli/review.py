"""`nogcp review`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated

from nogcp.cli import options as o
from nogcp.cli.groups import Logic, ReadingMany, Work
from nogcp.cli.inputs import Inputs
from nogcp.cli.output import on_terminal, say, write_objects, write_table

EXAMPLE = "nogcp review replay.rawvf"

_COLUMNS = ("id", "move", "action", "row", "col", "verdict", "rule")
_LINE = "By default exact; for a static puzzle the record's line, else whatif:1."


def command(
    files: o.Files,
    out: o.Out = None,
    as_json: o.Json = False,
    line: Annotated[str | None, o.option(o.LOGIC, "--line", _LINE, "LINE")] = None,
    *,
    logic: Logic,
    reading: ReadingMany,
    work: Work,
) -> None:
    """Judge each move of a game, and say whether the clear was by logic alone."""
    budget = work.budget()
    inputs = Inputs(files, reading, line or "exact", logic.no_total, budget)
    from nogcp.analysis.review import review

    pretty = on_terminal(out)
    task = partial(review, line=line, no_total=logic.no_total, budget=budget)
    results = inputs.each(task, work.workers, show_progress=not pretty)
    summaries = []

    def rows() -> Iterator[Sequence[object]]:
        for result in results:
            for number, (move, verdict, rule) in enumerate(result.moves, 1):
                yield result.id, number, *move, verdict, rule
            verdicts = Counter(judged.verdict for judged in result.moves if judged.verdict)
            tally = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
            ending = "cleared, but not by logic alone" if result.finished else "not cleared"
            ending = "cleared by logic alone" if result.logic_clear else ending
            summaries.append(f"{result.id}: {ending} ({tally or 'no moves to judge'})")

    if as_json:
        objects = ({**vars(r), "moves": [judged._asdict() for judged in r.moves]} for r in results)
        write_objects(out, files, objects)
    else:
        write_table(out, files, _COLUMNS, rows())
    for summary in summaries:
        say(summary)
