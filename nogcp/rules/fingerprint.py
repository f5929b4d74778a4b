"""A hash of all that a user's function depends on, so that a run never resumes with other code.

It covers the function's file, the user's own modules that this imports, and the values that the
function refers to, such as weights that were loaded into a global. An installed library counts by
its version.
"""

import ast
import hashlib
import importlib.util
import inspect
import io
import pickle
import site
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

_CONSTANTS = (int, float, str, bytes, tuple)
_OUR_PACKAGE = Path(__file__).resolve().parents[1]


def fingerprint(
    function: Callable[..., Any], file: Path | None = None, with_data: bool = True
) -> str:
    """`file` is the one that registered it, if that may not be the one that defines it. Without
    data it leaves out lists and other objects, which a function may change as it runs."""
    walk = _Walk(with_data)
    walk.add_file(file)
    values = walk.digest(function)
    return "sha256:" + hashlib.sha256(b"".join([values, *sorted(walk.files.values())])).hexdigest()


@cache
def _installed_folders() -> list[Path]:
    folders = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    return [_OUR_PACKAGE, *(Path(folder).resolve() for folder in folders)]


def _is_installed(file: str | Path) -> bool:
    return any(map(Path(file).resolve().is_relative_to, _installed_folders()))


def _is_from_a_library(value: object) -> bool:
    name = getattr(value, "__module__", None) or "builtins"
    file = getattr(sys.modules.get(name), "__file__", None)
    return name in sys.builtin_module_names or (
        name != "__main__" and bool(file and _is_installed(file))
    )


class _Walk:
    def __init__(self, with_data: bool) -> None:
        self._with_data = with_data
        #: The hash of each of the user's files.
        self.files: dict[Path, bytes] = {}
        self._seen: set[object] = set()

    def add_file(self, file: str | Path | None, package: str = "") -> None:
        """With all that it imports, also inside functions that have not run yet."""
        if not file or _is_installed(file) or (path := Path(file).resolve()) in self.files:
            return
        with suppress(OSError, SyntaxError, ValueError):  # A notebook has no file.
            source = path.read_bytes()
            self.files[path] = hashlib.sha256(source).digest()
            for name in _imports(ast.parse(source), package):
                self.add_module(name)

    def add_module(self, name: str) -> None:
        """It and its packages are found without being run."""
        parts, folders = name.split("."), None
        for depth in range(1, len(parts) + 1):
            own = ".".join(parts[:depth])
            spec = getattr(sys.modules.get(own), "__spec__", None)
            spec = spec or PathFinder.find_spec(own, folders)
            if spec is None:
                return
            self.add_file(spec.origin if spec.has_location else None, spec.parent or "")
            folders = list(spec.submodule_search_locations or ())

    def digest(self, value: object) -> bytes:
        stream = io.BytesIO()
        pickler = pickle.Pickler(stream)
        pickler.persistent_id = self._stand_in  # type: ignore[method-assign]
        try:
            pickler.dump(value)
        except Exception:  # A lock or a connection has no content to compare.
            return type(value).__qualname__.encode()
        return hashlib.sha256(stream.getvalue()).digest()

    def _stand_in(self, value: Any) -> bytes | None:
        """For what pickle would write by name alone, or in an order that differs between runs."""
        if isinstance(value, set | frozenset):
            return b"".join(sorted(map(self.digest, value)))
        if isinstance(value, CodeType):
            return self.digest((value.co_code, value.co_consts, value.co_names))
        if isinstance(value, ModuleType):
            self.add_module(value.__name__)
            return f"{value.__name__} {vars(value).get('__version__')}".encode()
        is_code = isinstance(value, type | FunctionType) or _wraps_a_function(value)
        if is_code:
            return self._of_code(value)
        return None if self._with_data or isinstance(value, _CONSTANTS) else b""

    def _of_code(self, value: Any) -> bytes:
        name = str(getattr(value, "__qualname__", "")).encode()
        if value in self._seen or _is_from_a_library(value):
            return name
        self._seen.add(value)
        self.add_file(getattr(sys.modules.get(value.__module__), "__file__", None))
        return name + b"".join(map(self.digest, _parts_of(value)))


def _wraps_a_function(value: object) -> bool:
    return callable(value) and isinstance(getattr(value, "__wrapped__", None), FunctionType)


def _parts_of(value: Any) -> Iterator[object]:
    if isinstance(value, type):
        yield from (part for name, part in vars(value).items() if name != "__module__")
        return
    if _wraps_a_function(value):
        yield inspect.unwrap(value)
    if isinstance(value, FunctionType):
        yield from (value.__code__, value.__defaults__, value.__kwdefaults__)
        for cell in value.__closure__ or ():
            with suppress(ValueError):  # It has not been filled yet.
                yield cell.cell_contents
        used = sorted(set(_names_in(value.__code__)) & value.__globals__.keys() - {"__name__"})
        yield from map(value.__globals__.get, used)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)


def _imports(tree: ast.AST, package: str) -> Iterator[str]:
    """The names that may be modules."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            with suppress(ImportError):
                base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
                yield from (f"{base}.{alias.name}" for alias in node.names)
