"""The enumeration knob: K against boards wrongly rejected, and against generation time."""

import time

import pandas as pd
from support.common import REPEATS, main
from support.drawing import COLOURS, draw_small_shares, panels
from support.figures import (
    Section,
    holds,
    markdown,
    median,
    one,
    paragraphs,
    percent,
    share,
    with_range,
)

import nogcp

SIZES = [4, 8, 12, 16, 24, 32, 48, 64]
LINES = ["pair", *(f"enum:{size}" for size in SIZES), "whatif:1"]
BOARDS = ["intermediate", "expert"]
#: A budget below the default keeps every line on the general engine, so that their times compare.
SAME_ENGINE = nogcp.Budget(assumptions=nogcp.Budget().assumptions - 1)


def milliseconds(preset, line, n, seed):
    start = time.process_time()
    for _ in nogcp.generate(preset, n, line=line, seed=seed, budget=SAME_ENGINE):
        pass
    return 1000 * (time.process_time() - start) / n


def run(experiment):
    n, made = experiment.size("boards", 10_000, 50), experiment.size("generated", 1_500, 3)
    milliseconds("beginner", "enum:4", 50, 0)  # Loads the generator.
    rows, costs = [], []
    for preset in BOARDS:
        for total in (True, False):
            boards = experiment.generate(preset, n, line="exact", no_total=not total)
            table = nogcp.compare(boards, LINES, no_total=not total, workers=experiment.workers)
            rows += [
                {"preset": preset, "total": total, "line": row.line, "unknown": row.unknown}
                | share(row.of - row.finished - row.unknown, row.of)
                for row in table.lines.itertuples()
            ]
        # Repeats go round the lines, so that a slow spell of the machine hits them all.
        times = pd.DataFrame(
            {line: milliseconds(preset, line, made, seed) for line in LINES}
            for seed in experiment.seeds(REPEATS)
        )
        costs += [{"preset": preset, "line": line, **median(times[line], "ms")} for line in LINES]
    draw(experiment, experiment.save("enumeration", rows), experiment.save("times", costs))


def draw(experiment, table, costs):
    figure, (left, right) = panels(2, width=5.5)
    for colour, preset in zip(COLOURS[1::3], BOARDS, strict=False):
        enums, times = (
            t[(t.preset == preset) & t.line.str.startswith("enum")] for t in (table, costs)
        )
        for total, rows in enums.groupby("total", sort=False):
            label = preset if total else f"{preset}, no total"
            draw_small_shares(left, SIZES, rows, label, colour, total)
        right.plot(SIZES, times.ms, ".-", color=colour)
        right.fill_between(SIZES, times.ms_least, times.ms_most, color=colour, alpha=0.18, lw=0)
    left.set(title="No-guess boards wrongly rejected", xlabel="K")
    left.legend(frameon=False)
    right.set(title="Generation by rejection", xlabel="K", ylabel="CPU ms a board", ylim=0)
    experiment.plot(figure)


def report(folder):
    table, costs = pd.read_csv(folder / "enumeration.csv"), pd.read_csv(folder / "times.csv")
    rows = []
    for line, part in table.groupby("line", sort=False):
        times = (with_range(one(costs, preset=preset, line=line), "ms", 3) for preset in BOARDS)
        shares = (percent(row, 2) for _, row in part.iterrows())
        rows.append([f"`{line}`", *shares, *times, part.unknown.sum()])
    header = [preset + end for preset in BOARDS for end in ("", ", no total")]
    header += [f"{preset}, ms" for preset in BOARDS]
    tight, middle, loose = (
        table[(table.preset == "expert") & (table.line == f"enum:{size}")].set_index("total").share
        for size in (8, 16, 64)
    )
    gain = middle - loose
    quick, slow = (one(costs, preset="expert", line=f"enum:{size}") for size in (16, 64))
    return Section(
        title="The enumeration knob",
        claim="The generation article: too small an enumeration mislabels boards as needing a "
        "guess, too large a one slows generation, and going past a small one gains a tiny share of "
        'boards. We read "tiny" as under 2%, and a slowdown as one that shows in every turn.',
        figures=paragraphs(
            f"The share that each line wrongly rejects, of {table.of[0]:,} boards that the oracle "
            f"finishes; and the time to generate a board with the total, as the median, least and "
            f"most of {REPEATS} turns on the general engine. `enum:K` searches for "
            "counterexamples and lists no solutions, so a plain enumerator would cost more.",
            markdown(["line", *header, "`unknown`"], rows),
        ),
        verdict=f"On expert boards, mislabelling {holds(tight.min() > 0)}: {tight[True]:.0%} at "
        f"K = 8, and {tight[False]:.0%} without the total. The slowdown "
        f"{holds(slow.ms_least > quick.ms_most)}: K = 64 takes {slow.ms / quick.ms:.2f} times as "
        f"long as K = 16. The tiny gain {holds(gain.max() < 0.02)}: K = 64 finishes "
        f"{gain[True]:.1%} more than K = 16, and {gain[False]:.1%} more without the total.",
    )


if __name__ == "__main__":
    main(__file__, __doc__, run, report)
