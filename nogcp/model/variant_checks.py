"""Checks of the keys that give a board clues that are not counts."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from typing import Any

from nogcp.model.cells import Cell, Number
from nogcp.model.checks import check_cell, check_cells, check_list, distinct
from nogcp.model.errors import AnswerError, InputError, quote
from nogcp.model.grids import GRIDS, SQUARE
from nogcp.model.laws import BALANCE, LAWS
from nogcp.model.limits import MAX_NEIGHBOURS, MAX_PATTERN_LENGTH, MAX_PATTERNED_CELLS, whole_number
from nogcp.model.meanings import COUNT, LINES, MEANINGS, RING, Marked, number_text, runs_around
from nogcp.model.numbering import Numbering, clue_showing, law_numbers
from nogcp.model.shape import Shape
from nogcp.model.shape_checks import MarkedRegion, Region, check_mark, shown_count
from nogcp.model.text import counted

Fields = dict[str, Any]

#: The keys that format version 3 added, each with the value that it has on a board of counts.
VARIANT_KEYS: Fields = {
    "numbers": COUNT,
    "too_high": (),
    "laws": (),
    "marks": (),
    "mine_numbers": (),
}
#: All that a cell can show where numbers are `walls`. Board codes store a place in this list.
WALLS = sorted({runs_around(ring) for ring in product((0, 1), repeat=8)})
_WITH_RINGS = (SQUARE, "hex")


def checked_variant(
    given: Mapping[str, Any], shape: Shape, regions: tuple[Region, ...]
) -> tuple[Shape, Fields]:
    """The shape with its kinds of clue, and those keys in their standard form."""
    has_marked_regions = any(isinstance(region, MarkedRegion) for region in regions)
    if not has_marked_regions and all(given[key] is plain for key, plain in VARIANT_KEYS.items()):
        return shape, {}
    numbers, laws = given["numbers"], check_laws(given["laws"])
    check_meaning(numbers)
    marks = distinct([_mark(each, shape) for each in check_list(given["marks"], "marks")], "mark")
    clean = {"numbers": numbers, "laws": laws, "marks": marks}
    clean["too_high"] = check_cells(given["too_high"], "too_high cell", shape)
    clean["mine_numbers"] = check_cells(given["mine_numbers"], "mine number", shape)
    kinds = {"has_marks": bool(marks or has_marked_regions)}
    kinds["has_mine_numbers"] = bool(clean["mine_numbers"])
    shape = replace(shape, numbers=numbers, laws=laws, **kinds)  # type: ignore[arg-type]
    if marks and numbers != COUNT:
        raise InputError(f"marks go on numbers that count, and these are {numbers}")
    if clean["too_high"] and numbers != "liar":
        raise InputError('too_high goes with "numbers": "liar"')
    _check_grid(shape, bool(marks))
    _check_size(shape)
    return shape, clean


def check_meaning(numbers: object) -> None:
    if not isinstance(numbers, str) or numbers not in MEANINGS:
        raise InputError(f"unknown kind of number {quote(numbers)}; use {', '.join(MEANINGS)}")


def check_laws(value: object) -> tuple[str, ...]:
    laws = check_list(value, "laws", "a list of names")
    for law in laws:
        if not isinstance(law, str) or law not in LAWS:
            raise InputError(f"unknown law {quote(law)}; use {', '.join(LAWS)}")
    return tuple(sorted(set(laws)))


def _mark(value: object, shape: Shape) -> tuple[int, int, str]:
    *place, mark = check_list(value, "a mark", "[row, column, mark]", length=3)
    return (*check_cell(place, "mark", shape), check_mark(mark))


def _check_grid(shape: Shape, has_marked_numbers: bool) -> None:
    reads, needs = MEANINGS[shape.numbers].reads, dict[str, tuple[str, ...]]()
    if reads in (RING, LINES):
        needs[f"{shape.numbers} numbers"] = _WITH_RINGS if reads == RING else (SQUARE,)
    if has_marked_numbers:
        needs["marks"] = _WITH_RINGS
    if shape.has_mine_numbers:
        needs["mine numbers"] = _WITH_RINGS
    if shape.laws:
        needs["laws"] = tuple(name for name, grid in GRIDS.items() if not grid.stagger)
    for what, grids in needs.items():
        if shape.wrap or shape.graph:
            raise InputError(f"{what} do not go with {'wrap' if shape.wrap else 'neighbours'}")
        if shape.grid not in grids:
            raise InputError(f"{what} need the grid {' or '.join(grids)}, not {shape.grid}")


def _check_size(shape: Shape) -> None:
    if shape.is_patterned and shape.size > MAX_PATTERNED_CELLS:
        raise InputError(
            f"a board with clues that are not counts may have {MAX_PATTERNED_CELLS:,} places, "
            f"not {shape.size:,}"
        )
    longest = max(map(len, shape.graph)) if shape.graph else 0
    if MEANINGS[shape.numbers].reads == LINES:
        longest = shape.width + shape.height - 2
    if shape.numbers != COUNT and longest > MAX_PATTERN_LENGTH:
        raise InputError(
            f"a {shape.numbers} number may read {MAX_PATTERN_LENGTH} cells, not {longest}"
        )


def check_number(value: object, cell: Cell, shape: Shape) -> Number:
    """Only its form, unless it is a count. The solver finds one that cannot be met."""
    name = f"the number at {cell}"
    if shape.numbers == COUNT:
        return whole_number(value, name, 0, len(shape.neighbours(cell)))
    if shape.numbers != "walls":
        return whole_number(value, name, 0, MAX_NEIGHBOURS)
    lengths = check_list(value, name, "a list of the lengths of runs, such as [1, 3] or []")
    runs = tuple(sorted(whole_number(length, f"a length in {name}", 1) for length in lengths))
    if runs not in WALLS:
        raise InputError(f"no ring has the runs {quote(list(runs))} of {name}")
    return runs


def check_variant_clues(board: Fields, shape: Shape, is_classic: bool) -> None:
    """Whether the marks, the mine numbers and the laws have what they need."""
    mines, numbers = set(board["mines"] or ()), {clue[:2]: clue[2] for clue in board["clues"]}
    # A bare layout will be played as a classic board.
    counts = [board[key] for key in ("row_counts", "col_counts", "total")]
    counts += [region.count for region in board["regions"]]
    shows_nothing = not numbers and all(count is None for count in counts)
    is_played = is_classic or (board["mines"] is not None and shows_nothing)
    silent = mines.union(board["blanks"])
    for *place, _ in board["marks"]:
        cell = tuple(place)
        will_show = numbers[cell] is not None if cell in numbers else is_played
        if cell in silent or not will_show:
            raise InputError(f"mark {cell} is where no number will show")
    if board["mine_numbers"] and not is_played:
        raise InputError("mine numbers are for classic boards; on a static one, write a region")
    for cell in sorted(set(board["mine_numbers"]) - mines):
        raise InputError(f"mine number {cell} is on a safe cell")
    for cell in sorted(mines.intersection(board["too_high"])):
        raise InputError(f"too_high cell {cell} is on a mine")
    total = len(mines) if board["total"] is None and is_played else board["total"]
    if BALANCE in shape.laws:
        check_balance(shape, total)
    if board["mines"] is not None:
        _check_answer(board, shape, is_classic)
    elif total is not None:
        check_lawful_total(shape, total)


def check_lawful_total(shape: Shape, total: int) -> None:
    """Refuse a total that a law plainly rules out. A solver would spend its budget on one."""
    for name in shape.laws:
        law, (fewest, most) = LAWS[name], _mines_allowed(shape, name)
        cause = f"no layout with {counted(total, 'mine')} obeys the law {name}"
        if total % law.step:
            raise InputError(f"{cause}, under which the total is a multiple of {law.step}")
        if not fewest <= total <= most:
            bound = f"at least {fewest:,}" if total < fewest else f"at most {most:,}"
            raise InputError(f"{cause}, under which this board has {bound}")


def _mines_allowed(shape: Shape, name: str) -> tuple[int, int]:
    """Bounds from pieces that do not overlap."""
    allows, fewest, most = LAWS[name].allows, 0, shape.area
    covered: set[Cell] = set()
    for law, piece in shape.pieces:
        if law == name and allows and covered.isdisjoint(piece.cells):
            covered.update(piece.cells)
            counts = [
                sum(each) for each in product((0, 1), repeat=len(piece.cells)) if allows(each)
            ]
            fewest, most = fewest + min(counts), most - len(piece.cells) + max(counts)
    return fewest, most


def check_balance(shape: Shape, total: int | None) -> None:
    if total is None:
        raise InputError("the law balance needs the board's total")
    if total % shape.width or total % shape.height:
        raise InputError(
            f"the law balance cannot share {counted(total, 'mine')} evenly among "
            f"{counted(shape.height, 'row')} and {counted(shape.width, 'column')}"
        )


def _check_answer(board: Fields, shape: Shape, is_classic: bool) -> None:
    mines, marks = set(board["mines"]), {mark[:2]: mark[2] for mark in board["marks"]}
    numbering = Numbering(shape, mines, board["too_high"], marks)
    for row, col, number in board["clues"]:
        choices = (numbering.at((row, col)),) if is_classic else numbering.choices((row, col))
        if number is not None and number not in choices:
            actual = " or ".join(map(number_text, choices))
            cause = f"clue {row, col} reads {number_text(number)}, but the stored mines make it"
            raise AnswerError(f"{cause} {actual}", board["id"])
    shown = law_numbers(shape, len(mines)) | {shape.index(c): numbering.at(c) for c in marks}
    shown |= dict(zip(shape.region_clues, map(shown_count, board["regions"]), strict=True))
    indices = set(map(shape.index, mines))
    for clue, number in shown.items():
        if number is not None and not clue_showing(shape, clue, number).is_met_by(indices):
            what = f"the mark {number.mark} of" if isinstance(number, Marked) else "the law's piece"
            name = quote(shape.clue_name(clue))
            raise AnswerError(f"the stored mines break {what} {name}", board["id"])
