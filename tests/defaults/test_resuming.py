"""A run never goes on with other code than it began with."""

import subprocess
import sys
from pathlib import Path

import pytest

import nogcp
from nogcp import InputError

RULES = """
import sys
sys.path.insert(0, ".")
import nogcp
{top}
NAMES = {{"a", "b", "c", "d"}}

@nogcp.rule("own")
def own(position):
    {inside}
    return {{}} if NAMES and SIZE else None
"""
ORDER = "study --size 4x4 --mines 3 -n 3 --line pair+own --rules own.py --out s"


@pytest.mark.parametrize(
    ("top", "inside", "edited"),
    [
        ("from own_helper import SIZE", "", "own_helper.py"),
        ("from own_helper import SIZE", "", "own_package/deep.py"),
        ("", "from own_package.deep import SIZE", "own_package/deep.py"),
        ("SIZE = [open('weights.txt').read()]", "", "weights.txt"),
    ],
)
def test_an_edit_to_what_a_rules_file_uses_is_noticed(cli, monkeypatch, top, inside, edited):
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(sys, "path_importer_cache", {})
    Path("own_package").mkdir()
    Path("own_package/deep.py").write_text("SIZE = 1\n")
    Path("own_helper.py").write_text("from own_package.deep import SIZE\n")
    Path("weights.txt").write_text("1\n")
    Path("own.py").write_text(RULES.format(top=top, inside=inside))
    try:
        assert cli(*ORDER.split()).stdout == cli(*ORDER.split()).stdout
        Path(edited).write_text("SIZE = 22\n")
        assert "its rule own differs" in cli(*ORDER.split(), status=2).stderr
    finally:
        for name in [name for name in sys.modules if name.startswith("own_")]:
            del sys.modules[name]


def test_another_process_gives_the_same_hash(tmp_path):
    script = tmp_path / "own.py"
    ending = "from nogcp.rules.registry import *\nprint(registered()['own'].present_hash())"
    script.write_text(RULES.format(top="SIZE = 1", inside="") + ending)
    hashes = {
        subprocess.check_output([sys.executable, script], env={"PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(hashes) == 1


def test_a_notebook_that_defines_a_helper_again_is_noticed(tmp_path):
    notebook = {"nogcp": nogcp, "__name__": "notebook"}
    exec("def helper(): return {}\n@nogcp.rule('own')\ndef own(_): return helper()", notebook)
    for _ in range(2):
        nogcp.study("beginner", 2, line="pair+own", out=tmp_path)
    exec("def helper(): return dict()", notebook)
    with pytest.raises(InputError, match="its rule own differs"):
        nogcp.study("beginner", 2, line="pair+own", out=tmp_path)
