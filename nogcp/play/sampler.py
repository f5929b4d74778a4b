"""Random boards, drawn one after another into the same session."""

from collections.abc import Iterator, Sequence

import numpy as np

from nogcp.kernels.compiled import Array
from nogcp.kernels.incidence import numbers_of
from nogcp.model.board import Board, trusted_board
from nogcp.model.limits import DEFAULT_BUDGET, Budget, whole_number
from nogcp.model.random_boards import RandomBoards, as_random_boards
from nogcp.play.random_layout import draw_layout, new_sampling
from nogcp.play.rounds import Game
from nogcp.play.session import Session


class Sampler:
    def __init__(
        self,
        boards: RandomBoards,
        seed: int,
        budget: Budget = DEFAULT_BUDGET,
        shortcuts: bool = True,
    ) -> None:
        self.boards, self.seed = boards, seed
        self.session = Session(boards.shape, boards.line_counts, budget, shortcuts=shortcuts)
        self.session.set_layout([], classic=boards.kind == "classic")
        self.sampling = new_sampling(boards, seed)

    def draw(self, index: int, attempt: int = 0) -> Session:
        """The session, holding this board and waiting for its restart."""

        def draw_into(game: Game) -> None:
            draw_layout(game.work.visible, game.hidden, self.sampling, index, attempt)

        self.session.run(draw_into)
        self.session.set_name(f"board {self.boards.board_id(self.seed, index)}")
        return self.session

    def board(self, index: int) -> Board:
        """The board that the session now holds, named as board `index`."""
        layout, roles = self.session.layout_and_roles()
        return self.boards_of([index], layout[None], roles[None])[0]

    def boards_of(self, indices: Sequence[int], layouts: Array, roles: Array) -> list[Board]:
        """Boards from rows of the hidden arrays, cells only."""
        family, count = self.boards, len(indices)
        cells = family.shape.cells
        shared = {"width": family.width, "height": family.height, "start": family.start}
        mines = (np.flatnonzero(layouts) % family.cells).reshape(count, family.mines).tolist()
        fields: list[dict[str, object]] = [
            {
                **shared,
                "id": family.board_id(self.seed, index),
                "mines": tuple([cells[i] for i in row]),
            }
            for index, row in zip(indices, mines, strict=True)
        ]
        grids = layouts.reshape(count, family.height, family.width)
        if np.count_nonzero(roles) > count * (family.start is not None):
            every_number = numbers_of(family.shape, family.line_counts, layouts).tolist()
            for own, numbers, shown in zip(fields, every_number, roles, strict=True):
                places = [i for i in shown.nonzero()[0].tolist() if cells[i] != family.start]
                own["clues"] = tuple([(*cells[i], numbers[i]) for i in places])
        if family.line_counts:
            counts = grids.sum(axis=2).tolist(), grids.sum(axis=1).tolist()
            for own, rows, cols in zip(fields, *counts, strict=True):
                own.update(row_counts=tuple(rows), col_counts=tuple(cols))
        return [trusted_board(own) for own in fields]


def sample(boards: RandomBoards | str, n: int, *, seed: int = 0) -> Iterator[Board]:
    """The first `n` boards that `study` and `compare` use with this seed. Any may need a guess."""
    count = whole_number(n, "n")
    sampler = Sampler(as_random_boards(boards), whole_number(seed, "seed"))
    sampler.boards.require_numbers()

    def drawn(index: int) -> Board:
        sampler.draw(index)
        return sampler.board(index)

    return map(drawn, range(count))
