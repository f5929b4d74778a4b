"""Sets of mine patterns, as reduced decision diagrams over cell indices in rising order.

That is how the oracle and the counting of layouts get a clue that is not a plain count. It stays
small where the patterns are too many to list, and equal sets are one object.
"""

from collections.abc import Container, Iterator, Mapping
from functools import cache, lru_cache
from weakref import WeakValueDictionary

from nogcp.model.cells import MINE, SAFE
from nogcp.model.limits import MAX_INTEGER

_REMEMBERED = 2**16


class Patterns:
    """Those of `branches[SAFE]` with `cell` safe, and those of `branches[MINE]` with it a mine. An
    end has no branches."""

    __slots__ = ("__weakref__", "branches", "cell")

    def __init__(self, cell: int = MAX_INTEGER, branches: tuple["Patterns", ...] = ()) -> None:
        self.cell, self.branches = cell, branches


NO_PATTERN, EVERY_PATTERN = Patterns(), Patterns()
_MADE: WeakValueDictionary[tuple[int, Patterns, Patterns], Patterns] = WeakValueDictionary()


def node(cell: int, if_safe: Patterns, if_mine: Patterns) -> Patterns:
    """Both branches must begin at later cells."""
    if if_safe is if_mine:
        return if_safe
    made = _MADE.get((cell, if_safe, if_mine))
    if made is None:
        made = _MADE[cell, if_safe, if_mine] = Patterns(cell, (if_safe, if_mine))
    return made


def branch(patterns: Patterns, cell: int, value: int) -> Patterns:
    """Those that agree with a value of a cell that comes no later than their first."""
    return patterns.branches[value] if patterns.cell == cell else patterns


@lru_cache(maxsize=_REMEMBERED)
def either(cell: int, if_safe: Patterns, if_mine: Patterns) -> Patterns:
    """As `node`, for a cell that may come after those of the branches."""
    first = min(if_safe.cell, if_mine.cell)
    if cell < first or if_safe is if_mine:
        return node(cell, if_safe, if_mine)
    halves = (
        either(cell, branch(if_safe, first, value), branch(if_mine, first, value))
        for value in (SAFE, MINE)
    )
    return node(first, *halves)


def given(patterns: Patterns, decided: Mapping[int, int]) -> Patterns:
    """Those that agree with some decided cells."""

    @cache
    def onwards(here: Patterns) -> Patterns:
        if not here.branches:
            return here
        if here.cell in decided:
            return onwards(here.branches[decided[here.cell]])
        return node(here.cell, *map(onwards, here.branches))

    return onwards(patterns)


@lru_cache(maxsize=_REMEMBERED)
def with_mines(cells: frozenset[int], mines: int) -> Patterns:
    if not 0 <= mines <= len(cells):
        return NO_PATTERN
    if not cells:
        return EVERY_PATTERN
    first = min(cells)
    rest = cells - {first}
    return node(first, with_mines(rest, mines), with_mines(rest, mines - 1))


def any_agrees(patterns: Patterns, decided: Mapping[int, int]) -> bool:
    """Whether `given` would leave any. This stops at the first."""
    waiting, seen = [patterns], {patterns}
    while waiting and EVERY_PATTERN not in seen:
        here = waiting.pop()
        onwards = [here.branches[decided[here.cell]]] if here.cell in decided else here.branches
        waiting += [each for each in onwards if each not in seen]
        seen.update(onwards)
    return EVERY_PATTERN in seen


def holds(patterns: Patterns, mines: Container[int]) -> bool:
    while patterns.branches:
        patterns = patterns.branches[patterns.cell in mines]
    return patterns is EVERY_PATTERN


def nodes_of(patterns: Patterns) -> Iterator[Patterns]:
    """Each that has branches, once, and the whole set first."""
    waiting, seen = [patterns], {patterns}
    for each in waiting:  # The list grows as it is walked.
        if each.branches:
            yield each
            waiting += [onward for onward in each.branches if onward not in seen]
            seen.update(each.branches)
