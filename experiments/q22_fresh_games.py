"""How often does the best policy win, on games that no tuning has seen?"""

import pandas as pd
from matplotlib.ticker import PercentFormatter
from support.common import main
from support.drawing import COLOURS, panels
from support.figures import Section, markdown, paragraphs, percent, share

import nogcp
from nogcp import RandomBoards

#: Nothing else uses seeds this large. Keep it so: tune a policy on others.
FIRST_SEED, PARTS = 7_000_000, 10
HILL = 0.4113


def run(experiment):
    boards = RandomBoards.preset("expert", first_click="safe", start=(0, 0))
    n, rows = experiment.size("games a seed", 20_000, 2), []
    for seed in (FIRST_SEED + each for each in experiment.seeds(PARTS)):
        played = nogcp.autoplay(
            boards, ["lookahead"], n, seed=seed, workers=experiment.workers, keep=0
        )
        rows.append({"seed": seed} | share(played.policies.won[0], n))
    table = experiment.save("wins", rows)
    whole = share(table.hits.sum(), table.of.sum())

    figure, (axes,) = panels(1, width=6.5)
    places = range(1, PARTS + 1)
    axes.axhspan(whole["low"], whole["high"], color=COLOURS[0], alpha=0.4, label="all the games")
    axes.vlines(places, table.low, table.high, color=COLOURS[5])
    axes.plot(places, table.share, "o", color=COLOURS[5], label="one seed")
    axes.set(title="Expert games that lookahead wins", xlabel="seed", xticks=places)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=1))
    axes.legend(frameon=False, ncols=2)
    experiment.plot(figure)


def report(folder):
    table = pd.read_csv(folder / "wins.csv")
    whole = share(table.hits.sum(), table.of.sum())
    standing = "above" if whole["low"] > HILL else "below" if whole["high"] < HILL else "level with"
    return Section(
        title="The best policy on fresh games",
        question="How often does `lookahead` win expert games that no tuning has seen?",
        figures=paragraphs(
            "The first click is a corner that is only safe, and the line is `exact`.",
            markdown(
                ["seed", "games", "won"],
                [[int(r.seed), f"{r.of:,.0f}", percent(r)] for _, r in table.iterrows()],
            ),
            "**Limits.** The published rate of David Hill's solver is taken as exact, though it "
            "comes from a sample too.",
        ),
        verdict=f"It is {standing} the {HILL:.2%} of Hill's solver.",
        finding=f"From a safe corner, the best policy wins {percent(whole)} of {whole['of']:,} "
        "expert games on seeds that no tuning has seen.",
    )


if __name__ == "__main__":
    main(__file__, __doc__, run, report)
