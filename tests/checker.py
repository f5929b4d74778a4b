"""Checks an explanation's JSON against a board. It knows clues, and nothing of the rules."""

from helpers import around, cells_of, clues_of
from ortools.sat.python import cp_model


def is_satisfiable(clues, fixed, some_of=None):
    """Whether the clues hold with the fixed values, and with one of the values `some_of`."""
    rows = [
        (cells - fixed.keys(), mines - sum(fixed.get(cell, 0) for cell in cells))
        for cells, mines in clues
    ]
    free = sorted(set().union(*(cells for cells, _ in rows), some_of or ()))
    if len(free) <= 9:  # Small steps are many, and brute force is quicker than starting a solver.
        masks = [(sum(1 << free.index(cell) for cell in cells), mines) for cells, mines in rows]
        wanted = [(free.index(cell), value) for cell, value in (some_of or {}).items()]
        return any(
            all((bits & mask).bit_count() == mines for mask, mines in masks)
            and (not wanted or any(bits >> place & 1 == value for place, value in wanted))
            for bits in range(1 << len(free))
        )
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    mine = {cell: model.new_bool_var("") for cell in free}
    for cells, mines in rows:
        model.add(sum(mine[cell] for cell in cells) == mines)
    if some_of:
        model.add_bool_or([mine[cell] if value else ~mine[cell] for cell, value in some_of.items()])
    solver.parameters.num_workers, solver.parameters.catch_sigint_signal = 1, False
    return solver.solve(model) != cp_model.INFEASIBLE


def cells_in(step):
    return dict.fromkeys(map(tuple, step["safe"]), 0) | dict.fromkeys(map(tuple, step["mines"]), 1)


class Checker:
    def __init__(self, board):
        self.board, self.clues = board, clues_of(board)
        self.known = {clue[:2]: 0 for clue in board.clues}
        self.answer = set(board.mines or ())
        self.classic = board.kind == "classic"
        self.blanks = {*board.blanks, *(clue[:2] for clue in board.clues if clue[2] is None)}
        if self.classic:
            self.clues["total"] = set(cells_of(board)), len(board.mines)
            self.open([*filter(None, [board.start]), *self.known])

    def open(self, cells):
        opened = []
        for cell in cells:  # The list grows as zeros flood.
            self.known[cell] = 0
            if cell in self.blanks:
                opened.append([*cell, None])
                continue
            near = around(self.board, cell)
            self.clues[f"r{cell[0]}c{cell[1]}"] = near, len(near & self.answer)
            opened.append([*cell, len(near & self.answer)])
            if not near & self.answer:
                cells += [other for other in near if other not in self.known and other not in cells]
        return sorted(opened)

    def follows(self, names, values, supposed=()):
        clues, opposite = (
            [self.clues[name] for name in names],
            {c: 1 - v for c, v in values.items()},
        )
        supposed = {cell: value for cell, value in supposed if cell not in values}
        return not is_satisfiable(clues, self.known | supposed, opposite)

    def take(self, step):
        values = cells_in(step)
        assert values
        assert not values.keys() & self.known.keys()
        assert self.follows(step["clues"], values), step
        if step["rule"].startswith(("whatif", "chain")):
            self.check_chain(step)
        self.known |= values
        return (
            self.open([cell for cell, mine in values.items() if not mine]) if self.classic else []
        )

    def check_chain(self, step):
        """Each link follows from its own clues, and each assumption ends in a contradiction."""
        supposed = [{}]
        for link in step["chain"]:
            values = cells_in(link)
            if link["depth"] == len(supposed):
                supposed.append(supposed[-1] | values)
            elif link["clues"]:
                assert set(link["clues"]) <= set(step["clues"])
                assert self.follows(link["clues"], values, supposed[-1].items()), link
                supposed[-1] |= values
                supposed = supposed if values else supposed[:-1]
            else:
                supposed[-1] |= values
        assert len(supposed) == 1
        family, _, size = step["rule"].removesuffix("/count").partition(":")
        assert max(link["depth"] for link in step["chain"]) <= (
            1 if family == "chain" else int(size)
        )
        assert not step["rule"].endswith("/count") or all(
            len(x["clues"]) < 2 for x in step["chain"]
        )

    def check_witness(self, layout):
        mines = set(map(tuple, layout))
        assert all((cell in mines) == value for cell, value in self.known.items())
        assert all(len(cells & mines) == number for cells, number in self.clues.values())
        return mines

    def check(self, explanation):
        """A whole explanation on the line `exact`."""
        for step in explanation["steps"]:
            assert self.take(step) == step["opened"]
        undecided = set(cells_of(self.board)) - self.known.keys()
        solved = undecided <= self.answer if self.classic else not undecided
        assert (explanation["solved"], explanation["complete"]) == (solved, True)
        covered = set().union(*map(self.check_witness, explanation["witnesses"]))
        assert not explanation["witnesses"] if solved else undecided <= covered
