"""Deductions in plain words."""

from collections.abc import Iterable, Iterator, Sequence

from nogcp.model.grid import cell_name
from nogcp.model.position import Clue, clue_name
from nogcp.model.visible import MINE, NONE, SAFE
from nogcp.oracle.backend import Literal
from nogcp.play.view import View
from nogcp.proofs.chain import Reason, Refutation
from nogcp.proofs.steps import Link

MOST_CELLS_NAMED = 8

#: The values that hold inside an assumption.
Supposed = dict[int, int]


def listing(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def _sentence(text: str) -> str:
    """Capitalised, unless it begins with a cell's name."""
    return (text if text[1].isdigit() else text[0].upper() + text[1:]) + "."


class Words:
    """It reads the present position, and lays an assumption's values over it."""

    def __init__(self, view: View) -> None:
        self.view = view

    def names(self, clues: Iterable[int]) -> tuple[str, ...]:
        return tuple(clue_name(c, self.view.width, self.view.height) for c in sorted(set(clues)))

    def cells(self, cells: Iterable[int]) -> str:
        names = [cell_name(cell) for cell in self.view.cells_at(cells)]
        if len(names) > MOST_CELLS_NAMED:
            names[3:] = [f"{len(names) - 3} more cells"]
        return listing(names)

    def facts(self, literals: Iterable[Literal]) -> str:
        """Such as "r0c1 is a mine, and r2c2 and r2c3 are safe"."""
        literals, parts = list(literals), []
        for value, one, many in (MINE, "is a mine", "are mines"), (SAFE, "is safe", "are safe"):
            if cells := [cell for cell, own in literals if own == value]:
                parts.append(f"{self.cells(cells)} {one if len(cells) == 1 else many}")
        return ", and ".join(parts)

    def subject(self, clue: int) -> str:
        (name,) = self.names([clue])
        if clue >= self.view.width * self.view.height:
            return "the whole board" if name == "total" else name.replace("col", "column")
        return f"the {self.view.number_of(clue)} at {name}"

    def _reduced(self, clue: int, supposed: Supposed) -> Clue:
        if clue == NONE:
            return Clue(NONE, (), 0)
        _, cells, need = self.view.clue(clue)
        left = tuple(cell for cell in cells if cell not in supposed)
        return Clue(clue, left, need - sum(supposed.get(cell, 0) for cell in cells))

    def squeeze(self, reason: Reason, supposed: Supposed) -> tuple[list[Literal], str, bool]:
        """What two clues, or one, prove; why; and whether they cannot be met at all."""
        heavy, light = (self._reduced(clue, supposed) for clue in reason)
        mines, safe = set(heavy.cells) - set(light.cells), set(light.cells) - set(heavy.cells)
        literals = [(cell, MINE) for cell in mines] + [(cell, SAFE) for cell in safe]
        broken = heavy.need - light.need > len(mines)
        if heavy.id == NONE:
            state = "has too many mines" if broken else "has all its mines"
            return literals, f"{self.subject(light.id)} {state}", broken
        needs = f"{self.subject(heavy.id)} needs {counted(heavy.need, 'more mine')}"
        if light.id == NONE:
            room = f"{'but has' if broken else 'and has just'} {counted(len(mines), 'cell')} left"
            return literals, f"{needs} {room}", broken
        if light.id == self.view.total_clue:
            left = f"{'but' if broken else 'and'} the whole board has only {light.need} left"
            return literals, f"{needs}, {left}", broken
        limit = f"{self.subject(light.id)} has room for {'only' if broken else 'just'} {light.need}"
        if not mines:
            return literals, f"{needs}, all among cells where {limit}", broken
        shared = f"{limit} in the cells that they share"
        rest = f"it has {'only' if broken else 'just'} {counted(len(mines), 'other cell')}"
        return literals, f"{needs}; {shared}, and {rest}", broken

    def deduction(self, why: str, literals: Iterable[Literal]) -> str:
        return _sentence(f"{why}, so {self.facts(literals)}")

    def chain(self, refutation: Refutation, outer: Supposed, depth: int = 1) -> Iterator[Link]:
        assumed = [refutation.assumed]
        yield self._link(depth, f"Suppose that {self.facts(assumed)}.", assumed, [])
        supposed = outer | dict(assumed)
        conflict = refutation.conflict
        rounds: dict[int, Supposed] = {}
        for literals, because in refutation.inferences:
            if isinstance(because, Refutation):
                before_its_round = rounds.setdefault(because.base, dict(supposed))
                yield from self.chain(because, before_its_round, depth + 1)
                yield self._link(depth, self.conclusion(literals), literals, [])
            else:
                _, why, broken = self.squeeze(because, supposed)
                if broken:  # The solver ran two clashing deductions side by side.
                    conflict = because
                    break
                yield self._link(depth, self.deduction(why, literals), literals, because.clues)
            supposed |= dict(literals)
        why = self.squeeze(conflict, supposed)[1]
        yield self._link(depth, f"Now {why}: a contradiction.", [], conflict.clues)

    def conclusion(self, literals: list[Literal]) -> str:
        alike = " (cells away from the clues are all alike)" if len(literals) > 1 else ""
        return f"So {self.facts(literals)}{alike}."

    def by_all_solutions(self, clues: list[int], literals: list[Literal]) -> str:
        names = [
            self.subject(clue).replace("the whole board", "the total") for clue in sorted(clues)
        ]
        return f"In every way to meet {listing(names)}, {self.facts(literals)}."

    def _link(self, depth: int, text: str, literals: list[Literal], clues: list[int]) -> Link:
        safe, mines = self.view.split(literals)
        return Link(depth=depth, text=text, safe=safe, mines=mines, clues=self.names(clues))
