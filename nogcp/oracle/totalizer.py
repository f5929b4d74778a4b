"""Exactly n of some variables, as one tree of unary counters that is tied in both directions.

A solver that learns clauses can then speak of partial sums, which cuts its conflicts on rows and
columns tenfold or more. The library's encodings build a tree for each direction, at twice the size.
"""

from collections.abc import Iterator
from itertools import count, product
from typing import NamedTuple

Clauses = list[list[int]]


class _Sum(NamedTuple):
    """The true variables among some. It lies from `least` to `most`."""

    least: int
    #: Entry i says that it is above `least + i`.
    above: list[int]

    @property
    def most(self) -> int:
        return self.least + len(self.above)

    def at_least(self, number: int) -> list[int]:
        """The literal for that, if it is neither certain nor impossible."""
        return [self.above[number - self.least - 1]] if self.least < number <= self.most else []


def totalizer(size: int, need: int) -> tuple[Clauses, int]:
    """Clauses over the variables 1 to `size`, and how many more variables they use."""
    clauses: Clauses = []
    fresh = count(size + 1)

    def sum_of(variables: range) -> _Sum:
        if len(variables) == 1:
            return _Sum(0, [variables[0]])
        middle = len(variables) // 2
        left, right = sum_of(variables[:middle]), sum_of(variables[middle:])
        least, most = max(need - (size - len(variables)), 0), min(len(variables), need)
        whole = _Sum(least, [next(fresh) for _ in range(most - least)])
        clauses.extend(_adding(left, right, whole))
        return whole

    sum_of(range(1, size + 1))
    return clauses, next(fresh) - size - 1


def _adding(left: _Sum, right: _Sum, whole: _Sum) -> Iterator[list[int]]:
    for a, b in product(range(left.least, left.most + 1), range(right.least, right.most + 1)):
        if whole.least < a + b <= whole.most + 1:
            reached = left.at_least(a) + right.at_least(b)
            yield [-literal for literal in reached] + whole.at_least(a + b)
        if whole.least - 1 <= a + b < whole.most:
            passed = left.at_least(a + 1) + right.at_least(b + 1)
            yield passed + [-literal for literal in whole.at_least(a + b + 1)]
