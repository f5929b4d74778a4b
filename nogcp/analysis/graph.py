"""A position's constraint graph, for networkx."""

from typing import TYPE_CHECKING, Any

from nogcp.model.board import Board, hiding_total
from nogcp.model.cells import Cell
from nogcp.play.loading import set_up
from nogcp.rules.lines import parse_line

if TYPE_CHECKING:
    import networkx as nx


def constraint_graph(
    board: Board, *, after: str | None = None, no_total: bool = False, trust_flags: bool = False
) -> "nx.Graph[Any]":
    """A bipartite graph that joins each clue, the total aside, to its undecided cells.

    Cell nodes are `(row, column)` with `kind="cell"`. Clue nodes are names such as `r3c4`, with
    `kind="clue"` and `need`, the mines still among their cells, or None for a clue that is
    no count. The cells that the line `after` proves are decided first. A classic board
    stands for its position after the first click.
    """
    import networkx as nx

    session, _ = set_up(hiding_total(board, no_total), trust_flags=trust_flags)
    if after is not None:
        session.exhaust(parse_line(after))
    graph: nx.Graph[Any] = nx.Graph()
    for clue in session.clue_system().clues:
        name, cells = session.shape.clue_name(clue.id), session.shape.cells_at(clue.cells)
        graph.add_node(name, kind="clue", need=clue.need if clue.allowed is None else None)
        graph.add_nodes_from(cells, kind="cell")
        graph.add_edges_from((name, cell) for cell in cells)
    return graph


def groups(graph: "nx.Graph[Any]") -> list[list[Cell]]:
    """The cells of each group of a constraint graph, the largest group first."""
    import networkx as nx

    found = [
        sorted(node for node in part if graph.nodes[node]["kind"] == "cell")
        for part in nx.connected_components(graph)
    ]
    return sorted(found, key=lambda cells: (-len(cells), cells))
