"""The names of lines, and every kind of line through every command."""

import json
from dataclasses import asdict, replace

import pytest
from checker import Checker

import nogcp
from nogcp import InputError, RandomBoards
from nogcp.auditor.twins import TWINS
from nogcp.rules.lines import line_name, parse_line
from nogcp.rules.table import FAMILIES

LINES = [
    "clues:4",
    "chain:2",
    "chain:2/count",
    "whatif:2/count",
    "lp",
    "chain:1+lp+exact",
    "whatif:1/count+pair",
    "enum:6+chain:2+clues:3",
]
CLASSIC, STATIC = RandomBoards(8, 8, 16), RandomBoards(6, 6, 11, kind="static", numbers=6)


@pytest.mark.parametrize(
    ("typed", "name", "ladder"),
    [
        ("clues:4", "clues:4", "count subset pair clues:3 clues:4"),
        (" Chain:2/Count ", "chain:2/count", "count chain:1/count chain:2/count"),
        ("clues:1", "count", "count"),
        ("clues:2+chain:0+chain:0/count", "pair", "count subset pair"),
        ("pair + lp", "lp", "count subset pair lp"),
        ("whatif:1/count+pair", "whatif:1/count+pair", "count whatif:1/count subset pair"),
        ("chain:1+exact", "chain:1+exact", "count subset pair chain:1 whatif:1 whatif:2 exact"),
        ("whatif:1+lp+whatif:2", "whatif:1+lp+whatif:2", "count subset pair whatif:1 lp whatif:2"),
    ],
)
def test_ladders_and_names(typed, name, ladder):
    line = parse_line(typed)
    assert ([rule.name for rule in line], line_name(line)) == (ladder.split(), name)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("chian:4", "did you mean chain:4"),
        ("whatif2", "did you mean whatif:2"),
        ("chain:3/cuont", "did you mean chain:3/count"),
        ("pair+exatc", "'exatc'; did you mean exact"),
        ("pair+", "unknown line ''"),
        ("count,pair", r"joined by \+"),
        ("whatif:D", "unknown line"),
        ("clues:65", "must be 3 to 64"),
        ("chain:201", "must be 1 to 200"),
        ("zeros", "@nogcp.rule"),
    ],
)
def test_a_mistyped_line(typed, said):
    with pytest.raises(InputError, match=said):
        parse_line(typed)


def test_a_command_says_how_to_load_a_rule_that_it_does_not_know(cli):
    assert "(--rules)" in cli("forced", "ng1/4x2/n1h1h2/e", "--line", "zeros", status=2).stderr


def test_every_built_in_rule_has_a_twin_in_the_auditor():
    assert TWINS.keys() == {family.name for family in FAMILIES}


def test_columns_are_named_after_the_rules():
    table = nogcp.grade(nogcp.parse("1."), "whatif:1/count+clues:3")
    names = "count whatif1count subset pair clues3"
    assert list(table.filter(like="rounds_")) == [f"rounds_{name}" for name in names.split()]


@pytest.mark.parametrize("setting", [CLASSIC, STATIC], ids=["classic", "static"])
@pytest.mark.parametrize("line", LINES)
@pytest.mark.sampled
def test_grade_explain_review_and_audit_agree(setting, line):
    ladder, grades = [rule.name for rule in parse_line(line)], set()
    for board in [
        *nogcp.sample(setting, 4),
        *nogcp.generate(setting, 5, needs="whatif:1+whatif:2"),
    ]:
        board = replace(board, line=line, grade=None)
        result, explanation = nogcp.grade_board(board, line), nogcp.explain(board, line)
        checker = Checker(board)
        for step in json.loads(json.dumps(asdict(explanation)))["steps"]:
            checker.take(step)
            assert not step["rule"].startswith("clues") or len(step["clues"]) <= int(
                step["rule"][6:]
            )
        assert explanation.solved == result.finished == nogcp.audit(board).passed
        if result.finished:
            grades.add(ladder.index(result.grade))
            used = [ladder.index(step.rule) for step in explanation.steps]
            assert ladder[max(used, default=0)] == result.grade
            neighbours = ladder[max(max(used, default=0) - 1, 0) :][:3]
            for claimed in neighbours:
                assert nogcp.audit(replace(board, grade=claimed)).passed == (
                    claimed == result.grade
                )
            moves = [
                (a, *c)
                for s in explanation.steps
                for a, cs in (("flag", s.mines), ("open", s.safe))
                for c in cs
            ]
            review = nogcp.review(replace(board, moves=moves), line)
            assert review.finished
            assert {move.verdict for move in review.moves} <= {"proved", None}
            # A line that skips `pair` may leap past what `pair` has on offer.
            assert review.logic_clear or ladder[2] != "pair"
    assert max(grades) > 0


@pytest.mark.parametrize("line", LINES)
def test_study_compare_and_generate_agree_with_grade(line):
    expected = nogcp.grade(nogcp.sample(CLASSIC, 80), line)
    assert nogcp.study(CLASSIC, 80, line=line, cell_boards=0).boards.equals(expected)
    assert nogcp.compare(CLASSIC, [line], 80).lines.finished[0] == expected.rounds_count.count()
    thin = RandomBoards(5, 5, 8, kind="static")
    for setting, method in (CLASSIC, "rejection"), (CLASSIC, "repair"), (thin, "thin"):
        for board in nogcp.generate(setting, 4, line=line, method=method):
            assert (board.line, nogcp.grade_board(board, line).grade) == (line, board.grade)


@pytest.mark.parametrize(
    ("mix", "line"),
    [
        ({"clues:3": 1, "clues:4": 1}, "clues:4"),
        ({"chain:2": 1, "count+subset": 1}, "chain:2"),
        ({"chain:1+whatif:1": 2}, "chain:1+whatif:1"),
        ({"whatif:1/count": 2}, "whatif:1/count"),
        ({"lp": 2}, "lp"),
    ],
)
def test_needs_chooses_a_line_that_has_the_grades(mix, line):
    boards = list(nogcp.generate(CLASSIC, mix=mix))
    wanted = [grades.split("+") for grades, count in mix.items() for _ in range(count)]
    assert all(b.line == line and b.grade in w for b, w in zip(boards, wanted, strict=True))
    assert nogcp.audit(boards).passed
