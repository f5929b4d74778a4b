"""Self-contained HTML for a proof to step through, or for a heat map."""

from collections.abc import Iterable

from nogcp.analysis.explain import explain
from nogcp.analysis.explanation import Explanation, last_mines
from nogcp.analysis.probability import Probability, probability, safest_in_words
from nogcp.game.moves import shown_clues
from nogcp.game.position import Position
from nogcp.model.board import Board, shown_total
from nogcp.model.cells import Cell, cell_name
from nogcp.model.errors import InputError, quote
from nogcp.render.page_parts import Data, PageData, indices, numbered, template

Shown = Explanation | Probability


def to_html(results: Shown | Iterable[Shown]) -> str:
    """One page for the results of `explain` or `probability`. It loads nothing from anywhere."""
    page = PageData()
    boards = [
        _data(page, each) for each in (results if isinstance(results, Iterable) else [results])
    ]
    if not boards:
        raise InputError("there is no board to put on the page")
    return template("proof.html").render(data=page.with_boards(boards), title=boards[0]["id"])


def _data(page: PageData, result: Shown) -> Data:
    if isinstance(result, Probability):
        title = "The chance of a mine" if result.complete else "The chances are unknown"
        flags = indices(result.board, (c for c in result.board.flags if result.exact.get(c) == 1))
        words = {"title": title, "summary": safest_in_words(result)}
        own = {"flags": flags, "trusted": flags}
        return _position(page, result.board) | _chances(result) | words | own
    if not isinstance(result, Explanation):
        raise InputError(f"expected the result of explain or probability, not {quote(result)}")
    board = result.position
    steps = page.steps(board, result.steps)
    for data, step in zip(steps, result.steps, strict=True):
        data["opened"] = numbered(board, step.opened)
    proof = {
        "steps": steps,
        "mineNumbers": numbered(board, result.mine_numbers),
        "trusted": indices(board, result.trusted),
        "lastMines": indices(board, last_mines(result)),
        "isAsked": result.hint or result.cell is not None,
        "asked": indices(board, filter(None, [result.cell])),
        "title": _verdict(result),
        "summary": result.summary,
    }
    return _position(page, board) | proof | (_stall(result) if result.witnesses else {})


def _stall(result: Explanation) -> Data:
    """Its first two layouts disagree on one cell: the first has a mine there."""
    stuck = result.position_after(len(result.steps))
    chances = probability(stuck, trust_flags=True)
    if result.cell:
        return _chances(chances) | {"witnesses": [indices(stuck, w) for w in result.witnesses]}
    cell = _likely_click(stuck, chances)
    pair = explain(stuck, cell=cell, trust_flags=True).witnesses
    if not pair:  # A budget ran out.
        return _chances(chances)
    layouts = dict.fromkeys([*pair, *result.witnesses])
    summary = f"Nothing more is forced. Every visible clue is met if {cell_name(cell)} is a mine, "
    summary += "and also if it is safe."
    if len(layouts) > len(pair):
        summary += " With the further layouts, every undecided cell has a mine in one."
    return _chances(chances) | {
        "witnesses": [indices(stuck, layout) for layout in layouts],
        "asked": indices(stuck, [cell]),
        "summary": summary,
    }


def _likely_click(stuck: Board, chances: Probability) -> Cell:
    """The safest cell that some clue other than the total counts, if there is such a cell."""
    position = Position.of(stuck)
    counted = {cell for clue in position.clues if clue.name != "total" for cell in clue.cells}
    return min(sorted(counted or position.undecided), key=lambda cell: chances.exact.get(cell, 0))


def _verdict(result: Explanation) -> str:
    if not result.complete:
        return "The answer is not complete"
    if result.witnesses:
        return "This cell is never forced" if result.cell else "This board needs a guess"
    if result.cell:
        return f"About {cell_name(result.cell)}"
    if result.hint and result.steps:
        return "The next move"
    return "No guess is needed" if result.solved else "These rules do not finish the board"


def _position(page: PageData, board: Board) -> Data:
    return page.board(board) | {
        "clues": numbered(board, shown_clues(board)),
        "flags": indices(board, board.flags),
        "total": shown_total(board),
        **{key: [] for key in ("steps", "witnesses", "lastMines", "asked", "chances")},
    }


def _chances(result: Probability) -> Data:
    rows = result.rows or []
    chances = [[*indices(result.board, [c]), rows[c[0]][c[1]]] for c in result.exact]
    best = {} if result.best is None else {"best": indices(result.board, [result.best])}
    return {"chances": chances} | best
