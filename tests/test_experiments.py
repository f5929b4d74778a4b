"""The methods of the experiments, on cases whose answers are known."""

import math
from importlib import import_module

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT

import nogcp

ONE_ONE = ((0, 0), 1, ((1, 0), (1, 1))), ((0, 1), 1, ((1, 0), (1, 1), (1, 2)))


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "experiments")
    return lambda name: import_module(f"support.{name}")


@pytest.mark.parametrize("slowing", [1, 2])
def test_a_planted_slowing_is_found(script, slowing):
    timing, players = script("timing"), script("replays").made_up_games(3, 1, 1, slowing)
    tables = (timing.openings_of(g).assign(player=p) for p, own in enumerate(players) for g in own)
    rows = timing.slowing_rows(pd.concat(tables, ignore_index=True))
    found = [row["value"] for row in rows if (row["by"], row["rule"]) == ("easiest", "subset")]
    assert found == pytest.approx([slowing] * 2, rel=0.2)


@pytest.mark.parametrize("power", [0, 1])
def test_difficulty_adds_to_3bv_only_if_it_was_planted(script, power):
    timing, rng, n = script("timing"), np.random.default_rng(1), 300
    table = pd.DataFrame(rng.lognormal(0, 0.5, (n, 5)), columns=["bbbv", *timing.KINDS])
    table = table.assign(player=np.arange(n) % 10, rounds=rng.integers(9, 40, n), zero_regions=3)
    pace, noise = 1 + table.player, rng.lognormal(0, 0.1, n)
    table["seconds"] = pace * table.bbbv * table[timing.KINDS].sum(axis=1) ** power * noise
    rows = {(r["model"], r["against"]): r for r in timing.prediction_rows(timing.Boards(table), 1)}
    assert (rows["both", "3BV"]["low"] > 0.01) == bool(power)
    assert rows["both, refitted", "both"]["low"] < 0.01
    assert rows["both", "nothing"]["value"] > 0.9


def test_a_pattern_is_the_same_turned_and_with_a_number_to_spare(script):
    patterns = script("patterns")
    spare = (0, 2), 1, ((1, 2), (1, 3), (2, 3))
    forms = {patterns.smallest(image) for image in patterns.images((*ONE_ONE, spare))}
    assert forms == {patterns.smallest(ONE_ONE)}
    assert patterns.name_of(*forms) == "1-1"
    assert patterns.proved_by(ONE_ONE) == {(1, 2): False}


def test_the_patterns_that_some_proofs_use_finish_nearly_all_of_those_boards(script):
    patterns = script("patterns")
    boards = list(nogcp.generate("intermediate", 20, needs="pair"))
    found = {form for board in boards for form, _ in patterns.deductions_of(board)}
    nogcp.rule("by_sight")(patterns.rule_of(found - {patterns.USES_THE_TOTAL}))
    lines = nogcp.compare(boards, ["count", "count+by_sight"]).lines
    assert lines.finished[0] == 0 and lines.finished[1] >= 15
    assert max(map(len, found - {patterns.USES_THE_TOTAL})) == 2
    assert all(math.dist(a[0], b[0]) < 3 for a, b in found - {patterns.USES_THE_TOTAL})
