"""The dataset's rows of plain boards, as `dataset_row` makes them, straight from arrays."""

import numpy as np

from nogcp.formats.native.code import to_code
from nogcp.formats.native.in_bulk import (
    Column,
    decimal,
    hex_bitmaps,
    joined,
    lines_of,
    shown_numbers,
    skips,
    words,
)
from nogcp.kernels.compiled import Array
from nogcp.model.board import trusted_board
from nogcp.model.board_checks import STATIC
from nogcp.model.cells import NONE
from nogcp.model.ids import random_id
from nogcp.model.random_boards import RandomBoards
from nogcp.play.bulk import Played
from nogcp.play.outcome import grade_names, grade_places
from nogcp.play.sampler import Sampler
from nogcp.rules.lines import Line
from nogcp.rules.status import FINISHED, SPENT
from nogcp.studies.dataset import DECIMALS


def rows_of(sampler: Sampler, indices: Array, played: Played, line: Line) -> bytes:
    boards, (facts, rounds) = sampler.boards, played.outcomes
    size, is_finished = boards.shape.size, facts["status"] == FINISHED
    is_graded = is_finished & (facts["rung"] != NONE)
    shares = words(round(decided / size, DECIMALS) for decided in range(size + 1))
    needs_total = np.where(facts["without_total"] == FINISHED, b",False,", b",True,")
    shared = "width", "height", "start", "no_total"
    empty = trusted_board({key: getattr(boards, key) for key in shared})
    first_cells: list[Column] = [decimal(facts["bbbv"]), ","]
    last_parts: list[Column] = []
    if boards.kind == STATIC:
        zeros, last_parts = _shown(boards, played)
        first_cells = [",", decimal(zeros)]
    return lines_of(
        len(facts),
        random_id(sampler.stem, sampler.seed, ""),
        decimal(indices),
        f",{boards.kind},{boards.width},{boards.height},{boards.mines},",
        words(f"{name}," for name in grade_names(line))[grade_places(played.outcomes)],
        shares[np.where(is_finished, size, facts["decided"])],
        _rounds(rounds, is_graded & (facts["difficulty"] != NONE)),
        np.where(is_graded & (facts["without_total"] != SPENT), needs_total, b",,"),
        *first_cells,
        f",{to_code(empty).removesuffix('e')}m",
        hex_bitmaps(played.layouts),
        *last_parts,
        "/e\n",
    )


def _shown(boards: RandomBoards, played: Played) -> tuple[Array, list[Column]]:
    """Of each puzzle: how many of its numbers read 0, and the parts of its code after the mines."""
    grids = played.layouts.reshape(-1, boards.height, boards.width)
    places, numbers = shown_numbers(grids, played.roles, boards.numbers or 0)
    parts: list[Column] = ["/n", skips(places, numbers)] if boards.numbers else []
    if boards.line_counts:
        parts += ["/r", joined(grids.sum(axis=2), "."), "/c", joined(grids.sum(axis=1), ".")]
    return np.count_nonzero(numbers == 0, axis=1), parts


def _rounds(rounds: Array, are_known: Array) -> Array:
    cells = words([*(f",{count}" for count in range(rounds.max() + 1)), ","])
    return np.take(cells, np.where(are_known[:, None], rounds, len(cells) - 1))
