"""Making a run of boards of one quota. Each board depends only on the order and its index."""

from dataclasses import dataclass, replace

import numpy as np

from nogcp.generation.coin_flip import WIDEST
from nogcp.generation.effort import play_and_charge, price_of_play
from nogcp.generation.hunt import LEDGER, NO_BOARD, RULES, STATE, Hunt, hunt
from nogcp.generation.order import Grades, Order
from nogcp.generation.thin import Thinner
from nogcp.model import limits
from nogcp.model.board import Board
from nogcp.model.compiled import Array, Record, record
from nogcp.play.dealer import Dealer
from nogcp.play.game import starting
from nogcp.play.rounds import ASSUMING_RUNG, CONFLICT, RESUME

ROUNDS_PER_MINE, FEWEST_ROUNDS = 4, 20
#: The effort between returns to Python: a fraction of a second.
PAUSE_EFFORT = 20_000_000


@dataclass
class Batch:
    """Boards in order, and a ledger for each. One ledger more means that its board was given up."""

    boards: list[Board]
    ledgers: Array


class Maker:
    def __init__(self, order: Order, grades: Grades) -> None:
        self.order = order
        ladder = order.line.ladder
        self._rungs = [ladder.index(grade) for grade in grades or ladder]
        # A board that needs more than the deepest wanted grade is of no use, so stop there.
        self.ladder = ladder[: max(self._rungs) + 1]
        boards = replace(order.boards, numbers=None) if order.method == "thin" else order.boards
        self.dealer = Dealer(boards, order.seed, order.budget, order.shortcuts)
        self.game = self.dealer.game
        self.rules = self._rules()

    def _rules(self) -> Record:
        order, boards, attempts = self.order, self.order.boards, self.order.budget.attempts
        opens = order.repair == "open"
        rounds = boards.cells if opens else max(ROUNDS_PER_MINE * boards.mines, FEWEST_ROUNDS)
        return record(
            RULES,
            start=starting(order.no_total),
            wanted=sum(1 << rung for rung in set(self._rungs)),
            max_zeros=boards.cells if order.max_zeros is None else order.max_zeros,
            max_rounds=rounds if order.method == "repair" else 0,
            opens=opens,
            hands_over=len(self.ladder) > ASSUMING_RUNG + 1,
            spots_coin_flips=order.shortcuts and bool(boards.start) and boards.width <= WIDEST,
            width=boards.width,
            first_click=self.game.index(boards.start or (0, 0)),
            max_attempts=attempts or limits.MAX_INTEGER,
            max_effort=limits.MAX_INTEGER if attempts else limits.MAX_EFFORT,
            play_price=price_of_play(self.game),
            decision_price=limits.PRICE_OF_DECISION,
            assumption_price=limits.PRICE_OF_ASSUMPTION,
            step_price=limits.PRICE_OF_SEARCH_STEP,
        )

    def make(self, indices: range) -> Batch:
        ledgers = np.zeros(len(indices), LEDGER)
        ledgers["index"] = indices
        return self._fill(ledgers)

    def make_another(self, ledger: Record) -> Batch:
        """The next board for the same index, out of what is left of its budget."""
        ledgers = np.array([ledger], LEDGER)
        ledgers["effort"] += 2 * limits.PRICE_OF_PYTHON_CALL
        return self._fill(ledgers)

    def _fill(self, ledgers: Array) -> Batch:
        if self.order.method == "thin":
            boards = Thinner(self.order, self.dealer, self.ladder, self.rules).fill(ledgers)
        else:
            boards = self._hunt(ledgers)
        line, seed = self.order.line.name, self.order.seed
        made = zip(boards, ledgers["index"].tolist(), ledgers["rung"].tolist(), strict=False)
        for board, index, rung in made:
            labels = vars(board)
            labels.update(line=line, grade=self.ladder[rung].name, seed=seed, index=index)
            if self.order.no_total:
                labels["no_total"] = True
        return Batch(boards, ledgers[: len(boards) + 1])

    def _hunt(self, ledgers: Array) -> list[Board]:
        game, state = self.game, record(STATE)
        layouts, roles = np.zeros((2, len(ledgers), self.order.boards.cells), np.uint8)
        job = Hunt(self.rules, state, ledgers, layouts, roles)
        give_up = self.order.method != "repair"
        game.hidden.facts["classic"] = self.order.boards.kind == "classic"
        game.use(self.ladder, give_up=give_up)
        if game.is_classic and not self.rules["hands_over"]:  # There one what-if is the cheaper.
            game.table.plan["screens"] = False
        status = NO_BOARD
        while state["kept"] < len(ledgers) and not state["gave_up"]:
            state["pause_at"] = ledgers[state["kept"]]["effort"] + PAUSE_EFFORT
            status = hunt(game.table, self.dealer.deck, job, status)
            assert status != CONFLICT, "a rule disagreed with the answer"
            if status != NO_BOARD:
                game.doubtful_rounds = 0
                status = play_and_charge(game, self.ladder, RESUME, ledgers[state["kept"]], give_up)
        kept = slice(int(state["kept"]))
        return self.dealer.boards_of(ledgers["index"][kept].tolist(), layouts[kept], roles[kept])
