"""With tiny budgets, whatever any command still claims is true, and a part of the full answer."""

import json
from dataclasses import asdict, replace

import pytest
from checker import Checker
from helpers import json_lines, proved

import nogcp
from nogcp import Board, Budget, RandomBoards
from nogcp.analysis.witnesses import covering_layouts
from nogcp.oracle.backend import BudgetSpentError
from nogcp.oracle.forced import Answer, Oracle
from nogcp.play.loading import set_up

BUDGETS = {
    "conflicts": Budget(conflicts=1),
    "assumptions": Budget(assumptions=3),
    "all": Budget(conflicts=1, assumptions=1, states=1),
    "a little of each": Budget(conflicts=8, assumptions=60, states=300),
}
LINES = ["exact", "whatif:2", "enum:30", "chain:2+clues:4+lp"]
PUZZLES = RandomBoards(8, 8, 22, kind="static", numbers=15)

each_budget = pytest.mark.parametrize("budget", BUDGETS.values(), ids=BUDGETS)
each_line = pytest.mark.parametrize("line", LINES)


@pytest.fixture(scope="module")
def boards():
    """Boards that need deep rules, and boards that need a guess, with and without their answers."""
    puzzles = [
        *nogcp.sample(PUZZLES, 20),
        *nogcp.generate(replace(PUZZLES, numbers=None), 8, method="thin", line="exact"),
    ]
    classic = RandomBoards(9, 9, 22)
    return [
        *puzzles,
        *(replace(board, mines=None, total=22) for board in puzzles[::3]),
        *nogcp.sample(classic, 15),
        *nogcp.generate(classic, 8, needs="whatif:2+exact"),
    ]


@each_budget
@each_line
def test_grade(boards, line, budget):
    for board in boards:
        part, full = nogcp.grade_board(board, line, budget=budget), nogcp.grade_board(board, line)
        assert part.grade in ("unknown", full.grade)
        assert part.rounds in ({}, full.rounds)
        assert part.needs_total in (None, full.needs_total)
        assert part.decided <= full.decided
        assert part.safe_move <= full.safe_move or part.grade != "guess"


def test_needs_total_is_empty_if_only_the_play_without_the_total_runs_out():
    tiny, empty = Budget(assumptions=1), 0
    for board in nogcp.generate(RandomBoards(9, 9, 18), 300, line="pair"):
        part = nogcp.grade_board(board, "whatif:1", budget=tiny, shortcuts=False)
        assert part.needs_total in (None, nogcp.grade_board(board, "whatif:1").needs_total)
        empty += part.finished and part.needs_total is None
    assert empty > 5


@each_budget
@each_line
@pytest.mark.parametrize("shortcuts", [True, False])
def test_forced(boards, line, budget, shortcuts):
    for board in boards:
        part, full = (
            nogcp.forced(board, line, budget=budget, shortcuts=shortcuts),
            nogcp.forced(board, line),
        )
        assert proved(part) == proved(full) if part.complete else proved(part) <= proved(full)
        assert part.verdict in ("unknown", full.verdict)


@pytest.mark.parametrize("conflicts", [1, 2, 4, 8])
def test_the_oracle_proves_nothing_from_mine_counts_that_it_could_not_finish_listing(conflicts):
    """Only the total ties these groups together, and their extreme counts are hard to find."""
    incomplete = 0
    for board in nogcp.sample(
        RandomBoards(9, 9, 27, kind="static", numbers=30, line_counts=False), 40
    ):
        board = replace(board, total=27)
        part = nogcp.forced(board, budget=Budget(conflicts=conflicts), shortcuts=False)
        assert proved(part) <= proved(nogcp.forced(board))
        incomplete += not part.complete
    assert incomplete


@each_budget
def test_probability(boards, budget):
    for board in boards[::2]:
        part = nogcp.probability(board, budget=budget)
        assert part.exact == (nogcp.probability(board).exact if part.complete else {})


@each_budget
@each_line
@pytest.mark.sampled
def test_explain(boards, line, budget):
    for board in [board for board in boards if board.mines][::2]:
        part, full = nogcp.explain(board, line, budget=budget), nogcp.grade_board(board, line)
        checker = Checker(board)
        for step in json.loads(json.dumps(asdict(part)))["steps"]:
            checker.take(step)
        for layout in part.witnesses:
            checker.check_witness(layout)
        assert part.solved <= full.finished
        assert ("budget ran out" in part.summary) != part.complete
        if part.complete:
            assert part.solved == full.finished
            assert not part.solved or {s.rule for s in part.steps} >= {full.grade}


def test_a_step_is_not_credited_to_a_deeper_rule_because_a_cheaper_one_ran_out(cli):
    board, tiny = "ng1/5x5/s2.2/m2402160/e", ["--max-assumptions", 5, "--json"]
    (full,), (part,) = (json_lines(cli("explain", board, *o).stdout) for o in (["--json"], tiny))
    assert "exact" not in [step["rule"] for step in full["steps"] + part["steps"]]
    assert "unknown" in [step["rule"] for step in part["steps"]]
    assert (full["complete"], part["complete"]) == (True, False)


@each_budget
@each_line
@pytest.mark.sampled
def test_review(boards, line, budget):
    for board in boards[::4]:
        steps = nogcp.explain(board).steps
        moves = [
            (a, *c)
            for s in steps
            for a, cells in (("open", s.safe), ("flag", s.mines))
            for c in cells
        ]
        game = replace(board, moves=moves[:30] if board.start is None else moves)
        part, full = nogcp.review(game, line, budget=budget), nogcp.review(game, line)
        for ours, theirs in zip(part.moves, full.moves, strict=True):
            assert ours.verdict in ("unknown", theirs.verdict)
            assert ours.rule in (None, "unknown", theirs.rule)
        assert part.logic_clear <= all(move.verdict != "unknown" for move in part.moves)
        assert part.logic_clear <= full.logic_clear


def test_a_move_that_is_unknown_is_no_logic_clear():
    board = nogcp.parse("ng1/5x5/s2.2/m2402160/e")
    moves = [("open", *cell) for step in nogcp.explain(board).steps for cell in step.safe]
    game = replace(board, moves=moves)
    assert nogcp.review(game, "whatif:2").logic_clear
    part = nogcp.review(game, "whatif:2", budget=Budget(assumptions=1))
    assert (part.finished, part.logic_clear) == (True, False)


@each_budget
@each_line
@pytest.mark.sampled
def test_audit(boards, line, budget):
    for board in boards[::2]:
        finished = nogcp.grade_board(board, line).finished
        failures = nogcp.audit(replace(board, grade=None), line, budget=budget).failures
        assert (failures and failures[0].unknown) or (not failures) == finished


def test_the_audit_passes_no_board_on_a_search_that_it_could_not_finish():
    unknown = 0
    for board in nogcp.sample(RandomBoards(12, 12, 55, kind="static", numbers=30), 12):
        assert nogcp.grade_board(board).grade == "guess"
        (finding,) = nogcp.audit(board, budget=Budget(conflicts=1)).failures
        unknown += finding.unknown
    assert unknown


@each_budget
@each_line
@pytest.mark.sampled
def test_study_and_compare(line, budget):
    part, full = (
        nogcp.study(PUZZLES, 60, line=line, cell_boards=3, **b) for b in ({"budget": budget}, {})
    )
    known = part.boards.grade != "unknown"
    assert part.boards.grade[known].equals(full.boards.grade[known])
    counted = part.boards.rounds_count.notna()
    assert part.boards[counted].equals(full.boards[counted])
    part, full = (
        nogcp.compare(PUZZLES, [line], 60, **b).lines.iloc[0] for b in ({"budget": budget}, {})
    )
    assert part.finished <= full.finished
    assert part.of - part.finished - part.unknown <= full.of - full.finished


@each_budget
@pytest.mark.parametrize("method", ["rejection", "repair", "thin"])
def test_generate(method, budget):
    setting = RandomBoards(6, 6, 11, kind="static", numbers=None if method == "thin" else 6)
    for board in nogcp.generate(setting, 8, line="exact", method=method, budget=budget):
        assert nogcp.grade_board(board).grade == board.grade


def test_the_best_start_is_never_one_that_needs_a_guess():
    for board in nogcp.sample(RandomBoards(6, 6, 9), 20):
        bare = Board(6, 6, mines=board.mines)
        part, full = (nogcp.with_start(bare, "best", **b) for b in ({"budget": BUDGETS["all"]}, {}))
        if nogcp.grade_board(part, budget=BUDGETS["all"]).grade == "guess":
            assert nogcp.grade_board(full).grade == "guess"


def test_clues_that_could_not_be_shown_to_fit_get_no_verdict(monkeypatch):
    def run_out(*_):
        raise BudgetSpentError

    monkeypatch.setattr(Oracle, "layout", run_out)
    result = nogcp.forced(Board(3, 1, clues=[(0, 1, 0)]), "count", shortcuts=False)
    assert (result.verdict, proved(result)) == ("unknown", set())


def test_no_guess_is_claimed_while_the_oracle_has_cells_left_to_try(boards, monkeypatch):
    """Here only the question whether any cell is forced runs out."""
    board = next(b for b in boards if nogcp.grade_board(b).grade == "whatif:2")
    monkeypatch.setattr(Oracle, "judge", lambda _, values: Answer(unknown=list(values)))
    result = nogcp.explain(board, "count")
    assert (result.complete, result.witnesses) == (False, ())


def test_a_users_rule_is_not_believed_where_the_oracle_runs_out(monkeypatch):
    nogcp.rule("hopeful")(lambda position: {min(position.undecided): False})
    monkeypatch.setattr(Oracle, "judge", lambda _, values: Answer(unknown=list(values)))
    result = nogcp.forced(Board(3, 1, mines=[(0, 2)], clues=[(0, 1, 1)]), "hopeful")
    assert (result.verdict, proved(result)) == ("unknown", set())


def test_lp_that_runs_out_has_not_stalled():
    board = Board(5, 3, clues=[(0, 0, None), (1, 3, 3), (2, 1, 2)], total=6)
    assert nogcp.forced(board, "lp").verdict == "safe_move"
    assert nogcp.forced(board, "lp", budget=Budget(assumptions=1)).verdict == "unknown"


@pytest.fixture
def oracle_never_knows(monkeypatch):
    def judge(self, suspects=None):
        return Answer(unknown=list(suspects or [(0, 0)]))

    monkeypatch.setattr("nogcp.oracle.forced.Oracle.judge", judge)


@pytest.mark.usefixtures("oracle_never_knows")
def test_a_users_claim_that_the_oracle_could_not_check_is_not_taken():
    nogcp.rule("lucky")(lambda position: {(0, 0): True})
    result = nogcp.forced(nogcp.parse(".1."), "lucky")
    assert (result.mines, result.verdict) == ((), "unknown")


@pytest.mark.usefixtures("oracle_never_knows")
def test_layouts_are_no_evidence_of_a_guess_until_the_oracle_has_had_its_say():
    with pytest.raises(BudgetSpentError):
        covering_layouts(set_up(nogcp.parse(".1."))[0])
