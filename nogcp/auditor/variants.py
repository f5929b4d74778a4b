"""The kinds of number, the marks and the laws, each written again as its definition reads."""

from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from itertools import product
from typing import Any

from nogcp.auditor.choices import Case, Choice, Count, choice_of, count_of, is_met
from nogcp.auditor.functions import giving, result_on
from nogcp.auditor.geometry import Geometry
from nogcp.auditor.knowledge import Clue
from nogcp.auditor.whole import OBEYS, Whole
from nogcp.model import connection
from nogcp.model.cells import Cell, Number
from nogcp.model.errors import NogcpError
from nogcp.model.laws import LAWS
from nogcp.model.meanings import MEANINGS

#: How the name of a piece begins, if the law's pieces count as one clue. A colon ends its law.
PIECE = "piece of "
FLOODING = ("count", "checkered", "groups", "walls")
_KINDS = (*FLOODING, "liar", "difference", "sight")
_LAWS = ("quad", "no_triplet", "dual", "balance", "in_triplet", *OBEYS)
_LINES = [(0, 1), (1, 0), (1, 1), (1, -1)]


def require_known(geometry: Geometry) -> None:
    """A user's own function is its definition. Any other name must have one here."""
    unknown = [law for law in geometry.laws if law not in _LAWS and not LAWS[law].own]
    if geometry.numbers not in _KINDS and not MEANINGS[geometry.numbers].own:
        unknown.append(geometry.numbers)
    if unknown:
        raise NogcpError(f"the auditor has no definition of its own for {unknown[0]}")


def meets(mines: Set[Cell], clue: Clue) -> bool:
    return clue.holds_on(mines) if isinstance(clue, Whole) else is_met(clue, mines)


def true_number(geometry: Geometry, cell: Cell, mines: Set[Cell], too_high: bool) -> Number:
    kind, near = geometry.numbers, mines & set(geometry.neighbours(cell))
    if own := MEANINGS[kind].own:
        return result_on(own.function, geometry, cell, mines)
    dark = sum(map(_is_dark, near))
    if kind in ("walls", "groups"):
        runs = _runs([place in mines for place in geometry.ring(cell)])
        return runs if kind == "walls" else len(runs)
    if kind == "sight":
        lines = ([place in mines for place in line] + [True] for line in geometry.lines(cell))
        return 1 + sum(line.index(True) for line in lines)
    if kind == "liar":
        return len(near) + 1 if too_high or not near else len(near) - 1
    return {"checkered": len(near) + dark, "difference": abs(2 * dark - len(near))}.get(
        kind, len(near)
    )


@lru_cache(maxsize=4096)
def number_clue(geometry: Geometry, cell: Cell, number: Number, mark: str | None) -> Count | Choice:
    kind, near = geometry.numbers, geometry.neighbours(cell)
    if own := MEANINGS[kind].own:
        return giving(own.function, geometry, cell, number, is_safe=True)
    if kind == "count" and not mark:
        return count_of(near, number)
    if kind == "liar":
        return choice_of(near, [[count_of(near, number + lie)] for lie in (-1, 1)])
    if kind == "sight":
        lines = geometry.lines(cell)
        return choice_of((place for line in lines for place in line), _by_sight(lines, number))
    if kind in ("checkered", "difference"):
        return choice_of(near, _by_colour(near, number, kind))
    return choice_of(near, _by_ring(geometry.ring(cell), near, number, mark or kind))


def _is_dark(cell: Cell) -> bool:
    return sum(cell) % 2 == 1


def _by_colour(near: list[Cell], number: int, kind: str) -> Iterator[Case]:
    dark = set(filter(_is_dark, near))
    for on_dark, on_light in product(range(len(dark) + 1), range(len(near) + 1)):
        if number == (2 * on_dark + on_light if kind == "checkered" else abs(on_dark - on_light)):
            yield count_of(dark, on_dark), count_of(set(near) - dark, on_light)


def _runs(ring: list[bool]) -> tuple[int, ...]:
    runs = "".join("*" if mine else " " for mine in ring).split(" ")
    if len(runs) > 1:  # The last run goes on into the first.
        runs[0] += runs.pop()
    return tuple(sorted(len(run) for run in runs if run))


def _by_ring(ring: list[Cell], near: list[Cell], number: Number, kind: str) -> Iterator[Case]:
    for values in product((False, True), repeat=len(near)):
        mines = {cell for cell, mine in zip(near, values, strict=True) if mine}
        runs = _runs([place in mines for place in ring])
        fits = {
            "walls": runs == number,
            "groups": len(runs) == number,
            "together": len(mines) == number and len(runs) <= 1,
            "apart": len(mines) == number and len(runs) > 1,
        }
        if fits[kind]:
            yield count_of(mines, len(mines)), count_of(set(near) - mines, 0)


def _by_sight(lines: list[list[Cell]], number: int) -> Iterator[Case]:
    for lengths in product(*(range(min(len(line), number) + 1) for line in lines)):
        if 1 + sum(lengths) == number:
            parts = list(zip(lines, lengths, strict=True))
            stops = [line[length] for line, length in parts if length < len(line)]
            seen = (cell for line, length in parts for cell in line[:length])
            yield count_of(seen, 0), count_of(stops, len(stops))


def marked_line(cells: Sequence[Cell], mines: int, mark: str) -> Choice:
    """Each case fixes the first run of mines, and the safe cell that ends it."""
    cases = []
    lengths = [mines] if mark == "together" else range(1, mines)
    for first, length in product(range(len(cells) + 1), lengths):
        end = first + length
        safe = count_of([*cells[:first], *cells[end : end + 1]], 0)
        rest = count_of(cells[end + 1 :], mines - length)
        cases.append((safe, count_of(cells[first:end], length), rest))
    return choice_of(cells, cases)


def law_clues(geometry: Geometry, law: str, total: int) -> Iterator[tuple[str, Clue]]:
    present = set(geometry.cells())
    if law == "balance":
        for row in range(geometry.height):
            yield (
                f"balance row {row}",
                count_of(geometry.cells(rows=[row]), total // geometry.height),
            )
        for col in range(geometry.width):
            yield (
                f"balance col {col}",
                count_of(geometry.cells(cols=[col]), total // geometry.width),
            )
    if law in OBEYS:
        order, size = tuple(geometry.cells()), (geometry.width, geometry.height)
        yield law, Whole(frozenset(order), frozenset(), order, getattr(connection, law)(*size))
    function = _is_in_a_triplet if law == "in_triplet" else LAWS[law].own and LAWS[law].own.function
    for cell in sorted(present):
        if function:
            yield f"{PIECE}{law}: {cell}", giving(function, geometry, cell, True, is_safe=False)
        for cells, cases in _pieces_at(cell, law, present):
            yield f"{PIECE}{law}: {cells}", choice_of(cells, cases)


def _is_in_a_triplet(cell: Any) -> bool:
    triplets = product(_LINES, [(1, 2), (-1, 1), (-1, -2)])
    return not cell.mine(0, 0) or any(
        all(cell.mine(step * down, step * right) for step in steps)
        for (down, right), steps in triplets
    )


def _pieces_at(cell: Cell, law: str, present: set[Cell]) -> Iterator[tuple[list[Cell], list[Case]]]:
    def away(*steps: Cell) -> list[Cell]:
        return [(cell[0] + down, cell[1] + right) for down, right in steps]

    if law == "quad" and present.issuperset(block := away((0, 0), (0, 1), (1, 0), (1, 1))):
        yield block, [(count_of([each], 1),) for each in block]
    for down, right in _LINES if law == "no_triplet" else []:
        if present.issuperset(line := away((-down, -right), (0, 0), (down, right))):
            yield line, [(count_of([each], 0),) for each in line]
    if law == "dual":
        sides = sorted(present.intersection(away((0, 1), (1, 0), (0, -1), (-1, 0))))
        as_a_mine = count_of([cell], 1), count_of(sides, 1)
        yield [cell, *sides], [(count_of([cell], 0),), as_a_mine]
