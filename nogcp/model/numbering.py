"""From a layout to the numbers that it shows, and from a shown number to its clue."""

from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import lru_cache

from nogcp.model.cells import NONE, Cell, Number
from nogcp.model.clue_system import Clue
from nogcp.model.diagrams import Diagram, Shown
from nogcp.model.meanings import COUNT, MARKED_NUMBER, MARKED_REGION, Marked, as_value
from nogcp.model.shape import Shape


@dataclass(frozen=True)
class Numbering:
    """It holds the layout, so no solver is given it."""

    shape: Shape
    mines: Set[Cell]
    too_high: Collection[Cell] = ()
    marks: Mapping[Cell, str] = field(default_factory=dict)

    def choices(self, cell: Cell) -> Shown:
        """The numbers that a safe cell could show. Only a kind that lies has two."""
        return self.shape.meaning.reader.shows(self.shape, cell, self.mines)

    def at(self, cell: Cell) -> Number:
        if self.shape.numbers == COUNT:
            count = len(self.mines & set(self.shape.neighbours(cell)))
            return Marked(count, self.marks[cell]) if cell in self.marks else count
        return self.choices(cell)[-1 if cell in self.too_high else 0]

    def on_mine(self, cell: Cell) -> int:
        return len(self.mines & set(self.shape.within_two_steps(cell)))


def law_numbers(shape: Shape, total: int | None) -> dict[int, int]:
    """By clue, for each piece of the laws: its count if it is a plain one, and otherwise NONE."""
    return {
        clue: total // piece.one_in if piece.one_in and total is not None else NONE
        for clue, (_, piece) in zip(shape.law_clues, shape.pieces, strict=True)
    }


@lru_cache(maxsize=2**15)
def diagram_of(shape: Shape, clue: int, is_marked: bool) -> Diagram | None:
    """None for a plain count."""
    if clue in shape.law_clues:
        make = shape.pieces[shape.law_clues.index(clue)][1].diagram
        return make() if make else None
    if clue >= shape.size:
        regions = shape.region_clues
        return MARKED_REGION.along(shape.regions[regions.index(clue)][1]) if is_marked else None
    if not shape.has(cell := shape.cell(clue)) or (shape.numbers == COUNT and not is_marked):
        return None
    return (MARKED_NUMBER if is_marked else shape.meaning.reader).diagram(shape, cell)


def clue_showing(shape: Shape, clue: int, number: Number, decided: Mapping[int, int]) -> Clue:
    """What a clue says of its cells that are not decided."""
    cells = _cells_of(shape, clue)
    diagram = diagram_of(shape, clue, isinstance(number, Marked)) if shape.is_patterned else None
    if diagram is None:
        return Clue(clue, cells, number).reduced(decided)
    law = shape.pieces[shape.law_clues.index(clue)][0] if clue in shape.law_clues else ""
    left = tuple([cell for cell in cells if cell not in decided])
    return Clue(clue, left, NONE, diagram.patterns(cells, as_value(number), decided), law)


@lru_cache(maxsize=2**12)
def _cells_of(shape: Shape, clue: int) -> tuple[int, ...]:
    return tuple(shape.clue_cells(clue))


def values_shown(shape: Shape, cell: int, layout: Sequence[int]) -> Shown:
    """What a number that is no count may read, from the value of every cell."""
    diagram = diagram_of(shape, cell, False)
    assert diagram
    return diagram.shows([layout[each] for each in _cells_of(shape, cell)])


def is_met(shape: Shape, clue: int, number: Number, mines: Set[int]) -> bool:
    values = [cell in mines for cell in _cells_of(shape, clue)]
    diagram = diagram_of(shape, clue, isinstance(number, Marked))
    return sum(values) == number if diagram is None else as_value(number) in diagram.shows(values)
