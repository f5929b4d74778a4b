"""KEEPYBOO's tally beside ours from random puzzles. Does size predict the grade?"""

import pandas as pd
from support.common import LADDER, main
from support.drawing import draw_bars, panels
from support.figures import Section, correlation, holds, markdown, one, percent, share, spearman

from nogcp import RandomBoards

# The article counts 1,031 boards that need two clues and 293 that need a what-if. With its 969
# they add up to 2,000 only if the 1,031 include the 293.
THEIRS = {"one clue": 969, "two clues": 738, "one what-if": 293}
STEP = {"count": "one clue", "subset": "two clues", "pair": "two clues", "whatif:1": "one what-if"}
#: A rank correlation below this explains under half of the variance in rank.
POOR = 0.7
SIDES = range(5, 10)
MINE_SHARES, NUMBER_SHARE = [0.2, 0.3], 0.25


def run(experiment):
    n = experiment.size("puzzles", 4_000, 10)
    rows, links = [], []
    for density in MINE_SHARES:
        sides, rungs = [], []
        for side in SIDES:
            mines, numbers = round(density * side**2), round(NUMBER_SHARE * side**2)
            family = RandomBoards(side, side, mines, kind="static", numbers=numbers)
            boards = experiment.generate(family, n, max_zeros=3)
            grades = pd.Series([board.grade for board in boards])
            names = {"density": density, "boards": family.label, "side": side, "numbers": numbers}
            rows += [
                {**names, "step": s, **share((grades.map(STEP) == s).sum(), n)} for s in THEIRS
            ]
            sides += [side] * n
            rungs += list(grades.map(LADDER.index))
        links.append({"density": density, "n": len(sides), **correlation(sides, rungs)})
    table = experiment.save("tally", rows)
    experiment.save("size_and_grade", links)

    theirs = pd.DataFrame(
        {"boards": "KEEPYBOO", "step": s, "share": k / 2000} for s, k in THEIRS.items()
    )
    figure, axes = panels(2, width=6)
    for panel, density in zip(axes, MINE_SHARES, strict=True):
        draw_bars(panel, pd.concat([table[table.density == density], theirs]), "boards", "step")
        panel.set(title=f"Deepest step needed, {density:.0%} mines", ylim=(0, 1))
    axes[1].legend(frameon=False, ncols=3)
    experiment.plot(figure)


def report(folder):
    table, links = pd.read_csv(folder / "tally.csv"), pd.read_csv(folder / "size_and_grade.csv")
    rows = [["KEEPYBOO", "not published", *(f"{count / 2000:.1%}" for count in THEIRS.values())]]
    for name, part in table.groupby("boards", sort=False):
        rows.append([name, part.numbers.iloc[0], *(percent(row) for _, row in part.iterrows())])
    easy = one(table, density=MINE_SHARES[0], side=9, step="one clue")
    hard = one(table, density=MINE_SHARES[0], side=7, step="one what-if")
    correlations = " and ".join(
        f"{spearman(row)} at {row.density:.0%} mines" for _, row in links.iterrows()
    )
    return Section(
        title="KEEPYBOO's tally, and size as a measure of difficulty",
        claim="The KEEPYBOO article: of 2,000 puzzles, 969 need one clue at a time, 1,031 two "
        "clues and 293 a what-if (on our reading the 1,031 include the 293); and a 9x9 can be easy "
        "while a 7x7 is hard. Its sizes and densities are not published, so this is no "
        "replication. We call a measure poor if its rank correlation with the grade is surely "
        f"under {POOR}, so that it explains under half of the variance.",
        figures=f"Random puzzles kept by its rules; n = {easy.of:,} a row.\n\n"
        + markdown(["puzzles", "numbers", *THEIRS], rows)
        + f"\n\nSpearman's correlation of side and grade is {correlations}.",
        verdict=f"That size is a poor measure {holds(links.high.max() < POOR)} (it explains at "
        f"most {links.spearman.max() ** 2:.0%} of the variance in rank): at {MINE_SHARES[0]:.0%} "
        f"mines, {easy.share:.1%} of 9x9 puzzles need only one clue and {hard.share:.1%} of 7x7 "
        "ones need a what-if.",
    )


if __name__ == "__main__":
    main(__file__, __doc__, run, report)
