"""Making a run of boards of one quota. Each board depends only on the request and its index."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from nogcp.formats.native.record import write
from nogcp.generation.attempts import (
    ANY_DIFFICULTY,
    LEDGER,
    NO_BOARD,
    SETTINGS,
    STATE,
    Job,
    goes_on,
    run_attempts,
)
from nogcp.generation.coin_flip import spots_coin_flips
from nogcp.generation.effort import play_and_charge
from nogcp.generation.on_bits import fill_on_bits
from nogcp.generation.records import records_of
from nogcp.generation.repair import DENSE, EVEN_ATTEMPTS
from nogcp.generation.request import Grades, Request
from nogcp.generation.thin import Thinner
from nogcp.kernels.compiled import BYTE, Array, Record, record
from nogcp.model import limits
from nogcp.model.board import Board, relabelled
from nogcp.model.meanings import COUNT
from nogcp.play.rounds import RESUME
from nogcp.play.sampler import Sampler, are_usual
from nogcp.rules.lines import line_name
from nogcp.rules.status import require_sound

ROUNDS_PER_MINE, FEWEST_ROUNDS = 4, 20


@dataclass
class Batch:
    """So many boards, in order, and a ledger for each. One ledger more means that its board was
    given up."""

    count: int
    ledgers: Array
    #: The boards, or else their records.
    boards: Sequence[Board] = ()
    text: bytes = b""


class Generator:
    def __init__(self, request: Request, grades: Grades) -> None:
        self.request, boards = request, request.boards
        self.wanted = np.array([not grades or rule in grades for rule in request.line])
        # A board that needs more than the deepest wanted grade is of no use, so stop there.
        self.line = request.line[: np.flatnonzero(self.wanted)[-1] + 1]
        boards = replace(boards, numbers=None) if request.method == "thin" else boards
        self.sampler = Sampler(
            boards,
            request.seed,
            request.budget,
            request.shortcuts,
            request.stem(grades),
            uniform=request.method == "rejection",
        )
        self.settings = self._settings()

    def _settings(self) -> Record:
        request, boards, attempts = self.request, self.request.boards, self.request.budget.attempts
        opens = request.repair == "open"
        rounds = boards.cells if opens else max(ROUNDS_PER_MINE * boards.mines, FEWEST_ROUNDS)
        is_dense = boards.mines > DENSE * boards.cells
        least, most = request.difficulty or (ANY_DIFFICULTY, ANY_DIFFICULTY)
        return record(
            SETTINGS,
            max_zeros=boards.shape.size if request.max_zeros is None else request.max_zeros,
            max_rounds=rounds if request.method == "repair" else 0,
            least_difficulty=least,
            most_difficulty=most,
            even_attempts=EVEN_ATTEMPTS if is_dense else limits.MAX_INTEGER,
            opens=opens,
            spots_coin_flips=request.shortcuts and spots_coin_flips(boards),
            width=boards.width,
            first_click=boards.shape.index(boards.start or (0, 0)),
            max_attempts=attempts or limits.MAX_INTEGER,
            max_effort=limits.MAX_INTEGER if attempts else limits.MAX_EFFORT,
        )

    def make(self, indices: range, as_text: bool) -> Batch:
        ledgers, request = np.zeros(len(indices), LEDGER), self.request
        ledgers["index"] = indices
        if not as_text:
            return self._fill(ledgers)
        is_as_drawn = request.repair != "open" and request.method != "thin"
        if (
            request.shortcuts
            and are_usual(request.boards)
            and is_as_drawn
            and not request.difficulty
        ):
            layouts, roles = self._attempt(ledgers)
            count = len(layouts)
            text = records_of(request, self.sampler.stem, ledgers[:count], layouts, roles)
            return Batch(count, ledgers[: count + 1], text=text)
        batch = self._fill(ledgers)
        return Batch(batch.count, batch.ledgers, text=b"".join(map(write, batch.boards)))

    def make_another(self, ledger: Record) -> Batch:
        """The next board for the same index, out of what is left of its budget."""
        ledgers = np.array([ledger], LEDGER)
        ledgers["effort"] += 2 * limits.PRICE_OF_PYTHON_CALL
        batch = self._fill(ledgers)
        # It is not the board that its index has in other orders.
        suffix = f"-try{ledgers['attempts'][0]}"
        return replace(
            batch, boards=[relabelled(each, id=each.id + suffix) for each in batch.boards]
        )

    def _fill(self, ledgers: Array) -> Batch:
        if self.request.method == "thin":
            thinner = Thinner(self.request, self.sampler, self.line, self.settings, self.wanted)
            boards = thinner.fill(ledgers)
        else:
            layouts, roles = self._attempt(ledgers)
            indices = ledgers["index"][: len(layouts)].tolist()
            boards = self.sampler.boards_of(indices, layouts, roles)
        return Batch(len(boards), ledgers[: len(boards) + 1], list(self._labelled(boards, ledgers)))

    def _labelled(self, boards: list[Board], ledgers: Array) -> Iterator[Board]:
        request = self.request
        shared = {"line": line_name(request.line), "seed": request.seed}
        facts = ledgers[["index", "rung", "difficulty"]].tolist()
        for board, (index, rung, parts) in zip(boards, facts, strict=False):
            difficulty = parts / limits.DIFFICULTY_PARTS if request.difficulty else None
            yield relabelled(
                board, **shared, grade=self.line[rung].name, index=index, difficulty=difficulty
            )

    def _attempt(self, ledgers: Array) -> tuple[Array, Array]:
        """The layouts and roles of the boards that could be made."""
        layouts, roles = np.zeros((2, len(ledgers), self.request.boards.shape.size), BYTE)
        job = Job(self.settings, self.wanted, record(STATE), ledgers, layouts, roles)
        if not fill_on_bits(self.request, self.sampler, self.line, job, self._run):
            self._run(job)
        kept = slice(int(job.state["kept"]))
        return layouts[kept], roles[kept]

    def _run(self, job: Job) -> None:
        session = self.sampler.session
        session.set_name(f"a random board of {self.request.boards.label}")
        give_up = self.request.method != "repair"
        session.use(self.line, give_up=give_up)
        job.settings["hands_over"] = session.needs_python
        # On a classic board, witnesses cost more than the compiled rules that they would spare,
        # unless its numbers are diagrams and no law ties all its cells into one group.
        pays = session.shape.numbers != COUNT and not session.shape.laws
        session.seek_witnesses(session.needs_python or not session.is_classic or pays)
        status = NO_BOARD
        while goes_on(job):
            status = require_sound(session.run(run_attempts, self.sampler.sampling, job, status))
            if status != NO_BOARD:
                ledger = job.ledgers[job.state["kept"]]
                status = play_and_charge(session, self.line, RESUME, ledger, give_up)
