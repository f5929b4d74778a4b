"""Random boards, drawn one after another into the same session."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from nogcp.kernels.compiled import Array, direct
from nogcp.kernels.incidence import numbers_of
from nogcp.model.board import Board, shape_fields, trusted_board
from nogcp.model.cells import SAFE, OpenCell
from nogcp.model.ids import random_id
from nogcp.model.limits import DEFAULT_BUDGET, Budget, whole_number
from nogcp.model.meanings import COUNT
from nogcp.model.numbering import values_shown
from nogcp.model.random_boards import RandomBoards, as_random_boards
from nogcp.oracle.solver import DEFAULT_SOLVER, Solver
from nogcp.play.bits.fit import qualifies
from nogcp.play.hidden import BARE, BLANK, SHOWN, TOO_HIGH
from nogcp.play.random_layout import draw_layout, new_sampling
from nogcp.play.rounds import Engine
from nogcp.play.session import Session
from nogcp.rules.lines import Line

_draw_layout = direct(draw_layout)


class Sampler:
    def __init__(
        self,
        boards: RandomBoards,
        seed: int,
        budget: Budget = DEFAULT_BUDGET,
        shortcuts: bool = True,
        stem: str | None = None,
        solver: Solver = DEFAULT_SOLVER,
        uniform: bool = True,
    ) -> None:
        """`stem` is how the boards' ids begin, if not as the family's do."""
        self.boards, self.seed, self.stem = boards, seed, stem or boards.stem
        self.budget, self.shortcuts, self.solver = budget, shortcuts, solver
        self.sampling = new_sampling(boards, seed, uniform)

    @cached_property
    def session(self) -> Session:
        """Work on the bit path may never need it, nor the general engine's compiled code."""
        boards = self.boards
        session = Session(
            boards.shape,
            boards.line_counts,
            self.budget,
            shortcuts=self.shortcuts,
            solver=self.solver,
        )
        session.set_layout([], classic=boards.kind == "classic")
        return session

    def qualifies(self, line: Line) -> bool:
        return qualifies(self.boards, line, self.budget, self.shortcuts and self.solver.is_default)

    def draw(self, index: int, attempt: int = 0) -> Session:
        """The session, holding this board and waiting for its restart."""

        def draw_into(engine: Engine) -> None:
            _draw_layout(engine.work.visible, engine.hidden, self.sampling, index, attempt)

        self.session.run(draw_into)
        self.session.set_name(f"board {random_id(self.stem, self.seed, index)}")
        return self.session

    def board(self, index: int) -> Board:
        """The board that the session now holds, named as board `index`."""
        layout, roles = self.session.layout_and_roles()
        return self.boards_of([index], layout[None], roles[None])[0]

    def boards_of(self, indices: Sequence[int], layouts: Array, roles: Array) -> list[Board]:
        """Boards from rows of the hidden arrays, cells only."""
        family, count = self.boards, len(indices)
        shape, cells = family.shape, family.shape.cells
        shared = {**shape_fields(shape), "start": family.start}
        if family.first_click == "none":
            shared["kind"] = family.kind
        if family.kind == "static" and family.has_total:
            shared["total"] = family.mines
        if family.no_total:
            shared["no_total"] = True
        mines = (np.flatnonzero(layouts) % shape.size).reshape(count, family.mines).tolist()
        fields: list[dict[str, object]] = [
            {
                **shared,
                "id": random_id(self.stem, self.seed, index),
                "mines": tuple([cells[i] for i in row]),
            }
            for index, row in zip(indices, mines, strict=True)
        ]
        too_high, roles = roles >= TOO_HIGH, roles % TOO_HIGH
        in_every_board = len(shape.holes) + (family.start is not None)
        if family.shown_counts or np.count_nonzero(roles) > count * in_every_board:
            every_number = numbers_of(shape, family.line_counts, layouts).tolist()
            for own, numbers, own_roles in zip(fields, every_number, roles, strict=True):
                own.update(_shown(family, numbers, own_roles))
        if shape.numbers != COUNT:
            for own, layout, is_high in zip(fields, layouts, too_high, strict=True):
                own.update(_renumbered(family, own.get("clues", ()), layout, is_high))
        return [trusted_board(own) for own in fields]


def _renumbered(
    family: RandomBoards, clues: Any, layout: Array, is_high: Array
) -> dict[str, object]:
    """One board's numbers as they read, in place of plain counts."""
    shape, values, shown = family.shape, layout.tolist(), list[OpenCell]()
    for row, col, count in clues:
        cell = shape.index((row, col))
        number = values_shown(shape, cell, values)[-1 if is_high[cell] else 0]
        shown.append((row, col, None if count is None else number))
    fields: dict[str, object] = {"clues": tuple(shown)}
    if family.kind == "classic":
        high = shape.cells_at(np.flatnonzero(is_high & (layout == SAFE)).tolist())
        fields["too_high"] = tuple(filter(shape.has, high))
    return fields


def _shown(family: RandomBoards, numbers: list[int], roles: Array) -> dict[str, object]:
    """One board's open cells, blanks and counts."""
    shape, places = family.shape, roles.nonzero()[0]
    clues: list[OpenCell] = []
    blanks = []
    for index, role in zip(places.tolist(), roles[places].tolist(), strict=True):
        cell = shape.cell(index)
        if role == SHOWN and cell != family.start:
            clues.append((*cell, numbers[index]))
        elif role & BLANK and shape.has(cell):
            blanks.append(cell)
            clues += [(*cell, None)] if role & BARE else []
    fields: dict[str, object] = {"clues": tuple(clues)}
    if blanks:
        fields["blanks"] = tuple(blanks)
    counts = {clue: numbers[clue] for clue in family.shown_counts}
    if shape.regions:
        fields |= shape_fields(shape, map(counts.get, shape.region_clues))
    for name, lines in ("row_counts", shape.row_clues), ("col_counts", shape.col_clues):
        if not counts.keys().isdisjoint(lines):
            fields[name] = tuple(map(counts.get, lines))
    return fields


def are_usual(boards: RandomBoards) -> bool:
    """Whether they are plain classic boards, or plain puzzles with no template. Those can be
    written straight from their arrays."""
    shape = boards.shape
    if not shape.is_plain or boards.blanks or shape.outlines:
        return False
    return boards.shows_only_a_first_click or (boards.kind == "static" and boards.template is None)


def sample(boards: RandomBoards | str, n: int, *, seed: int = 0) -> Iterator[Board]:
    """The first `n` boards that `study` and `compare` use with this seed. Any may need a guess."""
    count = whole_number(n, "n")
    sampler = Sampler(as_random_boards(boards), whole_number(seed, "seed"))
    sampler.boards.require_numbers()

    def drawn(index: int) -> Board:
        sampler.draw(index)
        return sampler.board(index)

    return map(drawn, range(count))
