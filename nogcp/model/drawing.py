"""The one drawing of a board, as SVG, for pages, the print sheet and notebooks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from nogcp.model import svg
from nogcp.model.board import Board, shape_of, shown_clues
from nogcp.model.board_checks import CLASSIC
from nogcp.model.cells import Cell, cell_name
from nogcp.model.grids import GRIDS, Outline, Point
from nogcp.model.labels import Keyed, labels_of
from nogcp.model.placement import (
    bounds,
    enclosed_holes,
    grid_place,
    has_grid_places,
    step_towards,
    tiles_of,
)

#: The colours of the numbers from 0, dark enough to print. The last serves for all above it.
NUMBER_COLOURS = (
    *("#888", "#0b57d0", "#14712c", "#c5221f", "#4a148c"),
    *("#7b3f00", "#00696f", "#111", "#555"),
)
#: Pixels across a cell, on a bare board and on one whose cells hold letters or links too.
_PIXELS, _MORE_PIXELS = 28, 38
#: Sizes as shares of a cell.
_FONT, _SMALL_FONT, _KEY_FONT, _KEY_LINE, _MINE, _MARGIN = 0.58, 0.24, 0.38, 0.6, 0.26, 0.1
_LETTER_WIDTH = 0.6 * _KEY_FONT
#: Each further region's border is drawn this much further in, up to so many.
_INSET, _MOST_BORDERS = 0.11, 3
#: A larger board does not show what a number counts, which takes most of a drawing's bytes.
_MOST_CELLS_TO_POINT_AT = 10_000
_POINTING = (
    "<style>.ng-point{fill:none;pointer-events:fill}"
    ".ng-counted{stroke:#000;stroke-width:.08;visibility:hidden;pointer-events:none}"
    ".ng-point:hover .ng-counted,.ng-shown .ng-counted{visibility:visible}</style>"
)


def draw(board: Board, answer: bool, for_print: bool = False) -> str:
    """What a player sees at the start. `answer` adds the mines, and a classic board's numbers."""
    drawing = _Drawing(board)
    return drawing.whole(drawing.position(answer), pointing=not for_print)


def draw_empty(board: Board) -> str:
    """For a page to fill in: each cell and count is a group, with its name in `data-name`."""
    drawing = _Drawing(board)
    return drawing.whole(drawing.places(), pointing=True, indexed=True)


class _Drawing:
    def __init__(self, board: Board) -> None:
        self.board, self.shape = board, shape_of(board)
        self.tiles = tiles_of(self.shape)
        self.labels, self.key = labels_of(board)
        #: Each count's box, by name.
        self.boxes = {each.name: _square(each.place) for each in self.labels}
        outlines = [*(tile.outline for tile in self.tiles.values()), *self.boxes.values()]
        self.left, self.top, self.right, bottom = bounds(p for each in outlines for p in each)
        zigzags = board.col_counts and has_grid_places(self.shape) and GRIDS[board.grid].stagger
        self.notes = self.shape.words + ["A column zigzags down from the top."] * bool(zigzags)
        captions = [*map(_caption, self.key), *self.notes]
        #: The lines under the board, each with the middle of its left end.
        self.captions = [
            (words, (self.left, bottom + _KEY_LINE * (line + 0.75)))
            for line, words in enumerate(captions)
        ]
        for keyed, (words, (x, y)) in zip(self.key, self.captions, strict=False):
            right = x + _LETTER_WIDTH * len(words)
            self.boxes[keyed.name] = svg.box(x, y - _KEY_LINE / 2, right, y + _KEY_LINE / 2)
        self.bottom = bottom + _KEY_LINE * (len(captions) + 0.25) if captions else bottom
        self.right = max([self.right, *(self.left + _LETTER_WIDTH * len(c) for c in captions)])

    def whole(self, content: Iterable[str], pointing: bool, indexed: bool = False) -> str:
        margin = _MARGIN + (1 - 2 * _MARGIN if indexed and has_grid_places(self.shape) else 0)
        left, top = self.left - margin, self.top - margin
        width, height = self.right + _MARGIN - left, self.bottom + _MARGIN - top
        pixels = _MORE_PIXELS if self.key or self.shape.graph else _PIXELS
        view = " ".join(map(svg.number, (left, top, width, height)))
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * pixels:.0f}" '
            f'height="{height * pixels:.0f}" viewBox="{view}" font-family="sans-serif" '
            'font-weight="bold" text-anchor="middle" stroke-linejoin="round">',
            svg.path([svg.box(left, top, left + width, top + height)], 'fill="#fff"'),
            svg.path(enclosed_holes(self.shape), 'fill="#555"'),
            *content,
            *self._regions(),
            *self._links(),
            *self._counts(),
            *(self._indices() if indexed else ()),
            *(self._pointers() if pointing else ()),
        ]
        return "".join([*parts, "</svg>"])

    def _outlines(self, cells: Iterable[Cell], style: str) -> str:
        return svg.path((self.tiles[cell].outline for cell in cells), style)

    def _write(self, cell: Cell, words: object, colour: str) -> str:
        tile = self.tiles[cell]
        return svg.text(tile.centre, words, _FONT * tile.size, f'fill="{colour}"')

    def position(self, answer: bool) -> Iterator[str]:
        board, classic = self.board, self.board.kind == CLASSIC
        numbers = {(row, col): number for row, col, number in shown_clues(board)}
        yield self._outlines(numbers, 'fill="#e4e7eb"')
        yield self._outlines(self.tiles, 'fill="none" stroke="#777" stroke-width=".04"')
        start = [board.start] if board.start else []
        yield self._outlines(start, 'fill="none" stroke="#e69f00" stroke-width=".12"')
        mines = set(board.mines or ()) if answer else set()
        if answer and classic:
            closed = self.tiles.keys() - mines - numbers.keys()
            numbers |= {c: len(mines.intersection(self.shape.neighbours(c))) for c in closed}
            numbers |= dict.fromkeys(board.blanks)
        for cell, number in sorted(numbers.items()):
            if number is None and classic:  # There, a cell with nothing in it is a zero.
                yield self._write(cell, "?", NUMBER_COLOURS[0])
            elif number is not None and (number or not classic):
                yield self._write(
                    cell, number, NUMBER_COLOURS[min(number, len(NUMBER_COLOURS) - 1)]
                )
        for tile in map(self.tiles.__getitem__, sorted(mines)):
            yield svg.circle(tile.centre, _MINE * tile.size, 'fill="#222"')
        for cell in sorted(set(board.flags) - mines - numbers.keys()):
            yield self._write(cell, "F", "#c5221f")

    def places(self) -> Iterator[str]:
        for cell, tile in self.tiles.items():
            words = svg.text(tile.centre, "", _FONT * tile.size)
            yield f'<g data-name="{cell_name(cell)}">{svg.path([tile.outline])}{words}</g>'
        for name, box in self.boxes.items():
            yield f'<g data-name="{svg.safe(name)}">{svg.path([box])}</g>'

    def _regions(self) -> Iterator[str]:
        letters: dict[Cell, list[str]] = defaultdict(list)
        for keyed in self.key:
            for cell in keyed.cells:
                letters[cell].append(keyed.letter)
            depths = ((self.tiles[cell], len(letters[cell])) for cell in keyed.cells)
            borders = (tile.shrunk(1 - _INSET * n) for tile, n in depths if n <= _MOST_BORDERS)
            yield svg.path(borders, f'fill="none" stroke="{keyed.colour}" stroke-width=".06"')
        for cell, own in letters.items():
            (x, y), size = self.tiles[cell].centre, self.tiles[cell].size
            words = ("," if len(own[-1]) > 1 else "").join(own)
            yield _small((x - size * _MINE, y - size * _MINE), words, size)

    def _links(self) -> Iterator[str]:
        """A graph's links stop short of the numbers. One that goes one way ends in a dot."""
        lines, dots = [], []
        for cell, tile in self.tiles.items() if self.shape.graph else ():
            for near in self.shape.neighbours(cell):
                other, is_mutual = self.tiles[near], cell in self.shape.neighbours(near)
                start = step_towards(tile.centre, other.centre, tile.size * 0.42)
                end = step_towards(other.centre, tile.centre, other.size * 0.42)
                lines += [(start, end)] if cell < near or not is_mutual else []
                dots += [] if is_mutual else [svg.circle(end, _MINE / 3, 'fill="#555"')]
        yield svg.path(lines, 'fill="none" stroke="#555" stroke-width=".025"', closed=False)
        yield from dots

    def _counts(self) -> Iterator[str]:
        for label in self.labels:
            yield svg.text(label.place, label.mines, _FONT, 'fill="#111"')
            if label.aim:
                tick = tuple(step_towards(label.place, label.aim, far) for far in (0.3, 0.55))
                yield svg.path([tick], 'stroke="#111" stroke-width=".05"', closed=False)
        colours = [*(keyed.colour for keyed in self.key), *("#555" for _ in self.notes)]
        for (words, place), colour in zip(self.captions, colours, strict=True):
            yield svg.text(place, words, _KEY_FONT, f'fill="{colour}" text-anchor="start"')

    def _indices(self) -> Iterator[str]:
        """What a reader needs to find `r3c4`."""
        shape = self.shape
        if not has_grid_places(shape):
            for (row, col), (_, (x, y), size) in self.tiles.items():
                words = col if shape.height == 1 else f"{row},{col}"
                yield _small((x + size * _MINE, y + size * _MINE * 1.2), words, size * 0.85)
            return
        style = 'fill="#777" font-weight="normal"'
        for row in range(shape.height):
            yield svg.text(
                (self.left - 0.45, grid_place(shape, (row, 0))[1]), row, _KEY_FONT, style
            )
        for col in range(shape.width):
            yield svg.text((grid_place(shape, (0, col))[0], self.top - 0.35), col, _KEY_FONT, style)

    def _pointers(self) -> Iterator[str]:
        """Pointing at a cell or a count outlines the cells that it counts. It needs no script."""
        yield _POINTING
        for name, cells, *_ in (*self.labels, *self.key):
            yield self._pointer(name, self.boxes[name], cells)
        for cell, tile in self.tiles.items() if len(self.tiles) <= _MOST_CELLS_TO_POINT_AT else ():
            yield self._pointer(cell_name(cell), tile.outline, self.shape.neighbours(cell))

    def _pointer(self, name: str, outline: Outline, cells: Iterable[Cell]) -> str:
        parts = svg.path([outline]) + self._outlines(cells, 'class="ng-counted"')
        return f'<g class="ng-point"><title>{svg.safe(name)}</title>{parts}</g>'


def _square(centre: Point) -> Outline:
    x, y = centre
    return svg.box(x - 0.45, y - 0.45, x + 0.45, y + 0.45)


def _small(place: Point, words: object, size: float) -> str:
    halo = 'stroke="#fff" stroke-width=".06" paint-order="stroke"'
    return svg.text(place, words, _SMALL_FONT * size, f'fill="#222" {halo}')


def _caption(keyed: Keyed) -> str:
    name = keyed.name.removeprefix("region ")
    return f"{keyed.letter} ({name}): {keyed.mines} mine{'s' * (keyed.mines != 1)}"
