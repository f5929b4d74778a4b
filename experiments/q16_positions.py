"""A ready set of positions with their answer keys, balanced over the rules and `guess`."""

import pandas as pd
from support.common import BUDGET, LADDER, PRESETS, SPLITS, main
from support.drawing import COLOURS, panels
from support.families import boards_of
from support.figures import Section, coded, markdown, paragraphs

import nogcp

RULES = [*LADDER, "guess"]


def positions_of(experiment, pool, most):
    """At most one from each board: a round of its deepest rule, or its first guess."""
    boards = boards_of(pool[pool.grade.isin(RULES)].groupby("grade").head(most))
    grades = experiment.grade(boards, budget=BUDGET)[["id", "grade"]]
    rounds = nogcp.steps(boards, keys=True, split=True, budget=BUDGET, workers=experiment.workers)
    rounds = rounds.merge(grades, validate="many_to_one")
    rounds = rounds[(rounds.rule == rounds.grade) & (rounds.safe != "unknown")]
    chosen = rounds.sample(frac=1, random_state=experiment.seed).drop_duplicates("id").sort_index()
    return chosen.drop(columns="grade")


def run(experiment):
    each = experiment.size("positions of a rule", 200, 2)
    n = experiment.size("random boards", 1_000_000, 30)
    found = pd.concat(
        positions_of(experiment, experiment.study(name, n).boards, each).assign(family=name)
        for name in PRESETS
    ).drop_duplicates("position")
    # The families take turns, so that each gives as many positions of a rule as it can.
    turn = found.groupby(["family", "rule"]).cumcount()
    balanced = found.assign(turn=turn).sort_values("turn", kind="stable").groupby("rule").head(each)
    table = experiment.save("positions", balanced.drop(columns="turn"))

    figure, (axes,) = panels(1, width=7)
    counts = pd.crosstab(table.rule, table.family).reindex(RULES).fillna(0)
    counts.plot.barh(stacked=True, ax=axes, color=COLOURS, legend=False)
    axes.set(title="The ready positions", xlabel="positions", ylabel="")
    axes.invert_yaxis()
    figure.legend(frameon=False, loc="outside right center")
    experiment.plot(figure)


CARD = """\
The columns are those of [`steps --keys`](../../docs/difficulty.md#a-row-a-round), with the
`family`, `layout_key` and `split` of [the ready dataset](../q9_dataset/README.md). A layout has the
same split in both. Every position comes from a seed, and the oracle computes every key.
[A recipe](../../docs/recipes.md#score-an-agent) shows how to score an agent on them. The licence is
MIT, as for the code.

**Limits.** The set is biased on purpose. In real play nearly all rounds are `count`. Here a
position is a round of its board's deepest rule, or its first guess. The boards are the three
presets, and show their total. The deepest rules mostly count against that total near the end of a
game, so the number of undecided cells hints at the rule. `rule`, `proved`, `uses_total`,
`min_clues` and `min_chain` give the answer away, so show an agent only the `position`."""


def report(folder):
    table = pd.read_csv(folder / "positions.csv", keep_default_na=False)
    counts = pd.crosstab(table.family, table.rule).reindex(PRESETS, columns=RULES, fill_value=0)
    splits = ", ".join(f"{(table.split == name).sum():,} for {name}" for name in SPLITS)
    return Section(
        title="A ready set of positions",
        question="On what can an agent be scored, one position at a time?",
        figures=paragraphs(
            "Positions, by the cheapest rule that proves anything in them.",
            markdown(["family", *coded(RULES)], counts.reset_index().to_numpy().tolist()),
            CARD,
        ),
        verdict=f"There are {len(table):,} positions, each from a board of its own: {splits}. "
        f"The commonest rule has {table.rule.value_counts(normalize=True).max():.1%} of them.",
    )


if __name__ == "__main__":
    main(__file__, __doc__, run, report)
