"""Which of a family of invented numbers gives the deepest no-guess puzzles?"""

import pandas as pd
from matplotlib.ticker import PercentFormatter
from support.common import main
from support.drawing import COLOURS, panels
from support.figures import Section, coded, holds, markdown, one, paragraphs, percent
from support.invented import NUMBERS
from support.matching import MINES, SIDE, family_of, matched, measures

import nogcp

DEEP, DEEPER = "beyond pair", "beyond whatif:1"
#: The plain count, as a member of the family.
USUAL = "touch_plain"
LEVELS, CANDIDATES = 10, 60


def run(experiment):
    n, pilot = experiment.size("boards", 600, 2), experiment.size("pilot boards", 64, 1)
    searching, fresh = experiment.seeds(2)
    families = {name: matched(experiment, family_of(shows=name), pilot) for name in NUMBERS}

    def rows(name, n, seed):
        grades = experiment.grades(families[name], n, seed)
        return [{"number": name, "open": families[name].open} | row for row in measures(grades)]

    search = experiment.save(
        "search", [row for name in NUMBERS for row in rows(name, n, searching)]
    )
    ranked = search[search.measure == DEEP].fillna(0).sort_values("share", kind="stable")
    winner, n = ranked.number.iloc[-1], experiment.size("fresh boards", 3_000, 2)
    confirmed = experiment.save(
        "fresh", [row for x in dict.fromkeys([winner, USUAL]) for row in rows(x, n, fresh)]
    )
    boards = experiment.generate(family_of(shows=winner), CANDIDATES, method="repair")
    (experiment.folder / "campaign.jsonl").write_bytes(
        nogcp.convert(nogcp.campaign(boards, LEVELS))
    )
    draw(experiment, ranked, confirmed[confirmed.measure == DEEP])


def draw(experiment, ranked, fresh):
    figure, (axes,) = panels(1, width=7, height=4.8)
    searched, again = (
        table.number.replace(USUAL, f"{USUAL} (the usual count)") for table in (ranked, fresh)
    )
    axes.barh(searched, ranked.share, color=COLOURS[-1], height=0.5, label="the search")
    axes.hlines(searched, ranked.low, ranked.high, color=COLOURS[5])
    axes.plot(fresh.share, again, "o", color=COLOURS[4], label="fresh boards")
    axes.set(title="No-guess boards that need more than two clues at a time")
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.legend(frameon=False, loc="lower right")
    experiment.plot(figure)


def report(folder):
    search, fresh = (pd.read_csv(folder / f"{name}.csv") for name in ("search", "fresh"))
    shown, winner = ["no_guess", DEEP, DEEPER], fresh.number[0]
    best, usual = (one(fresh, number=name, measure=DEEP) for name in (winner, USUAL))

    deep = search[search.measure == DEEP].set_index("number")
    rivals = deep.index[deep.high >= deep.low[winner]].drop(winner, errors="ignore")

    def table_of(table):
        rows = [
            [f"`{name}`", NUMBERS[name], opened, *(percent(one(own, measure=x), 0) for x in shown)]
            for (name, opened), own in table.groupby(["number", "open"], sort=False)
        ]
        return markdown(
            ["number", "its rule", "open", "no-guess", "past `pair`", "past one what-if"], rows
        )

    return Section(
        title="A deeper number",
        question="Which of some invented numbers gives the deepest no-guess puzzles?",
        figures=paragraphs(
            f"Each is one function for `@nogcp.number`. It has {search.of[0]:,} boards of "
            f"{SIDE}x{SIDE} with {MINES} mines, and so many cells open that about half need no "
            "guess. The winner has the largest share of those that need more than `pair`.",
            table_of(search),
            "The best of many is flattered by luck, so it plays "
            f"{fresh.of[0]:,} boards of a fresh seed, beside the plain count.",
            table_of(fresh),
            f"The campaign is {LEVELS} of the winner's puzzles, from easy to hard. To play it, run "
            "`nogcp convert --rules experiments/support/invented.py "
            f"results/{folder.name}/campaign.jsonl --to play --out play.html`, "
            "and open that page.",
            "**Limits.** This is one size, one density and a small family. The search does not "
            "tell the winner from a runner-up whose interval meets its own.",
        ),
        verdict=f"That `{winner}` is deeper than the plain count {holds(best.low > usual.high)} on "
        "fresh boards.",
        finding=f"Of {len(NUMBERS) - 1} invented numbers, `{winner}` came first in a search for "
        f'depth: "{NUMBERS[winner]}" Its interval there meets that of '
        f"{' and '.join(coded(rivals)) or 'no other'}. On fresh {SIDE}x{SIDE} boards, "
        f"{percent(best)} of its no-guess puzzles need more than two clues at a time, against "
        f"{percent(usual)} with plain counts. They start with {best.open} and {usual.open} more "
        "cells open, so that about half need no guess.",
    )


if __name__ == "__main__":
    main(__file__, __doc__, run, report)
