"""The traps of compiled code: unchecked indices and a stale cache."""

import ast
import os
import subprocess
import sys

import numba
import pytest
from helpers import LADDER, ROOT, run_process

import nogcp
from nogcp import RandomBoards
from nogcp.kernels.cache import healing, key_sources

PUZZLES = RandomBoards(5, 5, 8, kind="static", numbers=5)


@pytest.mark.rebuilds
def test_the_kernels_stay_within_their_arrays():
    """Bounds checking is part of the cache's key, so this compiles kernels of its own."""
    environment = {**os.environ, "NUMBA_BOUNDSCHECK": "1", "PYTHONPATH": str(ROOT / "tests")}
    script = ROOT / "tests" / "kernels" / "exercise_kernels.py"
    result = subprocess.run(
        [sys.executable, script], env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr[-3000:]
    assert result.stdout == "bounds are checked\n"


def test_a_second_process_loads_nested_whatifs_from_the_cache():
    code = """if True:
        import nogcp
        from nogcp.play.rounds import advance
        from nogcp.tiers.whatif import apply_whatif
        for board in nogcp.sample(nogcp.RandomBoards(6, 6, 11), 30):
            nogcp.grade_board(board, "whatif:3", shortcuts=False)
        both = advance.stats, apply_whatif.stats
        print([(len(stats.cache_hits), len(stats.cache_misses)) for stats in both])
    """
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[(1, 0), (1, 0)]\n"


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
@pytest.mark.rebuilds
def test_a_truncated_file_in_the_cache_is_made_again(tmp_path, ending):
    code = "from nogcp.generation.effort import price_of_play as f; print(f(1, 2, 3, 4))"

    def run():
        environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
        return subprocess.check_output([sys.executable, "-c", code], env=environment)

    first = run()
    (file,) = tmp_path.rglob(f"*.{ending}")
    whole = file.stat().st_size
    os.truncate(file, whole // 2)
    assert run() == first
    assert file.stat().st_size > whole // 2


def zero_the_middle(data):
    middle, length = len(data) // 2, min(len(data) // 4, 4096)
    return data[:middle] + bytes(length) + data[middle + length :]


def test_no_damaged_or_misplaced_file_in_the_cache_is_loaded(tmp_path, monkeypatch):
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))

    def doubled(number):
        return 2 * number

    def is_loaded():
        function = healing(numba.njit(cache=True)(doubled))
        assert function(2) == 4
        return bool(function.stats.cache_hits)

    assert not is_loaded()
    (code,), (index,) = (list(tmp_path.rglob(pattern)) for pattern in ("*.nbc", "*.nbi"))
    healing(numba.njit(cache=True)(doubled))(0.5)
    (other,) = set(tmp_path.rglob("*.nbc")) - {code}
    for file, damage in [
        (code, zero_the_middle),
        (code, lambda _: other.read_bytes()),
        (index, zero_the_middle),
    ]:
        assert is_loaded()
        file.write_bytes(damage(file.read_bytes()))
        assert not is_loaded()
    assert is_loaded()


def test_kernels_take_constants_only_from_files_in_the_cache_key():
    sources = key_sources()
    hashed = {".".join(path.relative_to(ROOT).with_suffix("").parts) for path in sources}
    checked = 0
    for path in sources:
        tree = ast.parse(path.read_text())
        unhashed = {
            alias.name
            for node in tree.body
            if isinstance(node, ast.ImportFrom) and node.module not in hashed
            for alias in node.names
        }
        for function in tree.body:
            decorators = {ast.unparse(d) for d in getattr(function, "decorator_list", [])}
            if decorators & {"kernel", "inline", "always_inline", "entry"}:
                checked += 1
                nodes = (node for statement in function.body for node in ast.walk(statement))
                used = {node.id for node in nodes if isinstance(node, ast.Name)}
                assert not used & unhashed, (path, function.name)
    assert checked > 50


@pytest.mark.rebuilds
def test_without_compilation_the_results_are_the_same(tmp_path, cli):
    boards = [*nogcp.sample(RandomBoards(7, 7, 12), 12), *nogcp.sample(PUZZLES, 6)]
    boards += nogcp.generate(RandomBoards(7, 7, 13), mix=dict.fromkeys(LADDER, 1))
    (tmp_path / "boards").write_bytes(nogcp.convert(boards))
    for command in (
        "grade boards",
        "grade boards --line enum:12",
        "explain boards --json",
        "generate --size 7x7 --mines 14 -n 3 --method repair",
        "generate --size 7x7 --mines 9 -n 3",
        "generate --kind static --size 4x4 --mines 5 --method thin",
    ):
        compiled = cli(*command.split())
        plain = run_process(*command.split(), env={**os.environ, "NUMBA_DISABLE_JIT": "1"})
        assert (plain.returncode, plain.stdout) == (0, compiled.stdout), plain.stderr
        assert "Warning" not in plain.stderr
