"""The one drawing of a board, as SVG, for pages, the print sheet and notebooks."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from nogcp.drawing import svg
from nogcp.drawing.labels import Keyed, Label, labels_of
from nogcp.drawing.placement import (
    bounds,
    enclosed_holes,
    grid_place,
    has_grid_places,
    step_towards,
    tiles_of,
)
from nogcp.game.moves import shown_clues
from nogcp.model.board import Board, numbering_of, shape_of
from nogcp.model.board_checks import CLASSIC
from nogcp.model.cells import Cell, cell_name
from nogcp.model.grids import GRIDS, Outline, Point
from nogcp.model.meanings import (
    Marked,
    floods,
    mines_in_words,
    number_text,
    shade_of,
)
from nogcp.model.readers import is_dark

#: The colours of the numbers from 0, dark enough to print. The last serves for all above it.
NUMBER_COLOURS = (
    *("#888", "#0b57d0", "#14712c", "#c5221f", "#4a148c"),
    *("#7b3f00", "#00696f", "#111", "#555"),
)
_RED = 3
_INK = 'class="ng-ink" fill="#111"'
_FAINT = 'class="ng-faint" fill="#565c64" font-weight="normal"'
#: Pixels across a cell, on a bare board and on one whose cells hold letters or links too.
_PIXELS, _MORE_PIXELS = 28, 38
#: Sizes as shares of a cell.
_FONT, _SMALL_FONT, _KEY_FONT, _KEY_LINE, _MINE, _MARGIN = 0.58, 0.24, 0.38, 0.6, 0.26, 0.1
_LETTER_WIDTH = 0.6 * _KEY_FONT
_SHORTEST_LINE = 32
#: So many characters fit a cell in the usual font.
_CHARACTERS = 2.4
#: Each further region's border is drawn this much further in, up to so many.
_INSET, _MOST_BORDERS = 0.11, 3
#: A larger board does not show what a number counts, which takes most of a drawing's bytes.
_MOST_CELLS_TO_POINT_AT = 10_000
_POINTING = (
    "<style>.ng-point{fill:none;pointer-events:fill}"
    ".ng-counted{stroke:#000;stroke-width:.06;visibility:hidden;pointer-events:none}"
    ".ng-point:hover .ng-counted,.ng-shown .ng-counted{visibility:visible}</style>"
)


def draw(board: Board, answer: bool, for_print: bool = False) -> str:
    """What a player sees at the start. `answer` adds the mines, and a classic board's numbers."""
    drawing = _Drawing(board)
    return drawing.whole([*drawing.position(answer), *drawing.counts()], pointing=not for_print)


def draw_empty(board: Board) -> str:
    """For a page to fill in: each cell and count is a group, with its clue in `data-clue`. The
    page teaches a variant's rules itself."""
    drawing = _Drawing(board, with_rules=False)
    return drawing.whole(drawing.places(), pointing=True, indexed=True)


def extent(board: Board) -> tuple[float, float]:
    """The width and height of what `draw` makes, in cells."""
    drawing = _Drawing(board)
    return drawing.right - drawing.left + 2 * _MARGIN, drawing.bottom - drawing.top + 2 * _MARGIN


class _Drawing:
    def __init__(self, board: Board, with_rules: bool = True) -> None:
        self.board, self.shape = board, shape_of(board)
        self.tiles = tiles_of(self.shape)
        self.labels, self.key = labels_of(board)
        #: Each count's box, by clue.
        self.boxes = {each.clue: _square(each.place) for each in self.labels}
        outlines = [*(tile.outline for tile in self.tiles.values()), *self.boxes.values()]
        self.left, self.top, self.right, bottom = bounds(p for each in outlines for p in each)
        zigzags = board.col_counts and has_grid_places(self.shape) and GRIDS[board.grid].stagger
        self.notes = self.shape.words if with_rules else self.shape.grid_words
        if self.shape.is_patterned:  # Those sentences would be far wider than the board.
            letters = max(round((self.right - self.left) / _LETTER_WIDTH), _SHORTEST_LINE)
            self.notes = [line for words in self.notes for line in textwrap.wrap(words, letters)]
        if zigzags:
            self.notes.append("A column zigzags down from the top.")
        captions = [*(_caption(k) + mines_in_words(k.mines) for k in self.key), *self.notes]
        #: The lines under the board, each with the middle of its left end.
        self.captions = [
            (words, (self.left, bottom + _KEY_LINE * (line + 0.75)))
            for line, words in enumerate(captions)
        ]
        for keyed, (words, (x, y)) in zip(self.key, self.captions, strict=False):
            right = x + _LETTER_WIDTH * len(words)
            self.boxes[keyed.clue] = svg.box(x, y - _KEY_LINE / 2, right, y + _KEY_LINE / 2)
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
            svg.path(
                [svg.box(left, top, left + width, top + height)], 'class="ng-paper" fill="#fff"'
            ),
            *content,
            *self._dark_cells(by_shading=indexed),
            *self._regions(),
            *self._links(),
            *self._ticks_and_notes(),
            *(self._indices() if indexed else ()),
            *(self._pointers() if pointing else ()),
        ]
        return "".join([*parts, "</svg>"])

    def _outlines(self, cells: Iterable[Cell], style: str) -> str:
        return svg.path((self.tiles[cell].outline for cell in cells), style)

    def _write(self, cell: Cell, words: object, shade: int) -> str:
        tile, shade = self.tiles[cell], min(shade, len(NUMBER_COLOURS) - 1)
        style = f'class="n{shade}" fill="{NUMBER_COLOURS[shade]}"'
        font = _FONT * tile.size
        if self.shape.is_patterned:
            font *= min(_CHARACTERS / len(str(words)), 1)
        return svg.text(tile.centre, words, font, style)

    def position(self, answer: bool) -> Iterator[str]:
        board, classic = self.board, self.board.kind == CLASSIC
        numbers = {(row, col): number for row, col, number in shown_clues(board)}
        yield svg.path(enclosed_holes(self.shape), 'fill="#555"')
        yield self._outlines(numbers, 'class="ng-open" fill="#e4e7eb"')
        yield self._outlines(self.tiles, 'fill="none" stroke="#777" stroke-width=".04"')
        start = [board.start] if board.start else []
        yield self._outlines(start, 'fill="none" stroke="#e69f00" stroke-width=".12"')
        mines = set(board.mines or ()) if answer else set()
        if answer and classic:
            closed = self.tiles.keys() - mines - numbers.keys()
            numbers |= dict(zip(closed, map(numbering_of(board, mines).at, closed), strict=True))
            numbers |= dict.fromkeys(board.blanks)
        for cell, number in sorted(numbers.items()):
            if number is None and classic:  # There, a cell with nothing in it is a zero.
                yield self._write(cell, "?", 0)
            elif number is not None and not (classic and floods(board.numbers, number)):
                yield self._write(cell, number_text(number), shade_of(number))
        for tile in map(self.tiles.__getitem__, sorted(mines)):
            yield svg.circle(tile.centre, _MINE * tile.size, _INK)
        for cell in sorted(set(board.flags) - mines - numbers.keys()):
            yield self._write(cell, "F", _RED)

    def counts(self) -> Iterator[str]:
        for label in self.labels:
            yield svg.text(label.place, number_text(label.mines), _font_of(label), _INK)
        for keyed, (words, place) in zip(self.key, self.captions, strict=False):
            yield svg.text(place, words, _KEY_FONT, _key_style(keyed))

    def places(self) -> Iterator[str]:
        """No number is written, so boards of one shape can share this. A `label` is what the
        picture calls a place, where that is not its name."""

        def group(clue: int, outline: Outline, text: str, **notes: str) -> str:
            notes = {"clue": str(clue), "name": self.shape.clue_name(clue)} | notes
            data = " ".join(f'data-{key}="{svg.safe(value)}"' for key, value in notes.items())
            return f"<g {data}>{svg.path([outline])}{text}</g>"

        shape, is_grid = self.shape, has_grid_places(self.shape)
        for cell, (outline, centre, size) in self.tiles.items():
            text = svg.text(centre, "", _FONT * size, f'style="--font:{_FONT * size:.2f}"')
            notes = {} if is_grid else {"label": f"cell {self._cell_label(cell)}"}
            yield group(shape.index(cell), outline, text, **notes)
        edges: dict[str, list[str]] = defaultdict(list)
        for label in self.labels:
            parts = self.boxes[label.clue], svg.text(label.place, "", _font_of(label))
            if label.aim:
                ends = " to ".join(map(cell_name, dict.fromkeys([label.cells[0], label.cells[-1]])))
                aim = " ".join(map(svg.number, label.aim))
                yield group(label.clue, *parts, line=aim, ends=ends)
            else:
                side = "right" if label.clue in shape.row_clues else "bottom"
                edges[side].append(group(label.clue, *parts))
        yield from (_edge(side, groups) for side, groups in edges.items())
        for keyed, (_, place) in zip(self.key, self.captions, strict=False):
            style = f'text-anchor="start" data-caption="{svg.safe(_caption(keyed))}"'
            notes = {"letter": keyed.letter, "label": f"region {_caption(keyed).rstrip(': ')}"}
            text = svg.text(place, "", _KEY_FONT, style)
            yield group(keyed.clue, self.boxes[keyed.clue], text, **notes)

    def _cell_label(self, cell: Cell) -> str:
        return str(cell[1]) if self.shape.height == 1 else f"{cell[0]},{cell[1]}"

    def _counted_by(self, cell: Cell) -> Sequence[Cell]:
        return self.shape.cells_at(self.shape.clue_cells(self.shape.index(cell)))

    def _dark_cells(self, by_shading: bool) -> Iterator[str]:
        """On paper, shading stands for an open cell, so there a dark cell has a black corner."""
        if not self.shape.meaning.has_dark_cells:
            return
        dark = [cell for cell in self.tiles if is_dark(cell)]
        if by_shading:
            yield self._outlines(dark, 'fill="#555" opacity=".28" pointer-events="none"')
        else:
            yield svg.path((_corner(self.tiles[cell].outline) for cell in dark), _INK)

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
                dots += [] if is_mutual else [svg.circle(end, _MINE / 3, _INK)]
        yield svg.path(
            lines, 'class="ng-line" fill="none" stroke="#555" stroke-width=".025"', closed=False
        )
        yield from dots

    def _ticks_and_notes(self) -> Iterator[str]:
        for label in self.labels:
            if label.aim:
                tick = tuple(step_towards(label.place, label.aim, far) for far in (0.3, 0.55))
                style = 'class="ng-line" stroke="#111" stroke-width=".05"'
                yield svg.path([tick], style, closed=False)
        for words, place in self.captions[len(self.key) :]:
            yield svg.text(
                place, words, _KEY_FONT, f'{_INK} font-weight="normal" text-anchor="start"'
            )

    def _indices(self) -> Iterator[str]:
        """What a reader needs to find `r3c4`."""
        shape = self.shape
        if not has_grid_places(shape):
            for cell, (_, (x, y), size) in self.tiles.items():
                corner = x + size * _MINE, y + size * _MINE * 1.2
                yield _small(corner, self._cell_label(cell), size * 0.85)
            return
        rows = ((self.left - 0.45, grid_place(shape, (row, 0))[1]) for row in range(shape.height))
        cols = ((grid_place(shape, (0, col))[0], self.top - 0.35) for col in range(shape.width))
        for side, places in ("left", rows), ("top", cols):
            yield _edge(side, (svg.text(p, n, _KEY_FONT, _FAINT) for n, p in enumerate(places)))

    def _pointers(self) -> Iterator[str]:
        """Pointing at a cell or a count outlines the cells that it counts. It needs no script."""
        yield _POINTING
        for clue, _, cells, *_ in (*self.labels, *self.key):
            yield self._pointer(clue, self.boxes[clue], cells)
        for cell, tile in self.tiles.items() if len(self.tiles) <= _MOST_CELLS_TO_POINT_AT else ():
            yield self._pointer(self.shape.index(cell), tile.outline, self._counted_by(cell))

    def _pointer(self, clue: int, outline: Outline, cells: Iterable[Cell]) -> str:
        title = f"<title>{svg.safe(self.shape.clue_name(clue))}</title>"
        parts = svg.path([outline]) + self._outlines(cells, 'class="ng-counted"')
        return f'<g class="ng-point" data-counts="{clue}">{title}{parts}</g>'


def _edge(side: str, parts: Iterable[str]) -> str:
    """What a page keeps in view at one side while the board is scrolled."""
    return f'<g data-edge="{side}">{"".join(parts)}</g>'


def _square(centre: Point) -> Outline:
    x, y = centre
    return svg.box(x - 0.45, y - 0.45, x + 0.45, y + 0.45)


def _small(place: Point, words: object, size: float) -> str:
    halo = 'stroke="#fff" stroke-width=".06" paint-order="stroke"'
    return svg.text(place, words, _SMALL_FONT * size, f'class="ng-ink ng-halo" fill="#222" {halo}')


def _caption(keyed: Keyed) -> str:
    name = keyed.name.removeprefix("region ")
    return f"{keyed.letter} ({name}): "


def _key_style(keyed: Keyed) -> str:
    return f'class="ng-key" fill="{keyed.colour}" text-anchor="start"'


def _font_of(label: Label) -> float:
    return _KEY_FONT if isinstance(label.mines, Marked) else _FONT


def _corner(outline: Outline) -> Outline:
    """A small triangle at the first corner."""
    (x, y), ends = outline[0], (outline[1], outline[-1])
    return (x, y), *((x + (to_x - x) * _MINE, y + (to_y - y) * _MINE) for to_x, to_y in ends)
