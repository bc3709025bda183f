"""The one SQLite file: opening it, and transactions whose failures name their cause.

It has a rollback journal, though a write-ahead log would save a move some flushes. So the file alone holds
every game, however Zonkcam was stopped, and SQLite itself notices when it is moved, deleted or replaced.

Even a deletion needs disk space, for its journal. The reserve is a file of random bytes beside the database,
which gives its space up when the disk is full.
"""

import os
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any

import filelock
from msgspec import json

from web.storage import salvage, schema
from web.storage.private_files import PRIVATE_FILE, PRIVATE_FOLDER

FILE = "zonkcam.sqlite3"
_RESERVE_FILE = "zonkcam.spare"
_RESERVE_BYTES = 2_000_000  # several times what one part of a deletion needs
_TAKEN_AWAY = (
    "The data folder's files were deleted or replaced while Zonkcam was running, perhaps by a sync tool, so "
    "this was not saved. Save a backup from the home page, and start Zonkcam again."
)
_ADVICE = {
    "SQLITE_BUSY": "Close the other program that has its database open.",
    "SQLITE_CORRUPT": "Its database is damaged: start Zonkcam again, which saves all that can be read.",
    "SQLITE_FULL": "The disk is full: delete a film, the pictures or a game to make room.",
}


class StorageError(OSError):
    """The data cannot be read or written. The message names the cause."""


def as_text(value: object) -> str:
    """Returns a value as the JSON text that is stored."""
    return json.encode(value).decode()


def uri_of(file: PurePath) -> str:
    """Returns the file's address for SQLite, which wants a Windows network share's host in the path."""
    path = file.as_uri().removeprefix("file:")
    return f"file:{path if path.startswith('///') else '//' + path}"


def _opened_unchanged(file: Path) -> closing[sqlite3.Connection]:
    """Opens a file so that it stays as it is, except that a move which a crash cut short is rolled back."""
    mode = "ro" if Path(f"{file}-wal").exists() else "rw"  # formats 1 and 2 had a write-ahead log
    return closing(sqlite3.connect(f"{uri_of(file.resolve())}?mode={mode}", uri=True))


@contextmanager
def _explaining(file: Path) -> Iterator[None]:
    """Turns whatever goes wrong in opening the file into a `StorageError` that says what to do."""
    try:
        yield
    except filelock.Timeout:
        raise StorageError(
            f"Zonkcam is already running on the data in {file.parent}. Use that one, or stop it."
        ) from None
    except schema.NotOurs as error:
        raise StorageError(f"{file} {error}") from None
    except (sqlite3.OperationalError, OSError) as error:
        advice = _ADVICE["SQLITE_BUSY"] if schema.is_locked(error) else "Choose another folder with --data."
        raise StorageError(f"Cannot write to {file.parent} ({error}). {advice}") from None
    except (sqlite3.DatabaseError, UnicodeError) as error:
        raise StorageError(
            f"{file} is damaged ({error}). It is untouched: restore a backup, or move it away."
        ) from None


def image_in(folder: Path) -> bytes:
    """Returns a folder's database as it is at this moment, whether or not Zonkcam is running on it."""
    if not (file := folder / FILE).is_file():
        raise StorageError(f"There is no {FILE} in {folder}. Name the data folder with --data.")
    with _explaining(file), _opened_unchanged(file) as connection:
        connection.execute("PRAGMA user_version")  # fails with a clearer cause than the copying would
        return connection.serialize()


def _make_private(file: Path) -> None:
    """Keeps other accounts out, even of a folder that is open to them. It holds the key and any password."""
    if not file.exists():
        file.touch(PRIVATE_FILE)  # SQLite gives its journal the same mode
    for path in file.parent.glob(f"{FILE}*"):
        with suppress(OSError):  # a memory stick has no modes
            path.chmod(path.stat().st_mode & 0o700)


def _salvage_if_damaged(file: Path) -> Path | None:
    """Replaces a damaged database by what can be read of it, and returns where the damaged one now lies."""
    with _opened_unchanged(file) as found:
        schema.check_is_ours(found)
        if salvage.is_sound(found):
            return None
        saved = salvage.readable_part(found)
    return salvage.replace(file, saved)


class Database:
    """One connection that all threads share. Without a folder, nothing outlives the process."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.set_aside: Path | None = None  # the damaged file that this one was saved from, at this start
        self._lock = threading.RLock()
        with ExitStack() as opened:
            if folder:
                file = folder / FILE
                with _explaining(file):
                    folder.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
                    one_instance = filelock.FileLock(folder / "zonkcam.lock", thread_local=False)
                    opened.enter_context(one_instance.acquire(blocking=False))
                    _make_private(file)
                    self.set_aside = _salvage_if_damaged(file)
                    self._connection = opened.enter_context(closing(schema.connect(file)))
                self._resize_reserve(_RESERVE_BYTES)
            else:
                self._connection = opened.enter_context(closing(schema.connect(":memory:")))
            self._opened = opened.pop_all()

    def _resize_reserve(self, size: int) -> None:
        if not self.folder:
            return
        reserve = self.folder / _RESERVE_FILE
        with suppress(OSError):
            if not reserve.exists() or reserve.stat().st_size != size:
                reserve.write_bytes(os.urandom(size))  # a disk that compresses would keep no room for zeros

    def close(self) -> None:
        with self._lock:
            self._opened.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Lends the connection to one thread, and turns SQLite's errors into a `StorageError`.

        Reading works even after the file has been moved or deleted, so that a backup can still be saved.
        """
        try:
            with self._lock:
                yield self._connection
        except sqlite3.Error as error:
            if (name := getattr(error, "sqlite_errorname", "")) == "SQLITE_READONLY_DBMOVED":
                raise StorageError(_TAKEN_AWAY) from None
            advice = _ADVICE.get(name, "Is the disk full or read-only?")
            raise StorageError(
                f"The data folder cannot be used ({error}), so nothing was changed. {advice}"
            ) from None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Commits the block's changes together. When it ends, all of them are on the disk, or none."""
        with self.reading() as connection, connection:
            yield connection

    def read(self, query: str, *values: object) -> list[Any]:
        with self.reading() as connection:
            return connection.execute(query, values).fetchall()

    def run(self, query: str, *values: object) -> int:
        """Makes one change, and returns how many rows it touched."""
        with self.transaction() as connection:
            return connection.execute(query, values).rowcount

    def erase(self, query: str, *values: object, parts: Sequence[str] = ()) -> None:
        """Deletes rows, even on a full disk, which has no room for their copy in the journal.

        There it gives up the reserve, and first repeats each of the `parts` until it finds no more rows. They
        take the same values as the query, and delete a few rows at a time.
        """
        try:
            self.run(query, *values)
        except StorageError:
            self._resize_reserve(0)
            try:
                for part in (*parts, query):
                    while self.run(part, *values):
                        pass
            finally:
                self._resize_reserve(_RESERVE_BYTES)

    def image(self) -> bytes:
        """Returns the whole database as it is at this moment."""
        with self.reading() as connection:
            return connection.serialize()
