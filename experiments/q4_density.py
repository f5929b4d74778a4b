"""Density: the no-guess share, the share decided at the stall, and the oracle's effort."""

import numpy as np
import pandas as pd
from matplotlib.ticker import PercentFormatter
from support.common import LADDER, REPEATS, main
from support.drawing import COLOURS, draw_curve, panels
from support.figures import (
    Section,
    coded,
    crossing,
    holds,
    markdown,
    mean,
    paragraphs,
    percent,
    plus_minus,
)

import nogcp
from nogcp import RandomBoards

LINES = ["count", "pair", "exact"]
SIZES = [(9, 9), (16, 16), (30, 16), (40, 40)]
DENSITIES = [*np.arange(4, 37, 2) / 100, *np.arange(40, 77, 6) / 100]


def run(experiment):
    n = experiment.size("boards", 4_000, 40)
    densities = DENSITIES[:: -(-len(DENSITIES) // experiment.size("densities", len(DENSITIES), 3))]
    shares, stalls = [], []
    for width, height in SIZES:
        sweep = [RandomBoards(width, height, round(d * width * height)) for d in densities]
        study = experiment.study(sweep, n)
        shares.append(
            study.outcomes.query("measure == 'no_guess'").assign(size=f"{width}x{height}")
        )
        for boards in sweep:
            graded = study.boards[study.boards.mines == boards.mines]
            turns = (
                nogcp.compare(boards, ["exact"], n // 20, seed=s) for s in experiment.seeds(REPEATS)
            )
            calls = [turn.lines.solver_calls[0] / (n // 20) for turn in turns]
            stalls.append(
                {
                    "size": f"{width}x{height}",
                    "mines": boards.mines,
                    "density": boards.mines / boards.cells,
                    "boards": n,
                    "unknown": (graded.grade == "unknown").sum(),
                    **mean(graded.decided, "decided"),
                    **mean(graded.decided[graded.grade == "guess"], "decided_if_guess"),
                    **mean(calls, "solver_calls"),
                }
            )
    shares = pd.concat(shares).assign(density=lambda t: t.mines / (t.width * t.height))
    draw(experiment, experiment.save("no_guess", shares), experiment.save("stalls", stalls))


def draw(experiment, shares, stalls):
    figure, axes = panels(2, rows=2, width=5.5, height=3.5)
    by_line, by_size, decided, effort = axes
    for colour, line in zip(COLOURS, LADDER, strict=False):
        rows = shares[(shares["size"] == "30x16") & (shares.outcome == line)]
        draw_curve(by_line, rows.density, rows, line, colour)
    for colour, (size, part) in zip(COLOURS[1:], stalls.groupby("size", sort=False), strict=False):
        rows = shares[(shares["size"] == size) & (shares.outcome == "exact")]
        draw_curve(by_size, rows.density, rows, size, colour)
        decided.errorbar(
            part.density, part.decided, part.decided_margin, fmt=".-", color=colour, label=size
        )
        effort.errorbar(
            part.density,
            part.solver_calls,
            part.solver_calls_margin,
            fmt=".-",
            color=colour,
            label=size,
        )
    titles = ["No-guess share of 30x16 boards, by line", "No-guess share by size, on exact"]
    titles += ["Cells decided when the oracle stops", "SAT calls a board, with no shortcuts"]
    for panel, title in zip(axes, titles, strict=True):
        panel.set(title=title, xlabel="mine density")
        panel.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        panel.legend(frameon=False)
    for panel in by_line, by_size, decided:
        panel.set_xlim(0.02, 0.42)
    decided.yaxis.set_major_formatter(PercentFormatter(1))
    experiment.plot(figure)


def report(folder):
    shares, stalls = pd.read_csv(folder / "no_guess.csv"), pd.read_csv(folder / "stalls.csv")
    rows, halves = [], []
    for size, part in stalls.groupby("size", sort=False):
        curves = (shares[(shares["size"] == size) & (shares.outcome == line)] for line in LINES)
        points = [crossing(curve.density, curve) for curve in curves]
        halves.append(points[-1])
        low, high = part.decided - part.decided_margin, part.decided + part.decided_margin
        points.append(crossing(part.density, part.assign(share=part.decided, low=low, high=high)))
        peak = part.loc[part.solver_calls.idxmax()]
        effort = f"{plus_minus(peak, 'solver_calls')} at {peak.density:.0%}"
        if peak.density == part.density.max():
            effort += ", where the sweep ends"
        rows.append([size, *map(percent, points), effort, part.unknown.sum()])
    header = [
        "size",
        *coded(LINES),
        "half the cells decided",
        "most SAT calls a board",
        "`unknown`",
    ]
    return Section(
        title="Density and the phase transition",
        claim="The generation article: larger and denser boards make the share of no-guess boards "
        "fall fast.",
        figures=paragraphs(
            "The density at which each line finishes half the boards, with the oracle's effort. "
            f"There are {stalls.boards[0]:,} boards at each of {len(stalls) // len(rows)} "
            f"densities up to {stalls.density.max():.0%}. The effort is of a quarter as many, with "
            f"an interval from {REPEATS} independent parts; the density of its peak is only the "
            "best of those tried.",
            markdown(header, rows),
        ),
        verdict=f"It {holds(halves[-1]['high'] < halves[0]['low'])}: half the boards need a guess "
        f"at {percent(halves[0])} mines on {rows[0][0]}, and already at "
        f"{percent(halves[-1])} on {rows[-1][0]}.",
    )


if __name__ == "__main__":
    main(__file__, __doc__, run, report)
