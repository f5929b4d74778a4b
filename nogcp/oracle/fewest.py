"""The fewest clues that rule a value out: a smallest unsatisfiable subset, by implicit hitting
sets.

Take any assignment that has the value. It breaks some clues, and a set of clues that rules the
value out must hold one of those. So collect such assignments, choose a few clues that hit them all,
and ask SAT about just those clues. Either they rule the value out, or SAT gives one more
assignment.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from pysat.card import CardEnc, EncType
from pysat.solvers import Minisat22

from nogcp.model.cells import Literal
from nogcp.model.clue_system import Clue, ClueSystem
from nogcp.model.patterns import holds
from nogcp.oracle.backend import BudgetSpentError
from nogcp.oracle.cardinality import exactly
from nogcp.oracle.clauses import one_of
from nogcp.oracle.sat import solve_within
from nogcp.oracle.totalizer import Clauses

#: A set of clues, or of cells, as an int with a bit for each.
Mask = int

#: Meeting one more clue is only a help, so a call that tries it gives up early.
CONFLICTS_TO_MEND = 200
#: A SAT call takes about as long as so many choices of a clue.
CHOICES_PER_CALL = 20


class FewestClues:
    """All that it learns is shared between values and sizes, so keep it for a whole position."""

    def __init__(
        self, position: ClueSystem, total_id: int, conflicts: int, spend: Callable[[int], bool]
    ) -> None:
        """`spend` is told of the work, and says whether more may be done."""
        self._conflicts, self._spend = conflicts, spend
        self.calls = 0
        # One far cell stands for them all. The others only give the total some slack.
        self._far = position.far_cells()
        cells = [cell for group in position.groups() for cell in group.cells] + self._far[:1]
        self._place = {cell: place for place, cell in enumerate(cells)}
        #: The clues that count as one: each alone, or all the pieces of a law.
        self._clues = _bundles(position.clues)
        #: The total leaves these numbers of mines to the cells.
        self._bounds = None
        if position.total is not None:
            self._bounds = position.total - len(self._far[1:]), position.total
            self._clues.append([Clue(total_id, tuple(cells), position.total)])
        self._total_id, self._masks = total_id, dict[int, Mask]()
        self._solver, self._top = Minisat22(), len(cells) + len(self._clues)
        for switch, bundle in enumerate(self._clues, len(cells) + 1):
            for clue in bundle:
                self._masks[clue.id] = self._bits(clue.cells)
                self._solver.append_formula([[-switch, *clause] for clause in self._encode(clue)])
        #: The assignments found: the mines of each, and the clues that it breaks.
        self._found: list[tuple[Mask, Mask]] = []
        self._sufficient: list[Mask] = []

    def _bits(self, cells: list[int] | tuple[int, ...]) -> Mask:
        return sum(1 << self._place[cell] for cell in cells)

    def _range_of(self, clue: Clue) -> tuple[int, int]:
        """The fewest and most mines that a plain count allows among its cells."""
        return self._bounds if self._bounds and clue.id == self._total_id else (clue.need,) * 2

    def _encode(self, clue: Clue) -> Clauses:
        if clue.allowed is not None:
            numbers = {cell: self._place[cell] + 1 for cell in clue.cells}
            clauses, self._top = one_of(clue.allowed, numbers, self._top)
            return clauses
        variables = [place + 1 for place in _places(self._masks[clue.id])]
        low, high = self._range_of(clue)
        if low == high:
            clauses, self._top = exactly(variables, low, self._top, "auto")
            return clauses
        clauses = []
        for sign, most in (1, high), (-1, len(variables) - low):
            if most < len(variables):
                literals = [sign * variable for variable in variables]
                formula = CardEnc.atmost(literals, most, self._top, encoding=EncType.kmtotalizer)
                clauses, self._top = clauses + formula.clauses, max(self._top, formula.nv)
        return clauses

    def ruling_out(self, value: Literal, most: int) -> list[int] | None:
        """The ids of at most so many clues that rule the value out, with every piece of a law
        that is one of them. Raises `BudgetSpentError`."""
        place = self._place.get(value[0], len(self._place) - 1)
        assumed = place + 1 if value[1] else -place - 1
        misses = [broken for mines, broken in self._found if mines >> place & 1 == value[1]]
        # One set of clues often proves several cells, so those that have done are tried first.
        promising = (chosen for chosen in self._sufficient if all(chosen & m for m in misses))
        while (chosen := next(promising, None) or self._hitting(misses, most)) is not None:
            mines = self._solve(assumed, chosen, self._conflicts)
            if mines is None:
                self._sufficient += [] if chosen in self._sufficient else [chosen]
                return [clue.id for place in _places(chosen) for clue in self._clues[place]]
            self._found.append(self._mended(assumed, mines))
            misses.append(self._found[-1][1])
        return None

    def _hitting(self, sets: list[Mask], most: int) -> Mask | None:
        """At most so many clues, of which each set holds one."""
        if not sets:
            return 0
        self._charge(1)
        sets = sorted(sets, key=int.bit_count)
        if _disjoint_count(sets) > most:
            return None
        for clue in _places(sets[0]):
            bit = 1 << clue
            rest = self._hitting([other for other in sets if not other & bit], most - 1)
            if rest is not None:
                return rest | bit
            sets = [other & ~bit for other in sets]  # Every choice that has it has been tried.
        return None

    def _mended(self, assumed: int, mines: Mask) -> tuple[Mask, Mask]:
        """An assignment that meets the clues that this one does, and as many more as is easy. The
        fewer it breaks, the more it says."""
        broken, every = self._broken(mines), (1 << len(self._clues)) - 1
        for clue in _places(broken):
            if broken >> clue & 1:
                with suppress(BudgetSpentError):
                    better = self._solve(assumed, every ^ broken | 1 << clue, CONFLICTS_TO_MEND)
                    if better is not None:
                        mines, broken = better, self._broken(better)
        return mines, broken

    def _broken(self, mines: Mask) -> Mask:
        cells = {cell for cell, place in self._place.items() if mines >> place & 1}

        def is_met(clue: Clue) -> bool:
            if clue.allowed is not None:
                return holds(clue.allowed, cells)
            low, high = self._range_of(clue)
            return low <= (self._masks[clue.id] & mines).bit_count() <= high

        return sum(1 << place for place, own in enumerate(self._clues) if not all(map(is_met, own)))

    def _solve(self, assumed: int, clues: Mask, conflicts: int) -> Mask | None:
        self._charge(CHOICES_PER_CALL)
        self.calls += 1
        cells = len(self._place)
        switches = [cells + clue + 1 for clue in _places(clues)]
        if not solve_within(self._solver, [assumed, *switches], min(conflicts, self._conflicts)):
            return None
        return sum(
            1 << (literal - 1) for literal in self._solver.get_model()[:cells] if literal > 0
        )

    def _charge(self, work: int) -> None:
        if not self._spend(work):
            raise BudgetSpentError


def _bundles(clues: Sequence[Clue]) -> list[list[Clue]]:
    bundles = defaultdict(list)
    for clue in clues:
        bundles[clue.law or clue.id].append(clue)
    return list(bundles.values())


def _places(bits: Mask) -> Iterator[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def _disjoint_count(sets: list[Mask]) -> int:
    """How many of the sets share no clue. Each of them needs a clue of its own."""
    used = count = 0
    for clues in sets:
        if not clues & used:
            used, count = used | clues, count + 1
    return count
