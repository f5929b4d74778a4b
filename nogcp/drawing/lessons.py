"""What teaches a variant: for each kind of clue on a board, a sentence and small worked pictures.

The pictures come from the clue itself, tried on a small board, so a user's own clue gets them too.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from random import Random
from typing import NamedTuple

from nogcp.drawing import svg
from nogcp.drawing.labels import labels_of
from nogcp.drawing.placement import bounds, tiles_of
from nogcp.model.board import Board, shape_of
from nogcp.model.board_checks import CLASSIC
from nogcp.model.cells import Cell, Number
from nogcp.model.errors import InputError, RuleError
from nogcp.model.laws import LAWS
from nogcp.model.meanings import (
    APART,
    COUNT,
    MARK_WORDS,
    MINE_NUMBER_WORDS,
    TOGETHER,
    Marked,
    number_text,
)
from nogcp.model.numbering import Numbering, is_met, law_numbers
from nogcp.model.readers import RING, is_dark
from nogcp.model.shape import Shape, definitions_of

_BLANK_WORDS = "A question mark is a safe cell that tells nothing."
_LINE_WORDS = "A number beside the board counts the mines in its line."
#: The sides of the boards in the pictures, the totals that are tried for a law, and how often.
_SMALL, _FOR_A_LAW, _LARGE, _TOTALS, _TRIES = 3, 4, 5, (6, 4, 8, 5, 7, 3, 10, 2, 12), 400
_SHARE_OF_MINES = 0.35
#: As shares of a cell.
_FONT, _CHARACTERS, _MINE, _MARGIN = 0.75, 1.8, 0.28, 0.08


class Picture(NamedTuple):
    svg: str
    caption: str = ""


class Lesson(NamedTuple):
    words: str
    pictures: tuple[Picture, ...] = ()


def lessons_of(board: Board) -> Iterator[Lesson]:
    shape = shape_of(board)
    if not shape.is_patterned:
        return
    if shape.numbers != COUNT:
        own = definitions_of(shape.numbers, ())
        small = Shape(_LARGE, _LARGE, shape.grid, numbers=shape.numbers, definitions=own)
        yield Lesson(shape.meaning.words, _of_a_number(small))
    for law in shape.laws:
        small = Shape(_FOR_A_LAW, _FOR_A_LAW, laws=(law,), definitions=definitions_of(COUNT, [law]))
        yield Lesson(LAWS[law].words, _of_a_law(small))
    if shape.has_marks:
        yield Lesson(MARK_WORDS, _of_the_marks(shape.grid) if board.marks else _of_a_marked_line())
    if shape.has_mine_numbers:
        yield Lesson(MINE_NUMBER_WORDS, _of_a_mine_number(Shape(_LARGE, _LARGE, shape.grid)))
    has_blanks = board.blanks or any(number is None for *_, number in board.clues)
    others = [_BLANK_WORDS] if board.kind == CLASSIC and has_blanks else []
    if board.has_line_counts or any(label.aim for label in labels_of(board)[0]):
        others.append(_LINE_WORDS)
    if others:
        yield Lesson(" ".join(others))


@lru_cache(maxsize=16)
def _of_a_number(shape: Shape) -> tuple[Picture, ...]:
    """An example in which it reads otherwise than a count would, if one turns up."""
    centre, chance = (_LARGE // 2, _LARGE // 2), Random(0)
    with suppress(RuleError):  # A user's function need not work on this board.
        cells = shape.cells_at(shape.clue_cells(shape.index(centre)))
        for _ in range(_TRIES):
            mines = {cell for cell in cells if chance.random() < _SHARE_OF_MINES}
            number = Numbering(shape, mines).at(centre)
            is_telling = len(mines) >= _SMALL and number not in (0, len(mines), (len(mines),))
            if is_telling and len(number_text(number)) <= _SMALL:
                break
        return (Picture(_drawn(shape, [centre, *cells], mines, {centre: number})),)
    return ()


@lru_cache(maxsize=16)
def _of_a_law(shape: Shape) -> tuple[Picture, ...]:
    """A layout that obeys it, and the same with one cell changed so that it does not."""
    chance = Random(0)
    with suppress(InputError, RuleError):
        for total in (total for total in _TOTALS for _ in range(_TRIES)):
            mines = set(sorted(range(shape.size), key=lambda _: chance.random())[:total])
            if _broken_piece(shape, mines, total) is not None:
                continue
            for cell in range(shape.size):
                if (piece := _broken_piece(shape, mines ^ {cell}, total)) is not None:
                    return _right_and_wrong(shape, mines, cell, piece)
    return ()


def _broken_piece(shape: Shape, mines: set[int], total: int) -> int | None:
    pieces = law_numbers(shape, total).items()
    return next((clue for clue, number in pieces if not is_met(shape, clue, number, mines)), None)


def _right_and_wrong(
    shape: Shape, mines: set[int], changed: int, piece: int
) -> tuple[Picture, ...]:
    fault = [changed] if LAWS[shape.laws[0]].is_whole else shape.clue_cells(piece)
    right = _drawn(shape, shape.cells, shape.cells_at(mines), {})
    wrong = _drawn(shape, shape.cells, shape.cells_at(mines ^ {changed}), {}, shape.cells_at(fault))
    return Picture(right, "\u2713 right"), Picture(wrong, "\u2717 wrong")


def _of_the_marks(grid: str) -> tuple[Picture, ...]:
    shape, centre = Shape(_SMALL, _SMALL, grid), (1, 1)
    return _with_each_mark(shape, centre, list(filter(None, shape.places(centre, RING))))


def _of_a_marked_line() -> tuple[Picture, ...]:
    shape = Shape(1, _LARGE)
    return _with_each_mark(shape, shape.cells[0], shape.cells[1:])


def _with_each_mark(shape: Shape, number: Cell, counted: Sequence[Cell]) -> tuple[Picture, ...]:
    examples = {TOGETHER: counted[:3], APART: [*counted[:2], counted[3]]}
    return tuple(
        Picture(_drawn(shape, [number, *counted], mines, {number: Marked(len(mines), mark)}))
        for mark, mines in examples.items()
    )


def _of_a_mine_number(shape: Shape) -> tuple[Picture, ...]:
    centre = _LARGE // 2, _LARGE // 2
    cells = shape.within_two_steps(centre)
    mines = cells[::_LARGE]
    return (Picture(_drawn(shape, [centre, *cells], mines, {centre: len(mines)})),)


def _drawn(
    shape: Shape,
    cells: Collection[Cell],
    mines: Collection[Cell],
    numbers: Mapping[Cell, Number],
    at_fault: Collection[Cell] = (),
) -> str:
    """The page's style sheet colours it."""
    tiles = tiles_of(shape)
    dark = [cell for cell in cells if shape.meaning.has_dark_cells and is_dark(cell)]
    looks = {"cell": cells, "dark": dark, "fault": at_fault, "clue": numbers}
    parts = [
        svg.path((tiles[cell].outline for cell in own), f'class="lesson-{look}"')
        for look, own in looks.items()
    ]
    parts += [svg.circle(tiles[cell].centre, _MINE, "") for cell in sorted(mines)]
    for cell, number in numbers.items():
        text = number_text(number)
        parts.append(svg.text(tiles[cell].centre, text, _FONT * min(_CHARACTERS / len(text), 1)))
    left, top, right, bottom = bounds(point for cell in cells for point in tiles[cell].outline)
    box = left - _MARGIN, top - _MARGIN, right - left + 2 * _MARGIN, bottom - top + 2 * _MARGIN
    return f'<svg viewBox="{" ".join(map(svg.number, box))}">{"".join(parts)}</svg>'
