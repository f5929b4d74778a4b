"""The enumeration knob: K against boards wrongly rejected, and against generation time."""

import time

import pandas as pd
from common import (
    COLOURS,
    SEED,
    Experiment,
    Section,
    draw_curve,
    holds,
    markdown,
    mean,
    one,
    panels,
    percent,
    plus_minus,
    share,
)

import nogcp

SIZES = [4, 8, 12, 16, 24, 32, 48, 64]
LINES = ["pair", *(f"enum:{size}" for size in SIZES), "whatif:1"]
BOARDS = ["intermediate", "expert"]
REPEATS = 7


def milliseconds(preset, line, n, seed):
    start = time.process_time()
    for _ in nogcp.generate(preset, n, line=line, seed=seed):
        pass
    return 1000 * (time.process_time() - start) / n


def run(experiment):
    n, made = experiment.size("boards", 100_000, 200), experiment.size("generated", 1_000, 3)
    milliseconds("beginner", "pair", 1, 0)  # Loads the generator.
    rows = []
    for preset in BOARDS:
        table = nogcp.compare(preset, LINES, n, seed=SEED, workers=experiment.workers).lines
        # Repeats go round the lines, so that a slow spell of the machine hits them all.
        times = pd.DataFrame(
            {line: milliseconds(preset, line, made, seed) for line in LINES}
            for seed in range(REPEATS)
        )
        for row in table.itertuples():
            rejected = share(row.of - row.finished - row.unknown, row.of)
            cost = mean(times[row.line], "ms")
            rows.append(
                {"preset": preset, "line": row.line, **rejected, "unknown": row.unknown, **cost}
            )
    table = experiment.save("enumeration", rows)

    figure, (left, right) = panels(2, width=5.5)
    for colour, preset in zip(COLOURS[1::3], BOARDS, strict=True):
        enums = table[(table.preset == preset) & table.line.str.startswith("enum")]
        whatif = one(table, preset=preset, line="whatif:1")
        draw_curve(left, SIZES, enums, f"{preset}, enum:K", colour)
        left.axhline(whatif.share, color=colour, ls="--", label=f"{preset}, whatif:1")
        right.errorbar(SIZES, enums.ms, enums.ms_margin, fmt=".-", color=colour)
        right.axhline(whatif.ms, color=colour, ls="--")
    left.set(title="No-guess boards wrongly rejected", xlabel="K")
    left.legend(frameon=False)
    right.set(title="Generation by rejection", xlabel="K", ylabel="CPU ms a board", ylim=0)
    experiment.plot(figure)


def report(folder):
    table = pd.read_csv(folder / "enumeration.csv")
    rows = []
    for line in LINES:
        both = [one(table, preset=preset, line=line) for preset in BOARDS]
        cells = [text for r in both for text in (percent(r, 2), plus_minus(r, "ms", 3))]
        rows.append([f"`{line}`", *cells, sum(r.unknown for r in both)])
    header = [
        f"{preset}, {what}" for preset in BOARDS for what in ("wrongly rejected", "ms a board")
    ]
    sizes = " and ".join(f"{one(table, preset=p, line='pair').of:,}" for p in BOARDS)
    tight, middle, loose = (one(table, preset="expert", line=f"enum:{k}") for k in (8, 16, 64))
    slower = loose.ms - loose.ms_margin > middle.ms + middle.ms_margin
    return Section(
        "The enumeration knob",
        "The generation article: too small an enumeration mislabels boards as needing a guess, "
        "too large a one slows generation, and going past a small one gains a tiny share of "
        "boards. We "
        'read "tiny" as under 2%.',
        f"Of {sizes} boards that the oracle finishes. Times are the mean of {REPEATS} runs. "
        "`enum:K` searches for counterexamples and lists no solutions, so a plain enumerator "
        "would cost more."
        "\n\n" + markdown(["line", *header, "`unknown`"], rows),
        f"On expert boards, mislabelling {holds(tight.low > 0)} ({tight.share:.0%} at K = 8); the "
        f"slowdown {holds(slower)} (K = 64 takes {loose.ms / middle.ms:.2f} times as long as K = "
        f"16); the tiny gain {holds(middle.share - loose.share < 0.02)} (K = 64 finishes "
        f"{middle.share - loose.share:.1%} more than K = 16).",
    )


if __name__ == "__main__":
    with Experiment(__file__, __doc__) as experiment:
        run(experiment)
