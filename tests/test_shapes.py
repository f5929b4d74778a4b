"""Every command on every shape, against brute force and the independent checkers."""

import json
from collections import Counter
from dataclasses import asdict, replace
from fractions import Fraction
from itertools import combinations, product
from pathlib import Path

import networkx as nx
import pytest
from checker import Checker
from helpers import (
    SHARED,
    all_layouts,
    around,
    cells_of,
    closed_cells,
    json_lines,
    needs_shared,
    proved,
    random_shaped_board,
    shared_cases,
)
from scipy.stats import chisquare

import nogcp
from nogcp import Board, InputError, RandomBoards
from nogcp.formats.native.record import json_line

LINES = ["count", "pair", "clues:4", "chain:2", "whatif:2/count", "enum:6", "whatif:2", "lp"]
GRIDS = [("hex", False), ("hex", True), ("square", True), ("cross", False), ("knight", True)]
DRAWN = Board(
    7,
    6,
    grid="hex",
    mines=[(0, 0), (1, 4), (2, 2), (4, 1), (4, 5), (5, 3)],
    holes=[(3, 3), (0, 6), (5, 0)],
    blanks=[(0, 1), (2, 5), (4, 4)],
    regions=[
        {"name": "red", "cells": [(0, 0), (0, 1), (1, 0), (1, 1), (2, 2)], "count": 2},
        {"name": "blue", "cells": [(2, 2), (4, 4), (4, 5), (5, 5)], "count": 2},
    ],
    start=(2, 0),
)


@pytest.fixture(scope="module")
def boards():
    return [random_shaped_board(seed, seed % 2, most_side=6) for seed in range(240)]


@needs_shared
@pytest.mark.parametrize("shortcuts", [True, False])
def test_the_reference_cases(shortcuts):
    for board, record in shared_cases("shapes"):
        result = nogcp.grade_board(board, shortcuts=shortcuts)
        found = {"grade": result.grade, "rounds": {k: n for k, n in result.rounds.items() if n}}
        assert {key: found[key] for key in record["expect"]} == record["expect"], board.id


@needs_shared
def test_the_reference_levels_and_a_dataset_of_them_graded_again(cli):
    levels = [SHARED / f"outside/tametsi/lock_{n}x{n}.puz" for n in (6, 8, 10)]
    cli("grade", *levels, SHARED / "cases/shapes.jsonl", "--out", "first.csv")
    assert cli("grade", "first.csv").stdout == Path("first.csv").read_text()
    rows = json_lines(cli("grade", *levels, "--json").stdout)
    assert [(row["width"], row["mines"], row["grade"]) for row in rows] == [
        (36, 9, "whatif:1"),
        (64, 20, "whatif:1"),
        (100, 29, "whatif:2"),
    ]
    for method in ("rejection", "repair"):
        made = cli("generate", "--like", levels[0], "-n", 5, "--method", method).stdout
        assert cli("audit", "-", input=made).stdout == "5 checked, 0 failed, 0 unknown\n"


@pytest.mark.parametrize("seed", range(150))
def test_the_oracle_and_probabilities_equal_brute_force_and_every_rule_is_sound(seed):
    board = replace(random_shaped_board(seed, classic=False), mines=None)
    layouts = all_layouts(board)
    chances = {
        cell: Fraction(sum(cell in layout for layout in layouts), len(layouts))
        for cell in closed_cells(board)
    }
    forced = {(cell, chance) for cell, chance in chances.items() if chance in (0, 1)}
    assert nogcp.probability(board).exact == chances
    for shortcuts in (True, False):
        assert proved(nogcp.forced(board, shortcuts=shortcuts)) == forced
        assert all(proved(nogcp.forced(board, x, shortcuts=shortcuts)) <= forced for x in LINES)
    cells = len(cells_of(board))
    decided = (cells - len(chances) + len(forced)) / cells
    assert nogcp.grade_board(board).decided == pytest.approx(decided)


@pytest.mark.parametrize("line", ["exact", "chain:2/count+clues:3+lp+exact"])
def test_every_proof_passes_the_checker(boards, line):
    rules = Counter()
    for board in boards:
        explanation = nogcp.explain(board, line)
        Checker(board).check(json.loads(json_line(asdict(replace(explanation, position=None)))))
        assert explanation.solved == nogcp.grade_board(board, line).finished
        rules.update(step.rule for step in explanation.steps)
    assert len(rules) >= 3


@pytest.mark.parametrize("line", [*LINES, "exact"])
@pytest.mark.sampled
def test_the_audit_agrees_with_the_solver(boards, line):
    results = [nogcp.grade_board(board, line) for board in boards]
    assert 20 < sum(result.finished for result in results) < len(boards) - 20
    for board, result in zip(boards, results, strict=True):
        graded = replace(board, line=line, grade=result.grade if result.finished else None)
        assert nogcp.audit(graded).passed == result.finished


def test_following_the_proof_is_a_logic_clear(boards):
    for board in boards:
        explanation = nogcp.explain(board)
        moves = [
            (action, *cell)
            for step in explanation.steps
            for action, cells in (("flag", step.mines), ("open", step.safe))
            for cell in cells
        ]
        review = nogcp.review(replace(board, moves=moves), "exact")
        assert {judged.verdict for judged in review.moves} <= {"proved", None}
        assert review.logic_clear or not explanation.solved


def test_3bv_counts_openings_and_the_cells_that_none_reaches(boards):
    for board in (board for board in boards if board.kind == "classic"):
        near = {cell: around(board, cell) for cell in cells_of(board)}
        safe = near.keys() - board.mines
        zeros = {cell for cell in safe - set(board.blanks) if near[cell] <= safe}
        openings = nx.Graph([(a, b) for a in zeros for b in {a} | near[a] & zeros])
        clicks = nx.number_connected_components(openings)
        clicks += len(safe - zeros.union(*(near[cell] for cell in zeros)))
        is_mutual = all(cell in near[other] for cell in near for other in near[cell])
        assert nogcp.grade_board(board).bbbv == (clicks if is_mutual else None)


def test_a_users_rule_sees_regions_and_neither_holes_nor_closed_blanks():
    seen = []
    nogcp.rule("watch")(lambda position: seen.append((position, position.board)) or {})
    nogcp.grade_board(DRAWN, "watch")
    nogcp.audit(DRAWN, "watch")
    (position, board), (_, in_the_audit) = seen[0], seen[-1]
    assert board == in_the_audit
    assert (board.grid, board.holes, board.blanks, board.mines) == ("hex", DRAWN.holes, (), None)
    assert "region blue" in [clue.name for clue in position.clues]
    assert position.undecided.isdisjoint(DRAWN.holes)
    nogcp.rule("hopeful")(lambda position: {min(position.undecided): False})
    with pytest.raises(nogcp.UnsoundRule, match="six cells that it touches"):
        nogcp.grade_board(DRAWN, "hopeful")


def test_a_hole_is_safe_in_a_model_and_has_no_probability():
    board = Board(3, 1, holes=[(0, 0)], total=1)
    assert nogcp.probability(board).rows == [[None, 0.5, 0.5]]
    assert nogcp.encode(board, "opb").splitlines()[-2:] == ["+1 x1 = 0 ;", "+1 x2 +1 x3 = 1 ;"]


def test_the_best_start_is_no_hole_and_a_blank_shows_nothing():
    layout = Board(5, 1, mines=[(0, 4)], holes=[(0, 0)], blanks=[(0, 1)])
    assert nogcp.with_start(layout, "best").start == (0, 2)
    assert nogcp.grade_board(nogcp.with_start(layout, (0, 1))).grade == "guess"


@pytest.mark.parametrize(
    "setting",
    [
        RandomBoards(4, 4, 3, grid="hex", start=(0, 0)),
        RandomBoards(6, 4, 3, wrap=True),
        RandomBoards(4, 4, 2, grid="cross", first_click="safe"),
        RandomBoards.like(Board(4, 4, holes=[(1, 2), (2, 2)]), 3, start=(0, 0)),
    ],
    ids=lambda setting: setting.label,
)
@pytest.mark.sampled
def test_rejection_reaches_every_no_guess_layout_evenly(setting):
    (first,) = nogcp.sample(setting, 1)
    clear = {first.start} | (around(first, first.start) if setting.first_click == "zero" else set())
    layouts = list(combinations([c for c in cells_of(first) if c not in clear], setting.mines))
    qualify = {mines for mines in layouts if nogcp.audit(replace(first, mines=mines))}
    assert 10 < len(qualify) < len(layouts)
    made = nogcp.generate(setting, 40 * len(qualify), seed=1, line="exact")
    seen = Counter(board.mines for board in made)
    assert seen.keys() == qualify
    assert chisquare(list(seen.values())).pvalue > 0.001


WAYS = [
    ({}, {}),
    ({}, {"method": "repair"}),
    ({}, {"method": "repair", "repair": "open", "max_zeros": 25}),
    ({"kind": "static", "numbers": 12}, {"unique": True}),
    ({"kind": "static", "numbers": 16}, {"method": "repair", "line": "chain:1"}),
    ({"kind": "static", "line_counts": False}, {"method": "thin", "line": "exact"}),
]


@pytest.mark.parametrize(("family", "options"), WAYS)
@pytest.mark.parametrize("shape", [*GRIDS, DRAWN, "one way"], ids=lambda shape: str(shape)[:20])
def test_generated_boards_pass_the_audit(shape, family, options):
    if shape == "one way":
        graph = nx.DiGraph((a, (a + step) % 30) for a, step in product(range(30), (1, 2, 5, 9)))
        setting = RandomBoards.like(nogcp.from_graph(graph), 5, **family)
    elif shape is DRAWN:
        setting = RandomBoards.like(DRAWN, **family)
    else:
        setting = RandomBoards(7, 6, 7, grid=shape[0], wrap=shape[1], **family)
    made = list(nogcp.generate(setting, 12, **options))
    checks = {key: options[key] for key in ("unique", "max_zeros") if key in options}
    assert nogcp.audit(made, **checks).failures == ()
    assert [nogcp.parse(nogcp.convert(board)) for board in made] == made
    assert {len(board.mines) for board in made} == {setting.mines}
    assert {len(board.blanks) for board in made} == {3 * (shape is DRAWN and not family)}


def test_like_keeps_the_shape_and_moves_the_mines_and_blanks():
    made = list(nogcp.sample(RandomBoards.like(DRAWN), 200))
    assert {(b.grid, b.holes, b.regions[0].cells) for b in made} == {
        ("hex", DRAWN.holes, DRAWN.regions[0].cells)
    }
    assert {board.start for board in made} == {(2, 3)}  # The centre is a hole.
    assert {cell for board in made for cell in board.blanks} == set(cells_of(DRAWN)) - {(2, 3)}


def test_grid_replaces_that_of_the_template():
    (board,) = nogcp.sample(RandomBoards.like(DRAWN, grid="square"), 1)
    assert (board.grid, board.holes) == ("square", DRAWN.holes)


def test_a_study_grades_its_boards_as_grade_does_and_knows_its_shape(tmp_path):
    for setting in RandomBoards.like(DRAWN), RandomBoards(7, 6, 6, grid="knight", wrap=True):
        out = tmp_path / setting.shape.grid
        study = nogcp.study(setting, 150, out=out, cell_boards=5, workers=2)
        assert study.boards.equals(nogcp.grade(nogcp.read(out / "boards.csv")))
        assert study.boards.equals(nogcp.grade(nogcp.sample(setting, 150)))
        assert study.manifest["version"] == 2
        lines = nogcp.compare(setting, ["count", "exact"], 150, out=out / "lines").lines
        assert lines.finished[0] == study.boards.grade.eq("count").sum()
        with pytest.raises(InputError, match="shape differs"):
            nogcp.compare(
                RandomBoards(7, 6, 6, start=setting.start),
                ["count", "exact"],
                150,
                out=out / "lines",
            )


@pytest.mark.parametrize(
    ("shape", "classes"),
    [
        ({"wrap": True}, 3),
        ({"grid": "knight"}, 3),
        ({"grid": "hex"}, 8),
        ({"holes": [(0, 0)]}, 9),
        ({"regions": [{"name": "top", "cells": [(0, 1), (0, 2)], "count": None}]}, 8),
    ],
)
def test_unique_uses_just_the_symmetries_that_keep_the_shape(shape, classes):
    """With one mine on 4x4, by the generator's count and by the auditor's."""
    empty = Board(4, 4, **shape)
    every = [replace(empty, mines=[cell], row_counts=[None] * 4) for cell in cells_of(empty)]
    failures = nogcp.audit(every, unique=True).failures
    assert len(every) - sum("repeats" in found.reasons[-1] for found in failures) == classes
    setting = RandomBoards.like(empty, 1, kind="static", numbers=0)
    assert len(list(nogcp.generate(setting, classes, unique=True))) == classes
    with pytest.raises(nogcp.GenerationError):
        list(nogcp.generate(setting, classes + 1, unique=True, budget=nogcp.Budget(attempts=300)))


def test_regions_may_share_more_cells_than_sixteen_bits_count():
    cells = list(product(range(260), range(260)))
    regions = [
        {"name": "most", "cells": cells[1:], "count": 5},
        {"name": "fewer", "cells": cells[2:], "count": 4},
    ]
    result = nogcp.forced(Board(260, 260, mines=cells[1:6], regions=regions), "subset")
    assert (result.safe, result.mines) == ((), ((0, 1),))


def test_like_says_how_to_settle_a_drawing_that_reads_in_several_ways(cli, tmp_path):
    (tmp_path / "drawn").write_text("#..#\n....\n....\n#..#\n")
    order = ["generate", "--mines", 1, "--first-click", "safe", "--like"]
    assert "nogcp convert --to json" in cli(*order, "drawn", status=2).stderr
    cli("convert", "drawn", "--symbols", "closed=.,hole=#", "--to", "json", "--out", "shape")
    assert len(nogcp.parse(cli(*order, "shape").stdout).holes) == 4
