"""Finding the certificate of one board."""

from typing import Any, NamedTuple

import orjson
from pysat.solvers import Glucose4

from nogcp.analysis.witnesses import disagreeing_layouts, layouts_over
from nogcp.certificates.check import KINDS, LAWS, Formula, InvalidError, StatedBoard, check_guess
from nogcp.formats.native.record import json_line, to_record
from nogcp.model.board import Board, numbering_of, relabelled, shape_of, stored_mines
from nogcp.model.board_checks import CLASSIC
from nogcp.model.cells import MINE, SAFE, Cell, Number
from nogcp.model.diagrams import showing
from nogcp.model.errors import NogcpError
from nogcp.model.functions import HOLDS
from nogcp.model.limits import Budget
from nogcp.model.numbering import diagram_of
from nogcp.model.shape import Shape
from nogcp.oracle.backend import BudgetSpentError
from nogcp.oracle.sat import solve_within
from nogcp.play.loading import set_up
from nogcp.play.rounds import WITHOUT_TOTAL
from nogcp.play.session import Session
from nogcp.rules.lines import QUICK_ORACLE
from nogcp.rules.status import FINISHED, SPENT, require_sound


class Certificate(NamedTuple):
    """The content of a board's files."""

    record: bytes
    #: Only a board that needs no guess has one.
    proof: bytes | None


def certify(board: Board, budget: Budget) -> Certificate | None:
    """None if a budget ran out. What is returned has passed `check`, but for the proof itself."""
    try:
        return _certify(board, budget)
    except (BudgetSpentError, OverflowError):
        return None
    except InvalidError as error:
        raise NogcpError(f"a certificate failed ({error}), which is a fault in nogcp") from None


def _certify(board: Board, budget: Budget) -> Certificate:
    session, solvable = set_up(relabelled(board, flags=()), budget=budget)
    if not solvable:
        raise BudgetSpentError
    status, order, total_from = _play(session, board)
    if status == SPENT:
        raise BudgetSpentError
    evidence: dict[str, Any]
    if status == FINISHED:
        mines = session.shape.cells_at(cell for cell, value in session.since(0) if value == MINE)
        evidence = {"verdict": "no_guess", "order": order, "total_from": total_from}
    else:
        mines, evidence = _guess(session, board)
    if board.mines is None:  # A total that is hidden had no part in finding these mines.
        board = relabelled(board, mines=mines, total=None if board.no_total else board.total)
    if stated := _stated_in_full(board):
        evidence["stated"] = stated
    line = json_line(to_record(board) | {"certificate": evidence})
    record = orjson.loads(line)
    if status == FINISHED:
        formula = Formula(StatedBoard(record), record["certificate"])
        return Certificate(line, _refutation(formula, budget))
    check_guess(StatedBoard(record), record["certificate"])
    return Certificate(line, None)


def _stated_in_full(board: Board) -> list[dict[str, Any]]:
    """The clues that `check` has no definition of."""
    shape, mines = shape_of(board), set(stored_mines(board))
    pieces = zip(shape.law_clues, shape.pieces, strict=True)
    values = {clue: HOLDS[0] for clue, (law, _) in pieces if law not in LAWS}
    if shape.numbers not in KINDS:
        numbering = numbering_of(board, mines)
        safe = set(shape.present) - mines if board.kind == CLASSIC else {c[:2] for c in board.clues}
        values |= {shape.index(cell): numbering.at(cell) for cell in sorted(safe)}
    return [_in_full(shape, clue, value) for clue, value in values.items()]


def _in_full(shape: Shape, clue: int, value: Number) -> dict[str, Any]:
    whole = diagram_of(shape, clue, False)
    assert whole
    return {
        "at": shape.cell(clue) if clue < shape.size else None,
        "cells": shape.cells_at(shape.clue_cells(clue)),
        **showing(whole, value).stated,
    }


def _play(session: Session, board: Board) -> tuple[int, list[Cell], int | None]:
    """How play ends, the cells in the order that it decides them, and the first step that may use
    the total. That is put off for as long as possible, since it is costly to encode."""
    given = {*board.holes, board.start, *(clue[:2] for clue in board.clues)}

    def decided_since(mark: int) -> list[Cell]:
        cells = (session.shape.cell(index) for index, _ in session.since(mark))
        return [cell for cell in cells if cell not in given]

    shows_total = session.is_shown(session.shape.total_clue)
    session.play((), start=WITHOUT_TOTAL)
    status, order = require_sound(session.play(QUICK_ORACLE)), decided_since(0)
    if status == FINISHED or not shows_total:
        return status, order, None
    without_total = session.since(0)
    session.restart()
    mark, _ = session.prove(without_total)
    status = require_sound(session.play(QUICK_ORACLE))
    return status, order + decided_since(mark), len(order)


def _guess(session: Session, board: Board) -> tuple[tuple[Cell, ...], dict[str, Any]]:
    """An answer, and the evidence that the session's stall cannot be left."""
    shape, undecided = session.shape, session.clue_system().undecided
    if board.kind != CLASSIC:
        first, second = disagreeing_layouts(session, undecided[0])
        answer = first if board.mines is None else board.mines
        return answer, {"verdict": "guess", "witnesses": [second if first == answer else first]}
    answer = stored_mines(board)
    decided = shape.cells_at(index for index, value in session.since(0) if value == SAFE)
    witnesses = layouts_over(session, set(undecided).difference(map(shape.index, answer)))
    opened = [cell for cell in decided if shape.has(cell)]
    evidence: dict[str, Any] = {"verdict": "guess", "open": opened, "witnesses": witnesses}
    for mine in board.mine_numbers:
        if shape.index(mine) in undecided:
            witnesses += disagreeing_layouts(session, shape.index(mine))
        else:
            evidence.setdefault("caught", []).append(mine)
    return answer, evidence


def _refutation(formula: Formula, budget: Budget) -> bytes:
    """A DRAT proof. The solver learns that each step is right, and the last clause denies that.

    Deletions are left out, since checkers differ on what deleting the reason for a unit means.
    """
    with Glucose4(bootstrap_with=formula.clauses[:-1], with_proof=True) as solver:
        for agreeing in formula.agreeing:
            if solve_within(solver, [-agreeing], budget.conflicts):
                raise InvalidError("a step of the order is not forced")
        lemmas = [line for line in solver.get_proof() if line != "0" and not line.startswith("d")]
    return "\n".join([*lemmas, "0\n"]).encode()
