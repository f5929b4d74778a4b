"""A position's model in other solvers' formats. Variable i + 1 is true if cell i is a mine."""

from collections.abc import Iterator, Mapping

from nogcp.model.cells import NONE
from nogcp.model.clue_system import Clue, ClueSystem
from nogcp.model.errors import InputError
from nogcp.model.limits import MAX_ENCODED_CLUE
from nogcp.model.wording import option

#: By format: the ending of its files.
ENDINGS = {"dimacs": "cnf", "opb": "opb", "cpsat": "pbtxt"}


def model_clues(position: ClueSystem, decided: Mapping[int, int]) -> list[Clue]:
    clues = [Clue(NONE, (cell,), value) for cell, value in sorted(decided.items())]
    clues += position.clues
    if position.total is not None and position.undecided:
        clues.append(Clue(NONE, tuple(position.undecided), position.total))
    return clues


def _variables(clue: Clue) -> dict[int, int]:
    return {cell: cell + 1 for cell in clue.cells}


def to_dimacs(clues: list[Clue], width: int, height: int, encoding: str) -> str:
    from nogcp.oracle.clauses import clauses_of

    top, lines = width * height, []
    for clue in clues:
        if len(clue.cells) > MAX_ENCODED_CLUE:
            raise InputError(
                f"a total over {len(clue.cells):,} cells is past the limit of {MAX_ENCODED_CLUE:,} "
                f"for clauses; use {option('no_total')}, {option('to', 'opb')} "
                f"or {option('to', 'cpsat')}"
            )
        clauses, top = clauses_of(clue, _variables(clue), top, encoding)
        lines += [" ".join(map(str, [*clause, 0])) for clause in clauses]
    comments = [f"c {line}" for line in _legend(width, height)]
    return "\n".join([*comments, f"p cnf {top} {len(lines)}", *lines, ""])


def to_opb(clues: list[Clue], width: int, height: int) -> str:
    """`intsize` is the bits that the largest sum of one row's numbers takes."""
    from nogcp.oracle.clauses import one_of

    top, rows, sums = width * height, [], [1]
    for clue in clues:
        if clue.allowed is None:
            rows.append(" ".join(f"+1 x{cell + 1}" for cell in clue.cells) + f" = {clue.need} ;")
            sums.append(len(clue.cells) + abs(clue.need))
            continue
        clauses, top = one_of(clue.allowed, _variables(clue), top)
        for clause in clauses:
            least = 1 - sum(literal < 0 for literal in clause)
            terms = (f"{'+' if literal > 0 else '-'}1 x{abs(literal)}" for literal in clause)
            rows.append(f"{' '.join(terms)} >= {least} ;")
            sums.append(len(clause) + abs(least))
    equations = sum(clue.allowed is None for clue in clues)
    counts = f"#variable= {top} #constraint= {len(rows)} #equal= {equations}"
    lines = [f"* {counts} intsize= {max(sums).bit_length()}"]
    lines += [f"* {line}" for line in _legend(width, height)]
    return "\n".join([*lines, *rows, ""])


def to_cpsat(clues: list[Clue], width: int, height: int) -> str:
    """A `CpModelProto` as text. Its first variables are the cells in row-major order."""
    from ortools.sat.python import cp_model

    from nogcp.oracle.cpsat import add_clue

    model = cp_model.CpModel()
    mines = [model.new_bool_var(f"r{row}c{col}") for row in range(height) for col in range(width)]
    mine = dict(enumerate(mines))
    for clue in clues:
        add_clue(model, clue, mine)
    return str(model.proto)


def _legend(width: int, height: int) -> Iterator[str]:
    yield f"A {width}x{height} Minesweeper position, written by nogcp."
    yield f"Variable row * {width} + column + 1 is true for a mine; rows and columns count from 0."
