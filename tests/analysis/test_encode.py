import re
from dataclasses import replace

import pytest
from helpers import all_layouts, closed_cells, needs_shared, random_position, shared_cases
from ortools.sat.python import cp_model
from pysat.formula import CNF
from pysat.solvers import Cadical195

import nogcp
from nogcp.oracle.backend import CLAUSE_ENCODINGS

BOARDS = [replace(random_position(seed, most_closed=8), mines=None) for seed in range(40)]


def layouts_of(board, models):
    return sorted(sorted(divmod(x - 1, board.width) for x in model) for model in models)


@pytest.mark.parametrize("encoding", ["auto", *CLAUSE_ENCODINGS])
def test_dimacs_has_exactly_the_layouts_as_its_models(encoding):
    for board in BOARDS:
        text, cells = nogcp.encode(board, encoding=encoding), board.width * board.height
        formula, models = CNF(from_string=text), []
        variables, clauses = map(int, re.search(r"p cnf (\d+) (\d+)", text).groups())
        assert (clauses, variables >= max(formula.nv, cells)) == (len(formula.clauses), True)
        with Cadical195(bootstrap_with=[*formula.clauses, [cells, -cells]]) as solver:
            solver.add_clause([variables + 1, cells])  # Makes the solver know every cell.
            while solver.solve():
                model = solver.get_model()[:cells]
                models.append([x for x in model if x > 0])
                solver.add_clause([-x for x in model])
        assert layouts_of(board, models) == sorted(map(sorted, all_layouts(board)))


def solutions(model, cells):
    found = []

    class Collect(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            values = (self.value(model.get_bool_var_from_proto_index(i)) for i in range(cells))
            found.append([i + 1 for i, value in enumerate(values) if value])

    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.catch_sigint_signal = False
    solver.solve(model, Collect())
    return found


@pytest.mark.parametrize("to", ["opb", "cpsat"])
def test_the_linear_formats_have_exactly_the_layouts_as_their_models(to):
    for board in BOARDS:
        text, model, cells = nogcp.encode(board, to), cp_model.CpModel(), board.width * board.height
        if to == "cpsat":
            assert model.proto.parse_text_format(text)
        else:
            rows = re.findall(r"^((?:\+1 x\d+ )+)= (\d+) ;$", text, re.MULTILINE)
            assert text.startswith(
                f"* #variable= {cells} #constraint= {len(rows)} #equal= {len(rows)} intsize= "
            )
            mines = [model.new_bool_var("") for _ in range(cells)]
            for terms, need in rows:
                model.add(sum(mines[int(x) - 1] for x in re.findall(r"x(\d+)", terms)) == int(need))
        assert layouts_of(board, solutions(model, cells)) == sorted(map(sorted, all_layouts(board)))


@needs_shared
def test_a_solver_that_reads_the_export_finds_the_reference_forced_cells():
    for board, record in shared_cases("positions"):
        seen, found = set(), {"safe": [], "mines": []}
        with Cadical195(bootstrap_with=CNF(from_string=nogcp.encode(board)).clauses) as solver:
            for row, col in closed_cells(board):
                variable = row * board.width + col + 1
                for literal, otherwise in (variable, "safe"), (-variable, "mines"):
                    if literal in seen:
                        continue
                    if solver.solve([literal]):
                        seen.update(solver.get_model()[: board.width * board.height])
                    else:
                        found[otherwise].append([row, col])
        assert found == record["expect"]["exact"], board.id


def test_the_command_encodes_a_classic_board_after_its_first_click(cli):
    record = '{"width": 4, "height": 1, "mines": [[0, 2]], "start": [0, 0]}'
    lines = cli("encode", "-", "--to", "opb", input=record).stdout.splitlines()[3:]
    assert lines == ["+1 x1 = 0 ;", "+1 x2 = 0 ;", "+1 x3 = 1 ;", "+1 x3 +1 x4 = 1 ;"]
    assert "one board" in cli("encode", "-", "--to", "opb", input=record * 2, status=2).stderr
