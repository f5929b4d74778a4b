"""Self-contained HTML: a proof to step through, a heat map, and a sheet of puzzles to print."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, Template

from nogcp.analysis.explanation import Explanation
from nogcp.analysis.forced import forced
from nogcp.analysis.probability import Probability, probability
from nogcp.model.board import Board, shape_of, shown_clues
from nogcp.model.drawing import NUMBER_COLOURS, draw, draw_empty
from nogcp.model.errors import InputError, quote
from nogcp.model.labels import labels_of

Shown = Explanation | Probability


@cache
def _template(name: str) -> Template:
    return Environment(loader=PackageLoader("nogcp.render"), autoescape=True).get_template(name)


def to_html(results: Shown | Iterable[Shown]) -> str:
    """One page for the results of `explain` or `probability`. It loads nothing from anywhere."""
    many = results if isinstance(results, Iterable) else [results]
    boards = [_page_data(result) for result in many]
    if not boards:
        raise InputError("there is no board to put on the page")
    return _template("proof.html").render(boards=boards, colours=NUMBER_COLOURS)


def _page_data(result: Shown) -> dict[str, Any]:
    if isinstance(result, Probability):
        summary = "Each closed cell's chance of a mine." if result.complete else "A budget ran out."
        return {
            **_position_data(result.board),
            "flags": [],
            "summary": summary,
            "heat": result.rows,
        }
    if not isinstance(result, Explanation):
        raise InputError(f"expected the result of explain or probability, not {quote(result)}")
    heat = None
    if result.witnesses:
        heat = probability(result.position_after(len(result.steps)), trust_flags=True).rows
    return {
        **_position_data(result.position),
        "steps": [asdict(step) for step in result.steps],
        "witnesses": result.witnesses,
        "summary": result.summary,
        "heat": heat,
    }


def _position_data(board: Board) -> dict[str, Any]:
    keys = ("id", "flags", "total")
    data = {key: getattr(board, key) for key in keys} | {"drawing": draw_empty(board)}
    data["counts"] = [each.name for own in labels_of(board) for each in own]
    return {**data, "clues": list(shown_clues(board)), "steps": [], "witnesses": []}


def sheet(boards: Iterable[Board]) -> Iterator[bytes]:
    """The puzzles, and on later pages their answers."""
    entries = [
        {"board": board, "puzzle": draw(board, False, for_print=True), "answer": _answer(board)}
        for board in boards
    ]
    yield _template("sheet.html").render(entries=entries).encode(errors="replace")


def _answer(board: Board) -> str | None:
    if board.mines is None:
        proved = forced(board, no_total=board.no_total, after=0)
        if len(board.clues) + len(proved.safe) + len(proved.mines) < shape_of(board).area:
            return None
        board = replace(board, mines=proved.mines)
    return draw(board, True, for_print=True)
