"""Fitting a Rasch model: the log-odds of success are the player's skill less the puzzle's."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

#: The standard deviations of the priors: of a skill about 0, and of a puzzle about its own mean.
SKILL_SPREAD, PUZZLE_SPREAD = 2.0, 1.0
PASSES = 3


class Estimates(NamedTuple):
    values: np.ndarray
    errors: np.ndarray


def fit(
    player: np.ndarray, puzzle: np.ndarray, success: np.ndarray, prior: np.ndarray
) -> tuple[Estimates, Estimates]:
    """The players' skills and the puzzles' ratings. The first three arrays have an entry an
    attempt, and `prior` has one a puzzle.

    They are the means and deviations of a normal fit to the posterior. The first pass finds its
    mode, about which intervals are too narrow; later ones average over what is still uncertain.
    """
    players = int(player.max()) + 1
    means = np.concatenate([np.zeros(players), prior])
    precision = np.repeat([SKILL_SPREAD**-2, PUZZLE_SPREAD**-2], [players, len(prior)])
    attempts = np.tile(np.arange(len(player)), 2)
    signs, columns = np.repeat([1.0, -1.0], len(player)), np.concatenate([player, players + puzzle])
    design = sparse.csr_array((signs, (attempts, columns)), shape=(len(player), len(means)))

    def cost(values: np.ndarray, slopes: np.ndarray) -> tuple[float, np.ndarray]:
        odds, pull = design @ values, precision * (values - means)
        misfit = (np.logaddexp(0, slopes * odds) / slopes).sum() - odds @ success
        gradient = design.T @ (expit(slopes * odds) - success) + pull
        return float(misfit + pull @ (values - means) / 2), gradient

    best, slopes = means, np.ones(len(player))
    for _ in range(PASSES):
        best = minimize(cost, best, args=(slopes,), jac=True, method="L-BFGS-B", tol=1e-14).x
        chances = expit(slopes * (design @ best))
        curvature = design.T @ design.multiply((slopes * chances * (1 - chances))[:, None])
        variances = _variances(sparse.csr_array(curvature + sparse.diags_array(precision)), players)
        # MacKay's approximation: averaging over normal log-odds flattens the logistic curve.
        slopes = 1 / np.sqrt(1 + np.pi / 8 * (abs(design) @ variances))
    errors = np.sqrt(variances)
    return Estimates(best[:players], errors[:players]), Estimates(best[players:], errors[players:])


def _variances(curvature: Any, players: int) -> np.ndarray:
    """The diagonal of the inverse. No two players are linked, and no two puzzles, so only a matrix
    as large as the smaller of those groups is inverted."""
    few, many = slice(players), slice(players, None)
    if 2 * players > curvature.shape[0]:
        few, many = many, few
    own = curvature.diagonal()[many]
    scaled = curvature[many, few].multiply(1 / own[:, None]).tocsr()
    inverse = np.linalg.inv((curvature[few, few] - curvature[few, many] @ scaled).toarray())
    variances = np.empty(curvature.shape[0])
    variances[few] = inverse.diagonal()
    variances[many] = 1 / own + scaled.multiply(scaled @ inverse).sum(axis=1)
    return variances
