"""The reference table: no-guess rates, and the share of every grade, for the three presets."""

from collections import Counter
from itertools import product

import pandas as pd
from support.common import LADDER, PRESETS, main
from support.drawing import COLOURS, draw_small_shares, panels
from support.figures import (
    Section,
    coded,
    markdown,
    one,
    paragraphs,
    percent,
    share,
    total_in_words,
)

from nogcp import RandomBoards

#: A study keeps every board on disk, so a large sample is made of parts of this size.
PART = 2_000_000
SETTING = ["preset", "first_click", "total"]


def grades_of(experiment, boards, n, no_total):
    counts, sizes = Counter(), [min(PART, n - first) for first in range(0, n, PART)]
    for seed, size in zip(experiment.seeds(len(sizes)), sizes, strict=True):
        outcomes = experiment.study(boards, size, seed=seed, no_total=no_total).outcomes
        counts.update(outcomes.query("measure == 'grade'").set_index("outcome").hits.to_dict())
    return counts


def run(experiment):
    n, rows = experiment.size("boards", 10_000_000, 200), []
    for setting in product(PRESETS, ("zero", "safe"), (True, False)):
        preset, first_click, total = setting
        counts = grades_of(
            experiment, RandomBoards.preset(preset, first_click=first_click), n, not total
        )
        counts["no_guess"] = sum(counts[grade] for grade in LADDER)
        names = dict(zip(SETTING, setting, strict=True))
        rows += [
            {**names, "outcome": outcome, **share(hits, n)} for outcome, hits in counts.items()
        ]
    table = experiment.save("reference", rows)

    figure, axes = panels(3, width=4.6, height=4)
    for (preset, first_click, total), part in table.groupby(SETTING, sort=False):
        panel, part = axes[PRESETS.index(preset)], part[part.outcome.isin(LADDER)]
        label = f"{first_click} click, total {total_in_words(total)}"
        draw_small_shares(
            panel, part.outcome, part, label, COLOURS[1 if first_click == "zero" else 4], total
        )
        panel.set(title=f"Share of all {preset} boards with each grade")
        panel.tick_params(axis="x", labelsize=9)
    axes[0].legend(frameon=False, fontsize=9)
    experiment.plot(figure)


def report(folder):
    table = pd.read_csv(folder / "reference.csv")
    rows = []
    for (preset, first_click, total), part in table.groupby(SETTING, sort=False):
        part = part.set_index("outcome")
        cells = (percent(part.loc[outcome], 3) for outcome in ("no_guess", *LADDER))
        rows.append([preset, first_click, total_in_words(total), *cells, part.hits["unknown"]])
    shown, hidden, safe = (
        one(table, preset="expert", first_click=click, total=total, outcome="no_guess")
        for click, total in [("zero", True), ("zero", False), ("safe", True)]
    )
    rates = table[table.outcome == "no_guess"]
    return Section(
        title="The reference table",
        question="What share of all random boards needs no guess, and what share has each grade?",
        figures=paragraphs(
            f"There are {shown.of:,} boards a row, and the first click is at the centre. The rows "
            "with the total shown and hidden have the same boards. The rest need a guess.",
            markdown(
                ["preset", "first click", "total", "no-guess", *coded(LADDER), "`unknown`"], rows
            ),
        ),
        verdict=f"Of expert boards that open on a zero, {percent(shown, 2)} need no guess, and "
        f"{percent(hidden, 2)} with the total hidden. If the first click is only safe, "
        f"{percent(safe, 2)} do with the total. No rate's interval is wider than "
        f"{100 * (rates.high - rates.low).max():.3f} points.",
        finding=f"Of all expert boards that open on a zero at the centre, {percent(shown, 2)} need "
        f"no guess, and {percent(hidden, 2)} with the total hidden. The plot divides such shares "
        "by the deepest rule that a board needs.",
    )


if __name__ == "__main__":
    main(__file__, __doc__, run, report)
