"""The one SQLite file: claiming it, checking it, and transactions whose failures name their cause."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import filelock
from msgspec import json

from scorer.errors import TooNew
from scorer.rules.house_rules import stored_rules
from scorer.rules.settings import Rules
from web.storage.newer import noticing_newer

SCHEMA_VERSION = 2  # it has two tables more than format 1, and its records have more fields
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
"""
_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",
    "foreign_keys = ON",
    "secure_delete = ON",
    "temp_store = MEMORY",
)
_Stored = TypeVar("_Stored")


class StorageError(OSError):
    """The data cannot be read or written. The message names the cause."""


def as_text(value: object) -> str:
    return json.encode(value).decode()


@contextmanager
def reporting_damage() -> Iterator[None]:
    try:
        with noticing_newer():
            yield
    except TooNew as error:
        raise StorageError(f"Some saved data is damaged, or {error}. It is untouched.") from None
    except (ValueError, TypeError) as error:
        raise StorageError(f"Some saved data is damaged ({error}). It is untouched.") from None


def from_text(text: str, kind: type[_Stored]) -> _Stored:
    with reporting_damage():
        return json.decode(text, type=kind)


def rules_from_text(text: str) -> Rules:
    with reporting_damage():
        return stored_rules(json.decode(text, type=dict[str, Any]))


def _check_file(file: Path) -> None:
    """Look without writing, so that a file we refuse stays exactly as it is."""
    with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as database:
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


class Database:
    """Safe to share between threads. Without a folder, nothing outlives the process."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self._lock = threading.RLock()
        with ExitStack() as opened:
            if folder:
                with _explaining(file := folder / "zonkcam.sqlite3"):
                    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                    claim = filelock.FileLock(folder / "zonkcam.lock", thread_local=False)
                    opened.enter_context(claim.acquire(blocking=False))
                    if file.exists():
                        _check_file(file)
                    self._connect(file, opened)
            else:
                self._connect(":memory:", opened)
            self._opened = opened.pop_all()

    def _connect(self, file: Path | str, opened: ExitStack) -> None:
        self._connection = opened.enter_context(closing(sqlite3.connect(file, check_same_thread=False)))
        for pragma in _PRAGMAS:
            self._connection.execute(f"PRAGMA {pragma}")
        version = self._connection.execute("PRAGMA user_version").fetchone()[0]
        if not version:
            self._connection.executescript(_SCHEMA)
        elif version < SCHEMA_VERSION:  # an older Zonkcam would take the new games for Zonk
            self._connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
        self._connection.executescript(_ADDED_IN_FORMAT_2)

    def close(self) -> None:
        with self._lock:
            self._opened.close()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """When it ends, all of it is on the disk, or none."""
        try:
            with self._lock, self._connection:
                yield self._connection
        except sqlite3.Error as error:
            raise StorageError(
                f"The data folder cannot be used ({error}), so nothing was changed. "
                "Is the disk full or read-only?"
            ) from None

    def run(self, query: str, *values: object) -> list[Any]:
        with self.transaction() as connection:
            return connection.execute(query, values).fetchall()

    def erase(self, query: str, *values: object) -> None:
        """Deletes rows, and empties the journal, in which their pictures would linger."""
        with self._lock:
            self.run(query, *values)
            self.run("PRAGMA wal_checkpoint(TRUNCATE)")
