"""A trace's deductions in plain words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from string import Formatter
from typing import Any

from nogcp.analysis.ways import MOST_WAYS_COUNTED, Way, cells_that_matter, ways_to_meet
from nogcp.model.cells import MINE, NONE, SAFE, Literal, Number
from nogcp.model.meanings import Marked, as_value, number_text
from nogcp.model.numbering import diagram_of
from nogcp.model.shape import Shape
from nogcp.model.text import counted
from nogcp.model.trace import ChainLink, Core, Deduction, Squeeze
from nogcp.rules.rule import Rule

MOST_CELLS_NAMED, MOST_WAYS_LISTED = 8, 4


def listing(names: Sequence[str], word: str = "and") -> str:
    return f" {word} ".join([", ".join(names[:-1]), names[-1]] if len(names) > 1 else names)


def _stated(names: list[str], one: str, many: str) -> str:
    if len(names) < 2:
        return f"{names[0]} is {one}" if names else ""
    if len(names) > MOST_CELLS_NAMED:
        names = [*names[:3], f"{len(names) - 3} more cells"]
    return f"{listing(names)} are {many}"


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


@dataclass(frozen=True)
class Words:
    shape: Shape
    #: The number that each shown clue reads.
    numbers: Mapping[int, Number]

    def step(self, rule: Rule, deduction: Deduction) -> str:
        template = rule.family.words
        if "squeeze" in _fields(template) and isinstance(deduction.reason, Core):
            return self.by_patterns(deduction.reason, deduction.literals)
        return template.format_map(
            {name: _FIELDS[name](self, deduction) for name in _fields(template)}
        )

    def link(self, link: ChainLink) -> str:
        if link.assumes:
            return f"Suppose that {self.facts(link.literals)}."
        if link.squeeze is None:
            return self.conclusion(link.literals)
        if isinstance(link.squeeze, Core):
            if link.literals:
                return self.by_patterns(link.squeeze, link.literals)
            fault = self.tally(link.squeeze, "but")
            fault = fault or f"there is no way to meet {self.subjects(link.squeeze.clues)}"
            return f"Now {fault}: a contradiction."
        if not link.literals:
            return f"Now {self.squeeze(link.squeeze)}: a contradiction."
        reason, facts = _capitalised(self.squeeze(link.squeeze)), self.facts(link.literals)
        # A chain keeps only the cells that its contradiction needs.
        if sum(value == MINE for _, value in link.literals) < link.squeeze.own_cells:
            own = "that cell is a mine" if link.squeeze.own_cells == 1 else "those are all mines"
            is_among = all(value == MINE for _, value in link.literals)
            return f"{reason}, so {own}{'. In particular,' if is_among else ', and'} {facts}."
        return f"{reason}, so {facts}."

    def by_patterns(self, core: Core, literals: Sequence[Literal]) -> str:
        """What a diagram proves, alone or with one other clue, and why."""
        subjects, facts = self.subjects(core.clues), self.facts(literals)
        if not core.stood:
            return f"In every way to meet {subjects}, {facts}."
        if tally := self.tally(core, "and"):
            mines = core.found + literals[0][1] * len(core.stood[0].cells)
            choice = f" it must be {mines}, and" if len(self.counts(core)) > 1 else ""
            return f"{_capitalised(tally)}. So{choice} {facts}."
        ways = ways_to_meet(core.stood)
        how_many = "many ways" if len(ways) > MOST_WAYS_COUNTED else f"{len(ways)} ways"
        how_many, then = ("just one way", "So") if len(ways) == 1 else (how_many, "In each,")
        if len(ways) <= MOST_WAYS_LISTED:
            how_many += ": " + "; or ".join(map(self.way, ways))
        opening, cells = f"{_capitalised(subjects)} can still be met", cells_that_matter(core.stood)
        if len(core.stood) > 1:
            opening = f"On the cells that matter to both, {subjects} agree"
        elif len(cells) < len(core.stood[0].cells):
            names = listing(list(map(self.shape.clue_name, cells)))
            opening = f"Of its cells, {subjects} now depends only on {names}, and can be met there"
        return f"{opening} in {how_many}. {then} {facts}."

    def counts(self, core: Core) -> list[int]:
        """Those that a lone diagram allows, if only the number of mines matters to it."""
        if len(core.stood) != 1:
            return []
        number = self.numbers[core.stood[0].id]
        diagram = diagram_of(self.shape, core.stood[0].id, isinstance(number, Marked))
        return (diagram and diagram.counts_showing(as_value(number))) or []

    def tally(self, core: Core, word: str) -> str:
        """Nothing if it has no such counts."""
        if not (counts := self.counts(core)):
            return ""
        (clue,) = core.stood
        allowed = listing(list(map(str, counts)), "or")
        if len(counts) > 2 and counts[-1] - counts[0] < len(counts):
            allowed = f"{counts[0]} to {counts[-1]}"
        allowed += " mine" if counts == [1] else " mines"
        left = counted(len(clue.cells), "cell")
        return f"{self.subject(clue.id)} allows {allowed}, {word} has {core.found} with {left} left"

    def way(self, mines: Way) -> str:
        names = list(map(self.shape.clue_name, mines))
        if not names:
            return "with no more mines"
        return f"with {'a mine' if len(names) == 1 else 'mines'} at {listing(names)}"

    def conclusion(self, literals: Sequence[Literal]) -> str:
        alike = " (the same chain follows from each)" if len(literals) > 1 else ""
        return f"So {self.facts(literals)}{alike}."

    def facts(self, literals: Sequence[Literal]) -> str:
        """Such as "r0c1 is a mine, and r2c2 and r2c3 are safe"."""
        if len(literals) == 1:  # Half of all steps.
            ((cell, value),) = literals
            return f"{self.shape.clue_name(cell)} is {'a mine' if value == MINE else 'safe'}"
        names: tuple[list[str], list[str]] = [], []
        for cell, value in sorted(literals):
            names[value].append(self.shape.clue_name(cell))
        mines, safe = _stated(names[MINE], "a mine", "mines"), _stated(names[SAFE], "safe", "safe")
        return f"{mines}, and {safe}" if mines and safe else mines or safe

    def subject(self, clue: int, total: str = "the whole board") -> str:
        name = self.shape.clue_name(clue)
        if clue < self.shape.size:
            return f"the {number_text(self.numbers[clue])} at {name}"
        if clue in self.shape.law_clues:
            return self.shape.pieces[self.shape.law_clues.index(clue)][1].subject
        if clue in self.shape.mine_clues:
            return f"the {self.numbers[clue]} on the mine at {name}"
        if isinstance(self.numbers.get(clue), Marked):
            return f"the {number_text(self.numbers[clue])} of {name}"
        if clue in self.shape.col_clues:
            return name.replace("col", "column")
        return total if clue == self.shape.total_clue else name

    def subjects(self, clues: Iterable[int]) -> str:
        return listing([self.subject(clue, "the total") for clue in sorted(clues)])

    def squeeze(self, squeeze: Squeeze) -> str:
        """Why one clue, or two, prove their cells or cannot be met."""
        (heavy, light), heavy_need, light_need, own_cells = squeeze
        broken = squeeze.is_broken
        if heavy == NONE:
            return f"{self.subject(light)} has {'too many' if broken else 'all its'} mines"
        needs = f"{self.subject(heavy)} needs {counted(heavy_need, 'more mine')}"
        if light == NONE:
            has = "but has" if broken else "and has just"
            return f"{needs} {has} {counted(own_cells, 'cell')} left"
        if light == self.shape.total_clue:
            return (
                f"{needs}, {'but' if broken else 'and'} the whole board has only {light_need} left"
            )
        just = "only" if broken else "just"
        limit = f"{self.subject(light)} has room for {just} {light_need}"
        if not own_cells:
            return f"{needs}, all among cells where {limit}"
        rest = f"{self.subject(heavy)} has {just} {counted(own_cells, 'other cell')}"
        return f"{needs}; {limit} in the cells that they share, and {rest}"


#: The fields that a rule's words may use.
_FIELDS: dict[str, Callable[[Words, Any], str]] = {
    "facts": lambda words, deduction: words.facts(deduction.literals),
    "squeeze": lambda words, deduction: _capitalised(words.squeeze(deduction.reason)),
    "clues": lambda words, deduction: words.subjects(deduction.reason.clues),
    "assumed": lambda words, deduction: words.facts(deduction.reason.links[0].literals),
    "conclusion": lambda words, deduction: words.conclusion(deduction.literals),
}


@cache
def _fields(template: str) -> list[str]:
    return [name for _, name, _, _ in Formatter().parse(template) if name]
