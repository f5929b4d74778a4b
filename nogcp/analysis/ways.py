"""The ways in which one clue or two can still be met, which is the reason that a diagram gives."""

from collections.abc import Iterator, Sequence
from itertools import islice

from nogcp.model.cells import MINE, SAFE
from nogcp.model.clue_system import Clue
from nogcp.model.patterns import nodes_of

#: The mines of one way.
Way = tuple[int, ...]
MOST_WAYS_COUNTED = 20


def cells_that_matter(clues: Sequence[Clue]) -> list[int]:
    """Those whose values can make a difference to each of the clues."""
    cells = set(clues[0].cells)
    for clue in clues:
        cells &= {node.cell for node in nodes_of(clue.allowed)} if clue.allowed else set(clue.cells)
    return sorted(cells)


def ways_to_meet(clues: Sequence[Clue]) -> list[Way]:
    """On those cells. The list stops at one more than `MOST_WAYS_COUNTED`."""
    return list(islice(_ways(clues, cells_that_matter(clues)), MOST_WAYS_COUNTED + 1))


def _ways(clues: Sequence[Clue], cells: list[int]) -> Iterator[Way]:
    if not all(clue.can_be_met for clue in clues):
        return
    if not cells:
        yield ()
        return
    for value in MINE, SAFE:
        for rest in _ways([clue.reduced({cells[0]: value}) for clue in clues], cells[1:]):
            yield (cells[0], *rest) if value == MINE else rest
