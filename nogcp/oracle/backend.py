"""The interface between the oracle and a solver."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module

from nogcp.model.cells import Literal
from nogcp.model.clue_system import Group
from nogcp.model.errors import InputError, quote

#: Each back end's module and class. They are imported on first use, as each takes up to a second.
BACKENDS = {"sat": ("sat", "SatBackend"), "cpsat": ("cpsat", "CpSatBackend")}
#: The ways to write "exactly n of these cells" as clauses.
CLAUSE_ENCODINGS = ("seqcounter", "sortnetwrk", "cardnetwrk", "totalizer", "kmtotalizer")
#: `native` leaves the counting to Minicard; `auto` chooses group by group.
ENCODINGS = ("auto", "native", *CLAUSE_ENCODINGS)


class BudgetSpentError(Exception):
    """A solver ran out of conflicts. Raised, so that it cannot be mistaken for "no solution"."""


class Backend(ABC):
    """Solves the clues of one group, again and again under different assumptions."""

    #: Conflicts met so far.
    conflicts = 0

    @abstractmethod
    def __init__(self, group: Group, counted: Sequence[int], budget: int, encoding: str) -> None:
        """`budget` is the most conflicts in one call of `solve`."""

    @abstractmethod
    def solve(
        self, assumed: Literal | None, bounds: tuple[int, int] | None
    ) -> frozenset[int] | None:
        """The mines of one solution, or None if there is none. Raises `BudgetSpentError`.

        `bounds` gives the fewest and the most mines among the `counted` cells.
        """


@dataclass(frozen=True)
class Solver:
    """A choice of back end, and for `sat` of cardinality encoding."""

    backend: str = "sat"
    encoding: str = "auto"

    def __post_init__(self) -> None:
        if self.backend not in BACKENDS:
            raise InputError(f"unknown back end {quote(self.backend)}; use {' or '.join(BACKENDS)}")
        if self.encoding not in ENCODINGS:
            raise InputError(f"unknown encoding {quote(self.encoding)}; use {', '.join(ENCODINGS)}")
        if self.backend != "sat" and self.encoding != "auto":
            raise InputError("only the sat back end takes an encoding")

    def start(self, group: Group, counted: Sequence[int], budget: int) -> Backend:
        module, name = BACKENDS[self.backend]
        backend: type[Backend] = getattr(import_module(f"nogcp.oracle.{module}"), name)
        return backend(group, counted, budget, self.encoding)


DEFAULT_SOLVER = Solver()
