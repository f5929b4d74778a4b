"""Working out one assumption, and keeping only the inferences that its contradiction needs."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from nogcp.model.cells import Literal
from nogcp.model.limits import MAX_INTEGER
from nogcp.model.trace import CluePair, Core
from nogcp.rules.reasoner import Reasoner
from nogcp.rules.rule import Reach
from nogcp.tiers.propagation import REFUTED, SETTLED, propagate
from nogcp.tiers.whatif import apply_whatif


class Inference(NamedTuple):
    literals: list[Literal]
    because: "CluePair | Core | Refutation"


@dataclass
class Refutation:
    """The assumed value leads, by the inferences, to clues that cannot be met."""

    assumed: Literal
    conflict: CluePair | Core
    #: The number of cells decided before it. What-ifs of one round have the same.
    base: int
    inferences: list[Inference] = field(default_factory=list)

    def reasons(self) -> Iterator[CluePair | Core]:
        for _, because in self.inferences:
            yield from because.reasons() if isinstance(because, Refutation) else [because]
        yield self.conflict


#: For each cell that a nested what-if proved: the mark before that round, and its reach.
Nested = dict[int, tuple[int, Reach]]


def refute(reasoner: Reasoner, assumed: Literal, reach: Reach) -> Refutation | None:
    """The way from an assumption to a contradiction, if there is one within reach. The position is
    left as it was."""
    base = reasoner.decided
    reasoner.start_afresh(base)
    reasoner.prove([assumed])
    nested: Nested = {}
    found = None
    if _reaches_contradiction(reasoner, reach, nested):
        found = Refutation(assumed, reasoner.conflict, base)
        _trace_back(reasoner, found, nested)
    reasoner.start_afresh(base)
    return found


def _reaches_contradiction(reasoner: Reasoner, reach: Reach, nested: Nested) -> bool:
    shallower = [reach._replace(depth=depth) for depth in range(1, reach.depth)]
    while (ending := propagate(reasoner.work.visible, reach.waves, reach.with_pair)) == SETTLED:
        mark = reasoner.decided
        inner = next((each for each in shallower if _nested_round(reasoner, each)), None)
        if inner is None:
            return False
        nested |= {cell: (mark, inner) for cell, _ in reasoner.since(mark)}
    return ending == REFUTED


def _nested_round(reasoner: Reasoner, reach: Reach) -> bool:
    """The round that found this what-if kept to the budget, so laying it out needs none."""
    reasoner.allow(MAX_INTEGER)
    work = reasoner.work
    apply_whatif(work.visible, work.frontier, work.stack, *reach)
    return reasoner.has_proved


def _trace_back(reasoner: Reasoner, found: Refutation, nested: Nested) -> None:
    """Walk the trail backwards from the contradiction, and keep the cells that it rests on."""
    trail = reasoner.reasons_since(found.base)[1 : reasoner.decided - found.base]
    needed, inferences = set(found.conflict.premises(reasoner.shape)), found.inferences
    far_rounds: dict[int, Inference] = {}
    for literal, reason in reversed(trail):
        if literal not in needed:
            continue
        cell, value = literal
        if cell not in nested:
            if not (inferences and inferences[-1].because == reason):
                inferences.append(Inference([], reason))
                needed.update(reason.premises(reasoner.shape))
            inferences[-1].literals.append(literal)
            continue
        mark, reach = nested[cell]
        if reasoner.is_far(cell) and mark in far_rounds:  # One refutation serves for all far cells.
            far_rounds[mark].literals.append(literal)
            continue
        reasoner.start_afresh(mark)
        inner = refute(reasoner, (cell, 1 - value), reach)
        assert inner, "a nested what-if did not reach the contradiction that its round found"
        inferences.append(Inference([literal], inner))
        far_rounds |= {mark: inferences[-1]} if reasoner.is_far(cell) else {}
        outer = (each for because in inner.reasons() for each in because.premises(reasoner.shape))
        needed.update(each for each in outer if reasoner.is_decided(each[0]))
    inferences.reverse()
