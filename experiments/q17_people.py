"""Does difficulty predict people? It needs --replays, with clones of the repositories that the
report names, and bsdtar to unpack them. With none it keeps the published tables."""

import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.ticker import PercentFormatter
from support import timing
from support.common import main, options
from support.drawing import COLOURS, panels
from support.figures import Section, holds, markdown, one, paragraphs
from support.replays import made_up_games, real_games
from support.timing import KINDS

import nogcp

PUBLISHED = Path(__file__).parents[1] / "results" / Path(__file__).stem
LEVELS = {(16, 16, 40): "intermediate", (30, 16, 99): "expert"}
#: A player's boards are compared with each other, so there must be a few.
FEWEST_BOARDS = 3
SOURCES = (
    "The replays are from [the Gold Sheep Cup](https://github.com/putianyi889/Gold-Sheep-Cup), a "
    "tournament, and from [one player's archive](https://github.com/eee555/video_storage) (MIT). "
    "Only aggregates are kept."
)


def level_of(game):
    return LEVELS.get((game.width, game.height, len(game.mines)))


def is_won(game):
    return nogcp.review(game, "count").finished


def board_table(experiment, pool, games):
    """Those that were won, and that need no guess from the player's first click."""
    named = [replace(game, id=str(number)) for number, game in enumerate(games.game)]
    grades = experiment.grade(named)
    table = games.assign(id=list(grades.id), bbbv=list(grades.bbbv), named=named)
    table = table[list(grades.grade.isin(timing.WEIGHTS))]
    table = table[list(pool.map(is_won, table.game, chunksize=50))]
    steps = nogcp.steps(list(table.named), workers=experiment.workers)
    table = table.join(timing.terms_of(steps), on="id", how="inner")
    table["rounds"] = table.id.map(steps.id.value_counts())
    table["zero_regions"] = table.game.map(timing.zero_regions)
    table["seconds"] = [game.times[-1] for game in table.game]
    return table[table.groupby(["level", "player"]).id.transform("size") >= FEWEST_BOARDS]


def run(experiment, clones):
    players, unread = real_games(clones) if clones else (made_up_games(4, 3, experiment.seed), 0)
    games = pd.DataFrame(
        {"player": player, "level": level_of(game), "game": game}
        for player, own in enumerate(players)
        for game in own
    ).dropna()
    expert = games[games.level == "expert"]
    with ProcessPoolExecutor(experiment.workers) as pool:
        tables = pool.map(timing.openings_of, expert.game, chunksize=20)
        by_game = (t.assign(player=p) for t, p in zip(tables, expert.player, strict=True))
        moves = pd.concat(by_game, ignore_index=True)
        won = sum(pool.map(is_won, expert.game, chunksize=50))
        boards = board_table(experiment, pool, games)
    sample = {"real": bool(clones), "games": len(expert), "won": won, "moves": len(moves)}
    sample |= {
        "players": expert.player.nunique(),
        "most_by_one": expert.player.value_counts().max(),
    }
    experiment.save("sample", [sample | {"unread_files": unread}])
    experiment.save("guesses", timing.guessing_rows(moves))
    slowing = experiment.save("moves", timing.slowing_rows(moves))
    predictions, weights = [], []
    for level, own in boards.groupby("level"):
        fitted = timing.Boards(own)
        rows = timing.prediction_rows(fitted, experiment.seed)
        predictions += [{"level": level} | row for row in rows]
        factors = np.exp([0, *fitted.refit(np.full(len(own), True))])
        refitted = factors * list(timing.WEIGHTS.values())[: len(KINDS)]
        weights.append({"level": level} | dict(zip(KINDS, refitted, strict=True)))
    experiment.save("weights", weights)
    draw(experiment, slowing, experiment.save("boards", predictions))


def draw_points(axes, groups, along):
    for number, (label, rows) in enumerate(groups):
        x = np.arange(len(rows)) + 0.12 * number
        axes.plot(x, rows.value, "o", color=COLOURS[1 + number], label=label)
        axes.vlines(x, rows.low, rows.high, color=COLOURS[1 + number])
        axes.set_xticks(x - 0.06, rows[along])
    axes.legend(frameon=False, fontsize=9, loc="upper left")


def draw(experiment, slowing, predictions):
    figure, (left, right) = panels(2, width=6)
    groups = slowing[slowing.allowing].groupby("by")
    draw_points(left, ((BY[by], rows) for by, rows in groups), "rule")
    left.axhline(1, color=COLOURS[-1], lw=1)
    left.set(title="Time of a move, over one by count")
    draw_points(right, predictions[predictions.against == "nothing"].groupby("level"), "model")
    right.set(title="Variance in time explained, for a held-out player")
    right.set(ylim=(0, 1), xmargin=0.12)
    right.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    experiment.plot(figure)


BY = {"easiest": "the easiest move on offer", "needed": "the move that was made"}


def figure_of(row, scale=1, unit="", digits=2):
    if pd.isna(row.value):
        return "none"
    value, low, high = (f"{scale * row[key]:z.{digits}f}" for key in ("value", "low", "high"))
    return f"{value}{unit} ({low} to {high})"


def as_percent(row):
    return figure_of(row, 100, "%", 1)


def moves_table(moves):
    rows = [
        [BY[by], "yes" if allowing else "no", *(figure_of(row) for _, row in own.iterrows())]
        for (by, allowing), own in moves.groupby(["by", "allowing"], sort=False)
    ]
    own = moves[moves.allowing & (moves.by == "easiest")]
    sizes = (f"{row.moves:,} by {row.players}" for row in own.itertuples())
    rows.append(["moves and players, by the easiest", "", *sizes])
    return markdown(["the rule is that of", "allowing for travel", *KINDS[1:]], rows)


def guesses_table(guesses):
    rows = [
        [f"`{verdict}`", among, *(as_percent(row) for _, row in own.iterrows())]
        for (verdict, among), own in guesses.groupby(["verdict", "among"], sort=False)
    ]
    return markdown(["verdict", "among", "share", "mean `risk`", "mean `least_risk`"], rows)


def boards_table(boards, weights):
    levels, rows = list(weights.level), []
    for (model, against), own in boards.groupby(["model", "against"], sort=False):
        name = model if against == "nothing" else f"what {model!r} adds to {against!r}"
        rows.append([name.replace("'", '"'), *(as_percent(row) for _, row in own.iterrows())])
    firsts = boards.drop_duplicates("level").itertuples()
    rows.append(["boards and players", *(f"{row.boards:,} by {row.players}" for row in firsts)])
    fitted = (", ".join(f"{w:.1f}" for w in row) for row in weights[KINDS].to_numpy())
    rows.append(["refitted weights, for 1, 3, 4 and 30", *fitted])
    return markdown(["model", *levels], rows)


LIMITS = (
    "**Limits.** These are speed players on classic boards, and they chose which games to keep. "
    "Guesses that lose are therefore missing, so both the share of guesses and their risk are too "
    "low. A move counts as proved even if the player only guessed it, and players think ahead "
    "while they click; both shrink the ratios. The ratios leave out the hard positions in which "
    "a player guessed, and their intervals are too wide to rank the harder rules. Nothing here "
    "speaks of static puzzles, or of people who take their time."
)


def gains(boards, against):
    """What a model adds to this one on each level, and where the intervals show a gain."""
    rows = boards[boards.against == against]
    points = " and ".join(f"{figure_of(r, 100, '', 1)} on {r.level}" for _, r in rows.iterrows())
    shown = " and ".join(rows.level[rows.low > 0]) or "neither"
    return f"{points} boards, which shows a gain on {shown}"


def report(folder):
    names = "sample", "moves", "guesses", "boards", "weights"
    sample, moves, guesses, boards, weights = (pd.read_csv(folder / f"{n}.csv") for n in names)
    sample = sample.iloc[0]
    subset, pair, deeper = (one(moves, by="easiest", allowing=True, rule=r) for r in KINDS[1:])
    guessed = guesses[guesses.verdict == "needless_guess"]
    needless, risk = (one(guessed, among="all moves", measure=m) for m in ("share", "risk"))
    *_, (_, when_hard) = guessed[guessed.measure == "share"].iterrows()
    return Section(
        title="Does difficulty predict people?",
        question="Do harder moves and boards take people longer, and how often do they guess?",
        figures=paragraphs(
            SOURCES if sample.real else "**These games are made up, to test the code.**",
            f"There are {sample.games:,} expert games by {sample.players} players, who won "
            f"{sample.won:,} of them. One player has {sample.most_by_one:,}, but every figure "
            "counts each player alike, and the player is the sampling unit of its interval. A move "
            f"here is one of the {sample.moves:,} that open cells, with the flags placed just "
            "before it.",
            "The first table gives a proved move's time over that of one by `count`, as a "
            "geometric mean. Each player has a regression of their own, which allows for the "
            "mouse's travel, the flags, a chord, and the stage of the game. A what-if includes "
            "all deeper logic.",
            moves_table(moves),
            guesses_table(guesses),
            "The last table has the won boards that need no guess from the player's first click. "
            "It gives the share of the variance in a player's log time that a model explains, "
            "when it was fitted on all the other players. The model with no logic has 3BV, the "
            "number of zero regions and the number of rounds, and the last adds `difficulty`.",
            boards_table(boards, weights),
            LIMITS,
        ),
        verdict=f"That a move beyond `count` takes longer {holds(min(subset.low, pair.low) > 1)}: "
        f"{figure_of(subset)} times as long for `subset`, {figure_of(pair)} for `pair` and "
        f"{figure_of(deeper)} for a what-if, where the formula's weights are 3, 4 and 30. Of the "
        f"moves, {as_percent(needless)} are needless guesses, at a mean risk of "
        f"{as_percent(risk)}; where only more than `count` proves a move, {as_percent(when_hard)} "
        "are.\n\nIn points of the variance of a board's time, `difficulty` adds to 3BV "
        f"{gains(boards, '3BV')}. To 3BV with the zero regions and the rounds, it adds "
        f"{gains(boards, 'no logic')}. A refit of its weights adds {gains(boards, 'both')}.",
        finding=f"Speed players take {figure_of(subset)} times as long over a move that needs "
        "`subset` as over one that counting proves, allowing for the mouse's travel. In the games "
        f"that they kept, {as_percent(needless)} of their moves are needless guesses. We also "
        "added a board's `difficulty` to a model of its time that knows no logic. In points of the "
        f"variance explained, it adds {gains(boards, 'no logic')}.",
    )


if __name__ == "__main__":
    chosen = options(__doc__)
    if not (chosen.replays or chosen.quick or chosen.report_only):
        print("No --replays were given, so the published tables are kept.", file=sys.stderr)
        if (chosen.out / PUBLISHED.name).resolve() != PUBLISHED.resolve():
            shutil.copytree(PUBLISHED, chosen.out / PUBLISHED.name, dirs_exist_ok=True)
    else:
        main(__file__, __doc__, lambda experiment: run(experiment, chosen.replays), report)
