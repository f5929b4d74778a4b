"""Known values for each interval, worked out apart from the code."""

import random

import numpy as np
import pytest
from scipy.stats import binomtest

import nogcp
from nogcp import RandomBoards
from nogcp.studies.statistics import Ratio, paired_difference


def ratio_interval(hits, of):
    """Wilson's interval at the effective sample size, from the ratio estimator's variance."""
    hits, of = np.array(hits, float), np.array(of, float)
    share, boards = hits.sum() / of.sum(), len(of)
    variance = ((hits - share * of) ** 2).sum() / of.sum() ** 2 * boards / (boards - 1)
    size = min(share * (1 - share) / variance, of.sum())
    return nogcp.interval(share * size, size)


def test_the_paired_interval_is_agresti_and_mins():
    """Half a board is added to each cell: 15 / 102 plus or minus 1.96 * sqrt(26 - 225/102) /
    102."""
    assert paired_difference(5, 20, 100) == (0.15, 0.053328, 0.24079, 0.00408)


def test_the_ratio_interval_has_the_ratio_estimators_variance():
    ratio, hits, of = Ratio(), [1, 9, 4, 0], [10, 12, 30, 8]
    for each in zip(hits, of, strict=True):
        ratio.add(*each)
    assert ratio.interval() == pytest.approx(ratio_interval(hits, of))


def test_the_coverage_table_uses_the_interval_of_each_measure():
    study = nogcp.study(RandomBoards(9, 9, 16), 300, cell_boards=20)
    table = study.coverage.set_index(["measure", "line"])
    rounds = study.boards.filter(like="rounds_").dropna()
    for rule in ("count", "subset", "pair"):
        board, position = table.loc["board", rule], table.loc["position", rule]
        wilson = nogcp.interval(board.hits, board.of)
        assert (board.low, board.high) == pytest.approx(wilson, abs=1e-6)
        expected = ratio_interval(rounds[f"rounds_{rule}"], rounds.sum(axis=1))
        assert (position.low, position.high) == pytest.approx(expected, abs=1e-6)
    assert tuple(table.loc["cell", "exact"][["low", "high"]]) == (1, 1)


@pytest.mark.parametrize(("hits", "of"), [(0, 10), (3, 10), (10, 10), (1564, 10000)])
def test_the_interval_is_wilsons(hits, of):
    expected = binomtest(hits, of).proportion_ci(method="wilson")
    assert nogcp.interval(hits, of) == pytest.approx(tuple(expected), abs=1e-12)


def test_ratio_intervals_cover_the_truth_although_a_boards_rounds_are_correlated():
    rng, covered = random.Random(1), 0
    for _ in range(400):
        ratio = Ratio()
        for _ in range(80):
            rounds, rate = rng.randint(10, 60), rng.choice([0.1, 0.7])
            ratio.add(sum(rng.random() < rate for _ in range(rounds)), rounds)
        low, high = ratio.interval()
        covered += low <= 0.4 <= high
    assert 0.92 <= covered / 400 <= 0.98
