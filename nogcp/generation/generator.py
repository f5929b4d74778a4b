"""Making a run of boards of one quota. Each board depends only on the request and its index."""

from dataclasses import dataclass, replace

import numpy as np

from nogcp.generation.attempts import (
    ANY_DIFFICULTY,
    LEDGER,
    NO_BOARD,
    SETTINGS,
    STATE,
    Job,
    run_attempts,
)
from nogcp.generation.coin_flip import spots_coin_flips
from nogcp.generation.effort import play_and_charge
from nogcp.generation.request import Grades, Request
from nogcp.generation.thin import Thinner
from nogcp.kernels.compiled import BYTE, Array, Record, record
from nogcp.model import limits
from nogcp.model.board import Board
from nogcp.play.rounds import RESUME
from nogcp.play.sampler import Sampler
from nogcp.play.session import starting
from nogcp.rules.lines import line_name
from nogcp.rules.status import CONFLICT

ROUNDS_PER_MINE, FEWEST_ROUNDS = 4, 20
#: The effort between returns to Python: a fraction of a second.
PAUSE_EFFORT = 20_000_000


@dataclass
class Batch:
    """Boards in order, and a ledger for each. One ledger more means that its board was given up."""

    boards: list[Board]
    ledgers: Array


class Generator:
    def __init__(self, request: Request, grades: Grades) -> None:
        self.request, boards = request, request.boards
        self.wanted = np.array([not grades or rule in grades for rule in request.line])
        # A board that needs more than the deepest wanted grade is of no use, so stop there.
        self.line = request.line[: np.flatnonzero(self.wanted)[-1] + 1]
        boards = replace(boards, numbers=None) if request.method == "thin" else boards
        self.sampler = Sampler(
            boards, request.seed, request.budget, request.shortcuts, request.stem(grades)
        )
        self.session = self.sampler.session
        self.session.use(self.line)
        self.settings = self._settings()

    def _settings(self) -> Record:
        request, boards, attempts = self.request, self.request.boards, self.request.budget.attempts
        opens = request.repair == "open"
        rounds = boards.cells if opens else max(ROUNDS_PER_MINE * boards.mines, FEWEST_ROUNDS)
        least, most = request.difficulty or (ANY_DIFFICULTY, ANY_DIFFICULTY)
        return record(
            SETTINGS,
            start=starting(request.no_total),
            max_zeros=boards.shape.size if request.max_zeros is None else request.max_zeros,
            max_rounds=rounds if request.method == "repair" else 0,
            least_difficulty=least,
            most_difficulty=most,
            opens=opens,
            hands_over=self.session.needs_python,
            spots_coin_flips=request.shortcuts and spots_coin_flips(boards),
            width=boards.width,
            first_click=boards.shape.index(boards.start or (0, 0)),
            max_attempts=attempts or limits.MAX_INTEGER,
            max_effort=limits.MAX_INTEGER if attempts else limits.MAX_EFFORT,
        )

    def make(self, indices: range) -> Batch:
        ledgers = np.zeros(len(indices), LEDGER)
        ledgers["index"] = indices
        return self._fill(ledgers)

    def make_another(self, ledger: Record) -> Batch:
        """The next board for the same index, out of what is left of its budget."""
        ledgers = np.array([ledger], LEDGER)
        ledgers["effort"] += 2 * limits.PRICE_OF_PYTHON_CALL
        batch = self._fill(ledgers)
        for board in batch.boards:  # It is not the board that its index has in other orders.
            vars(board)["id"] += f"-try{ledgers['attempts'][0]}"
        return batch

    def _fill(self, ledgers: Array) -> Batch:
        request = self.request
        if request.method == "thin":
            thinner = Thinner(request, self.sampler, self.line, self.settings, self.wanted)
            boards = thinner.fill(ledgers)
        else:
            boards = self._attempt(ledgers)
        line = line_name(request.line)
        made = zip(boards, ledgers["index"].tolist(), ledgers["rung"].tolist(), strict=False)
        for board, index, rung in made:
            labels = vars(board)
            labels.update(line=line, grade=self.line[rung].name, seed=request.seed, index=index)
            if request.no_total:
                labels["no_total"] = True
        for board, parts in zip(
            boards, ledgers["difficulty"] if request.difficulty else (), strict=False
        ):
            vars(board)["difficulty"] = int(parts) / limits.DIFFICULTY_PARTS
        return Batch(boards, ledgers[: len(boards) + 1])

    def _attempt(self, ledgers: Array) -> list[Board]:
        session, state = self.session, record(STATE)
        layouts, roles = np.zeros((2, len(ledgers), self.session.shape.size), BYTE)
        job = Job(self.settings, self.wanted, state, ledgers, layouts, roles)
        session.set_name(f"a random board of {self.request.boards.label}")
        give_up = self.request.method != "repair"
        session.use(self.line, give_up=give_up)
        # On a classic board, witnesses cost more than the compiled rules that they would spare.
        session.seek_witnesses(session.needs_python or not session.is_classic)
        status = NO_BOARD
        while state["kept"] < len(ledgers) and not state["gave_up"]:
            state["pause_at"] = ledgers[state["kept"]]["effort"] + PAUSE_EFFORT
            status = session.run(run_attempts, self.sampler.sampling, job, status)
            assert status != CONFLICT, "a rule disagreed with the answer"
            if status != NO_BOARD:
                ledger = ledgers[state["kept"]]
                status = play_and_charge(session, self.line, RESUME, ledger, give_up)
        kept = slice(int(state["kept"]))
        return self.sampler.boards_of(ledgers["index"][kept].tolist(), layouts[kept], roles[kept])
