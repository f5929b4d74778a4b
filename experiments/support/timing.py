"""What people's times say. The player is the sampling unit, so each counts alike."""

import math

import numpy as np
import pandas as pd
from scipy import ndimage, optimize

import nogcp
from nogcp.rules.lines import EXACT
from support.common import LADDER
from support.figures import mean

#: The rules as they are told apart here, and the weight of each rule in `difficulty`.
KINDS = ["count", "subset", "pair", "what-if"]
KIND_OF = dict(zip(LADDER, [*KINDS, KINDS[-1], KINDS[-1]], strict=True))
WEIGHTS = {rule.name: rule.weight for rule in EXACT}
#: The clock's tick, in seconds.
TICK = 0.01
#: Players click blindly for so many moves, to find a start.
EARLY = 5
RESAMPLES = 2_000


def openings_of(game: nogcp.Board) -> pd.DataFrame:
    """A row for each move that opens cells. Only such a move changes what can be proved, so its
    time and travel include those of the flags that were placed since the one before."""
    rows, cell, before, travel, flags = [], game.start, 0.0, 0.0, 0
    moves = nogcp.review(game, features=True).moves
    for number, judged in enumerate(moves):
        action, *target = judged.move
        travel += math.log2(1 + math.dist(cell, target))  # As in Fitts's law.
        cell = target
        if action in ("flag", "unflag"):
            flags += 1
            continue
        rows.append(
            {key: getattr(judged, key) for key in ("verdict", "risk", "least_risk")}
            | {"easiest": KIND_OF.get(judged.easiest), "needed": KIND_OF.get(judged.rule)}
            | {"seconds": max(judged.seconds - before, TICK), "travel": travel, "flags": flags}
            | {"chord": action == "chord", "phase": number / len(moves), "early": number < EARLY}
        )
        before, travel, flags = judged.seconds, 0.0, 0
    return pd.DataFrame(rows)


def over_players(values) -> dict[str, float]:
    """The mean of the players' own figures, with Student's 95% interval."""
    values = pd.Series(values, dtype=float).dropna()
    value, reach = mean(values, "value").values()
    return {"players": len(values), "value": value, "low": value - reach, "high": value + reach}


def log_slowing(moves: pd.DataFrame, by: str, allowing: bool) -> pd.Series:
    """For one player, by least squares: the log of each kind's time over that of `count`."""
    terms = pd.get_dummies(moves[by], dtype=float).drop(columns=KINDS[0], errors="ignore")
    kinds, terms["pace"] = list(terms), 1.0
    if allowing:
        terms["travel"], terms["log travel"] = moves.travel, np.log1p(moves.travel)
        terms["flags"], terms["any flag"] = np.log1p(moves["flags"]), moves["flags"] > 0
        terms["chord"], terms["phase"], terms["bend"] = moves.chord, moves.phase, moves.phase**2
    fitted, *_ = np.linalg.lstsq(terms.astype(float), np.log(moves.seconds), rcond=None)
    return pd.Series(fitted, terms.columns)[kinds].reindex(KINDS[1:])


def slowing_rows(moves: pd.DataFrame):
    proved = moves[moves.verdict == "proved"]
    for by, allowing in ("easiest", False), ("easiest", True), ("needed", True):
        fits = pd.DataFrame(log_slowing(own, by, allowing) for _, own in proved.groupby("player"))
        for kind in KINDS[1:]:
            found = over_players(fits[kind])
            ratios = {key: math.exp(found[key]) for key in ("value", "low", "high")}
            count = (proved[by] == kind).sum()
            yield {"by": by, "allowing": allowing, "rule": kind, "moves": count} | found | ratios


def guessing_rows(moves: pd.DataFrame):
    later = moves[~moves.early]
    for among, verdict, part in [
        ("all moves", "needless_guess", moves),
        ("all moves", "forced_guess", moves),
        (f"the first {EARLY} moves", "needless_guess", moves[moves.early]),
        ("later, where `count` proves a move", "needless_guess", later[later.easiest == KINDS[0]]),
        ("later, where only more does", "needless_guess", later[later.easiest.isin(KINDS[1:])]),
    ]:
        own = part[part.verdict == verdict].groupby("player")
        shares = (part.verdict == verdict).groupby(part.player).mean()
        measures = {"share": shares, "risk": own.risk.mean(), "least_risk": own.least_risk.mean()}
        for measure, values in measures.items():
            yield {"among": among, "verdict": verdict, "measure": measure} | over_players(values)


def zero_regions(game: nogcp.Board) -> int:
    """Players call them openings. Each is one click of 3BV, but takes time to take in."""
    mines, block = np.zeros((game.height, game.width), bool), np.ones((3, 3))
    mines[tuple(np.transpose(game.mines))] = True
    return ndimage.label(~ndimage.binary_dilation(mines, block), block)[1]


def terms_of(steps: pd.DataFrame) -> pd.DataFrame:
    """By board, the part of `difficulty` that each kind of rule makes up."""
    parts = steps.rule.map(WEIGHTS) * np.sqrt(steps.undecided / steps.proved)
    table = parts.astype(float).groupby([steps.id, steps.rule.map(KIND_OF)]).sum().unstack()
    return table.reindex(columns=KINDS).fillna(0.0)


class Boards:
    """Won boards. Every measure is a log, less the player's own mean of it."""

    def __init__(self, table: pd.DataFrame) -> None:
        self.players, _ = pd.factorize(table.player)
        self.counts, self.parts = np.bincount(self.players), table[KINDS].to_numpy()
        self.time, self.bbbv = (self._centred(table[key]) for key in ("seconds", "bbbv"))
        self.rounds, self.zeros = self._centred(table.rounds), self._centred(1 + table.zero_regions)

    def _centred(self, values) -> np.ndarray:
        logs = np.log(np.asarray(values, float))
        return logs - (np.bincount(self.players, logs) / self.counts)[self.players]

    def difficulty(self, log_factors=(0, 0, 0)) -> np.ndarray:
        """With the weights beyond `count` multiplied by these."""
        return self._centred(self.parts @ np.exp([0, *log_factors]))

    def errors(self, terms: list[np.ndarray], fitted_on: np.ndarray) -> np.ndarray:
        """For each board, scaled so that the squares of one player's add up to their mean."""
        scale = 1 / np.sqrt(self.counts[self.players])
        x, y = np.column_stack(terms) * scale[:, None], self.time * scale
        return y - x @ np.linalg.lstsq(x[fitted_on], y[fitted_on], rcond=None)[0]

    def refit(self, fitted_on: np.ndarray) -> np.ndarray:
        def errors(factors):
            return self.errors([self.bbbv, self.difficulty(factors)], fitted_on)[fitted_on]

        return optimize.least_squares(errors, np.zeros(len(KINDS) - 1), bounds=(-5, 5)).x

    def held_out(self) -> pd.DataFrame:
        """Each player's mean squared error, by each model as it is fitted on all the others."""
        rows = []
        for player in range(len(self.counts)):
            others = self.players != player
            plain = [self.bbbv, self.zeros, self.rounds]
            models = {
                "nothing": [np.zeros(len(others))],
                "3BV": [self.bbbv],
                "difficulty": [self.difficulty()],
                "both": [self.bbbv, self.difficulty()],
                "both, refitted": [self.bbbv, self.difficulty(self.refit(others))],
                "no logic": plain,
                "all": [*plain, self.difficulty()],
            }
            rows.append(
                {k: (self.errors(v, others)[~others] ** 2).sum() for k, v in models.items()}
            )
        return pd.DataFrame(rows)


def prediction_rows(boards: Boards, seed: int):
    """The share of a player's own variance that each model explains, and what it adds to another.
    The intervals come from resampling the players."""
    errors = boards.held_out()
    picks = np.random.default_rng(seed).integers(len(errors), size=(RESAMPLES, len(errors)))
    means = pd.DataFrame([errors.mean().to_numpy(), *errors.to_numpy()[picks].mean(axis=1)])
    means.columns = errors.columns
    pairs = [(model, "nothing") for model in errors.columns[1:]]
    for model, against in [
        *pairs,
        ("both", "3BV"),
        ("both, refitted", "both"),
        ("all", "no logic"),
    ]:
        whole, *resampled = (means[against] - means[model]) / means["nothing"]
        low, high = np.percentile(resampled, [2.5, 97.5])
        sizes = {"players": len(errors), "boards": len(boards.time)}
        yield {
            "model": model,
            "against": against,
            **sizes,
            "value": whole,
            "low": low,
            "high": high,
        }
