"""Reading a `Visible` from Python. Cells and clues are indices here, as in the arrays."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any

import numpy as np

from nogcp.kernels.compiled import Array, direct
from nogcp.kernels.diagrams import IMPOSSIBLE, PLAIN, diagrams_of
from nogcp.kernels.visible import Visible
from nogcp.kernels.walk import first_unmeetable
from nogcp.model.board import Board
from nogcp.model.cells import MINE, NONE, UNDECIDED, Literal, Number
from nogcp.model.clue_system import Clue, ClueSystem
from nogcp.model.numbering import clue_showing
from nogcp.model.patterns import NO_PATTERN
from nogcp.model.shape import Shape
from nogcp.model.snapshots import snapshot
from nogcp.model.trace import CluePair, Core

_first_unmeetable = direct(first_unmeetable)


class _Columns:
    """The arrays' fields as memory views, which Python reads ten times faster than NumPy
    records."""

    def __init__(self, visible: Visible) -> None:
        cells, clues = visible.cells, visible.clues
        self.state, self.proved = _column(cells["state"]), _column(cells["proved"])
        self.heavy, self.light = _column(cells["heavy"]), _column(cells["light"])
        self.first, self.last = _column(clues["first"]), _column(clues["last"])
        self.need, self.shown = _column(clues["need"]), _column(clues["shown"])
        self.root, self.shows = _column(clues["root"]), _column(clues["shows"])
        self.links, self.trail = _column(visible.links), _column(visible.trail)


def _column(array: Array) -> Any:
    return memoryview(array)


class View:
    def __init__(self, shape: Shape, visible: Visible) -> None:
        self.shape, self._visible = shape, visible

    @cached_property
    def _columns(self) -> _Columns:
        return _Columns(self._visible)

    @property
    def decided(self) -> int:
        """How many cells are decided. It is also a mark for `since` and `rewind`."""
        return int(self._visible.tally["decided"])

    @property
    def has_proved(self) -> bool:
        """Whether some cells are proved and not yet decided."""
        return bool(self._visible.tally["proved"] > self._visible.tally["decided"])

    @property
    def mines_decided(self) -> int:
        return int(np.count_nonzero(self._visible.cells["state"] == MINE))

    @property
    def assumptions(self) -> int:
        """How many assumptions the rules have made, ever."""
        return int(self._visible.tally["assumptions"])

    @property
    def conflict(self) -> CluePair | Core:
        """The clues that could not be met, after a contradiction."""
        tally = self._visible.tally
        return self._reason(int(tally["conflict_heavy"]), int(tally["conflict_light"]))

    def _reason(self, heavy: int, light: int) -> CluePair | Core:
        """Only counts are squeezed."""
        pair = CluePair(heavy, light)
        if self.shape.is_patterned and heavy != NONE and self._columns.root[heavy] != PLAIN:
            return Core(tuple(pair.clues))
        return pair

    @property
    def shows_diagrams(self) -> bool:
        """Whether any clue in view is no count."""
        return self.shape.is_patterned and bool(self._visible.clues["root"].any())

    def state(self, cell: int) -> int:
        return int(self._columns.state[cell])

    def is_decided(self, cell: int) -> bool:
        return bool(self._columns.state[cell] != UNDECIDED)

    def is_shown(self, clue: int) -> bool:
        return bool(self._visible.clues[clue]["shown"])

    def is_far(self, cell: int) -> bool:
        """Whether no shown clue but the total holds a cell."""
        return not self.clues_of(cell)

    def clues_of(self, cell: int) -> list[int]:
        """The shown clues that hold a cell, the total aside."""
        first, last, *_ = self._visible.cells[cell].item()
        shown = self._columns.shown
        return [clue for clue in self._columns.links[first:last] if shown[clue]]

    def reduced(self, shown_clue: int) -> tuple[list[int], int]:
        """A count's undecided cells, and the mines among them."""
        columns = self._columns
        state = columns.state
        cells = columns.links[columns.first[shown_clue] : columns.last[shown_clue]]
        return [cell for cell in cells if state[cell] == UNDECIDED], columns.need[shown_clue]

    def clue(self, shown_clue: int) -> Clue:
        """What it says of its undecided cells."""
        columns, (cells, need) = self._columns, self.reduced(shown_clue)
        root, code = columns.root[shown_clue], columns.shows[shown_clue]
        if root == PLAIN:
            return Clue(shown_clue, tuple(cells), need)
        if code == IMPOSSIBLE:
            return Clue(shown_clue, tuple(cells), NONE, NO_PATTERN)
        held = columns.links[columns.first[shown_clue] : columns.last[shown_clue]]
        decided = {cell: columns.state[cell] for cell in held if columns.state[cell] != UNDECIDED}
        number = diagrams_of(self.shape).number_of(root, code)
        return clue_showing(self.shape, shown_clue, number, decided)

    def unmeetable_clues(self) -> list[int]:
        """The first that cannot be met even alone, if there is one. The oracle never sees a clue
        with no cell left."""
        first = _first_unmeetable(self._visible)
        return [] if first == NONE else [first]

    def clue_system(self) -> ClueSystem:
        """The same position as plain data."""
        clues, total = self._visible.clues, self.shape.total_clue
        active = np.flatnonzero(clues["shown"][:-1] & (clues["free"][:-1] > 0)).tolist()
        return ClueSystem(
            np.flatnonzero(self._visible.cells["state"] == UNDECIDED).tolist(),
            list(map(self.clue, active)),
            self._columns.need[total] if self._columns.shown[total] else None,
        )

    def shown_numbers(self) -> dict[int, Number]:
        """By clue, the numbers that the player can read."""
        return _numbers(self.shape, *self._shown())

    def _shown(self) -> tuple[Array, Array, Array]:
        clues = self._visible.clues
        shown = np.flatnonzero(clues["shown"])
        return shown, clues["root"][shown], clues["shows"][shown]

    def freeze(self) -> Callable[[], Board]:
        """A way to get this position as a static board later on. It keeps only copies."""
        return partial(_board, self.shape, self._visible.cells["state"].copy(), *self._shown())

    def since(self, mark: int) -> list[Literal]:
        """The cells proved since `mark`, with their values, in order."""
        proved, cells = self._columns.proved, self._columns.trail
        return [(cell, proved[cell]) for cell in cells[mark : self._visible.tally["proved"]]]

    def reasons_since(self, mark: int) -> list[tuple[Literal, CluePair | Core]]:
        """The same, each with the clues that proved it if `count`, `subset` or `pair` did."""
        heavy, light = self._columns.heavy, self._columns.light
        return [(each, self._reason(heavy[each[0]], light[each[0]])) for each in self.since(mark)]

    def reasons(self, proved: Iterable[Literal]) -> dict[CluePair | Core, list[Literal]]:
        """Some cells by their reasons, which outlast a rewind."""
        heavy, light, found = self._columns.heavy, self._columns.light, defaultdict(list)
        for literal in proved:
            found[heavy[literal[0]], light[literal[0]]].append(literal)
        return {self._reason(*pair): literals for pair, literals in found.items()}


def _numbers(shape: Shape, shown: Array, roots: Array, codes: Array) -> dict[int, Number]:
    numbers = codes.tolist()
    if shape.is_patterned:
        numbers = map(diagrams_of(shape).number_of, roots.tolist(), numbers)
    return dict(zip(shown.tolist(), numbers, strict=True))


def _board(shape: Shape, states: Array, shown: Array, roots: Array, codes: Array) -> Board:
    decided = [(cell, state) for cell, state in enumerate(states.tolist()) if state != UNDECIDED]
    return snapshot(shape, decided, _numbers(shape, shown, roots, codes))
