"""How much does each tier cover, by board, position and cell?"""

import pandas as pd
from common import (
    LADDER,
    PRESETS,
    SEED,
    Experiment,
    Section,
    draw_bars,
    holds,
    markdown,
    one,
    panels,
    percent,
    share,
)

import nogcp

MEASURES = ["board", "position", "cell"]
ENUMERATION = "enum:16"


def run(experiment):
    n = experiment.size("boards", 200_000, 300)
    cell_boards = experiment.size("cell boards", 2_000, 5)
    coverage, rest = [], []
    for preset in PRESETS:
        study = experiment.study(preset, n, cell_boards=cell_boards)
        counts = study.boards.grade.value_counts()
        unknown = counts.get("unknown", 0)
        coverage.append(study.coverage.assign(preset=preset, boards=n, unknown=unknown))
        lines = ["subset", "pair", ENUMERATION]
        table = nogcp.compare(preset, lines, n, seed=SEED, workers=experiment.workers).lines
        subset, pair, enum = table.finished
        rest.append({"preset": preset, "line": "pair", **share(pair - subset, table.of[0])})
        rest.append(
            {"preset": preset, "line": ENUMERATION, **share(enum - pair, table.of[0] - pair)}
        )
    table = experiment.save("coverage", pd.concat(coverage))
    experiment.save("gains", rest)

    figure, axes = panels(3, width=5)
    titles = [
        "Boards that a line finishes",
        "Rounds that use a rule",
        "Forced cells that a line proves",
    ]
    for measure, title, panel in zip(MEASURES, titles, axes, strict=True):
        draw_bars(panel, table[table.measure == measure], "line", "preset")
        panel.set(title=title, ylim=(0, 1.03))
    axes[1].legend(frameon=False)
    figure.suptitle(f"Coverage of the boards that the oracle finishes, out of {n:,} a preset")
    experiment.plot(figure)


def report(folder):
    table, gains = pd.read_csv(folder / "coverage.csv"), pd.read_csv(folder / "gains.csv")
    rows = [
        [
            measure,
            f"`{line}`",
            *(percent(one(table, preset=p, measure=measure, line=line), 2) for p in PRESETS),
        ]
        for measure in MEASURES
        for line in (LADDER if measure == "position" else LADDER[:-1])
    ]
    for measure, unit in zip(MEASURES, ["boards", "rounds", "cells"], strict=True):
        sizes = (one(table, preset=p, measure=measure, line="exact").of for p in PRESETS)
        rows.append([measure, f"n, {unit}", *(f"{size:,}" for size in sizes)])
    rows.append(
        ["", "`unknown` boards", *(table[table.preset == p].unknown.iloc[0] for p in PRESETS)]
    )
    gained = [
        [text, *(f"{percent(r)}, n = {r.of:,}" for _, r in gains[gains.line == line].iterrows())]
        for line, text in [
            ("pair", "boards that `subset` misses and `pair` finishes"),
            (ENUMERATION, f"of those that `pair` misses, finished by `{ENUMERATION}`"),
        ]
    ]
    rounds = table[table.measure == "position"].pivot(
        index="preset", columns="line", values="share"
    )
    second = (rounds.subset + rounds.pair) / (1 - rounds["count"])
    rest = gains[gains.line == ENUMERATION]
    return Section(
        "Coverage of each tier",
        'The generation article: counting covers "most positions", subsets "a large batch", and '
        'small enumeration "most of the rest". We read "most" as over half, and "a large batch" as '
        "over half of the rounds that counting leaves.",
        markdown(["measure", "line", *PRESETS], rows) + "\n\n" + markdown(["", *PRESETS], gained),
        f'"Most positions" {holds(rounds["count"].min() > 0.5)} (at least '
        f"{rounds['count'].min():.0%} "
        f'of rounds); "a large batch" {holds(second.min() > 0.5)} (`subset` '
        "and `pair` take at least "
        f'{second.min():.0%} of the others); "most of the rest" {holds(rest.low.min() > 0.5)} for '
        f"`{ENUMERATION}` ({rest.share.min():.0%} to {rest.share.max():.0%} of the boards left).",
    )


if __name__ == "__main__":
    with Experiment(__file__, __doc__) as experiment:
        run(experiment)
