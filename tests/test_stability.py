"""What a release promises: its interface, and that its files open in every later one."""

import json
import shutil
from dataclasses import replace

import pandas as pd
import pytest
from helpers import ROOT
from interface import interface

import nogcp
from nogcp import Board, RandomBoards
from nogcp.model.board import SHAPE_KEYS
from nogcp.studies.chunks import StudyChunk

STORED = ROOT / "tests" / "stored"
SWEEP = [RandomBoards(6, 6, 6), RandomBoards(6, 6, 8)]
SHAPED = {
    "hex": RandomBoards(6, 6, 6, grid="hex", wrap=True),
    "like": RandomBoards.like(Board(5, 5, holes=[(2, 2)], blanks=[(0, 0), (0, 1)]), 4),
}


def test_the_public_interface_keeps_all_that_was_released():
    """A line that has gone is a break."""
    promised = {
        line for file in STORED.glob("interface*.txt") for line in file.read_text().splitlines()
    }
    assert promised - set(interface()) == set()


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
    assert stored[:3] == list(nogcp.generate("intermediate", 3, seed=1))
    made = nogcp.generate(puzzles, 3, seed=1)  # Their ids also say that they are static.
    assert stored[3:] == [replace(board, id=board.id.replace("-static8", "")) for board in made]


def test_a_run_that_was_begun_with_short_ids_ends_with_them(tmp_path):
    def stop(done, total):
        raise KeyboardInterrupt

    boards = RandomBoards(6, 6, 6, first_click="safe")
    with pytest.raises(KeyboardInterrupt):
        nogcp.study(boards, 5, out=tmp_path, progress=stop)
    shutil.rmtree(tmp_path / "chunks")
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    del manifest["ids"], manifest["parameters"]["features"]
    (tmp_path / "manifest.json").write_text(json.dumps(manifest))
    assert nogcp.study(boards, 5, out=tmp_path).boards.id[0] == "6x6m6-s0-0"
    assert nogcp.study(boards, 5).boards.id[0] == "6x6m6-safe-s0-0"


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
        assert stored == list(nogcp.generate(setting, 3, seed=1))
