"""What is each line worth in wins, and how do the policies stand beside the published rates?"""

from itertools import product

import pandas as pd
from support.common import LADDER, PRESETS, main
from support.drawing import COLOURS, draw_curve, panels
from support.figures import Section, coded, holds, markdown, one, paragraphs, percent, share

import nogcp
from nogcp import RandomBoards

#: The two conventions of the literature.
CLICKS = {"classic": {"first_click": "safe", "start": (0, 0)}, "modern": {"start": (3, 3)}}
POLICIES = ["safest_random", "safest", "lookahead"]
#: In per cent, for the classic and the modern click.
PUBLISHED = {
    "Tu et al.'s safest": {"expert": (35.58, 50.62)},
    "Tu et al.'s best": {
        "beginner": (91.70, 97.17),
        "intermediate": (78.23, 89.08),
        "expert": (40.05, 53.45),
    },
    "Hill's solver": {"expert": (41.13, 54.3)},
}
#: Added to the experiment's seed, so that no game here is one on which a policy was tuned.
UNTUNED = 73_900_000
SETTINGS = list(product(PRESETS, CLICKS))


def run(experiment):
    by_line = experiment.size("games a line", 50_000, 10)
    by_policy, lines, policies = experiment.size("games a policy", 200_000, 10), [], []
    for preset, click in SETTINGS:
        boards, setting = RandomBoards.preset(preset, **CLICKS[click]), {"preset": preset}
        setting["click"] = click

        def rows(names, n, line, boards=boards, setting=setting):
            usual = {"seed": UNTUNED + experiment.seed, "workers": experiment.workers, "keep": 0}
            for row in nogcp.autoplay(boards, names, n, line=line, **usual).policies.itertuples():
                more = {"guesses": row.guesses, "fallbacks": row.fallbacks}
                yield setting | {"line": line, "policy": row.policy} | share(row.won, n) | more

        lines += [row for line in LADDER for row in rows(["local"], by_line, line)]
        policies += rows(POLICIES, by_policy, "exact")
    draw(experiment, experiment.save("lines", lines), experiment.save("policies", policies))


def draw(experiment, lines, policies):
    figure, axes = panels(3, width=4.8, height=4.2)
    for preset, click in SETTINGS:
        panel, colour = axes[PRESETS.index(preset)], COLOURS[1 if click == "classic" else 4]
        own, best = (t[(t.preset == preset) & (t.click == click)] for t in (lines, policies))
        draw_curve(panel, own.line, own, f"local, {click} click", colour)
        for policy, style in ("safest", ":"), ("lookahead", "--"):
            height = one(best, policy=policy).share
            panel.axhline(height, color=colour, ls=style, label=f"{policy} on exact, {click}")
        panel.set(title=f"Games won, {preset}")
        panel.tick_params(axis="x", labelsize=9)
    axes[-1].legend(frameon=False, fontsize=8, loc="lower right")
    experiment.plot(figure)


def gain(lower, higher):
    """In points. The games are paired, so this interval for independent samples is too wide."""
    reach = sum(((row.high - row.low) / 2) ** 2 for row in (lower, higher)) ** 0.5
    points = higher.share - lower.share
    return f"{100 * points:.1f} ({100 * (points - reach):.1f} to {100 * (points + reach):.1f})"


def report(folder):
    lines, policies = (pd.read_csv(folder / f"{name}.csv") for name in ("lines", "policies"))
    by_line, by_policy = [], []
    for preset, click in SETTINGS:
        local = (percent(one(lines, preset=preset, click=click, line=x)) for x in LADDER)
        ours = (percent(one(policies, preset=preset, click=click, policy=x), 2) for x in POLICIES)
        known = (rates.get(preset) for rates in PUBLISHED.values())
        theirs = (f"{each[list(CLICKS).index(click)]}%" if each else "" for each in known)
        by_line.append([preset, click, *local])
        by_policy.append([preset, click, *ours, *theirs])
    expert = pd.concat([lines, policies]).query("preset == 'expert'").reset_index()
    count, pair, exact = (
        one(expert, click="classic", policy="local", line=x) for x in ("count", "pair", "exact")
    )
    classic, modern = (one(expert, click=click, policy="lookahead") for click in CLICKS)
    safest = one(expert, click="classic", policy="safest")
    baselines = [one(expert, click=click, policy="safest_random") for click in CLICKS]
    known = zip(baselines, PUBLISHED["Tu et al.'s safest"]["expert"], strict=True)
    agrees = all(row.low <= rate / 100 <= row.high for row, rate in known)
    hill = PUBLISHED["Hill's solver"]["expert"]
    standings = [
        "above" if row.low > rate / 100 else "below" if row.high < rate / 100 else "level with"
        for row, rate in zip((classic, modern), hill, strict=True)
    ]
    return Section(
        title="What is each line worth in wins?",
        question="How many more games are won with a deeper line, or with better guesses?",
        figures=paragraphs(
            "The classic first click is a corner that is only safe, and the modern one is a zero "
            f"at r3c3. In the first table each line plays the same {lines.of[0]:,} boards a row, "
            "and [`local`](../../docs/guessing.md) guesses where it stalls.",
            markdown(["boards", "click", *coded(LADDER)], by_line),
            f"In the second, the line is `exact`, with {policies.of[0]:,} games a row. No tuning "
            f"has seen their seed. A budget ended {policies.fallbacks.sum():,} times in all.",
            markdown(["boards", "click", *coded(POLICIES), *PUBLISHED], by_policy),
            "**Limits.** `local` often picks a cell that a deeper line would have proved safe, so "
            "a line's worth depends on the policy beside it. The published rates are those of Tu, "
            "Li, Chen, Zu and Gu (2017), which we quote second-hand, and of [David Hill's solver]"
            "(https://github.com/DavidNHill/Minesweeper). They are taken as exact, though they "
            "come from samples too. Their modern click on beginner boards seems to be r2c2, so "
            "that row does not compare like with like.",
        ),
        verdict=f"On classic expert games, two clues at a time win {gain(count, pair)} points more "
        f"than counting, and all deeper logic {gain(pair, exact)} more. Guessing by exact chances "
        f"then adds {gain(exact, safest)}, and `lookahead` {gain(safest, classic)} beyond that. "
        "That `safest_random` gives the published rates of the "
        f"safest cell {holds(agrees)}. If the published rates of Hill's solver are exact, "
        f"`lookahead` is {standings[0]} it on the classic click, and {standings[1]} it on the "
        "modern one.",
        finding="A policy says where to guess when logic stalls. From a safe corner, counting "
        f"with a rough policy wins {percent(count)} of expert games, and two clues at a time with "
        f"the same policy {percent(pair)}. The oracle with the best policy, `lookahead`, wins "
        f"{percent(classic)}.",
    )


if __name__ == "__main__":
    main(__file__, __doc__, run, report)
