"""A study: grade random boards, and measure each line against the oracle."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nogcp.batch.files import PathLike, replacing
from nogcp.batch.ordered import Progress, Workers
from nogcp.formats.cells import csv_text
from nogcp.model.errors import InputError, NogcpError
from nogcp.model.limits import DEFAULT_BUDGET, MAX_SETTINGS, Budget, whole_number
from nogcp.model.line import Line, parse_line
from nogcp.model.random_boards import RandomBoards, as_random_boards
from nogcp.play.warm import warm_up
from nogcp.studies.chunks import Chunk, compute
from nogcp.studies.coverage import COVERAGE_COLUMNS, OUTCOME_COLUMNS, Totals
from nogcp.studies.dataset import column_types, columns
from nogcp.studies.folder import RunFolder, read_manifest

if TYPE_CHECKING:
    import pandas as pd

BOARDS, COVERAGE, OUTCOMES, PLOT = "boards.csv", "coverage.csv", "outcomes.csv", "coverage.png"

# Chunks are named by their boards, so a change here only costs a resumed run its stored work.
CELLS_PER_CHUNK, MOST_BOARDS_PER_CHUNK, CELL_BOARDS_PER_CHUNK = 500_000, 2_000, 10


class Study:
    """A finished study's folder. Its tables are read when first used."""

    def __init__(self, folder: PathLike) -> None:
        self.folder = Path(folder)
        #: The parameters, seed, budgets, versions and file hashes.
        self.manifest: dict[str, Any] = read_manifest(self.folder)
        if self.manifest["command"] != "study" or not self.manifest.get("complete"):
            raise InputError(f"{folder} holds no finished study; its own command resumes it")
        self._scratch: tempfile.TemporaryDirectory[str] | None = None

    @cached_property
    def boards(self) -> "pd.DataFrame":
        """The dataset."""
        names = columns(parse_line(self.manifest["parameters"]["line"]))
        return self._table(BOARDS, column_types(names))

    @cached_property
    def coverage(self) -> "pd.DataFrame":
        """Board, position and cell coverage, over the boards that the oracle finishes."""
        return self._table(COVERAGE)

    @cached_property
    def outcomes(self) -> "pd.DataFrame":
        """Over all boards: the share with each grade, and the no-guess share on each line."""
        return self._table(OUTCOMES)

    def _table(self, name: str, types: Any = None) -> "pd.DataFrame":
        import pandas as pd

        return pd.read_csv(self.folder / name, dtype=types)


def study(
    boards: RandomBoards | str | Iterable[RandomBoards | str],
    n: int = 1000,
    *,
    seed: int = 0,
    out: PathLike | None = None,
    line: str = "exact",
    no_total: bool = False,
    cell_boards: int = 100,
    budget: Budget = DEFAULT_BUDGET,
    shortcuts: bool = True,
    workers: int = 1,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Study:
    """Grade `n` random boards of a setting, or of each setting of a sweep.

    The files go to the folder `out`, where the same call resumes an unfinished run. Without
    `out` they go to a temporary folder that lasts as long as the result.
    """
    plan = _Plan(
        _settings(boards),
        whole_number(n, "n", low=1),
        whole_number(seed, "seed"),
        parse_line(line),
        no_total,
        whole_number(cell_boards, "cell_boards"),
        budget,
        shortcuts,
    )
    team = Workers(workers, scheduler)
    scratch = None
    if out is None:
        scratch = tempfile.TemporaryDirectory(prefix="nogcp-")
        out = scratch.name
    folder = RunFolder(out, plan.describe(), [BOARDS, COVERAGE, OUTCOMES, PLOT])
    if not folder.complete:
        _Run(plan, folder, team, progress).complete()
    result = Study(folder.path)
    result._scratch = scratch
    return result


def _settings(boards: RandomBoards | str | Iterable[RandomBoards | str]) -> list[RandomBoards]:
    many = boards if isinstance(boards, Iterable) and not isinstance(boards, str) else [boards]
    settings = [as_random_boards(setting) for setting in many]
    whole_number(len(settings), "the number of settings", 1, MAX_SETTINGS)
    if len({setting.label for setting in settings}) < len(settings):
        raise InputError("two settings have the same size and mines; study them separately")
    for setting in settings:
        setting.require_numbers()
    return settings


@dataclass(frozen=True)
class _Plan:
    settings: list[RandomBoards]
    n: int
    seed: int
    line: Line
    no_total: bool
    cell_boards: int
    budget: Budget
    shortcuts: bool

    def describe(self) -> dict[str, Any]:
        parameters = {
            "boards": [asdict(setting) for setting in self.settings],
            "n": self.n,
            "line": self.line.name,
            "no_total": self.no_total,
            "cell_boards": self.cell_boards,
            "shortcuts": self.shortcuts,
        }
        budgets = {"conflicts": self.budget.conflicts, "assumptions": self.budget.assumptions}
        return {"command": "study", "parameters": parameters, "seed": self.seed, "budgets": budgets}

    def board_chunks(self) -> Iterator[Chunk]:
        for place, setting in enumerate(self.settings):
            size = min(max(CELLS_PER_CHUNK // setting.cells, 1), MOST_BOARDS_PER_CHUNK)
            yield from self._chunks("boards", place, range(self.n), size)

    def cell_chunks(self, totals: list[Totals]) -> Iterator[Chunk]:
        for place, total in enumerate(totals):
            yield from self._chunks("cells", place, total.finished, CELL_BOARDS_PER_CHUNK)

    def _chunks(self, job: str, place: int, indices: Sequence[int], size: int) -> Iterator[Chunk]:
        rules = self.seed, self.line, self.no_total, self.budget, self.shortcuts
        for first in range(0, len(indices), size):
            yield Chunk(place, self.settings[place], indices[first : first + size], *rules, job)


class _Run:
    def __init__(
        self, plan: _Plan, folder: RunFolder, workers: Workers, progress: Progress | None
    ) -> None:
        self.plan, self.folder, self.workers, self.progress = plan, folder, workers, progress
        self.totals = [Totals() for _ in plan.settings]
        self.done, self.work = 0, plan.n * len(plan.settings)

    def complete(self) -> None:
        plan = self.plan
        self._store(plan.board_chunks())
        header = csv_text([columns(plan.line)])
        self.folder.write(BOARDS, chain([header], self._add_up(plan.board_chunks())))
        cell_chunks = list(plan.cell_chunks(self.totals))
        self.work += sum(len(chunk.indices) for chunk in cell_chunks)
        self._store(cell_chunks)
        list(self._add_up(cell_chunks))
        self._write_tables()

    def _store(self, chunks: Iterable[Chunk]) -> None:
        def missing() -> Iterator[Chunk]:
            for chunk in chunks:
                if self.folder.load(chunk.name) is None:
                    yield chunk
                else:
                    self._report(chunk)

        with closing(self.workers.map(compute, missing(), warm_up)) as results:
            for chunk, content in results:
                self.folder.store(chunk.name, content)
                self._report(chunk)

    def _report(self, chunk: Chunk) -> None:
        self.done += len(chunk.indices)
        if self.progress:
            self.progress(self.done, self.work)

    def _add_up(self, chunks: Iterable[Chunk]) -> Iterator[str]:
        """Add the stored chunks to the totals, and yield their rows."""
        for chunk in chunks:
            content = self.folder.load(chunk.name)
            if content is None:
                raise NogcpError(f"a chunk vanished from {self.folder.path}; run the command again")
            self.totals[chunk.setting].add_json(content["totals"], self.plan.cell_boards)
            yield content["rows"]

    def _write_tables(self) -> None:
        from nogcp.render.plots import draw_study

        line, paired = self.plan.line, list(zip(self.plan.settings, self.totals, strict=True))
        coverage = [row for boards, total in paired for row in total.coverage_rows(boards, line)]
        outcomes = [row for boards, total in paired for row in total.outcome_rows(boards, line)]
        self.folder.write(COVERAGE, [csv_text([COVERAGE_COLUMNS, *coverage])])
        self.folder.write(OUTCOMES, [csv_text([OUTCOME_COLUMNS, *outcomes])])
        with replacing(self.folder.path / PLOT) as stream:
            draw_study(coverage, outcomes, stream)
        self.folder.finish(
            settings={
                boards.label: {
                    "grades": dict(sorted(total.grades.items())),
                    "cell_boards": total.ratios["cell exact"].boards,
                }
                for boards, total in paired
            }
        )
