"""The pieces of a study that workers compute. Each depends only on its own fields."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from nogcp.formats.cells import csv_text
from nogcp.model.limits import Budget
from nogcp.model.random_boards import RandomBoards
from nogcp.play.bulk import grade_in_bulk
from nogcp.play.grade import grade_session
from nogcp.play.sampler import Sampler
from nogcp.rules.lines import BEYOND, EXACT, Line
from nogcp.studies.coverage import Totals, cells_proved
from nogcp.studies.dataset import dataset_row
from nogcp.studies.features import features_of


@dataclass(frozen=True)
class StudyChunk:
    #: The place of `boards` among the study's settings.
    setting: int
    boards: RandomBoards
    indices: Sequence[int]
    seed: int
    line: Line
    no_total: bool
    budget: Budget
    shortcuts: bool
    features: bool
    #: `boards` to grade them, or `cells` to measure cell coverage.
    job: str
    #: How the boards' ids begin.
    stem: str

    @property
    def name(self) -> str:
        return f"{self.job}-{self.setting}-{self.indices[0]}-{self.indices[-1]}"

    def compute(self) -> dict[str, Any]:
        sampler = Sampler(self.boards, self.seed, self.budget, self.shortcuts, self.stem)
        totals = Totals()
        rows = _JOBS[self.job](self, sampler, totals)
        return {"rows": rows, "totals": totals.to_json()}


def _grade_boards(chunk: StudyChunk, sampler: Sampler, totals: Totals) -> str:
    rows = []
    graded = grade_in_bulk(sampler, chunk.indices, chunk.line, chunk.no_total)
    for index, (board, result) in zip(chunk.indices, graded, strict=True):
        rows.append(dataset_row(board, result, chunk.line))
        if chunk.features:
            rows[-1] += features_of(board, result, sampler.draw(index), chunk.no_total)
        totals.grades[result.grade] += 1
        if chunk.line != EXACT and (result.finished or result.grade == BEYOND):
            result = grade_session(sampler.draw(index), EXACT, chunk.no_total)
        if result.rounds:
            rounds = list(result.rounds.values())
            totals.add_board("position", rounds, sum(rounds))
            totals.finished.append(index)
    return csv_text(rows)


def _cover_cells(chunk: StudyChunk, sampler: Sampler, totals: Totals) -> str:
    for index in chunk.indices:
        if proved := cells_proved(sampler.draw(index), chunk.no_total):
            totals.add_board("cell", proved, proved[-1])
    return ""


_JOBS = {"boards": _grade_boards, "cells": _cover_cells}
