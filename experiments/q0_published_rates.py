"""Does the oracle reproduce the published share of games that need no guess?"""

import math

import pandas as pd
from support.common import main
from support.drawing import panels
from support.figures import Section, holds, markdown, percent, share

from nogcp import RandomBoards

# Tu, Li, Chen, Zu and Gu, "Exploring Efficient Strategies for Minesweeper" (2017), Table 2, as
# quoted by github.com/anishortsnow-bit/brute-force-lab.
PUBLISHED = {(8, 8, 10): 0.36060, (16, 16, 40): 0.34490, (30, 16, 99): 0.05097}


def run(experiment):
    n = experiment.size("boards", 500_000, 500)
    rows = []
    for size, published in PUBLISHED.items():
        boards = RandomBoards(*size, start=(0, 0), first_click="safe")
        counts = experiment.study(boards, n).outcomes.query("measure == 'grade'")
        counts = counts.set_index("outcome").hits
        finished = n - counts["guess"] - counts["unknown"]
        errors = (finished / n - published) / math.sqrt(published * (1 - published) / n)
        found = {**share(finished, n), "unknown": counts["unknown"], "standard_errors": errors}
        rows.append({"boards": boards.label, "published": published, **found})
    table = experiment.save("rates", rows)

    figure, (axes,) = panels(1, width=6, height=2.6)
    axes.axvspan(-3, 3, color="#009E73", alpha=0.12, lw=0)
    axes.axvline(0, color="grey", lw=1)
    axes.plot(table.standard_errors, table.boards, "o", color="black")
    axes.set(xlim=(-5, 5), ylim=(2.5, -0.5), xlabel="ours minus published, in standard errors")
    axes.set_title(f"No-guess share, {n:,} boards each")
    experiment.plot(figure)


def report(folder):
    table = pd.read_csv(folder / "rates.csv")
    rows = [
        [
            r.boards,
            f"{r.published:.3%}",
            percent(r, 3),
            f"{r.of:,}",
            r.unknown,
            f"{r.standard_errors:+.2f}",
        ]
        for _, r in table.iterrows()
    ]
    worst = table.standard_errors.abs().max()
    return Section(
        title="The published no-guess rates",
        claim='Tu, Li, Chen, Zu and Gu ("Exploring Efficient Strategies for Minesweeper", 2017) '
        "give the share of games won with no guess from a safe corner. We quote their figures "
        "second-hand, from github.com/anishortsnow-bit/brute-force-lab, and have not seen the "
        "paper.",
        figures=markdown(
            ["boards", "published", "ours", "n", "unknown", "standard errors apart"], rows
        ),
        verdict=f"Agreement within 3 standard errors {holds(worst <= 3)}: the largest gap is "
        f"{worst:.2f}.",
    )


if __name__ == "__main__":
    main(__file__, __doc__, run, report)
