"""How long is one what-if? The least `chain:N` that finishes each `whatif:1` board."""

import pandas as pd
from support.common import main
from support.drawing import panels
from support.families import ABOUT, FAMILIES, samples
from support.figures import Section, missed, one, paragraphs, percent
from support.least import draw_left, shares_up_to, table_up_to

LONGEST, DRAWN = 60, 12


def run(experiment):
    rows = []
    for boards, no_total, names in samples(
        experiment, experiment.size("boards", 1_000, 4), "whatif:1"
    ):
        grades = experiment.grade(boards, f"chain:{LONGEST}", no_total=no_total).grade
        waves = grades.str.extract(r"chain:(\d+)")[0].astype("Int64")
        rows += shares_up_to(waves, names, 1, DRAWN)
    table = experiment.save("chains", rows)

    figure, (axes,) = panels(1, width=9, height=4.2)
    draw_left(axes, missed(table))
    axes.set(title="Boards of grade whatif:1 that chain:N does not finish", xlabel="N")
    figure.legend(frameon=False, loc="outside right center", fontsize=9)
    experiment.plot(figure)


def report(folder):
    table = pd.read_csv(folder / "chains.csv")
    classic, random, thinned = FAMILIES
    shown, hidden, puzzles, thin = (
        one(table, boards=name, total=total, size=1)
        for name, total in [(classic, True), (classic, False), (random, False), (thinned, False)]
    )
    most = (table[table["size"] == 1].low > 0.5).sum()
    return Section(
        title="How long is one what-if?",
        question="`whatif:1` allows a chain of any length. How many waves of `count` and `pair` do "
        "its boards really need?",
        figures=paragraphs(
            f"The share of boards of grade `whatif:1` that each line finishes. {ABOUT}",
            table_up_to(table, "chain", [1, 2, 3, 5]),
        ),
        verdict=f"A single wave finishes most of the boards in {most} of the {2 * len(FAMILIES)} "
        f"rows. It finishes {percent(shown, 0)} of such expert boards, and {percent(hidden, 0)} "
        f"without the total. Of static puzzles with no total, it finishes {percent(puzzles, 0)} of "
        f"random ones and {percent(thin, 0)} of thinned ones. The longest chain that any board "
        f"needed had {table.largest.max()} waves.",
    )


if __name__ == "__main__":
    main(__file__, __doc__, run, report)
