"""`nogcp review`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated

from nogcp.cli import options as o
from nogcp.cli.inputs import Solving
from nogcp.cli.output import say, write_objects, write_table
from nogcp.model.limits import DEFAULT_BUDGET
from nogcp.model.text import counted

if TYPE_CHECKING:
    from nogcp.analysis.review import Judgement, Review

EXAMPLE = "nogcp review replay.rawvf"

_COLUMNS = (
    "id",
    "move",
    "action",
    "row",
    "col",
    "verdict",
    "rule",
    "leap",
    "seconds",
    "player",
    "attempt",
)


def command(
    as_json: o.Json = False,
    line: o.ReviewLine = None,
    features: Annotated[
        bool, o.option(None, "--features", "Add gap, easiest, risk and least_risk to each move.")
    ] = False,
    max_states: o.MaxStates = DEFAULT_BUDGET.states,
    *,
    inputs: Solving,
) -> None:
    """Judge each move of a game, and say whether the clear was by logic alone."""
    from nogcp.analysis.move_features import MoveFeatures
    from nogcp.analysis.review import review

    budget, more = inputs.budget(states=max_states), MoveFeatures._fields if features else ()
    task = partial(review, line=line, budget=budget, features=features)
    results = inputs.each(task, prints_each=True)
    summaries = []

    def rows() -> Iterator[Sequence[object]]:
        for result in results:
            who = result.player, result.attempt
            for number, judged in enumerate(result.moves, 1):
                move, verdict, rule = judged
                usual = result.id, number, *move, verdict, rule, judged.leap, judged.seconds, *who
                yield *usual, *(getattr(judged, name) for name in more)
            summaries.append(_summary(result))

    if as_json:
        objects = (
            {**vars(r), "moves": [_as_object(m, features) for m in r.moves]} for r in results
        )
        write_objects(inputs.out, objects)
    else:
        write_table(inputs.out, [*_COLUMNS, *more], rows())
    for summary in summaries:
        say(summary)


def _as_object(judged: "Judgement", features: bool) -> dict[str, object]:
    keys = list(vars(judged)) if features else ["move", "verdict", "rule", "leap", "seconds"]
    return {key: getattr(judged, key) for key in keys}


def _summary(result: "Review") -> str:
    name = result.id
    if result.player:
        name += f", {result.player}"
    if result.attempt not in (None, 1):
        name += f", attempt {result.attempt}"
    verdicts = Counter(judged.verdict for judged in result.moves if judged.verdict)
    tally = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    if leaps := sum(judged.leap for judged in result.moves):
        tally += f", among them {counted(leaps, 'leap')} past easier mines"
    ending = "cleared, but not by logic alone" if result.finished else "not cleared"
    if result.logic_clear:
        ending = "cleared by logic alone"
    return f"{name}: {ending} ({tally or 'no moves to judge'})"
