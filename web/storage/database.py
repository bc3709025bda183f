"""The one SQLite file: claiming it, checking it, and transactions whose failures name their cause."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any

import filelock
from msgspec import json

from web.storage.open_files import OpenFile

SCHEMA_VERSION = 3  # format 2 added tables, and each format has added fields to the records
_APPLICATION_ID = int.from_bytes(b"Zonk")
_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id TEXT PRIMARY KEY, created REAL NOT NULL, played REAL NOT NULL,
    rules TEXT NOT NULL, roster TEXT NOT NULL, summary TEXT NOT NULL);
CREATE TABLE events (
    game TEXT REFERENCES games ON DELETE CASCADE, version INTEGER, event TEXT NOT NULL,
    PRIMARY KEY (game, version)) WITHOUT ROWID;
CREATE TABLE pictures (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, name TEXT NOT NULL, jpeg BLOB NOT NULL,
    UNIQUE (game, name));
CREATE TABLE house_rules (name TEXT PRIMARY KEY, rules TEXT NOT NULL);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
_ADDED_IN_FORMAT_2 = """
CREATE TABLE IF NOT EXISTS figures (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL, figures TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS faces (portrait BLOB PRIMARY KEY, value INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS seals (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL, log INTEGER NOT NULL, summary INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS reigns (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE) WITHOUT ROWID;
"""
_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",
    "foreign_keys = ON",
    "secure_delete = ON",
    "temp_store = MEMORY",
)
_TAKEN_AWAY = (
    "The data folder's files were deleted or replaced while Zonkcam was running, perhaps by a sync tool, so "
    "this was not saved. Export any game that you want to keep from its score sheet, and start Zonkcam again."
)


class StorageError(OSError):
    """The data cannot be read or written. The message names the cause."""


def as_text(value: object) -> str:
    return json.encode(value).decode()


def read_only_uri(file: PurePath) -> str:
    """SQLite refuses a host in the address, so that of a Windows network share goes into its path."""
    path = file.as_uri().removeprefix("file:")
    return f"file:{path if path.startswith('///') else '//' + path}?mode=ro"


def _check_file(file: Path) -> None:
    """Look without writing, so that a file we refuse stays exactly as it is."""
    with closing(sqlite3.connect(read_only_uri(file.resolve()), uri=True)) as database:
        application, version, tables, health = (
            database.execute(query).fetchone()[0]
            for query in (
                "PRAGMA application_id",
                "PRAGMA user_version",
                "SELECT count(*) FROM sqlite_master",
                "PRAGMA quick_check",
            )
        )
    if version > SCHEMA_VERSION:
        raise StorageError(
            f"{file} was written by a newer Zonkcam. It is untouched: update Zonkcam to open it."
        )
    if health != "ok" or (tables and application != _APPLICATION_ID):
        raise sqlite3.DatabaseError(
            "it fails its integrity check" if health != "ok" else "it is another program's"
        )


@contextmanager
def _explaining(file: Path) -> Iterator[None]:
    try:
        yield
    except StorageError:
        raise
    except filelock.Timeout:
        raise StorageError(
            f"Zonkcam is already running on the data in {file.parent}. Use that one, or stop it."
        ) from None
    except (sqlite3.OperationalError, OSError) as error:
        raise StorageError(
            f"Cannot write to {file.parent} ({error}). Choose another folder with --data."
        ) from None
    except (sqlite3.DatabaseError, UnicodeError) as error:
        raise StorageError(
            f"{file} is damaged ({error}). It is untouched: restore a copy, or move it away to start afresh."
        ) from None


def _why_unusable(error: Exception) -> str:
    if isinstance(error, sqlite3.OperationalError | OSError):
        advice = "Is the disk full or read-only?"
    else:
        advice = "Its database may be damaged: start Zonkcam again, which checks it."
    return f"The data folder cannot be used ({error}), so nothing was changed. {advice}"


class Database:
    """Safe to share between threads. Without a folder, nothing outlives the process."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self._lock = threading.RLock()
        self._files: list[OpenFile] = []  # the database, and its journal
        with ExitStack() as opened:
            if folder:
                with _explaining(file := folder / "zonkcam.sqlite3"):
                    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                    claim = filelock.FileLock(folder / "zonkcam.lock", thread_local=False)
                    opened.enter_context(claim.acquire(blocking=False))
                    if file.exists():
                        _check_file(file)
                    self._connect(file, opened)
                    paths = filter(Path.exists, (file, file.with_name(f"{file.name}-wal")))
                    self._files = [opened.enter_context(closing(OpenFile(path))) for path in paths]
            else:
                self._connect(":memory:", opened)
            self._opened = opened.pop_all()

    def _connect(self, file: Path | str, opened: ExitStack) -> None:
        self._connection = opened.enter_context(closing(sqlite3.connect(file, check_same_thread=False)))
        self._connection.text_factory = lambda text: text.decode(errors="replace")  # damage spoils one row
        for pragma in _PRAGMAS:
            self._connection.execute(f"PRAGMA {pragma}")
        version = self._connection.execute("PRAGMA user_version").fetchone()[0]
        if not version:
            self._connection.executescript(_SCHEMA)
        elif version < SCHEMA_VERSION:  # an older Zonkcam could not read the new games
            self._connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
        self._connection.executescript(_ADDED_IN_FORMAT_2)
        self._others_writes = self._count_others_writes()

    def _count_others_writes(self) -> int:
        return int(self._connection.execute("PRAGMA data_version").fetchone()[0])

    def close(self) -> None:
        with self._lock:
            with suppress(sqlite3.Error, OSError):
                if self._files and self._files[0].has_a_stranger_in_its_place:
                    # At the next start our journal would be applied to it, and ruin it.
                    self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            self._files = []
            self._opened.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """It works after the files have been taken away, so that games can still be exported."""
        try:
            with self._lock:
                yield self._connection
        except StorageError:
            raise
        except (sqlite3.Error, OSError) as error:
            is_whole = all(file.is_in_place for file in self._files)
            raise StorageError(_why_unusable(error) if is_whole else _TAKEN_AWAY) from None

    def _check_in_place(self) -> None:
        if not all(file.is_in_place for file in self._files):
            raise StorageError(_TAKEN_AWAY)

    def _check_not_overwritten(self) -> None:
        """Another program may write to it through SQLite, which then tells us."""
        if any(file.is_overwritten for file in self._files):
            before, self._others_writes = self._others_writes, self._count_others_writes()
            if before == self._others_writes:
                raise StorageError(_TAKEN_AWAY)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """When it ends, all of it is on the disk, where the next start will find it, or none."""
        with self.reading() as connection:
            self._check_in_place()
            self._check_not_overwritten()
            try:
                with connection:
                    yield connection
            finally:
                for file in self._files:
                    file.note_contents()
            self._check_in_place()

    def read(self, query: str, *values: object) -> list[Any]:
        with self.reading() as connection:
            return connection.execute(query, values).fetchall()

    def run(self, query: str, *values: object) -> list[Any]:
        with self.transaction() as connection:
            return connection.execute(query, values).fetchall()

    def erase(self, query: str, *values: object) -> None:
        """Deletes rows, and empties the journal, in which their pictures would linger."""
        with self._lock:
            self.run(query, *values)
            self.run("PRAGMA wal_checkpoint(TRUNCATE)")
