"""One what-if against two, three and the oracle: what does each add, and at what cost?"""

import pandas as pd
from common import COLOURS, SEED, Experiment, Section, draw_bars, holds, markdown, panels, percent

import nogcp
from nogcp import RandomBoards

LINES = ["pair", "whatif:1", "whatif:2", "whatif:3", "exact"]
STEPS = ["count", "subset", "pair", "whatif:1", "whatif:2", "whatif:3", "beyond"]
#: The boards, how those that the oracle finishes are made, and how many.
FAMILIES = {
    "classic 16x16/40": (RandomBoards.preset("intermediate"), "rejection", 20_000),
    "classic 30x16/99": (RandomBoards.preset("expert"), "rejection", 20_000),
    "random 7x7/12": (RandomBoards(7, 7, 12, kind="static", numbers=8), "rejection", 10_000),
    "random 9x9/20": (RandomBoards(9, 9, 20, kind="static", numbers=14), "rejection", 2_000),
    "thinned 9x9/30": (RandomBoards(9, 9, 30, kind="static"), "thin", 1_000),
    "thinned 12x12/55": (RandomBoards(12, 12, 55, kind="static"), "thin", 200),
}


def run(experiment):
    rows, found = [], []
    for name, (family, method, full) in FAMILIES.items():
        n = experiment.size(name, full, 2 if method == "thin" else 20)
        options = {"seed": SEED, "workers": experiment.workers}
        boards = list(nogcp.generate(family, n, line="exact", method=method, **options))
        rows.append(nogcp.compare(boards, LINES, **options).lines.assign(boards=name))
        found += boards[:1000]
    table = experiment.save("depth", pd.concat(rows))
    keep_smallest(experiment, found)

    figure, (left, right) = panels(2, width=7, height=4)
    table["label"] = table.boards.str.replace(" ", "\n")
    draw_bars(left, table[table.line != "exact"], "label", "line")
    left.set(title="Finished, of the boards that the oracle finishes", ylim=(0, 1.15))
    left.legend(frameon=False, ncols=4, loc="upper center")
    for colour, (name, part) in zip(COLOURS, table.groupby("boards", sort=False), strict=False):
        right.semilogy(part.line, 1000 * part.cpu_seconds / part.of, ".-", color=colour, label=name)
    right.set(title="Cost of each line by itself", ylabel="CPU ms a board")
    right.legend(frameon=False, fontsize=8)
    experiment.plot(figure)


def keep_smallest(experiment, found):
    """Search small sizes of both kinds, and keep the smallest board of each step."""
    n = experiment.size("boards of each small size", 10_000, 20)
    sizes = [(w, h) for h in range(1, 7) for w in range(max(h, 2), 8)][
        : experiment.size("sizes", 99, 9)
    ]
    classic = [
        RandomBoards(w, h, mines, start=(0, 0), first_click="safe")
        for w, h in sizes
        for mines in range(1, w * h // 2 + 1)
    ]
    table = experiment.study(classic, n // 5, line="whatif:3").boards
    table = table.assign(cells=table.width * table.height).sort_values(["cells", "mines"])
    found = [*found, *map(nogcp.parse, table.drop_duplicates("grade").board)]
    for w, h in sizes:
        family = RandomBoards(w, h, w * h * 2 // 5, kind="static")
        found += nogcp.generate(
            family, n // 10, line="exact", method="thin", workers=experiment.workers
        )
    table = nogcp.grade(found, "whatif:3", workers=experiment.workers)
    table = table[table.grade.isin(STEPS)].assign(cells=table.width * table.height)
    table = table.sort_values(["cells", "mines"]).drop_duplicates(["kind", "grade"])
    experiment.save("smallest", table[["kind", "grade", "width", "height", "mines", "board"]])


def report(folder):
    table, smallest = pd.read_csv(folder / "depth.csv"), pd.read_csv(folder / "smallest.csv")
    shares, costs = [], []
    for name, part in table.groupby("boards", sort=False):
        each = [row for _, row in part.iterrows()]
        shares.append(
            [name, f"{each[0].of:,}", *(percent(row, 2) for row in each[:-1]), part.unknown.sum()]
        )
        costs.append(
            [
                name,
                *(f"{1000 * r.cpu_seconds / r.of:.2f} ({r.assumptions / r.of:,.0f})" for r in each),
            ]
        )
    sizes = {(r.kind, r.grade): f"{r.width}x{r.height}/{r.mines}" for r in smallest.itertuples()}
    small = [
        [kind, *(sizes.get((kind, step), "none found") for step in STEPS)]
        for kind in ("classic", "static")
    ]
    missed = 1 - table[table.line == "whatif:1"].set_index("boards").share
    kinds = missed.groupby(missed.index.str.split().str[0]).max()
    lines = [f"`{line}`" for line in LINES]
    return Section(
        "One what-if against deeper ones",
        "The KEEPYBOO article: a unique solution is not enough, because it may need nested "
        "assumptions. It draws the line at one.",
        "\n\n".join(
            [
                "Boards finished, of those that the oracle finishes. Random puzzles show 8 "
                "numbers at 7x7 and 14 at 9x9; thinned ones keep only those that a unique "
                "solution needs.",
                markdown(["boards", "n", *lines[:-1], "`unknown`"], shares),
                "CPU milliseconds (and assumptions) a board. `exact` is `whatif:1`, then SAT.",
                markdown(["boards", *lines], costs),
                "The smallest board found for each step; `beyond` is past `whatif:3`.",
                markdown(["kind", *(f"`{step}`" for step in STEPS)], small),
            ]
        ),
        f"The claim {holds(kinds.max() > 0)}, but how often depends on the generator: one what-if "
        f"misses at most {kinds['random']:.2%} of unique random puzzles, {kinds['classic']:.1%} "
        f"of no-guess classic boards and {kinds['thinned']:.0%} of thinned puzzles.",
    )


if __name__ == "__main__":
    with Experiment(__file__, __doc__) as experiment:
        run(experiment)
