"""Check a certificate that a Minesweeper board needs a guess, or none: python check.py K.json

For a guess, this checks the witnesses and prints `guess`. For no guess, it prints a DIMACS formula
that is unsatisfiable only if the board needs none; a DRAT checker must then accept K.drat for it.
For anything wrong, it says what, and exits with 1. Every number is derived from the mines.
Only a user's own number or law, and a law of connection, are taken as the certificate states them.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, count, groupby, product, takewhile
from pathlib import Path
from typing import Any, NamedTuple

Cell = tuple[int, int]

LONGEST_SIDE, MOST_CLAUSES = 1_000, 5_000_000
#: A count of more cells than this is written with helper variables.
LONGEST_DIRECT = 8
#: The keys that make a board, with their types; those of later versions; and mere notes.
KEYS: dict[str, type] = dict.fromkeys(["mines", "start", "clues", "row_counts", "col_counts"], list)
KEYS |= dict.fromkeys(["version", "width", "height", "total"], int) | {"no_total": bool}
SHAPE_KEYS: dict[str, type] = dict.fromkeys(["neighbours", "holes", "blanks", "regions"], list)
SHAPE_KEYS |= {"grid": str, "kind": str, "wrap": bool}
VARIANT_KEYS: dict[str, type] = dict.fromkeys(["laws", "too_high", "marks", "mine_numbers"], list)
VARIANT_KEYS |= SHAPE_KEYS | {"numbers": str}
LATER_KEYS = {1: {}, 2: SHAPE_KEYS, 3: VARIANT_KEYS, 4: VARIANT_KEYS | {"fingerprint": str}}
NOTES = {"certificate", "id", "line", "grade", "seed", "index", "difficulty", "teaches", "outlines"}
NOTES |= {"flags", "moves", "player", "attempt", "hints", "times"}
#: The squared distances from a number to the cells that it counts.
DISTANCES = {"square": (1, 2), "cross": (1,), "knight": (5,), "plus": (1, 4)}
SIDES, LINES = [(0, 1), (1, 0), (0, -1), (-1, 0)], [(0, 1), (1, 0), (1, 1), (1, -1)]
KINDS = ["count", "liar", "checkered", "difference", "walls", "groups", "sight"]
LAWS = ["quad", "no_triplet", "dual", "balance", "in_triplet"]


class InvalidError(Exception):
    """The certificate does not show what it claims."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise InvalidError(complaint)


def steps_from(grid: str, row: int) -> list[Cell]:
    if grid == "hex":  # Odd rows sit half a cell to the right.
        return [(0, -1), (0, 1), *product((-1, 1), (0, 1) if row % 2 else (-1, 0))]
    return [(r, c) for r, c in product(range(-2, 3), repeat=2) if r * r + c * c in DISTANCES[grid]]


class Scan(NamedTuple):
    """It reads places in order, with a state, and gives a result. A gap reads as safe."""

    places: Sequence[Any]
    result: Callable[[Any], Any]
    #: From a state, a place and whether it is a mine, to the next. This one lists the values.
    step: Callable[[Any, Any, bool], Any] = lambda values, _, mine: (*values, mine)
    start: Any = ()

    def __call__(self, mines: set[Cell]) -> Any:
        state = self.start
        for place in self.places:
            state = self.step(state, place, place in mines)
        return self.result(state)


#: A layout fits a clue if it has as many mines in these cells as the answer, or the same result.
Clue = set[Cell] | Scan


def reading(clue: Clue, mines: set[Cell]) -> Any:
    return clue(mines) if isinstance(clue, Scan) else len(clue & mines)


def runs_in(ring: tuple[bool, ...]) -> list[int]:
    gap = ring.index(False) if False in ring else 0
    return sorted(len(list(run)) for mine, run in groupby(ring[gap:] + ring[:gap]) if mine)


def along_a_line(state: tuple[int, int, bool], _: Cell, mine: bool) -> tuple[int, int, bool]:
    mines, runs, last = state
    return mines + mine, min(runs + (mine and not last), 2), mine


def in_sight(state: tuple[int, bool], place: Cell | None, mine: bool) -> tuple[int, bool]:
    seen, is_blocked = state
    if place is None:  # The next line begins.
        return seen, False
    return (seen, True) if is_blocked or mine else (seen + 1, False)


def towards_three(run: int | None, _: Cell | None, mine: bool) -> int:
    """The length of the last run, or 3 for good. A safe first place needs no run."""
    if run is None:
        return 0 if mine else 3
    return run if run == 3 else (run + 1) * mine


def as_stated(own: dict[str, Any], cells: list[Cell]) -> Scan:
    layer = dict(zip(cells, own["layers"], strict=True))
    return Scan(cells, own["holds"].__contains__, lambda at, cell, mine: layer[cell][at][mine], 0)


class StatedBoard:
    def __init__(self, record: dict[str, Any]) -> None:
        types = KEYS | LATER_KEYS[record["version"]]
        for key in record.keys() - NOTES:
            require(type(record[key]) is types.get(key), f"the key {key!a} is unknown or mistyped")
        require(record.get("kind", "classic") == "classic", "only the kind classic is ever stated")
        for region in record.get("regions", []):
            require(
                region.keys() - {"mark"} == {"name", "cells", "count"}, "a region has other keys"
            )
        self.width, self.height = size = record["width"], record["height"]
        require(all(0 < side <= LONGEST_SIDE for side in size), "the size is out of range")
        self.record, self.cells = record, set(product(range(self.height), range(self.width)))
        self.cells -= set(self.read(record.get("holes", [])))
        self.mines = set(self.read(record["mines"]))
        self.is_classic = "start" in record or record.get("kind") == "classic"
        self.shows_total = (self.is_classic or "total" in record) and not record.get("no_total")

        stated = record.get("clues", [])
        first_click = [record["start"]] if "start" in record else []
        self.opened = set(self.read([*first_click, *(clue[:2] for clue in stated)]))
        self.blanks = set(self.read(record.get("blanks", [])))
        self.blanks |= {(row, col) for row, col, number in stated if number is None}
        require(self.mines.isdisjoint(self.opened | self.blanks), "an open cell or blank is a mine")

        self.numbered_mines = set(self.read(record.get("mine_numbers", []))) & self.mines
        self.marks = {(row, col): mark for row, col, mark in record.get("marks", [])}
        self.numbers = {(row, col): number for row, col, number in stated}
        #: By the cell that shows it, or under None for laws: the clues that are stated in full.
        self.in_full: dict[Any, list[Clue]] = {}
        for own in record.get("certificate", {}).get("stated", []):
            clue = self.holding(as_stated(own, self.read(own["cells"])))
            self.in_full.setdefault(own["at"] and tuple(own["at"]), []).append(clue)

        regions = [own for own in record.get("regions", []) if own["count"] is not None]
        counts = [({*self.read(own["cells"])}, own["count"]) for own in regions]
        for axis, key in enumerate(["row_counts", "col_counts"]):
            for place, mines in enumerate(record.get(key, [])):
                counts.append(({cell for cell in self.cells if cell[axis] == place}, mines))
        #: The rows, columns and regions that show their counts, and the pieces of the laws.
        self.counted: list[Clue] = [cells for cells, mines in counts if mines is not None]
        self.counted += [self.marked_line(own) for own in regions if "mark" in own]
        self.counted += [piece for law in record.get("laws", []) for piece in self.pieces(law)]
        self.clues(self.opened)  # That checks the numbers.
        for cells, mines in [*counts, (self.cells, record.get("total"))]:
            require(mines in (None, len(cells & self.mines)), "a clue disagrees with the mines")

    def read(self, pairs: Iterable[list[int]]) -> list[Cell]:
        cells = [(row, col) for row, col in pairs]
        require(self.cells.issuperset(cells), "a cell is not on the board")
        return cells

    def around(self, cell: Cell) -> set[Cell]:
        """The cells that its number counts."""
        row, col = cell
        if "neighbours" in self.record:
            return set(self.read(self.record["neighbours"][row * self.width + col])) - {cell}
        near = {(row + r, col + c) for r, c in steps_from(self.record.get("grid", "square"), row)}
        if self.record.get("wrap"):
            near = {(r % self.height, c % self.width) for r, c in near}
        return (near & self.cells) - {cell}

    def clues(self, decided: set[Cell]) -> list[Clue]:
        """Those that show once these cells are decided, but for the total."""
        return [*self.counted, *(clue for cell in sorted(decided) for clue in self.shown_at(cell))]

    def shown_at(self, cell: Cell) -> list[Clue]:
        grid, kind = self.record.get("grid", "square"), self.record.get("numbers", "count")
        if cell in self.numbered_mines:
            near = [(cell[0] + r, cell[1] + c) for r, c in steps_from(grid, cell[0])]
            far = {(row + r, col + c) for row, col in near for r, c in steps_from(grid, row)}
            return [far.union(near) & self.cells - {cell}]
        if cell in self.mines or cell in self.blanks:
            return []
        if kind not in KINDS:
            return self.in_full[cell]
        clue, stated = self.number_at(cell, kind), self.numbers.get(cell)
        truth = reading(clue, self.mines)
        if kind == "liar":
            is_high = not truth or list(cell) in self.record.get("too_high", [])
            lie = stated if stated is not None else truth + 1 if is_high else truth - 1
            return [self.holding(Scan(sorted(self.around(cell)), lambda m: abs(sum(m) - lie) == 1))]
        require(stated in (None, truth), "a clue disagrees with the mines")
        if cell not in self.marks:
            return [clue]
        is_apart = {"apart": True, "together": False}[self.marks[cell]]
        return [
            clue,
            self.holding(Scan(self.ring(cell), lambda m: (len(runs_in(m)) > 1) == is_apart)),
        ]

    def number_at(self, cell: Cell, kind: str) -> Clue:
        if kind in ("walls", "groups"):
            return Scan(self.ring(cell), runs_in if kind == "walls" else lambda m: len(runs_in(m)))
        if kind == "sight":
            rays = (((cell[0] + k * r, cell[1] + k * c) for k in count(1)) for r, c in SIDES)
            places = [
                each for ray in rays for each in [*takewhile(self.cells.__contains__, ray), None]
            ]
            return Scan(places, lambda state: state[0], in_sight, (1, False))
        if kind in ("checkered", "difference"):
            worth = (
                (1, 2) if kind == "checkered" else (-1, 1)
            )  # On a light cell, and on a dark one.
            return Scan(
                sorted(self.around(cell)), abs, lambda n, at, m: n + m * worth[sum(at) % 2], 0
            )
        return self.around(cell)

    def ring(self, cell: Cell) -> list[Cell]:
        steps = steps_from(self.record.get("grid", "square"), cell[0])
        above, below = (sorted(step for step in steps if step[0] == down) for down in (-1, 1))
        return [(cell[0] + r, cell[1] + c) for r, c in [*above, (0, 1), *below[::-1], (0, -1)]]

    def marked_line(self, region: dict[str, Any]) -> Clue:
        is_apart, cells = (
            {"apart": True, "together": False}[region["mark"]],
            self.read(region["cells"]),
        )
        return self.holding(
            Scan(cells, lambda s: (s[1] > 1) == is_apart, along_a_line, (0, 0, False))
        )

    def pieces(self, law: str) -> list[Clue]:
        if law not in LAWS:
            return self.in_full[None]
        if law != "balance":
            return [
                self.holding(each)
                for cell in sorted(self.cells)
                for each in self.pieces_at(cell, law)
            ]
        lines: list[Clue] = []
        for axis, size in enumerate([self.height, self.width]):
            own = [{cell for cell in self.cells if cell[axis] == place} for place in range(size)]
            require(len({len(line & self.mines) for line in own}) == 1, "the mines break a law")
            lines += own
        return lines

    def pieces_at(self, cell: Cell, law: str) -> list[Scan]:
        def away(steps: Iterable[Cell]) -> list[Cell]:
            return [(cell[0] + down, cell[1] + right) for down, right in steps]

        lines = [away((k * down, k * right) for k in range(-2, 3)) for down, right in LINES]
        if law == "in_triplet":
            places = [cell, *(place for line in lines for place in [*line, None])]
            return [Scan(places, lambda run: run == 3, towards_three, None)]
        if law == "dual":
            return [Scan([cell, *away(SIDES)], lambda mines: not mines[0] or sum(mines) == 2)]
        found = [Scan(line[1:-1], lambda mines: not all(mines)) for line in lines]
        if law == "quad":
            found = [Scan(away(product((0, 1), (0, 1))), any)]
        return [piece for piece in found if self.cells.issuperset(piece.places)]

    def holding(self, clue: Scan) -> Scan:
        require(clue(self.mines), "the mines break a law, a mark or a number")
        return clue


def check_guess(board: StatedBoard, certificate: dict[str, Any]) -> None:
    """No play gets beyond some open cells, if layouts that fit them make every other cell risky."""
    opened = board.opened | set(board.read(certificate["open"]) if board.is_classic else [])
    require(opened.isdisjoint(board.mines), "an open cell is a mine")
    caught = board.numbered_mines.intersection(board.read(certificate.get("caught", [])))
    clues = board.clues(opened | caught) + ([board.cells] if board.shows_total else [])
    witnesses = [set(board.read(mines)) for mines in certificate["witnesses"]]
    for mines in witnesses:
        fits = all(reading(clue, mines) == reading(clue, board.mines) for clue in clues)
        require(fits and mines.isdisjoint(opened), "a witness does not fit the clues")
    require(any(mines != board.mines for mines in witnesses), "no witness differs from the answer")
    if board.is_classic:
        closed = board.cells - board.mines - opened
        require(closed, "every safe cell is open")
        require(not closed.difference(*witnesses), "no witness has a mine on some closed safe cell")
        require(
            board.numbered_mines.intersection(*witnesses) <= caught, "a mine may show its number"
        )


class Formula:
    """Some layout fits all that has been seen, and yet differs at the next cell of the order.

    Variable `row * width + column + 1` says that this layout has a mine there. `agreeing[k]` says
    that it agrees with the answer on the first k cells of the order. If a cell of the order is not
    forced in its turn, there is such a layout, and with these meanings it meets every clause.
    """

    def __init__(self, board: StatedBoard, certificate: dict[str, Any]) -> None:
        order, total_from = board.read(certificate["order"]), certificate["total_from"]
        to_decide = board.cells - board.mines if board.is_classic else board.cells
        require(board.opened.union(order) >= to_decide, "the order leaves out a cell")
        require(total_from is None or board.shows_total, "the total is used, but it is hidden")
        self.board, self.known = board, set(board.opened)
        self.variables: int = board.width * board.height + 1
        self.agreeing, self.clauses = [self.variables], [[self.variables]]
        for clue in board.clues(board.opened):
            self.show(clue)
        for step, cell in enumerate(order):
            require(cell not in self.known, "the order has a cell that is decided already")
            if step == total_from:
                self.show(board.cells)
            differs = -self.variable(cell) if cell in board.mines else self.variable(cell)
            self.agreeing.append(self.new_variable())
            self.clauses.append([-self.agreeing[-2], differs, self.agreeing[-1]])
            self.known.add(cell)
            for clue in board.shown_at(cell) if board.is_classic else []:
                self.show(clue)
        self.clauses.append([-self.agreeing[-1]])

    def variable(self, cell: Cell) -> int:
        return int(cell[0] * self.board.width + cell[1] + 1)

    def new_variable(self) -> int:
        if len(self.clauses) > MOST_CLAUSES:
            raise OverflowError("the formula is too large")
        self.variables += 1
        return self.variables

    def show(self, clue: Clue) -> None:
        """A layout that agrees so far has as many mines as the answer in the clue's other cells."""
        if isinstance(clue, Scan):
            self.follow(clue)
            return
        others = clue - self.known
        variables, mines = sorted(map(self.variable, others)), len(others & self.board.mines)
        self.at_most(mines, variables)
        self.at_most(len(others) - mines, [-variable for variable in variables])

    def follow(self, clue: Scan) -> None:
        """Each state gets a variable, which says that the layout agrees so far and leads to it."""
        states, mines = {clue.start: self.agreeing[-1]}, self.board.mines
        for place in clue.places:
            before, states = states, defaultdict(self.new_variable)
            values: dict[bool, list[int]] = {place in mines: []}
            if place in self.board.cells and place not in self.known:
                values = {False: [self.variable(place)], True: [-self.variable(place)]}
            for (state, variable), (mine, unless) in product(before.items(), values.items()):
                self.clauses.append([-variable, *unless, states[clue.step(state, place, mine)]])
        truth = clue(mines)
        self.clauses += [[-own] for state, own in states.items() if clue.result(state) != truth]

    def at_most(self, most: int, literals: list[int]) -> None:
        guard = self.agreeing[-1]
        if len(literals) <= LONGEST_DIRECT:
            for too_many in combinations(literals, most + 1):
                self.clauses.append([-guard, *(-literal for literal in too_many)])
            return
        # at_least[n] says that the guard holds, and so do n or more of the literals so far.
        at_least = {0: guard}
        for seen, literal in enumerate(literals, 1):
            fewest_that_matter = max(most + 1 - (len(literals) - seen), 0)
            numbers = range(fewest_that_matter, min(seen, most + 1) + 1)
            before, at_least = at_least, {n: self.new_variable() for n in numbers}
            for n, variable in at_least.items():
                if n in before:
                    self.clauses.append([-before[n], variable])
                if n - 1 in before:
                    self.clauses.append([-before[n - 1], -literal, variable])
        if most + 1 in at_least:
            self.clauses.append([-at_least[most + 1]])


def checked(record: dict[str, Any]) -> str:
    """What to print for a record. Raises `InvalidError`."""
    board, certificate = StatedBoard(record), record["certificate"]
    if certificate["verdict"] == "guess":
        check_guess(board, certificate)
        return "guess"
    require(certificate["verdict"] == "no_guess", "the verdict is neither guess nor no_guess")
    formula = Formula(board, certificate)
    lines = (" ".join(map(str, [*clause, 0])) for clause in formula.clauses)
    return "\n".join([f"p cnf {formula.variables} {len(formula.clauses)}", *lines])


def main(arguments: list[str]) -> None:
    try:
        require(len(arguments) == 1, "give one certificate, as in: python check.py 1.json")
        record = json.loads(Path(arguments[0]).read_bytes())
        print(checked(record))
        if record["certificate"].get("stated"):
            print("check.py: the clues in `stated` are taken on trust", file=sys.stderr)
    except (InvalidError, OSError, OverflowError) as error:
        sys.exit(f"check.py: {error}")
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        sys.exit(
            f"check.py: the file is damaged, or is no certificate of this kind ({error!a:.99})"
        )


if __name__ == "__main__":
    main(sys.argv[1:])
