"""How nogcp uses Numba: four decorators, records, and the folder for compiled code.

`kernel`, `inline` and `paste` mark functions that only compiled code calls; `entry` marks those
that Python calls too. None may allocate or recurse (a cached recursive function can crash), and
none checks an index, so whatever reaches them must already be valid.
"""

import hashlib
import logging
import os
import re
import tempfile
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

#: A NumPy array of numbers or of records. Only compiled code can read a field as an attribute.
Array = Any
#: One record, shared by reference. Python reads its fields by key.
Record = Any

#: Widens a number from an array. Numba's `int` would leave it narrow, and perhaps unsigned.
as_index = cast(Callable[[Any], int], np.int64)

# `_nrt=False` drops reference counting, which otherwise makes this code several times slower.
# It is private, as is the hook in `_compile`, so pyproject.toml bounds Numba's version.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_PACKAGE = Path(__file__).parents[1]


def kernel(function: Function) -> Function:
    return _compile(function, no_cpython_wrapper=True)


def inline(function: Function) -> Function:
    """A kernel on a hot path. A real call would copy every array of its tuples."""
    return _compile(function, no_cpython_wrapper=True, forceinline=True)


def paste(function: Function) -> Function:
    """A kernel that is pasted into its caller before it is compiled. There are two uses.

    Without reference counting, a real function may not return a slice. And each real function is
    optimised together with everything below it, so thin layers near the top cost seconds each.
    """
    return cast(Function, numba.njit(inline="always")(function))


def entry(function: Function) -> Function:
    folder = _cache_folder()
    # Numba reads the folder as it decorates; other users of Numba must not inherit ours.
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return _compile(function, cache=folder is not None, nogil=True)
    finally:
        numba.config.CACHE_DIR = theirs


def _compile(function: Function, **options: bool) -> Function:
    """Numba compiles a function again for each constant and each width of integer that it is
    called with. Widening them all first halves the time of the first run."""
    compiled = numba.njit(**_OPTIONS, **options)(function)
    resolve = compiled.get_call_template
    compiled.get_call_template = lambda args, kws: resolve([_widen(arg) for arg in args], kws)
    return cast(Function, compiled)


def _widen(kind: Any) -> Any:
    if isinstance(kind, numba.types.Integer):
        return numba.int64
    if type(kind) in (numba.types.Tuple, numba.types.UniTuple):
        return numba.types.Tuple([_widen(part) for part in kind])
    return numba.types.unliteral(kind)


def fields(**types: type) -> np.dtype[np.void]:
    """The type of a record with these fields."""
    return np.dtype(list(types.items()), align=True)


def record(layout: np.dtype[np.void], **values: int) -> Record:
    """One record, zero but for `values`."""
    made = np.zeros(1, layout)[0]
    for name, value in values.items():
        made[name] = value
    return made


def kernel_sources() -> list[Path]:
    """The files that hold compiled code. It may use constants from no others."""
    marker = re.compile(rb"^@(kernel|inline|paste|entry)\b", re.MULTILINE)
    users = [path for path in _PACKAGE.glob("*/*.py") if marker.search(path.read_bytes())]
    return sorted([Path(__file__), *users])


@cache
def _cache_folder() -> Path | None:
    """A writable folder named after the kernels' sources, or None.

    Numba's own check misses an edit to a callee in another file, and a change of bounds checking.
    """
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for path in kernel_sources():
        digest.update(path.read_bytes())
    for root in _cache_roots():
        folder = root / digest.hexdigest()[:16]
        try:
            root.mkdir(mode=0o700, parents=True, exist_ok=True)
            # The cache is code: in a shared place, trust only a folder of this user's own.
            if hasattr(os, "getuid") and root.lstat().st_uid != os.getuid():
                continue
            folder.mkdir(exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        return folder
    return None


def _cache_roots() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen) / "nogcp"
    yield platformdirs.user_cache_path("nogcp")
    try:
        user = os.getuid() if hasattr(os, "getuid") else "cache"
        yield Path(tempfile.gettempdir()) / f"nogcp-{user}"
    except FileNotFoundError:  # Not even a temporary folder is writable.
        return


class _Announcer(event.Listener):  # type: ignore[misc]
    """Says, once a process, why the first run is slow. One small function is not worth a word."""

    WORTH_A_WORD = 8
    functions = 0

    def on_start(self, started: Any) -> None:
        ours = (started.data["dispatcher"].py_func.__module__ or "").startswith("nogcp.")
        self.functions += ours
        if ours and self.functions == self.WORTH_A_WORD:
            folder = _cache_folder()
            kept = f"kept in {folder}" if folder else "not kept, as no folder is writable"
            logging.getLogger("nogcp").warning(
                "Compiling the solver, which takes up to half a minute (%s).", kept
            )

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
