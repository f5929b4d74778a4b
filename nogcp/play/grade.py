"""A board's grade: the first line on the ladder that finishes it."""

from dataclasses import dataclass, field

from nogcp.model.board import Board
from nogcp.model.limits import DEFAULT_BUDGET, Budget
from nogcp.model.line import BEYOND, EXACT, GUESS, UNKNOWN, Line, parse_line
from nogcp.model.visible import MINE, SAFE
from nogcp.play.game import ORACLE_LADDER, Game, Ladder, quickest, starting
from nogcp.play.rounds import AMBIGUOUS, CONFLICT, FINISHED, SPENT, STUCK
from nogcp.play.setup import set_up


@dataclass(kw_only=True, slots=True)
class Grade:
    """How a board fared on a line."""

    #: A line's name, or `guess`, `beyond` or `unknown`.
    grade: str
    #: The share of cells decided when the line's play ended; 1 for a finished board.
    decided: float
    #: For a finished board, the rounds played with each rule of the ladder.
    rounds: dict[str, int] = field(default_factory=dict)
    #: For a finished board, whether the line stalls once the total is hidden.
    needs_total: bool | None = None
    #: The number of mines, where the board states or implies it.
    mines: int | None = None
    #: 3BV, for a classic board.
    bbbv: int | None = None
    #: Whether this is a static `guess` board in which some closed cell is provably safe.
    safe_move: bool = False

    @property
    def finished(self) -> bool:
        return self.grade not in (GUESS, BEYOND, UNKNOWN)


def grade_board(
    board: Board,
    line: str = "exact",
    *,
    no_total: bool = False,
    trust_flags: bool = False,
    budget: Budget = DEFAULT_BUDGET,
    shortcuts: bool = True,
) -> Grade:
    """Grade one board. `shortcuts=False` gives the same result by the plain, slower path."""
    chosen = parse_line(line)
    game, solvable = set_up(
        board, no_total=no_total, trust_flags=trust_flags, budget=budget, shortcuts=shortcuts
    )
    given = game.decided
    if not solvable:
        return Grade(grade=UNKNOWN, decided=given / len(game.visible.cells), mines=board.total)
    result = grade_game(game, chosen, no_total)
    if board.mines is None:
        result.mines = result.mines if result.finished else board.total
    if result.grade == GUESS and not game.is_classic:
        if chosen != EXACT:  # On `exact` the oracle has already had its last word.
            game.play(ORACLE_LADDER)
        result.safe_move = any(value == SAFE for _, value in game.since(given))
    return result


def grade_game(game: Game, line: Line, no_total: bool) -> Grade:
    """Grade the board that a game holds, from its first round."""
    cells = len(game.visible.cells)
    status = game.play(line.ladder, start=starting(no_total), give_up=True)
    assert status != CONFLICT, "a rule proved something false"
    bbbv = game.bbbv() if game.is_classic else None
    if status == FINISHED:
        return _finished(game, line, no_total, bbbv)
    if status == AMBIGUOUS:  # The grade is settled, but not yet how far the line gets.
        game.play(quickest(line.ladder))
    decided, mines = game.decided / cells, int(game.hidden.numbers[-1])
    return Grade(grade=_unfinished(game, line, status), decided=decided, mines=mines, bbbv=bbbv)


def finished_grade(game: Game) -> str:
    """The grade of the board that a game has just finished."""
    rounds = game.rounds()
    if game.doubtful_rounds and game.doubtful_rounds == rounds[-1]:
        return UNKNOWN
    return deepest_rule(game.ladder, rounds).name


def deepest_rule(ladder: Ladder, rounds: list[int]) -> Line:
    """Rounds take the cheapest rule, and knowing more never disables one. So the deepest rule that
    was used is the first line that finishes."""
    return ladder[max((rung for rung, used in enumerate(rounds) if used), default=0)]


def _finished(game: Game, line: Line, no_total: bool, bbbv: int | None) -> Grade:
    mines = (
        game.hidden.numbers[-1] if game.is_classic else (game.visible.cells["state"] == MINE).sum()
    )
    result = Grade(grade=finished_grade(game), decided=1.0, mines=int(mines), bbbv=bbbv)
    if result.finished:
        result.rounds = dict(zip([rule.name for rule in line.ladder], game.rounds(), strict=True))
        result.needs_total = False
        if game.visible.clues[-1]["shown"] and not no_total:
            ladder = quickest(line.ladder)
            status = game.play(ladder, start=starting(no_total=True), give_up=True)
            result.needs_total = None if status == SPENT else status != FINISHED
    return result


def _unfinished(game: Game, line: Line, status: int) -> str:
    """Let the oracle play on from where the line stopped, to learn whose fault that was."""
    if status in (STUCK, AMBIGUOUS):
        return GUESS
    if line == EXACT:
        return UNKNOWN
    oracle_status = game.play(ORACLE_LADDER, give_up=True)
    if oracle_status in (STUCK, AMBIGUOUS):
        return GUESS
    return UNKNOWN if SPENT in (status, oracle_status) else BEYOND
