"""What a clue that is no count says of its cells, as a layered decision diagram.

A diagram knows its cells only by their places in row-major order, so one serves every clue with the
same surroundings. A path through it ends in the values that the clue may then show, so one also
serves all of a clue's values, and tells nothing of any layout.
"""

import hashlib
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import Any

from nogcp.model.cells import MINE, SAFE, Number
from nogcp.model.errors import InputError
from nogcp.model.limits import MAX_DIAGRAM_NODES
from nogcp.model.patterns import EVERY_PATTERN, NO_PATTERN, Patterns, branch, either, node

#: For each node: where a safe cell and a mine lead, as places in the next layer.
Layer = tuple[tuple[int, int], ...]
#: The values that a clue may show, the lowest first. A broken law has none.
Shown = tuple[Number, ...]
#: From a state, the place of a cell and 1 for a mine, to the next state.
Step = Callable[[Any, int, int], Hashable]


@dataclass(frozen=True, eq=False)
class Diagram:
    #: One for each cell. The first has one node.
    layers: tuple[Layer, ...]
    ends: tuple[Shown, ...]

    @cached_property
    def values(self) -> list[Number]:
        return list(dict.fromkeys(value for end in self.ends for value in end))

    @cached_property
    def size(self) -> int:
        return sum(map(len, self.layers)) + len(self.ends)

    @cached_property
    def width(self) -> int:
        return max(map(len, (*self.layers, self.ends)))

    @property
    def stated(self) -> dict[str, Any]:
        """As a page and a certificate take one that shows a single value."""
        return {"layers": self.layers, "holds": [at for at, end in enumerate(self.ends) if end]}

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(repr((self.layers, self.ends)).encode()).hexdigest()

    @cached_property
    def mines_shown(self) -> tuple[int, int]:
        """The fewest and the most mines with which it shows anything."""
        never = len(self.layers) + 1
        bounds = [(0, 0) if end else (never, -never) for end in self.ends]
        for layer in reversed(self.layers):
            pairs = ((bounds[if_safe], bounds[if_mine]) for if_safe, if_mine in layer)
            bounds = [(min(a[0], b[0] + 1), max(a[1], b[1] + 1)) for a, b in pairs]
        return bounds[0]

    @cached_property
    def is_clause(self) -> bool:
        """Whether it has one value, and shows that for every pattern but one."""
        ruled_out = [0 if end else 1 for end in self.ends]
        for layer in reversed(self.layers):
            ruled_out = [ruled_out[if_safe] + ruled_out[if_mine] for if_safe, if_mine in layer]
        return len(self.values) == ruled_out[0] == 1

    def counts_showing(self, value: Number) -> list[int] | None:
        """The numbers of mines with which it shows a value. None if their places matter too."""
        for layer, following in pairwise(showing(self, value).layers):
            if any(following[safe][MINE] != following[mine][SAFE] for safe, mine in layer):
                return None
        cells = range(len(self.layers))
        return [n for n in range(len(cells) + 1) if value in self.shows(at < n for at in cells)]

    def shows(self, mines: Iterable[int]) -> Shown:
        """For a value of each cell."""
        place = 0
        for layer, value in zip(self.layers, mines, strict=True):
            place = layer[place][value]
        return self.ends[place]

    def patterns(self, cells: Sequence[int], value: Number, decided: Mapping[int, int]) -> Patterns:
        """Those of the undecided cells with which it shows a value."""
        return _patterns(self, tuple(cells), value, tuple(map(decided.get, cells)))


@lru_cache(maxsize=2**12)
def _patterns(
    whole: Diagram, cells: tuple[int, ...], value: Number, known: tuple[int | None, ...]
) -> Patterns:
    diagram = showing(whole, value)

    @cache
    def onwards(depth: int, place: int) -> Patterns:
        if depth == len(cells):
            return EVERY_PATTERN if diagram.ends[place] else NO_PATTERN
        if_safe, if_mine = branches = diagram.layers[depth][place]
        if (decided := known[depth]) is not None:
            return onwards(depth + 1, branches[decided])
        return node(cells[depth], onwards(depth + 1, if_safe), onwards(depth + 1, if_mine))

    return onwards(0, 0)


@lru_cache(maxsize=2**12)
def showing(diagram: Diagram, value: Number) -> Diagram:
    """The smaller diagram that shows only this value, or nothing."""
    ends = [(value,) if value in end else () for end in diagram.ends]
    return diagram if ends == list(diagram.ends) else _reduced(diagram.layers, ends)


def in_order(cells: int, start: Hashable, step: Step, shows: Callable[[Any], Shown]) -> Diagram:
    """That of an automaton that reads the cells in row-major order."""
    layers, states, nodes = [], {start: 0}, 0
    for place in range(cells):
        following: dict[Hashable, int] = {}
        layer = []
        for state in states:
            if_safe = following.setdefault(step(state, place, SAFE), len(following))
            layer.append((if_safe, following.setdefault(step(state, place, MINE), len(following))))
        layers.append(tuple(layer))
        states, nodes = following, nodes + len(following)
        if nodes > MAX_DIAGRAM_NODES:
            raise InputError(f"a clue's diagram may have {MAX_DIAGRAM_NODES:,} nodes")
    return _reduced(layers, list(map(shows, states)))


def _reduced(layers: Sequence[Layer], ends: list[Shown]) -> Diagram:
    """Merge the nodes from which the same follows, from the last layer up."""
    different_ends, merged = _merged(ends)
    reduced = []
    for layer in reversed(layers):
        nodes, merged = _merged([(merged[if_safe], merged[if_mine]) for if_safe, if_mine in layer])
        reduced.append(nodes)
    return Diagram(tuple(reversed(reduced)), different_ends)


def _merged(items: list[Any]) -> tuple[tuple[Any, ...], list[int]]:
    """The different items, and the place of each item among those."""
    places: dict[Any, int] = {}
    merged = [places.setdefault(item, len(places)) for item in items]
    return tuple(places), merged


class Decisions:
    """For building the diagram of something that reads its cells in any order."""

    def __init__(self) -> None:
        self._ends: dict[Shown, Patterns] = {}

    def end(self, shown: Shown) -> Patterns:
        return self._ends.setdefault(shown, Patterns())

    def diagram(self, root: Patterns, cells: Sequence[int]) -> Diagram:
        """`root` is made of this object's ends by `either`, and `cells` rise."""
        shown = {end: values for values, end in self._ends.items()}

        def step(here: Patterns, place: int, value: int) -> Patterns:
            return branch(here, cells[place], value)

        return in_order(len(cells), root, step, shown.__getitem__)


def in_any_order(
    places: Sequence[int | None], start: Hashable, step: Step, shows: Callable[[Any], Shown]
) -> Diagram:
    """That of an automaton that reads the cells with these places in row-major order. None is a
    gap, which reads as safe. `step` is told how many it has read."""
    decisions = Decisions()

    @cache
    def onwards(read: int, state: Hashable) -> Patterns:
        if read == len(places):
            return decisions.end(shows(state))
        place, if_safe = places[read], onwards(read + 1, step(state, read, SAFE))
        if place is None:
            return if_safe
        return either(place, if_safe, onwards(read + 1, step(state, read, MINE)))

    cells = sorted(place for place in places if place is not None)
    return decisions.diagram(onwards(0, start), cells)
