"""The files of format 3 that nogcp 1.2.0 wrote, for each kind of number and each law."""

import pandas as pd
import pytest
from helpers import ROOT

import nogcp
from nogcp import RandomBoards

RELEASE = ROOT / "tests" / "stored" / "release-1.2"
KINDS = ["liar", "checkered", "difference", "walls", "groups", "sight"]
STUDIES = [*KINDS, "plus", "quad", "no_triplet", "dual", "balance", "walls-quad-no_triplet"]


def check_table(table, file):
    stored = pd.read_csv(file, dtype=table.dtypes.to_dict())
    assert len(stored)
    pd.testing.assert_frame_equal(table[list(stored)], stored)


def test_records_and_codes_are_written_back_as_they_were():
    boards = list(nogcp.read(RELEASE / "records.jsonl"))
    assert {board.numbers for board in boards} == {"count", *KINDS}
    assert nogcp.convert(boards) == (RELEASE / "records.jsonl").read_bytes()
    for source in boards, RELEASE / "codes.txt":
        assert nogcp.convert(source, "code") == (RELEASE / "codes.txt").read_bytes()


def test_the_dataset_keeps_its_grades_rounds_and_features():
    check_table(nogcp.grade(RELEASE / "dataset.csv", features=True), RELEASE / "dataset.csv")


def test_the_records_keep_their_forced_cells(cli):
    assert cli("forced", RELEASE / "records.jsonl").stdout == (RELEASE / "forced.csv").read_text()


@pytest.mark.parametrize("name", STUDIES)
def test_a_finished_study_opens_and_grades_the_same(name):
    study = nogcp.Study(RELEASE / f"study-{name}")
    assert study.manifest["version"] == 3
    assert len(study.coverage) and len(study.outcomes)
    check_table(nogcp.grade(study.boards), study.folder / "boards.csv")


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_deals_the_stored_boards(kind):
    family = RandomBoards(6, 6, 9, kind="static", numbers=14, line_counts=False, shows=kind)
    stored = nogcp.read(RELEASE / f"study-{kind}" / "boards.csv")
    dealt = list(nogcp.sample(family, 6, seed=1))
    if kind == "liar":  # Its lies are dealt in another way, and its ids say so.
        assert [(b.mines, b.id.replace("-d2", "")) for b in dealt] == [
            (b.mines, b.id) for b in stored
        ]
    else:
        assert dealt == list(stored)
