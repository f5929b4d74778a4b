"""`encode`: a position's model, for other solvers."""

from nogcp.analysis.after import After, after_moves
from nogcp.model.board import Board, hiding_total
from nogcp.model.cells import NONE, Cell, cell_name
from nogcp.model.checks import check_cell
from nogcp.model.clue_system import Clue
from nogcp.model.errors import InputError, NogcpError, found_in, quote
from nogcp.model.limits import DEFAULT_BUDGET
from nogcp.oracle import export
from nogcp.oracle.backend import CLAUSE_ENCODINGS
from nogcp.play.loading import set_up
from nogcp.play.session import Session
from nogcp.rules.lines import EXACT


def encode(
    board: Board,
    to: str = "dimacs",
    *,
    encoding: str = "auto",
    no_total: bool = False,
    trust_flags: bool = False,
    after: After = None,
    refute: Cell | None = None,
) -> str:
    """The visible clues as `dimacs`, `opb` or `cpsat` text, with nothing deduced.

    `encoding` says how DIMACS writes a count as clauses. `refute` is a forced cell, whose opposite
    value is added, so that the model is unsatisfiable. A classic board stands for its position
    after the first click, and `after` says how many of its moves to make, or `last`.
    """
    if to not in export.ENDINGS:
        raise InputError(f"unknown model format {quote(to)}; use {', '.join(export.ENDINGS)}")
    if encoding not in (choices := ("auto", *CLAUSE_ENCODINGS)):
        raise InputError(f"unknown encoding {quote(encoding)}; use {', '.join(choices)}")
    if encoding != "auto" and to != "dimacs":
        raise InputError(f"{to} states counts directly, so only dimacs takes an encoding")
    board, trust_flags = after_moves(
        hiding_total(board, no_total), after, trust_flags, DEFAULT_BUDGET
    )
    session, _ = set_up(board, trust_flags=trust_flags)
    rows = export.model_clues(session.clue_system(), dict(session.since(0)))
    if refute is not None:
        with found_in(board.place):
            rows.append(_opposite(session, check_cell(refute, "the cell", session.shape)))
    model = rows, board.width, board.height
    if to == "dimacs":
        return export.to_dimacs(*model, encoding)
    return export.to_opb(*model) if to == "opb" else export.to_cpsat(*model)


def _opposite(session: Session, cell: Cell) -> Clue:
    index = session.shape.index(cell)
    complete = session.exhaust(EXACT)
    if not session.is_decided(index):
        if not complete:
            raise NogcpError(f"a budget ran out before {cell_name(cell)} was found to be forced")
        raise InputError(f"{cell_name(cell)} is not forced, so it has no value to refute")
    return Clue(NONE, (index,), 1 - session.state(index))
