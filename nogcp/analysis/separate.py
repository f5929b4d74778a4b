"""`separate`: a small position in which one line proves what another does not."""

import random
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import count

from nogcp.batch.ordered import Progress, Workers
from nogcp.model.board import Board, shape_of
from nogcp.model.cells import Cell
from nogcp.model.errors import GenerationError
from nogcp.model.limits import (
    DEFAULT_BUDGET,
    POSITIONS_TO_SEPARATE,
    Budget,
    check_budget,
    whole_number,
)
from nogcp.model.shape import rectangle
from nogcp.model.shrinking import Sketch, shrink
from nogcp.model.text import counted
from nogcp.model.wording import option
from nogcp.play.loading import load
from nogcp.play.session import Session
from nogcp.play.warm import warm_up
from nogcp.rules.lines import Line, line_name, parse_line

#: The sides of the boards that are tried. The largest is reached after so many walks.
SMALLEST_SIDE, LARGEST_SIDE, WALKS_PER_SIDE = 3, 8, 10


def separate(
    first: str,
    second: str,
    *,
    seed: int = 0,
    no_total: bool = False,
    budget: Budget = DEFAULT_BUDGET,
    workers: int = 1,
    progress: Progress | None = None,
) -> Board:
    """A static position in which the line `first` proves a cell that `second` does not, and from
    which no clue can be dropped. `forced` shows the difference.

    `budget.attempts` is the number of positions to try. If none of them will do, it raises
    `GenerationError`; that does not prove that there is none.
    """
    search = Separation(
        parse_line(first),
        parse_line(second),
        whole_number(seed, "seed"),
        no_total,
        check_budget(budget),
    )
    tried, most = 0, budget.attempts or POSITIONS_TO_SEPARATE
    names = line_name(search.first), line_name(search.second)
    with closing(Workers(workers).map(search.walk, count(), warm_up)) as walks:
        for positions, found in walks:
            tried += positions
            if found and tried <= most:
                return replace(shrink(found, search.separates), id=search.id)
            if tried >= most:
                break
            if progress:
                progress(tried, most)
    advice = (
        f"that is no proof, so try another {option('seed')} or a higher {option('max_attempts')}"
    )
    if search.second[: len(search.first)] == search.first:
        advice = "nor can it, as the second line has all its rules"
    raise GenerationError(
        f"tried {counted(most, 'position')}, and in none does {names[0]} prove a cell that "
        f"{names[1]} does not; {advice}"
    )


@dataclass(frozen=True)
class Separation:
    first: Line
    second: Line
    seed: int
    no_total: bool
    budget: Budget

    @property
    def id(self) -> str:
        """It names what chose the position, where that is not the default."""
        id = f"{line_name(self.first)} over {line_name(self.second)}"
        if self.seed:
            id += f", seed {self.seed}"
        return f"{id}, no total" if self.no_total else id

    def walk(self, index: int) -> tuple[int, Sketch | None]:
        """Hide the clues of a random board one by one, since the hard positions lie between the
        obvious and the hopeless. Return how many were tried, and the one that separates the
        lines."""
        chance = random.Random(f"{self.seed} {index}").random
        sketch = self._full_board(chance, SMALLEST_SIDE + index // WALKS_PER_SIDE)
        keeps_cells_open = chance() < 1 / 4
        clues = sorted(sorted(sketch.shown - {sketch.shape.total_clue}), key=lambda _: chance())
        if chance() < 1 / 2:  # Puzzles with rows and columns mostly show them all.
            clues.sort(key=lambda clue: clue >= sketch.shape.size)
        for tried, clue in enumerate(clues, 1):
            blanked = sketch._replace(shown=sketch.shown - {clue})
            sketch = blanked if keeps_cells_open and chance() < 1 / 2 else sketch.without(clue)
            if self.separates(sketch.board()):
                return tried, sketch
        return max(len(clues), 1), None

    def _full_board(self, chance: Callable[[], float], longest: int) -> Sketch:
        sides = range(SMALLEST_SIDE, min(longest, LARGEST_SIDE) + 1)
        shape = rectangle(*(sides[int(chance() * len(sides))] for _ in range(2)))
        density = (1 + 2 * chance()) / 5
        safe = frozenset(cell for cell in range(shape.size) if chance() > density)
        shown = safe.union(shape.row_clues, shape.col_clues) if chance() < 1 / 2 else safe
        if chance() < 1 / 2 and not self.no_total:
            shown |= {shape.total_clue}
        return Sketch(shape, frozenset(range(shape.size)) - safe, safe, shown)

    def separates(self, position: Board) -> bool:
        return bool(self.difference(position))

    def difference(self, position: Board) -> tuple[Cell, ...]:
        """The cells that only the first line proves. There are none if a budget runs out."""
        session = Session(shape_of(position), position.has_line_counts, self.budget)
        load(session, position, trust_flags=False)
        session.restart()
        given = session.decided
        if not session.exhaust(self.second) or session.decided == session.shape.size:
            return ()
        by_second = {cell for cell, _ in session.since(given)}
        session.rewind(given)
        complete = session.exhaust(self.first)
        by_first = {cell for cell, _ in session.since(given)}
        return session.shape.cells_at(by_first - by_second if complete else ())
