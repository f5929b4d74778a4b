"""Thinning: start with every number, and take numbers away while the line still finishes."""

from dataclasses import dataclass

from nogcp.generation.effort import play_and_charge
from nogcp.generation.order import Order
from nogcp.model.board import Board
from nogcp.model.compiled import Array, Record
from nogcp.play.dealer import Dealer
from nogcp.play.game import Ladder, quickest
from nogcp.play.grade import finished_grade
from nogcp.play.hidden import CLOSED, SHOWN
from nogcp.play.rounds import FINISHED


@dataclass
class Thinner:
    order: Order
    #: It deals boards that show every number, listed in random order in its pool.
    dealer: Dealer
    ladder: Ladder
    rules: Record

    def fill(self, ledgers: Array) -> list[Board]:
        boards: list[Board] = []
        for ledger in ledgers:
            while self._has_budget(ledger) and ledger["attempts"] < self.rules["max_attempts"]:
                self.dealer.deal(int(ledger["index"]), int(ledger["attempts"]))
                ledger["attempts"] += 1
                if self._thin(ledger):
                    boards.append(self.dealer.board(int(ledger["index"])))
                    break
            else:
                break
        return boards

    def _has_budget(self, ledger: Record) -> bool:
        return bool(ledger["effort"] < self.rules["max_effort"])

    def _thin(self, ledger: Record) -> bool:
        """Remove numbers in random order while the line still finishes; say if the rest is wanted.

        One pass is enough: a number that is needed now is needed all the more with fewer others.
        An attempt that has begun is finished whatever its effort, or no large puzzle would be.
        """
        game, boards = self.dealer.game, self.order.boards
        hidden = game.hidden

        def finishes(ladder: Ladder) -> bool:
            return play_and_charge(game, ladder, int(self.rules["start"]), ledger) == FINISHED

        quick = quickest(self.ladder)
        if not finishes(quick):
            return False
        left = boards.cells - boards.mines
        numbers = self.dealer.deck.pool[:left].tolist()
        if self.order.max_zeros is not None:
            numbers.sort(key=lambda cell: hidden.numbers[cell] > 0)
        for cell in numbers:
            if left == boards.numbers:
                break
            hidden.roles[cell] = CLOSED
            if (left > 1 or boards.line_counts) and finishes(quick):
                left -= 1
            else:
                hidden.roles[cell] = SHOWN
        zeros = sum(hidden.roles[cell] == SHOWN and hidden.numbers[cell] == 0 for cell in numbers)
        if zeros > self.rules["max_zeros"] or not finishes(self.ladder):
            return False
        ledger["rung"] = [rule.name for rule in self.ladder].index(finished_grade(game))
        return bool(self.rules["wanted"] >> ledger["rung"] & 1)
