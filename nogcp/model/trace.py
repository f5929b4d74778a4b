"""The record of a play: each deduction, with its rule, its clues and its chain.

Cells and clues are indices here. A trace holds all that an explanation needs, so reading one takes
no solver.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from nogcp.model.cells import MINE, NONE, SAFE, Literal, Number
from nogcp.model.clue_system import Clue
from nogcp.model.shape import Shape


class CluePair(NamedTuple):
    """The one or two clues of a local deduction or contradiction. Either may be NONE.

    The heavy clue needs so many mines that its own cells must all be mines, and the light clue's
    own cells must then all be safe. `tiers.squeeze` explains this.
    """

    heavy: int
    light: int

    @property
    def clues(self) -> list[int]:
        heavy, light = self
        return [light] if heavy == NONE else [heavy] if light == NONE else [heavy, light]

    def premises(self, shape: Shape) -> Collection[Literal]:
        return premises(shape, self)


@lru_cache(maxsize=4096)
def premises(shape: Shape, pair: CluePair) -> frozenset[Literal]:
    """All that they can rest on: safe cells of the heavy clue alone, mines of the light one
    alone, and the opening of the clues' own cells. The cells that they share cancel out."""
    heavy, light = (set(shape.clue_cells(clue)) for clue in pair)
    safe = [*(heavy - light), *(clue for clue in pair.clues if clue < shape.size)]
    numbered = [shape.mine_clues.index(clue) for clue in pair.clues if clue in shape.mine_clues]
    mines = [*(light - heavy), *numbered]
    return frozenset([(cell, SAFE) for cell in safe] + [(cell, MINE) for cell in mines])


class Squeeze(NamedTuple):
    """One clue or two, with what they needed at that moment."""

    pair: CluePair
    heavy_need: int
    light_need: int
    #: How many undecided cells the heavy clue had outside the light one.
    own_cells: int

    @property
    def is_broken(self) -> bool:
        """Whether the clues cannot be met together."""
        return self.heavy_need - self.light_need > self.own_cells

    @property
    def clues(self) -> Collection[int]:
        return self.pair.clues

    def premises(self, shape: Shape) -> Collection[Literal]:
        return premises(shape, self.pair)


class ChainLink(NamedTuple):
    """One move inside a what-if.

    With no `squeeze` it is an assumption, or the conclusion of the what-if nested just before it.
    Where clues are not all counts, a `Core` of one clue or two stands for the squeeze.
    With no `literals` it is a contradiction, which ends the innermost assumption.
    """

    #: How many assumptions enclose it, its own included.
    depth: int
    literals: Sequence[Literal]
    squeeze: "Squeeze | Core | None" = None
    assumes: bool = False


class Chain(NamedTuple):
    """A what-if: the way from an assumption to a contradiction."""

    links: Sequence[ChainLink]
    #: Those that its inferences use.
    pairs: "frozenset[CluePair | Core]"

    @property
    def clues(self) -> Collection[int]:
        return {clue for pair in self.pairs for clue in pair.clues}

    def premises(self, shape: Shape) -> Collection[Literal]:
        return {premise for pair in self.pairs for premise in pair.premises(shape)}


class Core(NamedTuple):
    """Clues that give some cells the same values in every way to meet them."""

    clues: Collection[int]
    #: For a diagram that was read alone or with one other clue: each as it stood, the diagram
    #: first, and the mines that its decided cells held.
    stood: tuple[Clue, ...] = ()
    found: int = 0

    def premises(self, shape: Shape) -> Collection[Literal]:
        cells = {cell for clue in self.clues for cell in shape.clue_cells(clue)}
        cells.update(clue for clue in self.clues if clue < shape.size)
        cells.update(shape.mine_clues.index(c) for c in self.clues if c in shape.mine_clues)
        return [(cell, value) for cell in cells for value in (SAFE, MINE)]


#: Each kind has its `clues` and its `premises`. A deduction rests on those of the premises that
#: were decided before it.
Reason = Squeeze | Chain | Core


class Deduction(NamedTuple):
    literals: Sequence[Literal]
    reason: Reason


class TraceEntry(NamedTuple):
    #: The rule's place on the line that was played.
    rung: int
    deduction: Deduction
    #: How many cells were decided after it, floods included.
    end: int
    #: Whether a cheaper rule ran out of budget first, and so might have proved something.
    doubtful: bool


class Round(NamedTuple):
    """All that one use of a rule proved. A `rung` of None is a round that a budget cut short."""

    rung: int | None
    proved: Sequence[Literal]


@dataclass(frozen=True)
class Trace:
    #: Every decided cell with its value, in order. The first `given` were there from the start.
    decided: Sequence[Literal]
    given: int
    #: The number of each clue that is shown by the end, by clue.
    numbers: Mapping[int, Number]
    entries: Sequence[TraceEntry]
    #: Whether safe cells were opened as they were decided.
    opens: bool

    @cached_property
    def decided_in(self) -> list[Sequence[Literal]]:
        """For each entry, the cells that it decided."""
        ends = pairwise([self.given, *(entry.end for entry in self.entries)])
        return [self.decided[start:end] for start, end in ends]

    @cached_property
    def decided_by(self) -> dict[Literal, int]:
        """For each cell that an entry decided, with its value: the place of that entry."""
        return {each: place for place, cells in enumerate(self.decided_in) for each in cells}
