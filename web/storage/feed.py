"""The feed: every table event, in order, across games and restarts.

An event is stored in the same transaction as its move. A cursor is an event's number with a random mark, so
that one from another data folder, or from after a backup that has been restored, is refused and not misread.
"""

import re
import secrets
import sqlite3
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec

from scorer.errors import Malformed
from scorer.play.table_events import TableEvent
from web.storage.database import Database, as_text

KEPT_EVENTS = 10_000  # about ten long evenings, and few enough to be rewritten on a full disk
_EVENTS_AN_ANSWER = 500  # about 50 kB. A script that is further behind asks again
_EVENTS_ON_A_PAGE = 12  # more than the moves between two redraws make
_BEGINNING = "0"  # the cursor before any event
_ENTRIES = "SELECT number || '-' || mark, game, version, at, CAST(event AS BLOB) FROM feed"


class Entry(NamedTuple):
    """A table event as the feed has it."""

    cursor: str
    game: str
    version: int  # of the game, after the move
    at: float
    event: TableEvent


class Announcement(NamedTuple):
    """The events of one move, on their way into the feed."""

    events: Sequence[TableEvent] = ()
    at_table: bool = False  # those of any other game reach only that game's own pages


def announce(connection: sqlite3.Connection, id: str, version: int, announcement: Announcement) -> None:
    """Adds a move's events to the feed, within the move's transaction, and drops the oldest."""
    for event in announcement.events:
        row = secrets.token_hex(4), id, version, time.time(), announcement.at_table, as_text(event)
        number = connection.execute("INSERT INTO feed VALUES (NULL, ?, ?, ?, ?, ?, ?)", row).lastrowid
        connection.execute("DELETE FROM feed WHERE number <= ? - ?", (number, KEPT_EVENTS))


class Feed:
    def __init__(self, database: Database) -> None:
        self._database = database

    def _entries(self, condition: str, *values: object) -> list[Entry]:
        """Returns the events that meet an SQL condition, less any that are damaged or deleted."""
        entries = []
        query = f"{_ENTRIES} WHERE event IS NOT NULL AND {condition}"
        for cursor, game, version, at, text in self._database.read(query, *values):
            with suppress(ValueError):
                event = msgspec.json.decode(text, type=TableEvent)
                entries.append(Entry(cursor, game, version, float(at), event))
        return entries

    @property
    def latest_cursor(self) -> str:
        rows = self._database.read(f"{_ENTRIES} ORDER BY number DESC LIMIT 1")
        return str(rows[0][0]) if rows else _BEGINNING

    def _number_in(self, cursor: str) -> int:
        """Returns the number of a cursor's event. Raises `Malformed` unless the feed can go on from there."""
        advice = "Ask without `after`, and go on from the cursor in that answer."
        if not re.fullmatch(rf"{_BEGINNING}|\d{{1,15}}-[0-9a-f]{{8}}", cursor, re.ASCII):
            raise Malformed(f"{cursor[:30]!r} is not a cursor. {advice}")
        number, _, mark = cursor.partition("-")
        [(first,)] = self._database.read("SELECT coalesce(min(number), 1) FROM feed")
        if first > 1 and int(number) < first:
            raise Malformed(f"That cursor is too old: the last {KEPT_EVENTS:,} events are kept. {advice}")
        is_known = "SELECT 1 FROM feed WHERE number = ? AND mark = ?"
        if mark and not self._database.read(is_known, int(number), mark):
            raise Malformed(f"That cursor is not from this table's data. {advice}")
        return int(number)

    def after(self, cursor: str) -> list[Entry]:
        """Returns the next events at the table. Raises `Malformed` for a bad cursor."""
        condition = "at_table AND number > ? ORDER BY number LIMIT ?"
        return self._entries(condition, self._number_in(cursor), _EVENTS_AN_ANSWER)

    def latest_of(self, id: str) -> list[Entry]:
        """Returns a game's last few events, the oldest first."""
        return self._entries("game = ? ORDER BY number DESC LIMIT ?", id, _EVENTS_ON_A_PAGE)[::-1]
