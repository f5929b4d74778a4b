"""Random boards, dealt one after another into the same game."""

from collections.abc import Iterator, Sequence

import numpy as np

from nogcp.model.board import Board, trusted_board
from nogcp.model.compiled import Array
from nogcp.model.grid import STEPS, all_cells
from nogcp.model.limits import DEFAULT_BUDGET, Budget, whole_number
from nogcp.model.random_boards import RandomBoards, as_random_boards
from nogcp.play.deal import deal, new_deck
from nogcp.play.game import Game


class Dealer:
    def __init__(
        self,
        boards: RandomBoards,
        seed: int,
        budget: Budget = DEFAULT_BUDGET,
        shortcuts: bool = True,
    ) -> None:
        self.boards, self.seed = boards, seed
        self.game = Game(
            boards.width, boards.height, boards.line_counts, budget, shortcuts=shortcuts
        )
        self.deck = new_deck(boards, seed)

    def deal(self, index: int, attempt: int = 0) -> Game:
        deal(self.game.visible, self.game.hidden, self.deck, index, attempt)
        return self.game

    def board(self, index: int) -> Board:
        """The board that the game now holds, named as board `index`."""
        hidden = self.game.hidden
        return self.boards_of(
            [index], hidden.layout[None], hidden.roles[None, : self.boards.cells]
        )[0]

    def boards_of(self, indices: Sequence[int], layouts: Array, roles: Array) -> list[Board]:
        """Boards from rows of the hidden arrays, cells only."""
        family, count = self.boards, len(indices)
        cells = all_cells(family.width, family.height)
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
            for own, numbers, shown in zip(fields, _numbers(grids), roles, strict=True):
                places = [i for i in shown.nonzero()[0].tolist() if cells[i] != family.start]
                own["clues"] = tuple([(*cells[i], numbers[i]) for i in places])
        if family.line_counts:
            counts = grids.sum(axis=2).tolist(), grids.sum(axis=1).tolist()
            for own, rows, cols in zip(fields, *counts, strict=True):
                own.update(row_counts=tuple(rows), col_counts=tuple(cols))
        return [trusted_board(own) for own in fields]


def _numbers(grids: Array) -> list[list[int]]:
    """For each grid of mines, the mines around each cell."""
    count, height, width = grids.shape
    padded = np.zeros((count, height + 2, width + 2), np.uint8)
    padded[:, 1:-1, 1:-1] = grids
    around: Array = sum(padded[:, 1 + r :, 1 + c :][:, :height, :width] for r, c in STEPS)
    return list(around.reshape(count, -1).tolist())


def sample(boards: RandomBoards | str, n: int, *, seed: int = 0) -> Iterator[Board]:
    """The first `n` boards that `study` and `compare` use with this seed. Any may need a guess."""
    count = whole_number(n, "n")
    dealer = Dealer(as_random_boards(boards), whole_number(seed, "seed"))
    dealer.boards.require_numbers()

    def dealt(index: int) -> Board:
        dealer.deal(index)
        return dealer.board(index)

    return map(dealt, range(count))
