"""A folder with a numbered file for each board, in which no file is ever replaced."""

import re
import warnings
from pathlib import Path

from nogcp.batch.files import PathLike, refuse_input, replacing
from nogcp.model.errors import InputError, NogcpWarning


class NumberedFolder:
    """The same boards give the same files, so a run may repeat."""

    def __init__(self, path: PathLike, option: str, endings: tuple[str, ...]) -> None:
        """`option` is the one that named it, as a message writes that."""
        self.path, self._option = Path(path), option
        self._numbered = re.compile(rf"([1-9][0-9]*)\.({'|'.join(endings)})")
        #: How many boards have been added.
        self.count = 0
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{self.path} is a file, but {option} needs a folder here")

    def is_numbered(self, name: str) -> bool:
        return self._numbered.fullmatch(name) is not None

    def add(self, by_ending: dict[str, bytes | None]) -> None:
        """Store the next board's files, in this order. None says that it has no such file."""
        self.count += 1
        files = {f"{self.count}.{ending}": content for ending, content in by_ending.items()}
        for name, content in files.items():
            self._refuse_another(name, content)
        for name, content in files.items():
            if content is not None:
                self.write(name, content)

    def write(self, name: str, content: bytes) -> None:
        self._refuse_another(name, content)
        with replacing(self.path / name) as stream:
            stream.write(content)

    def close(self) -> None:
        numbers = (self._numbered.fullmatch(path.name) for path in self.path.glob("*"))
        if any(found and int(found[1]) > self.count for found in numbers):
            message = f"the files in {self.path} after number {self.count} are from an earlier run"
            warnings.warn(message, NogcpWarning, stacklevel=4)

    def _refuse_another(self, name: str, content: bytes | None) -> None:
        path = self.path / name
        refuse_input(path)
        if path.exists() and (not path.is_file() or path.read_bytes() != content):
            raise InputError(
                f"{self.path} already has a different {name}; choose another folder for "
                f"{self._option}, or remove that one"
            )
