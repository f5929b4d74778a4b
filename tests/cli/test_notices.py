"""What could mislead is said: ignored moves and options, repeated ids, and which clues conflict."""

import re
from dataclasses import replace
from itertools import combinations

import pytest
from helpers import all_layouts, clues_of, json_lines, picture, random_position

import nogcp
from nogcp import Board, InputError, NogcpWarning

GAME = Board(6, 1, mines=[(0, 2), (0, 5)], start=(0, 0), moves=[("flag", 0, 2), ("open", 0, 3)])
CODE = "ng1/4x1/s0.0/m2/e"


@pytest.mark.parametrize("command", ["forced", "probability", "explain", "encode --to opb"])
def test_moves_are_made_or_said_to_be_ignored(cli, command):
    def run(*options, board=GAME):
        return cli(*command.split(), "-", *options, input=nogcp.convert(board))

    assert "--after last" in run().stderr
    assert (run("--after", 0).stderr, run("--after", 0).stdout) == ("", run().stdout)
    later = replace(GAME, clues=[(0, 3, 1)], flags=[(0, 2)], moves=[])
    assert run("--after", "last").stdout == run(board=later).stdout != run().stdout


def test_a_lost_game_stops_before_its_last_move_and_too_many_moves_are_refused():
    lost = replace(GAME, moves=[*GAME.moves, ("open", 0, 5)])
    with pytest.warns(NogcpWarning, match="move 3 opens a mine"):
        assert nogcp.forced(lost, after="last").safe == ((0, 4),)
    with pytest.raises(InputError, match="has 3 moves"):
        nogcp.forced(lost, after=4)


def test_on_a_puzzle_only_the_right_moves_count():
    moves = [("flag", 0, 0), ("flag", 0, 4), ("open", 0, 2)]
    puzzle = picture(".2.1.", mines=[(0, 0), (0, 2)], moves=moves)
    result = nogcp.forced(puzzle, after="last")
    assert (result.safe, result.mines) == (((0, 4),), ((0, 2),))


def test_the_clues_that_are_named_conflict_and_none_can_be_left_out():
    sizes = set()
    for seed in range(400):
        board = replace(random_position(seed, 4, 8), mines=None)
        for place, (row, col, number) in enumerate(board.clues[:2]):
            clues = [
                *board.clues[:place],
                (row, col, abs((number or 0) - 1)),
                *board.clues[place + 1 :],
            ]
            slipped = replace(board, clues=clues)
            if all_layouts(slipped):
                continue
            with pytest.raises(InputError, match="contradict") as refusal:
                nogcp.forced(slipped)
            names = re.findall(r"(r\d+c\d+|row \d+|col \d+|total) \(", str(refusal.value))
            assert f"r{row}c{col}" in names
            assert set(names) <= clues_of(slipped).keys()
            assert not all_layouts(slipped, only=names)
            assert all(
                all_layouts(slipped, only=fewer) for fewer in combinations(names, len(names) - 1)
            )
            sizes.add(len(names))
    assert sizes >= {1, 2, 3, 4}


def test_the_audit_names_them_too(cli):
    message = cli("audit", "ng1/3x1/n1g0/e", status=2).stderr
    assert "r0c0 (1), r0c2 (0)" in message


def test_assumptions_with_one_chain_are_one_step():
    counts = {"row_counts": [2, 1, 1, 2, 0], "col_counts": [1, 2, 1, 1, 1]}
    steps = nogcp.explain(picture(".....", ".....", "...1.", ".....", ".1...", **counts)).steps
    assert steps[1].safe == ((1, 2), (1, 3), (1, 4), (2, 2), (2, 4))
    chains = [step.chain[1:] for step in steps if step.chain]
    assert len(set(chains)) == len(chains)


@pytest.mark.parametrize(
    ("command", "warning"),
    [
        (f"grade {CODE} ng1/4x1/s0.0/m1/e", "the id 'code:1' names two different boards"),
        (f"compare {CODE} --lines pair --seed 5", "--seed has no effect"),
        ("compare --preset beginner -n 2 --lines pair --dots zero", "--dots has no effect"),
        (f"grade {CODE} --start 0,1", "--start has no effect"),
        (f"grade {CODE} --symbols closed=x", "--symbols has no effect"),
        (f"forced {CODE} --trust-flags", "--trust-flags has no effect"),
        (f"forced {CODE} --after last", "--after has no effect"),
        ("forced ng1/3x1/ng1/e --no-total", "--no-total has no effect"),
        (f"convert {CODE} --to json --line pair", "--line has no effect"),
        (f"grade {CODE} --out g.json", "g.json will hold csv"),
        ("generate --preset beginner --out g.csv", "g.csv will hold json"),
    ],
)
def test_what_changes_nothing_or_may_surprise_gets_a_warning(cli, command, warning):
    assert f"warning: {warning}" in cli(*command.split()).stderr


@pytest.mark.parametrize("options", [[], ["--next"], ["--cell", "0,0"]])
def test_a_spent_budget_shows_in_the_json_the_text_and_the_page(cli, tmp_path, options):
    command = ["explain", "ng1/5x5/s2.2/m2402160/e", "--max-assumptions", 5, *options]
    (result,) = json_lines(cli(*command, "--json").stdout)
    text = cli(*command, "--html", "page.html").stdout
    assert "exact" not in [step["rule"] for step in result["steps"]]
    assert options or not result["complete"]
    for shown in text, (tmp_path / "page.html").read_text():
        assert ("A budget ran out" in shown) == (not result["complete"])
