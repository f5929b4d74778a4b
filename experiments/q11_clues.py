"""How many clues at once? The least `clues:K` that finishes each `whatif:1` board."""

import pandas as pd
from support.common import main
from support.drawing import COLOURS, panels
from support.families import ABOUT, FAMILIES, samples
from support.figures import (
    Section,
    correlation,
    markdown,
    missed,
    one,
    paragraphs,
    percent,
    spearman,
    total_in_words,
)
from support.least import draw_left, shares_up_to, table_up_to

DRAWN = 14
#: Two measures rank boards alike if their rank correlation is surely above this.
ALIKE = 0.7


def run(experiment):
    rows, links, pairs = [], [], []
    for boards, no_total, names in samples(
        experiment, experiment.size("boards", 200, 4), "whatif:1"
    ):
        table = experiment.grade(boards, "whatif:1", no_total=no_total, features=True)
        rows += shares_up_to(table.min_clues, names, 3, DRAWN)
        known = table[["min_clues", "min_chain"]].dropna().astype(int)
        links.append({**names, "n": len(known), **correlation(known.min_clues, known.min_chain)})
        pairs.append(known.value_counts().reset_index().assign(**names))
    table, pairs = experiment.save("clues", rows), experiment.save("pairs", pd.concat(pairs))
    experiment.save("correlation", links)

    figure, (left, right) = panels(2, width=6.5, height=4.2)
    draw_left(left, missed(table))
    left.set(title="Boards of grade whatif:1 that clues:K does not finish", xlabel="K")
    left.xaxis.get_major_locator().set_params(integer=True)
    for place, name in enumerate(FAMILIES):
        part = pairs[(pairs.boards == name) & ~pairs.total]
        across, sizes = part.min_chain + 0.22 * (place - 1), 5 * part["count"] ** 0.7
        right.scatter(across, part.min_clues, sizes, color=COLOURS[1 + place], alpha=0.7, lw=0)
    right.set(title="Both measures, with the total hidden", xlabel="least N", ylabel="least K")
    figure.legend(frameon=False, loc="outside lower center", ncols=3, fontsize=9)
    experiment.plot(figure)


def report(folder):
    table, links = pd.read_csv(folder / "clues.csv"), pd.read_csv(folder / "correlation.csv")
    classic, _, thinned = FAMILIES
    shown, hidden, thin = (
        one(table, boards=name, total=total, size=4)
        for name, total in [(classic, True), (classic, False), (thinned, False)]
    )
    rows = [[r.boards, total_in_words(r.total), r.n, spearman(r)] for _, r in links.iterrows()]
    span = f"{links.spearman.min():.2f} to {links.spearman.max():.2f}"
    return Section(
        title="How many clues at once?",
        question="How many clues must be read together on those boards, and does that rank them as "
        f"the length of the chain does? We take a rank correlation surely above {ALIKE} as alike.",
        figures=paragraphs(
            f"The share of boards of grade `whatif:1` that each line finishes. {ABOUT}",
            table_up_to(table, "clues", [3, 4, 6, 8]),
            markdown(["boards", "total", "n", "rank correlation of least K and least N"], rows),
        ),
        verdict=f"Four clues at once finish {percent(shown, 0)} of such expert boards, "
        f"{percent(hidden, 0)} without the total, and {percent(thin, 0)} of thinned puzzles. The "
        f"two measures rank boards alike in {(links.low > ALIKE).sum()} of the {len(links)} rows; "
        f"their correlation runs from {span}.",
    )


if __name__ == "__main__":
    main(__file__, __doc__, run, report)
