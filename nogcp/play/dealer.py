"""Random boards, dealt one after another into the same game."""

from collections.abc import Iterator

from nogcp.model.board import Board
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

    def board(self, index: int, **labels: object) -> Board:
        """The board that the game now holds, named as board `index`."""
        name = self.boards.board_id(self.seed, index)
        return self.game.board(self.boards.start, id=name, **labels)


def sample(boards: RandomBoards | str, n: int, *, seed: int = 0) -> Iterator[Board]:
    """The first `n` boards that `study` and `compare` use with this seed. Any may need a guess."""
    count = whole_number(n, "n")
    dealer = Dealer(as_random_boards(boards), whole_number(seed, "seed"))
    dealer.boards.require_numbers()

    def dealt(index: int) -> Board:
        dealer.deal(index)
        return dealer.board(index)

    return map(dealt, range(count))
