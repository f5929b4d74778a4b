"""`encode`: a position's model, for other solvers."""

from nogcp.model.board import Board
from nogcp.model.errors import InputError, quote
from nogcp.oracle import export
from nogcp.oracle.backend import CLAUSE_ENCODINGS
from nogcp.play.loading import set_up


def encode(
    board: Board,
    to: str = "dimacs",
    *,
    encoding: str = "auto",
    no_total: bool = False,
    trust_flags: bool = False,
) -> str:
    """The visible clues as `dimacs`, `opb` or `cpsat` text, with nothing deduced.

    `encoding` says how DIMACS writes a count as clauses. A classic board stands for its position
    after the first click.
    """
    if to not in export.TARGETS:
        raise InputError(f"unknown model format {quote(to)}; use {', '.join(export.TARGETS)}")
    if encoding not in (choices := ("auto", *CLAUSE_ENCODINGS)):
        raise InputError(f"unknown encoding {quote(encoding)}; use {', '.join(choices)}")
    if encoding != "auto" and to != "dimacs":
        raise InputError(f"{to} states counts directly, so only dimacs takes an encoding")
    session, _ = set_up(board, no_total=no_total, trust_flags=trust_flags)
    model = (
        export.equations(session.clue_system(), dict(session.since(0))),
        board.width,
        board.height,
    )
    if to == "dimacs":
        return export.to_dimacs(*model, encoding)
    return export.to_opb(*model) if to == "opb" else export.to_cpsat(*model)
