"""What are the first click and the mine total worth? Does the order of deductions ever matter?"""

import random

import pandas as pd
from support.common import PRESETS, main
from support.drawing import draw_bars, panels
from support.figures import Section, holds, markdown, one, paragraphs, percent, share
from support.playing import play

import nogcp
from nogcp import RandomBoards

ORDER_BOARDS = RandomBoards(10, 10, 22)
ORDER_LINES = ["whatif:1", "enum:8", "enum:16"]


def run(experiment):
    n = experiment.size("boards", 50_000, 50)
    clicks, totals = [], []
    for preset in PRESETS:
        centre = RandomBoards.preset(preset).start
        for rule in ("safe", "zero"):
            for place, start in {
                "corner": (0, 0),
                "edge": (0, centre[1]),
                "centre": centre,
            }.items():
                family = RandomBoards.preset(preset, start=start, first_click=rule)
                table = experiment.study(family, n).boards
                finished = table[~table.grade.isin(["guess", "unknown"])]
                names = {"preset": preset, "unknown": (table.grade == "unknown").sum()}
                clicks.append({**names, "click": f"{rule} {place}", **share(len(finished), n)})
        # The last study is the default click.
        totals.append({"preset": preset, **share(finished.needs_total.sum(), len(finished))})
    table = experiment.save("clicks", clicks)
    experiment.save("total", totals)
    try_other_orders(experiment)

    figure, (axes,) = panels(1, width=8)
    draw_bars(axes, table, "preset", "click")
    axes.set(title="No-guess share by first click", ylim=(0, 1))
    axes.legend(frameon=False, ncols=2)
    experiment.plot(figure)


def try_other_orders(experiment):
    """Play by rounds against a player who opens one random safe cell at a time."""
    n, rng = (
        experiment.size("boards played in random order", 1_500, 10),
        random.Random(experiment.seed),
    )
    hard = experiment.generate(ORDER_BOARDS, n, needs="whatif:1+whatif:2+exact")
    rows = []
    for line in ORDER_LINES:
        by_rounds_only = at_random_only = 0
        for board in hard:
            end = play(board, line, lambda safe: [rng.choice(safe)])
            at_random = len(end.clues) == ORDER_BOARDS.cells - ORDER_BOARDS.mines
            by_rounds = nogcp.grade_board(board, line).finished
            by_rounds_only += by_rounds > at_random
            at_random_only += at_random > by_rounds
        counts = {"by_rounds_only": by_rounds_only, "at_random_only": at_random_only}
        rows.append({"line": line, **counts, **share(by_rounds_only + at_random_only, n)})
    experiment.save("order", rows)


def report(folder):
    clicks, totals, order = (pd.read_csv(folder / f"{n}.csv") for n in ("clicks", "total", "order"))
    rows = [
        [c, *(percent(one(clicks, preset=p, click=c)) for p in PRESETS)]
        for c in clicks.click.unique()
    ]
    needs = (f"{percent(r)}, n = {r.of:,}" for _, r in totals.iterrows())
    rows.append(["no-guess boards (zero centre) that need the total", *needs])
    orders = [
        [f"`{r.line}`", percent(r, 2), r.by_rounds_only, r.at_random_only]
        for _, r in order.iterrows()
    ]
    safe, zero = (one(clicks, preset="expert", click=f"{rule} centre") for rule in ("safe", "zero"))
    changed = [f"`{r.line}`" for r in order.itertuples() if r.hits]
    return Section(
        title="The first click, the total and the order",
        claim="The generation article: clearing the first cell's neighbours is critical, and a "
        "board is no-guess if some path of deductions wins, which suggests that the path could "
        "matter.",
        figures=paragraphs(
            f"The share of boards that the oracle finishes; n = {zero.of:,} each, "
            f"{clicks.unknown.sum()} `unknown`.",
            markdown(["first click", *PRESETS], rows),
            f"Play by rounds against a random order, on {order.of[0]:,} boards of "
            f"{ORDER_BOARDS.label} that the oracle finishes and `pair` does not.",
            markdown(
                ["line", "outcome differs", "only rounds finish", "only random finishes"],
                orders,
            ),
        ),
        verdict=f"The value of the opening {holds(zero.low > safe.high)}: {zero.share:.1%} of "
        f"expert boards are no-guess with it, and {safe.share:.1%} without. Of the former, "
        f"{one(totals, preset='expert').share:.0%} need the total. The order mattered on "
        f"{' and '.join(changed) + ' only' if changed else 'no line'}.",
    )


if __name__ == "__main__":
    main(__file__, __doc__, run, report)
