"""A board's geometry: its cells, which cells each clue counts, and how it is turned and drawn.

The rules and the oracle know nothing of this. They get only the clues that it numbers: one for each
cell, with that cell's index, then the rows, the columns, the regions and the pieces of any laws. If
mines may show numbers, one more for each cell follows. The total comes last. A hole keeps its
index, and is to them a safe cell that is decided from the start.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from itertools import count, product, takewhile
from typing import Any, TypeVar

from nogcp.model.cells import NONE, Cell, cell_name
from nogcp.model.errors import InputError, quote
from nogcp.model.grids import GRIDS, SQUARE, Outline
from nogcp.model.ids import short_hash
from nogcp.model.laws import LAWS, Piece
from nogcp.model.meanings import COUNT, MARK_WORDS, MEANINGS, MINE_NUMBER_WORDS, Meaning
from nogcp.model.readers import NEIGHBOURS, RING, is_dark
from nogcp.model.symmetry import EVERY_SYMMETRY, Standard, standard_form
from nogcp.model.wording import loading

Cells = tuple[Cell, ...]
Row = TypeVar("Row")


@dataclass(frozen=True)
class Shape:
    width: int
    height: int
    grid: str = SQUARE
    wrap: bool = False
    #: By index, the cells that each number counts. It stands in place of `grid` and `wrap`.
    graph: tuple[Cells, ...] | None = None
    holes: Cells = ()
    #: Each region's name and cells.
    regions: tuple[tuple[str, Cells], ...] = ()
    #: By index, in place of the grid's own.
    outlines: tuple[Outline, ...] | None = None
    #: What its numbers mean, and the names of its laws.
    numbers: str = field(default=COUNT, repr=False)
    laws: tuple[str, ...] = field(default=(), repr=False)
    #: Whether any of its counts may bear a mark, and any of its mines a number.
    has_marks: bool = field(default=False, repr=False)
    has_mine_numbers: bool = field(default=False, repr=False)
    #: The places among the regions of those that bear a mark.
    marked_regions: tuple[int, ...] = field(default=(), repr=False)
    #: Tells apart the definitions that a user has given to its kind of number and its laws.
    definitions: tuple[str, ...] = field(default=(), repr=False)

    def __hash__(self) -> int:
        """Shapes are the keys of caches on hot paths, so the hash is worked out once."""
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(tuple(self.__getstate__().values()))

    def __getstate__(self) -> dict[str, Any]:
        """What has been worked out and cached is not sent to other processes."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    # Cells.

    @cached_property
    def size(self) -> int:
        """The number of indices, which is that of the cells and holes together."""
        return self.width * self.height

    @cached_property
    def area(self) -> int:
        """The number of cells."""
        return self.size - len(self.holes)

    @property
    def cells(self) -> Cells:
        """Every cell and hole in row-major order, so that its place here is its index."""
        return _all_cells(self.width, self.height)

    @property
    def present(self) -> Cells:
        """The same without the holes."""
        return tuple(filter(self.has, self.cells)) if self.holes else self.cells

    @cached_property
    def _holes(self) -> frozenset[Cell]:
        return frozenset(self.holes)

    def has(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width and cell not in self._holes

    def index(self, cell: Cell) -> int:
        return cell[0] * self.width + cell[1]

    def cell(self, index: int) -> Cell:
        return divmod(index, self.width)

    def cells_at(self, indices: Iterable[int]) -> Cells:
        """The cells with these indices, in row-major order."""
        return tuple(map(self.cells.__getitem__, sorted(indices)))

    def share_decided(self, decided: int) -> float:
        """From a solver's count of decided cells, which includes the holes."""
        return (decided - len(self.holes)) / self.area

    # Who counts whom.

    @cached_property
    def is_plain(self) -> bool:
        """Whether this plays as the usual rectangle, with no clue but the usual ones."""
        is_drawn = self.wrap or self.graph or self.holes or self.regions
        return self.grid == SQUARE and not (is_drawn or self.is_patterned)

    @cached_property
    def is_patterned(self) -> bool:
        """Whether it has laws, or may have clues that are not counts."""
        return bool(self.numbers != COUNT or self.laws or self.has_marks or self.has_mine_numbers)

    @property
    def shows_its_layout(self) -> bool:
        """Whether the mines alone say what each cell will show."""
        return not (self.meaning.lies or self.has_marks or self.has_mine_numbers)

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells that a number in `cell` counts, in row-major order."""
        if self.graph:
            return list(self.graph[self.index(cell)])
        row, col = cell
        width, height, steps = self.width, self.height, GRIDS[self.grid].steps[row % 2]
        if self.wrap:
            found = sorted({((row + r) % height, (col + c) % width) for r, c in steps} - {cell})
        else:
            found = [
                (row + r, col + c)
                for r, c in steps
                if 0 <= row + r < height and 0 <= col + c < width
            ]
        if not self.holes:
            return found
        return [] if cell in self._holes else [near for near in found if near not in self._holes]

    def places(self, cell: Cell, reads: str) -> Sequence[Cell | None]:
        """Those that an `Automaton` reads, in its order."""
        row, col = cell
        if reads == NEIGHBOURS:
            return self.neighbours(cell)
        if reads == RING:
            ring = [(row + down, col + right) for down, right in GRIDS[self.grid].ring(row)]
            return [place if self.has(place) else None for place in ring]
        places: list[Cell | None] = []
        for down, right in (-1, 0), (0, -1), (0, 1), (1, 0):
            line = ((row + step * down, col + step * right) for step in count(1))
            places += [*takewhile(self.has, line), None]
        return places

    def within_two_steps(self, cell: Cell) -> list[Cell]:
        """The cells that a number on a mine counts. It reaches across holes."""
        steps, reached = GRIDS[self.grid].steps, {cell}
        for _ in range(2):
            reached |= {(row + r, col + c) for row, col in reached for r, c in steps[row % 2]}
        return sorted(filter(self.has, reached - {cell}))

    @cached_property
    def is_mutual(self) -> bool:
        """Whether each cell counts just the cells that count it. On every grid it does."""
        pairs = {(self.cell(i), near) for i, own in enumerate(self.graph or ()) for near in own}
        return all((near, cell) in pairs for cell, near in pairs)

    @property
    def most_counting(self) -> int:
        """No cell is counted by more numbers than this."""
        if not self.graph:
            return len(GRIDS[self.grid].steps[0])
        return max(Counter(near for own in self.graph for near in own).values(), default=0)

    @property
    def words(self) -> list[str]:
        """Sentences that say how it differs from the usual grid."""
        return self.grid_words + self.rule_words

    @property
    def grid_words(self) -> list[str]:
        sentences = [] if self.grid == SQUARE else [f"A number counts {GRIDS[self.grid].words}."]
        if self.graph:
            sentences.append("A number counts the cells that it is linked to.")
        if self.wrap:
            sentences.append("Opposite edges are joined.")
        return sentences

    @property
    def rule_words(self) -> list[str]:
        """Those of them that are about clues that are not counts."""
        sentences = [] if self.numbers == COUNT else [self.meaning.words]
        sentences += [LAWS[law].words for law in self.laws]
        if self.has_marks:
            sentences.append(MARK_WORDS)
        if self.has_mine_numbers:
            sentences.append(MINE_NUMBER_WORDS)
        return sentences

    # Clues.

    @cached_property
    def row_clues(self) -> range:
        return range(self.size, self.size + self.height)

    @cached_property
    def col_clues(self) -> range:
        return range(self.row_clues.stop, self.row_clues.stop + self.width)

    @cached_property
    def region_clues(self) -> range:
        return range(self.col_clues.stop, self.col_clues.stop + len(self.regions))

    @cached_property
    def total_clue(self) -> int:
        return self.mine_clues.stop

    @cached_property
    def meaning(self) -> Meaning:
        return MEANINGS[self.numbers]

    @cached_property
    def pieces(self) -> list[tuple[str, Piece]]:
        """Those of the laws, each with its law's name."""
        return [(law, piece) for law in self.laws for piece in LAWS[law].pieces(self)]

    @cached_property
    def law_clues(self) -> range:
        return range(self.region_clues.stop, self.region_clues.stop + len(self.pieces))

    @cached_property
    def mine_clues(self) -> range:
        return range(self.law_clues.stop, self.law_clues.stop + self.size * self.has_mine_numbers)

    def clue_cells(self, clue: int) -> Sequence[int]:
        """The indices of the cells that a clue counts, rising. NONE has none."""
        if clue == NONE:
            return ()
        if clue < self.size and self.numbers == COUNT:
            return [*map(self.index, self.neighbours(self.cell(clue)))]
        if clue < self.size or self.region_clues.start <= clue < self.total_clue:
            return sorted(map(self.index, self._listed_cells(clue)))
        indices = range(self.size)
        if clue in self.row_clues:
            indices = indices[self.row_clues.index(clue) * self.width :][: self.width]
        elif clue in self.col_clues:
            indices = indices[self.col_clues.index(clue) :: self.width]
        return [i for i in indices if self.cell(i) not in self._holes] if self.holes else indices

    def _listed_cells(self, clue: int) -> Sequence[Cell]:
        if clue < self.size:
            cell = self.cell(clue)
            return self.meaning.reader.cells(self, cell) if self.has(cell) else ()
        if clue in self.region_clues:
            return self.regions[self.region_clues.index(clue)][1]
        if clue in self.law_clues:
            return self.pieces[self.law_clues.index(clue)][1].cells
        return self.within_two_steps(self.cell(self.mine_clues.index(clue)))

    @cached_property
    def clue_name(self) -> Callable[[int], str]:
        """Gives `r3c4`, `row 2`, `col 5`, `region red` or `total`. A cell has its clue's name."""
        return lru_cache(maxsize=4096)(self._clue_name)

    def _clue_name(self, clue: int) -> str:
        if clue < self.size:
            return cell_name(self.cell(clue))
        if clue in self.law_clues:
            return self.pieces[self.law_clues.index(clue)][1].name
        if clue in self.mine_clues:
            return cell_name(self.cell(self.mine_clues.index(clue)))
        if clue in self.row_clues:
            return f"row {self.row_clues.index(clue)}"
        if clue in self.region_clues:
            return f"region {self.regions[self.region_clues.index(clue)][0]}"
        return f"col {self.col_clues.index(clue)}" if clue in self.col_clues else "total"

    @cached_property
    def fingerprint(self) -> str | None:
        """Of what a user's own number and laws do on this shape, if it has any."""
        if not self.definitions:
            return None
        reader = self.meaning.reader
        cells = self.present if self.meaning.own else ()
        clues = [
            (tuple(reader.cells(self, cell)), reader.diagram(self, cell).digest) for cell in cells
        ]
        own = (piece for law, piece in self.pieces if LAWS[law].own)
        clues += [(piece.cells, piece.diagram().digest) for piece in own if piece.diagram]
        return short_hash(repr(clues))

    # Turning and drawing.

    @cached_property
    def standard(self) -> Standard:
        """What this shape has in common with its rotations and reflections."""
        regions = [own for _, own in self.regions]
        if self.meaning.lopsided:
            regions.append(tuple(filter(is_dark, self.present)))
        if self.graph or self.holes or regions or GRIDS[self.grid].stagger:
            counted = {cell: self.neighbours(cell) for cell in self.present}
            key, symmetries = standard_form(self.width, self.height, counted, regions)
        else:
            key, symmetries = f"{self.grid} {self.wrap}".encode(), EVERY_SYMMETRY
        if self.numbers != COUNT or self.laws:
            key += f" {self.numbers} {self.laws}".encode()
        return Standard(key, symmetries)

    @property
    def has_outlines(self) -> bool:
        return bool(self.outlines or not self.graph)

    def outline(self, cell: Cell) -> Outline:
        """A cell's corners, if the shape `has_outlines`."""
        return self.outlines[self.index(cell)] if self.outlines else GRIDS[self.grid].outline(cell)


def definitions_of(numbers: str, laws: Sequence[str]) -> tuple[str, ...]:
    """Those that are in force now. A name that has lost its definition is an `InputError`."""
    rows: list[Any] = [row_of(MEANINGS, numbers, "kind of number")]
    rows += [row_of(LAWS, law, "law") for law in laws]
    return tuple([row.own.token for row in rows if row.own])


def row_of(table: Mapping[str, Row], name: object, what: str) -> Row:
    if not isinstance(name, str) or name not in table:
        raise InputError(
            f"unknown {what} {quote(name)}; use {', '.join(table)}; "
            f"one of your own must be loaded first ({loading()})"
        )
    return table[name]


#: One object serves for equal shapes, so that what it has worked out is shared.
make_shape = lru_cache(maxsize=64)(Shape)


def rectangle(width: int, height: int) -> Shape:
    return make_shape(width, height)


@lru_cache(maxsize=2)  # The largest board's cells take 60 MB.
def _all_cells(width: int, height: int) -> Cells:
    return tuple(product(range(height), range(width)))
