"""A table from which to draw layouts that obey laws, made by counting them.

The cells are swept in row-major order. A state is the node that each begun and unfinished piece has
reached. Each mine then gets a weight that makes the wanted total the mean, and a state's chance of
a mine is the share of the weight that lies that way. Layouts with equal totals have equal weights,
and so equal chances. This is Boltzmann sampling (Duchon, Flajolet, Louchard and Schaeffer, 2004).
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nogcp.kernels.compiled import Array
from nogcp.model.cells import MINE, NONE
from nogcp.model.diagrams import Diagram
from nogcp.model.limits import MAX_INTEGER, MAX_TABLE_LAYER, MAX_TABLE_STATES
from nogcp.play.lawful.drawing import TURN

_LIGHTEST, _HEAVIEST, _HALVINGS = 2.0**-8, 2.0**8, 7


class PlacedDiagram(NamedTuple):
    cells: Sequence[int]
    diagram: Diagram


def layers_for(pieces: Sequence[PlacedDiagram], is_allowed: Array) -> list[Array] | None:
    """By cell, value and state: the next state, or NONE. None if the states are too many."""
    turns: dict[int, dict[int, Array]] = defaultdict(dict)
    for index, (cells, diagram) in enumerate(pieces):
        for cell, own in zip(cells, _living_layers(diagram), strict=True):
            turns[cell][index] = own
    nodes: dict[int, Array] = {}
    layers, states, in_all = [], 1, 0
    for cell, may_be_a_mine in enumerate(is_allowed):
        nodes = {index: np.tile(own, 2) for index, own in nodes.items()}
        values = np.repeat([0, 1], states)
        is_alive = (values != MINE) | may_be_a_mine
        for index, own in turns[cell].items():
            nodes[index] = own[values, nodes.get(index, 0)]
            is_alive &= nodes[index] != NONE
        nodes = {i: own[is_alive] for i, own in nodes.items() if pieces[i].cells[-1] != cell}
        following = np.full(2 * states, NONE, np.int32)
        kept, following[is_alive] = _different(list(nodes.values()), int(is_alive.sum()))
        layers.append(following.reshape(2, states))
        nodes, states = {index: own[kept] for index, own in nodes.items()}, len(kept)
        in_all += states
        if states > MAX_TABLE_LAYER or in_all > MAX_TABLE_STATES:
            return None
    return layers


@lru_cache(maxsize=2**10)
def _living_layers(diagram: Diagram) -> list[Array]:
    """By value and node: the next node, or NONE if the piece is then bound to break."""
    is_alive, layers = np.array([bool(end) for end in diagram.ends]), []
    for layer in reversed(diagram.layers):
        places = np.array(layer, np.min_scalar_type(-diagram.width - 1)).T
        layers.append(np.where(is_alive[places], places, NONE).astype(places.dtype))
        is_alive = is_alive[places].any(axis=0)
    return layers[::-1]


def _different(columns: list[Array], rows: int) -> tuple[Array, Array]:
    """One of each different row, and the place of every row among those."""
    keys, bound = np.zeros(rows, np.int64), 1
    for column in columns:
        width = int(column.max(initial=0)) + 1
        if bound * width > MAX_INTEGER:
            keys, bound = np.unique(keys, return_inverse=True)[1], rows
        keys, bound = keys * width + column, bound * width
    _, kept, places = np.unique(keys, return_index=True, return_inverse=True)
    return kept, places


def totals_in(layers: list[Array]) -> range:
    """From the fewest mines of any layout to the most."""
    never = len(layers) + 1
    fewest, most = np.array([0, never]), np.array([0, -never])
    for if_safe, if_mine in reversed(layers):
        fewest = np.append(np.minimum(fewest[if_safe], fewest[if_mine] + 1), never)
        most = np.append(np.maximum(most[if_safe], most[if_mine] + 1), -never)
    return range(fewest[0], most[0] + 1)


def table_of(layers: list[Array], mines: int) -> Array:
    """There must be a layout. Only exact operations of floats are used, so that a seed gives the
    same boards on every machine."""
    low, high = _LIGHTEST, _HEAVIEST
    for _ in range(_HALVINGS):
        weight = math.sqrt(low * high)
        chances, mean = _chances(layers, weight)
        low, high = (weight, high) if mean < mines else (low, weight)
    firsts = np.cumsum([len(each) for each in chances])
    table = np.zeros(firsts[-1], TURN)
    following = np.hstack([each + first for each, first in zip(layers, firsts, strict=True)])
    table["if_safe"], table["if_mine"] = following
    table["chance"] = np.concatenate(chances)
    return table


def _chances(layers: list[Array], weight: float) -> tuple[list[Array], float]:
    """Each state's chance of a mine, and the mean total. The last place of an array is NONE's."""
    ways, means, chances = np.array([1.0, 0.0]), np.zeros(2), []
    for if_safe, if_mine in reversed(layers):
        with_a_mine = weight * ways[if_mine]
        both = ways[if_safe] + with_a_mine
        chance = np.divide(with_a_mine, both, out=np.zeros_like(both), where=both > 0)
        means = np.append(chance * (means[if_mine] + 1) + (1 - chance) * means[if_safe], 0)
        ways = np.append(both / both.max(), 0)
        chances.append(chance)
    return chances[::-1], float(means[0])
