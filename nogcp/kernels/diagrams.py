"""The diagrams of a shape's clues, as one table of nodes.

In the arrays, such a clue is a root in that table and a code for the value that it shows. The table
depends on the shape alone, so it tells nothing of any layout.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nogcp.kernels.compiled import INDEX, Array, Record, as_index, fields, inline
from nogcp.model.cells import Number
from nogcp.model.diagrams import Diagram
from nogcp.model.errors import InputError
from nogcp.model.limits import MAX_PAIRED_NODES
from nogcp.model.meanings import as_number, as_value, reads_zero
from nogcp.model.numbering import diagram_of, law_numbers
from nogcp.model.shape import Shape

#: The root of a plain count. That node leads to itself, and is an end that shows the code 0.
PLAIN = 0
#: The code of a number that reads zero is 0. These are those of a law that holds, of an end that
#: shows nothing, and of a stated number that no end shows.
HOLDING, NOTHING, IMPOSSIBLE = 1, 2**30, 2**30 + 1
#: The bits of a mask, which is a signed word.
LANES = 63

NODE = fields(
    if_safe=np.uint32,  # at an end, these two are the codes of its lowest and highest value
    if_mine=np.uint32,
    codes=np.int64,  # has the `bit_of` each code that an end below it shows
)


class Diagrams(NamedTuple):
    nodes: Array
    #: By clue.
    roots: Array
    #: By cell: the root of its number if that bears a mark.
    marked_roots: Array
    by_root: dict[int, Diagram]
    #: No walk through one of them, or through two at once, has more states.
    room: int
    #: The diagrams that are clauses come first, and the others have their roots from here on.
    after_clauses: int

    def code_of(self, root: int, number: Number) -> int:
        values, value = _values_of(self.by_root[root]), as_value(number)
        return values.index(value) if value in values else IMPOSSIBLE

    def number_of(self, root: int, code: int) -> Number:
        return code if root == PLAIN else as_number(_values_of(self.by_root[root])[code])


@inline
def onward(node: Record, value: int) -> int:
    return as_index(node.if_mine if value else node.if_safe)


def _bit_of(code: int) -> int:
    return 1 << (code % LANES)


#: The same for compiled code.
bit_of = inline(_bit_of)


@lru_cache(maxsize=8)
def diagrams_of(shape: Shape) -> Diagrams:
    roots, marked_roots = np.zeros(shape.total_clue + 1, INDEX), np.zeros(shape.size, INDEX)
    if not shape.is_patterned:
        return Diagrams(_plain_node(), roots, marked_roots, {}, 1, 1)
    marked = {shape.region_clues[place] for place in shape.marked_regions}
    usual = [diagram_of(shape, clue, clue in marked) for clue in range(shape.total_clue)]
    with_marks = [diagram_of(shape, cell, True) for cell in range(shape.size * shape.has_marks)]
    used = [diagram for diagram in usual + with_marks if diagram]
    parts, root_of, size = [_plain_node()], dict[Diagram | None, int](), 1
    distinct = sorted(dict.fromkeys(used), key=lambda diagram: not diagram.is_clause)
    for diagram in distinct:
        parts.append(_nodes_of(diagram, size))
        root_of[diagram], size = size, size + len(parts[-1])
    roots[: len(usual)] = [root_of.get(diagram, PLAIN) for diagram in usual]
    marked_roots[: len(with_marks)] = [root_of.get(diagram, PLAIN) for diagram in with_marks]
    by_root = {root: diagram for diagram, root in root_of.items() if diagram}
    nodes = np.concatenate(parts, dtype=NODE)
    after_clauses = 1 + sum(diagram.size for diagram in distinct if diagram.is_clause)
    return Diagrams(nodes, roots, marked_roots, by_root, _room_for(used), after_clauses)


@lru_cache(maxsize=64)
def law_codes(shape: Shape, total: int | None) -> Array:
    """What each piece of the laws shows: a plain count, or the code of a law that holds."""
    diagrams, codes = diagrams_of(shape), []
    for clue, number in law_numbers(shape, total).items():
        root = diagrams.roots[clue]
        codes.append(number if root == PLAIN else diagrams.code_of(root, number))
    return np.array(codes, np.int32)


def _plain_node() -> Array:
    return np.array([(PLAIN, PLAIN, _bit_of(0))], NODE)


@lru_cache(maxsize=2**12)
def _values_of(diagram: Diagram) -> list[Number]:
    """By code."""
    zero = next((value for value in diagram.values if reads_zero(as_number(value))), None)
    return [zero, *(value for value in diagram.values if value != zero)]


def _nodes_of(diagram: Diagram, root: int) -> Array:
    code = {value: place for place, value in enumerate(_values_of(diagram))}
    ends = [[code[value] for value in end] for end in diagram.ends]
    rows = [
        (end[0], end[-1], sum(set(map(_bit_of, end)))) if end else (NOTHING, NOTHING, 0)
        for end in ends
    ]
    layers, first = [np.array(rows, NODE)], root + sum(map(len, diagram.layers))
    for layer in reversed(diagram.layers):
        places, nodes = np.array(layer), np.zeros(len(layer), NODE)
        nodes["if_safe"], nodes["if_mine"] = first + places.T
        nodes["codes"] = np.bitwise_or(*layers[-1]["codes"][places.T])
        layers.append(nodes)
        first -= len(layer)
    return np.concatenate(layers[::-1], dtype=NODE)


def _room_for(used: list[Diagram]) -> int:
    """Each node of one may meet each in a layer of the other. The result is a power of two."""
    sizes = sorted([1, 1, *(diagram.size for diagram in used)])
    widths = sorted([1, 1, *(diagram.width for diagram in used)])
    most = 2 * max(sizes[-1] * widths[-2], sizes[-2] * widths[-1])
    if most > MAX_PAIRED_NODES:
        raise InputError(
            f"two of this board's clues are too intricate to be read together: they may make "
            f"{most:,} pairs of nodes, and the limit is {MAX_PAIRED_NODES:,}; try a smaller board"
        )
    return 1 << most.bit_length()
