"""The pieces of a study that workers compute. Each depends only on its own fields."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from nogcp.formats.native.cells import csv_text
from nogcp.kernels.compiled import Array
from nogcp.model.board import Board
from nogcp.model.board_checks import CLASSIC
from nogcp.model.cells import NONE
from nogcp.model.random_boards import RandomBoards
from nogcp.play.bulk import Played, play_in_bulk
from nogcp.play.outcome import Outcomes, grade_of
from nogcp.play.sampler import Sampler, are_usual
from nogcp.rules.lines import EXACT, GUESS, UNKNOWN
from nogcp.rules.status import FINISHED, STALLED
from nogcp.studies.array_rows import rows_of
from nogcp.studies.cells import cell_lines, cells_proved, in_a_session
from nogcp.studies.coverage import Totals
from nogcp.studies.dataset import Grader, Row
from nogcp.studies.features import Extras

#: The jobs: to grade boards, or to measure the cell coverage of finished ones.
BOARDS, CELLS = "boards", "cells"


@dataclass(frozen=True)
class StudyChunk:
    #: The place of these boards among the study's settings.
    setting: int
    #: A family of random boards, or the very boards.
    boards: RandomBoards | list[Board]
    indices: Sequence[int]
    seed: int
    grader: Grader
    job: str

    @property
    def name(self) -> str:
        return f"{self.job}-{self.setting}-{self.indices[0]}-{self.indices[-1]}"

    def compute(self) -> dict[str, Any]:
        totals, rows = Totals(), ""
        if self.job == CELLS:
            for counts in filter(None, self._cells_proved()):
                totals.add_cells(self.grader.line, counts)
        elif isinstance(self.boards, list):
            rows = _grade_given(self.grader, self.boards, self.indices, totals)
        else:
            indices = np.fromiter(self.indices, np.int64)
            rows = _grade_random(
                self.grader, self.grader.sampler(self.boards, self.seed), indices, totals
            )
        return {"rows": rows, "totals": totals.to_json()}

    def _cells_proved(self) -> Iterator[list[int] | None]:
        grader = self.grader
        if isinstance(self.boards, RandomBoards):
            return cells_proved(grader.sampler(self.boards, self.seed), self.indices, grader.line)
        sessions = filter(None, map(grader.session, self.boards))
        return (in_a_session(session, cell_lines(grader.line)) for session in sessions)


def _grade_given(
    grader: Grader, boards: list[Board], indices: Sequence[int], totals: Totals
) -> str:
    graded = grader.each(boards)
    totals.grades.update(each.result.grade for each in graded)
    places = [at for at, each in enumerate(graded) if each.result.grade not in (GUESS, UNKNOWN)]
    on_default = [graded[place] for place in places]
    if grader.line != EXACT:  # Position coverage is measured on the default ladder.
        on_default = replace(grader, line=EXACT, extras=Extras()).each(
            [boards[at] for at in places]
        )
    known = {
        indices[place]: list(each.result.rounds.values())
        for place, each in zip(places, on_default, strict=True)
        if each.result.rounds
    }
    totals.add_positions(np.array([*known.values()], np.int64).reshape(-1, len(EXACT)), list(known))
    return csv_text(each.row for each in graded)


def _grade_random(grader: Grader, sampler: Sampler, indices: Array, totals: Totals) -> str:
    played = play_in_bulk(sampler, indices, grader.line)
    totals.add_grades(played.outcomes, grader.line)
    if grader.line == EXACT:
        _add_positions(totals, played.outcomes, indices)
    else:
        no_guess = indices[np.isin(played.outcomes.facts["status"], (FINISHED, STALLED))]
        _add_positions(totals, play_in_bulk(sampler, no_guess, EXACT).outcomes, no_guess)
    if grader.shortcuts and are_usual(sampler.boards) and not grader.extras.columns:
        return rows_of(sampler, indices, played, grader.line).decode()
    return csv_text(_rows(grader, sampler, indices.tolist(), played))


def _add_positions(totals: Totals, outcomes: Outcomes, indices: Array) -> None:
    is_known = (outcomes.facts["status"] == FINISHED) & (outcomes.facts["difficulty"] != NONE)
    totals.add_positions(outcomes.rounds[is_known], indices[is_known].tolist())


def _rows(grader: Grader, sampler: Sampler, indices: list[int], played: Played) -> Iterator[Row]:
    boards = sampler.boards_of(indices, played.layouts, played.roles)
    shape, is_classic = sampler.boards.shape, sampler.boards.kind == CLASSIC
    for index, board, outcome in zip(indices, boards, played.outcomes.each(), strict=True):
        result = grade_of(outcome, grader.line, shape, is_classic)
        yield grader.row(board, result, partial(sampler.draw, index))
