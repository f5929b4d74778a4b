"""A shape as arrays: which clues hold each cell, and which cells each clue holds."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nogcp.kernels.compiled import INDEX, Array
from nogcp.model.cells import NONE
from nogcp.model.shape import Shape


class Incidence(NamedTuple):
    #: The clues of each cell, the total aside, and then the cells of each clue. Each list rises.
    links: Array
    #: Where each of those lists begins in `links`, and where the last one ends.
    bounds: Array


@lru_cache(maxsize=8)
def incidence(shape: Shape, line_counts: bool) -> Incidence:
    """Rows and columns hold cells only with `line_counts`, which spares play their upkeep."""
    index = np.arange(shape.size, dtype=np.int32).reshape(shape.height, shape.width)
    kept = slice(None) if line_counts else slice(0)
    tables = [_neighbour_table(shape), index[:, kept], index.T[:, kept]]
    cells = np.concatenate([table[table != NONE] for table in tables])
    sizes = np.concatenate([(table != NONE).sum(axis=1) for table in tables])
    clues = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    holders = clues[np.argsort(cells, kind="stable")]
    lengths: list[Array] = [[0], np.bincount(cells, minlength=shape.size), sizes, [shape.size]]
    links = np.concatenate([holders, cells, index.ravel()], dtype=INDEX, casting="unsafe")
    return Incidence(links, np.cumsum(np.concatenate(lengths)))


def numbers_of(shape: Shape, layouts: Array) -> Array:
    """For each row of `layouts`, the number that each cell would show."""
    padded = np.pad(layouts, [(0, 0), (0, 1)])  # The index NONE finds this extra safe cell.
    return sum(padded[:, column] for column in _neighbour_table(shape).T)


@lru_cache(maxsize=2)
def _neighbour_table(shape: Shape) -> Array:
    """A row for each cell: the cells that its number counts, with NONE for those off the board."""
    rows, cols = np.divmod(np.arange(shape.size, dtype=np.int32)[:, None], shape.width)
    steps = np.array(shape.steps, np.int32)
    rows, cols = rows + steps[:, 0], cols + steps[:, 1]
    inside = (rows >= 0) & (rows < shape.height) & (cols >= 0) & (cols < shape.width)
    return np.where(inside, rows * shape.width + cols, NONE)
