"""Which patterns matter? Deductions beyond `count` on expert boards, ranked by their form."""

import json
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from support.common import main
from support.drawing import COLOURS, draw_curve
from support.figures import Section, markdown, one, paragraphs, percent, share
from support.patterns import USES_THE_TOTAL, deductions_of, name_of, proved_by, rule_of, two_numbers

import nogcp
from nogcp.studies.statistics import Ratio

DRAWN, ACROSS = 20, 5
KNOWN = [1, 2, 3, 5, 10, 20, 50, 100, 200]
IN_ANY_SHAPE = {
    "count+ones_and_twos": "the 1-1 and the 1-2, in any shape",
    "count+two_numbers": "any two numbers",
    "pair": "any two clues, of which the mine total may be one (`pair`)",
}
#: By what is proved of a closed cell: nothing, that it is safe, or that it is a mine.
LOOKS = {None: ("#b4bdc8", ""), False: ("#14713c", "\u2713"), True: ("#c5221f", "\u25cf")}


def share_of(is_counted, boards):
    """Of all deductions. Those of one board are not independent, which the interval allows for."""
    hits = np.array([sum(map(is_counted, own)) for own in boards])
    ratio = Ratio.of_boards(hits, np.array([len(own) for own in boards]))
    return share(ratio.hits, ratio.of) | dict(zip(("low", "high"), ratio.interval(), strict=True))


def run(experiment):
    for_ranking, for_testing = (
        experiment.generate("expert", experiment.size(name, 10_000, 10), line="exact", seed=seed)
        for name, seed in zip(("boards to rank on", "to test on"), experiment.seeds(2), strict=True)
    )
    with ProcessPoolExecutor(experiment.workers) as pool:
        boards = list(pool.map(deductions_of, for_ranking, chunksize=100))
    counts = Counter(form for own in boards for form, _ in own if form != USES_THE_TOTAL)
    ranked = sorted(counts, key=lambda pattern: (-counts[pattern], pattern))
    rows = [
        {"rank": rank, "name": name_of(pattern), "pattern": json.dumps(pattern)}
        | share_of(lambda found, pattern=pattern: found[0] == pattern, boards)
        for rank, pattern in enumerate(ranked[: KNOWN[-1]], 1)
    ]
    names = {pattern: name_of(pattern) for pattern in ranked}
    kinds = {
        "1-1": lambda found: names.get(found[0]) == "1-1",
        "1-2": lambda found: names.get(found[0]) == "1-2",
        "half of a 1-2-1": lambda found: found[1],
        "three numbers or more": lambda found: found[0] in names and len(found[0]) > 2,
        "the mine total": lambda found: found[0] == USES_THE_TOTAL,
    }
    sizes = {"boards": len(boards), "patterns": len(ranked)}
    experiment.save("kinds", [{"kind": k, **sizes} | share_of(v, boards) for k, v in kinds.items()])
    finished = experiment.save("finished", finished_rows(experiment, ranked, for_testing))
    draw(experiment, ranked, experiment.save("patterns", rows), finished)


def finished_rows(experiment, ranked, boards):
    nogcp.rule("ones_and_twos")(two_numbers({(1, 1), (1, 2)}))
    nogcp.rule("two_numbers")(two_numbers())
    lines = {"count": 0} | dict.fromkeys(IN_ANY_SHAPE)
    for known in KNOWN:
        nogcp.rule(f"first_{known}")(rule_of(ranked[:known]))
        lines[f"count+first_{known}"] = known
    played = nogcp.compare(boards, list(lines), cost_boards=1, workers=experiment.workers).lines
    return [
        {"line": row.line, "known": lines[row.line]} | share(row.finished, row.of)
        for row in played.itertuples()
    ]


def draw_pattern(axes, pattern, title):
    proved = proved_by(pattern)
    closed = {cell: LOOKS[proved.get(cell)] for _, _, own in pattern for cell in own}
    tiles = closed | {cell: ("#eef0f3", need) for cell, need, _ in pattern}
    for (row, col), (colour, mark) in tiles.items():
        axes.add_patch(Rectangle((row - 0.5, col - 0.5), 1, 1, fc=colour, ec="white", lw=1.5))
        ink = "white" if (row, col) in closed else "black"
        axes.text(row, col, mark, ha="center", va="center", color=ink, weight="bold")
    x, y = (np.min(list(tiles), axis=0) + np.max(list(tiles), axis=0)) / 2
    axes.set(xlim=(x - 2.6, x + 2.6), ylim=(y - 2.6, y + 2.6), aspect=1)
    axes.set_title(title, fontsize=10, pad=0)
    axes.axis("off")


def draw(experiment, ranked, table, finished):
    figure = Figure(figsize=(13, 7), layout="constrained")
    gallery, side = figure.subfigures(1, 2, width_ratios=(2, 1))
    places = gallery.subplots(DRAWN // ACROSS, ACROSS).ravel()
    for axes, pattern, row in zip(places, ranked, table.itertuples(), strict=False):
        draw_pattern(axes, pattern, f"{row.rank}. {row.name}, {row.share:.1%}")
    axes, curve = side.subplots(), finished[finished.known > 0]
    draw_curve(axes, curve.known, curve, "count and the first k patterns", COLOURS[1])
    for colour, (line, words) in zip(COLOURS[2:], IN_ANY_SHAPE.items(), strict=False):
        label = words.partition(", of")[0]
        axes.axhline(one(finished, line=line).share, color=colour, ls="--", label=label)
    axes.set(title="No-guess expert boards finished", xlabel="k", xscale="log", ylim=(0, 1))
    axes.set_xticks(KNOWN, KNOWN)
    axes.legend(frameon=False, loc="upper left")
    experiment.plot(figure)


def report(folder):
    kinds, finished = (pd.read_csv(folder / f"{name}.csv") for name in ("kinds", "finished"))
    first = kinds.iloc[0]
    named, two, pair = (one(finished, line=line) for line in IN_ANY_SHAPE)
    curve = finished.dropna(subset="known")
    five, twenty = (one(curve, known=known) for known in (5, DRAWN))
    rows = [[f"patterns: {row.known:.0f}", percent(row)] for _, row in curve.iterrows()]
    rows += [[words, percent(one(finished, line=line))] for line, words in IN_ANY_SHAPE.items()]
    return Section(
        title="Which patterns matter?",
        question="Which arrangements of numbers should a player learn by sight?",
        figures=paragraphs(
            f"The proofs of {first.boards:,} no-guess expert boards have {first.of:,} deductions "
            "beyond `count`. Each is cut down to numbers of which none can be spared, with their "
            "known mines taken off, and to their closed cells. Up to rotation and reflection, "
            f"that leaves {first.patterns:,} patterns. The picture has the first {DRAWN}, with the "
            "names that players give them; a blank is a cell that is decided, or plays no part. "
            "A 1-2-1 is never the smallest form, as it is a 1-2 from each side.",
            markdown(
                ["the deduction is by", "share"],
                [[row.kind, percent(row)] for _, row in kinds.iterrows()],
            ),
            f"On {pair.of:,} other boards, a player counts, and knows the commonest patterns.",
            markdown(["what else is known", "boards finished"], rows),
            "**Limits.** A pattern must match exactly, so one more closed cell makes another "
            "pattern, where a person might see the same. The ranks count the steps that `explain` "
            "takes, some of which a player could do without, and it gives a cell to the cheapest "
            "rule that proves it.",
        ),
        verdict=f"The 1-1 makes {percent(one(kinds, kind='1-1'))} of the deductions, and the 1-2 "
        f"{percent(one(kinds, kind='1-2'))}. The first five patterns finish {percent(five)} of the "
        f"boards, and the first twenty {percent(twenty)}. Knowing the 1-1 and the 1-2 in any shape "
        f"finishes {percent(named)}, and any two numbers {percent(two)}.",
        finding="A player who counts, and sees the 1-1 and the 1-2 in every form that they take, "
        f"finishes {percent(named, 0)} of no-guess expert boards. One who instead learns the "
        f"twenty commonest patterns by heart, cell for cell, finishes {percent(twenty, 0)}.",
    )


if __name__ == "__main__":
    main(__file__, __doc__, run, report)
