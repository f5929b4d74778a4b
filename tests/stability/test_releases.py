"""What a release promises: its interface, and that its files open in every later one."""

import inspect
import json
import shutil
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from helpers import ROOT
from interface import interface

import nogcp
from nogcp import Board, RandomBoards
from nogcp.model.board import SHAPE_KEYS
from nogcp.studies.chunks import StudyChunk
from nogcp.studies.trial import Trial

STORED = ROOT / "tests" / "stored"
#: Files that nogcp 1.1.0 wrote, at commit 2ce79da.
RELEASE = STORED / "release-1.1"
SWEEP = [RandomBoards(6, 6, 6), RandomBoards(6, 6, 8)]
SHAPED = {
    "hex": RandomBoards(6, 6, 6, grid="hex", wrap=True),
    "like": RandomBoards.like(Board(5, 5, holes=[(2, 2)], blanks=[(0, 0), (0, 1)]), 4),
}
#: The runs in that folder: each one's function, arguments and options.
RUNS = {
    "study": (nogcp.study, [SWEEP[1], 8], {"cell_boards": 2, "features": True}),
    "shaped-study": (nogcp.study, [list(SHAPED.values()), 8], {"cell_boards": 2}),
    "compare": (nogcp.compare, [RandomBoards(4, 4, 2), ["count", "pair"], 210], {}),
    "shaped-compare": (nogcp.compare, [SHAPED["like"], ["subset", "exact"], 210], {}),
}
TABLES = {"study": ["boards", "coverage", "outcomes"], "compare": ["lines", "pairs", "differences"]}


def run(name, **more):
    function, arguments, options = RUNS[name]
    return function(*arguments, seed=1, **options, **more)


def results():
    """One of each kind of object that a user is handed, with no list in it left empty."""
    position = nogcp.parse("1..1\n..2.")
    game = Board(6, 1, mines=[(0, 2), (0, 5)], start=(0, 0), moves=[("flag", 0, 2)], player="Ada")
    seen, efforts = [], []
    nogcp.rule("spy")(lambda position: seen.append(position) or {})
    nogcp.forced(position, "spy")
    nogcp.rule("rash")(lambda position: dict.fromkeys(position.undecided, True))
    with pytest.raises(nogcp.UnsoundRule) as unsound:
        nogcp.forced(position, "rash")
    with pytest.raises(nogcp.InputError) as bad:
        Board(0, 0)
    list(nogcp.generate(SWEEP[0], 1, on_effort=efforts.append))
    return {
        "Audit": nogcp.audit([game]),
        "Board": Board(2, 1, regions=[{"name": "red", "cells": [(0, 0)], "count": 1}]),
        "Budget": nogcp.Budget(),
        "Comparison": nogcp.Comparison(RELEASE / "finished-compare"),
        "Effort": efforts[0],
        "Explanation": nogcp.explain(position),
        "Forced": nogcp.forced(position),
        "Grade": nogcp.grade_board(game),
        "InputError": bad.value,
        "Position": seen[0],
        "Probability": nogcp.probability(position),
        "Rating": nogcp.rate([game]),
        "Review": nogcp.review(game),
        "Study": nogcp.Study(RELEASE / "finished-study"),
        "UnsoundRule": unsound.value,
    }


def members(path, value):
    """What can be reached from a result, as lines of text."""
    kinds = (Board, Path, Mapping, pd.DataFrame, ValueError, nogcp.NogcpError, frozenset, str)
    yield from (f"{path}: {kind.__name__}" for kind in kinds if isinstance(value, kind))
    yield path
    if inspect.ismethod(value):
        parameters = enumerate(inspect.signature(value).parameters)
        yield from (f"{path}({name}): place {place}" for place, name in parameters)
    elif isinstance(value, pd.DataFrame):
        yield from (f"{path}[{column!r}]" for column in value)
    elif type(value).__module__.startswith("nogcp.") and not isinstance(value, str):
        if isinstance(value, Board) and path != "Board":
            return
        inherited = dir(tuple) + dir(Exception)
        for name in dir(value):
            is_own = name not in inherited or name in getattr(value, "__dict__", ())
            if (is_own or name in getattr(value, "_fields", ())) and not name.startswith("_"):
                yield from members(f"{path}.{name}", getattr(value, name))
    elif isinstance(value, tuple | list):
        for item in value:
            if type(item).__module__.startswith("nogcp."):
                yield from members(f"{path}[]", item)


def all_members():
    return sorted({line for name, value in results().items() for line in members(name, value)})


def check_table(table, stored):
    """The table must have all that a CSV file has. It may have gained columns."""
    expected = pd.read_csv(stored, dtype=table.dtypes.to_dict())
    pd.testing.assert_frame_equal(table[list(expected)], expected)


def test_the_public_interface_keeps_all_that_was_released():
    """A line that has gone is a break."""
    promised = {
        line for file in STORED.glob("interface*.txt") for line in file.read_text().splitlines()
    }
    renamed = {"nogcp encode file: required": "nogcp encode files: required"}  # It is never typed.
    # For random boards, None is still 1,000.
    renamed |= {"nogcp study -n: 1000": "nogcp study -n: None"}
    renamed |= {"study(n): place 1, 1000": "study(n): place 1, None"}
    assert {renamed.get(line, line) for line in promised} - set(interface()) == set()


def test_results_keep_all_the_attributes_that_were_released():
    promised = (RELEASE / "members.txt").read_text().splitlines()
    assert {line for line in promised if "unpacks as" not in line} - set(all_members()) == set()


def test_a_move_of_a_review_unpacks_into_three_and_is_compared_whole():
    game = Board(6, 1, mines=[(0, 2), (0, 5)], start=(0, 0), moves=[("flag", 0, 2)], times=[1.5])
    (judged,) = nogcp.review(game).moves
    move, verdict, rule = judged
    assert (move, verdict, rule, judged.seconds) == (("flag", 0, 2), "proved", "count", 1.5)
    assert judged != nogcp.review(replace(game, times=[2.5])).moves[0]


def test_a_version_1_record_opens_whole():
    assert list(nogcp.read(STORED / "v1/records.jsonl")) == [
        Board(
            4,
            3,
            mines=[(0, 2), (2, 0)],
            start=(2, 3),
            clues=[(0, 0, 0), (1, 0, None)],
            flags=[(0, 2)],
            row_counts=[1, None, 1],
            col_counts=[1, 0, 1, None],
            total=2,
            moves=[("flag", 2, 0), ("open", 0, 3)],
            id="every key",
            line="whatif:1",
            no_total=True,
            grade="count",
            seed=7,
            index=3,
        )
    ]


def test_a_version_1_dataset_opens_and_grades_the_same():
    file = STORED / "v1/dataset.csv"
    table = nogcp.grade(nogcp.read(file))
    pd.testing.assert_frame_equal(table, pd.read_csv(file, dtype=table.dtypes.to_dict()))


def without_ids(boards):
    return [replace(board, id="") for board in boards]


def test_a_seed_generates_the_stored_boards():
    stored = list(nogcp.read(STORED / "v1/generated.jsonl"))
    puzzles = RandomBoards(6, 6, 8, kind="static", numbers=8)
    made = [*nogcp.generate("intermediate", 3, seed=1), *nogcp.generate(puzzles, 3, seed=1)]
    assert without_ids(stored) == without_ids(made)


def test_version_2_files_open_whole():
    boards = list(nogcp.read(STORED / "v2/records.jsonl"))
    assert nogcp.convert(boards) == (STORED / "v2/records.jsonl").read_bytes()
    assert {key for board in boards for key in nogcp.to_record(board)} >= SHAPE_KEYS.keys()
    for source in boards, nogcp.read(STORED / "v2/dataset.csv"):
        table = nogcp.grade(source)
        stored = pd.read_csv(STORED / "v2/dataset.csv", dtype=table.dtypes.to_dict())
        pd.testing.assert_frame_equal(table, stored)
    for name, setting in SHAPED.items():
        stored = list(nogcp.read(STORED / f"v2/generated-{name}.jsonl"))
        assert without_ids(stored) == without_ids(nogcp.generate(setting, 3, seed=1))


def check_same_results(name, found, fresh):
    """Times and counts of work are left out, because a later solver may need less."""
    for table in TABLES[name.removeprefix("shaped-")]:
        stored = getattr(found, table)
        stored = stored.drop(
            columns=["cpu_seconds", "assumptions", "solver_calls"], errors="ignore"
        )
        assert len(stored)
        pd.testing.assert_frame_equal(stored, getattr(fresh, table)[list(stored)])


def watch_chunks(monkeypatch):
    """The names of the chunks that are computed from now on."""
    computed = []
    for kind in StudyChunk, Trial:
        monkeypatch.setattr(
            kind, "compute", lambda self, do=kind.compute: computed.append(self.name) or do(self)
        )
    return computed


@pytest.mark.parametrize(("name", "kind"), [("study", nogcp.Study), ("compare", nogcp.Comparison)])
def test_a_finished_run_opens_and_is_not_run_again(tmp_path, monkeypatch, name, kind):
    stored = RELEASE / f"finished-{name}"
    check_same_results(name, kind(stored), run(name))
    computed, folder = watch_chunks(monkeypatch), shutil.copytree(stored, tmp_path / "run")
    assert run(name, out=folder).manifest == json.loads((stored / "manifest.json").read_text())
    assert computed == []
    for file in stored.iterdir():
        assert (folder / file.name).read_bytes() == file.read_bytes()


@pytest.mark.parametrize("name", RUNS)
def test_a_half_finished_run_of_an_older_release_is_refused_and_left_untouched(tmp_path, name):
    stored = RELEASE / f"half-finished-{name}"
    folder = shutil.copytree(stored, tmp_path / "run")
    with pytest.raises(nogcp.InputError, match=r"only nogcp 1\.1\.0, which began it, can finish"):
        run(name, out=folder)
    assert contents(folder) == contents(stored)


def contents(folder):
    return {f.relative_to(folder): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


def test_a_table_of_steps_opens_and_is_made_again():
    check_table(nogcp.steps(RELEASE / "campaign.jsonl"), RELEASE / "steps.csv")
    stored = pd.read_csv(RELEASE / "steps.csv")
    for position, row in zip(nogcp.read(RELEASE / "steps.csv"), stored.itertuples(), strict=True):
        decided = {*position.flags, *(clue[:2] for clue in position.clues)}
        assert position.width * position.height - len(decided) == row.undecided
        result = nogcp.forced(position, row.rule, trust_flags=True)
        assert len(result.safe + result.mines) >= row.proved


def test_a_parquet_dataset_opens_and_grades_the_same():
    pytest.importorskip("pyarrow")
    stored = pd.read_parquet(RELEASE / "dataset.parquet")
    table = nogcp.grade(RELEASE / "dataset.parquet", features=True)
    pd.testing.assert_frame_equal(table[list(stored)], stored.astype(table.dtypes[list(stored)]))


@pytest.mark.parametrize(
    ("name", "notes"),
    [
        ("campaign", {"difficulty", "teaches"}),
        ("log", {"moves", "player", "attempt", "times", "hints"}),
    ],
)
def test_records_keep_their_notes(name, notes):
    """Only a campaign's `explanation` is not read back, because it is there for a game engine."""
    file = RELEASE / f"{name}.jsonl"
    records = [json.loads(line) for line in file.read_text().splitlines()]
    assert {key for record in records for key in record} >= notes
    for record, board in zip(records, nogcp.read(file), strict=True):
        record.pop("explanation", None)
        assert json.loads(nogcp.convert([board])) == record


def test_a_campaign_passes_its_audit_and_keeps_its_difficulties():
    levels = list(nogcp.read(RELEASE / "campaign.jsonl"))
    assert nogcp.audit(levels, unique=True).passed
    for level in levels:
        assert nogcp.grade_board(level, level.line).difficulty == level.difficulty


def test_a_log_of_play_is_reviewed_and_rated_the_same(cli):
    cli("review", RELEASE / "log.jsonl", "--out", "review.csv")
    check_table(pd.read_csv("review.csv"), RELEASE / "review.csv")
    rating = nogcp.rate(RELEASE / "log.jsonl")
    check_table(rating.players, RELEASE / "players.csv")
    check_table(rating.puzzles, RELEASE / "puzzles.csv")


def test_an_interrupted_generate_of_an_older_release_is_left_untouched(cli):
    (journal,) = (RELEASE / "interrupted").iterdir()
    shutil.copy(journal, ".")
    order = ["generate", "--preset", "beginner", "-n", 9, "--seed", 1]
    assert "another nogcp" in cli(*order, "--out", "pack.jsonl").stderr
    assert Path("pack.jsonl").read_text() == cli(*order).stdout
    assert Path(journal.name).read_bytes() == journal.read_bytes()
