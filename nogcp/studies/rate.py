"""`rate`: the Logic Rating, which credits a clear only when it was reasoned."""

import math
import statistics
import warnings
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from nogcp.analysis.review import default_line, review
from nogcp.batch.files import PathLike, real_path, replacing
from nogcp.batch.ordered import Progress, Workers, reporting
from nogcp.formats.given import Boards, as_boards
from nogcp.formats.native.cells import csv_text
from nogcp.formats.native.code import content_key
from nogcp.model.board import Board, move_times
from nogcp.model.board_checks import Move
from nogcp.model.errors import InputError, NogcpWarning, quote
from nogcp.model.limits import DEFAULT_BUDGET, Budget
from nogcp.model.text import counted
from nogcp.model.wording import option
from nogcp.play.grade import grade_board
from nogcp.play.warm import warm_up
from nogcp.rules.lines import UNKNOWN
from nogcp.studies.dataset import Row, to_frame
from nogcp.studies.statistics import Z_95

if TYPE_CHECKING:
    import pandas as pd

    from nogcp.studies.rasch import Estimates

_RATED = ["rating", "low", "high", "played", "logic_clears"]
PLAYER_COLUMNS, PUZZLE_COLUMNS = (
    ["player", *_RATED],
    ["id", "difficulty", *_RATED, "median_seconds"],
)
FILES = ("players.csv", "puzzles.csv", "ratings.png")
NO_NAME = "(no name)"
#: A puzzle of this difficulty is expected to rate 0, and each doubling to add 1.
MIDDLING_DIFFICULTY = 25
#: What is expected of a puzzle that its line does not finish.
HOPELESS = 8
DECIMALS = 3


class Attempt(NamedTuple):
    player: str
    puzzle: str
    id: str
    difficulty: float | None
    moves: tuple[Move, ...]
    hints: int
    #: None if a budget ran out before it was known.
    success: bool | None
    #: The time that it took, if the board was finished.
    seconds: float | None


@dataclass(frozen=True)
class Judge:
    """Turns a record into a first attempt, or None. It can be sent to a worker."""

    line: str | None
    budget: Budget

    def __call__(self, board: Board) -> Attempt | None:
        if board.attempt not in (None, 1):
            return None
        result = review(board, self.line, budget=self.budget)
        graded = grade_board(board, self.line or default_line(board), budget=self.budget)
        could_be = result.finished and not board.hints and not any(m.leap for m in result.moves)
        is_open = could_be and {m.verdict for m in result.moves} - {"proved", None} == {UNKNOWN}
        times = move_times(board)
        return Attempt(
            (board.player or "").strip() or NO_NAME,
            content_key(board),
            board.id,
            graded.difficulty,
            board.moves,
            board.hints or 0,
            None if is_open else result.logic_clear and not board.hints,
            times[-1] if times and result.finished else None,
        )


@dataclass(frozen=True, repr=False)
class Rating:
    """Ratings are log-odds: a player clears a puzzle of their own rating half the time."""

    _players: list[Row]
    _puzzles: list[Row]

    @property
    def players(self) -> "pd.DataFrame":
        """A row a player, the best first."""
        return to_frame(self._players, PLAYER_COLUMNS)

    @property
    def puzzles(self) -> "pd.DataFrame":
        """A row a puzzle, the easiest first."""
        return to_frame(self._puzzles, PUZZLE_COLUMNS)

    def __repr__(self) -> str:
        players, puzzles = counted(len(self._players), "player"), len(self._puzzles)
        return f"<Rating of {players} on {counted(puzzles, 'puzzle')}: .players, .puzzles>"


def rate(
    logs: Boards,
    line: str | None = None,
    *,
    no_total: bool = False,
    out: PathLike | None = None,
    budget: Budget = DEFAULT_BUDGET,
    workers: int = 1,
    progress: Progress | None = None,
) -> Rating:
    """Rate the players and puzzles of some attempts. A success is a first attempt that is a
    `logic_clear` with no hint. The line is as for `review`, and `out` is a folder for the tables
    and the plot."""
    attempts = Workers(workers).map_each(Judge(line, budget), as_boards(logs, no_total), warm_up)
    return Rating(*rated(reporting(attempts, progress), out))


def rated(attempts: Iterable[Attempt | None], out: PathLike | None) -> tuple[list[Row], list[Row]]:
    """The rows of the players, and of the puzzles."""
    from nogcp.studies.rasch import fit

    firsts = _first_attempts(attempts)
    by_player, by_puzzle = defaultdict(list), defaultdict(list)
    for attempt in firsts:
        by_player[attempt.player].append(attempt)
        by_puzzle[attempt.puzzle].append(attempt)
    player, puzzle = ({key: i for i, key in enumerate(keys)} for keys in (by_player, by_puzzle))
    skills, ratings = fit(
        np.array([player[attempt.player] for attempt in firsts]),
        np.array([puzzle[attempt.puzzle] for attempt in firsts]),
        np.array([attempt.success for attempt in firsts], float),
        np.array([expected_rating(own[0].difficulty) for own in by_puzzle.values()]),
    )
    players = [(name, *_cells(skills, player[name], own)) for name, own in by_player.items()]
    puzzles = [
        (own[0].id, own[0].difficulty, *_cells(ratings, puzzle[key], own), _median_seconds(own))
        for key, own in by_puzzle.items()
    ]
    tables = sorted(players, key=lambda row: -row[1]), sorted(puzzles, key=lambda row: row[2])
    if out is not None:
        _write(Path(out), *tables)
    return list(tables[0]), list(tables[1])


def expected_rating(difficulty: float | None) -> float:
    """The mean of a puzzle's prior."""
    return HOPELESS if difficulty is None else math.log2(max(difficulty, 1) / MIDDLING_DIFFICULTY)


def _first_attempts(attempts: Iterable[Attempt | None]) -> list[Attempt]:
    """A log may be downloaded twice, so one record may go on from where another ends. Any other
    second record of a player and a puzzle is a later attempt."""
    firsts: dict[tuple[str, str], Attempt] = {}
    for attempt in filter(None, attempts):
        earlier = firsts.setdefault((attempt.player, attempt.puzzle), attempt)
        goes_on = attempt.moves[: len(earlier.moves)] == earlier.moves
        if goes_on and attempt.hints >= earlier.hints:
            firsts[attempt.player, attempt.puzzle] = attempt
        elif earlier.moves[: len(attempt.moves)] != attempt.moves:
            message = (
                f"{quote(attempt.player)} has two first attempts at one puzzle, and only the one "
                "given first counts; if they are two people, give them different names"
            )
            warnings.warn(message, NogcpWarning, stacklevel=2)
    known = [attempt for attempt in firsts.values() if attempt.success is not None]
    if len(known) < len(firsts):
        left_out = counted(len(firsts) - len(known), "attempt")
        warnings.warn(f"a budget ran out, which leaves out {left_out}", NogcpWarning, stacklevel=2)
    if not any(attempt.moves or attempt.player != NO_NAME for attempt in known):
        raise InputError("there is no first attempt to rate; give the log of a page of play")
    return known


def _cells(
    estimates: "Estimates", place: int, attempts: list[Attempt]
) -> tuple[float, float, float, int, int]:
    value, reach = float(estimates.values[place]), Z_95 * float(estimates.errors[place])
    rating, low, high = (round(value + shift, DECIMALS) + 0.0 for shift in (0, -reach, reach))
    return rating, low, high, len(attempts), sum(bool(attempt.success) for attempt in attempts)


def _median_seconds(attempts: list[Attempt]) -> float | None:
    seconds = [attempt.seconds for attempt in attempts if attempt.seconds is not None]
    return round(statistics.median(seconds), DECIMALS) if seconds else None


def _write(folder: Path, players: Iterable[Row], puzzles: Iterable[Row]) -> None:
    from nogcp.render.rating_plot import draw_ratings

    tables = [PLAYER_COLUMNS, *players], [PUZZLE_COLUMNS, *puzzles]
    for name, table in zip(FILES, tables, strict=False):
        header = csv_text(table[:1]).encode()
        path = real_path(folder / name)
        if path.is_file() and not path.read_bytes().startswith(header):
            raise InputError(
                f"{folder / name} is not from a rating; choose another {option('out')}"
            )
    for name, table in zip(FILES, tables, strict=False):
        with replacing(folder / name) as stream:
            stream.write(csv_text(table).encode())
    with replacing(folder / FILES[-1]) as stream:
        draw_ratings(tables[0][1:], tables[1][1:], expected_rating, stream)
