"""The bit path, held against the general engine."""

import os
import random
import runpy
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import json_lines, random_position

import nogcp
from nogcp import Budget, RandomBoards
from nogcp.bitboards.program import program_for
from nogcp.generation.generator import Generator
from nogcp.kernels.cache import cache_folder
from nogcp.play import grade
from nogcp.play.bits.path import grading, random_deals, setting_of
from nogcp.rules.lines import EXACT, parse_line

PRESETS = [RandomBoards.preset(name) for name in ("beginner", "intermediate", "expert")]
EDGES = [
    RandomBoards(32, 1, 4),
    RandomBoards(1, 16, 2),
    RandomBoards(32, 16, 70, start=(15, 31)),
    RandomBoards(32, 16, 85, start=(0, 0), first_click="safe"),
    RandomBoards(32, 3, 8),
    RandomBoards(16, 32, 80, start=(31, 15)),
    RandomBoards(17, 17, 45),
    RandomBoards(32, 32, 150, start=(31, 31)),
    RandomBoards(1, 1, 0),
    RandomBoards(3, 3, 8, first_click="safe"),
]
PUZZLES = [
    RandomBoards(7, 7, 10, kind="static", numbers=12),
    RandomBoards(8, 8, 22, kind="static", numbers=16),
    RandomBoards(9, 5, 13, kind="static", numbers=10),
    RandomBoards(16, 16, 50, kind="static", numbers=120),
    RandomBoards(3, 32, 20, kind="static", numbers=25),
    RandomBoards(1, 5, 2, kind="static", numbers=0),
    RandomBoards(6, 6, 9, kind="static", numbers=18, line_counts=False),
]
#: Its program hands over at the rule after `pair`.
ENUM = parse_line("enum:5")
DEEP = RandomBoards(7, 6, 12)


def files(run):
    return [(run.folder / name).read_bytes() for name in ("boards.csv", "coverage.csv")]


def assert_studies_agree(boards, n, **options):
    quick, plain = (
        files(nogcp.study(boards, n, cell_boards=2, shortcuts=on, **options))
        for on in (True, False)
    )
    assert quick == plain


@pytest.mark.parametrize("boards", [*PRESETS, *EDGES, *PUZZLES, DEEP], ids=lambda each: each.label)
def test_a_study_writes_the_same_bytes(boards):
    assert_studies_agree(boards, 1000 if boards is DEEP else 150, seed=3)


@pytest.mark.parametrize(
    "line", ["count", "pair", "whatif:1", "whatif:3", "enum:8", "chain:1+exact"]
)
@pytest.mark.parametrize("no_total", [False, True])
def test_on_every_kind_of_line(line, no_total):
    assert_studies_agree(DEEP, 200, line=line, no_total=no_total)
    if no_total:
        assert_studies_agree(PUZZLES[1], 60, line=line)


def test_the_deep_boards_reach_every_rule_with_few_handed_over():
    setting = setting_of(DEEP)
    outcomes = grading(setting, EXACT)(random_deals(DEEP, setting, 3, np.arange(1000)))
    assert np.delete(outcomes.rounds, outcomes.left(), axis=0).sum(axis=0).all()
    assert len(outcomes.left()) < 10


def test_single_boards_get_the_same_grade_and_difficulty():
    rng = random.Random(1)
    for seed in range(150):
        width, height = rng.randint(4, 32), rng.randint(3, 16)
        family = RandomBoards(width, height, rng.randint(1, width * height // 4))
        board = next(nogcp.sample(family, 1, seed=seed))
        assert nogcp.grade_board(board) == nogcp.grade_board(board, shortcuts=False)


@pytest.mark.parametrize(
    ("boards", "options"),
    [
        *((boards, "") for boards in PRESETS + EDGES),
        (DEEP, "--line exact --no-total"),
        (DEEP, "--mix count=3,pair=3,whatif:2=9,exact=2 --max-zeros 9"),
        (DEEP, "--difficulty 40:60"),
        (DEEP, "--unique"),
        (DEEP, "--method repair --line pair --no-total"),
        (RandomBoards(30, 16, 140), "--method repair"),
        (RandomBoards(12, 10, 64), "--method repair"),
    ],
)
def test_generate_writes_the_same_bytes(cli, boards, options):
    order = f"--size {boards.width}x{boards.height} --mines {boards.mines} {options}".split()
    order += ["--start", "{},{}".format(*boards.start), "--first-click", boards.first_click]
    order += [] if "--mix" in options else ["-n", 40]
    text = cli("generate", *order).stdout
    assert text == cli("generate", *order, "--plain").stdout
    assert nogcp.convert(map(nogcp.parse, text.splitlines())).decode() == text


@pytest.mark.parametrize(
    "order",
    [
        "--size 7x7 --mines 10 --numbers 12 --needs whatif:1 -n 20",
        "--size 7x7 --mines 12 --numbers 10 --line exact --difficulty 20: --max-zeros 1 -n 20",
        "--size 3x2 --mines 2 --numbers 0 -n 20",
        "--size 6x6 --mines 7 --numbers 20 --no-line-counts -n 20",
        "--size 8x8 --mines 20 --method thin --line exact -n 4",
        "--size 9x9 --mines 25 --method thin --difficulty 100: -n 3",
        "--size 6x6 --mines 7 --method thin --no-line-counts --line subset -n 5",
    ],
)
def test_generate_writes_the_same_puzzles(cli, order):
    text = cli("generate", "--kind", "static", *order.split()).stdout
    assert text == cli("generate", "--kind", "static", *order.split(), "--plain").stdout
    assert nogcp.convert(map(nogcp.parse, text.splitlines())).decode() == text


@pytest.mark.parametrize("line", ["subset", "whatif:1", "exact"])
@pytest.mark.sampled
def test_given_boards_with_any_mix_of_clues_get_the_same_rows(line):
    puzzles = [random_position(seed, 8, 30) for seed in range(400)]
    puzzles = [board for board in puzzles if not board.is_bare]
    games = [
        replace(board, clues=(), total=None, start=board.clues[0][:2])
        for board in puzzles[:200]
        if board.clues
    ]
    quick, plain = (
        nogcp.grade(puzzles + games, line, features=True, shortcuts=on) for on in (True, False)
    )
    assert quick.equals(plain)
    assert {"count", "subset", "guess"} <= set(quick.grade)
    assert quick.needs_total.any()
    results = [
        [nogcp.grade_board(b, line, shortcuts=on) for b in puzzles[:100]] for on in (True, False)
    ]
    assert results[0] == results[1]


@pytest.mark.parametrize("boards", [DEEP, PUZZLES[1], RandomBoards(6, 6, 7, grid="hex")])
def test_a_comparison_finds_the_same_whether_or_not_it_measures_costs(boards):
    lines = ["count", "subset", "enum:6", "whatif:1", "whatif:2", "exact"]
    unaided = nogcp.compare(boards, lines, 300)
    given = nogcp.compare(list(nogcp.sample(boards, 300)), lines, cost_boards=7)
    for quick in nogcp.compare(boards, lines, 300, cost_boards=30), given:
        assert quick.lines.iloc[:, :7].equals(unaided.lines.iloc[:, :7])
        assert quick.pairs.equals(unaided.pairs)
        assert quick.differences.equals(unaided.differences)
    assert len(unaided.differences) > 5


def test_costs_are_those_of_the_first_boards_scaled_up(cli):
    order = ["compare", "--size", "7x6", "--mines", 12, "--lines", "whatif:1,exact", "--json"]
    first, whole = cli(*order, "-n", 50), cli(*order, "-n", 500, "--cost-boards", 50)
    for few, many in zip(json_lines(first.stdout), json_lines(whole.stdout), strict=True):
        assert many["assumptions"] == 10 * few["assumptions"] > 0
        assert many["solver_calls"] == 10 * few["solver_calls"]
    assert "measured on the first 50 boards, and scaled up to 500" in whole.stderr
    assert "scaled" not in first.stderr


def test_a_board_that_is_handed_over_in_the_middle_of_its_attempts_is_the_same(monkeypatch):
    handed, run = [], Generator._run
    monkeypatch.setattr(Generator, "_run", lambda *given: handed.append(1) or run(*given))
    monkeypatch.setattr("nogcp.play.bits.path.program_for", lambda _: program_for(ENUM))
    quick = list(nogcp.generate(DEEP, 40, needs="whatif:1+pair"))
    assert 0 < len(handed) < 40
    monkeypatch.setattr("nogcp.generation.generator.fill_on_bits", lambda *_: False)
    assert quick == list(nogcp.generate(DEEP, 40, needs="whatif:1+pair"))


def test_which_boards_take_the_path(monkeypatch):
    def takes_it(board, *line, **options):
        taken.clear()
        nogcp.grade_board(board, *line, **options)
        return bool(taken)

    taken, played = [], grade.grading
    monkeypatch.setattr(grade, "grading", lambda *given: taken.append(1) or played(*given))
    board = next(nogcp.sample(RandomBoards(32, 16, 9), 1))
    assert takes_it(board)
    assert takes_it(board, "lp")
    assert takes_it(replace(board, height=32))
    assert takes_it(puzzle := next(nogcp.sample(PUZZLES[0], 1)))
    assert not takes_it(replace(puzzle, mines=None))
    assert not takes_it(board, shortcuts=False)
    assert not takes_it(board, budget=Budget(assumptions=100))
    for change in {"width": 33}, {"height": 33}, {"wrap": True}, {"flags": board.mines[:1]}:
        assert not takes_it(replace(board, **change))
    assert not takes_it(replace(board, blanks=[board.start]))


def test_a_family_with_blanks_is_played_with_them(cli):
    boards = RandomBoards.like(nogcp.Board(7, 6, blanks=[(0, col) for col in range(7)]), 6)
    assert_studies_agree(boards, 100)
    made = list(nogcp.generate(boards, 20))
    assert [len(board.blanks) for board in made] == [7] * 20
    assert made == list(nogcp.generate(boards, 20, shortcuts=False))


@pytest.mark.rebuilds
def test_without_vector_units_it_compiles_code_of_its_own_and_gives_the_same(tmp_path):
    """The other processor is shown a copy of this one's cache, and must not take it."""
    script = Path(__file__).with_name("bit_digest.py")
    expected = runpy.run_path(script)["digest"]()
    folder = cache_folder()
    shutil.copytree(folder, tmp_path / "nogcp" / folder.name)
    other = {**os.environ, "NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, script], env=other, text=True)
    assert printed.split() == [expected, "3"]


def test_half_the_cells_may_be_mines():
    boards = list(nogcp.generate(RandomBoards(30, 16, 240), 2, method="repair"))
    assert nogcp.audit(boards).passed
    assert nogcp.grade(boards).bbbv.min() > 100


def test_a_square_board_with_outlines_keeps_them(cli):
    outlines = [
        [(col, row), (col + 1, row), (col, row + 1)] for row in range(5) for col in range(5)
    ]
    Path("like").write_bytes(nogcp.convert(nogcp.Board(5, 5, [(0, 0)], (2, 2), outlines=outlines)))
    order = ["generate", "--like", "like", "--mines", 3, "-n", 3]
    boards = [*map(nogcp.parse, cli(*order).stdout.splitlines())]
    assert [len(board.outlines) for board in boards] == [25] * 3
