"""`probability`: each closed cell's exact chance of a mine."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, cast

from nogcp.analysis.after import After, after_moves
from nogcp.analysis.chances import Chances, Rows, compiled_shares, plain_shares
from nogcp.counting.layouts import to_float
from nogcp.game.moves import shown_clues
from nogcp.kernels.compiled import Array
from nogcp.model.board import Board, hiding_total, shape_of
from nogcp.model.board_checks import CLASSIC
from nogcp.model.cells import Cell, cell_name
from nogcp.model.limits import DEFAULT_BUDGET, Budget
from nogcp.model.text import counted
from nogcp.play.loading import borrowed, restart_if_solvable
from nogcp.play.session import Session


class _WhenAsked:
    """The field `exact`. Given as `Chances`, it becomes a dictionary only when it is read, since
    making the fractions takes longer than counting the layouts does."""

    def __set__(self, result: "Probability", value: dict[Cell, Fraction] | Chances) -> None:
        vars(result)["_chances" if isinstance(value, Chances) else "exact"] = value

    def __get__(self, result: "Probability | None", owner: type) -> Any:
        if result is None:
            return self
        if "exact" not in vars(result):
            vars(result)["exact"] = vars(result)["_chances"].exact()
        return vars(result)["exact"]


@dataclass(frozen=True, kw_only=True)
class Probability:
    board: Board = field(repr=False)
    #: By closed cell. It is empty if a budget ran out.
    exact: dict[Cell, Fraction] = field(repr=False)
    complete: bool
    #: If it was asked for: the cell that `lookahead` opens. None if no closed cell can be safe.
    best: Cell | None = None
    #: With `best`: the chance of opening every safe cell with perfect play, where that is known.
    win: Fraction | None = None

    @property
    def rows(self) -> list[list[float | None]] | None:
        """As floats, with None for an open cell or a hole; just None if a budget ran out."""
        if not self.complete:
            return None
        if "exact" not in vars(self):
            return cast(Chances, vars(self)["_chances"]).rows()
        rows: Rows = [[None] * self.board.width for _ in range(self.board.height)]
        for (row, col), share in self.exact.items():
            rows[row][col] = _to_float(share)
        return rows

    @property
    def safest(self) -> tuple[Cell, ...]:
        """The cells with the lowest chance, in row-major order. A certain mine is never one."""
        least = min(self.exact.values(), default=1)
        return tuple(cell for cell, share in self.exact.items() if share == least < 1)


Probability.exact = _WhenAsked()  # type: ignore[assignment]


def probability(
    board: Board,
    *,
    no_total: bool = False,
    trust_flags: bool = False,
    budget: Budget = DEFAULT_BUDGET,
    after: After = None,
    best: bool = False,
) -> Probability:
    """All layouts that fit the visible clues are equally likely. A classic board stands for its
    position after the first click, and `after` says how many of its moves to make, or `last`.
    With `best`, the result also has the cell to open, and perhaps the chance of a win."""
    board, trust_flags = after_moves(hiding_total(board, no_total), after, trust_flags, budget)
    with borrowed(board, trust_flags, budget) as session:
        return _probability_in(session, board, trust_flags, best)


def _probability_in(session: Session, board: Board, trust_flags: bool, best: bool) -> Probability:
    shares = compiled_shares(session)
    if shares is None and restart_if_solvable(session, board, trust_flags):
        shares = plain_shares(session)
    if shares is None:
        return Probability(board=board, exact={}, complete=False)
    chances: Any = Chances(shares, _closed_cells(board, session))
    result = Probability(board=board, exact=chances, complete=True)
    return _with_best(result, session) if best else result


def _closed_cells(board: Board, session: Session) -> Array:
    is_closed = session.begins_closed().reshape(board.height, board.width)
    if board.kind == CLASSIC:
        for row, col, _ in shown_clues(board):
            is_closed[row, col] = False
    return is_closed


def _with_best(result: Probability, session: Session) -> Probability:
    from nogcp.analysis.choose import advise  # Most callers need not wait for the policies.

    if not result.safest:
        return replace(result, win=Fraction(1))
    session.restart()
    cell, win = advise(session)
    return replace(result, best=cell, win=None if _has_closed_blanks(result) else win)


def safest_in_words(result: Probability) -> str:
    if not result.complete:
        return (
            "A budget ran out before the layouts were counted. Run it again with a higher "
            "--max-states, or use `nogcp forced` for the cells that are certain."
        )
    if not result.safest:
        return "No closed cell can be safe."
    first, *others = result.safest
    least = result.exact[first]
    chance = (
        f"with a {_to_float(least):.1%} chance of a mine" if least else "which is certainly safe"
    )
    alike = f" It is as safe as {counted(len(others), 'other cell')}." if others else ""
    return f"The safest cell is {cell_name(first)}, {chance}.{alike}{_best_in_words(result)}"


def _best_in_words(result: Probability) -> str:
    if result.best is None:
        return ""
    if result.win is None:
        cell = f" The cell that seems most likely to win the game is {cell_name(result.best)}."
        return f"{cell} The chance of a win is not worked out, since {_why_no_win(result)}."
    win = f"{_to_float(result.win):.1%} ({result.win})"
    return f" Perfect play opens {cell_name(result.best)}, and wins {win} of the time."


def _why_no_win(result: Probability) -> str:
    if _has_closed_blanks(result) or not shape_of(result.board).shows_its_layout:
        return "the mines alone do not say what a cell will show"
    return "too many layouts fit for perfect play to be searched"


def _has_closed_blanks(result: Probability) -> bool:
    return not result.exact.keys().isdisjoint(result.board.blanks)


def _to_float(share: Fraction) -> float:
    return to_float(*share.as_integer_ratio())
