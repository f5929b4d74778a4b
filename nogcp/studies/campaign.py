"""`campaign`: some of the given boards, in an order in which to play them."""

import pickle
import sqlite3
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import NamedTuple

from nogcp.batch.files import PathLike, replacing
from nogcp.batch.ordered import Progress, Workers, reporting
from nogcp.formats.given import Boards, as_boards
from nogcp.model.board import Board, relabelled
from nogcp.model.errors import InputError, NogcpWarning
from nogcp.model.limits import DEFAULT_BUDGET, Budget, whole_number
from nogcp.model.meanings import COUNT
from nogcp.model.text import counted
from nogcp.play.grade import grade_session
from nogcp.play.loading import set_up
from nogcp.play.warm import warm_up
from nogcp.rules.lines import EXACT, Line, line_name, parse_line
from nogcp.studies.features import layout_key

#: Enough to find a step to well within the last decimal of a difficulty.
_HALVINGS = 32


class Level(NamedTuple):
    key: str | None
    difficulty: float
    #: The place of its grade on the line, and the rounds that use that rule.
    rung: int
    uses: int
    board: Board


@dataclass(frozen=True)
class Appraiser:
    """Turns a board into a level, or None if the line does not finish it. It can be sent to a
    worker."""

    line: Line
    budget: Budget

    def __call__(self, board: Board) -> Level | None:
        session, solvable = set_up(board, budget=self.budget)
        result = grade_session(session, self.line) if solvable else None
        if result is None or result.difficulty is None:
            return None
        rung = [rule.name for rule in self.line].index(result.grade)
        labels = {"grade": result.grade, "difficulty": result.difficulty, "teaches": None}
        labels["line"] = self._line_for(board, rung)
        key, uses = layout_key(board, lambda: session), result.rounds[result.grade]
        return Level(key, result.difficulty, rung, uses, relabelled(board, **labels))

    def _line_for(self, board: Board, rung: int) -> str | None:
        """A record keeps its own line if that gives the same grade."""
        with suppress(InputError):
            own = EXACT if board.line is None else parse_line(board.line)
            if own[: rung + 1] == self.line[: rung + 1]:
                return board.line
        return line_name(self.line)


def campaign(
    boards: Boards,
    n: int,
    line: str = "exact",
    *,
    no_total: bool = False,
    plot: PathLike | None = None,
    budget: Budget = DEFAULT_BUDGET,
    workers: int = 1,
    progress: Progress | None = None,
) -> list[Board]:
    """`n` of the boards with different layouts, from the easiest to the hardest, each with its
    `difficulty`. The first board of each grade `teaches` that rule. Before those, the first board
    with each kind of number and each law teaches that. `plot` is a file for the curve.
    """
    appraiser = Appraiser(parse_line(line), budget)
    levels = Workers(workers).map_each(appraiser, as_boards(boards, no_total), warm_up)
    return arrange(reporting(levels, progress), n, plot)


def arrange(levels: Iterable[Level | None], n: int, plot: PathLike | None) -> list[Board]:
    count = whole_number(n, "n", low=1)
    with closing(_Pool()) as pool:
        pool.fill(levels)
        if pool.size < count:
            raise InputError(
                f"a campaign of {count:,} needs as many different boards that the line finishes, "
                f"and the input has {pool.size:,}"
            )
        chosen = pool.take_introductions(count)
        teachers = pool.take_teachers(count - len(chosen))
        chosen += _taught(teachers, pool.evenly_spaced(count - len(chosen) - len(teachers)))
    if plot is not None:
        from nogcp.render.plots import draw_campaign

        with replacing(plot) as stream:
            draw_campaign(chosen, stream, str(plot))
    return chosen


def _taught(teachers: list[Level], levels: Iterable[Level]) -> Iterator[Board]:
    """Each teacher comes just before the first level of its grade or a higher one."""

    def teach(rung: float) -> Iterator[Board]:
        while teachers and teachers[0].rung <= rung:
            board = teachers.pop(0).board
            yield relabelled(board, teaches=board.grade)

    for level in levels:
        yield from teach(level.rung)
        yield level.board
    yield from teach(float("inf"))


def _variants_in(board: Board) -> list[str]:
    return [name for name in (board.numbers, *board.laws) if name != COUNT]


class _Pool:
    """The levels on offer. They wait in a temporary database, so memory does not grow with them."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("")
        self._db.execute("CREATE TABLE level (key UNIQUE, difficulty, rung, uses, board)")
        self._db.execute("CREATE TABLE variant (name, level, others)")
        self.size = 0

    def close(self) -> None:
        self._db.close()

    def fill(self, levels: Iterable[Level | None]) -> None:
        """Of boards with one layout, the first is kept."""
        unfinished = 0
        for level in levels:
            if level is None:
                unfinished += 1
                continue
            row = *level[:-1], pickle.dumps(level.board)
            added = self._db.execute("INSERT OR IGNORE INTO level VALUES (?,?,?,?,?)", row)
            self.size += added.rowcount
            names = _variants_in(level.board) if added.rowcount else []
            rows = [(name, added.lastrowid, len(names)) for name in names]
            self._db.executemany("INSERT INTO variant VALUES (?,?,?)", rows)
        if unfinished:
            message = (
                f"{counted(unfinished, 'board')} that the line does not finish will be left out"
            )
            warnings.warn(message, NogcpWarning, stacklevel=2)

    def _level(self, query: str, *values: object) -> Level:
        key, difficulty, rung, uses, board = self._db.execute(query, values).fetchone()
        return Level(key, difficulty, rung, uses, pickle.loads(board))

    def take_introductions(self, most: int) -> list[Board]:
        """For each kind of number and each law, the easiest of the boards that have it with the
        fewest others. It teaches all of them that are new."""
        first = (
            "SELECT level FROM variant JOIN level ON level.rowid = level WHERE name = ? "
            "ORDER BY others, rung, difficulty, level LIMIT 1"
        )
        names = self._db.execute("SELECT name FROM variant GROUP BY 1 ORDER BY min(others), 1")
        boards: list[Board] = []
        for (name,) in names.fetchall():
            met = [each for board in boards for each in _variants_in(board)]
            if len(boards) < most and name not in met:
                row = self._db.execute(first, [name]).fetchone()
                board = self._level("SELECT * FROM level WHERE rowid = ?", *row).board
                new = (each for each in _variants_in(board) if each not in met)
                boards.append(relabelled(board, teaches="+".join(new)))
                self.size -= self._db.execute("DELETE FROM level WHERE rowid = ?", row).rowcount
        return boards

    def take_teachers(self, most: int) -> list[Level]:
        """For each grade, the easiest of the boards that use its rule least."""
        rungs = self._db.execute("SELECT DISTINCT rung FROM level ORDER BY rung").fetchall()
        teachers = []
        for (rung,) in rungs[:most]:
            first = (
                "SELECT rowid FROM level WHERE rung = ? ORDER BY uses, difficulty, rowid LIMIT 1"
            )
            teachers.append(self._level(f"SELECT * FROM level WHERE rowid = ({first})", rung))
            self._db.execute(f"DELETE FROM level WHERE rowid = ({first})", [rung])
            self.size -= 1
        return teachers

    def evenly_spaced(self, count: int) -> list[Level]:
        """From the easiest to the hardest, with the smallest step as large as it can be. So the
        steps are equal, but where nothing is on offer."""
        if not count:
            return []
        db = self._db
        db.execute("CREATE TABLE ranked AS SELECT * FROM level ORDER BY difficulty, rowid")
        db.execute("CREATE INDEX by_difficulty ON ranked (difficulty)")
        fits, too_large = 0.0, db.execute("SELECT max(difficulty) + 1 FROM ranked").fetchone()[0]
        for _ in range(_HALVINGS):
            step = (fits + too_large) / 2
            has_room = len(self._climb(step, count)) == count
            fits, too_large = (step, too_large) if has_room else (fits, step)
        ranks = self._climb(fits, count)[:-1] if fits else self._with_repeats(count - 1)
        return [self._level("SELECT * FROM ranked WHERE rowid = ?", r) for r in [*ranks, self.size]]

    def _climb(self, step: float, most: int) -> list[int]:
        """The ranks of levels that are each at least so much harder than the last."""
        query = "SELECT rowid, difficulty FROM ranked WHERE difficulty >= ? ORDER BY 2, 1 LIMIT 1"
        ranks: list[int] = []
        least = 0.0
        while len(ranks) < most and (row := self._db.execute(query, [least]).fetchone()):
            ranks.append(row[0])
            least = row[1] + step
        return ranks

    def _with_repeats(self, count: int) -> list[int]:
        """For when there are too few different difficulties: equal steps of rank."""
        return [1 + place * (self.size - 1) // count for place in range(count)]
