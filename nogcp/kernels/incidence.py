"""A shape as arrays: which clues hold each cell, and which cells each clue holds."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nogcp.kernels.compiled import INDEX, Array
from nogcp.model.cells import NONE
from nogcp.model.grids import GRIDS, LONGEST_STEP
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
    everything = np.arange(shape.size, dtype=np.int32).reshape(1, -1)
    index = everything.reshape(shape.height, shape.width).copy()
    index.flat[[*map(shape.index, shape.holes)]] = NONE
    kept = slice(None) if line_counts else slice(0)
    is_listed = shape.is_patterned or shape.graph
    numbers = _cells_of(shape, range(shape.size)) if is_listed else _on_the_grid(shape, index)
    others = _cells_of(shape, range(shape.region_clues.start, shape.total_clue))
    clues = [numbers, _rows_of(index[:, kept]), _rows_of(index.T[:, kept]), others]
    has_others = line_counts or shape.regions or shape.is_patterned
    only_neighbours_hold = shape.is_mutual and not has_others
    holders = numbers if only_neighbours_hold else _transposed(clues, shape.size)
    parts = [holders, *clues, _rows_of(everything)]
    links = np.concatenate([part.items for part in parts], dtype=INDEX, casting="unsafe")
    return Incidence(links, np.cumsum(np.concatenate([[0], *(part.lengths for part in parts)])))


def numbers_of(shape: Shape, line_counts: bool, layouts: Array) -> Array:
    """For each row of `layouts`, the mines in each clue."""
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


def _cells_of(shape: Shape, clues: range) -> Lists:
    lists = list(map(shape.clue_cells, clues))
    items = [cell for cells in lists for cell in cells]
    return Lists(np.array(items, np.int32), np.array([*map(len, lists)], np.int64))


def _on_the_grid(shape: Shape, index: Array) -> Lists:
    """`index` has NONE at the holes."""
    edge, steps = LONGEST_STEP, GRIDS[shape.grid].steps
    padded = (
        np.pad(index, edge, "wrap") if shape.wrap else np.pad(index, edge, constant_values=NONE)
    )
    table = np.empty((*index.shape, len(steps[0])), np.int32)
    for parity, own_steps in enumerate(steps):
        for place, (down, right) in enumerate(own_steps):
            shifted = padded[edge + down :, edge + right :][: shape.height, : shape.width]
            table[parity::2, :, place] = shifted[parity::2]
    table[index == NONE] = NONE
    if shape.wrap:  # On a small torus, two steps may lead to one cell, or back to the start.
        table.sort()
        table[..., 1:][table[..., 1:] == table[..., :-1]] = NONE
        table[table == index[..., None]] = NONE
    return _rows_of(table.reshape(shape.size, -1))
