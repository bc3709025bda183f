"""A game's stored text, and the checksum that shows it to be as it was written.

SQLite's own check finds a broken page, but neither a changed letter nor a missing row. The seal covers the
whole game. Each event has a checksum too, which is read only to find where a broken seal's damage begins.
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
    pass


class DamagedGame(StorageError):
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
    is_sealed: bool  # not if an earlier Zonkcam wrote any of it
    last_moved: float  # 0 if no move has been made since it was started or imported


def setup_in(rules: bytes, roster: bytes) -> tuple[Rules, Roster]:
    settings = msgspec.json.decode(rules, type=dict[str, Any])
    return stored_rules(settings), msgspec.json.decode(roster, type=Roster)


def checksum(texts: Iterable[bytes], so_far: int = 0) -> int:
    return zlib.crc32(b"".join(texts), so_far)


def stored_log(connection: sqlite3.Connection, id: str) -> StoredLog:
    """Raises `NoSuchGame` or `DamagedGame`."""
    if not (setup := connection.execute(_SETUP, [id]).fetchone()):
        raise NoSuchGame
    rules, roster, created, played, sealed_version, sealed_checksum = setup
    count, last, lines = connection.execute(_EVENTS, [id]).fetchone()
    events = lines.split(b"\n") if lines else []
    sealed = sealed_version if type(sealed_version) is int else 0
    if count < sealed or count != len(events) or count != last:
        raise DamagedGame("a move is missing")
    so_far = checksum([rules, roster, *events[:sealed]])
    if sealed_checksum not in (None, so_far):
        raise DamagedGame("a part of it has changed since it was saved")
    whole, last_moved = checksum(events[sealed:], so_far), 0 if played == created else played
    return StoredLog(rules, roster, events, whole, sealed_version == len(events), last_moved)


def last_version(connection: sqlite3.Connection, id: str) -> int:
    return connection.execute("SELECT max(version) FROM events WHERE game = ?", [id]).fetchone()[0] or 0


def checksum_at(connection: sqlite3.Connection, id: str, version: int) -> int:
    """Of a log that is about to grow, and so must end at this version."""
    if last_version(connection, id) != version:
        raise DamagedGame("another program has changed it")
    seal = connection.execute(
        "SELECT log FROM seals WHERE game = ? AND version = ?", (id, version)
    ).fetchone()
    return int(seal[0]) if seal else stored_log(connection, id).checksum
