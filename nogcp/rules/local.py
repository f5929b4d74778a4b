"""`count`, `subset` and `pair`: the rules that read one clue, or two."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import repeat

from nogcp.kernels.view import View
from nogcp.model.cells import MINE, NONE, SAFE, Literal
from nogcp.model.trace import CluePair, Core, Deduction, Squeeze
from nogcp.rules import opcodes
from nogcp.rules.reasoner import Reasoner
from nogcp.rules.rule import Rule
from nogcp.tiers.count import count_once
from nogcp.tiers.pair import apply_pair

MOST_CELLS_IN_WORDS = 16


def apply(reasoner: Reasoner, rule: Rule) -> bool:
    count_once(reasoner.work.visible)  # It hands on the clues that the other two must read.
    if rule.opcode != opcodes.COUNT:
        apply_pair(reasoner.work.visible, rule.opcode == opcodes.SUBSET)
    return True


def deductions(reasoner: Reasoner, rule: Rule, proved: Iterable[Literal]) -> Iterator[Deduction]:
    for reason, credited in reasoner.reasons(proved).items():
        if isinstance(reason, Core):
            left = [each for each in credited if not reasoner.is_decided(each[0])]
            found = Deduction(left, as_it_stood(reasoner, reason, {}))
        else:
            found = Deduction(*squeezed(reasoner, reason, {}))
        if found.literals:
            yield found


def as_it_stood(view: View, core: Core, supposed: Mapping[int, int]) -> Core:
    """A diagram's reason with what its words will need, unless it has too many cells for words."""
    first = next(iter(core.clues))
    if len(_reduced(view, first, supposed)[0]) > MOST_CELLS_IN_WORDS:
        return core
    values = (supposed.get(cell, view.state(cell)) for cell in view.shape.clue_cells(first))
    stood = tuple(view.clue(clue).reduced(supposed) for clue in core.clues)
    return Core(core.clues, stood, sum(value == MINE for value in values))


def squeezed(
    view: View, pair: CluePair, supposed: Mapping[int, int]
) -> tuple[list[Literal], Squeeze]:
    """What one clue or two prove, and why, with the `supposed` values laid over the position."""
    heavy, heavy_need = _reduced(view, pair.heavy, supposed)
    light, light_need = _reduced(view, pair.light, supposed)
    mines, safe = heavy - light, light - heavy
    literals = [*zip(mines, repeat(MINE)), *zip(safe, repeat(SAFE))]
    return literals, Squeeze(pair, heavy_need, light_need, len(mines))


def _reduced(view: View, clue: int, supposed: Mapping[int, int]) -> tuple[set[int], int]:
    if clue == NONE:
        return set(), 0
    cells, need = view.reduced(clue)
    if not supposed:
        return set(cells), need
    left = {cell for cell in cells if cell not in supposed}
    return left, need - sum(supposed.get(cell, 0) for cell in cells)
