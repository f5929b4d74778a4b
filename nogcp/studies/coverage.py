"""Coverage: how much of what the oracle can do each line does, by board, position and cell."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

import numpy as np

from nogcp.kernels.compiled import Array
from nogcp.play.outcome import Outcomes, grade_names, grade_places
from nogcp.rules.lines import (
    BEYOND,
    EXACT,
    ORACLE,
    Line,
    has_oracle,
    line_name,
)
from nogcp.studies.cells import cell_lines
from nogcp.studies.dataset import Row
from nogcp.studies.selection import Selection
from nogcp.studies.statistics import Ratio, share_cells

#: The width, the height and the mines. Each is None where the boards differ in it.
SizeAndMines = tuple[int | None, ...]

_SHARE = ["hits", "of", "share", "low", "high"]
COVERAGE_COLUMNS = ["width", "height", "mines", "measure", "line", *_SHARE]
OUTCOME_COLUMNS = ["width", "height", "mines", "measure", "outcome", *_SHARE]


@dataclass
class Totals:
    """What a set of boards adds to the tables. Its size does not grow with the set."""

    grades: Counter[str] = field(default_factory=Counter)
    #: By measure and line, as in "position pair".
    ratios: defaultdict[str, Ratio] = field(default_factory=lambda: defaultdict(Ratio))
    #: The indices of the first boards that the oracle finishes, for cell coverage.
    finished: list[int] = field(default_factory=list)

    def add_cells(self, line: Line, counts: list[int]) -> None:
        """Add the cells that each of the `cell_lines` proved on one board."""
        proved = dict(zip(map(line_name, cell_lines(line)), counts, strict=True))
        for name, count in proved.items():
            self.ratios[f"cell {name}"].add(count, proved[ORACLE.name])

    def add_grades(self, outcomes: Outcomes, line: Line) -> None:
        counts = np.bincount(grade_places(outcomes)).tolist()
        self.grades.update(
            {name: n for name, n in zip(grade_names(line), counts, strict=False) if n}
        )

    def add_positions(self, rounds: Array, indices: list[int]) -> None:
        """Add the position coverage of finished boards, from their rounds on the default ladder."""
        for rule, hits in zip(EXACT, rounds.T, strict=True):
            self.ratios[f"position {rule.name}"] += Ratio.of_boards(hits, rounds.sum(axis=1))
        self.finished += indices

    def to_json(self) -> dict[str, Any]:
        ratios = {key: ratio.sums for key, ratio in self.ratios.items()}
        return {"grades": dict(self.grades), "ratios": ratios, "finished": self.finished}

    def add_json(self, stored: dict[str, Any], most_finished: int) -> None:
        self.grades.update(stored["grades"])
        for key, sums in stored["ratios"].items():
            self.ratios[key] += Ratio(*sums)
        self.finished = [*self.finished, *stored["finished"]][:most_finished]

    def summary(self) -> dict[str, Any]:
        cell_boards = self.ratios[f"cell {ORACLE.name}"].boards
        return {"grades": dict(sorted(self.grades.items())), "cell_boards": cell_boards}

    def finished_by(self, line: Line) -> dict[str, int]:
        """For the line that ends at each rung of this one, the boards that it finishes."""
        names = (line_name(line[: rung + 1]) for rung in range(len(line)))
        return dict(zip(names, accumulate(self.grades[rule.name] for rule in line), strict=True))

    def fixed_lines(self, line: Line, selection: Selection) -> list[str]:
        """Those on the ladder whose shares of these boards hold by construction."""
        by_oracle = self._by_oracle(line)
        finished = enumerate(self.finished_by(line).items(), 1)
        return [name for end, (name, n) in finished if selection.fixes(line[:end], n == by_oracle)]

    def _by_oracle(self, line: Line) -> int:
        return self.finished_by(line)[line_name(line)] + self.grades[BEYOND]

    def coverage_rows(self, setting: SizeAndMines, line: Line, fixed: list[str]) -> Iterator[Row]:
        for name, hits in self.finished_by(line).items():
            yield (
                *setting,
                "board",
                name,
                *share_cells(hits, self._by_oracle(line), is_fixed=name in fixed),
            )
        for rule in EXACT:
            ratio = self.ratios[f"position {rule.name}"]
            yield (
                *setting,
                "position",
                rule.name,
                *share_cells(ratio.hits, ratio.of, ratio.interval()),
            )
        for measured in cell_lines(line):
            ratio = self.ratios[f"cell {line_name(measured)}"]
            bounds = (1.0, 1.0) if has_oracle(measured) else ratio.interval()
            yield *setting, "cell", line_name(measured), *share_cells(ratio.hits, ratio.of, bounds)

    def outcome_rows(self, setting: SizeAndMines, line: Line, fixed: list[str]) -> Iterator[Row]:
        """Shares of all the boards: with each grade, and no-guess on each line."""
        count = self.grades.total()
        for name in grade_names(line):
            if name != BEYOND or not has_oracle(line):
                hits = self.grades[name]
                is_fixed = bool(fixed) and hits in (0, count)
                yield *setting, "grade", name, *share_cells(hits, count, is_fixed=is_fixed)
        for name, hits in self.finished_by(line).items():
            yield *setting, "no_guess", name, *share_cells(hits, count, is_fixed=name in fixed)
