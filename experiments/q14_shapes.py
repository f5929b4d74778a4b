"""Does shape matter? The no-guess threshold and the worth of each tier, by grid and wrap."""

from itertools import product

import pandas as pd
from matplotlib.ticker import PercentFormatter
from support.common import LADDER, main
from support.drawing import COLOURS, draw_curve, draw_small_shares, panels
from support.figures import Section, coded, crossing, holds, markdown, missed, paragraphs, percent

from nogcp import RandomBoards

SIDE, MOST_MINES = 16, 96
GRIDS = ["square", "hex", "cross", "knight"]
TIERS = LADDER[:4]


def run(experiment):
    n, near = experiment.size("boards", 1_500, 10), experiment.size("at the threshold", 10_000, 20)
    counts = range(2, MOST_MINES + 1, MOST_MINES // experiment.size("densities", 24, 3))
    curves, tiers = [], []
    for grid, wrap in product(GRIDS, (False, True)):
        shape = {"grid": grid, "wrap": wrap}
        outcomes = experiment.study(
            [RandomBoards(SIDE, SIDE, m, **shape) for m in counts], n
        ).outcomes
        unknown = outcomes.query("outcome == 'unknown'").hits.sum()
        curve = outcomes.query("measure == 'no_guess' and outcome == 'exact'")
        curves.append(curve.assign(**shape, density=curve.mines / SIDE**2, unknown=unknown))
        mines = round(crossing(curve.mines, curve)["share"])
        coverage = experiment.study(RandomBoards(SIDE, SIDE, mines, **shape), near).coverage
        tiers.append(coverage.query("measure == 'board' and line in @TIERS").assign(**shape))
    draw(
        experiment,
        *(experiment.save(n, pd.concat(t)) for n, t in [("no_guess", curves), ("tiers", tiers)]),
    )


def draw(experiment, curves, tiers):
    figure, (left, right) = panels(2, width=6, height=4.2)
    for (grid, wrap), curve in curves.groupby(["grid", "wrap"], sort=False):
        colour = COLOURS[1 + GRIDS.index(grid)]
        label = f"{grid}, wrapped" if wrap else grid
        draw_curve(left, curve.density, curve, label, colour)
        left.lines[-1].set_linestyle("--" if wrap else "-")
        rows = missed(tiers[(tiers.grid == grid) & (tiers.wrap == wrap)])
        draw_small_shares(right, rows.line, rows, "", colour, not wrap)
    left.set(title=f"No-guess share of {SIDE}x{SIDE} boards", xlabel="mine density")
    left.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    right.set(title="No-guess boards that a line misses, at the threshold")
    figure.legend(frameon=False, loc="outside right center", fontsize=9)
    experiment.plot(figure)


def report(folder):
    curves, tiers = pd.read_csv(folder / "no_guess.csv"), pd.read_csv(folder / "tiers.csv")
    rows, halves = [], {}
    for (grid, wrap), curve in curves.groupby(["grid", "wrap"], sort=False):
        halves[grid, wrap] = half = crossing(curve.density, curve)
        part = tiers[(tiers.grid == grid) & (tiers.wrap == wrap)]
        cells = (percent(row) for _, row in part.iterrows())
        at = f"{part.of.iloc[0]:,} at {part.mines.iloc[0]} mines"
        rows.append(
            [grid, "yes" if wrap else "no", percent(half), at, *cells, curve.unknown.iloc[0]]
        )
    lowest, *_, highest = sorted(GRIDS, key=lambda grid: halves[grid, False]["share"])
    low, high = halves[lowest, False], halves[highest, False]
    edges = ", ".join(
        f"{100 * (halves[grid, True]['share'] - halves[grid, False]['share']):+.1f} on {grid}"
        for grid in GRIDS
    )
    span = f"{percent(low)} mines on the `{lowest}` grid, and at {percent(high)} on `{highest}`"
    return Section(
        title="Does shape matter?",
        question="At what density do half the boards need a guess on each grid, what does each "
        "tier add there, and how much of that is due to the edges?",
        figures=paragraphs(
            f"Boards of {SIDE}x{SIDE}, with {curves.of[0]:,} at each of {curves.mines.nunique()} "
            "densities. The threshold is the density at which the oracle finishes half of them. "
            "The lines' shares are of the no-guess boards in a further sample at that density. "
            "[The shapes page](../../docs/shapes.md) draws the grids.",
            markdown(["grid", "wrapped", "threshold", "n", *coded(TIERS), "`unknown`"], rows),
        ),
        verdict=f"That shape matters {holds(low['high'] < high['low'])}: with edges, half the "
        f"boards need a guess at {span}. Wrapping takes the edges away, and moves the threshold by "
        f"so many points: {edges}.",
        finding="A grid says which cells a number counts. Half of 16x16 boards need a guess at "
        f"{span}. On the usual square grid the figure is {percent(halves['square', False])}, or "
        f"{percent(halves['square', True])} if its opposite edges are joined.",
    )


if __name__ == "__main__":
    main(__file__, __doc__, run, report)
