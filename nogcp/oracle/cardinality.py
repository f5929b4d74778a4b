"""Clauses for "exactly n of these variables"."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from pysat.card import CardEnc, EncType

from nogcp.oracle.totalizer import Clauses, totalizer

#: A clue with no more cells than a number has on the square grid needs no extra variables.
LONGEST_DIRECT = 8
#: The clauses of `totalizer` grow with the square of a clue's cells.
LONGEST_TOTALIZER = 100


def exactly(variables: Sequence[int], need: int, top: int, encoding: str) -> tuple[Clauses, int]:
    """The clauses, with any new variables numbered above `top`, and the new top."""
    template = _short_template if len(variables) <= LONGEST_TOTALIZER else _template
    clauses, extra = template(len(variables), need, encoding)
    names = [0, *variables, *range(top + 1, top + extra + 1)]
    names += [-name for name in reversed(names[1:])]  # A negative index finds its own negation.
    return [[names[literal] for literal in clause] for clause in clauses], top + extra


def _template(size: int, need: int, encoding: str) -> tuple[Clauses, int]:
    """Clauses over the variables 1 to `size`, and how many more variables they use."""
    variables = range(1, size + 1)
    if not 0 <= need <= size:  # CardEnc would raise.
        return [[]], 0
    if encoding == "auto" and size <= LONGEST_DIRECT:
        not_too_many = [[-x for x in some] for some in combinations(variables, need + 1)]
        enough = [list(some) for some in combinations(variables, size - need + 1)]
        return not_too_many + enough, 0
    if need in (0, size):
        return [[x if need else -x] for x in variables], 0
    if encoding == "auto" and size <= LONGEST_TOTALIZER:
        return totalizer(size, need)
    kind = getattr(EncType, "kmtotalizer" if encoding == "auto" else encoding)
    formula = CardEnc.equals(list(variables), need, top_id=size, encoding=kind)
    return formula.clauses, max(formula.nv - size, 0)


_short_template = lru_cache(maxsize=1024)(_template)
