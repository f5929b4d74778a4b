"""The pieces of a study that workers compute. Each depends only on its own fields."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from nogcp.formats.native.cells import csv_text
from nogcp.model.board_checks import CLASSIC
from nogcp.model.limits import Budget
from nogcp.model.random_boards import RandomBoards
from nogcp.play.bulk import Played, play_in_bulk
from nogcp.play.outcome import grade_of
from nogcp.play.sampler import Sampler, are_usual
from nogcp.rules.lines import EXACT, Line
from nogcp.rules.status import FINISHED, STALLED
from nogcp.studies.array_rows import rows_of
from nogcp.studies.cells import cells_proved
from nogcp.studies.coverage import Totals
from nogcp.studies.dataset import Row, dataset_row
from nogcp.studies.features import Extras, known_features


@dataclass(frozen=True)
class StudyChunk:
    #: The place of `boards` among the study's settings.
    setting: int
    boards: RandomBoards
    indices: Sequence[int]
    seed: int
    line: Line
    budget: Budget
    shortcuts: bool
    extras: Extras
    #: `boards` to grade them, or `cells` to measure cell coverage.
    job: str

    @property
    def name(self) -> str:
        return f"{self.job}-{self.setting}-{self.indices[0]}-{self.indices[-1]}"

    def compute(self) -> dict[str, Any]:
        sampler = Sampler(self.boards, self.seed, self.budget, self.shortcuts)
        totals = Totals()
        rows = _JOBS[self.job](self, sampler, totals)
        return {"rows": rows, "totals": totals.to_json()}


def _grade_boards(chunk: StudyChunk, sampler: Sampler, totals: Totals) -> str:
    indices = np.fromiter(chunk.indices, np.int64)
    played = play_in_bulk(sampler, indices, chunk.line)
    totals.add_grades(played.outcomes, chunk.line)
    if chunk.line == EXACT:
        totals.add_positions(played.outcomes, indices)
    else:  # Position coverage is measured on the default ladder, whatever the line.
        no_guess = indices[np.isin(played.outcomes.facts["status"], (FINISHED, STALLED))]
        totals.add_positions(play_in_bulk(sampler, no_guess, EXACT).outcomes, no_guess)
    if chunk.shortcuts and are_usual(chunk.boards) and not chunk.extras.columns:
        return rows_of(sampler, indices, played, chunk.line).decode()
    return csv_text(_rows(chunk, sampler, played))


def _rows(chunk: StudyChunk, sampler: Sampler, played: Played) -> Iterator[Row]:
    boards = sampler.boards_of(chunk.indices, played.layouts, played.roles)
    shape, is_classic = chunk.boards.shape, chunk.boards.kind == CLASSIC
    for index, board, outcome in zip(chunk.indices, boards, played.outcomes.each(), strict=True):
        result = grade_of(outcome, chunk.line, shape, is_classic)
        row = dataset_row(board, result, chunk.line)
        if chunk.extras.columns:
            known = known_features(result, chunk.line) if chunk.shortcuts else None
            row += chunk.extras.cells(board, result, known, partial(sampler.draw, index))
        yield row


def _cover_cells(chunk: StudyChunk, sampler: Sampler, totals: Totals) -> str:
    for proved in cells_proved(sampler, chunk.indices, chunk.line):
        totals.add_cells(proved)
    return ""


_JOBS = {"boards": _grade_boards, "cells": _cover_cells}
