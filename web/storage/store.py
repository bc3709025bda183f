"""Everything that is kept, in one SQLite file."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import filelock
import msgspec
from msgspec import json

from scorer.game.log import Event, Game, advance, begin
from scorer.game.records import Roster
from scorer.rules.settings import Rules

SCHEMA_VERSION = 1
MOST_PICTURE_BYTES = 100_000_000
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
_Stored = TypeVar("_Stored")


class StorageError(OSError):
    """The data cannot be read or written. The message names the cause."""


class NoSuchGame(LookupError):
    pass


class Summary(msgspec.Struct, frozen=True):
    """What the list of games shows. It is derived, and rewritten with every move."""

    rules: str
    scores: list[tuple[str, int]]
    winner: str | None

    @classmethod
    def of(cls, game: Game) -> "Summary":
        position = game.position
        scores = [(position.name(p), position.standing.scores[p].total) for p in position.roster.seats]
        return cls(
            position.rules.name, scores, None if position.winner is None else position.name(position.winner)
        )


def _text(value: object) -> str:
    return json.encode(value).decode()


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


class Store:
    """Without a folder, nothing outlives the process."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self._lock = threading.RLock()
        self._claim = filelock.FileLock(folder / "zonkcam.lock", thread_local=False) if folder else None
        file = folder / "zonkcam.sqlite3" if folder else None
        try:
            self._open(file)
        except BaseException as error:
            if self._claim:
                self._claim.release()
            if isinstance(error, filelock.Timeout):
                raise StorageError(
                    f"Zonkcam is already running on the data in {folder}. Use that one, or stop it."
                ) from None
            if isinstance(error, sqlite3.OperationalError | OSError) and not isinstance(error, StorageError):
                raise StorageError(
                    f"Cannot write to {folder} ({error}). Choose another folder with --data."
                ) from None
            if isinstance(error, sqlite3.DatabaseError | UnicodeError):
                raise StorageError(
                    f"{file} is damaged ({error}). It is untouched: "
                    "restore a copy, or move it away to start afresh."
                ) from None
            raise

    def _open(self, file: Path | None) -> None:
        if file and self._claim:
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._claim.acquire(blocking=False)
            if file.exists():
                _check_file(file)
        self._database = sqlite3.connect(file or ":memory:", check_same_thread=False)
        for pragma in (
            "journal_mode = WAL",
            "synchronous = FULL",
            "fullfsync = ON",
            "foreign_keys = ON",
            "secure_delete = ON",
            "temp_store = MEMORY",
        ):
            self._database.execute(f"PRAGMA {pragma}")
        if not self._database.execute("PRAGMA user_version").fetchone()[0]:
            self._database.executescript(_SCHEMA)
        self._picture_bytes = self._count_picture_bytes()

    def close(self) -> None:
        with self._lock:
            self._database.close()
            if self._claim:
                self._claim.release()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._database:
                yield self._database
        except sqlite3.Error as error:
            raise StorageError(
                f"The data folder cannot be used ({error}), so nothing was changed. "
                "Is the disk full or read-only?"
            ) from None

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._transaction() as database:
            return database.execute(query, values).fetchall()

    @staticmethod
    def _decoded(text: str, kind: type[_Stored]) -> _Stored:
        try:
            return json.decode(text, type=kind)
        except (ValueError, TypeError) as error:
            raise StorageError(f"Some saved data is damaged ({error}). It is untouched.") from None

    def add_game(self, id: str, start: Game, events: Sequence[Event], game: Game, now: float) -> None:
        with self._transaction() as database:
            setup = _text(start.position.rules), _text(start.position.roster)
            database.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, '')", (id, now, now, *setup))
            self._append(id, events, game, now)

    def _append(self, id: str, events: Sequence[Event], game: Game, now: float) -> None:
        rows = (
            (id, version, _text(event))
            for version, event in enumerate(events, game.version - len(events) + 1)
        )
        self._database.executemany("INSERT INTO events VALUES (?, ?, ?)", rows)
        summary = _text(Summary.of(game))
        self._database.execute("UPDATE games SET played = ?, summary = ? WHERE id = ?", (now, summary, id))

    def append(
        self, id: str, events: Sequence[Event], game: Game, picture: tuple[str, bytes] | None = None
    ) -> None:
        """Returns once the events that led to `game` are on the disk: all of them, or none."""
        with self._transaction() as database:
            self._append(id, events, game, events[-1].at)
            if picture:
                database.execute("INSERT INTO pictures VALUES (?, ?, ?)", (id, *picture))
                held = self._picture_bytes + len(picture[1])
                while held > MOST_PICTURE_BYTES:
                    oldest, size = database.execute(
                        "SELECT rowid, length(jpeg) FROM pictures ORDER BY rowid"
                    ).fetchone()
                    database.execute("DELETE FROM pictures WHERE rowid = ?", [oldest])
                    held -= size
        if picture:
            self._picture_bytes = held

    def _count_picture_bytes(self) -> int:
        return int(self._database.execute("SELECT total(length(jpeg)) FROM pictures").fetchone()[0])

    def setup(self, id: str) -> tuple[Rules, Roster]:
        for rules, roster in self._rows("SELECT rules, roster FROM games WHERE id = ?", id):
            return self._decoded(rules, Rules), self._decoded(roster, Roster)
        raise NoSuchGame

    def events(self, id: str, after: int = 0, count: int = -1) -> list[Event]:
        query = "SELECT event FROM events WHERE game = ? AND version > ? ORDER BY version LIMIT ?"
        return self._decoded(
            f"[{','.join(row[0] for row in self._rows(query, id, after, count))}]", list[Event]
        )

    def load(self, id: str) -> Game:
        try:
            return advance(begin(*self.setup(id)), self.events(id))
        except (ValueError, IndexError) as error:
            raise StorageError(f"This game's log is damaged ({error}). It is untouched.") from None

    def summaries(self) -> list[tuple[str, float, Summary]]:
        rows = self._rows("SELECT id, played, summary FROM games ORDER BY played DESC")
        return [(id, played, self._decoded(summary, Summary)) for id, played, summary in rows]

    def game_begun_since(self, time: float, other_than: str) -> bool:
        return bool(
            self._rows("SELECT 1 FROM games WHERE created >= ? AND id != ? LIMIT 1", time, other_than)
        )

    def _erase(self, query: str, *values: object) -> None:
        with self._lock:
            self._rows(query, *values)
            self._picture_bytes = self._count_picture_bytes()
            self._rows("PRAGMA wal_checkpoint(TRUNCATE)")  # or deleted pictures would linger in the journal

    def delete_game(self, id: str) -> None:
        self._erase("DELETE FROM games WHERE id = ?", id)

    def delete_pictures(self) -> None:
        self._erase("DELETE FROM pictures")

    def picture(self, id: str, name: str) -> bytes | None:
        return next(
            (row[0] for row in self._rows("SELECT jpeg FROM pictures WHERE game = ? AND name = ?", id, name)),
            None,
        )

    def has_picture(self, id: str, name: str) -> bool:
        return bool(self._rows("SELECT 1 FROM pictures WHERE game = ? AND name = ?", id, name))

    def house_rules(self) -> dict[str, Rules]:
        rows = self._rows("SELECT name, rules FROM house_rules ORDER BY name")
        return {name: self._decoded(rules, Rules) for name, rules in rows}

    def save_house_rules(self, rules: Rules) -> None:
        self._rows("REPLACE INTO house_rules VALUES (?, ?)", rules.name, _text(rules))

    def delete_house_rules(self, name: str) -> None:
        self._rows("DELETE FROM house_rules WHERE name = ?", name)

    def settings(self, kind: type[_Stored]) -> _Stored:
        pairs = (f"{_text(name)}:{value}" for name, value in self._rows("SELECT name, value FROM settings"))
        return self._decoded(f"{{{','.join(pairs)}}}", kind)

    def save_settings(self, changes: dict[str, object]) -> None:
        with self._transaction() as database:
            database.executemany(
                "REPLACE INTO settings VALUES (?, ?)", ((k, _text(v)) for k, v in changes.items())
            )
