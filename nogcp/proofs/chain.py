"""Tracing a what-if back from its contradiction, to keep only what that needed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from nogcp.model.frontier import survey
from nogcp.model.limits import MAX_INTEGER
from nogcp.model.visible import MINE, NONE, SAFE
from nogcp.oracle.backend import Literal
from nogcp.play.game import Game
from nogcp.tiers.assume import follow
from nogcp.tiers.whatif import apply_whatif


class Reason(NamedTuple):
    """The clues of one deduction or contradiction, as `tiers.squeeze` defines them."""

    heavy: int
    light: int

    @property
    def clues(self) -> list[int]:
        return [clue for clue in self if clue != NONE]

    def premises(self, game: Game) -> Iterator[Literal]:
        """All that it can rest on: safe cells of the heavy clue alone, and mines of the light one
        alone. The cells that they share cancel out."""
        heavy, light = (set(game.cells_of(clue)) if clue != NONE else set() for clue in self)
        yield from ((cell, SAFE) for cell in heavy - light)
        yield from ((cell, MINE) for cell in light - heavy)


class Inference(NamedTuple):
    literals: list[Literal]
    because: "Reason | Refutation"


@dataclass
class Refutation:
    """The assumed value leads, by the inferences, to clues that cannot be met."""

    assumed: Literal
    conflict: Reason
    #: The number of cells decided before it. What-ifs of one round have the same.
    base: int
    inferences: list[Inference] = field(default_factory=list)

    def reasons(self) -> Iterator[Reason]:
        for _, because in self.inferences:
            yield from because.reasons() if isinstance(because, Refutation) else [because]
        yield self.conflict


def reasons_since(game: Game, mark: int) -> list[tuple[Literal, Reason]]:
    literals = game.since(mark)
    records = game.visible.cells[[cell for cell, _ in literals]]
    reasons = map(Reason, records["heavy"].tolist(), records["light"].tolist())
    return list(zip(literals, reasons, strict=True))


def refute(game: Game, assumed: Literal, depth: int) -> Refutation:
    """The chain of an assumption that `whatif:depth` is known to refute. It leaves no trace."""
    base, tally = game.decided, game.visible.tally
    game.prove([assumed])
    #: For a cell that an inner what-if proved: the mark before its round, and its depth.
    inner: dict[int, tuple[int, int]] = {}
    while follow(game.visible, True):
        mark = game.decided
        inner_depth = next(d for d in range(1, depth) if _proves_something(game, d))
        inner |= {cell: (mark, inner_depth) for cell, _ in game.since(mark)}
    conflict = Reason(int(tally["conflict_heavy"]), int(tally["conflict_light"]))
    found = Refutation(assumed, conflict, base)
    trail = reasons_since(game, base)[1 : game.decided - base]

    needed = set(found.conflict.premises(game))
    far_rounds: dict[int, Inference] = {}
    for literal, reason in reversed(trail):
        if literal not in needed:
            continue
        cell, value = literal
        if cell not in inner:
            if not (found.inferences and found.inferences[-1].because == reason):
                found.inferences.append(Inference([], reason))
                needed.update(reason.premises(game))
            found.inferences[-1].literals.append(literal)
            continue
        mark, inner_depth = inner[cell]
        if game.is_far(cell) and mark in far_rounds:  # One refutation serves for all far cells.
            far_rounds[mark].literals.append(literal)
            continue
        game.rewind(mark)
        nested = refute(game, (cell, 1 - value), inner_depth)
        found.inferences.append(Inference([literal], nested))
        far_rounds |= {mark: found.inferences[-1]} if game.is_far(cell) else {}
        needed.update(_outer_premises(game, nested))
    found.inferences.reverse()
    game.rewind(base)
    return found


def _outer_premises(game: Game, nested: Refutation) -> Iterator[Literal]:
    state = game.visible.cells["state"]
    for reason in nested.reasons():
        yield from ((cell, value) for cell, value in reason.premises(game) if state[cell] == value)


def _proves_something(game: Game, depth: int) -> bool:
    """The round that found this what-if kept to the budget, so tracing it needs none."""
    table = game.table
    game.visible.tally["allowance"] = MAX_INTEGER
    survey(game.visible, table.frontier)
    apply_whatif(game.visible, table.frontier, table.stack, depth)
    return bool(game.since(game.decided))
