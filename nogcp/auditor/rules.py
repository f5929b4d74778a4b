"""A twin of each rule, written as its definition reads."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from nogcp.auditor.exact import by_oracle
from nogcp.auditor.knowledge import (
    TOTAL,
    ContradictionError,
    Knowledge,
    OutOfBudgetError,
    Verdicts,
)
from nogcp.model.cells import Cell


@dataclass
class Allowance:
    """The budget of one position."""

    #: The assumptions that may still be made.
    left: int
    #: The most conflicts in one call of CP-SAT.
    conflicts: int

    def spend(self) -> None:
        self.left -= 1
        if self.left < 0:
            raise OutOfBudgetError


def by_count(known: Knowledge, names: Iterable[str]) -> Verdicts:
    verdicts: Verdicts = {}
    for name in known.clues.keys() & names:
        cells, mines = known.clues[name]
        if mines in (0, len(cells)):
            verdicts |= dict.fromkeys(cells, mines > 0)
    return verdicts


def by_two_clues(known: Knowledge, names: Iterable[str], nested_only: bool) -> Verdicts:
    """Bound the mines in the cells that two clues share, and see what that leaves to each."""
    verdicts: Verdicts = {}
    for name in known.clues.keys() & names:
        for other in known.overlapping(name):
            both = known.clues[name], known.clues[other]
            shared = both[0].cells & both[1].cells
            own = [len(clue.cells) - len(shared) for clue in both]
            if nested_only and all(own):
                continue
            fewest = max(0, both[0].mines - own[0], both[1].mines - own[1])
            most = min(len(shared), both[0].mines, both[1].mines)
            if fewest > most:
                raise ContradictionError
            for clue, size in zip(both, own, strict=True):
                if size and (clue.mines == fewest or clue.mines - most == size):
                    verdicts |= dict.fromkeys(clue.cells - shared, clue.mines != fewest)
    return verdicts


def propagate(known: Knowledge, verdicts: Verdicts, with_pair: bool) -> Verdicts:
    """Decide the verdicts, and what follows by `count` and perhaps `pair`. Return them all."""
    decided: Verdicts = {}
    not_yet_paired: set[str] = set()
    while verdicts:
        decided |= verdicts
        changed = known.decide(verdicts)
        not_yet_paired |= changed
        verdicts = by_count(known, changed)
        if with_pair and not verdicts:
            verdicts, not_yet_paired = by_two_clues(known, not_yet_paired, False), set()
    return decided


def by_whatif(known: Knowledge, depth: int, allowance: Allowance) -> Verdicts:
    """The first deduction of the shallowest what-if, up to `depth`, that has one."""
    for inner_depth in range(depth):
        # What follows from a harmless assumption is harmless to assume.
        harmless: set[tuple[Cell, bool]] = set()
        for alike in known.lookalikes():
            for mine in (True, False):
                if (alike[0], mine) in harmless:
                    continue
                allowance.spend()
                inside = known.copy()
                try:
                    followed = propagate(inside, {alike[0]: mine}, with_pair=True)
                    while inner := by_whatif(inside, inner_depth, allowance):
                        followed |= propagate(inside, inner, with_pair=True)
                except ContradictionError:
                    return dict.fromkeys(alike, not mine)
                harmless.update(followed.items())
    return {}


def by_enumeration(known: Knowledge, most_cells: int, allowance: Allowance) -> Verdicts:
    if len(known.undecided) <= most_cells:
        return _constants(known, known.undecided, allowance)
    local = known.copy()
    local.clues.pop(TOTAL, None)
    verdicts: Verdicts = {}
    for group in _groups(local):
        if len(group) <= most_cells:
            verdicts |= _constants(local, group, allowance)
    return verdicts


def _groups(known: Knowledge) -> list[set[Cell]]:
    groups = []
    unvisited = set(known.clues)
    for first in known.clues:
        group: set[Cell] = set()
        names = {first} & unvisited
        while names:
            unvisited -= names
            group.update(*(known.clues[name].cells for name in names))
            names = {other for name in names for other in known.overlapping(name)} & unvisited
        groups.append(group)
    return groups


def _constants(known: Knowledge, cells: set[Cell], allowance: Allowance) -> Verdicts:
    """The cells that have one value in every solution."""
    possible: set[tuple[Cell, bool]] = set()
    verdicts: Verdicts = {}
    for cell in sorted(cells):
        for mine in (True, False):
            if (cell, mine) not in possible:
                solution = _solve(known, cells, {cell: mine}, allowance)
                possible.update(solution.items())
                verdicts |= {} if solution else {cell: not mine}
    return verdicts


def _solve(known: Knowledge, cells: set[Cell], assumed: Verdicts, allowance: Allowance) -> Verdicts:
    """One solution for `cells` that has the assumed value, or nothing."""
    branches: list[tuple[Knowledge, Verdicts, Verdicts]] = [(known, {}, assumed)]
    while branches:
        before, so_far, choice = branches.pop()
        allowance.spend()
        after = before.copy()
        try:
            so_far = so_far | propagate(after, choice, with_pair=False)
        except ContradictionError:
            continue
        left = cells & after.undecided
        if not left:
            return so_far
        branches += [(after, so_far, {min(left): mine}) for mine in (True, False)]
    return {}


#: By the name in the table of rules. Each takes the knowledge, the rule's size and the budget.
TWINS: dict[str, Callable[[Knowledge, int, Allowance], Verdicts]] = {
    "count": lambda known, *_: by_count(known, known.clues),
    "subset": lambda known, *_: by_two_clues(known, known.clues, nested_only=True),
    "pair": lambda known, *_: by_two_clues(known, known.clues, nested_only=False),
    "enum:K": by_enumeration,
    "whatif:D": by_whatif,
    "exact": lambda known, _, allowance: by_oracle(known, allowance.conflicts),
}
