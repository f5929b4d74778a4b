"""A ready difficulty dataset: both kinds of board, and every grade that was found."""

import pandas as pd
from common import COLOURS, LADDER, PRESETS, SEED, Experiment, Section, markdown, panels

import nogcp
from nogcp import RandomBoards

GRADES = [*LADDER, "guess", "unknown"]
RANDOM = {
    **{preset: RandomBoards.preset(preset) for preset in PRESETS},
    "random 7x7/12": RandomBoards(7, 7, 12, kind="static", numbers=12),
    "random 9x9/20": RandomBoards(9, 9, 20, kind="static", numbers=20),
}
THINNED = {
    "thinned 9x9/30": RandomBoards(9, 9, 30, kind="static"),
    "thinned 12x12/55": RandomBoards(12, 12, 55, kind="static"),
}


def pools(experiment):
    n = experiment.size("random boards", 100_000, 30)
    for name, family in RANDOM.items():
        yield name, experiment.study(family, n if family.kind == "classic" else n // 3).boards
    n = experiment.size("thinned puzzles", 400, 1)
    for name, family in THINNED.items():
        options = {"seed": SEED, "line": "exact", "method": "thin", "workers": experiment.workers}
        yield name, nogcp.grade(nogcp.generate(family, n, **options), workers=experiment.workers)


def run(experiment):
    most = experiment.size("boards of a grade in a family", 400, 5)
    parts, counts = [], []
    for name, pool in pools(experiment):
        kept = pool.groupby("grade").head(most)
        found, taken = pool.grade.value_counts(), kept.grade.value_counts()
        boards = [nogcp.parse(code) for code in kept.board]
        table = nogcp.grade(boards, max_clues=True, workers=experiment.workers).assign(
            id=list(kept.id)
        )
        weights = table.grade.map(found / taken).astype(float)
        parts.append(table.assign(family=name, weight=weights))
        counts += [
            {"family": name, "grade": g, "found": found.get(g, 0), "kept": taken.get(g, 0)}
            for g in GRADES
        ]
    experiment.save("dataset", pd.concat(parts))
    table = experiment.save("counts", counts)

    figure, (axes,) = panels(1, width=8)
    left = 0
    for colour, grade in zip([*COLOURS[:6], "#999999"], GRADES, strict=False):
        rows = table[table.grade == grade]
        axes.barh(rows.family, rows.kept, left=left, color=colour, label=grade)
        left = left + rows.kept.to_numpy()
    axes.set(title="The dataset's boards", xlabel="boards")
    axes.invert_yaxis()
    figure.legend(frameon=False, loc="outside right center")
    experiment.plot(figure)


def report(folder):
    table = pd.read_csv(folder / "counts.csv")
    rows = [
        [name, *(f"{r.kept:,} of {r.found:,}" if r.found else "" for r in part.itertuples())]
        for name, part in table.groupby("family", sort=False)
    ]
    return Section(
        "A ready difficulty dataset",
        "None. [The dataset page](../docs/dataset.md) describes each column and the sampling bias.",
        "Boards kept, of those found.\n\n"
        + markdown(["family", *(f"`{g}`" for g in GRADES)], rows),
        f"{table.kept.sum():,} boards in {table[table.kept > 0].grade.nunique()} grades. Rare "
        "grades are over-represented on purpose; the `weight` column undoes that.",
    )


if __name__ == "__main__":
    with Experiment(__file__, __doc__) as experiment:
        run(experiment)
