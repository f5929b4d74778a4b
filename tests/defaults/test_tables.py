"""Tables and messages that would mislead a researcher."""

from pathlib import Path

import pandas as pd
import pytest
from helpers import ROOT

import nogcp
from nogcp import NogcpWarning

READY = ROOT / "results" / "q9_dataset"


def test_the_ready_dataset_keeps_its_weights_in_the_table_of_strata():
    boards, strata = pd.read_csv(READY / "dataset.csv"), pd.read_csv(READY / "counts.csv")
    assert "weight" not in boards
    weighed = boards.merge(strata, on=["family", "grade"], validate="many_to_one")
    assert weighed.weight.sum() == pytest.approx(strata.found.sum(), rel=1e-3)


def test_split_gives_the_columns_of_the_ready_dataset():
    ready = pd.read_csv(READY / "dataset.csv").iloc[::200]
    columns = ["id", "layout_key", "split"]
    expected = ready[columns].to_numpy().tolist()
    assert set(ready.split) == {"train", "validation", "test"}
    assert nogcp.grade(ready, split=True)[columns].to_numpy().tolist() == expected
    rounds = nogcp.steps(ready.head(3), split=True)[columns].drop_duplicates()
    assert rounds.to_numpy().tolist() == expected[:3]


@pytest.mark.parametrize("more", [[], ["--features"]])
def test_the_commands_agree_on_the_split(cli, more):
    cli("study", "--preset", "beginner", "-n", 20, "--split", *more, "--out", "s")
    table = cli("grade", "s/boards.csv", "--split", *more).stdout
    assert table == Path("s/boards.csv").read_text()
    assert table.splitlines()[0].endswith(",layout_key,split")
    assert ",layout_key,split\n" in cli("steps", "s/boards.csv", "--split").stdout


def test_a_share_that_holds_by_construction_has_no_interval():
    made = list(nogcp.generate("expert", 30))
    for boards in made, nogcp.grade(made):  # A dataset has lost the records' notes.
        with pytest.warns(NogcpWarning, match="whatif:1, exact holds by construction"):
            run = nogcp.compare(boards, ["pair", "whatif:1", "exact"], cost_boards=1)
        assert list(run.lines.low.isna()) == list(run.lines.high.isna()) == [False, True, True]
        assert list(run.pairs.p.isna()) == [False, False, True]
    with pytest.warns(NogcpWarning, match="local holds by construction"):
        assert nogcp.autoplay(made, ["local"]).policies.low.isna().all()


@pytest.mark.filterwarnings("error")
def test_random_boards_from_a_file_keep_their_intervals():
    assert nogcp.compare(nogcp.sample("beginner", 20), ["exact"]).lines.low.notna().all()


def test_only_what_may_be_a_game_is_said_to_have_safe_cells(cli):
    cli(
        "study",
        *[
            "--kind",
            "static",
            "--size",
            "7x7",
            "--mines",
            "12",
            "--numbers",
            "5",
            "-n",
            "20",
            "--out",
            "s",
        ],
    )
    assert ",guess," in (result := cli("grade", "s/boards.csv")).stdout
    assert result.stderr == ""
    assert "provably safe in 1 position" in cli("grade", "-", input="1..1\n..2.\n").stderr
