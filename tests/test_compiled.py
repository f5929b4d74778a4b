"""The traps of compiled code: unchecked indices and a stale cache."""

import ast
import os
import subprocess
import sys

from helpers import ROOT

from nogcp.model.compiled import kernel_sources


def test_the_kernels_stay_within_their_arrays():
    """Bounds checking is part of the cache's key, so this compiles kernels of its own."""
    environment = {**os.environ, "NUMBA_BOUNDSCHECK": "1"}
    script = ROOT / "tests" / "exercise_kernels.py"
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


def test_kernels_take_constants_only_from_files_in_the_cache_key():
    sources = kernel_sources()
    hashed = {f"nogcp.{path.parent.name}.{path.stem}" for path in sources}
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
            if decorators & {"kernel", "inline", "paste", "entry"}:
                checked += 1
                used = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
                assert not used & unhashed, (path, function.name)
    assert checked > 50
