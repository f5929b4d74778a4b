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


class Lists(NamedTuple):
    """Several lists of indices, one after another, and the length of each."""

    items: Array
    lengths: Array


@lru_cache(maxsize=8)
def incidence(shape: Shape, line_counts: bool) -> Incidence:
    """Rows and columns hold cells only with `line_counts`, which spares play their upkeep."""
    index = np.arange(shape.size, dtype=np.int32).reshape(shape.height, shape.width)
    kept = slice(None) if line_counts else slice(0)
    numbers = _neighbours(shape, index)
    clues = [numbers, _rows_of(index[:, kept]), _rows_of(index.T[:, kept])]
    holders = _transposed(clues, shape.size) if line_counts else numbers
    parts = [holders, *clues, _rows_of(index.reshape(1, -1))]
    links = np.concatenate([part.items for part in parts], dtype=INDEX, casting="unsafe")
    return Incidence(links, np.cumsum(np.concatenate([[0], *(part.lengths for part in parts)])))


def numbers_of(shape: Shape, line_counts: bool, layouts: Array) -> Array:
    """For each row of `layouts`, the number of each clue."""
    links, bounds = incidence(shape, line_counts)
    bounds = bounds[shape.size :]
    running = np.pad(
        layouts[:, links[bounds[0] :]].cumsum(axis=1, dtype=np.int32), [(0, 0), (1, 0)]
    )
    return np.diff(running[:, bounds - bounds[0]])


def _rows_of(table: Array) -> Lists:
    present = table != NONE
    return Lists(table[present], present.sum(axis=1))


def _transposed(clues: list[Lists], cells: int) -> Lists:
    """For each cell, the clues that list it."""
    items, lengths = map(np.concatenate, zip(*clues, strict=True))
    owners = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    return Lists(owners[np.argsort(items, kind="stable")], np.bincount(items, minlength=cells))


def _neighbours(shape: Shape, index: Array) -> Lists:
    padded = np.pad(index, 1, constant_values=NONE)
    shifted = [
        padded[1 + down :, 1 + right :][: shape.height, : shape.width]
        for down, right in shape.steps
    ]
    return _rows_of(np.stack(shifted, axis=-1).reshape(shape.size, -1))
