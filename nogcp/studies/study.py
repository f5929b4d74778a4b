"""A study: grade random or given boards, and measure each line against the oracle."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from nogcp.batch.files import PathLike, replacing
from nogcp.batch.ordered import Progress, Workers
from nogcp.formats.given import Boards
from nogcp.formats.native.cells import csv_text
from nogcp.formats.native.columns import column_types
from nogcp.model.errors import InputError
from nogcp.model.limits import DEFAULT_BUDGET, MAX_SETTINGS, Budget, check_budget, whole_number
from nogcp.model.random_boards import RandomBoards, as_random_boards
from nogcp.model.version import DIFFICULTY_VERSION
from nogcp.oracle.solver import Solver
from nogcp.play.warm import warm_up, warm_up_for
from nogcp.rules.lines import EXACT, GUESS, line_name, parse_line
from nogcp.studies import chunks
from nogcp.studies.chunks import StudyChunk
from nogcp.studies.coverage import COVERAGE_COLUMNS, OUTCOME_COLUMNS, Totals
from nogcp.studies.dataset import Grader, Row
from nogcp.studies.entrants import Entrants, entrants_of, is_a_family, runs_of
from nogcp.studies.features import Extras
from nogcp.studies.folder import FinishedRun, RunFolder, describe_run
from nogcp.studies.selection import warn_of_none

if TYPE_CHECKING:
    import pandas as pd

BOARDS, COVERAGE, OUTCOMES, PLOT = "boards.csv", "coverage.csv", "outcomes.csv", "coverage.png"

# Chunks are named by their boards, so a change here only costs a resumed run its stored work.
CELLS_PER_CHUNK, MOST_BOARDS_PER_CHUNK, CELL_BOARDS_PER_CHUNK = 500_000, 2_000, 10
QUICKER_ON_BITS, GIVEN_BOARDS_PER_CHUNK = 8, 200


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
    boards: RandomBoards | Iterable[RandomBoards] | Boards,
    n: int | None = None,
    *,
    seed: int = 0,
    out: PathLike | None = None,
    line: str = "exact",
    no_total: bool = False,
    trust_flags: bool = False,
    cell_boards: int = 100,
    features: bool = False,
    split: bool = False,
    budget: Budget = DEFAULT_BUDGET,
    shortcuts: bool = True,
    backend: str = "sat",
    encoding: str = "auto",
    workers: int = 1,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Study:
    """Grade `n` random boards, 1,000 by default, of a setting or of each setting of a sweep; or
    all the given boards.

    The files go to the folder `out`, where the same call resumes an unfinished run. Without
    `out` they go to a temporary folder that lasts as long as the result. `features` and `split` add
    columns to the dataset, as in `grade`.
    """
    extras, solver = Extras(bool(features), bool(split)), Solver(backend, encoding)
    logic = parse_line(line), trust_flags, check_budget(budget)
    grader = Grader(*logic, False, extras, shortcuts, solver=solver)
    team = Workers(workers, scheduler)
    with ExitStack() as stack:
        settings = [stack.enter_context(each) for each in _settings(boards, n, no_total)]
        plan = _Plan(
            settings, whole_number(seed, "seed"), whole_number(cell_boards, "cell_boards"), grader
        )
        folder = RunFolder(out, plan.describe(), [BOARDS, COVERAGE, OUTCOMES, PLOT])
        stack.enter_context(folder.claimed())
        if not folder.complete:
            _write_tables(plan, folder, _grade_all(plan, folder, team, progress))
    result = Study._of(folder)
    settings[0].selection.warn(result.manifest.get("by_construction", []))
    for setting in settings:
        if result.manifest["settings"][setting.label]["grades"].get(GUESS) == setting.count:
            warn_of_none(setting.family, setting.count)
    return result


def _settings(boards: Any, n: int | None, no_total: bool) -> list[AbstractContextManager[Entrants]]:
    """A family for each setting of a sweep, or else all the given boards as one."""
    if is_a_family(boards):
        boards = [boards]
    elif isinstance(boards, Iterable) and not (
        isinstance(boards, str) or hasattr(boards, "columns")
    ):
        items = iter(boards)
        first = list(islice(items, 1))
        boards = chain(first, items)
        if all(map(is_a_family, first)):
            boards = list(boards)
    if not isinstance(boards, list):
        return [entrants_of(boards, n, no_total)]
    families = [as_random_boards(setting, no_total) for setting in boards]
    if not families:
        raise InputError("there are no boards to study")
    whole_number(len(families), "the number of settings", 1, MAX_SETTINGS)
    if len({(each.width, each.height, each.mines) for each in families}) < len(families):
        raise InputError("two settings have the same size and mines; study them separately")
    if len({each.no_total for each in families if each.has_total}) > 1:
        raise InputError("some settings hide their total and some show it; study them separately")
    return [entrants_of(family, n, no_total) for family in families]


@dataclass(frozen=True)
class _Plan:
    settings: list[Entrants]
    seed: int
    cell_boards: int
    grader: Grader

    def __post_init__(self) -> None:
        if not self.settings[0].count:
            raise InputError("there are no boards to study")

    def describe(self) -> dict[str, Any]:
        grader = self.grader
        parameters = {
            "boards": [setting.identity for setting in self.settings],
            "n": self.settings[0].count,
            "line": line_name(grader.line),
            "no_total": any(setting.no_total for setting in self.settings),
            "trust_flags": grader.trust_flags or None,
            "cell_boards": self.cell_boards,
            "shortcuts": grader.shortcuts,
            "features": {"difficulty_version": DIFFICULTY_VERSION}
            if grader.extras.features
            else None,
            "split": grader.extras.split or None,
        }
        return describe_run(
            "study", parameters, self.seed, grader.budget, grader.line, grader.solver
        )

    def warm_up(self) -> None:
        families = [setting.family for setting in self.settings if setting.family]
        if families:
            warm_up_for((self.grader.sampler(family, 0) for family in families), self.grader.line)
        else:
            warm_up()

    def board_chunks(self) -> Iterator[StudyChunk]:
        for place, setting in enumerate(self.settings):
            yield from self._chunks(chunks.BOARDS, place, range(setting.count), self._size(setting))

    def _size(self, setting: Entrants) -> int:
        family, grader = setting.family, self.grader
        if family is None:
            return GIVEN_BOARDS_PER_CHUNK
        size = min(max(CELLS_PER_CHUNK // family.shape.size, 1), MOST_BOARDS_PER_CHUNK)
        is_quick = grader.line == EXACT and not grader.extras.columns
        if is_quick and grader.sampler(family, 0).qualifies(EXACT):
            return size * QUICKER_ON_BITS
        return size

    def cell_chunks(self, totals: list[Totals]) -> Iterator[StudyChunk]:
        for place, total in enumerate(totals):
            yield from self._chunks(chunks.CELLS, place, total.finished, CELL_BOARDS_PER_CHUNK)

    def _chunks(
        self, job: str, place: int, indices: Sequence[int], size: int
    ) -> Iterator[StudyChunk]:
        for boards, own in self.settings[place].parts(runs_of(indices, size)):
            yield StudyChunk(place, boards, own, self.seed, self.grader, job)


def _grade_all(
    plan: _Plan, folder: RunFolder, team: Workers, progress: Progress | None
) -> list[Totals]:
    """Write the dataset, and return each setting's totals."""
    totals = [Totals() for _ in plan.settings]

    def add_up(parts: Iterable[StudyChunk]) -> Iterator[str]:
        for chunk, content in folder.contents(parts):
            totals[chunk.setting].add_json(content["totals"], plan.cell_boards)
            yield content["rows"]

    work = sum(setting.count for setting in plan.settings)
    folder.fill(plan.board_chunks(), team, progress, work, plan.warm_up)
    folder.write(BOARDS, chain([csv_text([plan.grader.columns])], add_up(plan.board_chunks())))
    if cell_chunks := list(plan.cell_chunks(totals)):
        folder.fill(
            cell_chunks, team, progress, work + sum(len(c.indices) for c in cell_chunks), None
        )
        list(add_up(cell_chunks))
    return totals


def _write_tables(plan: _Plan, folder: RunFolder, totals: list[Totals]) -> None:
    from nogcp.render.plots import draw_study

    line, paired = plan.grader.line, list(zip(plan.settings, totals, strict=True))
    fixed = totals[0].fixed_lines(line, plan.settings[0].selection)
    coverage: list[Row] = []
    outcomes: list[Row] = []
    for setting, total in paired:
        coverage += total.coverage_rows(setting.size_and_mines, line, fixed)
        outcomes += total.outcome_rows(setting.size_and_mines, line, fixed)
    folder.write(COVERAGE, [csv_text([COVERAGE_COLUMNS, *coverage])])
    folder.write(OUTCOMES, [csv_text([OUTCOME_COLUMNS, *outcomes])])
    with replacing(folder.path / PLOT) as stream:
        draw_study(coverage, outcomes, stream, plan.settings[0].family is not None)
    summaries = {setting.label: total.summary() for setting, total in paired}
    folder.finish(settings=summaries, by_construction=fixed)
