"""What a release promises: its interface, and that its files open in every later one."""

import shutil

import pandas as pd
from helpers import ROOT
from interface import interface

import nogcp
from nogcp import Board, RandomBoards
from nogcp.studies.chunks import StudyChunk

STORED = ROOT / "tests" / "stored"
SWEEP = [RandomBoards(6, 6, 6), RandomBoards(6, 6, 8)]


def test_the_public_interface_keeps_all_that_was_released():
    """A line that has gone is a break."""
    assert set((STORED / "interface.txt").read_text().splitlines()) - set(interface()) == set()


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


def test_a_half_finished_version_1_run_resumes_with_its_stored_work(tmp_path, monkeypatch):
    fresh = nogcp.study(SWEEP, 20, seed=1, cell_boards=0)
    computed, compute = [], StudyChunk.compute
    monkeypatch.setattr(
        StudyChunk, "compute", lambda self: computed.append(self.name) or compute(self)
    )
    folder = shutil.copytree(STORED / "v1/half-finished", tmp_path / "run")
    resumed = nogcp.study(SWEEP, 20, seed=1, cell_boards=0, out=folder)
    assert computed == ["boards-1-0-19"]
    assert resumed.boards.equals(fresh.boards)
    assert resumed.coverage.equals(fresh.coverage)


def test_a_seed_generates_the_stored_boards():
    stored = list(nogcp.read(STORED / "v1/generated.jsonl"))
    puzzles = RandomBoards(6, 6, 8, kind="static", numbers=8)
    assert stored == [
        *nogcp.generate("intermediate", 3, seed=1),
        *nogcp.generate(puzzles, 3, seed=1),
    ]
