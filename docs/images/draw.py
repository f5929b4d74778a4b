"""Draws the boards that the manual shows. Run it from this folder."""

from pathlib import Path

import nogcp
from nogcp import Board

PUZZLES = {
    "easy": "ng1/7x7/ni2k1l1122i11g2n0p1g0/r2.3.0.0.3.2.0/c1.1.1.2.2.2.1/e",
    "hard": "ng1/7x7/n2o1q22g3g2h2i10h333/r0.2.2.1.2.1.2/c2.1.2.1.1.2.1/e",
}


def with_all_it_counts(cell: tuple[int, int], **shape) -> Board:
    """A number, with a mine on each cell that it counts."""
    mines = list(nogcp.to_graph(Board(5, 4 if shape.get("wrap") else 5, **shape))[cell])
    height = 4 if shape.get("wrap") else 5
    return Board(5, height, mines=mines, clues=[(*cell, len(mines))], **shape)


def pictures() -> dict[str, str]:
    boards = {grid: with_all_it_counts((2, 2), grid=grid) for grid in ("square", "hex", "cross")}
    boards["knight"] = with_all_it_counts((2, 2), grid="knight")
    boards["wrap"] = with_all_it_counts((0, 0), wrap=True)
    boards |= {name: nogcp.parse(code) for name, code in PUZZLES.items()}
    return {f"{name}.svg": board._repr_svg_() + "\n" for name, board in boards.items()}


if __name__ == "__main__":
    for name, text in pictures().items():
        Path(name).write_text(text)
