"""Clauses for a clue of any kind."""

from collections.abc import Mapping

from nogcp.model.cells import MINE, SAFE
from nogcp.model.clue_system import Clue
from nogcp.model.patterns import EVERY_PATTERN, NO_PATTERN, Patterns, nodes_of
from nogcp.oracle.cardinality import exactly
from nogcp.oracle.totalizer import Clauses


def clauses_of(
    clue: Clue, variable: Mapping[int, int], top: int, encoding: str = "auto"
) -> tuple[Clauses, int]:
    """The clauses, with any new variables numbered above `top`, and the new top."""
    if clue.allowed is None:
        return exactly([variable[cell] for cell in clue.cells], clue.need, top, encoding)
    return one_of(clue.allowed, variable, top)


def one_of(patterns: Patterns, variable: Mapping[int, int], top: int) -> tuple[Clauses, int]:
    """Each node gets a variable, which says that the layout's path through the diagram meets it."""
    if not patterns.branches:
        return [[]] if patterns is NO_PATTERN else [], top
    name = {node: number for number, node in enumerate(nodes_of(patterns), top + 1)}
    clauses = [[name[patterns]]]
    for node, own in name.items():
        mine = variable[node.cell]
        for value, other_value in (SAFE, mine), (MINE, -mine):
            branch = node.branches[value]
            if branch is NO_PATTERN:
                clauses.append([-own, other_value])
            elif branch is not EVERY_PATTERN:
                clauses.append([-own, other_value, name[branch]])
    return clauses, top + len(name)
