import hashlib
import json
from collections import Counter

import pandas as pd
import pytest
from helpers import LADDER, around, cells_of, closed_cells, clues_of

import nogcp
from nogcp import Board, RandomBoards

STATIC = RandomBoards(6, 6, 9, kind="static", numbers=8)


def test_the_command_writes_a_dataset_tables_a_plot_and_a_manifest(cli, tmp_path):
    result = cli("study", "--preset", "beginner", "-n", 300, "--seed", 1, "--out", "run")
    assert result.stdout == (tmp_path / "run/coverage.csv").read_text()
    assert result.stdout.startswith("width,height,mines,measure,line,hits,of,share,low,high\n")
    manifest = json.loads((tmp_path / "run/manifest.json").read_text())
    assert set(manifest["files"]) == {"boards.csv", "coverage.csv", "outcomes.csv", "coverage.png"}
    for name, digest in manifest["files"].items():
        assert digest.endswith(hashlib.sha256((tmp_path / "run" / name).read_bytes()).hexdigest())
    assert (manifest["seed"], manifest["budgets"]["conflicts"]) == (1, 100_000)
    assert len(nogcp.Study(tmp_path / "run").boards) == 300


@pytest.mark.parametrize("shortcuts", [True, False])
@pytest.mark.parametrize("no_total", [False, True])
@pytest.mark.parametrize("line", ["exact", "subset", "enum:8", "whatif:1"])
@pytest.mark.parametrize("boards", [RandomBoards(9, 9, 17, first_click="safe"), STATIC])
@pytest.mark.sampled
def test_a_study_equals_grading_its_boards_one_by_one(
    boards, line, no_total, shortcuts, monkeypatch
):
    monkeypatch.setattr("nogcp.render.plots.draw_study", lambda *_: None)
    options = {"line": line, "no_total": no_total}
    study = nogcp.study(boards, 500, seed=2, cell_boards=0, shortcuts=shortcuts, **options)
    expected = nogcp.grade(nogcp.sample(boards, 500, seed=2), **options)
    pd.testing.assert_frame_equal(study.boards, expected)
    position = study.coverage.query("measure == 'position'")
    default = nogcp.grade(nogcp.sample(boards, 500, seed=2), no_total=no_total)
    assert list(position.hits) == list(default.filter(like="rounds_").sum())


def test_two_workers_write_the_same_bytes_as_one(tmp_path):
    for workers in (1, 2):
        nogcp.study(
            "expert", 3500, seed=1, cell_boards=25, out=tmp_path / f"{workers}", workers=workers
        )
    for name in ("boards.csv", "coverage.csv"):
        assert (tmp_path / "1" / name).read_bytes() == (tmp_path / "2" / name).read_bytes()


def test_a_longer_run_begins_with_a_shorter_one():
    assert list(nogcp.sample(STATIC, 30, seed=4))[:10] == list(nogcp.sample(STATIC, 10, seed=4))
    assert list(nogcp.sample(STATIC, 3, seed=4)) != list(nogcp.sample(STATIC, 3, seed=5))


def test_the_random_stream_is_splitmix64_with_floyd_sampling():
    """Stored seeds must give the same boards for ever, so this restates the recipe."""
    state = 0

    def word():
        nonlocal state
        z = state = (state + 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        return z ^ z >> 31

    assert word() == 0xE220A8397B1DCDAF  # The published first output for the seed 0.
    state = 0
    for part in (7, 81, 10, 2, 0):  # seed, cells, mines, index, attempt
        state ^= part
        state = word()
    allowed, mines = [divmod(i, 9) for i in range(1, 81)], set()
    for last in range(70, 80):
        cell = allowed[(word() >> 32) * (last + 1) >> 32]
        mines.add(allowed[last] if cell in mines else cell)
    *_, board = nogcp.sample(RandomBoards(9, 9, 10, start=(0, 0), first_click="safe"), 3, seed=7)
    assert set(board.mines) == mines


@pytest.mark.parametrize(("rule", "clear"), [("zero", 9), ("safe", 1)])
def test_the_first_click_rule_keeps_its_cells_clear_and_no_others(rule, clear):
    boards = nogcp.sample(RandomBoards(5, 4, 6, start=(1, 2), first_click=rule), 200)
    mined = {mine for board in boards for mine in board.mines}
    assert len(mined) == 20 - clear
    assert (1, 2) not in mined


def test_cell_coverage_counts_what_each_line_proves_before_each_round():
    """A static board that `count` finishes, replayed here a round at a time."""
    boards = RandomBoards(5, 5, 4, kind="static", numbers=12)
    study = nogcp.study(boards, 1, seed=3)
    (board,) = nogcp.sample(boards, 1, seed=3)
    assert nogcp.grade_board(board).grade == "count"

    undecided, expected = set(closed_cells(board)), 0
    while undecided:
        expected += len(undecided)
        parts = [cells & undecided for cells, _ in clues_of(board).values()]
        undecided -= {
            c for part in parts if len({c in board.mines for c in part}) == 1 for c in part
        }
    cell = study.coverage.query("measure == 'cell'")
    assert set(cell.hits) == set(cell.of) == {expected}


def test_coverage_is_over_the_boards_that_the_oracle_finishes():
    study = nogcp.study(RandomBoards(9, 9, 18), 400, cell_boards=30)
    grades = Counter(study.boards.grade)
    board, cell = (study.coverage.query(f"measure == '{m}'") for m in ("board", "cell"))
    assert list(board.line) == LADDER
    assert set(board.of) == {400 - grades["guess"]}
    assert list(board.hits.diff()[1:]) == [grades[line] for line in LADDER[1:]]
    assert cell.share.is_monotonic_increasing
    assert cell.share.iloc[0] < cell.share.iloc[-1] == 1
    assert study.manifest["settings"]["9x9/18"]["cell_boards"] == 30


def test_a_study_with_no_finished_board_has_empty_shares():
    coverage = nogcp.study(RandomBoards(16, 16, 120), 5).coverage
    assert set(coverage.of) == {0}
    assert coverage.share.isna().all()


def test_bbbv_counts_openings_and_lone_numbers():
    for board in nogcp.sample(RandomBoards(10, 7, 11), 50):
        mines = set(board.mines)
        safe = set(cells_of(board)) - mines
        zeros = {cell for cell in safe if not around(board, cell) & mines}
        clicks = sum(not (around(board, cell) | {cell}) & zeros for cell in safe)
        while zeros:
            clicks += 1
            edge = {zeros.pop()}
            while edge := {near for cell in edge for near in around(board, cell) & zeros}:
                zeros -= edge
        assert nogcp.grade_board(board).bbbv == clicks


def test_decided_is_the_share_at_the_stall():
    row = nogcp.grade(Board(8, 1, mines=[(0, 3), (0, 6)], start=(0, 0))).iloc[0]
    assert (row.grade, row.decided, row.mines) == ("guess", 0.5, 2)


def test_each_row_bears_the_name_of_the_line_that_it_measures():
    boards = RandomBoards(8, 8, 14)
    run = nogcp.study(boards, 300, line="lp+whatif:1", cell_boards=0)
    by_board = run.coverage.query("measure == 'board'").set_index("line").hits.to_dict()
    assert list(by_board) == ["count", "subset", "pair", "lp", "lp+whatif:1"]
    no_guess = run.outcomes.query("measure == 'no_guess'").set_index("outcome").hits.to_dict()
    compared = nogcp.compare(boards, list(by_board), 300).lines
    assert by_board == no_guess == compared.set_index("line").finished.to_dict()


@pytest.mark.parametrize("line", ["enum:8", "count+all_safe"])
def test_cell_coverage_has_a_row_for_the_chosen_line(line):
    @nogcp.rule("all_safe")
    def all_safe(position):
        nested = [(a, b) for a in position.clues for b in position.clues if a.cells < b.cells]
        return {cell: False for a, b in nested if a.need == b.need for cell in b.cells - a.cells}

    run = nogcp.study(RandomBoards(8, 8, 14), 40, line=line, cell_boards=3)
    no_guess = run.boards.query("grade != 'guess'").board[:3]
    positions = [nogcp.parse(code) for code in nogcp.steps(no_guess).position]
    found = [nogcp.forced(position, line, trust_flags=True) for position in positions]
    by_cell = run.coverage.query("measure == 'cell'").set_index("line").hits
    assert by_cell[line] == sum(len(each.safe + each.mines) for each in found) > by_cell["count"]
