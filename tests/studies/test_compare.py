import pytest
from helpers import json_lines
from scipy.stats import binomtest

import nogcp
from nogcp import Budget, RandomBoards

BOARDS = RandomBoards(10, 10, 22)
LINES = ["count", "pair", "whatif:1", "enum:10", "whatif:2", "exact"]


@pytest.fixture(scope="module")
def comparison():
    return nogcp.compare(BOARDS, LINES, 700, seed=2)


@pytest.fixture(scope="module")
def finished():
    boards = list(nogcp.sample(BOARDS, 700, seed=2))
    return {line: {b.id for b in boards if nogcp.grade_board(b, line).finished} for line in LINES}


def test_each_line_finishes_the_boards_that_grading_says(comparison, finished):
    table = comparison.lines
    assert dict(zip(table.line, table.finished, strict=True)) == {
        k: len(v) for k, v in finished.items()
    }
    assert set(table.of) == {len(finished["exact"])}
    assert ((table.low <= table.share) & (table.share <= table.high)).all()


def test_only_exact_gets_help_from_the_oracle(comparison):
    costs = comparison.lines.set_index("line")
    assert list(costs.index[costs.solver_calls > 0]) == ["exact"]
    assert 0 == costs.assumptions["pair"] < costs.assumptions["whatif:1"]
    assert costs.assumptions["whatif:2"] > 5 * costs.assumptions["whatif:1"]


def test_pairs_count_both_directions(comparison, finished):
    row = comparison.pairs.query("first == 'whatif:1' and second == 'enum:10'").iloc[0]
    first, second = finished["whatif:1"], finished["enum:10"]
    assert (row.only_first, row.only_second) == (len(first - second), len(second - first))
    assert min(row.only_first, row.only_second) > 0
    assert row.low < row.gain == pytest.approx((len(second) - len(first)) / row.of, abs=1e-6)
    assert row.p == pytest.approx(binomtest(row.only_first, len(first ^ second)).pvalue, rel=0.01)


def test_the_differing_boards_are_listed(comparison, finished):
    assert set(comparison.differences.id) == finished["exact"] - finished["count"]


def test_given_boards_and_workers_change_nothing(comparison):
    other = nogcp.compare(nogcp.sample(BOARDS, 700, seed=2), LINES, workers=2)
    assert other.lines.drop(columns="cpu_seconds").equals(
        comparison.lines.drop(columns="cpu_seconds")
    )
    assert other.differences.equals(comparison.differences)


def test_a_spent_budget_is_counted_as_unknown(finished):
    table = nogcp.compare(BOARDS, ["whatif:1"], 700, seed=2, budget=Budget(assumptions=1)).lines
    assert table.unknown[0] > 0
    assert len(finished["pair"]) <= table.finished[0] < len(finished["whatif:1"])


def test_the_command_takes_files_and_guards_its_folder(cli):
    cli("generate", "--preset", "intermediate", "-n", 30, "--out", "pack")
    rows = json_lines(
        cli("compare", "pack", "--lines", "count,whatif:1", "--json", "--out", "run").stdout
    )
    assert (rows[1]["line"], rows[1]["finished"], rows[1]["of"]) == ("whatif:1", 30, 30)
    assert len(nogcp.Comparison("run").differences) == 30 - rows[0]["finished"]
    cli("generate", "--preset", "intermediate", "-n", 30, "--seed", 1, "--out", "pack")
    refusal = cli("compare", "pack", "--lines", "count,whatif:1", "--out", "run", status=2)
    assert "different run" in refusal.stderr
    assert (
        "either"
        in cli("compare", "pack", "--preset", "expert", "--lines", "count", status=2).stderr
    )
