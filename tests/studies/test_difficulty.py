"""`steps`, `--features`, and the designer's tools that rest on them."""

import math
import sys
from dataclasses import replace
from itertools import pairwise, product
from pathlib import Path

import pandas as pd
import pytest
from helpers import (
    LADDER,
    json_lines,
    needs_shared,
    proved,
    random_shaped_board,
    shared_cases,
    transformed,
)
from pysat.formula import CNF
from pysat.solvers import Glucose4

import nogcp
from nogcp import Board, Budget, InputError, NogcpWarning, RandomBoards

PUZZLES = RandomBoards(7, 7, 10, kind="static", numbers=12)
WEIGHTS = {"count": 1, "subset": 3, "pair": 4, "whatif:1": 30, "whatif:2": 60, "exact": 90}
HEART = [".........", ".***.***.", "*...*...*", "*.......*", "*.......*"]
HEART += [".*.....*.", "..*...*..", "...*.*...", "....*...."]


def records(table):
    return table.astype(object).where(table.notna(), None).to_dict("records")


@pytest.fixture(scope="module")
def pack():
    mix = {"count": 969, "subset+pair": 738, "whatif:1": 293}
    return list(nogcp.generate(PUZZLES, mix=mix, max_zeros=3, unique=True))


@pytest.fixture(scope="module")
def boards():
    return [
        *nogcp.generate(RandomBoards(7, 7, 13), mix=dict.fromkeys(LADDER, 2)),
        *nogcp.generate(RandomBoards(6, 6, 12, kind="static"), 6, method="thin", line="exact"),
        *nogcp.sample(RandomBoards(6, 6, 8), 6),
    ]


@needs_shared
def test_the_reference_rows():
    for board, record in shared_cases("steps"):
        expected = record["expect"]["steps"]
        found = records(nogcp.steps(board))
        assert (
            [{key: row[key] for key in expected[0]} for row in found] == expected
            if expected
            else not found
        )


def test_each_row_agrees_with_its_position_taken_by_itself(boards):
    shaped = [random_shaped_board(seed, seed % 2, most_side=5) for seed in range(30)]
    table = nogcp.steps([*boards[::2], *shaped], workers=2)
    assert table.uses_total.any()
    assert table.min_clues.max() > 3
    for row in records(table):
        position = nogcp.parse(row["position"])

        def proves(line, position=position, **options):
            return proved(nogcp.forced(position, line, trust_flags=True, **options))

        graph = nogcp.constraint_graph(position, trust_flags=True)
        assert row["frontier"] == sum(map(len, nogcp.groups(graph)))
        assert row["uses_total"] == (not proves(row["rule"], no_total=True))
        assert proves(f"clues:{row['min_clues']}")
        assert row["min_clues"] == 1 or not proves(f"clues:{row['min_clues'] - 1}")
        assert (
            proves(f"chain:{row['min_chain']}")
            if row["min_chain"] is not None
            else not proves("whatif:1")
        )
        assert not row["min_chain"] or not proves(f"chain:{row['min_chain'] - 1}")
        cell, _ = min(proves(row["rule"]))
        for refute in None, cell:
            text = nogcp.encode(position, trust_flags=True, refute=refute)
            with Glucose4(bootstrap_with=CNF(from_string=text).clauses) as solver:
                assert solver.solve() == (refute is None)


def test_only_a_forced_cell_can_be_refuted(cli):
    command = ["encode", "ng1/3x1/ng1/e", "--to", "opb"]
    assert "not forced" in cli(*command, "--refute", "0,0", status=2).stderr
    assert cli(*command).stdout.startswith("* #variable= 3 #constraint= 2 #equal= 2 intsize= 2\n")


@pytest.mark.parametrize("line", ["exact", "enum:12", "chain:2/count+lp"])
def test_steps_are_the_rounds_of_the_grade_and_a_spent_budget_ends_them(boards, line):
    cut = 0
    for board in boards:
        whole, result = nogcp.steps(board, line), nogcp.grade_board(board, line)
        if result.finished:
            assert whole.rule.value_counts().to_dict() == {
                k: n for k, n in result.rounds.items() if n
            }
        part = records(nogcp.steps(board, line, budget=Budget(assumptions=3, conflicts=1)))
        is_cut = bool(part) and part[-1]["rule"] == "unknown"
        assert is_cut or len(part) == len(whole)
        for some, full in zip(part[: len(part) - is_cut], records(whole), strict=False):
            assert all(value in (None, full[key]) for key, value in some.items())
        cut += is_cut
    assert cut


def test_difficulty_is_the_documented_sum(boards):
    for board in boards:
        result, rows = nogcp.grade_board(board), records(nogcp.steps(board))
        terms = [WEIGHTS[r["rule"]] * math.sqrt(r["undecided"] / r["proved"]) for r in rows]
        expected = pytest.approx(sum(round(term, 3) for term in terms), abs=0.0015)
        assert result.difficulty == (expected if result.finished else None)


def test_features_hold_from_both_sides_and_under_every_symmetry(boards):
    table = nogcp.grade(boards, features=True)
    assert list(table.columns[:-4]) == list(nogcp.grade(boards).columns)
    assert table.layout_key.nunique() == len(boards)
    for board, row in zip(boards, records(table), strict=True):
        for name, least, lowest in ("clues", row["min_clues"], 1), ("chain", row["min_chain"], 0):
            if least is None:
                assert not nogcp.grade_board(
                    board, "exact" if name == "clues" else "whatif:1"
                ).finished
                continue
            assert nogcp.grade_board(board, f"{name}:{least}").finished
            assert least == lowest or not nogcp.grade_board(board, f"{name}:{least - 1}").finished
    for turn in product([False, True], repeat=3):
        turned = nogcp.grade([transformed(board, *turn) for board in boards[::2]], features=True)
        assert records(turned.iloc[:, -4:]) == records(table.iloc[::2, -4:])


def test_a_puzzle_without_its_answer_has_the_same_key(pack):
    keys = nogcp.grade([pack[0], replace(pack[0], mines=None)], features=True).layout_key
    assert keys[0] == keys[1]


def test_a_study_has_the_same_features_and_says_which_formula(tmp_path):
    setting = RandomBoards(6, 6, 7, grid="hex")
    study = nogcp.study(setting, 60, features=True, cell_boards=0, out=tmp_path)
    assert study.boards.equals(nogcp.grade(nogcp.sample(setting, 60), features=True))
    assert study.manifest["parameters"]["features"] == {"difficulty_version": 1}
    with pytest.raises(InputError, match="features differs"):
        nogcp.study(setting, 60, cell_boards=0, out=tmp_path)


def test_difficulty_rises_with_the_grade_and_orders_each_grade(pack):
    results = [nogcp.grade_board(board) for board in pack]
    values = [
        pd.Series([r.difficulty for r in results if r.grade == grade]) for grade in LADDER[:4]
    ]
    assert all(easier.median() < harder.median() for easier, harder in pairwise(values))
    assert all(own.drop_duplicates(keep=False).size >= own.size / 2 for own in values)


@pytest.mark.parametrize("options", [{}, {"method": "repair"}, {"method": "thin"}, {"line": "lp"}])
def test_generate_keeps_to_a_range_of_difficulty(options):
    setting = replace(PUZZLES, numbers=None) if options.get("method") == "thin" else PUZZLES
    made = list(nogcp.generate(setting, 8, difficulty=(60, 90.5), **options))
    assert [board.difficulty for board in made] == [
        nogcp.grade_board(b, b.line).difficulty for b in made
    ]
    assert all(60 <= board.difficulty <= 90.5 for board in made)


def test_both_ends_of_a_range_count(cli):
    first = next(nogcp.generate("beginner"))
    value = nogcp.grade_board(first).difficulty
    order = ["generate", "--preset", "beginner", "--difficulty"]
    for text in f"{value}:{value}", f":{value}", f"{value}:":
        assert nogcp.parse(cli(*order, text).stdout).mines == first.mines
    assert "runs upwards" in cli(*order, "5:4", status=2).stderr


def test_a_campaign_rises_teaches_each_rule_and_passes_the_audit(pack, tmp_path):
    mirrored = [transformed(board, True, False, True) for board in pack[::7]]
    levels = nogcp.campaign([*pack, *mirrored], 60, plot=tmp_path / "curve.png")
    results = [nogcp.grade_board(board) for board in pack]
    rising = [board.difficulty for board in levels if not board.teaches]
    gaps = [later - earlier for earlier, later in pairwise(rising)]
    assert (len(levels), min(gaps) >= 0) == (60, True)
    assert rising[-1] == max(result.difficulty for result in results)
    on_offer = sorted(result.difficulty for result in results)
    assert max(gaps) <= 2 * sum(gaps) / len(gaps) + max(b - a for a, b in pairwise(on_offer))
    assert min(gaps) > sum(gaps) / len(gaps) / 2
    assert [board.teaches for board in levels if board.teaches] == LADDER[:4]
    for grade in LADDER[:4]:
        first = next(board for board in levels if board.grade == grade)
        fewest = min(result.rounds[grade] for result in results if result.grade == grade)
        assert (first.teaches, nogcp.grade_board(first).rounds[grade]) == (grade, fewest)
    assert nogcp.audit(levels, unique=True, max_zeros=3)
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")


def test_a_campaign_takes_every_board_if_it_must_and_no_more(cli, pack):
    few = pack[::200]
    given = nogcp.convert([*few, transformed(few[0], True, True, True), Board(2, 1, total=1)])
    result = cli("campaign", "-", "-n", 10, "--hints", input=given)
    assert "1 board that the line does not finish" in result.stderr
    levels = json_lines(result.stdout)
    assert sorted(level["id"] for level in levels) == sorted(board.id for board in few)
    assert all(level["explanation"]["solved"] for level in levels)
    assert "the input has 10" in cli("campaign", "-", "-n", 11, input=given, status=2).stderr


def assert_no_number_to_spare(puzzle, given, line):
    assert nogcp.audit(puzzle)
    assert (puzzle.mines, puzzle.line) == (given.mines, line)
    for added in set(puzzle.clues) - set(given.clues):
        before = [clue for clue in given.clues if clue[:2] == added[:2]]
        fewer = replace(puzzle, clues=[*before, *(clue for clue in puzzle.clues if clue != added)])
        assert fewer.is_bare or not nogcp.grade_board(fewer, line).finished


def test_a_drawn_heart_becomes_a_puzzle(cli):
    drawing = "\n".join(HEART)
    for options in [], ["--no-line-counts"], ["--seed", 1]:
        result = cli("clue", "-", "--line", "pair", *options, input=drawing)
        puzzle = nogcp.parse(result.stdout)
        assert_no_number_to_spare(puzzle, nogcp.parse(drawing), "pair")
        assert puzzle.has_line_counts == ("--no-line-counts" not in options)
        assert f"{len(puzzle.clues)} numbers" in result.stderr


@pytest.mark.parametrize("line", ["count", "enum:5", "exact"])
def test_clue_works_on_every_shape_and_kind(line):
    added = 0
    for board in (random_shaped_board(seed, seed % 2, most_side=5) for seed in range(60)):
        try:
            puzzle = nogcp.clue(board, line)
        except nogcp.GenerationError:
            assert board.kind == "static"
            continue
        assert_no_number_to_spare(puzzle, board, line)
        added += puzzle.clues != board.clues
    assert added > 10


def test_clue_names_the_cells_that_no_number_reaches(cli):
    block = "*****\n*****\n*****\n.....\n"
    message = cli("clue", "-", "--no-line-counts", input=block, status=1).stderr
    assert "undecided: r0c0, r0c1, r0c2, r0c3, r0c4, r1c0, r1c1, r1c2, r1c3, r1c4\n" in message


@pytest.mark.parametrize("command", ["grade --features", "steps", "forced", "probability"])
def test_parquet_holds_the_same_table_with_its_types(cli, boards, command):
    Path("boards").write_bytes(nogcp.convert([replace(boards[0], id="=1+1"), *boards[-3:]]))
    for name in "t.parquet", "t.csv":
        cli(*command.split(), "boards", "--out", name)
    table = pd.read_parquet("t.parquet", dtype_backend="numpy_nullable")
    as_text = pd.read_csv("t.csv", dtype=table.dtypes.to_dict())
    assert table.id[0] == "=1+1"
    texts = dict.fromkeys(table.select_dtypes("string").columns[1:], "")
    pd.testing.assert_frame_equal(
        *(each.drop(columns="id").fillna(texts) for each in (table, as_text))
    )
    assert table.select_dtypes("number").size or command == "forced"


def test_parquet_and_the_positions_of_steps_are_input(cli, boards):
    given = nogcp.convert(boards[:3])
    cli("grade", "-", "--out", "t.parquet", input=given)
    again = cli("grade", "-", input=Path("t.parquet").read_bytes()).stdout
    assert again == cli("grade", "-", input=given).stdout
    assert nogcp.parse(nogcp.convert(boards[0], "parquet")).mines == boards[0].mines
    for name in "s.csv", "s.parquet":
        cli("steps", "-", "--out", name, input=given)
        positions = list(nogcp.read(name))
        assert [nogcp.convert(p, "code").decode().strip() for p in positions] == list(
            nogcp.steps(boards[:3]).position
        )
        assert positions[1].id == f"{boards[0].id}#2"


def test_without_pyarrow_the_message_says_how_to_get_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    result = cli("grade", "ng1/4x1/s0.0/m2/e", "--out", "t.parquet", status=2)
    assert "pip install pyarrow" in result.stderr
    assert not list(Path().iterdir())


def test_a_records_own_word_for_difficulty_is_left_alone():
    assert nogcp.from_record({"width": 1, "height": 1, "difficulty": "hard"}) == Board(1, 1)
    with pytest.warns(NogcpWarning, match="drops moves"):
        nogcp.convert(Board(1, 1, moves=[("open", 0, 0)]), "parquet")
