"""The twins of `clues:K` and `lp`, which need a solver. Each uses another one than the rule
does."""

from collections.abc import Iterator

from nogcp.auditor.choices import Count
from nogcp.auditor.exact import Model, by_oracle
from nogcp.auditor.knowledge import Allowance, Known, OutOfBudgetError, Verdicts
from nogcp.auditor.variants import PIECE, meets
from nogcp.model.cells import Cell

#: SciPy's statuses.
SOLVED, INFEASIBLE = 0, 2


def by_few_clues(known: Known, most: int, allowance: Allowance) -> Iterator[Verdicts]:
    """Clues force a cell if each assignment that gives it the other value breaks one of them."""
    near_misses: list[tuple[set[Cell], set[str]]] = []
    for cell, mine in by_oracle(known, allowance.conflicts).items():
        while True:
            broken = [names for mines, names in near_misses if (cell in mines) != mine]
            chosen = _one_of_each(broken, most, allowance)
            if chosen is None:
                break
            miss = _nearest_miss(known, chosen, cell, not mine, allowance)
            if miss is None:
                yield {cell: mine}
                break
            near_misses.append(miss)


def _one_of_each(sets: list[set[str]], most: int, allowance: Allowance) -> set[str] | None:
    if not sets or not most:
        return None if sets else set()
    allowance.spend()
    smallest = min(sets, key=len)
    for name in sorted(smallest):
        rest = _one_of_each([names for names in sets if name not in names], most - 1, allowance)
        if rest is not None:
            return rest | {name}
        sets = [names - {name} for names in sets]
    return None


def _nearest_miss(
    known: Known, chosen: set[str], cell: Cell, mine: bool, allowance: Allowance
) -> tuple[set[Cell], set[str]] | None:
    """The mines and broken clues of an assignment that has this value, meets the chosen clues, and
    breaks as few others as it can."""
    allowance.spend()
    optional = [name for name in known.clues if _counted_as(name) not in chosen]
    model = Model(known, allowance.conflicts, optional)
    model.require_one_of({cell: mine})
    if (mines := model.solve()) is None:
        return None
    return mines, {_counted_as(name) for name in optional if not meets(mines, known.clues[name])}


def _counted_as(name: str) -> str:
    return name.partition(":")[0] if name.startswith(PIECE) else name


def by_fractions(known: Known, _: int, allowance: Allowance) -> Iterator[Verdicts]:
    """Only forced cells are tried, so a slip of floating point cannot prove a false one."""
    from scipy.optimize import linprog

    groups = known.lookalikes()
    clues = [clue for clue in known.clues.values() if isinstance(clue, Count)]
    if not clues:
        return
    rows = [[float(alike[0] in clue.cells) for alike in groups] for clue in clues]
    forced = by_oracle(known, allowance.conflicts)
    for alike in (alike for alike in groups if alike[0] in forced):
        allowance.spend()
        mine = forced[alike[0]]
        # Each variable is the mines in a set of alike cells. One of these has the other value.
        bounds = [(0, len(other)) for other in groups]
        bounds[groups.index(alike)] = (0, len(alike) - 1) if mine else (1, len(alike))
        status = linprog(
            [0] * len(groups), A_eq=rows, b_eq=[c.mines for c in clues], bounds=bounds
        ).status
        if status not in (SOLVED, INFEASIBLE):
            raise OutOfBudgetError
        if status == INFEASIBLE:
            yield dict.fromkeys(alike, mine)
