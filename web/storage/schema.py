"""The database's tables, and bringing those of an earlier format up to date.

Stored names never change, so two differ from the code's: `seals` has each game's checksum, in `log`, with the
version that it covers, and `faces.portrait` is a face's crop.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path

FORMAT = 4  # besides tables and columns, each format has added fields to the records
_APPLICATION_ID = int.from_bytes(b"Zonk")
_OF_A_GAME = "REFERENCES games ON DELETE CASCADE"
_TABLES = f"""
CREATE TABLE IF NOT EXISTS games (
    id TEXT PRIMARY KEY, created REAL NOT NULL, played REAL NOT NULL,
    rules TEXT NOT NULL, roster TEXT NOT NULL, summary TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS events (
    game TEXT {_OF_A_GAME}, version INTEGER, event TEXT NOT NULL, PRIMARY KEY (game, version)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS pictures (
    game TEXT NOT NULL {_OF_A_GAME}, name TEXT NOT NULL, jpeg BLOB NOT NULL, UNIQUE (game, name));
CREATE TABLE IF NOT EXISTS house_rules (name TEXT PRIMARY KEY, rules TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS figures (
    game TEXT PRIMARY KEY {_OF_A_GAME}, version INTEGER NOT NULL, figures TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS faces (portrait BLOB PRIMARY KEY, value INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS seals (game TEXT PRIMARY KEY {_OF_A_GAME}, version INTEGER NOT NULL,
    log INTEGER NOT NULL, summary INTEGER NOT NULL /* not used since format 2 */) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS reigns (game TEXT PRIMARY KEY {_OF_A_GAME}) WITHOUT ROWID;
"""
_TO_FORMAT_3 = f"{_TABLES} ALTER TABLE events ADD COLUMN checksum INTEGER;"
# A deleted game's events go, but their places stay, since a script's cursor may point at one.
_FEED = """
CREATE TABLE IF NOT EXISTS feed (number INTEGER PRIMARY KEY, mark TEXT NOT NULL,
    game TEXT, version INTEGER, at REAL, at_table INTEGER, event TEXT);
CREATE TRIGGER IF NOT EXISTS feed_forgets AFTER DELETE ON games BEGIN
    UPDATE feed SET game = NULL, version = NULL, at = NULL, event = NULL WHERE game = old.id; END;
"""
_TO_TODAYS_FORMAT = f"""
DELETE FROM figures; -- each format may work them out differently
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
"""
# A commit survives a power cut, on macOS too. What is deleted is overwritten. No file is made elsewhere.
_PRAGMAS = """
PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;
"""


class NotOurs(Exception):
    """The database is another program's, or a newer Zonkcam's. The message is to follow the file's name."""


def is_locked(error: Exception) -> bool:
    """Says whether the error means only that another program holds the database."""
    return "locked" in str(error)


def check_is_ours(found: sqlite3.Connection) -> None:
    """Raises `NotOurs` or `sqlite3.Error` unless the database is empty, or one that this Zonkcam reads."""
    found.execute("PRAGMA writable_schema = ON")  # or SQLite reads nothing of a file that is cut short
    if found.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
        raise NotOurs("was written by a newer Zonkcam. It is untouched: update Zonkcam to open it.")
    [(application,)] = found.execute("PRAGMA application_id")
    if application != _APPLICATION_ID and found.execute("SELECT 1 FROM sqlite_master").fetchall():
        raise NotOurs("is another program's. It is untouched: choose another folder with --data.")


def connect(file: Path | str) -> sqlite3.Connection:
    """Opens a database for writing, in today's format."""
    connection = sqlite3.connect(file, check_same_thread=False)
    connection.text_factory = lambda text: text.decode(errors="replace")  # damage spoils one row
    connection.executescript(_PRAGMAS)
    if not connection.execute("PRAGMA auto_vacuum").fetchone()[0]:  # so that deleting shrinks the file
        with suppress(sqlite3.OperationalError):  # no room for it now: at another start
            connection.executescript("PRAGMA auto_vacuum = FULL; VACUUM")
    if not connection.execute("SELECT 1 FROM pragma_table_info('events') WHERE name = 'checksum'").fetchall():
        connection.executescript(f"BEGIN; {_TO_FORMAT_3} {_TO_TODAYS_FORMAT} COMMIT;")
    elif connection.execute("PRAGMA user_version").fetchone()[0] < FORMAT:
        connection.executescript(f"BEGIN; {_TO_TODAYS_FORMAT} COMMIT;")
    connection.executescript(_FEED)
    return connection
