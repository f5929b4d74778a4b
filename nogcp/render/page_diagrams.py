"""The clues that are not counts, as the page of play needs them for its hints."""

from nogcp.model.board import Board, numbering_of, shape_of, stored_mines
from nogcp.model.board_checks import CLASSIC
from nogcp.model.cells import Number
from nogcp.model.diagrams import Diagram, showing
from nogcp.model.meanings import Marked, as_value
from nogcp.model.numbering import diagram_of, law_numbers
from nogcp.model.snapshots import listed_numbers
from nogcp.render.page_parts import Data

#: A page would be slow to find a hint with a larger diagram, so its stored proof serves there. One
#: over the whole board is paired with every other clue.
MOST_NODES, MOST_NODES_OVER_ALL_CELLS = 5_000, 300


class PageDiagrams:
    """Levels share them."""

    def __init__(self) -> None:
        self._places: dict[tuple[Diagram, Number], int] = {}

    def level(self, board: Board) -> Data:
        """`patterns` has each such clue's diagram, or None if that is too large."""
        shape, patterns, law_counts = shape_of(board), dict[int, int | None](), {}
        for clue, number in _every_number(board).items():
            whole, value = diagram_of(shape, clue, isinstance(number, Marked)), as_value(number)
            if whole is not None:
                most = MOST_NODES_OVER_ALL_CELLS if len(whole.layers) == shape.size else MOST_NODES
                fits = showing(whole, value).size <= most
                patterns[clue] = self._place_of(whole, value) if fits else None
            elif clue in shape.law_clues:
                law_counts[clue] = number
        return {"patterns": patterns, "lawCounts": law_counts}

    def _place_of(self, diagram: Diagram, value: Number) -> int:
        return self._places.setdefault((diagram, value), len(self._places))

    def listed(self) -> list[Data]:
        return [
            showing(whole, value).stated | {"counts": whole.counts_showing(value)}
            for whole, value in self._places
        ]


def _every_number(board: Board) -> dict[int, Number]:
    """By clue, those that show or may come to."""
    shape, mines = shape_of(board), stored_mines(board)
    numbers = law_numbers(shape, len(mines))
    if board.kind == CLASSIC:
        numbering = numbering_of(board, mines)
        safe = (cell for cell in shape.present if cell not in numbering.mines)
        numbers |= {shape.index(cell): numbering.at(cell) for cell in safe}
    return numbers | {clue: n for clue, n in listed_numbers(board).items() if n is not None}
