"""The laws that are one clue over the whole board.

Their patterns are too many for cases, so the auditor takes their diagram from the model, and reads
it with code of its own. A board's answer is held to the law's definition, with no diagram.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Set
from functools import lru_cache
from itertools import combinations, product
from typing import Any, NamedTuple

from nogcp.auditor.choices import Choice, Count, Value
from nogcp.model.cells import Cell
from nogcp.model.diagrams import Diagram, in_order

_SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
_AROUND = [*_SIDES, (1, 1), (1, -1), (-1, 1), (-1, -1)]


class Whole(NamedTuple):
    #: The undecided ones.
    cells: frozenset[Cell]
    mines: frozenset[Cell]
    #: All the cells, as the diagram reads them.
    order: tuple[Cell, ...]
    diagram: Diagram

    def values_of(self, cell: Cell) -> tuple[bool, ...]:
        return (False, True) if cell in self.cells else (cell in self.mines,)

    def holds_on(self, mines: Set[Cell]) -> bool:
        return bool(self.diagram.shows(cell in mines or cell in self.mines for cell in self.order))


def _reached(first: Set[Cell], among: Set[Cell], steps: list[Cell]) -> set[Cell]:
    reached, new = set[Cell](), set(first)
    while new:
        reached |= new
        new = {(r + down, c + right) for r, c in new for down, right in steps} & among - reached
    return reached


def _is_one_piece(cells: Set[Cell], steps: list[Cell]) -> bool:
    return not cells or _reached({min(cells)}, cells, steps) == cells


def _beside(cell: Cell, among: Set[Cell]) -> int:
    return sum((cell[0] + down, cell[1] + right) in among for down, right in _SIDES)


def _is_outside(mines: Set[Cell], cells: Set[Cell]) -> bool:
    at_the_edge = {mine for mine in mines if _beside(mine, cells) < len(_SIDES)}
    return _is_one_piece(cells - mines, _SIDES) and _reached(at_the_edge, mines, _SIDES) == mines


def _is_a_snake(mines: Set[Cell], _: Set[Cell]) -> bool:
    beside = sorted(_beside(mine, mines) for mine in mines)
    return _is_one_piece(mines, _SIDES) and beside == [1, 1] + [2] * (len(mines) - 2)


#: Each takes the mines and all the cells.
OBEYS: dict[str, Callable[[Set[Cell], Set[Cell]], bool]] = {
    "connected": lambda mines, _: _is_one_piece(mines, _AROUND),
    "outside": _is_outside,
    "snake": _is_a_snake,
}


@lru_cache(maxsize=1024)
def possible_under(law: Whole, other: Count | Choice | Whole | None) -> frozenset[Value] | None:
    """The values that the law allows, with another clue if there is one. None if there is no way.

    Each node carries a mask: of the count's mines so far, or of the other clue's patterns that
    agree with the way to it.
    """
    if isinstance(other, Whole):
        return possible_under(law._replace(diagram=_both(law.diagram, other.diagram)), None)
    if isinstance(other, Count):
        return _swept(law, 1, 1 << other.mines, {}, other.cells)
    patterns = list(_patterns(other)) if other else [{}]
    clashing: dict[Value, int] = defaultdict(int)
    for place, pattern in enumerate(patterns):
        for cell, mine in pattern.items():
            clashing[cell, not mine] |= 1 << place
    return _swept(law, 2 ** len(patterns) - 1, -1, clashing, frozenset())


@lru_cache(maxsize=4)
def _both(first: Diagram, second: Diagram) -> Diagram:
    def step(nodes: Any, place: int, mine: int) -> tuple[int, int]:
        return first.layers[place][nodes[0]][mine], second.layers[place][nodes[1]][mine]

    return in_order(
        len(first.layers), (0, 0), step, lambda n: first.ends[n[0]] and second.ends[n[1]]
    )


def _patterns(clue: Choice) -> Iterator[dict[Cell, bool]]:
    for case in clue.cases:
        for chosen in product(*(combinations(cells, mines) for cells, mines in case)):
            mines = {cell for part in chosen for cell in part}
            yield {cell: cell in mines for count in case for cell in count.cells}


def _swept(
    law: Whole, start: int, goal: int, clashing: dict[Value, int], counted: Set[Cell]
) -> frozenset[Value] | None:
    steps = [
        [
            (mine, ~clashing.get((cell, mine), 0), mine and cell in counted)
            for mine in law.values_of(cell)
        ]
        for cell in law.order
    ]
    reached: list[dict[int, int]] = [{0: start}]
    for layer, own in zip(law.diagram.layers, steps, strict=True):
        following: dict[int, int] = defaultdict(int)
        for (mine, kept, shift), (node, mask) in product(own, reached[-1].items()):
            if mask & kept:
                following[layer[node][mine]] |= (mask & kept) << shift
        reached.append(following)
    useful = {node: mask & goal for node, mask in reached.pop().items() if law.diagram.ends[node]}
    possible = set()
    for cell, layer, own in reversed(list(zip(law.order, law.diagram.layers, steps, strict=True))):
        after, useful = useful, defaultdict(int)
        for (mine, kept, shift), (node, mask) in product(own, reached.pop().items()):
            if through := after.get(layer[node][mine], 0) >> shift & kept & mask:
                useful[node] |= through
                possible.add((cell, mine))
    return frozenset(each for each in possible if each[0] in law.cells) if useful else None
