"""Does linear programming replace nested what-ifs, and where does it fail?"""

import pandas as pd
from matplotlib.ticker import PercentFormatter
from support.common import LADDER, main
from support.drawing import COLOURS, panels
from support.families import FAMILIES, SPARSE, samples, short_of_the_oracle
from support.figures import (
    Section,
    holds,
    markdown,
    missed,
    one,
    paragraphs,
    percent,
    share,
    total_in_words,
)

import nogcp
from nogcp import RandomBoards

SINGLE, *NESTED = LADDER[LADDER.index("pair") + 1 :]
NEEDS = {"one what-if": [SINGLE], "nested what-ifs": NESTED}
EXPERT, LARGE, KNIGHT = "classic 30x16/99", "thinned 12x12/55", "knight 16x16/56"
OTHERS = {
    LARGE: (RandomBoards(12, 12, 55, kind="static"), "thin"),
    KNIGHT: (RandomBoards(16, 16, 56, grid="knight"), "rejection"),
}
#: Nested what-ifs are too rare to order in some families, so they come at their own rate.
SIZES = dict(zip([*FAMILIES, *OTHERS], [10_000, 500, 800, 150, 2_000], strict=True))
#: The failures of each row that are stored.
KEPT = 3


def run(experiment):
    rows, sparse, failures = [], [], []
    for name, family in (FAMILIES | OTHERS).items():
        n = experiment.size(name, SIZES[name], 2)
        for boards, no_total, names in samples(
            experiment, n, "+".join([SINGLE, *NESTED]), {name: family}
        ):
            grades = experiment.grade(boards, no_total=no_total).grade
            by_lp = experiment.grade(boards, "lp", no_total=no_total).grade
            for needs, its_grades in NEEDS.items():
                own = by_lp[grades.isin(its_grades)]
                unknown, failed = (own == "unknown").sum(), own.index[own == "beyond"]
                finished = share(len(own) - len(failed) - unknown, len(own))
                rows.append({**names, "needs": needs, **finished, "unknown": unknown})
                failures += [boards[place] for place in failed[:KEPT]]
    n = experiment.size("sparse puzzles", 10_000, 20)
    for name, family in SPARSE.items():
        short = short_of_the_oracle(experiment, family, n, "lp")
        sparse.append({"boards": name, **share(len(short), n)})
        failures += short[:KEPT]
    (experiment.folder / "failures.jsonl").write_bytes(nogcp.convert(failures))
    draw(experiment, experiment.save("linear", rows), experiment.save("sparse", sparse))


def draw_failures(axes, labels, table, title):
    """Most shares are 0, so each has its count beside it."""
    places = range(len(table))
    axes.hlines(places, table.low, table.high, color=COLOURS[0])
    axes.plot(table.share, places, "o", color=COLOURS[1], clip_on=False)
    named = zip(labels, table.itertuples(), strict=True)
    axes.set_yticks(places, [f"{label}: {row.hits:,} of {row.of:,}" for label, row in named])
    axes.set(title=title, xlim=(0, None), ylim=(len(table) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def draw(experiment, table, sparse):
    figure, (upper, lower) = panels(1, rows=2, width=10, height=3)
    upper.get_gridspec().set_height_ratios([3, 1])
    nested = missed(table[(table.needs == "nested what-ifs") & (table.of > 0)])
    labels = nested.boards + ", total " + nested.total.map(total_in_words).astype(str)
    draw_failures(upper, labels, nested, "Boards with nested what-ifs that lp does not finish")
    draw_failures(lower, sparse.boards, sparse, "Sparse puzzles in which lp misses a forced cell")
    experiment.plot(figure)


def report(folder):
    table, sparse = pd.read_csv(folder / "linear.csv"), pd.read_csv(folder / "sparse.csv")
    rows = [
        [
            name,
            total_in_words(total),
            *(f"{percent(r)}, n = {r.of:,}" if r.of else "" for _, r in part.iterrows()),
            part.unknown.sum(),
        ]
        for (name, total), part in table.groupby(["boards", "total"], sort=False)
    ]
    nested = table[table.needs == "nested what-ifs"]
    knight = one(nested, boards=KNIGHT, total=True)
    square, worst = nested[nested.boards != KNIGHT], sparse.loc[sparse.share.idxmax()]
    failed = (square.of - square.hits).sum()
    return Section(
        title="Does linear programming replace nested what-ifs?",
        question="`lp` adds clues up, as a player does against the total. Does it finish the "
        "boards that `pair` cannot, and does it prove every forced cell?",
        figures=paragraphs(
            "The share that `lp` finishes, by what a board needs on the default ladder. Nested "
            "what-ifs are the grades `whatif:2` and `exact`. The same static puzzles are tried "
            "with the total shown and hidden, and the knight boards are classic.",
            markdown(["boards", "total", *NEEDS, "`unknown`"], rows),
            "Most puzzles with few numbers have several answers. There the question is whether "
            f"`lp` proves all that is forced; n = {sparse.of[0]:,} a row.",
            markdown(
                ["puzzles", "`lp` misses a forced cell"],
                [[row.boards, percent(row, 2)] for _, row in sparse.iterrows()],
            ),
        ),
        verdict=f"That it replaces them {holds(failed == 0)} on the square boards sampled: it "
        f"failed in {failed:,} of {square.of.sum():,} trials on boards that need nested what-ifs. "
        f"On the knight's grid that {holds(knight.hits == knight.of)}: it finishes "
        f"{percent(knight)} of such boards. In sparse puzzles it missed a forced cell in "
        f"{(sparse.hits > 0).sum()} of the {len(sparse)} families, and most often in "
        f"{worst.boards}, at {percent(worst, 2)}. `failures.jsonl` has examples.",
    )


if __name__ == "__main__":
    main(__file__, __doc__, run, report)
