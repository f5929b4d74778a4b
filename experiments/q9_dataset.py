"""A ready difficulty dataset: both kinds of board, and every grade that was found."""

import pandas as pd
from support.common import BUDGET, LADDER, PRESETS, SPLITS, main
from support.drawing import COLOURS, panels
from support.figures import Section, coded, markdown, paragraphs

import nogcp
from nogcp import RandomBoards

GRADES = [*LADDER, "guess", "unknown"]
RANDOM = {
    **{preset: RandomBoards.preset(preset) for preset in PRESETS},
    "random 7x7/12, 12 numbers": RandomBoards(7, 7, 12, kind="static", numbers=12),
    "random 9x9/20, 20 numbers": RandomBoards(9, 9, 20, kind="static", numbers=20),
}
#: With their numbers. The features of one large puzzle take several seconds.
THINNED = {
    "thinned 9x9/30": (RandomBoards(9, 9, 30, kind="static"), 300),
    "thinned 12x12/55": (RandomBoards(12, 12, 55, kind="static"), 30),
}


def pools(experiment):
    n = experiment.size("random boards", 100_000, 30)
    for name, family in RANDOM.items():
        yield name, experiment.study(family, n if family.kind == "classic" else n // 3).boards
    for name, (family, full) in THINNED.items():
        n = experiment.size(name, full, 1)
        yield name, experiment.grade(experiment.generate(family, n, line="exact", method="thin"))


def run(experiment):
    most = experiment.size("boards of a grade in a family", 200, 3)
    stepped = experiment.size("of those, with steps", 15, 1)
    parts, steps, counts = [], [], []
    for name, pool in pools(experiment):
        kept = pool.groupby("grade").head(most)
        found, taken = pool.grade.value_counts(), kept.grade.value_counts()
        shared = {"split": True, "budget": BUDGET}
        table = experiment.grade(kept, features=True, max_clues=True, **shared)
        parts.append(table.assign(family=name))
        with_steps = kept.groupby("grade").head(stepped)
        steps.append(nogcp.steps(with_steps, workers=experiment.workers, **shared))
        counts += [
            {"family": name, "grade": g, "found": found.get(g, 0), "kept": taken.get(g, 0)}
            for g in GRADES
        ]
    experiment.save("dataset", pd.concat(parts))
    experiment.save("steps", pd.concat(steps))
    strata = pd.DataFrame(counts)
    table = experiment.save("counts", strata.assign(weight=strata.found / strata.kept))

    figure, (axes,) = panels(1, width=8)
    left = 0
    for colour, grade in zip([*COLOURS[:6], COLOURS[-1]], GRADES, strict=False):
        rows = table[table.grade == grade]
        axes.barh(rows.family, rows.kept, left=left, color=colour, label=grade)
        left = left + rows.kept.to_numpy()
    axes.set(title="The dataset's boards", xlabel="boards")
    axes.invert_yaxis()
    figure.legend(frameon=False, loc="outside right center")
    experiment.plot(figure)


CARD = """\
`dataset.csv` has a row a board, with the columns of
[the dataset](../../docs/difficulty.md#the-dataset), those of `--features` and `--split`, and the
`family`: a preset, random static puzzles, or puzzles thinned on `exact`. `steps.csv` has
[a row a round](../../docs/difficulty.md#a-row-a-round) for the first few boards of each grade and
family. They join on `id`. Every board comes from a seed, and the solver computes every label. None
says how hard people find a board. The licence is MIT, as for the code.

`counts.csv` has a row for each family and grade, with the boards that were `found` and `kept`, and
their ratio as `weight`. Join it on `family` and `grade` to weigh rows. A weight follows from the
label, so it is no feature.

**Limits.** The dataset is biased in three ways.

- **By grade.** Only the first boards of each grade in each family are kept, so rare grades are far
  too common. To estimate a mean within a family, take `(weight * x).sum() / weight.sum()`. The step
  table keeps fewer boards, so there a board's weight is the `found` of `counts.csv` over the boards
  of its family and grade that have steps.
- **By family.** The families are a choice, and no weight makes their mixture mean anything. Size
  and kind are confounded with grade across them.
- **By method.** Classic boards all open on a zero at the centre, and show their total, which most
  of their deep steps rest on. Thinned puzzles are not uniform over unique puzzles: they have no
  number to spare, and so are much harder."""


def report(folder):
    table = pd.read_csv(folder / "counts.csv")
    rows = [
        [name, *(f"{r.kept:,} of {r.found:,}" if r.found else "" for r in part.itertuples())]
        for name, part in table.groupby("family", sort=False)
    ]
    boards, steps = pd.read_csv(folder / "dataset.csv"), pd.read_csv(folder / "steps.csv")
    splits = ", ".join(f"{(boards.split == name).sum():,} for {name}" for name in SPLITS)
    empty = boards.min_clues[boards.grade.isin(LADDER)].isna().sum()
    shared = (boards.groupby("layout_key").split.nunique() > 1).sum()
    return Section(
        title="A ready difficulty dataset",
        question="What can a researcher model without running anything?",
        figures=paragraphs(
            f"Boards kept, of those found. The features have a budget of {BUDGET.assumptions:,} "
            f"assumptions, which leaves `min_clues` empty on {empty} finished boards.",
            markdown(["family", *coded(GRADES)], rows),
            CARD,
        ),
        verdict=f"There are {len(boards):,} boards in {boards.grade.nunique()} grades: {splits}, "
        f"with {shared} layouts in two splits. The step table has {len(steps):,} rounds of "
        f"{steps.id.nunique():,} of them. Rare grades are over-represented on purpose, and the "
        "`weight` in `counts.csv` undoes that.",
    )


if __name__ == "__main__":
    main(__file__, __doc__, run, report)
