"""The twins of the rules that make assumptions, each written as its definition reads."""

from collections.abc import Iterator

from nogcp.auditor.exact import by_oracle
from nogcp.auditor.knowledge import TOTAL, Allowance, ContradictionError, Known, Verdicts
from nogcp.auditor.local import by_count, by_two_clues, propagate
from nogcp.model.cells import Cell


def by_whatif(
    known: Known, depth: int, allowance: Allowance, with_pair: bool = True
) -> Iterator[Verdicts]:
    harmless: set[tuple[Cell, bool]] = set()  # What follows from a harmless assumption is so too.
    if known.has_a_whole_law:  # Each assumption is then slow, so the oracle picks them.
        forced = by_oracle(known, allowance.conflicts)
        harmless = {
            (c, mine)
            for c in known.undecided
            for mine in (True, False)
            if forced.get(c, mine) == mine
        }
    for alike in known.lookalikes():
        for mine in (True, False):
            if (alike[0], mine) in harmless:
                continue
            allowance.spend()
            inside = known.copy()
            try:
                followed = propagate(inside, {alike[0]: mine}, with_pair)
                while inner := _shallowest(inside, depth - 1, allowance, with_pair):
                    followed |= propagate(inside, inner, with_pair)
            except ContradictionError:
                yield dict.fromkeys(alike, not mine)
                break
            harmless.update(followed.items())


def _shallowest(known: Known, most: int, allowance: Allowance, with_pair: bool) -> Verdicts:
    """The first deduction of the shallowest what-if, up to `most` deep, that has one."""
    rounds = (by_whatif(known, depth, allowance, with_pair) for depth in range(1, most + 1))
    return next((verdicts for found in rounds for verdicts in found), {})


def by_chain(
    known: Known, waves: int, allowance: Allowance, with_pair: bool = True
) -> Iterator[Verdicts]:
    for alike in known.lookalikes():
        for mine in (True, False):
            allowance.spend()
            inside, wave = known.copy(), {alike[0]: mine}
            try:
                for _ in range(
                    waves + 1
                ):  # The last wave is only worked out, for its contradictions.
                    changed = inside.decide(wave)
                    wave = by_count(inside, changed)
                    wave |= by_two_clues(inside, changed, nested_only=False) if with_pair else {}
            except ContradictionError:
                yield dict.fromkeys(alike, not mine)
                break


def by_enumeration(known: Known, most_cells: int, allowance: Allowance) -> Verdicts:
    if len(known.undecided) <= most_cells:
        return _constants(known, known.undecided, allowance)
    local = known.copy()
    local.clues.pop(TOTAL, None)
    verdicts: Verdicts = {}
    for group in _groups(local):
        if len(group) <= most_cells:
            verdicts |= _constants(local, group, allowance)
    return verdicts


def _groups(known: Known) -> list[set[Cell]]:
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


def _constants(known: Known, cells: set[Cell], allowance: Allowance) -> Verdicts:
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


def _solve(known: Known, cells: set[Cell], assumed: Verdicts, allowance: Allowance) -> Verdicts:
    """One solution for `cells` that has the assumed value, or nothing."""
    branches: list[tuple[Known, Verdicts, Verdicts]] = [(known, {}, assumed)]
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
