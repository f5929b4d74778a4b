"""A study: grade random boards, and measure each line against the oracle."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

from nogcp.batch.files import PathLike, replacing
from nogcp.batch.ordered import Progress, Workers
from nogcp.formats.native.cells import csv_text
from nogcp.formats.native.columns import column_types
from nogcp.model.errors import InputError
from nogcp.model.limits import DEFAULT_BUDGET, MAX_SETTINGS, Budget, whole_number
from nogcp.model.random_boards import RandomBoards, as_random_boards, described
from nogcp.model.version import DIFFICULTY_VERSION
from nogcp.play.bits.fit import qualifies
from nogcp.play.sampler import Sampler
from nogcp.play.warm import warm_up_for
from nogcp.rules.lines import EXACT, Line, line_name, parse_line
from nogcp.studies.chunks import StudyChunk
from nogcp.studies.coverage import COVERAGE_COLUMNS, OUTCOME_COLUMNS, Totals
from nogcp.studies.dataset import columns
from nogcp.studies.features import Extras
from nogcp.studies.folder import FinishedRun, RunFolder, describe_run

if TYPE_CHECKING:
    import pandas as pd

BOARDS, COVERAGE, OUTCOMES, PLOT = "boards.csv", "coverage.csv", "outcomes.csv", "coverage.png"

# Chunks are named by their boards, so a change here only costs a resumed run its stored work.
CELLS_PER_CHUNK, MOST_BOARDS_PER_CHUNK, CELL_BOARDS_PER_CHUNK = 500_000, 2_000, 10
QUICKER_ON_BITS = 8


class Study(FinishedRun):
    """A finished study's folder. Its tables are read when first used."""

    _COMMAND = "study"

    @cached_property
    def boards(self) -> "pd.DataFrame":
        """The dataset."""
        with (self.folder / BOARDS).open(encoding="utf-8") as table:
            names = table.readline().strip().split(",")
        return self._table(BOARDS, column_types(names))

    @cached_property
    def coverage(self) -> "pd.DataFrame":
        """Board, position and cell coverage, over the boards that the oracle finishes."""
        return self._table(COVERAGE)

    @cached_property
    def outcomes(self) -> "pd.DataFrame":
        """Over all boards: the share with each grade, and the no-guess share on each line."""
        return self._table(OUTCOMES)


def study(
    boards: RandomBoards | str | Iterable[RandomBoards | str],
    n: int = 1000,
    *,
    seed: int = 0,
    out: PathLike | None = None,
    line: str = "exact",
    no_total: bool = False,
    cell_boards: int = 100,
    features: bool = False,
    split: bool = False,
    budget: Budget = DEFAULT_BUDGET,
    shortcuts: bool = True,
    workers: int = 1,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Study:
    """Grade `n` random boards of a setting, or of each setting of a sweep.

    The files go to the folder `out`, where the same call resumes an unfinished run. Without
    `out` they go to a temporary folder that lasts as long as the result. `features` and `split` add
    columns to the dataset, as in `grade`.
    """
    plan = _Plan(
        _settings(boards, no_total),
        whole_number(n, "n", low=1),
        whole_number(seed, "seed"),
        parse_line(line),
        whole_number(cell_boards, "cell_boards"),
        budget,
        shortcuts,
        Extras(bool(features), bool(split)),
    )
    team = Workers(workers, scheduler)
    folder = RunFolder(out, plan.describe(), [BOARDS, COVERAGE, OUTCOMES, PLOT])
    with folder.claimed():
        if not folder.complete:
            _write_tables(plan, folder, _grade_all(plan, folder, team, progress))
    return Study._of(folder)


def _settings(
    boards: RandomBoards | str | Iterable[RandomBoards | str], no_total: bool
) -> list[RandomBoards]:
    many = boards if isinstance(boards, Iterable) and not isinstance(boards, str) else [boards]
    settings = [as_random_boards(setting, no_total) for setting in many]
    whole_number(len(settings), "the number of settings", 1, MAX_SETTINGS)
    if len({(each.width, each.height, each.mines) for each in settings}) < len(settings):
        raise InputError("two settings have the same size and mines; study them separately")
    if len({each.no_total for each in settings if each.has_total}) > 1:
        raise InputError("some settings hide their total and some show it; study them separately")
    for setting in settings:
        setting.require_numbers()
    return settings


@dataclass(frozen=True)
class _Plan:
    settings: list[RandomBoards]
    n: int
    seed: int
    line: Line
    cell_boards: int
    budget: Budget
    shortcuts: bool
    extras: Extras

    def describe(self) -> dict[str, Any]:
        parameters = {
            "boards": [described(setting) for setting in self.settings],
            "n": self.n,
            "line": line_name(self.line),
            "no_total": any(setting.no_total for setting in self.settings),
            "cell_boards": self.cell_boards,
            "shortcuts": self.shortcuts,
            "features": {"difficulty_version": DIFFICULTY_VERSION}
            if self.extras.features
            else None,
            "split": self.extras.split or None,
        }
        return describe_run("study", parameters, self.seed, self.budget, self.line)

    def warm_up(self) -> None:
        warm_up_for(
            (Sampler(each, 0, self.budget, self.shortcuts) for each in self.settings), self.line
        )

    def board_chunks(self) -> Iterator[StudyChunk]:
        for place, setting in enumerate(self.settings):
            size = min(max(CELLS_PER_CHUNK // setting.shape.size, 1), MOST_BOARDS_PER_CHUNK)
            is_quick = qualifies(setting, self.line, self.budget, self.shortcuts)
            if is_quick and self.line == EXACT and not self.extras.columns:
                size *= QUICKER_ON_BITS
            yield from self._chunks("boards", place, range(self.n), size)

    def cell_chunks(self, totals: list[Totals]) -> Iterator[StudyChunk]:
        for place, total in enumerate(totals):
            yield from self._chunks("cells", place, total.finished, CELL_BOARDS_PER_CHUNK)

    def _chunks(
        self, job: str, place: int, indices: Sequence[int], size: int
    ) -> Iterator[StudyChunk]:
        rules = self.seed, self.line, self.budget, self.shortcuts, self.extras
        for first in range(0, len(indices), size):
            yield StudyChunk(
                place, self.settings[place], indices[first : first + size], *rules, job
            )


def _grade_all(
    plan: _Plan, folder: RunFolder, team: Workers, progress: Progress | None
) -> list[Totals]:
    """Write the dataset, and return each setting's totals."""
    totals = [Totals() for _ in plan.settings]

    def add_up(chunks: Iterable[StudyChunk]) -> Iterator[str]:
        for chunk, content in folder.contents(chunks):
            totals[chunk.setting].add_json(content["totals"], plan.cell_boards)
            yield content["rows"]

    work = plan.n * len(plan.settings)
    folder.fill(plan.board_chunks(), team, progress, work, plan.warm_up)
    header = csv_text([columns(plan.line, plan.extras)])
    folder.write(BOARDS, chain([header], add_up(plan.board_chunks())))
    if cell_chunks := list(plan.cell_chunks(totals)):
        folder.fill(
            cell_chunks, team, progress, work + sum(len(c.indices) for c in cell_chunks), None
        )
        list(add_up(cell_chunks))
    return totals


def _write_tables(plan: _Plan, folder: RunFolder, totals: list[Totals]) -> None:
    from nogcp.render.plots import draw_study

    paired = list(zip(plan.settings, totals, strict=True))
    coverage = [row for boards, total in paired for row in total.coverage_rows(boards, plan.line)]
    outcomes = [row for boards, total in paired for row in total.outcome_rows(boards, plan.line)]
    folder.write(COVERAGE, [csv_text([COVERAGE_COLUMNS, *coverage])])
    folder.write(OUTCOMES, [csv_text([OUTCOME_COLUMNS, *outcomes])])
    with replacing(folder.path / PLOT) as stream:
        draw_study(coverage, outcomes, stream)
    folder.finish(settings={boards.label: total.summary() for boards, total in paired})
