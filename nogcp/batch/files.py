"""Writing a file so that a reader, or a later run, sees all of it or none."""

import glob
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from nogcp.model.errors import InputError

PathLike = str | os.PathLike[str]

UNFINISHED_SUFFIX = ".unfinished"


@contextmanager
def replacing(target: PathLike) -> Iterator[BinaryIO]:
    """A file that takes the place of `target` only if the block ends without an error."""
    path = Path(target)
    if path.is_dir():
        raise InputError(f"{path} is a folder, not a file")
    if not is_replaceable(path):
        with path.open("wb") as stream:
            yield stream
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name[:100]}.{os.getpid()}{UNFINISHED_SUFFIX}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        stream = draft.open("wb")
    except OSError as error:
        raise InputError(f"cannot write {target}: {error.strerror}") from None
    try:
        with stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def is_replaceable(path: Path) -> bool:
    """A pipe or a device is not."""
    return path.is_file() or not path.exists()


def remove_abandoned_drafts(target: Path) -> None:
    """Those of killed processes. Elsewhere than on POSIX there is no safe way to tell."""
    path = target.resolve()
    drafts = path.parent.glob(f".{glob.escape(path.name[:100])}.*{UNFINISHED_SUFFIX}")
    for draft in drafts if os.name == "posix" else ():
        with suppress(OSError, ValueError, OverflowError):
            try:
                os.kill(int(draft.suffixes[-2][1:]), 0)
            except ProcessLookupError:
                draft.unlink()
