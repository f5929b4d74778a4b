"""Each cell's probability of a mine: the groups' counts, combined through the total."""

import math
from collections import Counter
from fractions import Fraction
from itertools import accumulate
from operator import mul

from nogcp.counting.group import GroupCount, Meter, Ways
from nogcp.model.clue_system import ClueSystem

_NEARLY_ZERO, _NEARLY_ONE = math.nextafter(0, 1), math.nextafter(1, 0)


def to_float(numerator: int, denominator: int) -> float:
    """Rounding never makes a cell look certain."""
    share = numerator / denominator
    if share == 0 and numerator:
        return _NEARLY_ZERO
    return _NEARLY_ONE if share == 1 and numerator != denominator else share


def probabilities(position: ClueSystem, budget: int) -> dict[int, Fraction]:
    """All layouts that fit are equally likely, and one must fit. Raises `CountTooLargeError`."""
    meter, total, far = Meter(budget), position.total, position.far_cells()
    groups = [GroupCount(group, total is not None, meter) for group in position.groups()]
    if total is None:
        found = dict.fromkeys(far, Fraction(1, 2))
        for group in groups:
            found |= {cell: Fraction(n, group.ways[0]) for cell, n in group.mined({0: 1}).items()}
        return found

    # before[i]: the ways for the first i groups to hold each number of mines.
    before: list[Ways] = [Counter({0: 1})]
    for group in groups:
        meter.spend(len(before[-1]) * len(group.ways))
        before.append(_convolve(before[-1], group.ways))
    # after[m]: the weight of completing a layout whose groups so far hold m mines.
    near = range(min(before[-1]), max(before[-1]) + 1)
    meter.spend(min(total - near[0], len(far)) - max(total - near[-1], 0))
    after = Counter(dict(zip(near, far_weights(len(far), total, near), strict=True)))
    layouts = sum(ways * after[mines] for mines, ways in before[-1].items())
    far_mines = sum(ways * after[mines] * (total - mines) for mines, ways in before[-1].items())
    found = dict.fromkeys(far, Fraction(far_mines, layouts * max(len(far), 1)))
    for group, earlier in zip(reversed(groups), reversed(before[:-1]), strict=True):
        weights = {own: sum(n * after[m + own] for m, n in earlier.items()) for own in group.ways}
        found |= {cell: Fraction(n, layouts) for cell, n in group.mined(weights).items()}
        after = Counter(
            {m: sum(n * after[m + own] for own, n in group.ways.items()) for m in earlier}
        )
    return found


def _convolve(first: Ways, second: Ways) -> Ways:
    both: Ways = Counter()
    for mines, ways in first.items():
        for more, other_ways in second.items():
            both[mines + more] += ways * other_ways
    return both


def far_weights(cells: int, total: int, near: range) -> list[int]:
    """For each number of near mines, the ways to put the rest in the far cells.

    These are binomial coefficients but for a common factor, which on a large board would have
    hundreds of thousands of digits.
    """
    fewest, most = max(total - near[-1], 0), min(total - near[0], cells)
    rising = accumulate(range(cells - fewest, cells - most, -1), mul, initial=1)
    falling = list(accumulate(range(most, fewest, -1), mul, initial=1))[::-1]
    by_rest = dict(enumerate(map(mul, rising, falling), fewest))
    return [by_rest.get(total - mines, 0) for mines in near]
