"""Writing records to a file in such a way that the same command goes on after any stop."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path

from nogcp.batch.files import is_input, real_path, remove_abandoned_drafts, replacing
from nogcp.batch.journal import Journal
from nogcp.batch.locks import locked
from nogcp.cli.output import say
from nogcp.model.errors import GenerationError, InputError, NogcpError


@contextmanager
def resumable(out: Path, order: object) -> Iterator[Journal]:
    """The journal of an order, which becomes the file `out` when the block ends. Read the lines
    that it has already, to their end, before adding any."""
    path = real_path(out)
    with locked(path.with_name(f".{path.name[:100]}.lock"), out):
        remove_abandoned_drafts(path)
        try:
            journal = Journal(path, order)
        except OSError as error:
            raise InputError(f"cannot write {out}: {error.strerror}") from None
        for other in journal.others():
            say(f"{other} is from other options or another nogcp; finish it so, or delete it")
        is_over, is_resumed = False, not journal.is_empty
        try:
            if is_resumed:
                say(f"going on from the boards in {journal.path}")
            yield journal
            _copy(journal, path)
            if is_resumed:
                _remove_copies(journal, but=path)
            is_over = True
        except (NogcpError, KeyboardInterrupt) as error:
            _keep_so_far(journal, path)
            is_over = isinstance(error, GenerationError)  # The same order would fail there again.
            if not is_over and not journal.is_empty:
                say(f"the same command goes on from {journal.path}")
            raise
        finally:
            journal.close(keep=not is_over)


def _copy(journal: Journal, path: Path) -> None:
    with replacing(path) as stream:
        stream.writelines(journal.blocks())


def _keep_so_far(journal: Journal, path: Path) -> None:
    """In the copy that an earlier stop made, or else under a name that no file has: that of the
    output, if it is free."""
    own = _own_copies(journal)
    if journal.is_empty:
        return
    names = chain([path], (path.with_name(f"{path.name}.partial{n}") for n in count(1)))
    target = next(name for name in names if name in own or not os.path.lexists(name))
    journal.note_copy(target.name)
    _copy(journal, target)
    _remove_copies(journal, but=target)
    say(f"the boards made so far are in {target}")


def _own_copies(journal: Journal) -> list[Path]:
    """A copy that was edited, or that this command reads, has become the user's."""
    return [copy for copy in journal.copies() if not is_input(copy)]


def _remove_copies(journal: Journal, but: Path) -> None:
    for copy in _own_copies(journal):
        if copy != but:
            copy.unlink()
