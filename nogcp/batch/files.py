"""Writing a file so that a reader, or a later run, sees all of it or none."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO

from nogcp.model.errors import InputError, NogcpError

PathLike = str | os.PathLike[str]

UNFINISHED_SUFFIX = ".unfinished"


@contextmanager
def replacing(
    target: PathLike, on_partial: Callable[[Path], None] | None = None
) -> Iterator[BinaryIO]:
    """A file that takes the place of `target` only if the block ends without an error.

    With `on_partial`, what was written before a `NogcpError` or Ctrl-C is kept too, under a name
    that no file has: `target` itself, if that is free. `on_partial` is told the name.
    """
    path = Path(target)
    if path.is_dir():
        raise InputError(f"{path} is a folder, not a file")
    if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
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
    except (NogcpError, KeyboardInterrupt):
        if on_partial and draft.exists() and draft.stat().st_size:
            names = chain([path], (path.with_name(f"{path.name}.partial{n}") for n in count(1)))
            on_partial(draft.replace(next(name for name in names if not name.exists())))
        raise
    finally:
        draft.unlink(missing_ok=True)
