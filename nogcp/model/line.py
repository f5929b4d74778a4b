"""Lines: which logic counts. A line is named by its deepest rule and includes the cheaper ones."""

import re
from dataclasses import dataclass
from functools import cache, cached_property

from nogcp.model.errors import InputError, quote
from nogcp.model.limits import MAX_ENUM_CELLS, MAX_WHATIF_DEPTH, whole_number

#: The outcomes that are not the name of a line.
GUESS, BEYOND, UNKNOWN = "guess", "beyond", "unknown"

#: The deepest what-if on the ladder of `exact`.
DEFAULT_DEPTH = 2

_NAME = re.compile(r"(count|subset|pair|exact)|(whatif|enum):([0-9]{1,18})")
_MAX_SIZE = {"whatif": MAX_WHATIF_DEPTH, "enum": MAX_ENUM_CELLS}


@dataclass(frozen=True)
class Line:
    """A rule, and the line that ends in it. `size` is the D of `whatif:D` or the K of `enum:K`."""

    family: str
    size: int = 0

    @cached_property
    def name(self) -> str:
        return f"{self.family}:{self.size}" if self.size else self.family

    @property
    def column(self) -> str:
        """The dataset's column for this rule's rounds."""
        return "rounds_" + self.name.replace(":", "")

    @property
    def depth(self) -> int:
        """How deep this line's ladder nests its what-ifs."""
        return sum(rule.family == "whatif" for rule in self.ladder)

    @cached_property
    def ladder(self) -> tuple["Line", ...]:
        """The rules of this line, cheapest first."""
        if self in _LOCAL_RULES:
            return _LOCAL_RULES[: _LOCAL_RULES.index(self) + 1]
        shallower = {"enum": 0, "exact": DEFAULT_DEPTH, "whatif": self.size - 1}[self.family]
        return (*_LOCAL_RULES, *(Line("whatif", d + 1) for d in range(shallower)), self)

    def includes(self, other: "Line") -> bool:
        """Whether this line proves all that `other` proves, in any position."""
        same_family = self.family == other.family and self.size >= other.size
        return self == EXACT or same_family or other in self.ladder


COUNT, SUBSET, PAIR, EXACT = Line("count"), Line("subset"), Line("pair"), Line("exact")
ONE_WHATIF = Line("whatif", 1)
_LOCAL_RULES = (COUNT, SUBSET, PAIR)


def parse_line(name: object) -> Line:
    """The line called `name`, such as `pair` or `whatif:2`."""
    line = _named(name.strip().lower()) if isinstance(name, str) else None
    if line is None:
        raise InputError(
            f"unknown line {quote(name)}; use count, subset, pair, enum:K, whatif:D or exact"
        )
    return line


@cache
def _named(name: str) -> Line | None:
    match = _NAME.fullmatch(name)
    if not match:
        return None
    plain, family, size = match.groups()
    if plain:
        return Line(plain)
    return Line(family, whole_number(int(size), f"the number in {family}:N", 1, _MAX_SIZE[family]))
