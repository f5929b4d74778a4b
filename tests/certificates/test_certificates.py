"""Certificates are checked as an outsider would: by `check.py`, and a DRAT checker of another's."""

import json
import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations
from pathlib import Path

import dratify
import pytest
from helpers import (
    cells_of,
    needs_shared,
    picture,
    random_position,
    random_shaped_board,
    shared_cases,
)
from pysat.solvers import Minisat22

import nogcp
from nogcp import Board, Budget, InputError, NogcpWarning, RandomBoards
from nogcp.certificates import check


def verdict_of(record, proof):
    """`guess`, `no_guess`, or None if the evidence fails."""
    try:
        printed = check.checked(record)
    except check.InvalidError:
        return None
    if printed == "guess":
        return printed
    return "no_guess" if dratify.check_proof(dratify.parse_dimacs(printed), proof).ok else None


def certified(boards, folder, **options):
    """Each board's record and proof, with the verdict that its grade implies."""
    grades = nogcp.grade(boards, certificates=folder, **options).grade
    for number, grade in enumerate(grades, 1):
        proof = folder / f"{number}.drat"
        assert proof.exists() == (grade != "guess")
        record = json.loads((folder / f"{number}.json").read_text())
        yield record, proof.read_text() if proof.exists() else "", as_verdict(grade)


def as_verdict(grade):
    return "guess" if grade == "guess" else "no_guess"


def assert_all_check(boards, folder, **options):
    verdicts = Counter()
    for record, proof, verdict in certified(boards, folder, **options):
        assert verdict_of(record, proof) == verdict, record
        verdicts[verdict] += 1
    return verdicts


@pytest.mark.parametrize("no_total", [False, True])
def test_boards_of_every_kind_and_shape_get_certificates_that_check(tmp_path, no_total):
    boards = [random_shaped_board(seed, bool(seed % 2), most_side=5) for seed in range(120)]
    boards += [replace(random_position(seed), mines=None) for seed in range(40)]
    boards += [*nogcp.sample("expert", 6), *nogcp.generate("intermediate", 2, needs="whatif:2")]
    boards.append(Board(6, 1, mines=[(0, 5)], start=(0, 3), flags=[(0, 1)], no_total=no_total))
    verdicts = assert_all_check(boards, tmp_path, no_total=no_total)
    assert min(verdicts["guess"], verdicts["no_guess"]) > 25


@needs_shared
@pytest.mark.parametrize("name", ["classic", "static", "shapes", "deep"])
def test_the_reference_boards(tmp_path, name):
    cases = shared_cases(name)
    verdicts = assert_all_check([board for board, _ in cases], tmp_path)
    assert verdicts == Counter(as_verdict(record["expect"]["grade"]) for _, record in cases)


@pytest.mark.thorough
def test_a_thousand_expert_boards(tmp_path):
    assert assert_all_check(nogcp.sample("expert", 1000, seed=1), tmp_path)["no_guess"] > 100


def every_tiny_board():
    for empty in Board(3, 2), Board(4, 1), Board(2, 2, grid="cross"):
        cells = cells_of(empty)
        for mines in (some for size in range(len(cells)) for some in combinations(cells, size)):
            for start in set(cells) - set(mines):
                for no_total in (False, True):
                    board = replace(empty, mines=mines, start=start, no_total=no_total)
                    grade = nogcp.grade_board(board, no_total=no_total).grade
                    yield board, check.StatedBoard(json.loads(nogcp.convert([board]))), grade


def is_unsatisfiable(stated, order, total_from):
    formula = check.Formula(stated, {"order": order, "total_from": total_from})
    with Minisat22(bootstrap_with=formula.clauses) as solver:
        return not solver.solve()


def subsets(items):
    return [some for size in range(len(items) + 1) for some in combinations(items, size)]


@pytest.mark.thorough
def test_on_tiny_boards_some_order_refutes_just_the_boards_that_need_no_guess():
    """Using the total sooner only adds to what is known, so the step 0 stands for all."""
    for board, stated, grade in every_tiny_board():
        safe = stated.cells - stated.mines - stated.opened
        orders = (o for some in subsets(board.mines) for o in permutations([*safe, *some]))
        total_from = None if board.no_total else 0
        found = any(is_unsatisfiable(stated, order, total_from) for order in orders)
        assert found == (grade != "guess"), board


def test_on_tiny_boards_some_witnesses_pass_for_just_the_boards_that_need_a_guess():
    """More witnesses that fit never hurt, so all that fit stand for every set."""

    def complaint(stated, opened, witnesses):
        try:
            return check.check_guess(stated, {"open": opened, "witnesses": witnesses})
        except check.InvalidError as error:
            return str(error)

    for board, stated, grade in every_tiny_board():
        found = False
        for opened in subsets(stated.cells - stated.mines - stated.opened):
            layouts = subsets(stated.cells - stated.opened - set(opened))
            fitting = [m for m in layouts if "fit" not in str(complaint(stated, opened, [m]))]
            found |= complaint(stated, opened, fitting) is None
        assert found == (grade == "guess"), board


def test_a_long_count_allows_just_the_layouts_with_that_count():
    size = check.LONGEST_DIRECT + 1
    for count in range(size + 1):
        record = {"version": 1, "width": size, "height": 1, "row_counts": [count]}
        stated = check.StatedBoard(record | {"mines": [[0, col] for col in range(count)]})
        formula = check.Formula(stated, {"order": sorted(stated.cells), "total_from": None})
        with Minisat22(bootstrap_with=formula.clauses[:-1]) as solver:
            for mines in subsets(range(1, size + 1)):
                layout = [x if x in mines else -x for x in range(1, size + 1)]
                assert solver.solve(layout) == (len(mines) == count)


def test_a_tampered_certificate_fails_unless_its_verdict_is_still_true(tmp_path):
    rng, failed = random.Random(1), Counter()
    puzzles = nogcp.sample(RandomBoards(5, 5, 8, kind="static", numbers=5), 15)
    boards = [*nogcp.sample(RandomBoards(7, 7, 11), 40), *puzzles]
    for record, proof, verdict in certified(boards, tmp_path):
        evidence, mines = record["certificate"], record["mines"]
        free = [list(c) for c in cells_of(nogcp.from_record(record)) if list(c) not in mines]
        moved = record | {"mines": [*mines[1:], rng.choice(free)]}
        if verdict_of(moved, proof) is None:
            failed["a moved mine"] += 1
        else:
            assert as_verdict(nogcp.grade_board(nogcp.from_record(moved)).grade) == verdict
        assert verdict_of(record | {"total": len(mines) + 1}, proof) is None
        for row, col, number in record.get("clues", [])[:1]:
            clues = [[row, col, number + 1], *record["clues"][1:]]
            assert verdict_of(record | {"clues": clues}, proof) is None
        if verdict == "guess":
            fewer = evidence | {"witnesses": evidence["witnesses"][:-1]}
            assert verdict_of(record | {"certificate": fewer}, proof) is None
            continue
        failed["a cut proof"] += verdict_of(record, "0\n") is None
        shorter = evidence | {"order": evidence["order"][:-1]}
        assert verdict_of(record | {"certificate": shorter}, proof) is None
        if evidence["total_from"] is not None:
            assert verdict_of(record | {"no_total": True}, proof) is None
    assert failed["a moved mine"] > 30 and failed["a cut proof"] > 3


def run_check(*arguments):
    command = [sys.executable, "-I", "-S", "proofs/check.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_command_leaves_a_checker_that_stands_alone(cli):
    order = "grade", "ng1/3x1/s0.1/m8/e", "ng1/4x1/s0.0/m1/e", "--certificates", "proofs"
    assert cli(*order).stdout == cli(*order[:-2]).stdout == cli(*order, "--workers", 2).stdout
    assert sorted(p.name for p in Path("proofs").iterdir()) == [
        "1.json",
        "2.drat",
        "2.json",
        "check.py",
    ]
    assert (run_check("proofs/1.json").stdout, run_check("proofs/1.json").returncode) == (
        "guess\n",
        0,
    )
    formula = dratify.parse_dimacs(run_check("proofs/2.json").stdout)
    assert dratify.check_proof(formula, Path("proofs/2.drat").read_text()).ok
    assert nogcp.grade("proofs/2.json").board[0] == order[2]
    assert Path("proofs/check.py").read_text().count("\n") <= 400


def test_a_damaged_file_gets_one_sentence(cli):
    cli("grade", "ng1/4x1/s0.0/m1/e", "--certificates", "proofs")
    text = Path("proofs/1.json").read_text()
    record = json.loads(text)
    damaged = [text[:40], "", "[]", "\x1b\xff", "[" * 100_000]
    odd_values = None, "\x1b[2J\n", -1, 10**9, [[]], {}, 1.5
    for key in ["version", "width", "mines", "start", "certificate", "clues", "grid", "regions"]:
        damaged += [json.dumps(record | {key: value}) for value in odd_values]
    read_otherwise = {
        "Grid": "knight",
        "total": None,
        "board": "ng1/3x1/s0.1/m8/e",
        "wrap": "false",
    }
    read_otherwise |= {"no_total": "false", "kind": "static", "laws": ["quad"]}
    damaged += [json.dumps(record | {"version": 2, k: v}) for k, v in read_otherwise.items()]
    for content in damaged:
        Path("bad").write_text(content)
        with pytest.raises(SystemExit) as stop:
            check.main(["bad"])
        assert stop.value.code.startswith("check.py: ") and stop.value.code.isprintable()
    for arguments in [], ["absent"]:
        result = run_check(*arguments)
        assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)


def test_a_spent_budget_gives_a_warning_and_the_other_boards_go_on(tmp_path, monkeypatch):
    def files_of(board, folder, budget):
        with pytest.warns(NogcpWarning, match=r"board 1 .* has no certificate"):
            table = nogcp.grade([board, picture(".1.")], budget=budget, certificates=folder)
        return table.grade[0], sorted(path.name for path in folder.iterdir())

    sparse = next(nogcp.sample(RandomBoards(12, 12, 55, kind="static", numbers=15), 1))
    tiny = Budget(conflicts=1, assumptions=1)
    assert files_of(sparse, tmp_path / "witness", tiny) == ("guess", ["2.json", "check.py"])
    (deep,) = nogcp.generate("intermediate", needs="whatif:2")
    assert files_of(deep, tmp_path / "grade", tiny) == ("unknown", ["2.json", "check.py"])
    monkeypatch.setattr(check, "MOST_CLAUSES", 3)
    easy = next(nogcp.generate("beginner", needs="count"))
    assert files_of(easy, tmp_path / "formula", Budget()) == ("count", ["2.json", "check.py"])


def test_no_file_of_another_run_is_replaced_or_left_in_silence(tmp_path):
    boards = [picture(".1."), picture("1.")]
    nogcp.grade(boards, certificates=tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(InputError, match=r"already has a different 1\.json"):
        nogcp.grade(boards[::-1], certificates=tmp_path)
    with pytest.warns(NogcpWarning, match="after number 1 are from an earlier run"):
        nogcp.grade(boards[:1], certificates=tmp_path)
    assert before == {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(InputError, match="takes no flag on trust"):
        nogcp.grade(boards, certificates=tmp_path, trust_flags=True)
    with pytest.raises(InputError, match="needs a folder"):
        nogcp.grade(boards, certificates=tmp_path / "1.json")


def test_the_table_never_takes_the_place_of_a_certificate(cli):
    for name in "1.drat", "check.py":
        order = "grade", "ng1/4x1/s0.0/m1/e", "--certificates", "proofs", "--out", f"proofs/{name}"
        assert "is for a certificate" in cli(*order, status=2).stderr
    cli("grade", "absent", "--certificates", "proofs", status=2)
    assert not Path("proofs").exists()
