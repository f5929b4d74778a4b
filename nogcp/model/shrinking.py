"""Making a position smaller for as long as it keeps some property."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from nogcp.model.board import Board, shape_of
from nogcp.model.cells import MINE, SAFE, Cell
from nogcp.model.shape import Shape, rectangle
from nogcp.model.snapshots import decided_cells, listed_numbers, snapshot


class Sketch(NamedTuple):
    """A position whose numbers are read off a layout, so that any change leaves it solvable."""

    shape: Shape
    mines: frozenset[int]
    decided: frozenset[int]
    #: The clues that show their numbers.
    shown: frozenset[int]

    def board(self) -> Board:
        numbers = {c: len(self.mines.intersection(self.shape.clue_cells(c))) for c in self.shown}
        decided = [(cell, MINE if cell in self.mines else SAFE) for cell in self.decided]
        return snapshot(self.shape, decided, numbers)

    def without(self, clue: int) -> "Sketch":
        """With this clue hidden. If it is a cell, the cell is undecided."""
        return self._replace(decided=self.decided - {clue}, shown=self.shown - {clue})


def sketch_of(position: Board, layout: Iterable[Cell]) -> Sketch:
    """`layout` must fit the position, whose flags are decided mines."""
    shape = shape_of(position)
    shown = (clue for clue, number in listed_numbers(position).items() if number is not None)
    mines = frozenset(map(shape.index, layout))
    decided = decided_cells(position).keys() - map(shape.index, shape.holes)
    return Sketch(shape, mines, frozenset(decided), frozenset(shown))


def shrink(sketch: Sketch, holds: Callable[[Board], bool]) -> Board:
    """A position of which `holds` is still true, and from which no edge or clue can be dropped."""
    while True:
        before = sketch
        while cropped := next((s for s in _crops(sketch) if holds(s.board())), None):
            sketch = cropped
        for clue in sorted(sketch.shown | sketch.decided, reverse=True):
            fewer = sketch.without(clue), sketch._replace(shown=sketch.shown - {clue})
            sketch = next((s for s in fewer if s != sketch and holds(s.board())), sketch)
        if sketch == before:
            return sketch.board()


def _crops(sketch: Sketch) -> Iterator[Sketch]:
    """The position with rows or columns cut from one side, the largest cuts first. Only a plain
    grid is the same kind of board after that."""
    rows, cols = range(sketch.shape.height), range(sketch.shape.width)
    cut = (
        max(len(rows), len(cols)) // 2 if sketch.shape.is_plain and not sketch.shape.outlines else 0
    )
    while cut:
        for kept in (
            (rows[cut:], cols),
            (rows[:-cut], cols),
            (rows, cols[cut:]),
            (rows, cols[:-cut]),
        ):
            if all(kept):
                yield _cropped(sketch, *kept)
        cut //= 2


def _cropped(sketch: Sketch, rows: range, cols: range) -> Sketch:
    old, new = sketch.shape, rectangle(len(cols), len(rows))
    kept = [old.index((row, col)) for row in rows for col in cols]
    kept += [*(old.row_clues[row] for row in rows), *(old.col_clues[col] for col in cols)]
    renumbered = {clue: place for place, clue in enumerate([*kept, old.total_clue])}
    parts = sketch.mines, sketch.decided, sketch.shown
    return Sketch(new, *(frozenset(renumbered[i] for i in p & renumbered.keys()) for p in parts))
