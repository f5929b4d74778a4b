"""A run's folder. Chunks are stored as they finish, so the same command resumes."""

import hashlib
import json
import os
import platform
import shutil
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from functools import cached_property
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self, TypeVar

import orjson

from nogcp.batch.files import UNFINISHED_SUFFIX, PathLike, replacing
from nogcp.batch.locks import locked
from nogcp.batch.ordered import Progress, WarmUp, Workers
from nogcp.formats.native import code
from nogcp.formats.native.runs import MANIFEST, lacks_hidden_totals, with_its_total_hidden
from nogcp.model.errors import InputError, NogcpError
from nogcp.model.limits import Budget, check_budget
from nogcp.model.text import counted
from nogcp.model.version import (
    HIDDEN_TOTAL_FORMAT,
    PLAIN_FORMAT,
    SHAPED_FORMAT,
    __version__,
    check_format_version,
)
from nogcp.model.wording import option
from nogcp.oracle.solver import DEFAULT_SOLVER, Solver
from nogcp.rules.registry import source_hashes
from nogcp.rules.rule import Rule

if TYPE_CHECKING:
    import pandas as pd

CHUNKS = "chunks"
LOCK = ".lock"
_LIBRARIES = ("numba", "numpy", "python-sat", "ortools", "matplotlib")


class Chunk(Protocol):
    """A piece of a run. What it computes depends only on its own fields."""

    @property
    def name(self) -> str: ...

    @property
    def indices(self) -> Sequence[int]: ...

    def compute(self) -> dict[str, Any]: ...


AnyChunk = TypeVar("AnyChunk", bound=Chunk)


def describe_run(
    command: str,
    parameters: dict[str, Any],
    seed: int,
    budget: Budget,
    rules: Iterable[Rule],
    solver: Solver = DEFAULT_SOLVER,
) -> dict[str, Any]:
    """All that a run's results depend on."""
    check_budget(budget)
    budgets = {"conflicts": budget.conflicts, "assumptions": budget.assumptions}
    run: dict[str, Any] = {
        "command": command,
        "parameters": parameters,
        "seed": seed,
        "budgets": budgets,
    }
    run["solver"] = None if solver.is_default else vars(solver)
    return run | ({"rules": hashes} if (hashes := source_hashes(rules)) else {})


class RunFolder:
    def __init__(self, path: PathLike | None, run: dict[str, Any], outputs: Iterable[str]) -> None:
        """The folder for the run that `run` describes. Without a path, it is temporary and lasts as
        long as this object."""
        if path is None:
            path = tempfile.mkdtemp(prefix="nogcp-")
            weakref.finalize(self, _remove_if_ours, path, os.getpid())
        self._done = 0
        self.path, self.outputs = Path(path), list(outputs)
        self._run = json.loads(json.dumps(run))  # As it will read back, with lists for tuples.
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{self.path} is a file, but a run needs a folder")
        self.complete = False

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Take the folder for this run, or find that it holds it already. No other run can write
        to it until the block ends."""
        if (self.path / MANIFEST).exists():
            self._check_same_run(read_manifest(self.path))
        with nullcontext() if self.complete else locked(self.path / LOCK, self.path):
            if (self.path / MANIFEST).exists():
                self._check_same_run(read_manifest(self.path))
            else:
                for name in (*self.outputs, CHUNKS):
                    if (self.path / name).exists():
                        raise self._refusal(
                            f"already has the file {name}, which is not from this run"
                        )
                self._write_manifest({"complete": False})
            try:
                yield
            except NogcpError:  # With nothing stored, a mended command may have the folder.
                if not any((self.path / name).exists() for name in (*self.outputs, CHUNKS)):
                    (self.path / MANIFEST).unlink()
                raise

    def _check_same_run(self, stored: dict[str, Any]) -> None:
        if differences := _differences(stored, self._run):
            what = differences[0]
            for kind, key in ("rule", "rules"), ("policy", "policy_code"):
                if what in self._run.get(key, ()):
                    what = f"{kind} {what}"
            raise self._refusal(f"holds a different run (its {what} differs)")
        hashes = stored.get("files", {})
        for name in self.outputs:
            path = self.path / name
            if name in hashes and path.exists() and file_hash(path) != hashes[name]:
                raise self._refusal(f"holds this run, but its {name} has been changed since")
        present = all((self.path / name).exists() for name in self.outputs)
        self.complete = bool(stored.get("complete")) and present
        if not self.complete and (began := stored["versions"]["nogcp"]) != __version__:
            raise self._refusal(f"holds a run that only nogcp {began}, which began it, can finish")

    def _refusal(self, cause: str) -> InputError:
        return InputError(
            f"{self.path} {cause}; choose another {option('out')}, or remove that folder"
        )

    def fill(
        self,
        chunks: Iterable[Chunk],
        workers: Workers,
        progress: Progress | None,
        total: int,
        warm_up: WarmUp,
    ) -> None:
        """Compute and store the chunks that are not stored yet."""

        def report(boards: int) -> None:
            self._done += boards
            if progress:
                progress(self._done, total)

        def missing() -> Iterator[Chunk]:
            for chunk in chunks:
                if self._load(chunk.name) is None:
                    yield chunk
                else:
                    report(len(chunk.indices))

        with closing(workers.map(_compute, missing(), warm_up)) as results:
            for name, boards, content in results:
                self._store(name, content)
                report(boards)

    def contents(self, chunks: Iterable[AnyChunk]) -> Iterator[tuple[AnyChunk, dict[str, Any]]]:
        for chunk in chunks:
            content = self._load(chunk.name)
            if content is None:
                raise NogcpError(f"a chunk vanished from {self.path}; run the command again")
            yield chunk, content

    def _load(self, chunk: str) -> dict[str, Any] | None:
        """A stored chunk, or None if it is missing or damaged and must be computed again."""
        try:
            digest, _, body = (self.path / CHUNKS / chunk).read_bytes().partition(b"\n")
        except FileNotFoundError:
            return None
        intact = digest == hashlib.sha256(body).hexdigest().encode()
        return dict(orjson.loads(body)) if intact else None

    def _store(self, chunk: str, content: dict[str, Any]) -> None:
        body = orjson.dumps(content)
        with replacing(self.path / CHUNKS / chunk) as stream:
            stream.write(hashlib.sha256(body).hexdigest().encode() + b"\n" + body)

    def write(self, name: str, parts: Iterable[str]) -> None:
        with replacing(self.path / name) as stream:
            stream.writelines(part.encode() for part in parts)

    def finish(self, **summary: Any) -> None:
        hashes = {name: file_hash(self.path / name) for name in self.outputs}
        self._write_manifest({"complete": True, **summary, "files": hashes})
        shutil.rmtree(self.path / CHUNKS, ignore_errors=True)
        for draft in self.path.glob(f".*{UNFINISHED_SUFFIX}"):  # What a killed run left.
            draft.unlink()

    def _write_manifest(self, state: dict[str, Any]) -> None:
        manifest = {"version": _format_of(self._run), **self._run, "versions": versions(), **state}
        self.write(MANIFEST, [json.dumps(manifest, indent=2), "\n"])


def _format_of(run: dict[str, Any]) -> int:
    if run["parameters"]["no_total"]:
        return HIDDEN_TOTAL_FORMAT
    boards = run["parameters"]["boards"]
    settings = boards if isinstance(boards, list) else [boards]
    shaped = [each for each in settings if isinstance(each, dict) and "shape" in each]
    return int(max((each.get("format", SHAPED_FORMAT) for each in shaped), default=PLAIN_FORMAT))


def _compute(chunk: Chunk) -> tuple[str, int, dict[str, Any]]:
    return chunk.name, len(chunk.indices), chunk.compute()


def _remove_if_ours(path: str, owner: int) -> None:
    if os.getpid() == owner:  # A forked worker inherits the object, but not the folder.
        shutil.rmtree(path, ignore_errors=True)


class FinishedRun:
    _COMMAND: ClassVar[str]

    def __init__(self, folder: PathLike) -> None:
        self.folder = Path(folder)
        #: The parameters, seed, budgets, versions and file hashes.
        self.manifest: dict[str, Any] = read_manifest(self.folder)
        if self.manifest["command"] != self._COMMAND or not self.manifest.get("complete"):
            raise InputError(
                f"{folder} holds no finished {self._COMMAND} run; its own command resumes it"
            )
        self._keeps_alive: RunFolder | None = None

    def __repr__(self) -> str:
        parameters, kind = self.manifest["parameters"], type(self)
        lines = ", ".join(parameters.get("lines") or [parameters["line"]])
        where = "".join(f" of {label}" for label in list(self.manifest.get("settings", ()))[:1])
        if len(self.manifest.get("settings", ())) > 1:
            where += " and more"
        tables = [f".{k}" for k, value in vars(kind).items() if isinstance(value, cached_property)]
        boards = counted(parameters["n"], "board")
        return f"<{kind.__name__}: {boards}{where} on {lines}; tables {', '.join(tables)}>"

    @classmethod
    def _of(cls, folder: RunFolder) -> Self:
        run = cls(folder.path)
        run._keeps_alive = folder
        return run

    def _table(self, name: str, types: Any = None) -> "pd.DataFrame":
        import pandas as pd

        table = pd.read_csv(self.folder / name, dtype=types, keep_default_na=False, na_values=[""])
        if "board" in table and lacks_hidden_totals(self.folder / name):
            codes = (
                code.to_code(with_its_total_hidden(code.parse(text))) for text in table["board"]
            )
            table["board"] = pd.Series(codes, dtype=table["board"].dtype)
        return table


def read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    try:
        manifest = orjson.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except orjson.JSONDecodeError:
        manifest = None
    if not isinstance(manifest, dict) or not {"command", "version"} <= manifest.keys():
        raise InputError(f"{path} is not the manifest of a nogcp run")
    check_format_version(manifest["version"], str(path))
    return manifest


def _differences(stored: dict[str, Any], wanted: dict[str, Any]) -> list[str]:
    found = ["shape"] if "shape" in stored.keys() - wanted.keys() else []
    for key, value in wanted.items():
        if isinstance(value, dict) and isinstance(stored.get(key), dict):
            found += _differences(stored[key], value)
        elif stored.get(key) != value:
            found.append(key)
    return found


def file_hash(path: Path) -> str:
    with path.open("rb") as stream:
        return "sha256:" + hashlib.file_digest(stream, "sha256").hexdigest()


def versions() -> dict[str, str]:
    libraries = {name: metadata.version(name) for name in _LIBRARIES}
    return {"nogcp": __version__, "python": platform.python_version(), **libraries}
