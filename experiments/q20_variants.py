"""How much does each tier cover on the rules of 14 Minesweeper Variants, on equal terms?"""

import pandas as pd
from matplotlib.ticker import PercentFormatter
from support.common import LADDER, main
from support.drawing import COLOURS, panels
from support.figures import Section, coded, markdown, one, paragraphs, percent
from support.matching import MINES, SIDE, family_of, matched, measures

KINDS = ["count", "liar", "checkered", "difference", "walls", "groups", "sight"]
LAWS = ["quad", "no_triplet", "dual", "balance", "in_triplet", "connected", "outside", "snake"]
VARIANTS = {kind: {"shows": kind} for kind in KINDS} | {"plus": {"grid": "plus"}}
VARIANTS |= {law: {"laws": [law]} for law in LAWS}
MISSED = "beyond whatif:1"


def run(experiment):
    n, pilot, rows = experiment.size("boards", 600, 2), experiment.size("pilot boards", 64, 1), []
    for name, variant in VARIANTS.items():
        family = matched(experiment, family_of(**variant), pilot)
        grades = experiment.grades(family, n, experiment.seed)
        rows += [{"variant": name, "open": family.open} | row for row in measures(grades)]
    draw(experiment, experiment.save("variants", rows))


def draw(experiment, table):
    figure, (left, right) = panels(2, width=5.6, height=4.8)
    covered = table.pivot(index="variant", columns="measure", values="share").astype(float)
    covered = covered.loc[list(VARIANTS), LADDER]
    grades = covered.diff(axis=1).fillna(covered)
    grades.plot.barh(stacked=True, ax=left, color=COLOURS, legend=False)
    left.set(title="Grades of the no-guess boards", xlim=(0, 1))
    missed = table[table.measure == MISSED]
    right.barh(missed.variant, missed.share.astype(float), color=COLOURS[-1], height=0.5)
    right.hlines(missed.variant, missed.low, missed.high, color=COLOURS[5])
    right.set(title="Share that one what-if misses")
    for axes in left, right:
        axes.set(ylabel="", ylim=(len(VARIANTS) - 0.5, -0.5))
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    figure.legend(
        *left.get_legend_handles_labels(), frameon=False, loc="outside lower center", ncols=6
    )
    experiment.plot(figure)


def report(folder):
    table, rows = pd.read_csv(folder / "variants.csv"), []
    shown = ["no_guess", *LADDER[:-2], MISSED]
    for (name, opened), own in table.groupby(["variant", "open"], sort=False):
        cells = [percent(one(own, measure=measure), 0) for measure in shown]
        rows.append([f"`{name}`", opened, *cells, one(own, measure="unknown").hits])
    missed = table[table.measure == MISSED].set_index("variant")
    base, rates = missed.loc["count"], table[table.measure == "no_guess"].share
    worst = missed.fillna(0).nlargest(2, "share").iterrows()
    most = " and ".join(f"{percent(row)} under `{name}`" for name, row in worst)
    above, below = (
        ", ".join(coded(missed.index[side])) or "none"
        for side in (missed.low > base.high, missed.high < base.low)
    )
    return Section(
        title="Which variants are deep?",
        question="At a like share of no-guess boards, how much does each tier cover on each rule "
        "of 14 Minesweeper Variants, and how often is one what-if not enough?",
        figures=paragraphs(
            f"There are {table.of[0]:,} uniform classic boards of {SIDE}x{SIDE} a row, with "
            f"{MINES} mines and a safe first click. `--open` adds the fewest open cells at which "
            "half of a pilot's boards need no guess. A line's share is of the no-guess boards. "
            "[The variants page](../../docs/variants.md) defines the rows.",
            markdown(
                ["variant", "open", "no-guess", *coded(LADDER[:-2]), "deeper", "`unknown`"], rows
            ),
            "**Limits.** This is one size and one density. A cell is a coarse step, so the "
            "no-guess shares are only near each other. One clue of `walls` or `connected` says far "
            "more than one piece of `quad`, so equal grades need not feel equally hard.",
        ),
        verdict=f"One what-if misses more than it does on plain counts under {above}, and less "
        f"under {below}. For the others, the intervals meet.",
        finding=f"For each rule of 14 Minesweeper Variants, {SIDE}x{SIDE} boards start with so "
        f"many open cells that {rates.min():.0%} to {rates.max():.0%} need no guess. One what-if "
        f"misses {percent(base)} of those with plain counts. The largest shares measured are "
        f"{most}.",
    )


if __name__ == "__main__":
    main(__file__, __doc__, run, report)
