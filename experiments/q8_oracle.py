"""The oracle itself: back ends and encodings, against the size and treewidth of the position."""

import time

import networkx as nx
import pandas as pd
from common import COLOURS, SEED, Experiment, Section, markdown, mean, panels, play, plus_minus
from scipy.stats import spearmanr

import nogcp
from nogcp import RandomBoards

ENCODINGS = ["auto", "native", "seqcounter", "totalizer", "kmtotalizer", "cardnetwrk", "sortnetwrk"]
SOLVERS = [*(("sat", encoding) for encoding in ENCODINGS), ("cpsat", "auto")]


def positions(experiment):
    """Classic games where `pair` stalls, and puzzles as they are printed."""
    n = experiment.size("positions a family", 100, 2)
    for mines in (99, 130):
        stalls = (
            play(board, "pair")
            for board in nogcp.sample(RandomBoards(30, 16, mines), 2 * n, seed=SEED)
        )
        unfinished = [p for p in stalls if len(p.clues) < p.width * p.height - mines]
        yield from ((f"stalled 30x16/{mines}", position) for position in unfinished[:n])
    for side, mines in (7, 18), (9, 30), (11, 45):
        family = RandomBoards(side, side, mines, kind="static")
        for board in nogcp.generate(family, n // 2, seed=SEED, line="exact", method="thin"):
            yield f"thinned {family.label}", board
    loose = RandomBoards(12, 12, 55, kind="static", numbers=28)  # Mostly with several solutions.
    yield from (
        (f"random {loose.label}", board) for board in nogcp.sample(loose, n // 2, seed=SEED)
    )


def shape(position):
    """The largest group, and an upper bound on the treewidth of the cells that share clues."""
    graph = nogcp.constraint_graph(position, trust_flags=True)
    groups = nogcp.groups(graph)
    cells = nx.bipartite.projected_graph(graph, [cell for group in groups for cell in group])
    width, _ = nx.approximation.treewidth_min_fill_in(cells)
    return {"largest_group": max(map(len, groups), default=0), "treewidth": max(width, 0)}


def run(experiment):
    rows = []
    for backend in ("sat", "cpsat"):  # Loads the solvers.
        nogcp.forced(nogcp.Board(3, 1, clues=[(0, 1, 1)]), backend=backend, shortcuts=False)
    for number, (family, position) in enumerate(positions(experiment)):
        measured, answers = shape(position), set()
        for backend, encoding in SOLVERS:
            start = time.process_time()
            result = nogcp.forced(
                position, trust_flags=True, backend=backend, encoding=encoding, shortcuts=False
            )
            cost = {"ms": 1000 * (time.process_time() - start), "conflicts": result.conflicts}
            name = f"{backend} {encoding}" if backend == "sat" else backend
            rows.append(
                {
                    "family": family,
                    "position": number,
                    **measured,
                    "solver": name,
                    **cost,
                    "complete": result.complete,
                }
            )
            answers |= {(result.safe, result.mines)} if result.complete else set()
        if len(answers) > 1:
            raise RuntimeError(f"the solvers disagree on position {number}")
    table = experiment.save("solvers", rows)

    figure, axes = panels(2, width=5.5, height=4)
    for panel, column in zip(axes, ["largest_group", "treewidth"], strict=True):
        for colour, name in zip(
            COLOURS[1:], ["sat auto", "sat native", "sat totalizer", "cpsat"], strict=False
        ):
            part = table[table.solver == name]
            panel.loglog(
                part[column].clip(lower=1), part.ms, ".", ms=4, alpha=0.6, color=colour, label=name
            )
        panel.set(xlabel=column.replace("_", " "), ylabel="CPU ms a position")
    axes[0].legend(frameon=False, markerscale=3)
    figure.suptitle("Finding every forced cell with the back end alone")
    experiment.plot(figure)


def report(folder):
    table = pd.read_csv(folder / "solvers.csv")
    default = table[table.solver == "sat auto"]
    families = default.groupby("family", sort=False)
    rows = [
        ["n", *families.size(), "", ""],
        ["median largest group", *families.largest_group.median(), "", ""],
        ["median treewidth bound", *families.treewidth.median(), "", ""],
    ]
    for name, part in table.groupby("solver", sort=False):
        times = (
            plus_minus(mean(ms, "ms"), "ms") for _, ms in part.groupby("family", sort=False).ms
        )
        rows.append([f"`{name}`", *times, f"{part.conflicts.max():,}", (~part.complete).sum()])
    total = table.groupby("solver").ms.sum()
    size, width = (
        spearmanr(default[c], default.ms).statistic for c in ("largest_group", "treewidth")
    )
    return Section(
        "Back ends and encodings",
        "Neither article says how to build an oracle. Our own expectation: an incremental SAT "
        "solver beats CP-SAT on these many small questions, and effort follows the constraint "
        "graph.",
        "Mean CPU milliseconds to find every forced cell, with no help from the rules. All "
        "complete answers agree. `native` is Minicard, the other encodings run on CaDiCaL, and "
        "`auto` (the default) takes Minicard for a group of short clues only, because its worst "
        "cases come nearer to the budget.\n\n"
        + markdown(["", *families.size().index, "most conflicts", "`unknown`"], rows),
        f"In all, `{total.idxmin()}` is fastest, the default takes "
        f"{total['sat auto'] / total.min():.1f} times as long and CP-SAT "
        f"{total['cpsat'] / total.min():.1f} times; the default's time has a rank correlation of "
        f"{size:.2f} with the largest group and {width:.2f} with treewidth.",
    )


if __name__ == "__main__":
    with Experiment(__file__, __doc__) as experiment:
        run(experiment)
