"""The table of back ends, and a choice among them."""

from collections.abc import Sequence
from dataclasses import dataclass

from nogcp.model.clue_system import Group
from nogcp.model.errors import InputError, quote
from nogcp.oracle.backend import ENCODINGS, Backend


def _sat() -> type[Backend]:
    from nogcp.oracle.sat import SatBackend

    return SatBackend


def _cpsat() -> type[Backend]:
    from nogcp.oracle.cpsat import CpSatBackend

    return CpSatBackend


#: Each is imported on first use, as it takes up to a second.
BACKENDS = {"sat": _sat, "cpsat": _cpsat}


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

    @property
    def is_default(self) -> bool:
        """One that a user has chosen is asked every question, with no witnesses in its place."""
        return self == DEFAULT_SOLVER

    def start(self, group: Group, counted: Sequence[int], budget: int) -> Backend:
        return BACKENDS[self.backend]()(group, counted, budget, self.encoding)


DEFAULT_SOLVER = Solver()
