"""`explain`: a board's proof, step by step, or the evidence that there is none."""

from dataclasses import replace
from itertools import islice

from nogcp.model.board import Board, check_board, check_cell
from nogcp.model.errors import InputError
from nogcp.model.grid import Cell, cell_name
from nogcp.model.limits import DEFAULT_BUDGET, Budget
from nogcp.model.line import Line, parse_line
from nogcp.model.screen import shown_clues
from nogcp.oracle.backend import BudgetSpentError
from nogcp.play.game import Game
from nogcp.play.rounds import FINISHED, SPENT
from nogcp.play.setup import set_up
from nogcp.proofs.prover import Prover
from nogcp.proofs.steps import Explanation, Layout, Step, step_graph
from nogcp.proofs.witnesses import covering_layouts, disagreeing_layouts
from nogcp.proofs.words import counted

OUT_OF_BUDGET = "A budget ran out, so it is unknown whether more can be proved."


def explain(
    board: Board,
    line: str = "exact",
    *,
    hint: bool = False,
    cell: Cell | None = None,
    no_total: bool = False,
    trust_flags: bool = False,
    budget: Budget = DEFAULT_BUDGET,
) -> Explanation:
    """Every step of the line's play; with `hint` the first; with `cell` those that it rests on.

    Where the oracle is stuck there are witnesses, which put a mine on every undecided cell. For a
    `cell` that is never forced they are two layouts that disagree on it.
    """
    chosen, size = parse_line(line), (check_board(board).width, board.height)
    if hint and cell is not None:
        raise InputError("ask for the next step or for one cell, not both")
    try:
        cell = None if cell is None else check_cell(cell, "the cell", *size)
    except InputError as error:
        raise error.at(board.place) from None
    game, solvable = set_up(board, no_total=no_total, trust_flags=trust_flags, budget=budget)
    position = _first_position(board, no_total, trust_flags)
    nothing = Explanation(
        id=board.id,
        solved=False,
        complete=False,
        steps=(),
        witnesses=(),
        summary=OUT_OF_BUDGET,
        position=position,
    )
    if not solvable:
        return nothing
    prover = Prover(game, chosen)
    if cell is not None:
        return _one_cell(prover, cell, nothing)
    steps = tuple(islice(prover.play(), 1 if hint else None))
    if hint and steps:
        return _with_outcome(
            prover, replace(nothing, steps=steps, summary="That is the next step.")
        )
    if prover.status == FINISHED:
        summary = f"Solved in {counted(len(steps), 'step')}, with no guess."
        return replace(nothing, steps=steps, solved=True, complete=True, summary=summary)
    return _at_a_stall(prover, None, replace(nothing, steps=steps))


def _first_position(board: Board, no_total: bool, trust_flags: bool) -> Board:
    total = len(board.mines or ()) if board.start else board.total
    clues = tuple(shown_clues(board))
    return Board(
        board.width,
        board.height,
        clues=clues,
        flags=board.flags if trust_flags else (),
        row_counts=board.row_counts,
        col_counts=board.col_counts,
        total=None if no_total else total,
        id=board.id,
    )


def _with_outcome(prover: Prover, result: Explanation) -> Explanation:
    """Play on without writing steps, to learn whether the board is solved."""
    status = prover.game.play(prover.line.ladder)
    return replace(result, solved=status == FINISHED, complete=status != SPENT)


def _one_cell(prover: Prover, cell: Cell, nothing: Explanation) -> Explanation:
    game, index, name = prover.game, prover.game.index(cell), cell_name(cell)
    if game.is_decided(index):
        return _with_outcome(prover, replace(nothing, summary=f"{name} is given from the start."))
    decided = any(game.is_decided(index) for _ in prover.play())
    won = not decided and prover.status == FINISHED
    if won:  # A classic game ends before its last mines are decided.
        game.set_opening(False)
        decided = any(game.is_decided(index) for _ in prover.play())
    if not decided:
        return _at_a_stall(prover, index, replace(nothing, solved=won))
    value, last = prover.decided_by[index]
    steps = _resting_on(prover.steps, last)
    summary = f"{name} is {'a mine' if value else 'safe'}, by {counted(len(steps), 'step')}."
    result = replace(nothing, steps=steps, summary=summary)
    return replace(result, solved=True, complete=True) if won else _with_outcome(prover, result)


def _resting_on(steps: list[Step], last: int) -> tuple[Step, ...]:
    import networkx as nx

    kept = sorted({last, *nx.ancestors(step_graph(steps), last)})
    place = {old: new for new, old in enumerate(kept)}
    return tuple(
        replace(steps[old], rests_on=tuple(place[x] for x in steps[old].rests_on)) for old in kept
    )


def _at_a_stall(prover: Prover, cell: int | None, result: Explanation) -> Explanation:
    game = prover.game
    try:
        layouts = covering_layouts(game) if cell is None else disagreeing_layouts(game, cell)
    except BudgetSpentError:
        return result
    # Witnesses for every cell settle the matter, whatever the rules had left to try.
    if prover.status == SPENT and not (layouts and cell is None):
        return result
    summary = _stall_in_words(game, prover.line, cell, layouts)
    return replace(result, complete=True, witnesses=tuple(layouts), summary=summary)


def _stall_in_words(game: Game, line: Line, cell: int | None, layouts: list[Layout]) -> str:
    if not layouts:
        return f"The line {line.name} stalls here, but a deeper one can go on."
    if cell is not None:
        name = cell_name(divmod(cell, game.width))
        return f"{name} is not forced: two layouts fit every visible clue and disagree on it."
    left = counted(game.width * game.height - game.decided, "undecided cell")
    return (
        f"Nothing more is forced. {len(layouts)} layouts fit every visible clue, and between them "
        f"put a mine on each of the {left}."
    )


def most_clues(board: Board, line: str, no_total: bool, trust_flags: bool, budget: Budget) -> int:
    """The largest number of clues in any one step of a board's explanation."""
    game, _ = set_up(board, no_total=no_total, trust_flags=trust_flags, budget=budget)
    return max((len(step.clues) for step in Prover(game, parse_line(line)).play()), default=0)
