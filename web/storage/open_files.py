"""Notices when the database's files are deleted or replaced under it.

SQLite does not. It writes on to the files that it opened, though no name leads to them any more.
"""

import os
from pathlib import Path

_HEAD_BYTES = 65_536  # the first page of every table, or the journal's identity and first changes


class OpenFile:
    """Close it only with the database: on POSIX, closing any handle of a file drops the process's locks."""

    def __init__(self, path: Path) -> None:
        self.path, self._handle = path, path.open("rb", buffering=0)
        self.note_contents()

    def _contents(self) -> tuple[int, bytes]:
        """Not its time, which a network share sets late and a backup may touch."""
        size = self._handle.seek(0, os.SEEK_END)
        self._handle.seek(0)
        return size, self._handle.read(_HEAD_BYTES)

    def note_contents(self) -> None:
        self._noted = self._contents()

    @property
    def is_overwritten(self) -> bool:
        return self._contents() != self._noted

    @property
    def is_in_place(self) -> bool:
        try:
            return os.path.samestat(os.fstat(self._handle.fileno()), self.path.stat())
        except OSError:
            return False

    @property
    def has_a_stranger_in_its_place(self) -> bool:
        """Another file has its name, and is no copy of it."""
        if self.is_in_place or not self.path.is_file():
            return False
        with self.path.open("rb") as other:
            return (self.path.stat().st_size, other.read(_HEAD_BYTES)) != self._noted

    def close(self) -> None:
        self._handle.close()
