"""Between a static board whose flags are decided mines, and the clues that it shows."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from nogcp.model.board import Board, shape_fields, shape_of, trusted_board
from nogcp.model.cells import MINE, SAFE, Cell, Literal, Number, OpenCell, cell_name
from nogcp.model.clue_system import ClueSystem
from nogcp.model.laws import LAWS, shares_the_total
from nogcp.model.meanings import Marked
from nogcp.model.numbering import clue_showing, law_numbers
from nogcp.model.shape import Shape
from nogcp.model.shape_checks import Region, shown_count


def listed_numbers(board: Board) -> dict[int, Number | None]:
    """By clue: the numbers that a board lists. None is an open cell that shows none."""
    numbers = {row * board.width + col: number for row, col, number in board.clues}
    for row, col, mark in board.marks:
        if (number := numbers.get(row * board.width + col)) is not None:
            numbers[row * board.width + col] = Marked(number, mark)
    return numbers | listed_counts(board)


def listed_counts(board: Board) -> dict[int, int]:
    """The same for the rows, the columns, the regions and the total."""
    shape, shown = shape_of(board), dict[int, int]()
    for clues, counts in (
        (shape.row_clues, board.row_counts),
        (shape.col_clues, board.col_counts),
        (shape.region_clues, [*map(shown_count, board.regions)]),
    ):
        if counts:
            shown |= {i: n for i, n in zip(clues, counts, strict=False) if n is not None}
    if board.total is not None:
        shown[shape.total_clue] = board.total
    return shown


def snapshot(shape: Shape, decided: Iterable[Literal], numbers: Mapping[int, Number]) -> Board:
    """The board that shows these numbers, by clue, with these cells decided."""
    cells, known = shape.cells, sorted(decided)
    if shape.holes:
        known = [(index, value) for index, value in known if shape.has(cells[index])]
    fields = {
        **shape_fields(shape, map(numbers.get, shape.region_clues)),
        "clues": tuple([(*cells[i], numbers.get(i)) for i, value in known if value == SAFE]),
        "flags": tuple([cells[i] for i, value in known if value == MINE]),
        "total": numbers.get(shape.total_clue),
    }
    for key, clues in ("row_counts", shape.row_clues), ("col_counts", shape.col_clues):
        if not numbers.keys().isdisjoint(clues):
            fields[key] = tuple(map(numbers.get, clues))
    if shape.is_patterned:
        _settle_variant(shape, numbers, fields)
    return trusted_board(fields)


def _settle_variant(shape: Shape, numbers: Mapping[int, Number], fields: dict[str, Any]) -> None:
    """Write what is not a plain number as a static record must."""
    fields.update(split_marks(fields["clues"]))
    on_mines = {
        c: numbers[k] for k, c in zip(shape.mine_clues, shape.cells, strict=False) if k in numbers
    }
    fields["regions"] = with_mine_numbers(shape, fields.get("regions", ()), on_mines)
    if shares_the_total(shape.laws) and fields["total"] is None:  # Such a law needs a total.
        pieces = zip(shape.law_clues, shape.pieces, strict=True)
        counts = tuple(numbers[clue] for clue, (law, _) in pieces if LAWS[law].shares_the_total)
        fields.update(row_counts=counts[: shape.height], col_counts=counts[shape.height :])
        fields["laws"] = tuple(law for law in shape.laws if not LAWS[law].shares_the_total)


def split_marks(clues: Sequence[OpenCell]) -> dict[str, Any]:
    """A board's `clues` and `marks`, from open cells whose numbers may bear marks."""
    marks = tuple((row, col, n.mark) for row, col, n in clues if isinstance(n, Marked))
    plain = tuple((row, col, int(n) if isinstance(n, Marked) else n) for row, col, n in clues)
    return {"clues": plain, "marks": marks}


def with_mine_numbers(
    shape: Shape, regions: Sequence[Region], numbers: Mapping[Cell, int]
) -> tuple[Region, ...]:
    """The regions, and one more for each number on a mine, named after that cell."""
    taken, more = {region.name for region in regions}, []
    for cell, number in sorted(numbers.items()):
        name, cells = cell_name(cell), tuple(shape.within_two_steps(cell))
        while name in taken:
            name += "'"
        more += [Region(name, cells, number)] if cells else []
    return *regions, *more


def decided_cells(board: Board) -> dict[int, int]:
    index = shape_of(board).index
    safe = [*board.holes, *(clue[:2] for clue in board.clues)]
    return {index(cell): SAFE for cell in safe} | {index(flag): MINE for flag in board.flags}


def clue_system_of(board: Board) -> ClueSystem:
    shape, decided = shape_of(board), decided_cells(board)
    clues = []
    for clue, number in sorted((listed_numbers(board) | law_numbers(shape, board.total)).items()):
        if number is not None and clue != shape.total_clue:
            reduced = clue_showing(shape, clue, number, decided)
            clues += [reduced] if reduced.cells else []
    total = None if board.total is None else board.total - len(board.flags)
    return ClueSystem([cell for cell in range(shape.size) if cell not in decided], clues, total)
