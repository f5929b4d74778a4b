"""How the total ties the groups together: as sums of their mine counts.

A set of sums is an int with bit s set for each sum s, so adding a count is a shift.
"""

from collections.abc import Collection, Sequence


def fitting_counts(counts: Sequence[Collection[int]], low: int, high: int) -> list[list[int]]:
    """For each group, its counts that the other groups can bring to a sum from `low` to `high`."""
    goals = _goals(counts, low, high)
    fitting = []
    reached = 1
    for own, goal in zip(counts, goals[1:], strict=True):
        fitting.append([count for count in own if reached << count & goal])
        reached = _union([reached << count for count in own])
    return fitting


def choose_counts(counts: Sequence[Collection[int]], low: int, high: int) -> list[int] | None:
    """One count for each group, with a sum from `low` to `high`, if there is such a choice."""
    goals = _goals(counts, low, high)
    if not goals[0] & 1:
        return None
    chosen: list[int] = []
    reached = 0
    for own, goal in zip(counts, goals[1:], strict=True):
        chosen.append(next(count for count in own if goal >> (reached + count) & 1))
        reached += chosen[-1]
    return chosen


def _goals(counts: Sequence[Collection[int]], low: int, high: int) -> list[int]:
    """Entry i: the sums of the first i groups from which the rest can get within the bounds."""
    low, high = max(low, 0), min(high, sum(max(own, default=0) for own in counts))
    goals = [(1 << (high + 1)) - (1 << low) if low <= high else 0]
    for own in reversed(counts):
        goals.append(_union([goals[-1] >> count for count in own]))
    return goals[::-1]


def _union(sets: list[int]) -> int:
    union = 0
    for sums in sets:
        union |= sums
    return union
