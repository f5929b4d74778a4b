"""The oracle itself: back ends and encodings, against the size and treewidth of the position."""

import statistics
import time
from dataclasses import replace

import networkx as nx
import pandas as pd
from support import racing
from support.common import REPEATS, main
from support.drawing import COLOURS, panels
from support.figures import (
    Section,
    correlation,
    holds,
    markdown,
    median,
    paragraphs,
    spearman,
    total_in_words,
    with_range,
)
from support.playing import play
from support.positions import FAMILIES

import nogcp
from nogcp import RandomBoards

ENCODINGS = ["auto", "native", "seqcounter", "totalizer", "kmtotalizer", "cardnetwrk", "sortnetwrk"]
TURNS = 3
#: The hard puzzles: their sides, their share of mines, and the share of safe cells that show.
SIDES, LARGEST_THINNED, DENSITY, SHOWN = [8, 12, 16, 20, 25, 30], 16, 0.35, 0.2
SOLVERS = [*(("sat", encoding) for encoding in ENCODINGS), ("cpsat", "auto")]


def positions(experiment):
    """Classic games where `pair` stalls, and puzzles as they are printed."""
    n = experiment.size("positions a family", 80, 2)
    for mines in (99, 130):
        stalls = (
            play(board, "pair")
            for board in nogcp.sample(RandomBoards(30, 16, mines), 2 * n, seed=experiment.seed)
        )
        unfinished = [p for p in stalls if len(p.clues) < p.width * p.height - mines]
        yield from ((f"stalled 30x16/{mines}", position) for position in unfinished[:n])
    for side, mines in (7, 18), (9, 30), (11, 45):
        family = RandomBoards(side, side, mines, kind="static")
        for board in experiment.generate(family, n // 2, line="exact", method="thin"):
            yield f"thinned {family.label}", board
    loose = RandomBoards(12, 12, 55, kind="static", numbers=28)  # Mostly with several solutions.
    yield from (
        (f"random {loose.label}, {loose.numbers} numbers", board)
        for board in nogcp.sample(loose, n // 2, seed=experiment.seed)
    )


def shape(position):
    """The largest group, and an upper bound on the treewidth of the cells that share clues."""
    graph = nogcp.constraint_graph(position, trust_flags=True)
    groups = nogcp.groups(graph)
    cells = nx.bipartite.projected_graph(graph, [cell for group in groups for cell in group])
    width, _ = nx.approximation.treewidth_min_fill_in(cells)
    return {"largest_group": max(map(len, groups), default=0), "treewidth": max(width, 0)}


def timed(position, backend, encoding, shortcuts=False):
    start = time.process_time()
    result = nogcp.forced(
        position, trust_flags=True, backend=backend, encoding=encoding, shortcuts=shortcuts
    )
    return 1000 * (time.process_time() - start), result


def hard_puzzles(experiment, n):
    """Row and column counts tie all the cells into one group."""
    for side in SIDES[: experiment.size("sides", len(SIDES), 1)]:
        mines = round(DENSITY * side**2)
        family = RandomBoards(side, side, mines, kind="static")
        sparse = replace(family, numbers=round(SHOWN * (side**2 - mines)))
        yield "few numbers", side, nogcp.sample(sparse, n, seed=experiment.seed)
        if side <= LARGEST_THINNED:
            yield "thinned", side, experiment.generate(family, n, line="exact", method="thin")


def growth_rows(experiment):
    for family, side, boards in hard_puzzles(experiment, experiment.size("hard puzzles", 5, 1)):
        puzzles, answers = [replace(board, mines=None) for board in boards], set()
        for backend in "sat", "cpsat":
            times, results = zip(
                *(timed(each, backend, "auto", True) for each in puzzles), strict=True
            )
            answers.add(tuple((result.safe, result.mines) for result in results))
            unknown = sum(not result.complete for result in results)
            yield {"family": family, "side": side, "backend": backend, "unknown": unknown} | median(
                times, "ms"
            )
        if len(answers) > 1:
            raise RuntimeError(f"the solvers disagree on a {family} puzzle of side {side}")


def run(experiment):
    raced = list(FAMILIES)[-experiment.size("families in the race", len(FAMILIES), 1) :]
    peers = experiment.save("peers", racing.races(raced, REPEATS))
    rows = []
    for backend in ("sat", "cpsat"):  # Loads the solvers.
        nogcp.forced(nogcp.Board(3, 1, clues=[(0, 1, 1)]), backend=backend, shortcuts=False)
    for number, (family, position) in enumerate(positions(experiment)):
        names, answers = {"family": family, "position": number, **shape(position)}, set()
        turns = [[timed(position, *solver) for solver in SOLVERS] for _ in range(TURNS)]
        for (backend, encoding), own in zip(SOLVERS, zip(*turns, strict=True), strict=True):
            result, name = own[0][1], f"{backend} {encoding}" if backend == "sat" else backend
            cost = {"ms": statistics.median(ms for ms, _ in own), "conflicts": result.conflicts}
            rows.append({**names, "solver": name, **cost, "complete": result.complete})
            answers |= {(result.safe, result.mines)} if result.complete else set()
        if len(answers) > 1:
            raise RuntimeError(f"the solvers disagree on position {number}")
    table = experiment.save("solvers", rows)
    draw(experiment, peers, table, experiment.save("growth", growth_rows(experiment)))


def draw_race(panel, peers):
    for total, colour in (False, COLOURS[1]), (True, COLOURS[4]):
        part = peers[peers.total == total]
        panel.semilogx(
            part.ratio,
            part.family.str.replace("`", ""),
            "o",
            color=colour,
            label=f"total {total_in_words(total)}",
        )
    panel.axvline(1, color=COLOURS[-1])
    panel.invert_yaxis()
    panel.set(xlabel="the best script's time over ours", title="Against plain scripts")
    panel.legend(frameon=False, fontsize=8)


def draw(experiment, peers, table, growth):
    figure, (first, last, *axes) = panels(2, 2, width=5.8, height=4)
    draw_race(first, peers)
    for colour, ((family, backend), part) in zip(
        COLOURS[1:], growth.groupby(["family", "backend"]), strict=False
    ):
        last.semilogy(part.side, part.ms, ".-", color=colour, label=f"{family}, {backend}")
    last.set(xlabel="side", ylabel="median CPU ms", title="With the default shortcuts")
    last.legend(frameon=False, fontsize=8)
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
    axes[0].set(title="The back end alone")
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
        quartiles = (
            ms.quantile([0.5, 0.25, 0.75]) for _, ms in part.groupby("family", sort=False).ms
        )
        times = ("{:.1f} [{:.1f}, {:.1f}]".format(*each) for each in quartiles)
        rows.append([f"`{name}`", *times, f"{part.conflicts.max():,}", (~part.complete).sum()])
    within = {
        column: [correlation(part[column], part.ms) for _, part in families]
        for column in ("largest_group", "treewidth")
    }
    for column, links in within.items():
        title = f"the default's rank correlation with {column.replace('_', ' ')}"
        rows.append([title, *map(spearman, links), "", ""])
    grown = [
        [row.family, row.side, f"`{row.backend}`", with_range(row, "ms", 1), row.unknown]
        for _, row in pd.read_csv(folder / "growth.csv").iterrows()
    ]
    total, pooled = table.groupby("solver").ms.sum(), correlation(default.largest_group, default.ms)
    strong = sum(link["low"] > 0.3 for link in within["largest_group"])
    peers = pd.read_csv(folder / "peers.csv")
    ratios = peers.ratio.dropna()
    return Section(
        title="The oracle against plain scripts, and its back ends",
        claim="Neither article says how to build an oracle. Our own expectation: an incremental "
        "SAT solver beats CP-SAT on these many small questions, and effort follows the size of the "
        "largest group.",
        figures=paragraphs(
            "The first table sets `forced`, with its defaults, against the loop that a researcher "
            "would write with python-sat, on Minicard and on Glucose, and against two algorithms "
            "of its `bbscan`. A peer is handed the clues ready-made. It is stopped after "
            f"{racing.PATIENCE_SECONDS} seconds on a family, and so is CP-SAT. A time is CPU time "
            f"for a position, the median of up to {REPEATS} turns, and the ratio is against the "
            "best peer. The answers are compared outside the timing. Where the rules "
            "settle a position, neither back end is called. "
            "`experiments/support/positions.py` defines the families, whose seed is fixed.",
            markdown(racing.HEADER, racing.in_words(peers)),
            "The second has CPU milliseconds to find every forced cell, with no help from the "
            "rules. A position's "
            f"time is the median of {TURNS} turns, and the table has the median and quartiles over "
            "positions. All complete answers agree. `native` is Minicard, the other encodings run "
            "on CaDiCaL, and `auto` (the default) begins with Minicard, and changes to totalizers "
            "if a question proves hard. CP-SAT has one worker. It is not incremental, so it is "
            "asked for many values at once.",
            markdown(["", *families.size().index, "most conflicts", "`unknown`"], rows),
            "The third has CPU milliseconds for puzzles with row and column counts, with the "
            "default shortcuts: the median, the least and the most of a few puzzles a row.",
            markdown(["puzzles", "side", "back end", "ms", "`unknown`"], grown),
            "**Limits.** The times are from one shared machine, and a ratio may move by a quarter "
            "between runs. The hardest families have few positions, and a single position may be "
            "slower than its family's mean suggests.",
        ),
        verdict=f"The first part {holds(total['cpsat'] > total['sat auto'])}: in all, CP-SAT takes "
        f"{total['cpsat'] / total['sat auto']:.1f} times as long as the default, and the fastest, "
        f"`{total.idxmin()}`, {total.min() / total['sat auto']:.1f} times. Over all positions, the "
        f"default's time has a rank correlation of {spearman(pooled)} with the largest group, but "
        "that mixes families of different sizes. Within a family it is surely above 0.3 in "
        f"{strong} of the {len(families)}, so there the second part "
        f"{holds(strong > len(families) / 2)}.",
        finding=f"`forced` finds every cell that the clues prove. It ran {ratios.min():.1f} to "
        f"{ratios.max():.0f} times as fast as the best of four plain SAT scripts, and "
        f"{racing.mean_ratio(peers):.1f} times in the geometric mean. That is over {len(ratios)} "
        f"kinds of position; on {len(peers) - len(ratios)} more, every script ran out of time. A "
        "ratio may move by a quarter between runs, so one near 1 is a tie.",
    )


if __name__ == "__main__":
    main(__file__, __doc__, run, report)
