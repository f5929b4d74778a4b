"""Shares and their 95% intervals. The board is always the sampling unit."""

import math
from dataclasses import dataclass
from operator import add
from statistics import NormalDist
from typing import TYPE_CHECKING

from nogcp.model.errors import InputError

if TYPE_CHECKING:
    import numpy as np

Z_95 = NormalDist().inv_cdf(0.975)


def interval(hits: float, of: float) -> tuple[float, float]:
    """Wilson's 95% interval for a share of independent boards. With no board it is 0 to 1."""
    if not 0 <= hits <= of:
        raise InputError(f"hits must be between 0 and {of}, not {hits}")
    if not of:
        return 0.0, 1.0
    centre = hits + Z_95**2 / 2
    reach = Z_95 * math.sqrt(hits * (of - hits) / of + Z_95**2 / 4)
    low, high = ((centre + side * reach) / (of + Z_95**2) for side in (-1, 1))
    return (0.0 if hits == 0 else low), (1.0 if hits == of else high)


@dataclass(slots=True)
class Ratio:
    """Sums over boards that each score `hits` of `of`. They are integers, so the order in which
    chunks are added up cannot change the result."""

    boards: int = 0
    hits: int = 0
    of: int = 0
    hits_squared: int = 0
    product: int = 0
    of_squared: int = 0

    def add(self, hits: int, of: int) -> None:
        self.boards += 1
        self.hits += hits
        self.of += of
        self.hits_squared += hits * hits
        self.product += hits * of
        self.of_squared += of * of

    @classmethod
    def of_boards(cls, hits: "np.ndarray", of: "np.ndarray") -> "Ratio":
        """From arrays with an entry a board."""
        return cls(len(of), *map(int, (hits.sum(), of.sum(), hits @ hits, hits @ of, of @ of)))

    @property
    def sums(self) -> tuple[int, ...]:
        return self.boards, self.hits, self.of, self.hits_squared, self.product, self.of_squared

    def __add__(self, other: "Ratio") -> "Ratio":
        return Ratio(*map(add, self.sums, other.sums))

    def interval(self) -> tuple[float, float]:
        """Wilson's interval at the effective sample size: the number of independent trials that
        would have the ratio estimator's variance. Rounds of one board are not independent."""
        hits, of = self.hits, self.of
        spread = of * of * self.hits_squared - 2 * hits * of * self.product
        spread += hits * hits * self.of_squared
        if not of:
            return interval(0, 0)
        share, size = hits / of, float(self.boards)
        if spread:  # Without any, as at a share of 0 or 1, each board counts as one trial.
            variance = spread / of**4 * self.boards / (self.boards - 1)
            size = min(share * (1 - share) / variance, of)
        return interval(share * size, size)


def share_cells(
    hits: int, of: int, bounds: tuple[float, float] | None = None, is_fixed: bool = False
) -> tuple[object, ...]:
    """The columns `hits`, `of`, `share`, `low` and `high`. A share of nothing is empty, and one
    that `is_fixed` by the choice of the boards has no interval."""
    if not of:
        return hits, of, None, None, None
    if is_fixed:
        return hits, of, round(hits / of, 6), None, None
    low, high = bounds or interval(hits, of)
    return hits, of, *(round(x, 6) for x in (hits / of, low, high))


def paired_difference(
    only_first: int, only_second: int, of: int, is_fixed: bool = False
) -> tuple[object, ...]:
    """The second's share less the first's, Agresti and Min's interval, and McNemar's exact p. A
    difference that `is_fixed` by the choice of the boards has neither."""
    if not of:
        return None, None, None, None
    if is_fixed:
        return round((only_second - only_first) / of, 6), None, None, None
    from scipy.special import bdtr

    differing, size = only_first + only_second, of + 2
    centre = (only_second - only_first) / size
    reach = Z_95 * math.sqrt(differing + 1 - centre**2 * size) / size
    gain = (only_second - only_first) / of, max(centre - reach, -1), min(centre + reach, 1)
    p = min(2 * float(bdtr(min(only_first, only_second), differing, 0.5)), 1.0)
    return *(round(x, 6) for x in gain), float(f"{p:.3g}")
