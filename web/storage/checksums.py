"""A game's stored text, and the checksum that shows it to be as it was written.

SQLite's own check finds a broken page, but neither a changed letter nor a missing row. A game's checksum is a
running CRC-32 of its rules, its roster and its events, which each move extends. It is stored, with the
version that it covers, in the table `seals`. Each event has a checksum of its own too, which only `recovery`
reads.
"""

import sqlite3
import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec

from scorer.game.log import Event
from scorer.game.records import Roster
from scorer.rules.house_rules import stored_rules
from scorer.rules.settings import Rules
from web.storage.database import StorageError

UNREADABLE = ValueError, TypeError, IndexError, KeyError, RecursionError  # what damaged text can raise
event_in = msgspec.json.Decoder(Event).decode
# As bytes, since damaged text need not be UTF-8.
_SETUP = """
SELECT CAST(rules AS BLOB), CAST(roster AS BLOB), CAST(created AS REAL), CAST(played AS REAL), version, log
FROM games LEFT JOIN seals ON game = id WHERE id = ?
"""
# In one row, since Python gives way to other threads at each, and every move would wait meanwhile.
_EVENTS = """
SELECT count(*), coalesce(max(version), 0), CAST(group_concat(event, char(10)) AS BLOB)
FROM (SELECT version, event FROM events WHERE game = ? ORDER BY version)
"""


class NoSuchGame(LookupError):
    """No stored game has this id."""


class DamagedGame(StorageError):
    """A game's stored text is not as it was written. The `cause` says how."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            f"This game's saved record is damaged: {cause}. Other games are not affected. "
            "On the home page you can keep the turns before the damage, and export all of it."
        )
        self.cause = cause


class StoredLog(NamedTuple):
    rules: bytes
    roster: bytes
    events: list[bytes]
    checksum: int
    is_checksummed: bool  # the stored checksum covers all of it. Not if format 1 wrote any
    last_moved: float  # 0 if no move has been made since it was started or imported


def setup_in(rules: bytes, roster: bytes) -> tuple[Rules, Roster]:
    """Decodes the rules and the roster that a game began with."""
    settings = msgspec.json.decode(rules, type=dict[str, Any])
    return stored_rules(settings), msgspec.json.decode(roster, type=Roster)


def checksum(texts: Iterable[bytes], so_far: int = 0) -> int:
    return zlib.crc32(b"".join(texts), so_far)


def stored_log(connection: sqlite3.Connection, id: str) -> StoredLog:
    """Returns a game's text once it has verified it. Raises `NoSuchGame` or `DamagedGame`."""
    if not (setup := connection.execute(_SETUP, [id]).fetchone()):
        raise NoSuchGame
    rules, roster, created, played, stored_version, stored_checksum = setup
    count, last, lines = connection.execute(_EVENTS, [id]).fetchone()
    events = lines.split(b"\n") if lines else []
    covered = stored_version if type(stored_version) is int else 0  # a damaged row may hold anything
    if count < covered or count != len(events) or count != last:
        raise DamagedGame("a move is missing")
    so_far = checksum([rules, roster, *events[:covered]])
    if stored_checksum not in (None, so_far):
        raise DamagedGame("a part of it has changed since it was saved")
    return StoredLog(
        rules,
        roster,
        events,
        checksum=checksum(events[covered:], so_far),
        is_checksummed=stored_version == len(events),
        last_moved=0 if played == created else played,
    )


def last_version(connection: sqlite3.Connection, id: str) -> int:
    return connection.execute("SELECT max(version) FROM events WHERE game = ?", [id]).fetchone()[0] or 0


def checksum_at(connection: sqlite3.Connection, id: str, version: int) -> int:
    """Returns the checksum of a log that is about to grow. Raises `DamagedGame` unless it ends there."""
    if last_version(connection, id) != version:
        raise DamagedGame("another program has changed it")
    row = connection.execute("SELECT log FROM seals WHERE game = ? AND version = ?", (id, version)).fetchone()
    return int(row[0]) if row else stored_log(connection, id).checksum
