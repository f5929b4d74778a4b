"""Counting one group's solutions, by sweeping over it.

Cells that lie in the same clues form a box, and only a box's number of mines matters. Boxes are
filled in an order that keeps few clues half done. Partial solutions that leave those clues the same
needs are merged, so the work depends on the group's width and not on its number of solutions.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from math import comb
from typing import Any, NamedTuple

from nogcp.model.cells import MINE, SAFE
from nogcp.model.clue_system import Group
from nogcp.model.patterns import EVERY_PATTERN, NO_PATTERN, Patterns, branch, with_mines

#: The half-done clues, each with the mines that it still needs. Those that need none are left out.
State = tuple[tuple[int, Any], ...]
#: From a state to each number of mines that a box may take, with the state that follows.
Fillings = Callable[[State], Iterator[tuple[int, State]]]
#: By number of mines, a number of ways.
Ways = Counter[int]


class CountTooLargeError(Exception):
    """The budget of states ran out."""


@dataclass
class Meter:
    left: int

    def spend(self, states: int) -> None:
        self.left -= states
        if self.left < 0:
            raise CountTooLargeError


class Box(NamedTuple):
    cells: list[int]
    clues: tuple[int, ...]


class GroupCount:
    def __init__(self, group: Group, by_mines: bool, meter: Meter) -> None:
        """Without `by_mines`, as when no total is shown, every solution counts as having 0."""
        self._unit = int(by_mines)
        are_counts = all(clue.allowed is None for clue in group.clues)
        self._boxes: list[Box] = []
        self._layers: list[dict[State, Ways]] = [{(): Counter({0: 1})}]
        self._moves: list[list[tuple[State, int, State]]] = []
        for box, fillings in _by_boxes(group) if are_counts else _by_cells(group):
            self._add_layer(box, fillings, meter)
        #: The group's solutions, by their number of mines.
        self.ways: Ways = self._layers[-1].get((), Counter())

    def _add_layer(self, box: Box, fillings: Fillings, meter: Meter) -> None:
        layer: defaultdict[State, Ways] = defaultdict(Counter)
        moves = []
        for state, ways in self._layers[-1].items():
            for mines, following in fillings(state):
                meter.spend(len(ways) + len(following))
                moves.append((state, mines, following))
                choices = comb(len(box.cells), mines)
                for before, count in ways.items():
                    layer[following][before + self._unit * mines] += count * choices
        self._boxes.append(box)
        self._layers.append(layer)
        self._moves.append(moves)

    def mined(self, weights: Mapping[int, int]) -> dict[int, int]:
        """For each cell, the solutions with a mine there, each weighted by its number of mines."""
        mined = {}
        after: Mapping[State, Mapping[int, int]] = {(): weights}
        for place, box in reversed(list(enumerate(self._boxes))):
            here: defaultdict[State, Ways] = defaultdict(Counter)
            box_mines = 0
            for state, mines, following in self._moves[place]:
                completions, choices = after.get(following, {}), comb(len(box.cells), mines)
                for before, count in self._layers[place][state].items():
                    weight = choices * completions.get(before + self._unit * mines, 0)
                    here[state][before] += weight
                    box_mines += mines * count * weight
            mined.update(dict.fromkeys(box.cells, box_mines // len(box.cells)))
            after = here
        return mined


def _by_boxes(group: Group) -> Iterator[tuple[Box, Fillings]]:
    """Each must be used before the next is asked for."""
    needs = {clue.id: clue.need for clue in group.clues}
    sizes = {clue.id: len(clue.cells) for clue in group.clues}
    room = dict(sizes)
    for box in _sweep_order(group):
        begun = {clue: needs[clue] for clue in box.clues if room[clue] == sizes[clue]}
        for clue in box.clues:
            room[clue] -= len(box.cells)
        yield box, partial(_fillings, box, begun, room)


def _by_cells(group: Group) -> Iterator[tuple[Box, Fillings]]:
    """Where clues are not all counts, no two cells need be alike. They are taken in the order of
    the patterns' diagrams, and a state has what is left of each half-done clue's patterns."""
    beginning = defaultdict(list)
    for clue in group.clues:
        patterns = clue.allowed or with_mines(frozenset(clue.cells), clue.need)
        beginning[min(clue.cells)].append((clue.id, patterns))
    for cell in sorted(group.cells):
        yield Box([cell], ()), partial(_values, cell, beginning[cell])


def _values(
    cell: int, begun: list[tuple[int, Patterns]], state: State
) -> Iterator[tuple[int, State]]:
    for value in SAFE, MINE:
        left = [(clue, branch(patterns, cell, value)) for clue, patterns in (*state, *begun)]
        if all(patterns is not NO_PATTERN for _, patterns in left):
            yield value, tuple(each for each in left if each[1] is not EVERY_PATTERN)


def _fillings(
    box: Box, begun: dict[int, int], room: dict[int, int], state: State
) -> Iterator[tuple[int, State]]:
    needs = begun | dict(state)
    fewest = max(0, *(needs.get(clue, 0) - room[clue] for clue in box.clues))
    most = min(len(box.cells), *(needs.get(clue, 0) for clue in box.clues))
    for mines in range(fewest, most + 1):
        left = needs | {clue: needs.get(clue, 0) - mines for clue in box.clues}
        yield mines, tuple(sorted(item for item in left.items() if item[1]))


def _sweep_order(group: Group) -> list[Box]:
    """Start at a far end, and always take a box of the half-done clue with the fewest left."""
    clues_of = defaultdict(list)
    for clue in group.clues:
        for cell in clue.cells:
            clues_of[cell].append(clue.id)
    cells_of = defaultdict(list)
    for cell in reversed(group.cells):  # Breadth-first order ends far from where it began.
        cells_of[tuple(clues_of[cell])].append(cell)
    waiting = defaultdict(list)
    for clues in cells_of:
        for clue_id in clues:
            waiting[clue_id].append(clues)
    order = []
    begun = dict.fromkeys(next(iter(cells_of)))
    while begun:
        nearest = min(begun, key=lambda clue: len(waiting[clue]))
        clues = min(waiting[nearest], key=lambda box: sum(clue not in begun for clue in box))
        order.append(Box(cells_of[clues], clues))
        for clue_id in clues:
            waiting[clue_id].remove(clues)
            begun[clue_id] = None
            if not waiting[clue_id]:
                del begun[clue_id]
    return order
