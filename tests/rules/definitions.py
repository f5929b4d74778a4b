"""Each rule as its definition reads, by brute force. A position is a list of (cells, need)."""

from functools import cache
from itertools import combinations, product

from helpers import closed_cells, clues_of
from scipy.optimize import linprog


class Contradiction(Exception):
    pass


def position_of(board):
    closed = frozenset(closed_cells(board))
    return [(closed.intersection(cells), need) for cells, need in clues_of(board).values()]


def decide(clues, values):
    return [
        (cells.difference(values), need - sum(values.get(cell, 0) for cell in cells))
        for cells, need in clues
    ]


def cells_in(clues):
    return sorted(frozenset().union(*(cells for cells, _ in clues)))


@cache
def forced_by(clues):
    """The cells that are equal in every solution of some clues, or None if there is none."""
    cells = cells_in(clues)
    masks = [(sum(1 << cells.index(cell) for cell in own), need) for own, need in clues]
    fitting = range(1 << len(cells))
    for mask, need in masks:
        fitting = [bits for bits in fitting if (bits & mask).bit_count() == need]
    seen = {cell: {bits >> place & 1 for bits in fitting} for place, cell in enumerate(cells)}
    return {cell: min(each) for cell, each in seen.items() if len(each) == 1} if fitting else None


def few_clues(clues, most):
    found = {}
    for size in range(1, most + 1):
        for some in combinations([clue for clue in clues if any(clue)], size):
            if (forced := forced_by(some)) is None:
                raise Contradiction
            found |= forced
    return found


def refuted_values(clues, leads_to_contradiction):
    found = {}
    for cell, value in product(cells_in(clues), (0, 1)):
        try:
            leads_to_contradiction(decide(clues, {cell: value}))
        except Contradiction:
            found[cell] = 1 - value
    return found


def chain(clues, waves, at_once):
    def play(inside):
        for _ in range(waves):
            inside = decide(inside, few_clues(inside, at_once))
        few_clues(inside, at_once)

    return refuted_values(clues, play)


def whatif(clues, depth, at_once):
    def play(inside):
        while found := few_clues(inside, at_once) or (
            depth > 1 and whatif(inside, depth - 1, at_once)
        ):
            inside = decide(inside, found)

    return refuted_values(clues, play)


def lp(clues):
    cells = cells_in(clues)
    rows = [[cell in own for cell in cells] for own, _ in clues]

    def can_be(cell, value):
        bounds = [(value, value) if other == cell else (0, 1) for other in cells]
        return linprog(
            [0] * len(cells), A_eq=rows, b_eq=[n for _, n in clues], bounds=bounds
        ).success

    return {cell: 1 - value for cell, value in product(cells, (0, 1)) if not can_be(cell, value)}


RULES = {
    "clues:3": lambda clues: few_clues(clues, 3),
    "clues:4": lambda clues: few_clues(clues, 4),
    "chain:1": lambda clues: chain(clues, 1, 2),
    "chain:2": lambda clues: chain(clues, 2, 2),
    "chain:1/count": lambda clues: chain(clues, 1, 1),
    "chain:3/count": lambda clues: chain(clues, 3, 1),
    "whatif:1/count": lambda clues: whatif(clues, 1, 1),
    "whatif:2/count": lambda clues: whatif(clues, 2, 1),
    "lp": lp,
}
