"""A board as SVG. It lives in the model so that a board can draw itself in a notebook."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from nogcp.model.cells import Cell
from nogcp.model.shape import Shape

#: The colours of the numbers 0 to 8, dark enough to print.
NUMBER_COLOURS = (
    "#888",
    "#0b57d0",
    "#14712c",
    "#c5221f",
    "#4a148c",
    "#7b3f00",
    "#00696f",
    "#111",
    "#555",
)
_SIDE = 26


@dataclass(frozen=True)
class Picture:
    shape: Shape
    opened: Collection[Cell]
    numbers: Mapping[Cell, int]
    mines: Collection[Cell]
    flags: Collection[Cell]
    start: Cell | None
    row_counts: Sequence[int | None] | None
    col_counts: Sequence[int | None] | None

    def svg(self) -> str:
        margin = int(self.row_counts is not None or self.col_counts is not None)
        width, height = self.shape.width + margin, self.shape.height + margin
        head = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * _SIDE}" '
            f'height="{height * _SIDE}" viewBox="-.05 -.05 {width + 0.1} {height + 0.1}" '
            'font-family="sans-serif" font-size=".62" font-weight="bold" text-anchor="middle">'
            f'<rect width="{width}" height="{height}" fill="#fff"/>'
        )
        return "".join([head, *self._cells(), *self._marks(), "</svg>"])

    def _cells(self) -> Iterator[str]:
        yield self._path(sorted(self.opened), 'fill="#e4e7eb"')
        yield self._path(self.shape.cells, 'fill="none" stroke="#777" stroke-width=".04"')
        if self.start:
            yield self._path([self.start], 'fill="none" stroke="#e69f00" stroke-width=".12"')

    def _marks(self) -> Iterator[str]:
        for cell, number in sorted(self.numbers.items()):
            yield _text(*cell, number, NUMBER_COLOURS[number])
        for row, col in sorted(self.mines):
            yield f'<circle cx="{col + 0.5}" cy="{row + 0.5}" r=".28" fill="#222"/>'
        for cell in sorted(self.flags):
            yield _text(*cell, "F", "#c5221f")
        for row, count in enumerate(self.row_counts or ()):
            yield "" if count is None else _text(row, self.shape.width, count, "#111")
        for col, count in enumerate(self.col_counts or ()):
            yield "" if count is None else _text(self.shape.height, col, count, "#111")

    def _path(self, cells: Sequence[Cell], style: str) -> str:
        outlines = (" ".join(f"{x:g},{y:g}" for x, y in self.shape.outline(c)) for c in cells)
        return f'<path d="{"".join(f"M{outline}Z" for outline in outlines)}" {style}/>'


def _text(row: int, col: int, text: int | str, colour: str) -> str:
    return f'<text x="{col + 0.5}" y="{row + 0.72}" fill="{colour}">{text}</text>'
