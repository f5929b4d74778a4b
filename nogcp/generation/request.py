"""What was asked for, and the refusal of what cannot be made."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from nogcp.model.checks import check_list, is_finite
from nogcp.model.errors import InputError, quote
from nogcp.model.ids import short_hash
from nogcp.model.limits import DIFFICULTY_PARTS, Budget, check_budget, whole_number
from nogcp.model.meanings import MEANINGS
from nogcp.model.random_boards import RandomBoards
from nogcp.model.text import counted
from nogcp.model.version import GENERATOR_VERSION
from nogcp.model.wording import option
from nogcp.rules.lines import Line, line_name, parse_rule
from nogcp.rules.rule import Rule

METHODS = ("rejection", "repair", "thin")
REPAIRS = ("move", "open")
#: No board is harder. Rounding to so many decimals undoes the error of a float.
_HARDEST, _DECIMALS = 10**12, 6

#: The grades that a board may have; none stands for any.
Grades = tuple[Rule, ...]
Quota = tuple[Grades, int]


@dataclass(frozen=True)
class Request:
    boards: RandomBoards
    quotas: tuple[Quota, ...]
    seed: int
    line: Line
    method: str
    repair: str | None
    max_zeros: int | None
    budget: Budget
    shortcuts: bool
    #: The least and the most, in `DIFFICULTY_PARTS`.
    difficulty: tuple[int, int] | None
    #: Those of the user's own rules on the line. A worker may lack the files that they come from.
    rules_hashes: dict[str, str]

    def __post_init__(self) -> None:
        self._check_method()
        check_budget(self.budget)
        for grades, count in self.quotas:
            for grade in grades:
                if grade not in self.line:
                    ladder = ", ".join(rule.name for rule in self.line)
                    raise InputError(
                        f"no board has the grade {grade.name} on the line {line_name(self.line)}, "
                        f"whose grades are {ladder}"
                    )
            if count and grades and self.line[0] not in grades and not self._has_choices():
                raise InputError(
                    f"every board of {self.boards.label} has the grade {self.line[0].name}"
                )
        if self.max_zeros is not None and self.max_zeros < self._fewest_zeros():
            raise InputError(
                f"every such board has at least {counted(self._fewest_zeros(), 'number')} "
                f"reading 0; raise {option('max_zeros')}"
            )

    def _check_method(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"unknown method {quote(self.method)}; use {', '.join(METHODS)}")
        if self.repair not in (None, *REPAIRS):
            raise InputError(f"unknown repair {quote(self.repair)}; use {' or '.join(REPAIRS)}")
        if self.repair and self.method != "repair":
            raise InputError(f"{option('repair')} goes with {option('method', 'repair')}")
        if self.method != "thin":
            self.boards.require_numbers()
        elif self.boards.kind != "static":
            raise InputError(f"thinning is for static boards; add {option('kind', 'static')}")

    def _has_choices(self) -> bool:
        return 0 < self.boards.mines < self._allowed_cells

    @property
    def _allowed_cells(self) -> int:
        return self.boards.cells - len(self.boards.kept_clear)

    def _fewest_zeros(self) -> int:
        boards = self.boards
        if not MEANINGS[boards.shape.numbers].floods:
            return 0
        classic = boards.kind == "classic"
        numbers = boards.cells - boards.mines - boards.blanks if classic else boards.numbers or 0
        return max(
            numbers - boards.shape.most_counting * boards.mines,
            classic and boards.first_click == "zero",
        )

    @property
    def count(self) -> int:
        return sum(count for _, count in self.quotas)

    def parts(self) -> Iterator[tuple[Grades, range]]:
        """Each quota's grades, and the indices of its boards."""
        first = 0
        for grades, count in self.quotas:
            yield grades, range(first, first + count)
            first += count

    def stem(self, grades: Grades) -> str:
        """How the ids of one quota's boards begin: with a hash of what chose them."""
        repair = self.repair or ("move" if self.method == "repair" else None)
        budget = self.budget.conflicts, self.budget.assumptions
        wanted = sorted({grade.name for grade in grades})
        choices = [
            line_name(self.line),
            wanted,
            self.boards.no_total,
            self.method,
            repair,
            self.max_zeros,
        ]
        choices += [self.difficulty]
        if self.boards.shape.is_patterned:  # Stored ids without it name boards made in another way.
            choices.append(GENERATOR_VERSION)
        text = ascii([*choices, budget, self.rules_hashes])
        return f"{self.boards.stem}-{short_hash(text)}"

    def require_enough_layouts(self) -> None:
        cells = self._allowed_cells
        # Choosing more than 64 gives more layouts than any request, and a slow, huge number.
        layouts = math.comb(cells, min(self.boards.mines, cells - self.boards.mines, 64))
        if self.count > layouts:
            raise InputError(
                f"{self.boards.label} has only {counted(layouts, 'layout')}, "
                f"so {counted(self.count, 'board')} cannot be unique"
            )


def difficulty_range(bounds: object) -> tuple[int, int] | None:
    """From a pair of numbers, of which either may be None."""
    if bounds is None:
        return None
    low, high = check_list(bounds, "difficulty", "a pair, (low, high)", length=2)
    low, high = 0 if low is None else low, _HARDEST if high in (None, math.inf) else high
    if not (is_finite(low) and is_finite(high) and 0 <= low <= high):
        raise InputError(f"a range of difficulty runs upwards from 0 or more, not {quote(bounds)}")
    least, most = (round(min(end, _HARDEST) * DIFFICULTY_PARTS, _DECIMALS) for end in (low, high))
    return math.ceil(least), math.floor(most)


def quotas_of(n: int | None, needs: str | None, mix: Mapping[str, int] | None) -> tuple[Quota, ...]:
    if mix is None:
        count = 1 if n is None else whole_number(n, "n")
        return ((() if needs is None else _grades(needs), count),)
    if n is not None or needs is not None:
        raise InputError(
            f"{option('mix')} says how many of each grade, "
            f"so it takes no {option('n')} and no {option('needs')}"
        )
    if not isinstance(mix, Mapping) or not mix:
        raise InputError(f"a mix maps grades to counts, such as {{'pair': 10}}, not {quote(mix)}")
    return tuple(
        (_grades(names), whole_number(n, f"the count of {names}")) for names, n in mix.items()
    )


def _grades(names: str) -> Grades:
    if not isinstance(names, str):
        raise InputError(f"a grade is text, such as 'pair' or 'subset+pair', not {quote(names)}")
    if "," in names:
        raise InputError(f"join grades with +, as in {quote(names.replace(',', '+'))}")
    return tuple(parse_rule(name) for name in names.split("+"))
