from collections import Counter
from itertools import combinations, islice, product
from pathlib import Path

import pytest
from helpers import LADDER, cells_of, json_lines, transformed
from scipy.stats import chisquare

import nogcp
from nogcp import Board, Budget, GenerationError, InputError, RandomBoards

CLASSIC = RandomBoards(10, 9, 19)
STATIC = RandomBoards(7, 7, 10, kind="static", numbers=12)
TO_THIN = RandomBoards(9, 9, 30, kind="static")


def assert_sound(boards, **options):
    assert boards
    assert nogcp.audit(boards, **options).failures == ()
    for board in boards:
        assert nogcp.from_record(nogcp.to_record(board)) == board
        assert nogcp.grade_board(board, board.line, no_total=board.no_total).grade == board.grade


@pytest.mark.parametrize("grade", LADDER[:-1])
@pytest.mark.parametrize("kind", ["classic", "static"])
def test_needs_delivers_every_grade(kind, grade):
    thin = kind == "static" and grade == "whatif:2"
    setting = TO_THIN if thin else {"classic": CLASSIC, "static": STATIC}[kind]
    boards = list(nogcp.generate(setting, 3, needs=grade, method="thin" if thin else "rejection"))
    assert [(board.kind, board.grade) for board in boards] == [(kind, grade)] * 3
    assert_sound(boards)


@pytest.mark.parametrize("line", ["count", "pair", "enum:9", "whatif:1", "whatif:2", "exact"])
@pytest.mark.parametrize("no_total", [False, True])
@pytest.mark.parametrize(
    ("setting", "method", "repair"),
    [
        (CLASSIC, "rejection", None),
        (CLASSIC, "repair", "move"),
        (CLASSIC, "repair", "open"),
        (STATIC, "rejection", None),
        (STATIC, "repair", "move"),
        (STATIC, "repair", "open"),
        (RandomBoards(5, 5, 7, kind="static", line_counts=False), "thin", None),
    ],
)
def test_every_method_keeps_its_promise(setting, method, repair, line, no_total):
    options = {"line": line, "no_total": no_total, "method": method, "repair": repair}
    boards = list(nogcp.generate(setting, 12, seed=4, **options))
    assert [(b.line, b.seed, b.index) for b in boards] == [(line, 4, i) for i in range(12)]
    assert {len(board.mines) for board in boards} == {setting.mines}
    assert not any(set(board.mines) & set(setting.kept_clear) for board in boards)
    assert_sound(boards)


@pytest.mark.parametrize(
    ("line", "needs"), [("whatif:1", None), ("pair", "subset"), ("exact", None)]
)
def test_rejection_is_uniform_over_the_boards_that_qualify(line, needs):
    setting = RandomBoards(5, 4, 4, start=(0, 0))
    allowed = [cell for cell in cells_of(Board(5, 4)) if cell not in setting.kept_clear]
    grades = {
        mines: nogcp.grade_board(Board(5, 4, mines=mines, start=(0, 0)), line)
        for mines in combinations(allowed, 4)
    }
    qualify = {
        m for m, result in grades.items() if result.finished and needs in (None, result.grade)
    }
    assert 100 < len(qualify) < len(grades) * 0.8
    made = nogcp.generate(setting, 40 * len(qualify), seed=1, line=line, needs=needs)
    seen = Counter(board.mines for board in made)
    assert seen.keys() == qualify
    assert chisquare(list(seen.values())).pvalue > 0.001


@pytest.mark.parametrize("setting", [RandomBoards.preset("expert"), RandomBoards(9, 3, 5), STATIC])
def test_shortcuts_reject_only_what_the_plain_path_rejects(setting):
    assert list(nogcp.generate(setting, 150)) == list(nogcp.generate(setting, 150, shortcuts=False))


@pytest.mark.parametrize("size", [(30, 16, 170), (9, 18, 60), (30, 30, 240), (100, 100, 2000)])
@pytest.mark.sampled
def test_repair_makes_dense_and_large_boards(size):
    assert_sound(list(nogcp.generate(RandomBoards(*size), 2, method="repair")))


def test_dense_repair_is_neither_trivial_nor_swept_into_the_walls():
    boards = list(nogcp.generate(RandomBoards(30, 16, 170), 100, method="repair"))
    table = nogcp.grade(boards)
    on_edge = sum(r in (0, 15) or c in (0, 29) for board in boards for r, c in board.mines)
    assert table.bbbv.mean() > 200
    assert (table.grade == "count").mean() < 0.1
    assert on_edge / (100 * 88) < 1.2 * 170 / 471


def test_effort_is_reported():
    def efforts(**options):
        found = []
        boards = list(nogcp.generate("expert", 40, on_effort=found.append, **options))
        return list(zip(boards, found, strict=True))

    dealt = list(nogcp.sample("expert", 40))
    for board, effort in efforts():
        assert (effort.attempts == 1) == (board.mines == dealt[effort.index].mines)
        assert effort.repair_rounds == effort.mines_moved == sum(effort.stalls) == 0
    for board, effort in efforts(method="repair"):
        moved = len(set(board.mines) - set(dealt[effort.index].mines))
        assert moved <= effort.mines_moved == effort.repair_rounds
        assert bool(moved) <= sum(effort.stalls) <= effort.mines_moved
    for board, effort in efforts(method="repair", repair="open"):
        assert (board.mines, effort.cells_opened) == (dealt[effort.index].mines, len(board.clues))


def test_thinning_leaves_no_number_that_could_go():
    (board,) = nogcp.generate(TO_THIN, method="thin", line="pair")
    for clue in board.clues:
        record = {**nogcp.to_record(board), "clues": [c for c in board.clues if c != clue]}
        assert not nogcp.grade_board(nogcp.from_record(record), "pair").finished


def test_thinning_stops_at_the_numbers_asked_for():
    boards = nogcp.generate(RandomBoards(6, 6, 8, kind="static", numbers=20), 5, method="thin")
    assert {len(board.clues) for board in boards} == {20}


def test_a_pack_has_its_mix_and_few_zeros(cli):
    setting = "--kind static --size 7x7 --mines 10 --numbers 12 --max-zeros 1 --unique"
    cli("generate", *setting.split(), "--mix", "count=9,subset+pair=30,whatif:1=3", "--out", "p")
    records = json_lines(Path("p").read_text())
    grades = Counter(record["grade"] for record in records)
    assert (grades["count"], grades["subset"] + grades["pair"], grades["whatif:1"]) == (9, 30, 3)
    assert max(sum(n == 0 for *_, n in record["clues"]) for record in records) == 1
    assert (
        cli("audit", "p", "--max-zeros", 1, "--unique").stdout
        == "42 checked, 0 failed, 0 unknown\n"
    )


def test_unique_and_exclude_see_through_symmetry():
    setting = RandomBoards(4, 4, 3, kind="static", numbers=6)
    first = list(nogcp.generate(setting, 25, unique=True))
    mirrored = [transformed(board, True, True, False) for board in first]
    second = list(nogcp.generate(setting, 25, unique=True, exclude=mirrored))
    views = list(product([False, True], repeat=3))
    assert len({min(transformed(b, *view).mines for view in views) for b in first + second}) == 50


@pytest.mark.parametrize(
    ("setting", "options"),
    [
        (CLASSIC, {}),
        (CLASSIC, {"method": "repair", "line": "exact"}),
        (RandomBoards(5, 4, 3, kind="static", numbers=5), {"unique": True}),
    ],
)
def test_output_depends_on_neither_the_workers_nor_n(setting, options):
    boards = list(nogcp.generate(setting, 150, **options))
    assert boards == list(nogcp.generate(setting, 150, workers=2, **options))
    assert boards[:7] == list(nogcp.generate(setting, 7, **options))


def test_boards_stream():
    assert len(list(islice(nogcp.generate("beginner", 10**15), 3))) == 3


@pytest.mark.parametrize(
    ("setting", "options", "cause"),
    [
        ("expert", {"needs": "whatif:2", "line": "pair"}, "no board has the grade whatif:2"),
        ("expert", {"needs": "guess"}, "unknown line"),
        ("expert", {"method": "thin"}, "static"),
        ("expert", {"repair": "open"}, 'method="repair"'),
        ("expert", {"max_zeros": 0}, "reading 0"),
        ("expert", {"n": 3, "mix": {"count": 1}}, "no n and"),
        (RandomBoards(5, 5, 0), {"needs": "pair"}, "has the grade count"),
        (RandomBoards(4, 4, 1), {"n": 8, "unique": True}, "only 7 layouts"),
        (TO_THIN, {}, "need numbers"),
    ],
)
def test_an_impossible_order_is_refused_at_once(setting, options, cause):
    with pytest.raises(InputError, match=cause):
        nogcp.generate(setting, **options)


def test_a_hopeless_order_ends_at_the_default_budget(cli):
    result = cli("generate", "--size", "30x16", "--mines", 300, "--out", "none", status=1)
    assert "made 0 of 1" in result.stderr
    assert "--method repair" in result.stderr
    assert not list(Path().iterdir())


def test_boards_made_before_the_budget_ran_out_are_kept_and_replace_nothing(cli):
    order = ["generate", "--preset", "intermediate", "-n", 500, "--max-attempts", 3, "--out", "p"]
    cli(*order, status=1)
    kept = list(nogcp.read("p"))
    assert kept == list(nogcp.generate("intermediate", len(kept)))
    Path("p").write_text("precious")
    assert "p.partial1" in cli(*order, status=1).stderr
    assert (Path("p").read_text(), list(nogcp.read("p.partial1"))) == ("precious", kept)


def test_running_out_of_unique_layouts_is_an_error_and_not_a_repeat():
    boards = nogcp.generate(RandomBoards(4, 4, 1), 7, unique=True, budget=Budget(attempts=300))
    with pytest.raises(GenerationError, match="may have run out"):
        list(boards)


def test_a_spent_solver_budget_lets_no_unproved_board_out():
    tiny = Budget(conflicts=1, assumptions=2)
    assert_sound(list(nogcp.generate(STATIC, 60, line="exact", budget=tiny)))


@pytest.mark.parametrize(
    "size", [(1, 7, 2), (7, 1, 2), (2, 6, 3), (5, 4, 7), (6, 6, 12), (60, 3, 25)]
)
@pytest.mark.parametrize("start", [(0, 0), None])
def test_a_spotted_coin_flip_always_means_a_guess(size, start):
    """Shortcuts must keep the first attempt of just the boards that the oracle finishes."""
    setting, efforts = RandomBoards(*size, start=start, first_click="safe"), []
    finished = [nogcp.grade_board(board).finished for board in nogcp.sample(setting, 400)]
    list(nogcp.generate(setting, 400, line="exact", on_effort=efforts.append))
    assert [effort.attempts == 1 for effort in efforts] == finished


@pytest.mark.parametrize("width", [59, 60, 61, 62, 63, 64, 65, 70, 130])
def test_shortcuts_change_nothing_on_wide_boards(width):
    setting = RandomBoards(width, 3, width // 4, start=(1, width - 1))
    assert list(nogcp.generate(setting, 60)) == list(nogcp.generate(setting, 60, shortcuts=False))
    for board in nogcp.sample(setting, 30):
        assert nogcp.grade_board(board) == nogcp.grade_board(board, shortcuts=False)
