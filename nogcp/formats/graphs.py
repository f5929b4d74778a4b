"""Boards from graphs with nodes of any name, and graphs from boards."""

import math
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping
from itertools import combinations
from typing import TYPE_CHECKING, Any, NamedTuple

from nogcp.drawing.placement import disc, tile_of
from nogcp.model.board import Board, check_board, shape_of
from nogcp.model.cells import Cell
from nogcp.model.checks import check_list, check_size
from nogcp.model.errors import InputError, quote
from nogcp.model.grids import Outline
from nogcp.model.limits import MAX_SIDE
from nogcp.model.shape import rectangle

if TYPE_CHECKING:
    import networkx as nx

#: A disc's radius, as a share of the least distance between two nodes.
_RADIUS = 0.35


class Nodes(NamedTuple):
    """A board in the names of its nodes. Its numbers are still to be read off the mines."""

    #: For each node, those that it counts.
    counted: Mapping[Any, Collection[Any]]
    mines: Iterable[Any] | None
    start: Any
    opened: Iterable[Any]
    blanks: Iterable[Any]
    regions: Mapping[str, Iterable[Any]]
    outlines: Mapping[Any, Outline] | None


def from_graph(
    graph: "nx.Graph[Any]",
    mines: Iterable[Hashable] | None = None,
    *,
    start: Hashable | None = None,
    opened: Iterable[Hashable] = (),
    blanks: Iterable[Hashable] = (),
    regions: Mapping[str, Iterable[Hashable]] | None = None,
    **fields: Any,
) -> Board:
    """A board on which each node counts its neighbours, or in a directed graph its successors.

    The arguments name nodes, and the numbers of `opened` and `regions` follow from `mines`. Other
    keywords go to `Board`. Without mines it is a shape for `RandomBoards.like`.

    If every node is a pair `(row, column)`, that is its cell. Otherwise node number i is the cell
    `(0, i)`, and a new row begins after each 1,000. Where every node has an `outline`, or else a
    `pos` as networkx draws it, the board is drawn from those.
    """
    import networkx as nx

    if not isinstance(graph, nx.Graph) or not graph:
        raise InputError(f"expected a networkx graph with at least one node, not {quote(graph)}")
    if not isinstance(regions or {}, Mapping):
        raise InputError(f"regions maps each name to its nodes, not {quote(regions)}")
    counted = {node: list(graph[node]) for node in graph}
    nodes = Nodes(counted, mines, start, opened, blanks, regions or {}, _outlines(graph))
    return board_of_nodes(nodes, **fields)


def _outlines(graph: "nx.Graph[Any]") -> dict[Any, Outline] | None:
    outlines, places = (
        {node: own[key] for node, own in graph.nodes.items() if key in own}
        for key in ("outline", "pos")
    )
    if len(outlines) == len(graph):
        return outlines
    if len(places) < len(graph):
        return None
    try:
        centres = {node: (float(x), -float(y)) for node, (x, y) in places.items()}
    except (TypeError, ValueError):
        raise InputError("a node's pos is a pair of numbers, x and y") from None
    pairs = graph.edges() if len(graph) > MAX_SIDE else combinations(graph, 2)
    gap = min(filter(None, (math.dist(centres[a], centres[b]) for a, b in pairs)), default=1)
    return {node: disc(centre, _RADIUS * gap) for node, centre in centres.items()}


def board_of_nodes(nodes: Nodes, **fields: Any) -> Board:
    cell_of = _cells_of(nodes.counted)

    def cells(names: object, what: str) -> list[Cell]:
        listed = check_list(names, what)
        for name in listed:
            if not isinstance(name, Hashable) or name not in cell_of:
                raise InputError(f"{what} has {quote(name)}, which is not a node")
        for name, times in Counter(listed).items():
            if times > 1:
                raise InputError(f"{what} has {quote(name)} twice")
        return [cell_of[name] for name in listed]

    counted = {}
    for node, near in nodes.counted.items():
        counted[cell_of[node]] = cells(near, f"the list of neighbours of node {quote(node)}")
        if node in near:
            raise InputError(f"node {quote(node)} is its own neighbour")
    mines = None if nodes.mines is None else set(cells(nodes.mines, "mines"))
    blanks = set(cells(nodes.blanks, "blanks"))

    def number(own: list[Cell]) -> int | None:
        return None if mines is None else len(mines.intersection(own))

    regions = {name: cells(own, f"region {quote(name)}") for name, own in nodes.regions.items()}
    opened = cells(nodes.opened, "opened")
    outlines = {cell_of[node]: outline for node, outline in (nodes.outlines or {}).items()}
    frame = rectangle(*check_size(*(max(cell[axis] for cell in counted) + 1 for axis in (1, 0))))
    made: dict[str, Any] = {
        "mines": mines,
        "start": None if nodes.start is None else cells([nodes.start], "start")[0],
        "clues": [(*cell, None if cell in blanks else number(counted[cell])) for cell in opened],
        "neighbours": [counted.get(cell, []) for cell in frame.cells],
        "holes": [cell for cell in frame.cells if cell not in counted],
        "blanks": blanks,
        "regions": [{"name": k, "cells": own, "count": number(own)} for k, own in regions.items()],
        "outlines": [outlines.get(cell, ()) for cell in frame.cells] if outlines else None,
    }
    return Board(frame.width, frame.height, **made | fields)


def _cells_of(nodes: Collection[Any]) -> dict[Any, Cell]:
    def is_cell(node: object) -> bool:
        is_pair = isinstance(node, tuple) and len(node) == 2
        return is_pair and all(type(x) is int and 0 <= x < MAX_SIDE for x in node)  # type: ignore[attr-defined]

    if all(map(is_cell, nodes)):
        return {node: node for node in nodes}
    return {node: divmod(place, MAX_SIDE) for place, node in enumerate(nodes)}


def to_graph(board: Board) -> "nx.Graph[Any]":
    """Who counts whom: the cells, with an edge from each to those that its number counts.

    It is a `DiGraph` only if counting is not mutual. Each node has `mine` if the board stores its
    answer, and `outline` and `pos` if the board says where it lies.
    """
    import networkx as nx

    shape = shape_of(check_board(board))
    if shape.is_patterned:
        raise InputError("a graph has no place for laws, or for clues that are not counts")
    graph: nx.Graph[Any] = nx.Graph() if shape.is_mutual else nx.DiGraph()
    graph.add_nodes_from(shape.present)
    graph.add_edges_from((cell, near) for cell in shape.present for near in shape.neighbours(cell))
    mines = set(board.mines or ())
    for cell, own in graph.nodes.items():
        if board.mines is not None:
            own["mine"] = cell in mines
        if shape.has_outlines:
            outline, (x, y), _ = tile_of(shape.outline(cell))
            own.update(outline=outline, pos=(x, -y))
    return graph
