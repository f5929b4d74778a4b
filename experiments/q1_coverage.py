"""How much does each tier cover, by board, position and cell?"""

import math
from itertools import product

import pandas as pd
from support.common import LADDER, PRESETS, main
from support.drawing import COLOURS, draw_small_shares, panels
from support.figures import Section, holds, markdown, missed, one, percent, share

MEASURES = ["board", "position", "cell"]
ENUMERATION = "enum:16"
COLUMNS = [(preset, total) for preset in PRESETS for total in (True, False)]
HEADER = [preset if total else f"{preset}, no total" for preset, total in COLUMNS]


def run(experiment):
    n = experiment.size("boards", 200_000, 300)
    cell_boards = experiment.size("cell boards", 1_000, 5)
    coverage, gains = [], []
    for preset, total in COLUMNS:
        names = {"preset": preset, "total": total}
        study = experiment.study(preset, n, cell_boards=cell_boards, no_total=not total)
        unknown = (study.boards.grade == "unknown").sum()
        coverage.append(study.coverage.assign(**names, boards=n, unknown=unknown))
        grades = experiment.study(preset, n, line=ENUMERATION, no_total=not total).boards.grade
        by_enum, left = (grades == ENUMERATION).sum(), (grades == "beyond").sum()
        gains.append({**names, **share(by_enum, by_enum + left)})
    experiment.save("gains", gains)
    # A study rounds its shares to six places, which would hide one round in millions.
    table = pd.concat(coverage).assign(share=lambda rows: rows.hits / rows.of)
    draw(experiment, experiment.save("coverage", table))


def draw(experiment, table):
    figure, axes = panels(3, width=4.6, height=4)
    titles = ["No-guess boards that a line misses", "Rounds that use a rule"]
    titles += ["Forced cells that a line misses"]
    for (measure, panel), (preset, total) in product(zip(MEASURES, axes, strict=True), COLUMNS):
        rows = table[(table.measure == measure) & (table.preset == preset) & (table.total == total)]
        rows = rows if measure == "position" else missed(rows[rows.line != "exact"])
        label, colour = HEADER[COLUMNS.index((preset, total))], COLOURS[1 + PRESETS.index(preset)]
        draw_small_shares(panel, rows.line, rows, label, colour, total)
    for panel, title in zip(axes, titles, strict=True):
        panel.set_title(title)
        panel.tick_params(axis="x", labelsize=9)
    axes[1].legend(frameon=False, fontsize=9)
    experiment.plot(figure)


def report(folder):
    table, gains = pd.read_csv(folder / "coverage.csv"), pd.read_csv(folder / "gains.csv")

    def across(measure, line):
        return [one(table, preset=p, total=t, measure=measure, line=line) for p, t in COLUMNS]

    rows = [
        [measure, f"`{line}`", *(percent(row, 2) for row in across(measure, line))]
        for measure in MEASURES
        for line in (LADDER if measure == "position" else LADDER[:-1])
    ]
    for measure, unit in zip(MEASURES, ["boards", "rounds", "cells"], strict=True):
        rows.append([measure, f"n, {unit}", *(f"{r.of:,}" for r in across(measure, "exact"))])
    rows.append(["", "`unknown` boards", *(row.unknown for row in across("board", "exact"))])
    left = (f"{percent(row)}, n = {row.of:,}" for _, row in gains.iterrows())
    rows.append(["board", f"`{ENUMERATION}`, of those that `pair` misses", *left])
    rounds = table[table.measure == "position"].pivot(
        index=["preset", "total"], columns="line", values="share"
    )
    first, second = (
        math.floor(100 * shares.min()) / 100
        for shares in (rounds["count"], (rounds.subset + rounds.pair) / (1 - rounds["count"]))
    )
    shown, hidden = (one(gains, preset="expert", total=total) for total in (True, False))
    expert = table[table.preset == "expert"]
    counting = percent(one(expert, total=True, measure="position", line="count"), 2)
    alone, pairs, bare = (
        percent(one(expert, total=total, measure="board", line=line))
        for line, total in [("count", True), ("pair", True), ("pair", False)]
    )
    return Section(
        title="Coverage of each tier",
        claim='The generation article: counting covers "most positions", subsets "a large batch", '
        'and small enumeration "most of the rest". We read "most" as over half, and "a large '
        'batch" as over half of the rounds that counting leaves.',
        figures="Each share is over the boards that the oracle finishes under that column's "
        "rules.\n\n" + markdown(["measure", "line", *HEADER], rows),
        verdict=f'"Most positions" {holds(first > 0.5)}, with at least {first:.0%} of the rounds. '
        f'"A large batch" {holds(second > 0.5)}: `subset` and `pair` take at least {second:.0%} of '
        f'the others. On expert boards "most of the rest" {holds(shown.low > 0.5)} for '
        f"`{ENUMERATION}` with the total, at {percent(shown, 0)} of the boards left, and "
        f"{holds(hidden.low > 0.5)} without it, at {percent(hidden, 0)}.",
        finding=f"On no-guess expert boards, counting is {counting} of the rounds of play, but "
        f"finishes only {alone} of the boards. Two clues at a time finish {pairs} of them, and "
        f"{bare} of those that need no total.",
    )


if __name__ == "__main__":
    main(__file__, __doc__, run, report)
