"""A clue that is defined by a plain function of one cell, and the diagram that follows from it.

The function is run again and again. Each time that it asks about a cell which is not fixed yet, the
runs branch, so together they walk its decision tree.
"""

import numbers
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NoReturn

from nogcp.model.cells import NONE, Cell, cell_name
from nogcp.model.diagrams import Decisions, Diagram, Shown
from nogcp.model.errors import InputError, RuleError, quote, users_traceback
from nogcp.model.limits import MAX_PATHS, MAX_PATTERN_LENGTH
from nogcp.model.patterns import Patterns, either
from nogcp.model.readers import Ground

#: What a law's piece shows where it holds.
HOLDS: Shown = (NONE,)
#: A function that asks more often in one run is taken to be in an endless loop.
_MOST_QUESTIONS = 100_000
_LARGEST_NUMBER = 10**9


#: An end, or a cell with what follows if it is safe and if it is a mine.
_Tree = Patterns | tuple[Cell, Any, Any]


class _EndlessError(BaseException):
    """No `except Exception` in a user's function may swallow this."""


class Spot:
    """The cell that a user's number or law is about. Steps lead down and to the right from it."""

    def __init__(self, ground: Ground, cell: Cell, is_mine: Callable[[Cell], bool]) -> None:
        self._ground, self._cell, self._is_mine = ground, cell, is_mine
        self._questions = 0
        #: What it has been asked of the shape: its place, and whether each step leads to a cell.
        self._told_place = False
        self._told_steps: dict[Cell, bool] = {}

    @property
    def row(self) -> int:
        self._told_place = True
        return self._cell[0]

    @property
    def col(self) -> int:
        self._told_place = True
        return self._cell[1]

    def exists(self, down: int, right: int) -> bool:
        """Whether there is a cell that far away. There is none off the board or in a hole."""
        self._questions += 1
        if self._questions > _MOST_QUESTIONS:
            raise _EndlessError
        found = self._told_steps.get((down, right))
        if found is None:
            if not all(isinstance(step, numbers.Integral) for step in (down, right)):
                raise TypeError(f"steps are whole numbers, not {down!r} and {right!r}")
            found = self._ground.has((self._cell[0] + down, self._cell[1] + right))
            self._told_steps[int(down), int(right)] = found
        return found

    def mine(self, down: int, right: int) -> bool:
        """Whether the cell that far away holds a mine. It is false where there is no cell."""
        if not self.exists(down, right):
            return False
        return self._is_mine((self._cell[0] + int(down), self._cell[1] + int(right)))


class _Derived(NamedTuple):
    """It serves every cell from which the same steps lead to cells."""

    surroundings: dict[Cell, bool]
    #: The steps to the clue's cells, in row-major order.
    steps: list[Cell]
    diagram: Diagram
    #: The one cell that it serves, if the function asked for its place.
    only_at: Cell | None


@dataclass(frozen=True, eq=False)
class Function:
    """A `Definition`. For a law it returns whether that holds, and for a number what is shown."""

    name: str
    function: Callable[[Spot], Any]
    is_law: bool
    _derived: list[_Derived] = field(default_factory=list)

    def shows(self, ground: Ground, cell: Cell, mines: Container[Cell]) -> Shown:
        asked: dict[Cell, bool] = {}
        spot = self._spot(ground, cell, lambda place: asked.setdefault(place, place in mines))
        return self._run(spot, asked)

    def cells(self, ground: Ground, cell: Cell) -> list[Cell]:
        row, col = cell
        return [(row + down, col + right) for down, right in self._at(ground, cell).steps]

    def diagram(self, ground: Ground, cell: Cell) -> Diagram:
        return self._at(ground, cell).diagram

    def _spot(self, ground: Ground, cell: Cell, is_mine: Callable[[Cell], bool]) -> Spot:
        """A number stands in a safe cell."""
        if self.is_law:
            return Spot(ground, cell, is_mine)
        return Spot(ground, cell, lambda place: place != cell and is_mine(place))

    def _at(self, ground: Ground, cell: Cell) -> _Derived:
        row, col = cell
        for each in self._derived:
            told = each.surroundings.items()
            if each.only_at in (None, cell) and all(
                ground.has((row + down, col + right)) == found for (down, right), found in told
            ):
                return each
        self._derived.append(self._derive(ground, cell))
        return self._derived[-1]

    def _derive(self, ground: Ground, cell: Cell) -> _Derived:
        walk = _Exploration(self, ground, cell)
        root = walk.tree()
        read = sorted(walk.read)
        try:
            diagram = walk.decisions.diagram(root, [row * ground.width + col for row, col in read])
        except InputError as error:
            self._refuse(cell, f"is too intricate: {error}")
        steps = [(row - cell[0], col - cell[1]) for row, col in read]
        return _Derived(
            walk.spot._told_steps, steps, diagram, cell if walk.spot._told_place else None
        )

    def _run(self, spot: Spot, asked: dict[Cell, bool]) -> Shown:
        spot._questions = 0
        try:
            answer = self.function(spot)
        except _EndlessError:
            self._refuse(spot._cell, f"asks over {_MOST_QUESTIONS:,} questions", asked)
        except (Exception, SystemExit) as error:
            self._refuse(spot._cell, "raises an exception", asked, f":\n{users_traceback(error)}")
        shown = _as_a_verdict(answer) if self.is_law else _as_a_number(answer)
        if shown is None:
            wanted = (
                "True or False"
                if self.is_law
                else "an int of up to nine digits, or a tuple of them"
            )
            self._refuse(
                spot._cell, f"returns {quote(answer)}", asked, f"; it must return {wanted}"
            )
        return shown

    def _refuse(
        self, cell: Cell, fault: str, asked: dict[Cell, bool] | None = None, more: str = ""
    ) -> NoReturn:
        if asked is not None:
            mines = [cell_name(place) for place in sorted(asked) if asked[place]]
            fault += (
                f" where the only mines are {' '.join(mines)}"
                if mines
                else " where no cell is a mine"
            )
        kind = "law" if self.is_law else "number"
        raise RuleError(f"the {kind} {self.name} at {cell_name(cell)} {fault}{more}") from None


def _as_a_verdict(answer: object) -> Shown | None:
    if type(answer).__name__ != "bool":  # NumPy's has that name too.
        return None
    return HOLDS if answer else ()


def _as_a_number(answer: Any) -> Shown | None:
    parts = answer if isinstance(answer, tuple) else (answer,)
    for part in parts:
        is_whole = isinstance(part, numbers.Integral) and not isinstance(part, bool)
        if not is_whole or abs(int(part)) >= _LARGEST_NUMBER:
            return None
    return (tuple(map(int, parts)),) if isinstance(answer, tuple) else (int(answer),)


class _Exploration:
    """Over the decision tree of a function at one cell."""

    def __init__(self, function: Function, ground: Ground, cell: Cell) -> None:
        self._function, self._width, self._cell = function, ground.width, cell
        self.spot = function._spot(ground, cell, self._is_mine)
        self.decisions, self.read = Decisions(), set[Cell]()
        #: The values that lead to the branch in hand, and all that the last run asked, in order.
        self._fixed: dict[Cell, bool] = {}
        self._asked: dict[Cell, bool] = {}
        self._paths = 0

    def _is_mine(self, place: Cell) -> bool:
        return self._asked.setdefault(place, self._fixed.get(place, False))

    def tree(self) -> Patterns:
        """The whole tree is walked first, so that one which is too large is refused quickly."""
        return self._ordered(self._onwards())

    def _onwards(self) -> _Tree:
        """All that follows from the fixed values. One run finds its path with no further mine."""
        shown, path = self._path()
        found: _Tree = self.decisions.end(shown)
        for depth in reversed(range(len(self._fixed), len(path))):
            self._fixed = dict(path[:depth]) | {path[depth][0]: True}
            found = path[depth][0], found, self._onwards()
        return found

    def _ordered(self, tree: _Tree) -> Patterns:
        if isinstance(tree, Patterns):
            return tree
        (row, col), if_safe, if_mine = tree
        return either(row * self._width + col, self._ordered(if_safe), self._ordered(if_mine))

    def _path(self) -> tuple[Shown, list[tuple[Cell, bool]]]:
        refuse = self._function._refuse
        self._paths += 1
        if self._paths > MAX_PATHS:
            refuse(self._cell, f"takes more than the limit of {MAX_PATHS:,} paths")
        first, second = self._one_run(), self._one_run()
        if first != second or first[1][: len(self._fixed)] != list(self._fixed.items()):
            refuse(self._cell, "does not always do the same", self._fixed)
        self.read.update(self._asked)
        if len(self.read) > MAX_PATTERN_LENGTH:
            refuse(self._cell, f"reads more than the limit of {MAX_PATTERN_LENGTH} cells")
        return first

    def _one_run(self) -> tuple[Shown, list[tuple[Cell, bool]]]:
        self._asked = {}
        return self._function._run(self.spot, self._asked), list(self._asked.items())
