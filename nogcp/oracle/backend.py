"""The interface between the oracle and a solver."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from nogcp.model.cells import Literal
from nogcp.model.clue_system import Group

#: The ways to write "exactly n of these cells" as clauses.
CLAUSE_ENCODINGS = ("seqcounter", "sortnetwrk", "cardnetwrk", "totalizer", "kmtotalizer")
#: `native` leaves the counting to Minicard. `auto` begins so, and adds clauses if that is hard.
ENCODINGS = ("auto", "native", *CLAUSE_ENCODINGS)


class BudgetSpentError(Exception):
    """A solver ran out of conflicts. Raised, so that it cannot be mistaken for "no solution"."""


class Backend(ABC):
    """Solves the clues of one group, again and again under different assumptions."""

    #: Conflicts met so far.
    conflicts = 0
    #: Asking about many values at once is worth it while each answer settles so many of them.
    worthwhile_gain: ClassVar[int]

    @abstractmethod
    def __init__(self, group: Group, counted: Sequence[int], budget: int, encoding: str) -> None:
        """`budget` is the most conflicts in one call of `solve`."""

    @abstractmethod
    def solve(
        self, any_of: Sequence[Literal], bounds: tuple[int, int] | None
    ) -> frozenset[int] | None:
        """The mines of one solution, or None if there is none. Raises `BudgetSpentError`.

        It has at least one of the values `any_of`, if there are any, and should have many.
        `bounds` gives the fewest and the most mines among the `counted` cells.
        """
