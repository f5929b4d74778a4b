"""`review`: a verdict on each move of a game. A lucky tap is no proof."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import repeat
from typing import Any

from nogcp.analysis.after import followed_puzzle
from nogcp.analysis.move_features import (
    MoveFeatures,
    MoveTest,
    counted_risks,
    easiest_offer,
    gap_between,
)
from nogcp.analysis.provable import Provable, ProvableWithoutUncaughtMines
from nogcp.game.following import FollowedGame
from nogcp.model.board import Board, hiding_total, move_times
from nogcp.model.board_checks import CLASSIC, Move
from nogcp.model.cells import MINE, SAFE
from nogcp.model.errors import found_in
from nogcp.model.limits import DEFAULT_BUDGET, Budget
from nogcp.play.loading import load, set_up
from nogcp.play.session import Session
from nogcp.rules.lines import BEYOND, EXACT, UNKNOWN, Line, has_oracle, parse_line

PROVED, MISTAKE, NEEDLESS, FORCED = "proved", "mistake", "needless_guess", "forced_guess"
_PAIR = parse_line("pair")


@dataclass(frozen=True)
class Judgement:
    """It unpacks as its move, verdict and rule."""

    move: Move
    #: `proved`, `mistake`, `needless_guess`, `forced_guess`, `beyond` or `unknown`; None for
    #: a move that claims nothing.
    verdict: str | None
    #: The cheapest line that proves the move, its opposite, or the other move that was there.
    #: It is `unknown` if a cheaper line ran out of budget.
    rule: str | None
    #: Whether, on a static puzzle, it took a proof beyond `pair` where `pair` had always had a mine
    #: on offer. One unlimited what-if proves nearly any true tap, so that is no sign of reasoning.
    leap: bool = False
    #: From the start, if the record has times.
    seconds: float | None = None
    #: With `features`, for a move that claims something: the seconds since the move before, and the
    #: first line on the ladder that proved any move.
    gap: float | None = None
    easiest: str | None = None
    #: The same: the chance of a mine on the cell that it opens, and the least on any closed cell.
    risk: float | None = None
    least_risk: float | None = None

    def __iter__(self) -> Iterator[Any]:
        return iter((self.move, self.verdict, self.rule))


@dataclass(frozen=True, kw_only=True)
class Review:
    id: str
    #: Whether the moves finish the board, by luck or not.
    finished: bool
    #: Whether they finish it with every claim proved, and no leap.
    logic_clear: bool
    moves: tuple[Judgement, ...]
    #: As in the record.
    player: str | None = None
    attempt: int | None = None


def review(
    board: Board,
    line: str | None = None,
    *,
    no_total: bool = False,
    budget: Budget = DEFAULT_BUDGET,
    features: bool = False,
) -> Review:
    """Judge a board's `moves`. The line is by default `exact` for a classic board; for a static one
    it is the record's, or else `whatif:1`. `features` describes the position before each move."""
    board = hiding_total(board, no_total)
    with found_in(board.place if line is None else ""):
        chosen = parse_line(default_line(board) if line is None else line)
    reviewer = _Reviewer(board, chosen, budget)
    game, judged, earlier = reviewer.game, [], 0.0
    for move, seconds in zip(board.moves, move_times(board) or repeat(None), strict=False):
        judgement = reviewer.judge(move, seconds)
        if features:
            judgement = replace(judgement, **reviewer.describe(judgement, earlier)._asdict())
        game.make(move)
        judged.append(judgement)
        earlier = seconds or 0.0
    clean = all(judgement.verdict in (PROVED, None) and not judgement.leap for judgement in judged)
    finished = game.finished
    return Review(
        id=board.id,
        finished=finished,
        logic_clear=finished and clean,
        moves=tuple(judged),
        player=board.player,
        attempt=board.attempt,
    )


class _Reviewer:
    """It judges a move in the position that its `game` has come to."""

    def __init__(self, board: Board, line: Line, budget: Budget) -> None:
        self._board, self._line, self._budget = board, line, budget
        session, self._solvable = set_up(board, budget=budget)
        self._shape, self._is_classic = session.shape, session.is_classic
        self.game: FollowedGame
        if self._is_classic:
            self.game = FollowedGame(board)
        else:
            self.game, self._solvable = followed_puzzle(board, session, self._solvable)
        self._provables: dict[Line, Provable] = {}
        self._numbered_mines = set(map(self._shape.index, board.mine_numbers))
        self._pair_would_do = not self._is_classic

    def _provable(self, line: Line) -> Provable:
        if line not in self._provables:
            own = Session(self._shape, self._board.has_line_counts, self._budget)
            load(own, self._board, trust_flags=False)
            own.restart()
            kind = Provable if self._is_classic else ProvableWithoutUncaughtMines
            self._provables[line] = kind(own, line, self.game.confirmed)
        return self._provables[line]

    def _has_a_move(self, known: Provable) -> bool:
        """In a classic game a flag shows nothing new, so only a safe cell spares a guess, or a mine
        that has a number."""
        if not self._is_classic:
            return bool(known.cells)
        return bool(known.safe) or any(mine in known.cells for mine in self._numbered_mines)

    def judge(self, move: Move, seconds: float | None) -> Judgement:
        claimed, leap = self.game.claims(move), False
        verdict, rule = UNKNOWN if claimed else None, None
        if claimed and self._solvable:
            value = MINE if move[0] == "flag" else SAFE
            claims = dict.fromkeys(map(self._shape.index, claimed), value)
            verdict, rule = _verdict(claims, self._line, self._provable, self._has_a_move)
            self._pair_would_do = self._pair_would_do and self._provable(_PAIR).offers_a_mine()
            if self._pair_would_do and verdict == PROVED:
                leap = not self._provable(_PAIR).judge(claims)
        return Judgement(move, verdict, rule, leap, seconds)

    def describe(self, judgement: Judgement, earlier: float) -> MoveFeatures:
        """`earlier` is the time of the move before. Layouts are counted only if no proof gives the
        chances."""
        move, verdict, _ = judgement
        if verdict is None:
            return MoveFeatures()
        gap = gap_between(earlier, judgement.seconds)
        if not self._solvable:
            return MoveFeatures(gap, UNKNOWN)
        easiest, has_a_safe_cell = easiest_offer(self._line, self._provable, self._has_a_move)
        opened = move[1:] if move[0] == "open" else None
        if has_a_safe_cell and opened is None:
            return MoveFeatures(gap, easiest, None, 0.0)
        if opened and verdict == PROVED:
            return MoveFeatures(gap, easiest, 0.0, 0.0)
        risks = counted_risks(self.game, opened, self._budget)
        return MoveFeatures(gap, easiest, *risks)


def default_line(board: Board) -> str:
    return "exact" if board.kind == CLASSIC else board.line or "whatif:1"


def _verdict(
    claims: dict[int, int], line: Line, provable: Callable[[Line], Provable], has_a_move: MoveTest
) -> tuple[str, str | None]:
    """Go up the ladder to the first line that settles the claims."""
    other_move, spent = None, False
    for rung, rule in enumerate(line):
        known, name = provable(line[: rung + 1]), UNKNOWN if spent else rule.name
        if (is_right := known.judge(claims)) is not None:
            return PROVED if is_right else MISTAKE, name
        if not other_move and has_a_move(known):
            other_move = name
        spent = not known.complete  # A deeper line has the last word, as it includes the others.
    if spent:
        return UNKNOWN, None
    if other_move:
        return NEEDLESS, other_move
    return FORCED if has_oracle(line) else _by_the_oracle(claims, provable(EXACT), has_a_move), None


def _by_the_oracle(claims: dict[int, int], known: Provable, has_a_move: MoveTest) -> str:
    """The verdict where the line proves no move."""
    if known.judge(claims) is not None or has_a_move(known):
        return BEYOND
    return FORCED if known.complete else UNKNOWN
