"""Boards whose clues are not counts: the solver against brute force, and against the auditor."""

import runpy
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from helpers import SHARED, closed_cells, needs_shared, proved, shared_cases
from pysat.formula import CNF
from pysat.solvers import Minisat22
from variant_boards import KINDS, LAWS, NEW_LAWS, fits, fitting_layouts, random_variant

import nogcp
from nogcp import Board, Budget, InputError, Position, RandomBoards
from nogcp.auditor.replay import Replay
from nogcp.rules.lines import parse_line

PUZZLES = [random_variant(seed, classic=False) for seed in range(130)]
GAMES = [random_variant(seed, classic=True, most_closed=14) for seed in range(70)]


def forced_by(board, layouts):
    values = {cell: {int(cell in mines) for mines in layouts} for cell in closed_cells(board)}
    return {(cell, *own) for cell, own in values.items() if len(own) == 1}


def test_the_samples_have_every_kind_of_clue():
    for boards in PUZZLES, GAMES:
        assert {board.numbers for board in boards} == set(KINDS)
        assert {law for board in boards for law in board.laws} == {*LAWS, *NEW_LAWS}
        assert any(board.marks for board in boards) and any(board.regions for board in boards)
    assert any(board.mine_numbers for board in GAMES)


@pytest.mark.thorough
def test_the_oracle_the_chances_and_the_clauses_equal_brute_force():
    for place, puzzle in enumerate(PUZZLES):
        board = replace(puzzle, mines=None)
        layouts, closed = fitting_layouts(board), closed_cells(board)
        for options in {}, {"shortcuts": False, "backend": "cpsat" if place % 4 == 0 else "sat"}:
            assert proved(nogcp.forced(board, **options)) == forced_by(board, layouts), board
        chances = {c: Fraction(sum(c in each for each in layouts), len(layouts)) for c in closed}
        assert nogcp.probability(board).exact == chances, board
        with Minisat22(bootstrap_with=CNF(from_string=nogcp.encode(board)).clauses) as solver:
            found = 0
            while solver.solve():
                found, cells = found + 1, solver.get_model()[: board.width * board.height]
                solver.add_clause([-x for x in cells if divmod(abs(x) - 1, board.width) in closed])
            free = sum(row * board.width + col >= len(cells) for row, col in closed)
            assert found << free == len(layouts), board


@pytest.mark.parametrize(
    "line",
    ["count", "subset", "pair", "chain:1", "chain:2/count", "whatif:1", "whatif:2", "enum:6"],
)
def test_each_line_proves_just_what_its_twin_in_the_auditor_does(line):
    assert_as_the_auditor(line, [*PUZZLES[::3], *GAMES[1::3]])


@pytest.mark.parametrize("line", ["clues:3", "lp", "exact"])
def test_so_do_the_lines_that_need_a_solver(line):
    assert_as_the_auditor(line, [*PUZZLES[::6], *GAMES[::6]])


def assert_as_the_auditor(line, boards):
    for board in boards:
        replay = Replay(board, Budget())
        result = nogcp.grade_board(board, line)
        assert replay.play(parse_line(line)) == result.finished, board
        if not result.finished:
            assert round((1 - result.decided) * len(replay.cells)) == len(replay.known.undecided)
        assert nogcp.grade_board(board, line, shortcuts=False) == result


@needs_shared
@pytest.mark.parametrize("name", ["clues", "own"])
def test_the_reference_cases(name):
    runpy.run_path(SHARED / "cases" / "own.py")
    for board, record in shared_cases(name):
        expected, result, forced = record["expect"], nogcp.grade_board(board), nogcp.forced(board)
        assert result.grade == expected["grade"], board.id
        assert +Counter(result.rounds) == expected.get("rounds", {}), board.id
        cells = {"safe": [*map(list, forced.safe)], "mines": [*map(list, forced.mines)]}
        assert cells == expected["forced"], board.id


def test_each_step_of_a_proof_is_forced_in_the_position_before_it():
    chains = 0
    for board in *PUZZLES[::2], *GAMES:
        proof = nogcp.explain(board)
        assert proof.solved == nogcp.grade_board(board).finished
        for place, step in enumerate(proof.steps):
            before = proof.position_after(place)
            forced = nogcp.forced(before, step.rule, trust_flags=True)
            assert set(step.safe) <= set(forced.safe) and set(step.mines) <= set(forced.mines)
            chains += bool(step.chain)
        end = proof.position_after(len(proof.steps))
        assert all(fits(end, set(mines)) for mines in proof.witnesses)
    assert chains > 3


def test_words_name_laws_marks_and_numbers_on_mines():
    def first_step(**fields):
        step = nogcp.explain(Board(**fields)).steps[0]
        return step.clues, step.text

    block = {"width": 2, "height": 2, "clues": [(0, 0, None), (0, 1, None), (1, 0, None)]}
    assert first_step(**block, laws=["quad"]) == (
        ("quad r0c0",),
        "The 2x2 block at r0c0 allows 1 to 4 mines, and has 0 with 1 cell left. "
        "So it must be 1, and r1c1 is a mine.",
    )
    line = {"name": "a", "cells": [(0, 0), (0, 1), (0, 2)], "count": 2, "mark": "apart"}
    assert "The -2- of region a" in first_step(width=3, height=1, regions=[line])[1]
    proof = nogcp.explain(Board(6, 1, mines=[(0, 1), (0, 5)], start=(0, 0), mine_numbers=[(0, 1)]))
    assert "The 0 on the mine at r0c1" in proof.steps[1].text
    assert (proof.steps[1].clues, proof.steps[1].rests_on) == (("r0c1",), (0,))


def test_a_law_counts_as_one_clue_but_a_proof_names_only_the_pieces_that_it_needs():
    order = {"method": "repair", "needs": "whatif:1", "seed": 3}
    (board,) = nogcp.generate(
        nogcp.RandomBoards(6, 6, 10, laws=["dual"], first_click="safe"), **order
    )
    least = nogcp.grade([board], features=True).min_clues[0]
    steps = nogcp.explain(board, f"clues:{least}").steps
    pieces = [sum(name.startswith("dual") for name in step.clues) for step in steps]
    assert 1 < max(pieces) < 20
    assert max(len(s.clues) - n + bool(n) for s, n in zip(steps, pieces, strict=True)) <= least


def test_a_users_rule_sees_only_plain_counts_and_nothing_hidden():
    seen = []
    nogcp.rule("watching")(lambda position: seen.append(position) or {})
    for board in GAMES:
        seen.clear()
        nogcp.grade_board(board, "watching+exact")
        nogcp.audit([board], "watching+pair")
        for position in seen:
            shown, opened = position.board, {clue[:2] for clue in position.board.clues}
            assert not (shown.mines or shown.too_high or shown.mine_numbers)
            assert {mark[:2] for mark in shown.marks} <= opened
            for clue in position.clues:
                assert len(clue.cells.intersection(board.mines)) == clue.need
            assert Position.of(shown).undecided == position.undecided


def test_an_unsound_rule_is_caught():
    nogcp.rule("rash")(lambda position: {min(position.undecided): False})
    with pytest.raises(nogcp.UnsoundRule, match="ng3/"):
        nogcp.grade_board(Board(3, 1, numbers="groups", clues=[(0, 1, 1)]), "rash")


def test_a_game_that_follows_the_proof_is_won_and_reviewed_as_proved():
    won = 0
    for board in GAMES:
        proof, game = nogcp.explain(board), nogcp.Game(board)
        assert game.position.board.clues == proof.position.clues
        for step in proof.steps:
            for action, cells in (game.flag, step.mines), (game.open, step.safe):
                for cell in cells:
                    if game.status == "playing" and cell in game.position.undecided:
                        action(cell)
        assert nogcp.review(game.record()).logic_clear == proof.solved == (game.status == "won")
        after = nogcp.forced(game.record(), after="last", trust_flags=True)
        assert after.verdict == ("done" if proof.solved else "must_guess")
        won += proof.solved
    assert won > 20


def test_the_rows_of_steps_are_positions_in_which_their_rule_proves_as_much():
    for no_total in False, True:
        for row in nogcp.steps(GAMES[::3], no_total=no_total, keys=True).itertuples():
            forced = nogcp.forced(nogcp.parse(row.position), trust_flags=True)
            assert len(forced.safe + forced.mines) == len(f"{row.safe} {row.mines}".split())


def test_clues_that_contradict_a_law_are_named():
    with pytest.raises(InputError, match=r"needed for that: r0c0 \(0\), quad r0c0"):
        nogcp.forced(Board(2, 2, clues=[(0, 0, 0)], laws=["quad"]))
    with pytest.raises(InputError, match=r"cannot be met: r0c0 \(1,1\)"):
        nogcp.forced(Board(2, 1, clues=[(0, 0, [1, 1])], numbers="walls"))


def test_a_proved_mine_that_would_show_a_number_spares_a_guess():
    board = Board(6, 1, mines=[(0, 1), (0, 5)], start=(0, 0), mine_numbers=[(0, 1)])
    assert nogcp.forced(board).verdict == "stalled"
    verdicts = [
        nogcp.review(replace(board, moves=[*flags, ("open", 0, 2)])).moves[-1].verdict
        for flags in ([], [("flag", 0, 1)])
    ]
    assert verdicts == ["needless_guess", "proved"]


def test_a_chain_ends_at_the_first_clue_that_it_breaks():
    family, chains = RandomBoards(6, 6, 10, laws=["quad"]), 0
    boards = [*nogcp.generate(family, 12, method="repair", needs="whatif:1")]
    boards += nogcp.generate("intermediate", 8, needs="whatif:1")
    for proof in map(nogcp.explain, boards):
        for place, step in enumerate(proof.steps):
            position, supposed = Position.of(proof.position_after(place)), {}
            for link in step.chain[:-2]:
                supposed |= dict.fromkeys(link.safe, False) | dict.fromkeys(link.mines, True)
                clues = (clue for clue in position.all_clues if clue.name != "total")
                assert all(clue.allows(supposed) for clue in clues), step.text
            chains += bool(step.chain)
    assert chains >= 20


def test_a_step_gives_its_reason():
    liar = Board(2, 2, numbers="liar", clues=[(0, 0, 4)])
    assert nogcp.explain(liar).steps[0].text == (
        "The 4 at r0c0 allows 3 mines, and has 0 with 3 cells left. "
        "So r0c1, r1c0 and r1c1 are mines."
    )
    sight = Board(4, 1, numbers="sight", clues=[(0, 0, 2)])
    assert "now depends only on r0c1 and r0c2" in nogcp.explain(sight).steps[0].text
    walls = Board(2, 2, numbers="walls", clues=[(0, 0, [2])])
    assert nogcp.explain(walls).steps[0].text == (
        "The 2 at r0c0 can still be met in 2 ways: with mines at r0c1 and r1c1; "
        "or with mines at r1c0 and r1c1. In each, r1c1 is a mine."
    )


def test_all_clues_let_a_users_rule_do_what_count_does():
    @nogcp.rule("alone")
    def alone(position):
        values = ((clue, cell) for clue in position.all_clues for cell in clue.cells)
        return {
            cell: not mine
            for clue, cell in values
            for mine in (False, True)
            if not clue.allows({cell: mine, (99, 99): True})
        }

    for board in GAMES[::2]:
        ours, theirs = nogcp.grade_board(board, "alone"), nogcp.grade_board(board, "count")
        assert (ours.finished, ours.decided) == (theirs.finished, theirs.decided), board


def test_a_rule_that_reads_only_the_counts_is_told_so_once():
    nogcp.rule("blind")(lambda position: {})
    with pytest.warns(nogcp.NogcpWarning, match="all_clues") as caught:
        nogcp.grade([Board(3, 1, numbers="groups", clues=[(0, 1, 1)])] * 3, "blind")
    assert len(caught) == 1
