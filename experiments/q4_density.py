"""Density: the no-guess share, the share decided at the stall, and the oracle's effort."""

import numpy as np
import pandas as pd
from common import (
    COLOURS,
    LADDER,
    SEED,
    Experiment,
    Section,
    draw_curve,
    holds,
    markdown,
    mean,
    panels,
    percent,
)
from matplotlib.ticker import PercentFormatter

import nogcp
from nogcp import RandomBoards

SIZES = [(9, 9), (16, 16), (30, 16), (40, 40)]


def run(experiment):
    n = experiment.size("boards", 4_000, 20)
    densities = np.linspace(0.04, 0.36, experiment.size("densities", 17, 3))
    shares, stalls = [], []
    for width, height in SIZES:
        sweep = [RandomBoards(width, height, round(d * width * height)) for d in densities]
        study = experiment.study(sweep, n)
        shares.append(
            study.outcomes.query("measure == 'no_guess'").assign(size=f"{width}x{height}")
        )
        for boards in sweep:
            graded = study.boards[study.boards.mines == boards.mines]
            oracle = nogcp.compare(boards, ["exact"], n // 2, seed=SEED, workers=experiment.workers)
            stalls.append(
                {
                    "size": f"{width}x{height}",
                    "mines": boards.mines,
                    "density": boards.mines / boards.cells,
                    "boards": n,
                    "unknown": (graded.grade == "unknown").sum(),
                    **mean(graded.decided, "decided"),
                    **mean(graded.decided[graded.grade == "guess"], "decided_if_guess"),
                    "solver_calls": oracle.lines.solver_calls[0] / (n // 2),
                    "ms": 1000 * oracle.lines.cpu_seconds[0] / (n // 2),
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
        effort.plot(part.density, part.solver_calls, ".-", color=colour, label=size)
    titles = ["No-guess share of 30x16 boards, by line", "No-guess share by size, on exact"]
    titles += ["Cells decided when the oracle stops", "SAT calls a board, with no shortcuts"]
    for panel, title in zip(axes, titles, strict=True):
        panel.set(title=title, xlabel="mine density")
        panel.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        panel.legend(frameon=False)
    decided.yaxis.set_major_formatter(PercentFormatter(1))
    experiment.plot(figure)


def crossing(density, values):
    """Where a falling curve passes one half, by linear interpolation."""
    return np.interp(-0.5, -np.minimum.accumulate(values.to_numpy()), density)


def report(folder):
    shares, stalls = pd.read_csv(folder / "no_guess.csv"), pd.read_csv(folder / "stalls.csv")
    rows, halves = [], []
    for size, part in stalls.groupby("size", sort=False):
        cells = []
        for line in ("count", "pair", "exact"):
            curve = shares[(shares["size"] == size) & (shares.outcome == line)]
            at = [crossing(curve.density, curve[column]) for column in ("share", "low", "high")]
            cells.append(percent({"of": 1, **dict(zip(("share", "low", "high"), at, strict=True))}))
        halves.append(at)
        peak = part.loc[part.solver_calls.idxmax()]
        effort = f"{peak.solver_calls:.0f} at {peak.density:.0%}"
        rows.append(
            [
                size,
                *cells,
                f"{crossing(part.density, part.decided):.1%}",
                effort,
                part.unknown.sum(),
            ]
        )
    header = [
        "size",
        "`count`",
        "`pair`",
        "`exact`",
        "half the cells decided",
        "most SAT calls",
        "`unknown`",
    ]
    return Section(
        "Density and the phase transition",
        "The generation article: larger and denser boards make the share of no-guess boards fall "
        "fast.",
        "The density at which each line finishes half the boards, with the oracle's effort. n = "
        f"{stalls.boards[0]:,} at each of {len(stalls) // len(rows)} densities, and half that for "
        "the effort.\n\n" + markdown(header, rows),
        f"It {holds(halves[-1][2] < halves[0][1])}: half the boards need a guess at "
        f"{halves[0][0]:.1%} mines on {rows[0][0]}, and already at {halves[-1][0]:.1%} on "
        f"{rows[-1][0]}.",
    )


if __name__ == "__main__":
    with Experiment(__file__, __doc__) as experiment:
        run(experiment)
