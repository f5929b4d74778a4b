"""The rotations and reflections of a rectangle, and which of them keep a shape."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from nogcp.model.cells import Cell


class Symmetry(NamedTuple):
    """Perhaps a transposition, and then perhaps flips."""

    transposes: bool
    flips_rows: bool
    flips_cols: bool

    def moved(self, cell: Cell, width: int, height: int) -> Cell:
        row, col = cell
        if self.transposes:
            row, col, width, height = col, row, height, width
        return (
            height - 1 - row if self.flips_rows else row,
            width - 1 - col if self.flips_cols else col,
        )


EVERY_SYMMETRY = tuple(map(Symmetry._make, product([False, True], repeat=3)))


class Standard(NamedTuple):
    #: The same for two shapes if a symmetry turns one into the other.
    key: bytes
    #: Those that turn this shape into one standard way round. Any two of them differ by a symmetry
    #: that keeps the holes, the regions and who counts whom.
    symmetries: tuple[Symmetry, ...]


def standard_form(
    width: int,
    height: int,
    counted: Mapping[Cell, Sequence[Cell]],
    regions: Sequence[Sequence[Cell]],
) -> Standard:
    """The standard way round is the one whose description sorts first. Names play no part."""
    import hashlib

    def key(symmetry: Symmetry) -> bytes:
        image = {cell: symmetry.moved(cell, width, height) for cell in counted}

        def moved(cells: Iterable[Cell]) -> list[Cell]:
            return sorted(map(image.__getitem__, cells))

        size = (height, width) if symmetry.transposes else (width, height)
        graph = sorted((image[cell], moved(near)) for cell, near in counted.items())
        return hashlib.sha256(repr((size, graph, sorted(map(moved, regions)))).encode()).digest()

    keys = {symmetry: key(symmetry) for symmetry in EVERY_SYMMETRY}
    first = min(keys.values())
    return Standard(first, tuple(symmetry for symmetry, own in keys.items() if own == first))
