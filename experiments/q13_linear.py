"""Does linear programming replace nested what-ifs, and where does it fail?"""

import pandas as pd
from common import LADDER, Experiment
from drawing import draw_bars, panels
from families import FAMILIES, samples
from figures import (
    Section,
    coded,
    holds,
    markdown,
    missed,
    paragraphs,
    percent,
    rounded,
    share,
    total_in_words,
)

from nogcp import RandomBoards

GRADES = LADDER[LADDER.index("pair") + 1 :]
#: Boards beyond `whatif:1` are too rare to order in these, so they come at their own rate.
LARGE = {
    "thinned 12x12/55": (RandomBoards(12, 12, 55, kind="static"), "thin"),
    "thinned 12x12/45, no counts": (
        RandomBoards(12, 12, 45, kind="static", line_counts=False),
        "thin",
    ),
}
KEPT = 3


def run(experiment):
    n, large = experiment.size("boards", 2_000, 4), experiment.size("large puzzles", 200, 1)
    rows, failures, needs = [], [], "+".join(GRADES)
    for boards, no_total, names in [
        *samples(experiment, n, needs, FAMILIES),
        *samples(experiment, large, needs, LARGE),
    ]:
        table = experiment.grade(boards, no_total=no_total)
        by_lp = experiment.grade(boards, "lp", no_total=no_total).grade
        for grade in GRADES:
            own = by_lp[table.grade == grade]
            unknown, finished = (own == "unknown").sum(), (~own.isin(["beyond", "unknown"])).sum()
            rows.append({**names, "grade": grade, **share(finished, len(own)), "unknown": unknown})
        failed = table[by_lp == "beyond"].groupby("grade").head(KEPT)
        failures.append(failed[["id", "grade", "board"]].assign(**names))
    table = experiment.save("linear", rows)
    experiment.save("failures", pd.concat(failures))

    figure, axes = panels(2, width=6.5, height=4)
    for total, panel in zip((True, False), axes, strict=True):
        part = missed(table[table.total == total]).fillna({"share": 0})
        part.loc[part.of == 0, "high"] = 0
        draw_bars(
            panel,
            part.assign(label=part.boards.str.replace(r",? (?=\d+x|no|\d+ n)", "\n", regex=True)),
            "label",
            "grade",
        )
        panel.set(
            title=f"Boards that lp does not finish, total {total_in_words(total)}", ylim=(0, 1)
        )
    axes[0].legend(frameon=False, title="grade", loc="upper left")
    experiment.plot(figure)


def pooled(part):
    return share(part.hits.sum(), part.of.sum())


def report(folder):
    table = pd.read_csv(folder / "linear.csv")
    rows = [
        [
            name,
            total_in_words(total),
            *(f"{percent(r)}, n = {r.of:,}" if r.of else "" for _, r in part.iterrows()),
            part.unknown.sum(),
        ]
        for (name, total), part in table.groupby(["boards", "total"], sort=False)
    ]
    nested, single = table[table.grade != GRADES[0]], table[table.grade == GRADES[0]]
    expert = pooled(nested[(nested.boards == next(iter(FAMILIES))) & nested.total])
    thinned = pooled(nested[(nested.boards == next(iter(LARGE))) & ~nested.total])
    worst = missed(single).sort_values("low").iloc[-1]
    return Section(
        title="Does linear programming replace nested what-ifs?",
        question="`lp` adds clues up, as a player does against the total. Does it finish the "
        "boards that `pair` cannot?",
        figures=paragraphs(
            "The share that `lp` finishes, by the board's grade on the default ladder. Static "
            "puzzles show their row and column counts unless the row says otherwise, and the same "
            "ones are tried with the total shown and hidden.",
            markdown(["boards", "total", *coded(GRADES), "`unknown`"], rows),
        ),
        verdict=f"That it replaces them {holds((nested.hits == nested.of).all())}. Of the boards "
        f"that need more than one what-if, it finishes {percent(expert)} on expert with the total, "
        f"and {percent(thinned)} among thinned 12x12/55 puzzles without it. Of those that need "
        f"only one, it fails most on {worst.boards} with the total {total_in_words(worst.total)}, "
        f"at {percent(worst)}. `failures.csv` has examples.",
        finding=f"`lp` finishes {rounded(expert['share'] or 0, 0)}% of the expert boards that need "
        f"nested what-ifs, and {rounded(thinned['share'] or 0, 0)}% of such thinned 12x12 puzzles.",
    )


if __name__ == "__main__":
    with Experiment(__file__, __doc__) as experiment:
        run(experiment)
