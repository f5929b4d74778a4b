"""`clues`, `chain`, the `/count` rules and `lp`, against their definitions and each other."""

from itertools import islice, pairwise, product

import pytest
from helpers import needs_shared, proved, random_position, shared_cases, transformed
from rules import definitions

import nogcp
from nogcp import RandomBoards
from nogcp.oracle.relaxation import SCALE, Relaxation
from nogcp.play.loading import set_up
from nogcp.rules.lines import parse_line

PUZZLES = RandomBoards(6, 6, 12, kind="static", numbers=5)


@pytest.fixture(scope="module")
def hard_positions():
    """Small positions in which two clues at a time miss something."""
    boards = (b for seed in range(5000) if not (b := random_position(seed, 5, 11)).is_bare)
    hard = (b for b in boards if proved(nogcp.forced(b, "pair")) != proved(nogcp.forced(b)))
    return list(islice(hard, 40))


@pytest.mark.parametrize("name", definitions.RULES)
@pytest.mark.sampled
def test_one_use_of_a_rule_equals_its_definition(name, hard_positions):
    """Both where cheaper rules still have something to prove, and where they have not."""
    line, beyond = parse_line(name), 0
    easy = [b for seed in range(12) if not (b := random_position(seed, 4, 8)).is_bare]
    for board in [*hard_positions[: 12 if name == "lp" else None], *easy]:
        session, _ = set_up(board, shortcuts=False)
        given = session.decided
        for below in (), line[:-1]:
            session.exhaust(below)
            decided = {session.shape.cell(cell): value for cell, value in session.since(given)}
            clues = definitions.decide(definitions.position_of(board), decided)
            literals, complete = session.try_line(line)
            found = {session.shape.cell(cell): value for cell, value in literals}
            assert (found, complete) == (definitions.RULES[name](clues), True)
        beyond += bool(found)
    assert beyond


@pytest.mark.parametrize(
    "lines",
    [
        "pair clues:3 clues:4 clues:6 exact",
        "pair chain:1 chain:2 chain:3 whatif:1 exact",
        "count chain:1/count chain:2/count chain:4/count whatif:1/count whatif:2/count whatif:2",
        "pair lp exact",
    ],
)
@pytest.mark.sampled
def test_a_higher_number_proves_no_less_and_only_forced_cells(lines):
    strict = set()
    for board in nogcp.sample(PUZZLES, 250):
        found = {line: proved(nogcp.forced(board, line)) for line in lines.split()}
        for lower, upper in pairwise(lines.split()):
            assert found[lower] <= found[upper], (board.id, lower, upper)
            strict |= {upper} if found[lower] < found[upper] else set()
    assert strict >= set(lines.split()[1:3]) - {"exact"}


@pytest.mark.parametrize(
    ("long", "same"),
    [("chain:36", "whatif:1"), ("chain:36/count", "whatif:1/count"), ("clues:17", "exact")],
)
def test_a_large_enough_number_is_no_limit(long, same):
    for board in nogcp.sample(PUZZLES, 100, seed=1):
        assert proved(nogcp.forced(board, long, shortcuts=False)) == proved(
            nogcp.forced(board, same)
        )


@pytest.mark.parametrize("line", ["clues:5", "chain:3", "chain:2/count+whatif:2/count+pair", "lp"])
def test_neither_symmetry_nor_shortcuts_change_a_grade(line):
    boards = [
        *nogcp.generate(PUZZLES, 8, needs="whatif:1"),
        *nogcp.sample(RandomBoards(8, 7, 13), 15),
    ]
    for board in boards:
        expected = nogcp.grade_board(board, line, shortcuts=False)
        for symmetry in product([False, True], repeat=3):
            assert nogcp.grade_board(transformed(board, *symmetry), line) == expected


def test_lp_calls_a_cell_safe_that_can_reach_only_a_half():
    """A mine at r1c0 would need -1/2 of a mine elsewhere."""
    assert nogcp.forced(nogcp.parse("1..1\n..2."), "lp").safe == ((1, 0),)


def test_no_weights_make_the_exact_bound_of_lp_false():
    session, _ = set_up(nogcp.parse(".1.1."))
    relaxation = Relaxation(session.clue_system(), session.shape.total_clue)
    for weights in product([-2 * SCALE, -SCALE // 3, 0, 1, SCALE], repeat=2):
        assert relaxation._bound(2, 1, list(weights)) >= SCALE
        assert relaxation._bound(2, -1, list(weights)) >= 0


@needs_shared
@pytest.mark.parametrize("shortcuts", [True, False])
def test_reference_grades(shortcuts):
    for board, record in shared_cases("lines"):
        for line, expected in record["expect"].items():
            result = nogcp.grade_board(board, line, shortcuts=shortcuts)
            rounds = {rule: count for rule, count in result.rounds.items() if count}
            assert (result.grade, rounds) == (expected["grade"], expected.get("rounds", {})), (
                board.id,
                line,
            )


@needs_shared
@pytest.mark.parametrize("shortcuts", [True, False])
def test_reference_positions(shortcuts):
    for board, record in shared_cases("line_positions"):
        for line, expected in record["expect"].items():
            result = nogcp.forced(board, line, shortcuts=shortcuts)
            found = {"safe": list(map(list, result.safe)), "mines": list(map(list, result.mines))}
            assert (found, result.complete) == (expected, True), (board.id, line)
