"""The difficulty dataset: a row a board."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from nogcp.analysis.explain import most_clues
from nogcp.batch.files import PathLike
from nogcp.batch.ordered import Progress, Workers, reporting
from nogcp.formats.given import Boards, as_boards
from nogcp.formats.native.code import to_code
from nogcp.formats.native.columns import column_types
from nogcp.model.board import Board
from nogcp.model.board_checks import CLASSIC, STATIC
from nogcp.model.errors import InputError
from nogcp.model.limits import DEFAULT_BUDGET, Budget, check_budget
from nogcp.model.meanings import reads_zero
from nogcp.model.random_boards import RandomBoards
from nogcp.model.wording import option
from nogcp.oracle.solver import DEFAULT_SOLVER, Solver
from nogcp.play.grade import grade_board, grades_on_bits
from nogcp.play.loading import set_up
from nogcp.play.outcome import Grade, grade_names
from nogcp.play.sampler import Sampler
from nogcp.play.session import Session
from nogcp.play.warm import warm_up
from nogcp.rules.lines import UNKNOWN, Line, parse_line
from nogcp.studies.features import Extras, GetSession, known_features

if TYPE_CHECKING:
    import pandas as pd

    from nogcp.certificates.making import Certificate

Row = tuple[object, ...]

DECIMALS = 6


def columns(line: Line, extras: Extras, max_clues: bool = False) -> list[str]:
    rounds = [rule.column for rule in line]
    first = ["id", "kind", "width", "height", "mines", "grade", "decided"]
    names = [*first, *rounds, "needs_total", "bbbv", "zeros", "board", *extras.columns]
    if max_clues:
        names.append("max_clues")
    return names


def dataset_row(board: Board, result: Grade, line: Line) -> Row:
    kind = STATIC if board.kind == STATIC else CLASSIC
    zeros = sum(reads_zero(clue[2]) for clue in board.clues) if kind == STATIC else None
    rounds = result.rounds.values() or [None] * len(line)
    first = board.id, kind, board.width, board.height, result.mines, result.grade
    last = result.needs_total, result.bbbv, zeros, to_code(board)
    return *first, round(result.decided, DECIMALS), *rounds, *last


class Graded(NamedTuple):
    row: Row
    result: Grade
    #: If certificates are wanted, and no budget ran out.
    certificate: "Certificate | None"
    #: Whether it may be a snapshot of a game. A puzzle has counts, or stores its answer.
    may_be_a_game: bool


@dataclass(frozen=True)
class Grader:
    """Turns a board into its row. It can be sent to a worker."""

    line: Line
    trust_flags: bool
    budget: Budget
    max_clues: bool
    extras: Extras
    shortcuts: bool
    #: The folder for certificates, if they are wanted.
    certificates: PathLike | None = None
    solver: Solver = DEFAULT_SOLVER

    def __post_init__(self) -> None:
        if self.trust_flags and self.certificates is not None:
            raise InputError(
                f"a certificate takes no flag on trust, so give {option('certificates')} or "
                f"{option('trust_flags')}, not both"
            )

    @property
    def columns(self) -> list[str]:
        return columns(self.line, self.extras, self.max_clues)

    def __call__(self, board: Board) -> Graded:
        result = grade_board(
            board,
            self.line,  # type: ignore[arg-type]
            trust_flags=self.trust_flags,
            budget=self.budget,
            shortcuts=self.shortcuts,
            **vars(self.solver),
        )
        return self._graded(board, result)

    def at_once(self, boards: list[Board]) -> list[Graded | None]:
        """The same for those that the bit path grades."""
        on_bits = self.shortcuts and self.solver.is_default
        grades = grades_on_bits(boards, self.line, self.budget, on_bits)
        pairs = zip(boards, grades, strict=True)
        return [None if each is None else self._graded(board, each) for board, each in pairs]

    def each(self, boards: list[Board]) -> list[Graded]:
        quick = self.at_once(boards)
        return [graded or self(board) for board, graded in zip(boards, quick, strict=True)]

    def storing_certificates(self, results: Iterable[Graded]) -> Iterator[Graded]:
        if self.certificates is None:
            yield from results
            return
        from nogcp.certificates.folder import CertificateFolder

        folder = CertificateFolder(self.certificates)
        for graded in results:
            folder.store(str(graded.row[0]), graded.certificate)
            yield graded
        folder.close()

    def _graded(self, board: Board, result: Grade) -> Graded:
        certificate = None
        if self.certificates is not None and result.grade != UNKNOWN:
            from nogcp.certificates.making import certify

            certificate = certify(board, self.budget)
        may_be_a_game = board.mines is None and not board.has_line_counts
        return Graded(
            self.row(board, result, partial(self.session, board)),
            result,
            certificate,
            may_be_a_game,
        )

    def sampler(self, boards: RandomBoards, seed: int) -> Sampler:
        return Sampler(boards, seed, self.budget, self.shortcuts, solver=self.solver)

    def session(self, board: Board) -> Session | None:
        """None if it is unknown whether the board's clues have a solution."""
        session, solvable = set_up(
            board, trust_flags=self.trust_flags, budget=self.budget, solver=self.solver
        )
        return session if solvable else None

    def row(self, board: Board, result: Grade, get_session: GetSession) -> Row:
        row = dataset_row(board, result, self.line)
        if self.extras.columns:
            known = known_features(result, self.line) if self.shortcuts else None
            row += self.extras.cells(board, result, known, get_session)
        if self.max_clues:
            logic = self.line, self.trust_flags, self.budget
            row += (most_clues(board, *logic) if result.finished else None,)
        return row


def grade(
    boards: Boards,
    line: str = "exact",
    *,
    no_total: bool = False,
    trust_flags: bool = False,
    max_clues: bool = False,
    features: bool = False,
    budget: Budget = DEFAULT_BUDGET,
    shortcuts: bool = True,
    workers: int = 1,
    progress: Progress | None = None,
    certificates: PathLike | None = None,
    split: bool = False,
    backend: str = "sat",
    encoding: str = "auto",
) -> "pd.DataFrame":
    """The dataset of these boards, in their order. `max_clues` adds that slower column, and
    `features` adds `min_clues`, `min_chain`, `difficulty` and `layout_key`. `split` adds
    `layout_key` and `split`, for training a model. The folder
    `certificates` gets evidence for each verdict, and a short script that checks it."""
    logic = parse_line(line), trust_flags, check_budget(budget)
    grader = Grader(
        *logic,
        max_clues,
        Extras(features, split),
        shortcuts,
        certificates,
        Solver(backend, encoding),
    )
    graded: Iterator[Graded] = Workers(workers).map_each(
        grader, as_boards(boards, no_total), warm_up, grader.at_once
    )
    rows = [each.row for each in reporting(grader.storing_certificates(graded), progress)]
    return to_frame(rows, grader.columns)


def grade_order(line: str = "exact") -> "pd.CategoricalDtype":
    """A line's grades from the easiest, as a pandas type: `table.grade.astype(grade_order())`."""
    import pandas as pd

    return pd.CategoricalDtype(grade_names(parse_line(line)), ordered=True)


def to_frame(rows: Sequence[Row], names: list[str]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(rows, columns=names, dtype=object).astype(column_types(names))
