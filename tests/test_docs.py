"""The examples in the documentation are run, and their links followed."""

import os
import re
import runpy
import subprocess
import sys
import warnings
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import ROOT

import nogcp
from nogcp.formats.grid.table import FRAMINGS
from nogcp.formats.replays.binary import KINDS
from nogcp.formats.table import READERS
from nogcp.rules.lines import line_name, parse_line
from nogcp.rules.table import FAMILIES

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [p for p in PAGES if blocks(p, language)], ids=lambda p: p.name
    )


def trimmed(text):
    return [line.rstrip() for line in text.strip().splitlines()]


def run_in_a_shell(command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path}
    result = subprocess.run(command, shell=True, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, (command, result.stderr)
    return result


def run_in_this_process(command, cli):
    """Only what feeds nogcp is left to a shell. The result is None if that is not enough."""
    parts = re.fullmatch(r"(?:(.*) \| )?nogcp ([\w ,.:=+/-]*?)(?: > (\S+))?", command)
    if not parts:
        return None
    source, arguments, file = parts.groups()
    result = cli(*arguments.split(), input=source and run_in_a_shell(source).stdout)
    if file:
        Path(file).write_bytes(result.stdout_bytes)
    return result


@pages_with("console")
def test_commands_work_and_print_what_is_shown(page, tmp_path, cli):
    """A new process takes a second, so only the README's commands always start one."""
    for code in blocks(page, "python"):
        if saved := re.match(r"# Save this as (\S+)\.\n", code):
            (tmp_path / saved[1]).write_text(code)
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        command, _, shown = example.partition("\n")
        result = None if page.name == "README.md" else run_in_this_process(command, cli)
        result = result or run_in_a_shell(command)
        assert not shown or trimmed(result.stdout) == trimmed(shown)


@pages_with("python")
def test_python_examples_run_by_themselves_with_no_warning(page, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    for code in blocks(page, "python"):
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            warnings.filterwarnings("ignore", ".*fork", DeprecationWarning)
            exec(compile(code, page.name, "exec"), {"__name__": "__main__"})
        assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    "name", sorted(READERS.keys() - {"csv", "parquet", "hexcells", *FRAMINGS, *KINDS})
)
def test_each_format_has_an_example_that_reads(name):
    examples = [text for page in PAGES for text in blocks(page, name)]
    assert examples
    assert all(nogcp.parse(text) == nogcp.parse(text, format=name) for text in examples)


def test_each_rule_proves_its_picture_and_no_cheaper_one_does():
    rules = ["count", "subset", "pair", "whatif:1", "whatif:2", "enum:5", "exact"]
    rules += ["clues:3", "chain:1", "chain:1/count", "whatif:1/count", "lp"]
    assert {parse_line(rule)[-1].family for rule in rules} == set(FAMILIES)
    for rule, text in zip(rules, blocks(ROOT / "docs/rules.md", "text"), strict=True):
        rows = [line.split("      ") for line in text.splitlines() if "mines" not in line]
        total = re.search(r"(\d+) mines", text)
        board = nogcp.parse("\n".join(left for left, _ in rows))
        board = replace(board, total=total and int(total[1]))
        marks = {
            (r, c): mark
            for r, (_, right) in enumerate(rows)
            for c, mark in enumerate(right.split())
        }
        result = nogcp.forced(board, rule)
        assert dict.fromkeys(result.safe, "o") | dict.fromkeys(result.mines, "*") == {
            cell: mark for cell, mark in marks.items() if mark in "o*"
        }
        if rule != "count":
            cheaper = nogcp.forced(
                board, "enum:4" if rule == "enum:5" else line_name(parse_line(rule)[:-1])
            )
            assert not cheaper.safe + cheaper.mines


@pytest.mark.parametrize(
    "page",
    [*PAGES, *sorted((ROOT / "results").rglob("README.md"))],
    ids=lambda p: f"{p.parent.name}/{p.name}",
)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text()):
        file, _, anchor = target.partition("#")
        linked = page.parent / file if file else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings
            ], target


def test_the_python_page_names_everything_public():
    text = (ROOT / "docs/python.md").read_text()
    assert [name for name in nogcp.__all__ if f"`{name}" not in text] == []


def test_the_pictures_are_what_nogcp_draws_and_the_two_puzzles_are_as_hard_as_is_said():
    script = runpy.run_path(ROOT / "docs/images/draw.py")
    for name, text in script["pictures"]().items():
        assert (ROOT / "docs/images" / name).read_text() == text
    for code in script["PUZZLES"].values():
        result = nogcp.grade_board(nogcp.parse(code))
        assert result.grade == "subset"
        assert f"| {result.difficulty}: " in (ROOT / "docs/difficulty.md").read_text()


def test_the_manual_stays_short():
    assert sum(len(page.read_text().split()) for page in PAGES[1:]) <= 22_000
