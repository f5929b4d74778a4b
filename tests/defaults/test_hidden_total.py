"""A hidden total is part of a board: every file carries it, and every command obeys it."""

import json
import warnings
from dataclasses import replace

import pandas as pd
import pytest
from helpers import ROOT

import nogcp
from nogcp import Board, InputError, RandomBoards

RELEASE = ROOT / "tests" / "stored" / "release-1.2"
FAMILY = RandomBoards(9, 9, 15)
#: Only the total shows that the last cell is safe.
NEEDS_IT = Board(4, 1, id="x", mines=[(0, 2)], start=(0, 0))


@pytest.fixture(scope="module")
def table():
    return nogcp.study(FAMILY, 400, no_total=True, cell_boards=0).boards


def test_a_study_keeps_its_grades_and_its_layouts(table):
    shown = nogcp.grade(nogcp.sample(FAMILY, 400))
    assert (shown.grade != table.grade).sum() == 54
    for again in nogcp.grade(table), nogcp.grade(shown, no_total=True):
        pd.testing.assert_frame_equal(again, table)
    assert table.id[0] == "9x9m15-nototal-s0-0"
    assert table.board[0] == shown.board[0].replace("ng1/9x9/", "ng4/9x9/i/")


@pytest.mark.parametrize("to", ["json", "csv", "code", "parquet"])
def test_each_format_that_holds_it_keeps_every_grade(table, to, tmp_path):
    (tmp_path / "boards").write_bytes(nogcp.convert(table, to))
    assert list(nogcp.grade(tmp_path / "boards").grade) == list(table.grade)


def test_a_typed_grid_holds_it(table):
    for row in table.head(60).itertuples():
        with pytest.warns(nogcp.NogcpWarning, match="drops the first click$"):
            layout = nogcp.parse(nogcp.convert(row.board, "grid"))
        assert nogcp.grade_board(nogcp.with_start(layout, FAMILY.start)).grade == row.grade


@pytest.mark.parametrize("to", ["mbf", "mine", "tatham", "tametsi"])
def test_a_format_that_would_show_it_refuses(to):
    with pytest.raises(InputError, match="cannot hold a hidden total"):
        nogcp.convert(replace(NEEDS_IT, no_total=True), to)


@pytest.mark.parametrize(
    "command",
    [
        "grade --features",
        "grade --plain",
        "steps --keys",
        "forced",
        "explain --json",
        "probability",
        "encode --to opb",
        "review",
        "clue",
        "convert --to play",
        "convert --to html",
    ],
)
def test_the_key_does_what_the_option_does(cli, command):
    game = replace(NEEDS_IT, moves=[("open", 0, 3)])
    shown, hidden = (nogcp.convert(replace(game, no_total=hides)) for hides in (False, True))
    by_key = cli(*command.split(), "-", input=hidden).stdout
    assert by_key == cli(*command.split(), "-", "--no-total", input=shown).stdout
    assert by_key != cli(*command.split(), "-", input=shown).stdout


def test_the_other_functions_obey_the_key(tmp_path):
    hidden = replace(NEEDS_IT, no_total=True)
    assert nogcp.audit(NEEDS_IT) and not nogcp.audit(hidden)
    assert nogcp.compare([NEEDS_IT, hidden], ["pair"]).manifest["oracle"]["guess"] == 1
    assert nogcp.autoplay([hidden], ["local"]).policies.guesses[0] == 1
    assert RandomBoards.like(hidden).no_total
    nogcp.grade([hidden], certificates=tmp_path)
    assert json.loads((tmp_path / "1.json").read_text())["certificate"]["verdict"] == "guess"


def test_a_puzzle_without_a_total_has_none_to_hide():
    with warnings.catch_warnings(action="error"):
        assert nogcp.grade("ng1/3x1/ng1/e", no_total=True).board[0] == "ng1/3x1/ng1/e"


def test_the_runs_of_the_last_release_get_it_from_their_manifest():
    study = nogcp.Study(RELEASE / "study-no-total")
    stored = pd.read_csv(study.folder / "boards.csv")
    assert list(nogcp.grade(stored).grade) != list(stored.grade)
    for source in study.boards, study.folder / "boards.csv":
        again = nogcp.grade(source)
        assert (list(again.id), list(again.grade)) == (list(stored.id), list(stored.grade))
    assert set(nogcp.Comparison(RELEASE / "compare-no-total").differences.board.str[:3]) == {"ng4"}
    assert [game.no_total for game in nogcp.Autoplay(RELEASE / "autoplay").games] == 3 * [True]
    made = nogcp.generate("beginner", 3, no_total=True)
    stored_boards = nogcp.read(RELEASE / "generated-no-total.jsonl")
    assert [replace(b, id="") for b in made] == [replace(b, id="") for b in stored_boards]
