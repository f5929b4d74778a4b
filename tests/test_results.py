"""The published results: the map's positions, and the README's headlines."""

import json
import re
import runpy
from importlib import import_module

import pandas as pd
import pytest
from helpers import ROOT

import nogcp
from nogcp.studies.folder import file_hash

RESULTS = ROOT / "results"


def test_each_position_of_the_map_tells_its_two_lines_apart():
    positions = list(nogcp.read(RESULTS / "q12_map/positions.jsonl"))
    for position in positions:
        more, less = (nogcp.forced(position, line) for line in position.id.split(" over "))
        assert more.complete
        assert less.complete
        assert {*more.safe, *more.mines} - {*less.safe, *less.mines}, position.id
    claimed = pd.read_csv(RESULTS / "q12_map/pairs.csv").query("answer == 'yes'")
    assert [p.id for p in positions] == list(claimed.line + " over " + claimed.proves_more_than)


def test_no_position_of_the_map_contradicts_one_of_its_arguments():
    never = pd.read_csv(RESULTS / "q12_map/pairs.csv").query("answer == 'no'")
    for position in nogcp.read(RESULTS / "q12_map/positions.jsonl"):
        results = {line: nogcp.forced(position, line) for line in {*never.line, "exact"}}
        cells = {line: {*result.safe, *result.mines} for line, result in results.items()}
        assert all(cells[row.line] <= cells[row.proves_more_than] for row in never.itertuples())


def test_every_figure_among_the_readmes_findings_is_in_the_report_with_its_interval():
    findings = (ROOT / "README.md").read_text().split("## Findings")[1].split("##")[0]
    findings = findings[findings.index("\n- ") :]
    report = (RESULTS / "README.md").read_text()
    figures = re.findall(r"\b\d[\d.]*%?(?: \([^)]*\))?(?= |[,.])", " ".join(findings.split()))
    assert figures
    assert [each for each in figures if "(" not in each or f" {each}" not in report] == []


def test_the_readmes_speeds_are_those_of_the_speed_page():
    text = " ".join((ROOT / "README.md").read_text().split())
    table = (ROOT / "docs/speed.md").read_text()
    rows = (
        re.search(rf"^\| {work} \| ([\d,]+) \| [^|]* \| ([\d.]+)x", table, re.MULTILINE)
        for work in ("expert study", "rejection, 30x16/99")
    )
    (study, first), (made, second) = ((int(row[1].replace(",", "")), row[2]) for row in rows)
    assert (
        f"about {round(study, -3):,} expert boards a second, and `generate` makes about "
        f"{round(made, -3):,}. That is {first} and {second} times"
    ) in text


@pytest.mark.parametrize("folder", sorted(RESULTS.glob("q*")), ids=lambda path: path.name)
def test_the_published_files_are_unedited_and_name_their_commit(folder):
    manifest = json.loads((folder / "manifest.json").read_text())
    assert re.fullmatch("[0-9a-f]{7,}", manifest["commit"])
    assert manifest["files"] == {name: file_hash(folder / name) for name in manifest["files"]}


def test_every_page_is_what_its_stored_tables_give(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "experiments")
    run_all, common = import_module("run_all"), import_module("support.common")
    for script in run_all.SCRIPTS.values():
        folder = RESULTS / script.stem
        page = common.page_of(import_module(script.stem).report(folder), folder)
        assert page == (folder / "README.md").read_text(), script.name
    report = (RESULTS / "README.md").read_text()
    assert report == run_all.report_of(RESULTS) and len(report.split()) <= 2_500


def test_only_none_and_all_are_written_as_0_and_100():
    rounded = runpy.run_path(ROOT / "experiments/support/figures.py")["rounded"]
    shares = [0, 1, 19_999 / 20_000, 1 / 10**7, 0.5]
    assert [rounded(share, 2) for share in shares] == [
        "0.00",
        "100.00",
        "99.995",
        "0.00001",
        "50.00",
    ]
