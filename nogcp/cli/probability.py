"""`nogcp probability`."""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated

from nogcp.cli import options as o
from nogcp.cli.inputs import Solving
from nogcp.cli.output import on_terminal, say, with_page, write_objects, write_table, write_text
from nogcp.model.limits import DEFAULT_BUDGET

if TYPE_CHECKING:
    from nogcp.analysis.probability import Probability

EXAMPLE = "nogcp probability position.mine --best --html heat.html"

_COLUMNS, _BEST_COLUMNS = ["id", "row", "col", "probability"], ["best", "win"]


def command(
    best: Annotated[
        bool, o.option(None, "--best", "Add the cell most likely to win, and the chance of a win.")
    ] = False,
    html: o.Html = None,
    as_json: o.Json = False,
    trust_flags: o.TrustFlags = False,
    after: o.AfterMoves = None,
    max_states: o.MaxStates = DEFAULT_BUDGET.states,
    *,
    inputs: Solving,
) -> None:
    """Give each closed cell's exact chance of a mine."""
    if not best:
        inputs.hurry_if_alone()

    from nogcp.analysis.probability import probability
    from nogcp.render.terminal import heat_text

    budget = inputs.budget(states=max_states)
    task = partial(probability, best=best, budget=budget, **inputs.position)
    results = with_page(inputs.each(task, prints_each=True), html)
    if as_json:
        write_objects(inputs.out, (_as_object(result, best) for result in results))
    elif on_terminal(inputs.out):
        write_text(sys.stdout.buffer, (line for each in results for line in heat_text(each)), None)
    else:
        columns = _COLUMNS + _BEST_COLUMNS if best else _COLUMNS
        rows = (row[: len(columns)] for result in results for row in _rows(result))
        write_table(inputs.out, columns, rows)


def _as_object(result: "Probability", best: bool) -> dict[str, object]:
    keys: dict[str, object] = {
        "id": result.board.id,
        "probability": result.rows,
        "complete": result.complete,
    }
    keys["safest"] = result.safest if result.complete else None
    if best:
        fraction = None if result.win is None else str(result.win)
        keys |= {"best": result.best, "win": _win(result), "win_fraction": fraction}
    return keys


def _rows(result: "Probability") -> Iterator[Sequence[object]]:
    id, chances, win = result.board.id, result.rows, _win(result)
    if chances is None:
        say(f"{id}: unknown, as a budget ran out; try a higher --max-states")
        yield id, None, None, None, None, None
        return
    for row, col in result.exact:
        yield id, row, col, chances[row][col], (row, col) == result.best, win


def _win(result: "Probability") -> float | None:
    return None if result.win is None else float(result.win)
