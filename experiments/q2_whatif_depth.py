"""One what-if against two, three and the oracle: what does each add, and at what cost?"""

import pandas as pd
from support.common import REPEATS, main
from support.drawing import COLOURS, draw_small_shares, panels
from support.figures import (
    Section,
    coded,
    holds,
    markdown,
    median,
    missed,
    paragraphs,
    percent,
    share,
    with_range,
)

import nogcp
from nogcp import RandomBoards

LINES = ["pair", "whatif:1", "whatif:2", "whatif:3", "exact"]
STEPS = ["count", "subset", "pair", "whatif:1", "whatif:2", "whatif:3", "beyond"]
#: The boards, how those that the oracle finishes are made, whether the total shows, and how many.
FAMILIES = {
    "classic 16x16/40": (RandomBoards.preset("intermediate"), "rejection", True, 20_000),
    "classic 16x16/40, no total": (RandomBoards.preset("intermediate"), "rejection", False, 20_000),
    "classic 30x16/99": (RandomBoards.preset("expert"), "rejection", True, 20_000),
    "classic 30x16/99, no total": (RandomBoards.preset("expert"), "rejection", False, 20_000),
    "random 7x7/12, 8 numbers": (
        RandomBoards(7, 7, 12, kind="static", numbers=8),
        "rejection",
        False,
        10_000,
    ),
    "random 9x9/20, 14 numbers": (
        RandomBoards(9, 9, 20, kind="static", numbers=14),
        "rejection",
        False,
        2_000,
    ),
    "thinned 9x9/30": (RandomBoards(9, 9, 30, kind="static"), "thin", False, 1_000),
    "thinned 12x12/55": (RandomBoards(12, 12, 55, kind="static"), "thin", False, 600),
}


def run(experiment):
    rows, graded = [], []
    for name, (family, method, total, full) in FAMILIES.items():
        n = experiment.size(name, full, REPEATS if method == "thin" else 20)
        logic = {"no_total": not total and family.kind == "classic"}
        boards = experiment.generate(family, n, line="exact", method=method, **logic)
        parts = pd.concat(
            nogcp.compare(boards[first::REPEATS], LINES, workers=experiment.workers, **logic).lines
            for first in range(REPEATS)
        )
        rows += [
            {"boards": name, "line": line, **added_up(parts[parts.line == line])} for line in LINES
        ]
        graded += [] if logic["no_total"] else [experiment.grade(boards, "whatif:3")]
    graded = pd.concat(graded)
    deep = graded[(graded.kind == "classic") & graded.grade.isin(STEPS[STEPS.index("whatif:2") :])]
    needs = experiment.grade(deep.board).needs_total if len(deep) else pd.Series([], dtype=bool)
    experiment.save("total", [share(needs.sum(), len(needs))])
    keep_smallest(experiment, graded)
    draw(experiment, experiment.save("depth", rows))


def added_up(parts):
    return {
        **share(parts.finished.sum(), parts.of.sum()),
        "unknown": parts.unknown.sum(),
        **median(1000 * parts.cpu_seconds / parts.of, "ms"),
        "assumptions": parts.assumptions.sum() / parts.of.sum(),
    }


def draw(experiment, table):
    figure, (left, right) = panels(2, width=6.5, height=4.2)
    colours = dict(
        zip(dict.fromkeys(name.split(",")[0] for name in FAMILIES), COLOURS, strict=False)
    )
    for name, part in table.groupby("boards", sort=False):
        colour, solid = colours[name.split(",")[0]], "no total" not in name
        rows = missed(part[part.line != "exact"])
        draw_small_shares(left, rows.line, rows, name, colour, solid)
        right.semilogy(part.line, part.ms, ".-" if solid else ".--", color=colour)
    left.set(title="Missed, of the boards that the oracle finishes")
    right.set(title="Cost of each line by itself", ylabel="CPU ms a board")
    figure.legend(frameon=False, loc="outside right center", fontsize=9)
    experiment.plot(figure)


def keep_smallest(experiment, graded):
    """Search small sizes of both kinds too, and keep the smallest board of each step."""
    n = experiment.size("boards of each small size", 2_000, 10)
    sizes = [(w, h) for h in range(1, 7) for w in range(max(h, 2), 8)]
    sizes = sizes[: experiment.size("small sizes", len(sizes), 9)]
    classic = [
        RandomBoards(w, h, mines, start=(0, 0), first_click="safe")
        for w, h in sizes
        for mines in range(1, w * h // 2 + 1)
    ]
    tables = [graded, experiment.study(classic, n, line="whatif:3").boards]
    for w, h in sizes:
        family = RandomBoards(w, h, w * h * 2 // 5, kind="static")
        thinned = experiment.generate(family, n // 2, line="exact", method="thin")
        tables.append(experiment.grade(thinned, "whatif:3"))
    table = pd.concat(tables).query("grade in @STEPS").assign(cells=lambda t: t.width * t.height)
    table = table.sort_values(["cells", "mines"]).drop_duplicates(["kind", "grade"])
    experiment.save("smallest", table[["kind", "grade", "width", "height", "mines", "board"]])


def report(folder):
    table, smallest = pd.read_csv(folder / "depth.csv"), pd.read_csv(folder / "smallest.csv")
    needs_total = pd.read_csv(folder / "total.csv").iloc[0]
    shares, costs = [], []
    for name, part in table.groupby("boards", sort=False):
        each = [row for _, row in part.iterrows()]
        cells = (percent(row, 2) for row in each[:-1])
        shares.append([name, f"{each[0].of:,}", *cells, part.unknown.sum()])
        costs.append([name, *(f"{with_range(r, 'ms')}; {r.assumptions:,.0f}" for r in each)])
    sizes = {(r.kind, r.grade): f"{r.width}x{r.height}/{r.mines}" for r in smallest.itertuples()}
    small = [
        [kind, *(sizes.get((kind, step), "none found") for step in STEPS)]
        for kind in ("classic", "static")
    ]
    left = missed(table[table.line == "whatif:1"]).set_index("boards")
    shown, hidden, random, thinned = (
        percent(left.loc[name], digits)
        for name, digits in [
            ("classic 30x16/99", 1),
            ("classic 30x16/99, no total", 2),
            ("random 9x9/20, 14 numbers", 2),
            ("thinned 12x12/55", 0),
        ]
    )
    return Section(
        title="One what-if against deeper ones",
        claim="The KEEPYBOO article: a unique solution is not enough, because it may need nested "
        "assumptions. It draws the line at one.",
        figures=paragraphs(
            "Boards finished, of those that the oracle finishes. Static puzzles show their row and "
            "column counts, and no total. From a thinned puzzle no number can be dropped without "
            "losing its one solution, though another order of dropping may leave fewer.",
            markdown(["boards", "n", *coded(LINES[:-1]), "`unknown`"], shares),
            f"CPU milliseconds a board, as the median, least and most of {REPEATS} parts of the "
            "sample; and the mean number of assumptions. `exact` is `whatif:1`, then SAT.",
            markdown(["boards", *coded(LINES)], costs),
            "The smallest board found for each step, among all those above but the classic ones "
            "with no total, and in a search of sizes up to 7x6. `beyond` is past `whatif:3`.",
            markdown(["kind", *coded(STEPS)], small),
        ),
        verdict=f"The claim {holds(left.hits.any())}, but how often depends on the generator and "
        f"on the total. One what-if misses {random} of unique random 9x9 puzzles, and {thinned} of "
        f"thinned 12x12 ones. It misses {shown} of no-guess expert boards, but {hidden} of those "
        f"that are no-guess with the total hidden. Of the {needs_total.of:,.0f} classic boards "
        f"beyond `whatif:1`, {percent(needs_total)} need the total.",
        finding=f"One what-if misses {shown} of no-guess expert boards, and {hidden} of those that "
        f"need no total. It misses {thinned} of thinned 12x12 puzzles, which have no number to "
        "spare.",
    )


if __name__ == "__main__":
    main(__file__, __doc__, run, report)
