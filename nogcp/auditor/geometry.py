"""Which cells a number counts, and which layouts are alike. The auditor works that out itself."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from nogcp.model.board import Board
from nogcp.model.cells import Cell
from nogcp.model.shape import definitions_of

#: By grid: whether a cell so many rows down and half-cells across is counted.
_IS_COUNTED: dict[str, Callable[[int, int], bool]] = {
    "square": lambda down, across: max(down, across / 2) == 1,
    "cross": lambda down, across: down + across / 2 == 1,
    "plus": lambda down, across: not (down and across) and down + across / 2 in (1, 2),
    "knight": lambda down, across: down * across / 2 == 2,
    "hex": lambda down, across: (down, across) in [(0, 2), (1, 1)],
}


@dataclass(frozen=True)
class Geometry:
    width: int
    height: int
    grid: str
    wrap: bool
    graph: tuple[tuple[Cell, ...], ...] | None
    holes: frozenset[Cell]
    regions: tuple[tuple[Cell, ...], ...]
    numbers: str = "count"
    laws: tuple[str, ...] = ()
    #: Tells apart what a user has meant by those names.
    definitions: tuple[str, ...] = ()

    @classmethod
    def of(cls, board: Board) -> "Geometry":
        size, regions = (board.width, board.height), tuple(each.cells for each in board.regions)
        graph, holes = board.neighbours, frozenset(board.holes)
        own = definitions_of(board.numbers, board.laws)
        return cls(
            *size, board.grid, board.wrap, graph, holes, regions, board.numbers, board.laws, own
        )

    def cells(
        self, rows: Iterable[int] | None = None, cols: Iterable[int] | None = None
    ) -> list[Cell]:
        """All the cells, or those of some rows or columns."""
        places = product(rows or range(self.height), cols or range(self.width))
        return [cell for cell in places if cell not in self.holes]

    def neighbours(self, cell: Cell) -> list[Cell]:
        if self.graph is not None:
            return list(self.graph[cell[0] * self.width + cell[1]])
        places = {(cell[0] + r, cell[1] + c) for r, c in _offsets(self.grid, cell[0] % 2)}
        if self.wrap:
            places = {(row % self.height, col % self.width) for row, col in places}
        on_board = ((r, c) for r, c in places if 0 <= r < self.height and 0 <= c < self.width)
        return sorted(other for other in on_board if other != cell and other not in self.holes)

    def has(self, cell: Cell) -> bool:
        return (
            cell[0] in range(self.height)
            and cell[1] in range(self.width)
            and cell not in self.holes
        )

    def ring(self, cell: Cell) -> list[Cell]:
        """The places around a cell, clockwise, whether they exist or not."""
        row, col = cell
        above, below = (
            [(row + r, col + c) for r, c in _offsets(self.grid, row % 2) if r == down]
            for down in (-1, 1)
        )
        return [*above, (row, col + 1), *reversed(below), (row, col - 1)]

    def lines(self, cell: Cell) -> list[list[Cell]]:
        """The cells that it looks along, the nearest first."""
        lines = []
        for down, right in (0, 1), (1, 0), (0, -1), (-1, 0):
            lines.append([cell])
            while self.has(ahead := (lines[-1][-1][0] + down, lines[-1][-1][1] + right)):
                lines[-1].append(ahead)
        return [line[1:] for line in lines]

    def two_steps_from(self, cell: Cell) -> list[Cell]:
        places = {*self.ring(cell), *(far for near in self.ring(cell) for far in self.ring(near))}
        return sorted(filter(self.has, places - {cell}))


@lru_cache
def _offsets(grid: str, row: int) -> list[Cell]:
    def across(down: int, right: int) -> int:
        return 2 * right + ((row + down) % 2 - row % 2 if grid == "hex" else 0)

    near = product(range(-2, 3), repeat=2)
    return [(r, c) for r, c in near if _IS_COUNTED[grid](abs(r), abs(across(r, c)))]


def likeness(geometry: Geometry, mines: Iterable[Cell]) -> bytes:
    """The same for two boards if turning or mirroring one gives the other's shape and mines."""
    listed = list(mines)
    views = ((shape, sorted(map(moved.__getitem__, listed))) for shape, moved in _views(geometry))
    return _digest(min(views))


@lru_cache(maxsize=4)
def _views(geometry: Geometry) -> list[tuple[bytes, dict[Cell, Cell]]]:
    """Each way round: a digest of the shape, and where each cell goes."""
    counted = {cell: geometry.neighbours(cell) for cell in geometry.cells()}
    views = []
    for rows in _ways_round(geometry):
        moved = {cell: (r, c) for r, row in enumerate(rows) for c, cell in enumerate(row)}
        graph = sorted(
            (moved[c], sorted(map(moved.__getitem__, near))) for c, near in counted.items()
        )
        regions = sorted(sorted(map(moved.__getitem__, cells)) for cells in geometry.regions)
        is_checkered = geometry.numbers == "checkered"
        dark = sorted(moved[cell] for cell in counted if is_checkered and sum(cell) % 2)
        rules = geometry.numbers, geometry.laws, dark
        views.append((_digest((len(rows), len(rows[0]), graph, regions, rules)), moved))
    return views


def _ways_round(geometry: Geometry) -> Iterator[list[list[Cell]]]:
    rows = [[(row, col) for col in range(geometry.width)] for row in range(geometry.height)]
    for _quarter_turn in range(4):
        rows = [list(row) for row in zip(*reversed(rows), strict=True)]
        yield from (rows, rows[::-1])


def _digest(value: object) -> bytes:
    return hashlib.sha256(repr(value).encode()).digest()
