"""Checks of the keys that give a board clues that are not counts."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from nogcp.model.cells import Cell, Number
from nogcp.model.checks import check_cell, check_cells, check_list, distinct
from nogcp.model.errors import AnswerError, InputError, quote
from nogcp.model.grids import WITH_SQUARE_CELLS
from nogcp.model.laws import LAWS
from nogcp.model.limits import (
    MAX_CONNECTED_WIDTH,
    MAX_INTEGER,
    MAX_NEIGHBOURS,
    MAX_PATTERN_LENGTH,
    MAX_PATTERNED_CELLS,
    whole_number,
)
from nogcp.model.meanings import COUNT, MEANINGS, WITH_RINGS, Marked, number_text
from nogcp.model.numbering import Numbering, is_met, law_numbers
from nogcp.model.shape import Shape, definitions_of, make_shape, row_of
from nogcp.model.shape_checks import MarkedRegion, Region, check_mark, shown_count
from nogcp.model.text import counted
from nogcp.model.wording import loading

Fields = dict[str, Any]

#: The keys that format version 3 added, each with the value that it has on a board of counts.
VARIANT_KEYS: Fields = {
    "numbers": COUNT,
    "too_high": (),
    "laws": (),
    "marks": (),
    "mine_numbers": (),
    "fingerprint": None,
}


def checked_variant(
    given: Mapping[str, Any], shape: Shape, regions: tuple[Region, ...]
) -> tuple[Shape, Fields]:
    """The shape with its kinds of clue, and those keys in their standard form."""
    marked = marked_places(regions)
    if not marked and all(given[key] is plain for key, plain in VARIANT_KEYS.items()):
        return shape, {}
    numbers, laws = given["numbers"], check_laws(given["laws"])
    meaning = row_of(MEANINGS, numbers, "kind of number")
    marks = distinct([_mark(each, shape) for each in check_list(given["marks"], "marks")], "mark")
    clean = {"numbers": numbers, "laws": laws, "marks": marks}
    clean["too_high"] = check_cells(given["too_high"], "too_high cell", shape)
    clean["mine_numbers"] = check_cells(given["mine_numbers"], "mine number", shape)
    drawn = shape.width, shape.height, shape.grid, shape.wrap, shape.graph, shape.holes
    kinds = numbers, laws, bool(marks or marked), bool(clean["mine_numbers"]), marked
    shape = make_shape(*drawn, shape.regions, shape.outlines, *kinds, definitions_of(numbers, laws))
    if marks and numbers != COUNT:
        raise InputError(f"marks go on numbers that count, and these are {numbers}")
    if clean["too_high"] and not meaning.lies:
        raise InputError(f"too_high goes with numbers that lie, and these are {numbers}")
    _check_grid(shape, bool(marks))
    _check_size(shape)
    check_fingerprint(given["fingerprint"], shape)
    return shape, clean | {"fingerprint": shape.fingerprint}


def marked_places(regions: Sequence[Region]) -> tuple[int, ...]:
    return tuple([at for at, region in enumerate(regions) if isinstance(region, MarkedRegion)])


def check_fingerprint(stated: object, shape: Shape) -> None:
    if stated not in (None, shape.fingerprint):
        names = " or ".join(name for name in (shape.numbers, *shape.laws) if name != COUNT)
        raise InputError(
            f"the board was made with another definition of {names or 'its clues'}; load that one "
            f"({loading()}), or delete the board's fingerprint to take the present one"
        )


def check_laws(value: object) -> tuple[str, ...]:
    laws = check_list(value, "laws", "a list of names")
    for law in laws:
        row_of(LAWS, law, "law")
    return tuple(sorted(set(laws)))


def _mark(value: object, shape: Shape) -> tuple[int, int, str]:
    *place, mark = check_list(value, "a mark", "[row, column, mark]", length=3)
    return (*check_cell(place, "mark", shape), check_mark(mark))


def _check_grid(shape: Shape, has_marked_numbers: bool) -> None:
    needs: dict[str, tuple[str, ...]] = {}
    if shape.meaning.grids:
        needs[f"{shape.numbers} numbers"] = shape.meaning.grids
    if has_marked_numbers:
        needs["marks"] = WITH_RINGS
    if shape.has_mine_numbers:
        needs["mine numbers"] = WITH_RINGS
    if shape.laws:
        needs["laws"] = WITH_SQUARE_CELLS
    for what, grids in needs.items():
        if shape.wrap or shape.graph:
            raise InputError(f"{what} do not go with {'wrap' if shape.wrap else 'neighbours'}")
        if shape.grid not in grids:
            raise InputError(f"{what} need the grid {' or '.join(grids)}, not {shape.grid}")


@lru_cache(maxsize=64)
def _check_size(shape: Shape) -> None:
    if shape.is_patterned and shape.size > MAX_PATTERNED_CELLS:
        raise InputError(
            f"a board with clues that are not counts may have {MAX_PATTERNED_CELLS:,} places, "
            f"not {shape.size:,}"
        )
    for name in (name for name in shape.laws if LAWS[name].is_whole):
        if shape.holes or shape.width > MAX_CONNECTED_WIDTH or shape.size > MAX_PATTERN_LENGTH:
            raise InputError(
                f"the law {name} takes a board with no hole, of up to {MAX_CONNECTED_WIDTH} "
                f"columns and {MAX_PATTERN_LENGTH} cells"
            )
    for clue in range(shape.size) if shape.numbers != COUNT else ():
        if (cells := len(shape.clue_cells(clue))) > MAX_PATTERN_LENGTH:
            raise InputError(
                f"a {shape.numbers} number may read {MAX_PATTERN_LENGTH} cells, not {cells}"
            )


def check_number(value: object, cell: Cell, shape: Shape) -> Number:
    """Only its form, unless it is a count. The solver finds one that cannot be met."""
    name = f"the number at {cell}"
    if shape.numbers == COUNT:
        return whole_number(value, name, 0, len(shape.neighbours(cell)))
    if shape.meaning.own:
        return _own_number(value, name)
    if not shape.meaning.lists:
        return whole_number(value, name, 0, MAX_NEIGHBOURS)
    lengths = check_list(value, name, "a list of the lengths of runs, such as [1, 3] or []")
    runs = tuple(sorted(whole_number(length, f"a length in {name}", 1) for length in lengths))
    if runs not in shape.meaning.lists:
        raise InputError(f"no ring has the runs {quote(list(runs))} of {name}")
    return runs


def _own_number(value: object, name: str) -> Number:
    if isinstance(value, list | tuple):
        return tuple([whole_number(part, f"a part of {name}", -MAX_INTEGER) for part in value])
    return whole_number(value, name, -MAX_INTEGER)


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
    for name in shape.laws:
        if LAWS[name].shares_the_total:
            _check_sharing(shape, name, total)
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


@lru_cache(maxsize=64)
def _mines_allowed(shape: Shape, name: str) -> tuple[int, int]:
    """Bounds from pieces that do not overlap."""
    fewest, most = 0, shape.area
    covered: set[Cell] = set()
    for law, piece in shape.pieces:
        if law == name and piece.diagram and covered.isdisjoint(piece.cells):
            covered.update(piece.cells)
            low, high = piece.diagram().mines_shown
            fewest, most = fewest + low, most - len(piece.cells) + high
    return fewest, most


def _check_sharing(shape: Shape, law: str, total: int | None) -> None:
    if total is None:
        raise InputError(f"the law {law} needs the board's total")
    if total % shape.width or total % shape.height:
        raise InputError(
            f"the law {law} cannot share {counted(total, 'mine')} evenly among "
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
        if number is not None and not is_met(shape, clue, number, indices):
            what = f"the mark {number.mark} of" if isinstance(number, Marked) else "the law"
            name = quote(shape.clue_name(clue))
            raise AnswerError(f"the stored mines break {what} {name}", board["id"])
