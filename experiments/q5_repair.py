"""Rejection against repair: the tail of retries, the time, the mines moved, and the bias."""

import time

import numpy as np
import pandas as pd
from support.common import LADDER, REPEATS, main
from support.drawing import COLOURS, draw_bars, panels
from support.figures import (
    Section,
    coded,
    holds,
    markdown,
    mean,
    median,
    one,
    paragraphs,
    percent,
    plus_minus,
    share,
    with_range,
)

import nogcp
from nogcp import RandomBoards

RUNS = [
    *((RandomBoards(*size), "rejection") for size in [(9, 9, 10), (30, 16, 99), (30, 16, 115)]),
    *(
        (RandomBoards(*size), "repair")
        for size in [(9, 9, 10), (30, 16, 99), (30, 16, 115), (30, 16, 170)]
    ),
]
GRADES = LADDER[:4]


def run(experiment):
    n = experiment.size("boards", 10_000, 10) // REPEATS * REPEATS
    rows, grades, tails, heat = [], [], [], []
    for family, method in RUNS:
        names = {"boards": family.label, "method": method}
        boards, efforts, times = made_in_turns(experiment, family, method, n // REPEATS)
        table = experiment.grade(boards)
        rows.append(
            {**names, "n": n, **median(times, "ms"), **summary(family, boards, table, efforts)}
        )
        grades += [{**names, "grade": g, **share((table.grade == g).sum(), n)} for g in GRADES]
        attempts = pd.Series([effort.attempts for effort in efforts]).value_counts().sort_index()
        tails += [{**names, "attempts": k, "boards_made": count} for k, count in attempts.items()]
        mined = (
            pd.Series([cell for board in boards for cell in board.mines])
            .value_counts()
            .sort_index()
        )
        heat += [{**names, "row": r, "col": c, "share": k / n} for (r, c), k in mined.items()]
    experiment.save("methods", rows)
    tables = {"grades": grades, "attempts": tails, "heat": heat}
    draw(experiment, *(experiment.save(name, own) for name, own in tables.items()))


def made_in_turns(experiment, family, method, n):
    list(nogcp.generate(family, method=method))  # Loads the generator.
    boards, efforts, times = [], [], []
    for seed in experiment.seeds(REPEATS):
        start = time.process_time()
        made = nogcp.convert(nogcp.generate(family, n, seed=seed, method=method))
        times.append(1000 * (time.process_time() - start) / n)
        boards += nogcp.generate(family, n, seed=seed, method=method, on_effort=efforts.append)
        assert made == nogcp.convert(boards[-n:])
    return boards, efforts, times


def summary(family, boards, table, efforts):
    attempts = np.array([effort.attempts for effort in efforts])
    stalls = np.array([effort.stalls for effort in efforts])
    stalled = stalls[stalls.any(axis=1)]
    rim = [sum(r in (0, b.height - 1) or c in (0, b.width - 1) for r, c in b.mines) for b in boards]
    return {
        **mean(attempts, "attempts"),
        "attempts_99th": np.percentile(attempts, 99),
        "attempts_most": attempts.max(),
        **mean([effort.mines_moved for effort in efforts], "moved"),
        **mean(100 * stalled[:, :2].sum(axis=1) / stalled.sum(axis=1), "one_or_two"),
        **mean(table.bbbv, "bbbv"),
        **mean(100 * np.array(rim) / (2 * (family.width + family.height) - 4), "rim"),
    }


def draw(experiment, grades, tails, heat):
    figure, (bars, tail, *maps) = panels(2, rows=2, width=6, height=3.3)
    draw_bars(bars, grades[grades.boards == "30x16/115"], "grade", "method")
    bars.set(title="The deepest rule that a board needs, 30x16/115")
    bars.legend(frameon=False)
    rejected = tails[tails.method == "rejection"].groupby("boards", sort=False)
    for colour, (name, part) in zip(COLOURS[1:], rejected, strict=False):
        at_least = part.boards_made[::-1].cumsum()[::-1] / part.boards_made.sum()
        tail.loglog(part.attempts, at_least, drawstyle="steps-pre", color=colour, label=name)
    tail.set(
        title="The tail of rejection", xlabel="attempts", ylabel="boards that took at least so many"
    )
    tail.set_ylim(top=8)
    tail.legend(frameon=False, ncols=3, loc="upper center")
    expert = heat[heat.boards == "30x16/99"].groupby("method", sort=False)
    for panel, (method, part) in zip(maps, expert, strict=True):
        grid = part.pivot(index="row", columns="col", values="share") / part.share.mean()
        image = panel.imshow(grid, cmap="RdBu_r", vmin=0.7, vmax=1.3)
        panel.set(title=f"Mines by {method}, 30x16/99", xticks=[], yticks=[])
    figure.colorbar(image, ax=maps, label="times the mean density", shrink=0.7)
    experiment.plot(figure)


def report(folder):
    table, grades = pd.read_csv(folder / "methods.csv"), pd.read_csv(folder / "grades.csv")
    table = table.sort_values(
        "boards", key=lambda s: s.str.split("/").str[1].astype(int), kind="stable"
    )
    cost, bias = [], []
    for _, r in table.iterrows():
        tail = f"{plus_minus(r, 'attempts')}; {r.attempts_99th:.0f}; {r.attempts_most}"
        moves = (
            [plus_minus(r, "moved"), plus_minus(r, "one_or_two")]
            if r.method == "repair"
            else ["", ""]
        )
        cost.append([r.boards, r.method, with_range(r, "ms", 3), tail, *moves])
        mix = (percent(one(grades, boards=r.boards, method=r.method, grade=g)) for g in GRADES)
        bias.append([r.boards, r.method, plus_minus(r, "bbbv"), plus_minus(r, "rim"), *mix])
    plain, repaired = (one(table, boards="30x16/99", method=m) for m in ("rejection", "repair"))
    dense, dense_repaired = (
        one(table, boards="30x16/115", method=m) for m in ("rejection", "repair")
    )
    uniform, biased = (
        one(grades, boards="30x16/115", method=m, grade="whatif:1") for m in ("rejection", "repair")
    )
    fewest = table.one_or_two.min()
    header = [
        "CPU ms a board",
        "attempts: mean; 99th percentile; most",
        "mines moved a board",
        "% of a board's stalls that take one or two",
    ]
    return Section(
        title="Rejection against repair",
        claim="The generation article: rejection has a tail of dozens or hundreds of retries, "
        "repair is usually far cheaper, and most stalls need one or two mines moved. It does not "
        "mention bias.",
        figures=paragraphs(
            f"n = {plain.n:,} boards a row, on `whatif:1`. A stall lasts until the next safe "
            f"cell. Times are the median, least and most of {REPEATS} turns from Python, and "
            "include making each `Board` and its record.",
            markdown(["boards", "method", *header], cost),
            "Rejection is uniform, so a difference from it is repair's bias. The maps show that "
            "repair keeps an even spread where no-guess boards have fewer mines two cells from a "
            "wall.",
            markdown(
                ["boards", "method", "3BV", "% mines on the rim", *coded(GRADES)],
                bias,
            ),
        ),
        verdict=f"The tail {holds(plain.attempts_most >= 24)}, with up to {plain.attempts_most} "
        f'attempts on expert and {dense.attempts_most} at 115 mines. "One or two" '
        f'{holds(fewest > 50)}, at {fewest:.0f}% of stalls or more. "Far cheaper", by half or '
        f"more, {holds(repaired.ms < plain.ms / 2)} on expert and "
        f"{holds(dense_repaired.ms < dense.ms / 2)} at 115 mines. There repair cuts the boards "
        f"that need a what-if from {percent(uniform, 0)} to {percent(biased, 0)}, and shifts 3BV "
        f"by {dense_repaired.bbbv / dense.bbbv - 1:+.1%}.",
        finding="Rejection draws boards until one needs no guess, so it is uniform. Repair moves "
        "mines where the solver stalls, and is biased towards easy boards. At 30x16 with 115 "
        f"mines, {percent(biased)} of its boards need a what-if, against {percent(uniform)} of "
        "uniform ones.",
    )


if __name__ == "__main__":
    main(__file__, __doc__, run, report)
