"""The lines that a long command has written so far, kept beside its output for resuming."""

import glob
import hashlib
import json
import zlib
from collections.abc import Iterator
from pathlib import Path

_SUFFIX = ".resume"
_DIGITS_OF_A_NAME = 12


class Journal:
    """Each line is stored after its checksum, and the first that fails ends the journal. The caller
    holds the output's lock."""

    def __init__(self, output: Path, order: object) -> None:
        """`order` is all that the lines depend on. Another order has another journal."""
        digest = hashlib.sha256(json.dumps(order, sort_keys=True).encode()).hexdigest()
        self._stem = output.name[:100]
        self.path = output.with_name(f"{self._stem}.{digest[:_DIGITS_OF_A_NAME]}{_SUFFIX}")
        self._file = self.path.open("a+b")

    def others(self) -> list[Path]:
        """The journals of other orders for the same output."""
        pattern = f"{glob.escape(self._stem)}.{'?' * _DIGITS_OF_A_NAME}{_SUFFIX}"
        return sorted(set(self.path.parent.glob(pattern)) - {self.path})

    def lines(self) -> Iterator[bytes]:
        """Those that are whole. Whatever follows them is cut off."""
        self._file.seek(0)
        length = 0
        for entry in self._file:
            line = entry.partition(b" ")[2]
            if entry != _entry(line) or not line.endswith(b"\n"):
                break
            length += len(entry)
            yield line
        self._file.truncate(length)

    def add(self, line: bytes) -> None:
        self._file.write(_entry(line))
        self._file.flush()

    def close(self, keep: bool) -> None:
        try:
            self._file.close()
        finally:
            if not (keep and self.path.stat().st_size):
                self.path.unlink()


def _entry(line: bytes) -> bytes:
    return b"%08x %b" % (zlib.crc32(line), line)
